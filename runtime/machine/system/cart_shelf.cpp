#include "runtime/machine/system/cart_shelf.h"

#include <algorithm>

#include "runtime/machine/memory.h"
#include "runtime/machine/system/hash.h"
#include "runtime/machine/system/save_store.h"

namespace cw::machine {
namespace {

constexpr size_t kRomFileSize = 0x8000;
constexpr size_t kMaxNamesReported = 16;

std::string normalised(std::string_view name) {
  if (name.starts_with('#') || name.starts_with('/')) name.remove_prefix(1);
  while (name.starts_with("./")) {
    name.remove_prefix(2);
  }
  std::string path(name);
  for (char& character : path) {
    if (character >= 'A' && character <= 'Z') character += 'a' - 'A';
    if (character == '\\') character = '/';
  }
  return path;
}

std::string without_extension(std::string_view name) {
  std::string path = normalised(name);
  for (const std::string_view extension : {".png", ".rom", ".lua", ".p8"}) {
    if (path.ends_with(extension)) path.resize(path.size() - extension.size());
  }
  return path;
}

std::string without_folder(std::string_view name) {
  const std::string path = without_extension(name);
  return path.substr(path.rfind('/') + 1);
}

std::string stored_path(RomName rom) {
  if (rom.cart == nullptr)
    return "cstore/" + tame_file_name(without_extension(rom.file)) + ".p8.rom";
  Hash hash;
  hash.add(rom.cart->rom.data(), rom.cart->rom.size());
  return "cstore/" + tame_file_name(without_extension(rom.cart->name)) + "-" + hash.hex() +
         ".p8.rom";
}

const std::string* read_stored(const std::string& path) {
  return save_store.read(path, [](std::string_view file) { return file.size() == kRomFileSize; });
}

// The part of the transfer that lies in the ROM's data.
int32_t size_within_rom(Transfer transfer) {
  if (transfer.rom_address < 0) return 0;
  const int32_t room = static_cast<int32_t>(kRomDataSize) - transfer.rom_address;
  return std::max(0, std::min(transfer.size, room));
}

}  // namespace

CartShelf cart_shelf;

const Cartridge* CartShelf::find(std::string_view name) const {
  for (const auto key : {normalised, without_extension, without_folder}) {
    const std::string wanted = key(name);
    for (const Cartridge& cart : carts_) {
      if (key(cart.name) == wanted) return &cart;
    }
  }
  return nullptr;
}

std::vector<std::string> CartShelf::list(std::string_view folder) const {
  std::string prefix = folder == "." ? "" : normalised(folder);
  if (!prefix.empty() && !prefix.ends_with('/')) prefix += '/';
  std::set<std::string> entries;
  for (const Cartridge& cart : carts_) {
    const std::string path = normalised(cart.name);
    if (!path.starts_with(prefix)) continue;
    const size_t slash = path.find('/', prefix.size());
    const size_t end = slash == std::string::npos ? path.size() : slash + 1;
    entries.insert(path.substr(prefix.size(), end - prefix.size()));
  }
  return {entries.begin(), entries.end()};
}

void CartShelf::report_missing(std::string_view name) {
  if (reported_.size() == kMaxNamesReported || !reported_.emplace(name).second) return;
  std::string shown(name.substr(0, 200));
  const auto is_unprintable = [](char character) { return character < ' ' || character > '~'; };
  std::replace_if(shown.begin(), shown.end(), is_unprintable, '?');
  platform->warn("the cart asked for \"" + shown +
                 "\", which is not compiled in; if the game needs it, build with --with");
}

int32_t CartShelf::reload(RomName rom, Transfer transfer) {
  std::span<const uint8_t> bytes;
  if (const std::string* stored = read_stored(stored_path(rom))) {
    bytes = {reinterpret_cast<const uint8_t*>(stored->data()), stored->size()};
  } else if (rom.cart != nullptr) {
    bytes = rom.cart->rom;
  } else {
    report_missing(rom.file);
    return 0;
  }

  // A compiled-in ROM leaves off its trailing zeros.
  const int32_t size = size_within_rom(transfer);
  if (size == 0) return 0;
  const int32_t present =
      std::clamp(static_cast<int32_t>(bytes.size()) - transfer.rom_address, 0, size);
  static uint8_t image[kRomDataSize];
  if (present > 0) std::copy_n(bytes.data() + transfer.rom_address, present, image);
  std::fill(image + present, image + size, 0);
  write_memory(transfer.ram_address, image, size);
  return size;
}

int32_t CartShelf::cstore(RomName rom, Transfer transfer) {
  const int32_t size = size_within_rom(transfer);
  if (size == 0) return 0;

  const std::string path = stored_path(rom);
  std::string file;
  if (const std::string* stored = read_stored(path)) {
    file = *stored;
  } else if (rom.cart != nullptr) {
    file.assign(rom.cart->rom.begin(), rom.cart->rom.end());
  }
  file.resize(kRomFileSize);
  read_memory(reinterpret_cast<uint8_t*>(&file[transfer.rom_address]), transfer.ram_address, size);
  return save_store.write(path, std::move(file)) ? size : 0;
}

}  // namespace cw::machine
