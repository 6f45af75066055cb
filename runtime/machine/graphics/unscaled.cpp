// It paints strips of the screen, each one vector (32 pixels) wide, from top to bottom.
//
// Every low nibble of the sheet lands on the same side of a byte of the screen, and every high
// nibble on the other. So each kind is gathered with one `lookup`, wherever the sprite is and
// whichever way it faces. No load or store ever leaves its row of the sheet or the screen.
#include "runtime/machine/graphics/unscaled.h"

#include <algorithm>

#include "runtime/machine/graphics/sprite_ink.h"

namespace cw::machine {
namespace {

// Sixteen bytes of a sheet row, going left or right. Only those that are drawn need be in the
// sheet.
class ByteRun {
 public:
  ByteRun(const Byte* sheet, int32_t first, bool goes_left) {
    constexpr U8x16 kRightwards = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    static constexpr U8x16 kDistances[] = {kRightwards, -kRightwards};
    const int32_t leftmost = goes_left ? first - (kVectorBytes - 1) : first;
    const int32_t window = std::clamp<int32_t>(leftmost, 0, kRowBytes - kVectorBytes);
    window_ = sheet + window;
    places_ = (splat(first - window) + kDistances[goes_left ? 1 : 0]) & 0x0f;
  }

  template <bool kGeneral>
  U8x16 in_row(ptrdiff_t row) const {
    return lookup<kGeneral>(load(window_ + row * kRowBytes), places_);
  }

 private:
  const Byte* window_;
  U8x16 places_;
};

template <bool kGeneral>
[[gnu::flatten, gnu::noinline]] void draw_with_ink(const Byte* sheet, Axis columns, Axis rows) {
  const bool is_mirrored = columns.step < 0;
  const int32_t direction = is_mirrored ? -1 : 1;
  // The column that pixel 0 would show.
  const int32_t origin = columns.texel_at(columns.first) - columns.first * direction;
  const int32_t low_side = origin & 1;
  const SpriteInk<kGeneral> ink(low_side);
  const SpanMask span(columns.first, columns.end);
  for (int32_t left = columns.first & ~1; left < columns.end; left += kVectorPixels) {
    const int32_t at = vector_from(left);
    const auto run_for = [&](int32_t side) {
      return ByteRun(sheet, (origin + (2 * at + side) * direction) >> 1, is_mirrored);
    };
    const ByteRun lows = run_for(low_side);
    const ByteRun highs = run_for(1 - low_side);
    const U8x16 coverage = span[at];
    int32_t position = rows.position;
    for (ptrdiff_t y = rows.first; y < rows.end; ++y, position += rows.step) {
      const ptrdiff_t row = position >> Fixed::kFractionBits;
      ink.paint_vector(at, y, lows.in_row<kGeneral>(row) & 0x0f, highs.in_row<kGeneral>(row) >> 4,
                       coverage);
    }
  }
}

}  // namespace

void draw_unscaled(const Byte* sheet, Axis columns, Axis rows) {
  (needs_general_ink() ? draw_with_ink<true> : draw_with_ink<false>)(sheet, columns, rows);
}

}  // namespace cw::machine
