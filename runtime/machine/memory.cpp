#include "runtime/machine/memory.h"

#include <algorithm>
#include <cstring>

#include "runtime/machine/buffer.h"

namespace cw::machine {
namespace {

// Where the window that is normally at `home` starts when its register holds `page`.
int32_t window_start(int32_t home, int32_t page, int32_t map_page) {
  const int32_t start = page * kPageSize;
  if (start == region::kSheet || start == region::kScreen) return start;
  if (start < region::kUpper || (start & kWindowMask) != 0) return home;
  const int32_t map_start = map_page * kPageSize;
  const bool overlaps_map = map_start >= region::kUpper && map_start < start + kScreenBytes;
  return overlaps_map ? home : start;
}

bool is_within_window(int32_t address, int32_t size) {
  return (address & kWindowMask) + size <= kScreenBytes;
}

bool is_contiguous(int32_t address, int32_t size) {
  return is_direct(address, size) || is_within_window(address, size);
}

// These two are apart so that the usual cases save no registers.

[[gnu::noinline]] void copy_in_pieces(int32_t destination, int32_t source, int32_t size) {
  // Pieces of the two ranges can overlap in either order, so no direction of copying is safe.
  size = std::min(size, kRamSize);
  auto* const staging = reinterpret_cast<uint8_t*>(scratch(size).data());
  read_memory(staging, source, size);
  write_memory(destination, staging, size);
}

[[gnu::noinline]] void fill_in_pieces(int32_t destination, int32_t value, int32_t size) {
  for_each_run(destination, size,
               [&](Byte* bytes, int32_t, int32_t length) { std::memset(bytes, value, length); });
}

}  // namespace

int32_t remap(int32_t address, uint32_t mapping) {
  const int32_t home = address & ~kWindowMask;
  if (home != region::kSheet && home != region::kScreen) return address;
  const auto page = static_cast<uint8_t>(home == region::kSheet ? mapping : mapping >> 8);
  const auto map_page = static_cast<uint8_t>(mapping >> 16);
  return window_start(home, page, map_page) + (address & kWindowMask);
}

uint32_t peek_bytewise(int32_t address, int32_t size) {
  uint32_t value = 0;
  for (int32_t i = 0; i < size; ++i) {
    value |= static_cast<uint32_t>(peek(address + i)) << (8 * i);
  }
  return value;
}

void poke_bytewise(int32_t address, int32_t size, uint32_t value) {
  const uint32_t mapping = read_u32(reg::kSheetPage);
  for (int32_t i = 0; i < size; ++i) {
    ram[remap((address + i) & kAddressMask, mapping)] = static_cast<Byte>(value >> (8 * i));
  }
}

void copy_memory(int32_t destination, int32_t source, int32_t size) {
  if (size <= 0) return;
  if (!is_contiguous(destination, size) || !is_contiguous(source, size))
    return copy_in_pieces(destination, source, size);
  std::memmove(&ram[physical_address(destination)], &ram[physical_address(source)], size);
}

void fill_memory(int32_t destination, int32_t value, int32_t size) {
  if (size <= 0) return;
  if (!is_direct(destination, size)) return fill_in_pieces(destination, value, size);
  std::memset(&ram[destination & kAddressMask], value, size);
}

void read_memory(uint8_t* destination, int32_t source, int32_t size) {
  for_each_run(source, size, [&](const Byte* bytes, int32_t offset, int32_t length) {
    std::memcpy(destination + offset, bytes, length);
  });
}

void write_memory(int32_t destination, const uint8_t* source, int32_t size) {
  for_each_run(destination, size, [&](Byte* bytes, int32_t offset, int32_t length) {
    std::memcpy(bytes, source + offset, length);
  });
}

}  // namespace cw::machine
