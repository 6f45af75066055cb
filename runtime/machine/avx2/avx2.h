// The hottest drawing for processors with AVX2, whose vectors hold half a row of the screen. The
// synth has its own way to them, in audio/lanes.h.
//
// The results are those of the other forms. Where wide/ also has a form, that one comes first,
// except for `tline`. Nothing here uses a gather, `pdep` or `pext`, since many of these processors
// are slow at them.
//
// Guard each call with `kIsBuilt && is_usable`, since other targets have no definitions. Drawing
// also needs the sheet and the screen in their usual places, and texels need `suits_avx2_ink()`.
// Coordinates are those of the screen. wide.h says why each is `noinline`.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/machine/system/hash.h"
#include "runtime/machine/wide/wide.h"

namespace cw::machine {
class LineWalk;
struct InsetRows;
struct MapView;
}  // namespace cw::machine

namespace cw::machine::avx2 {

inline constexpr bool kIsBuilt = wide::kIsBuilt;

// Set as the process starts. Only tests change it, to reach the other forms.
CW_NEARBY extern bool is_usable;

// These take pixels that have been clipped, at least one of them, and charge no cycles.
[[gnu::noinline]] void fill_span(int32_t left, int32_t right, int32_t y);
// It needs `is_plain_drawing()`.
[[gnu::noinline]] void fill_plain_box(Box box);
// A shape or its outline, in the pen's colours and wherever the screen is. It returns how many
// pixels it covered.
[[gnu::noinline]] int32_t paint_insets(const InsetRows& shape, bool is_filled);
// The columns must not be shrunk.
[[gnu::noinline]] void draw_texels(Axis columns, Axis rows);
// The texels of a row must lie in eight bytes of the sheet.
[[gnu::noinline]] void draw_narrow_texels(Axis columns, Axis rows);
// It needs `has_whole_rows()`, and returns how many cells it drew.
[[gnu::noinline]] int32_t draw_cells(const MapView& view);
// The walk starts at `left`. It needs `has_usual_texture()`, and at most `kTopPrecision`.
[[gnu::noinline]] void draw_textured_row(int32_t left, int32_t right, int32_t y, TextureWalk walk);
// The same for a line in any direction, whose walk starts at its first visible pixel.
[[gnu::noinline]] void draw_textured_line(const LineWalk& line, TextureWalk walk);

// These clip and charge.
[[gnu::noinline]] void draw_cell(int32_t sprite, int32_t x, int32_t y, bool is_mirrored);
// `sspr` of one row of the sheet, which `horizontal` must lie in.
[[gnu::noinline]] void draw_stretched_row(const Stretch& horizontal, int32_t y, int32_t row);

// As in map.h, and so in world coordinates and any draw state.
[[gnu::noinline]] void draw_textured_span(int32_t x0, int32_t x1, int32_t y, TextureWalk walk);

// Sets each byte of a screen, wherever it is.
[[gnu::noinline]] void fill_screen(Byte* screen, uint8_t pair);

// Brings a copy of the physical screen up to date. Returns how many of its bands (display.h), from
// the top, were so already.
[[gnu::noinline]] int32_t refresh_copy(uint8_t* copy);

// Hashes the palette's entry for each pixel of whole bands. `lanes` starts with the state before
// the first band, and is given the state after each.
[[gnu::noinline]] void hash_bands(std::span<const uint8_t> packed, U8x16 palette,
                                  Hash::Lanes* lanes);

}  // namespace cw::machine::avx2
