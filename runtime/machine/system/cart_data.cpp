#include "runtime/machine/system/cart_data.h"

#include <charconv>

#include "runtime/machine/state.h"

namespace cw::machine {
namespace {

constexpr int32_t kSlotsPerLine = 8;
constexpr size_t kDigitsPerSlot = 8;
constexpr size_t kMaxIdSize = 64;

CartDataSlots read_slots() {
  CartDataSlots slots;
  for (int32_t slot = 0; slot < kCartDataSlots; ++slot) {
    slots[slot] = read_u32(cart_data_address(slot));
  }
  return slots;
}

void write_slots(const CartDataSlots& slots) {
  for (int32_t slot = 0; slot < kCartDataSlots; ++slot) {
    write_u32(cart_data_address(slot), slots[slot]);
  }
}

bool is_sound(std::string_view text) { return parse_cart_data(text).has_value(); }

}  // namespace

CartDataText format_cart_data(const CartDataSlots& slots) {
  CartDataText text;
  for (int32_t slot = 0; slot < kCartDataSlots; ++slot) {
    text.append_hex(slots[slot], kDigitsPerSlot);
    if (slot % kSlotsPerLine == kSlotsPerLine - 1) text.append('\n');
  }
  return text;
}

std::optional<CartDataSlots> parse_cart_data(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  constexpr std::string_view kSpace = " \t\r\n";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());

  CartDataSlots slots;
  size_t at = 0;
  for (uint32_t& slot : slots) {
    at = text.find_first_not_of(kSpace, at);
    if (at == std::string_view::npos || text.size() - at < kDigitsPerSlot) return std::nullopt;
    const char* end = text.data() + at + kDigitsPerSlot;
    if (std::from_chars(text.data() + at, end, slot, 16).ptr != end) return std::nullopt;
    at += kDigitsPerSlot;
  }
  if (text.find_first_not_of(kSpace, at) != std::string_view::npos) return std::nullopt;
  return slots;
}

bool is_cart_data_id(std::string_view id) {
  // Capitals are allowed, since old consoles changed them to lower case on loading a cart.
  constexpr std::string_view kAllowed =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  return !id.empty() && id.size() <= kMaxIdSize &&
         id.find_first_not_of(kAllowed) == std::string_view::npos;
}

bool CartData::open(std::string_view id) {
  const auto path = SavePath::of("cdata/", tame_file_name(id), ".p8d.txt");
  // Opening the same save again drops what has not been committed, as on the console.
  if (path != path_) commit();
  path_ = path;
  state.ran_short = false;
  const std::optional<std::string_view> text = save_store.read(path_, is_sound);
  committed_ = text ? parse_cart_data(*text) : std::nullopt;
  // Zeros must not be committed over a save that there was no memory to read.
  if (state.ran_short) path_ = {};
  write_slots(committed_.value_or(CartDataSlots{}));
  return committed_.has_value();
}

void CartData::commit() {
  if (path_.empty()) return;
  const CartDataSlots slots = read_slots();
  if (committed_ == slots) return;
  const CartDataText text = format_cart_data(slots);
  if (save_store.write(path_, text.view().size(), 0, text)) committed_ = slots;
}

void CartData::close() {
  if (path_.empty()) return;
  commit();
  write_slots({});
  path_ = {};
}

}  // namespace cw::machine
