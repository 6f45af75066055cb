#include "runtime/machine/system/cart_shelf.h"

#include <algorithm>

#include "runtime/machine/memory.h"
#include "runtime/machine/state.h"
#include "runtime/machine/system/hash.h"

namespace cw::machine {
namespace {

constexpr size_t kRomFileSize = 0x8000;
constexpr size_t kMaxNameShown = 200;

SavePath stored_path(RomName rom) {
  if (rom.cart == nullptr) {
    return SavePath::of("cstore/", tame_file_name(without_extension(rom.file)), ".p8.rom");
  }
  Hash hash;
  hash.add(rom.cart->rom.data(), rom.cart->rom.size());
  const SavePath name = tame_file_name(without_extension(rom.cart->name));
  return SavePath::of("cstore/", name, '-', hash.hex(), ".p8.rom");
}

std::optional<std::string_view> read_stored(const SavePath& path) {
  state.ran_short = false;
  return save_store.read(path, [](std::string_view file) { return file.size() == kRomFileSize; });
}

std::string_view as_text(const void* bytes, size_t size) {
  return {static_cast<const char*>(bytes), size};
}

// The part of the transfer that lies in the ROM's data.
int32_t size_within_rom(Transfer transfer) {
  if (transfer.rom_address < 0) return 0;
  const int32_t room = static_cast<int32_t>(kRomDataSize) - transfer.rom_address;
  return std::max<int32_t>(0, std::min(transfer.size, room));
}

}  // namespace

const Cartridge* CartShelf::find(std::string_view name) const {
  for (const NameMatch match : kNameMatches) {
    for (const Cartridge& cart : carts_) {
      if (names_cart(name, cart.name, match)) return &cart;
    }
  }
  return nullptr;
}

FoldedName CartShelf::entry_after(std::string_view folder, std::string_view previous) const {
  FoldedName prefix = folded(folder == "." ? "" : without_prefix(folder));
  if (!prefix.empty() && !prefix.view().ends_with('/')) prefix.append('/');
  FoldedName next;
  for (const Cartridge& cart : carts_) {
    const FoldedName path = folded(without_prefix(cart.name));
    std::string_view entry = path;
    if (!entry.starts_with(prefix.view())) continue;
    entry.remove_prefix(prefix.view().size());
    if (const size_t slash = entry.find('/'); slash != std::string_view::npos) {
      entry = first_part(entry, slash + 1);
    }
    if (entry > previous && (next.empty() || entry < next.view())) next = FoldedName::of(entry);
  }
  return next;
}

void CartShelf::report_missing(std::string_view name) {
  Hash hash;
  hash.add(name.data(), name.size());
  const std::span<const uint64_t> earlier = std::span(reported_).first(reported_count_);
  if (earlier.size() == reported_.size() ||
      std::count(earlier.begin(), earlier.end(), hash.value()) > 0)
    return;
  reported_[reported_count_++] = hash.value();

  auto message = ShortText<2 * kMaxNameShown>::of("the cart asked for \"");
  for (const char character : first_part(name, kMaxNameShown)) {
    message.append(character < ' ' || character > '~' ? '?' : character);
  }
  message.append("\", which is not compiled in; if the game needs it, build with --with");
  platform->warn(message.c_str());
}

int32_t CartShelf::reload(RomName rom, Transfer transfer) {
  std::optional<std::string_view> bytes = read_stored(stored_path(rom));
  if (state.ran_short) return 0;
  if (!bytes && rom.cart != nullptr) bytes = as_text(rom.cart->rom.data(), rom.cart->rom.size());
  if (!bytes) {
    report_missing(rom.file);
    return 0;
  }

  const int32_t size = size_within_rom(transfer);
  for_each_run(transfer.ram_address, size, [&](Byte* run, int32_t offset, int32_t length) {
    // A compiled-in ROM leaves off its trailing zeros.
    std::string_view present = *bytes;
    present.remove_prefix(std::min<size_t>(transfer.rom_address + offset, present.size()));
    present = first_part(present, length);
    std::fill(std::copy(present.begin(), present.end(), run), run + length, 0);
  });
  return size;
}

int32_t CartShelf::cstore(RomName rom, Transfer transfer) {
  const int32_t size = size_within_rom(transfer);
  if (size == 0) return 0;

  const SavePath path = stored_path(rom);
  if (!read_stored(path)) {
    const auto original = rom.cart != nullptr ? rom.cart->rom : std::span<const uint8_t>();
    if (state.ran_short) return 0;
    if (!save_store.write(path, kRomFileSize, 0, as_text(original.data(), original.size())))
      return 0;
  }
  bool written = true;
  for_each_run(transfer.ram_address, size, [&](const Byte* run, int32_t offset, int32_t length) {
    written &=
        save_store.write(path, kRomFileSize, transfer.rom_address + offset, as_text(run, length));
  });
  return written ? size : 0;
}

}  // namespace cw::machine
