// From screen RAM to what is seen.
//
// Showing a frame only takes a snapshot, which is at most one 8 KiB copy. Palettes and screen modes
// are applied when somebody asks for the picture.
//
// A display colour is 0-15, or 128-143 for the hidden colours.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "runtime/machine/memory.h"

namespace cw::machine {

inline constexpr int32_t kScreenPixels = kScreenSide * kScreenSide;

struct DisplayRegisters {
  std::array<uint8_t, kPaletteSize> palette{};
  std::array<uint8_t, kPaletteSize> secondary_palette{};
  std::array<uint8_t, kScreenSide / 8> scanline_bits{};
  uint8_t screen_mode = 0;
  uint8_t secondary_mode = 0;

  friend bool operator==(const DisplayRegisters&, const DisplayRegisters&) = default;
};

// The screen is cut into "bands" of a few rows.
inline constexpr int32_t kBandBytes = 8 * kRowBytes;
inline constexpr int32_t kBands = kScreenBytes / kBandBytes;

// Everything that decides the picture. A value-initialised one is black.
struct DisplaySnapshot : DisplayRegisters {
  uint32_t times_taken = 0;
  // At least this many bands, from the top, are as they were the time before.
  int32_t bands_kept = 0;
  alignas(kRowBytes) std::array<uint8_t, kScreenBytes> screen{};
};

// Records the physical screen and the display registers as they stand.
void take_snapshot(DisplaySnapshot& snapshot);

// One display colour a pixel, row by row.
void render_colours(const DisplaySnapshot& snapshot, std::span<uint8_t, kScreenPixels> colours);
// One row of the same, for a host that has no room for them all.
void render_row(const DisplaySnapshot& snapshot, int32_t y, std::span<uint8_t, kScreenSide> line);

// The display colour for each value of a pixel, if that is all there is to rendering.
std::optional<std::array<uint8_t, kPaletteSize>> plain_palette(const DisplaySnapshot& snapshot);

inline std::span<uint8_t, kScreenSide> row_of(std::span<uint8_t, kScreenPixels> colours,
                                              int32_t y) {
  return colours.subspan(y * kScreenSide).first<kScreenSide>();
}

// Whether the screen mode, as it stands, shows each pixel at twice its width and height.
struct ScreenStretch {
  bool doubles_x;
  bool doubles_y;
};

ScreenStretch screen_stretch();

// 0x00rrggbb. Bits 4-6 of the colour are ignored.
uint32_t rgb_of(uint8_t colour);

void convert_to_rgb(std::span<const uint8_t, kScreenPixels> colours,
                    std::span<uint32_t, kScreenPixels> pixels);

}  // namespace cw::machine
