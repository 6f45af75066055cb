// `map`, a row of cells at a time. A half of the screen that has many cells to draw is painted line
// by line, and the other cells one by one.
//
// The cells of a row are numbered by their "slots". The one in slot n starts in octet n - 1 of the
// screen, and may reach into octet n.
#include "runtime/machine/avx2/avx2.h"

#if CW_BUILDS_WIDE

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <type_traits>

#include "runtime/machine/avx2/cell.h"
#include "runtime/machine/graphics/map_view.h"
#include "runtime/machine/graphics/tile_set.h"

namespace cw::machine::avx2 {
namespace {

constexpr int32_t kSlots = 2 * kOctetsInHalf + 1;

// Painting a half costs about as much as this many cells.
constexpr int32_t kLeastForHalf = 4;

template <bool kIsAligned>
using Painter = std::conditional_t<kIsAligned, AlignedPainter, ShiftedPainter>;

int32_t slot_at(int32_t x) { return (x >> 3) + 1; }

// As `TileSet::members_among`, for twice as many.
CW_AVX2 uint32_t members_among(const TileSet& set, U8x32 tiles) {
  const U8x32 places = (tiles >> 3 & 0x0f) | (tiles & kNoIndex);
  const U8x32 bytes = pick_bytes(in_both_parts(set.lower()), places) |
                      pick_bytes(in_both_parts(set.upper()), places ^ kNoIndex);
  const U8x32 bits = pick_bytes(in_both_parts(TileSet::kBits), tiles & 7);
  return lane_bits(U8x32((bytes & bits) == bits));
}

// What eight octets of the screen show of the cells that start in them, and of those `before`.
template <bool kIsAligned>
CW_AVX2 U8x32 shifted(U8x32 starting, U8x32 before, int32_t x) {
  if (kIsAligned) return starting;
  const U32x8 bits = U32x8{} + 4 * static_cast<uint32_t>(x & 7);
  return U8x32(_mm256_sllv_epi32(__m256i(starting), __m256i(bits)) |
               _mm256_srlv_epi32(__m256i(before), __m256i(32 - bits)));
}

// Moves each octet up a place, and puts `first` before them.
CW_AVX2 U8x32 preceded_by(Octet first, U8x32 octets) {
  U8x32 below = from_parts(as_bytes(U32x4{} + first), low_part(octets));
  asm("" : "+x"(below));  // Clang would otherwise build the result anew from its octets.
  return U8x32(_mm256_alignr_epi8(__m256i(octets), __m256i(below), kVectorBytes - kOctetBytes));
}

// The slots are counted from the first that reaches the half, which starts at byte `at`.
template <bool kIsAligned>
[[gnu::noinline]] CW_AVX2 void paint_half(const MapView& view, const Byte* tiles, uint32_t drawn,
                                          int32_t at, int32_t y) {
  constexpr U32x8 kSlotBits = {1, 2, 4, 8, 16, 32, 64, 128};
  const int32_t x = view.origin_x;
  const U8x32 cells = shifted<kIsAligned>(U8x32((2 * kSlotBits & drawn) == 2 * kSlotBits),
                                          U8x32((kSlotBits & drawn) == kSlotBits), x);
  const U8x32 coverage = cells & RowSpan(view.visible.left, view.visible.right).half(at);
  std::array<size_t, kOctetsInHalf + 1> sprites;
#pragma GCC unroll 9
  for (size_t slot = 0; slot < sprites.size(); ++slot) {
    sprites[slot] = kSpriteOffsets[tiles[slot]];
  }
  const HalfInk ink;
  const int32_t top = std::max(y, view.visible.top);
  const int32_t bottom = std::min(y + kSpriteSide, view.visible.bottom);
  const Byte* line = &ram[region::kSheet + (top - y) * kRowBytes];
  Byte* pixels = PlainBrush::pixels_of_row(top) + at;
  Byte* const end = PlainBrush::pixels_of_row(bottom) + at;
  do {
    asm("" : "+r"(line));  // Clang would otherwise step a pointer for each cell.
    const U8x32 starting = octets_from([&](size_t octet) { return line + sprites[octet + 1]; });
    const U8x32 before = preceded_by(load_octet(line + sprites[0]), starting);
    ink.paint_for_pairs(shifted<kIsAligned>(starting, before, x)).paint(pixels, coverage);
    line += kRowBytes;
    pixels += kRowBytes;
  } while (pixels != end);
}

// Returns the slots that are still to be drawn. It does no harm to paint a part of one again.
template <bool kIsAligned>
CW_AVX2 uint32_t paint_full_halves(const MapView& view, const Byte* tiles, uint32_t drawn,
                                   int32_t y) {
  constexpr uint32_t kSlotsInHalf = kIsAligned ? 0x1fe : 0x1ff;
  uint32_t rest = 0;
#pragma GCC unroll 2
  for (int32_t first = 0; first < kSlots - 1; first += kOctetsInHalf) {
    const uint32_t in_half = drawn >> first & kSlotsInHalf;
    if (std::popcount(in_half) >= kLeastForHalf) {
      paint_half<kIsAligned>(view, tiles + first, in_half, first * kOctetBytes, y);
    } else {
      rest |= in_half << first;
    }
  }
  return rest;
}

// A row that has cells to draw. Bit n of `drawn` says whether to draw `tiles[n]`, in slot n.
struct Row {
  const Byte* tiles;
  uint32_t drawn;
  int32_t y;
};

using Rows = std::array<Row, kSlots>;

// `choose` gives a bit for each tile that is wanted.
template <typename Choose>
CW_AVX2 std::span<Row> find_rows(const MapView& view, Rows& rows, Choose choose) {
  const MapLayout map = view.map;
  const Box cells = view.cells;
  const int32_t first_slot = slot_at(view.x_of(cells.left));
  const uint32_t slots = ((1U << cells.width()) - 1) << first_slot;
  size_t count = 0;
  int32_t y = view.y_of(cells.top);
  for (int32_t row = cells.top; row != cells.bottom; ++row, y += kSpriteSide) {
    const Byte* const tiles = &ram[map.address(cells.left, row) - first_slot];
    const uint32_t drawn = choose(tiles) & slots;
    rows[count] = {tiles, drawn, y};
    count += drawn != 0 ? 1 : 0;
  }
  return {rows.data(), count};
}

struct AllButZero {
  CW_AVX2 uint32_t operator()(const Byte* tiles) const {
    return ~lane_bits(U8x32(load_half(tiles) == 0));
  }
};

struct MembersOf {
  TileSet set;

  CW_AVX2 uint32_t operator()(const Byte* tiles) const {
    return members_among(set, load_half(tiles));
  }
};

template <bool kIsAligned>
CW_AVX2 void paint_one_by_one(const MapView& view, std::span<const Row> rows) {
  const Box visible = view.visible;
  const int32_t first_x = view.x_of(view.cells.left);
  const int32_t last_x = view.x_of(view.cells.right - 1);
  std::array<Octet, kSlots> columns;
  columns.fill(kWholeOctet);
  columns[slot_at(first_x)] = pixels_from(visible.left - first_x);
  columns[slot_at(last_x)] &= pixels_up_to(visible.right - 1 - last_x);
  const HalfInk ink;
  const Painter<kIsAligned> painter(first_x);
  const VisibleLines visible_lines(visible);
  for (const Row& row : rows) {
    const U8x32 lines = visible_lines[row.y];
    const Byte* const tiles = row.tiles;
    Byte* const pixels = PlainBrush::pixels_of_row(row.y) - kOctetBytes;
    for (size_t drawn = row.drawn; drawn != 0; drawn &= drawn - 1) {
      const size_t slot = std::countr_zero(drawn);
      const HalfPaint cell = ink.paint_for_pairs(texels_of(tiles[slot]));
      painter.paint(cell.within(lines & each_octet(columns[slot])), pixels + slot * kOctetBytes);
    }
  }
}

template <bool kIsAligned>
[[gnu::noinline]] CW_AVX2 int32_t draw_by_rows(const MapView& view) {
  Rows room;
  const std::span<Row> rows = view.layers == 0 && !has_feature(kFeatureDrawTileZero)
                                  ? find_rows(view, room, AllButZero())
                                  : find_rows(view, room, MembersOf{TileSet(view.layers)});
  int32_t total = 0;
  size_t unfinished = 0;
  for (Row row : rows) {
    total += std::popcount(row.drawn);
    row.drawn = paint_full_halves<kIsAligned>(view, row.tiles, row.drawn, row.y);
    rows[unfinished] = row;
    unfinished += row.drawn != 0 ? 1 : 0;
  }
  paint_one_by_one<kIsAligned>(view, rows.first(unfinished));
  return total;
}

template <bool kIsAligned>
[[gnu::noinline]] CW_AVX2 int32_t draw_column(const MapView& view, int32_t column) {
  const int32_t x = view.x_of(column);
  const U8x32 columns = each_octet(pixels_between(x, view.visible.left, view.visible.right));
  const VisibleLines visible_lines(view.visible);
  const HalfInk ink;
  const Painter<kIsAligned> painter(x);
  const MapLayout map = view.map;
  const int32_t layers = view.layers;
  const size_t least_tile = has_feature(kFeatureDrawTileZero) ? 0 : 1;
  const int32_t bottom = view.cells.bottom;
  int32_t y = view.y_of(view.cells.top);
  Byte* corner = PlainBrush::pixels_of_row(y) + octet_at(x);
  int32_t total = 0;
  for (int32_t row = view.cells.top; row != bottom; ++row) {
    const size_t tile = ram[map.address(column, row)];
    if (tile >= least_tile && (layers == 0 || (ram[region::kSpriteFlags + tile] & layers) != 0)) {
      painter.paint(ink.paint_for_pairs(texels_of(tile)).within(columns & visible_lines[y]),
                    corner);
      ++total;
    }
    y += kSpriteSide;
    corner += kSpriteSide * kRowBytes;
  }
  return total;
}

template <bool kIsAligned>
int32_t draw(const MapView& view) {
  if (view.cells.width() >= kLeastForHalf) return draw_by_rows<kIsAligned>(view);
  int32_t total = 0;
  for (int32_t column = view.cells.left; column != view.cells.right; ++column) {
    total += draw_column<kIsAligned>(view, column);
  }
  return total;
}

}  // namespace

int32_t draw_cells(const MapView& view) {
  return view.origin_x % kOctetPixels == 0 ? draw<true>(view) : draw<false>(view);
}

}  // namespace cw::machine::avx2

#endif
