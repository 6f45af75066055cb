// A third form of the hottest drawing, for processors whose vectors hold a whole row of the screen.
//
// With AVX-512 a row is one load and one store, whatever part of it is painted, and one shuffle
// moves any texel of a sheet row to any pixel. The results are those of the other forms.
//
// Guard each call with `kIsBuilt && is_usable`, since other targets have no definitions. Drawing
// also needs the sheet and the screen in their usual places, and texels need `suits_wide_ink()`.
// Coordinates are those of the screen.
//
// Each is `noinline`, since at link time Clang would put it inside any caller that is marked
// `flatten`, although that caller may not use these instructions.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/machine/graphics/axis.h"
#include "runtime/machine/graphics/map.h"
#include "runtime/machine/graphics/sprites.h"
#include "runtime/machine/vector.h"

// On Windows, GCC does not align the stack for these vectors, and Clang in MSVC's place hides them.
#if defined(__x86_64__) && !defined(CW_NO_VECTORS) && \
    (!defined(_WIN32) || (defined(__clang__) && !defined(_MSC_VER)))
#define CW_BUILDS_WIDE 1
#else
#define CW_BUILDS_WIDE 0
#endif

namespace cw::machine::wide {

inline constexpr bool kIsBuilt = CW_BUILDS_WIDE != 0;

// Set as the process starts. Only tests change it, to reach the other forms.
CW_NEARBY extern bool is_usable;

// These three take pixels that have been clipped, at least one of them, and charge no cycles.
[[gnu::noinline]] void fill_span(int32_t left, int32_t right, int32_t y);
[[gnu::noinline]] void draw_texels(Axis columns, Axis rows);
// The walk starts at `left`. Nothing is drawn from outside the map.
[[gnu::noinline]] void draw_textured_row(int32_t left, int32_t right, int32_t y, int32_t layers,
                                         TextureWalk walk);

// A row of the map's cells from (x, y) on, the first of which reaches into the clip rectangle. It
// reads seventeen tiles, and draws those whose bit is set in `drawn`. Returns how many that is.
[[gnu::noinline]] int32_t draw_cells(const Byte* tiles, uint32_t drawn, int32_t x, int32_t y);

// The palette's entry for each pixel of whole rows.
[[gnu::noinline]] void look_up_colours(std::span<const uint8_t> packed, U8x16 palette,
                                       uint8_t* colours);

}  // namespace cw::machine::wide
