// Single pixels of the screen and of the sprite sheet, and the sprite flags.
//
// These sit in carts' hottest loops, so the usual case is inline.
#pragma once

#include <cstdint>

#include "runtime/machine/graphics/draw_state.h"

namespace cw::machine {

inline constexpr int32_t kSpriteCount = 256;

inline bool is_on_screen(int32_t x, int32_t y) {
  return static_cast<uint32_t>(x | y) < kScreenSide;
}

inline int32_t pixel_offset(int32_t x, int32_t y) { return y * kRowBytes + (x >> 1); }

inline int32_t nibble_of(Byte pair, int32_t x) { return pair >> (x & 1) * 4 & kColourMask; }

// For an even and an odd x: the bits of its byte that are its neighbour's.
inline constexpr uint8_t kOtherSides[] = {0xf0, 0x0f};

inline void set_nibble(Byte& pair, int32_t x, int32_t colour) {
  pair = static_cast<Byte>((pair & kOtherSides[x & 1]) | colour << (x & 1) * 4);
}

// What a read outside the screen, sheet or map gives; `address` is that one's register.
inline int32_t outside_value(int32_t address) {
  return has_feature(kFeatureOutsideValues) ? ram[address] : 0;
}

inline int32_t screen_pixel(int32_t x, int32_t y) {
  x -= camera_x();
  y -= camera_y();
  if (!is_on_screen(x, y)) return outside_value(reg::kOutsideScreen);
  return nibble_of(ram[physical_address(region::kScreen + pixel_offset(x, y))], x);
}

inline int32_t sheet_pixel(int32_t x, int32_t y) {
  if (!is_on_screen(x, y)) return outside_value(reg::kOutsideSheet);
  return nibble_of(ram[physical_address(region::kSheet + pixel_offset(x, y))], x);
}

inline void set_sheet_pixel(int32_t x, int32_t y, int32_t colour) {
  if (!is_on_screen(x, y)) return;
  set_nibble(ram[physical_address(region::kSheet + pixel_offset(x, y))], x, colour & kColourMask);
}

// Takes a screen position inside the clip rectangle.
void plot_with_brush(int32_t x, int32_t y);

// In the word at `reg::kFillPattern`, whose last byte is the colour flags.
inline constexpr uint32_t kPatternAndItsFlags = 0xff'ffff;

inline bool is_pen_flat() { return (read_u32(reg::kFillPattern) & kPatternAndItsFlags) == 0; }

// Every bitplane, and the screen in its usual place.
inline bool is_direct_drawing() {
  return ram[reg::kBitplanes] == kAllBitplanes &&
         ram[reg::kScreenPage] == region::kScreen / kPageSize;
}

inline bool is_plain_drawing() { return is_pen_flat() && is_direct_drawing(); }

// Takes a screen position.
inline bool is_visible(int32_t x, int32_t y) {
  return is_on_screen(x, y) &&
         (read_u32(reg::kClipLeft) == kDefaultClip || poked_clip_box().contains(x, y));
}

// `pset`, in the pen's colour.
inline void draw_pixel(int32_t x, int32_t y) {
  x -= camera_x();
  y -= camera_y();
  if (!is_visible(x, y)) return;
  if (is_plain_drawing()) [[likely]] {
    set_nibble(ram[region::kScreen + pixel_offset(x, y)], x, draw_colour(ram[reg::kPen]));
  } else {
    plot_with_brush(x, y);
  }
}

inline int32_t sprite_flags(int32_t sprite) {
  return static_cast<uint32_t>(sprite) < kSpriteCount ? ram[region::kSpriteFlags + sprite] : 0;
}

inline void set_sprite_flags(int32_t sprite, int32_t flags) {
  if (static_cast<uint32_t>(sprite) >= kSpriteCount) return;
  ram[region::kSpriteFlags + sprite] = static_cast<Byte>(flags);
}

// The bit of flag 0-7; any other flag has none.
inline int32_t flag_bit(int32_t flag) { return static_cast<uint32_t>(flag) < 8 ? 1 << flag : 0; }

}  // namespace cw::machine
