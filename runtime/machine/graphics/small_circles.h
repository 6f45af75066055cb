// Precomputed circles that are narrow enough for a row to fit in a word, such as particles.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "runtime/machine/graphics/brush.h"

namespace cw::machine {

class SmallCircle {
 public:
  static constexpr int32_t kRadii = kWordPixels / 2;

  constexpr SmallCircle() = default;

  constexpr SmallCircle(int32_t radius, bool is_filled) : radius_(radius) {
    // The midpoint rule, for a pixel this far from the centre.
    const auto holds = [&](int32_t across, int32_t down) {
      const int32_t larger = std::max(across, down);
      const int32_t smaller = std::min(across, down);
      return larger == 0 || larger * (larger - 1) + smaller * smaller < radius * radius;
    };
    for (int32_t down = 0; down <= radius; ++down) {
      for (int32_t x = 0; x <= 2 * radius; ++x) {
        const int32_t across = std::max(x - radius, radius - x);
        const bool is_within_outline = holds(across + 1, down) && holds(across, down + 1);
        if (!holds(across, down) || (is_within_outline && !is_filled)) continue;
        rows_[down] |= uint64_t{kColourMask} << 4 * x;
        pixels_ += down == 0 ? 1 : 2;
      }
    }
  }

  int32_t pixels() const { return pixels_; }

  // Takes its centre on the screen. None of it may be clipped.
  template <typename AnyBrush>
  void draw(const AnyBrush brush, int32_t x, int32_t y) const {
    const int32_t at = word_at(x - radius_);
    const int32_t shift = 4 * (x - radius_ - 2 * at);
    const auto paint = [&](int32_t row, uint64_t coverage) {
      brush.word(at, row).paint(brush.pixels_of_row(row) + at, coverage);
    };
    paint(y, rows_[0] << shift);
    for (int32_t down = 1; down <= radius_; ++down) {
      const uint64_t coverage = rows_[down] << shift;
      paint(y - down, coverage);
      paint(y + down, coverage);
    }
  }

 private:
  int32_t radius_ = 0;
  int32_t pixels_ = 0;
  std::array<uint64_t, kRadii> rows_ = {};  // Coverages, from the middle row outwards.
};

// By radius.
template <bool kFilled>
inline constexpr auto kSmallCircles = [] {
  std::array<SmallCircle, SmallCircle::kRadii> circles;
  for (int32_t radius = 0; radius < SmallCircle::kRadii; ++radius) {
    circles[radius] = SmallCircle(radius, kFilled);
  }
  return circles;
}();

}  // namespace cw::machine
