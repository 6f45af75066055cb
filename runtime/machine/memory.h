// The memory map, and RAM as a cart addresses it.
//
// A cart can point the sprite sheet's and the screen's 8 KiB windows at other pages. `peek*`,
// `poke*`, `copy_memory` and `fill_memory` go through those windows, take any integer as an
// address and wrap at 64 KiB. `read_*` and `write_*` take a physical address that is in range.
#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/machine/ram.h"
#include "runtime/machine/registers.h"

namespace cw::machine {

namespace region {

inline constexpr int32_t kSheet = 0x0000;
inline constexpr int32_t kSharedMap = 0x1000;  // Map rows 32-63, and the sheet's lower half.
inline constexpr int32_t kMap = 0x2000;
inline constexpr int32_t kSpriteFlags = 0x3000;
inline constexpr int32_t kMusic = 0x3100;
inline constexpr int32_t kSfx = 0x3200;
inline constexpr int32_t kUser = 0x4300;
inline constexpr int32_t kCustomFont = 0x5600;
inline constexpr int32_t kCartData = 0x5e00;
inline constexpr int32_t kGpio = 0x5f80;
inline constexpr int32_t kScreen = 0x6000;
inline constexpr int32_t kUpper = 0x8000;

}  // namespace region

// The screen and the sheet have one format: two pixels a byte, the left one in the low nibble.
inline constexpr int32_t kScreenSide = 128;
inline constexpr int32_t kRowBytes = kScreenSide / 2;
inline constexpr int32_t kScreenBytes = kRowBytes * kScreenSide;
inline constexpr int32_t kPaletteSize = 16;
inline constexpr int32_t kPageSize = 0x100;
inline constexpr int32_t kAddressMask = kRamSize - 1;
inline constexpr int32_t kWindowMask = kScreenBytes - 1;

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
              "words are stored as the console has them");

// Reading a byte at a time keeps the benefit of `Byte` for aliasing, and still compiles to one
// load.
inline uint32_t read_u16(int32_t at) {
  const Byte* bytes = &ram[at];
  return uint32_t{bytes[0]} | uint32_t{bytes[1]} << 8;
}

inline int32_t read_i16(int32_t at) { return static_cast<int16_t>(read_u16(at)); }

inline uint32_t read_u32(int32_t at) {
  const Byte* bytes = &ram[at];
  return uint32_t{bytes[0]} | uint32_t{bytes[1]} << 8 | uint32_t{bytes[2]} << 16 |
         uint32_t{bytes[3]} << 24;
}

// One wide store, since compilers do not merge byte stores, and a wide load after those stalls.
inline void write_u16(int32_t at, uint32_t value) { __builtin_memcpy(&ram[at], &value, 2); }
inline void write_u32(int32_t at, uint32_t value) { __builtin_memcpy(&ram[at], &value, 4); }

// The sheet page, screen page, map page and map width, read as one word.
inline constexpr uint32_t kDefaultMapping = 0x80'20'60'00;

inline bool is_remapped() { return read_u16(reg::kSheetPage) != (kDefaultMapping & 0xffff); }

// It takes the mapping as an argument so that it reads no memory. A loop that may call it can then
// keep its variables in the processor's registers.
[[gnu::const]] int32_t remap(int32_t address, uint32_t mapping);

inline int32_t physical_address(int32_t address) {
  address &= kAddressMask;
  if (is_remapped()) [[unlikely]] {
    return remap(address, read_u32(reg::kSheetPage));
  }
  return address;
}

// Where sprites are read from, and where drawing goes.
inline Byte* mapped_sheet() { return &ram[physical_address(region::kSheet)]; }
inline Byte* mapped_screen() { return &ram[physical_address(region::kScreen)]; }

// For accesses that are remapped or that wrap.
[[gnu::pure]] uint32_t peek_bytewise(int32_t address, int32_t size);
void poke_bytewise(int32_t address, int32_t size, uint32_t value);

inline bool is_direct(int32_t address, int32_t size) {
  return !is_remapped() && (address & kAddressMask) <= kRamSize - size;
}

inline int32_t peek(int32_t address) { return ram[physical_address(address)]; }

// Signed, as on the console.
inline int32_t peek2(int32_t address) {
  if (!is_direct(address, 2)) [[unlikely]] {
    return static_cast<int16_t>(peek_bytewise(address, 2));
  }
  return read_i16(address & kAddressMask);
}

inline uint32_t peek4(int32_t address) {
  if (!is_direct(address, 4)) [[unlikely]] {
    return peek_bytewise(address, 4);
  }
  return read_u32(address & kAddressMask);
}

inline void poke(int32_t address, int32_t value) {
  ram[physical_address(address)] = static_cast<Byte>(value);
}

inline void poke2(int32_t address, int32_t value) {
  if (is_direct(address, 2)) [[likely]] {
    write_u16(address & kAddressMask, value);
  } else {
    poke_bytewise(address, 2, value);
  }
}

inline void poke4(int32_t address, uint32_t value) {
  if (is_direct(address, 4)) [[likely]] {
    write_u32(address & kAddressMask, value);
  } else {
    poke_bytewise(address, 4, value);
  }
}

// Calls `visit(bytes, offset, length)` for each physically contiguous part of a range.
template <typename Visit>
void for_each_run(int32_t address, int32_t size, Visit visit) {
  const uint32_t mapping = read_u32(reg::kSheetPage);
  for (int32_t offset = 0; offset < size;) {
    const int32_t at = (address + offset) & kAddressMask;
    const int32_t length = std::min(size - offset, kScreenBytes - (at & kWindowMask));
    visit(&ram[remap(at, mapping)], offset, length);
    offset += length;
  }
}

// These do nothing for a size of 0 or less, and use the mapping that held when they were called.
// The ranges of a copy may overlap.
void copy_memory(int32_t destination, int32_t source, int32_t size);
void fill_memory(int32_t destination, int32_t value, int32_t size);
void read_memory(uint8_t* destination, int32_t source, int32_t size);
void write_memory(int32_t destination, const uint8_t* source, int32_t size);

}  // namespace cw::machine
