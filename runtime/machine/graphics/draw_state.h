// The registers that every drawing call reads: camera, clip rectangle, pen and draw palette.
//
// "World" coordinates are a cart's; "screen" coordinates have had the camera subtracted.
#pragma once

#include <cstdint>

#include "runtime/lua/fixed.h"
#include "runtime/machine/memory.h"

namespace cw::machine {

inline constexpr int32_t kColourMask = 0xf;

// `right` and `bottom` are exclusive.
struct Box {
  int32_t left;
  int32_t top;
  int32_t right;
  int32_t bottom;

  bool is_empty() const { return left >= right || top >= bottom; }
  bool contains(int32_t x, int32_t y) const {
    return x >= left && x < right && y >= top && y < bottom;
  }
  int32_t width() const { return right - left; }
  int32_t height() const { return bottom - top; }
  int32_t area() const { return width() * height(); }
};

inline constexpr Box kWholeScreen{0, 0, kScreenSide, kScreenSide};

inline Box intersect(const Box& a, const Box& b) {
  return {a.left > b.left ? a.left : b.left, a.top > b.top ? a.top : b.top,
          a.right < b.right ? a.right : b.right, a.bottom < b.bottom ? a.bottom : b.bottom};
}

inline int32_t camera_x() { return read_i16(reg::kCameraX); }
inline int32_t camera_y() { return read_i16(reg::kCameraY); }

inline void set_camera(int32_t x, int32_t y) {
  write_u16(reg::kCameraX, x);
  write_u16(reg::kCameraY, y);
}

inline Box to_screen(const Box& world) {
  return {world.left - camera_x(), world.top - camera_y(), world.right - camera_x(),
          world.bottom - camera_y()};
}

inline Box poked_clip_box() {
  return {ram[reg::kClipLeft], ram[reg::kClipTop], ram[reg::kClipRight], ram[reg::kClipBottom]};
}

// Always within the screen, whatever was poked.
inline Box clip_box() { return intersect(poked_clip_box(), kWholeScreen); }

// Two quick tests that spare most calls the full clipping.
inline bool is_unclipped(const Box& box) {
  const Box clip = poked_clip_box();
  return box.left >= clip.left && box.top >= clip.top && box.right <= clip.right &&
         box.bottom <= clip.bottom && box.right <= kScreenSide && box.bottom <= kScreenSide;
}

inline bool is_row_visible(int32_t y) {
  if (static_cast<uint32_t>(y) >= kScreenSide) return false;
  const auto row = static_cast<Byte>(y);
  return row >= ram[reg::kClipTop] && row < ram[reg::kClipBottom];
}

inline bool misses_screen(const Box& box) {
  constexpr int32_t kLast = kScreenSide - 1;
  return ((box.right - 1) | (box.bottom - 1) | (kLast - box.left) | (kLast - box.top)) < 0;
}

// The four edges are one word, and the pattern is one with its flags. Each is stored whole, since
// a load of it just after narrower stores would stall.
inline constexpr uint32_t kDefaultClip = uint32_t{kScreenSide} << 24 | uint32_t{kScreenSide} << 16;

// Each edge is clamped to the screen.
void set_clip(Box box);
inline void reset_clip() { write_u32(reg::kClipLeft, kDefaultClip); }

inline void set_fill(uint16_t pattern, uint8_t flags) {
  write_u32(reg::kFillPattern, pattern | flags << 16 | uint32_t{ram[reg::kColourFlags]} << 24);
}

// What the draw palette writes for the low nibble of `colour`.
inline int32_t draw_colour(int32_t colour) {
  return ram[reg::kDrawPalette + (colour & kColourMask)] & kColourMask;
}

// The pattern is the whole part; the top three bits of the fraction are the flags.
Fixed fill_pattern();
void set_fill_pattern(Fixed pattern);

// Whether a call's colour argument asks to paint outside the shape.
inline bool is_inverting(Fixed colour) {
  constexpr uint32_t kInvertBits = 0x1800'0000;
  return (ram[reg::kColourFlags] & kColourCarriesInversion) != 0 &&
         (colour.bits() & kInvertBits) == kInvertBits;
}

inline void set_fill_from_colour(Fixed colour) {
  constexpr uint32_t kCarriesPattern = 0x1000'0000;
  constexpr int32_t kFlagsShift = 24;
  if ((colour.bits() & kCarriesPattern) == 0) return;
  constexpr uint32_t kFlags = kFillTransparent | kFillSprites | kFillSecondaryPalette;
  set_fill(static_cast<uint16_t>(colour.bits()), colour.bits() >> kFlagsShift & kFlags);
}

// Applies a call's colour argument, which may carry a fill pattern too.
inline void set_pen(Fixed colour) {
  ram[reg::kPen] = static_cast<Byte>(colour.to_int());
  if ((ram[reg::kColourFlags] & kColourCarriesPattern) != 0) [[unlikely]] {
    set_fill_from_colour(colour);
  }
}

inline constexpr int32_t kClearCycles = 2048;

// `cls`: also resets the clip, the text cursor and the left margin, and charges its cycles.
void clear_screen(int32_t colour);

}  // namespace cw::machine
