// The pixels of a line that lie inside the clip rectangle.
//
// The console steps in 16.16 from the centre of the upper end's pixel, even along a shallow line.
// Both coordinates only ever move one way, so the visible pixels are one unbroken run.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "runtime/lua/fixed.h"
#include "runtime/machine/graphics/draw_state.h"
#include "runtime/machine/vector.h"

namespace cw::machine {

class LineWalk {
 public:
  // Takes screen coordinates.
  LineWalk(int32_t x0, int32_t y0, int32_t x1, int32_t y1) : is_backwards_(y0 > y1) {
    if (is_backwards_) {
      std::swap(x0, x1);
      std::swap(y0, y1);
    }
    const Box bounds{std::min(x0, x1), y0, std::max(x0, x1) + 1, y1 + 1};
    const Box box = intersect(bounds, clip_box());
    if (box.is_empty()) return;

    const bool is_steep = bounds.height() > bounds.width();
    const int32_t steps = (is_steep ? bounds.height() : bounds.width()) - 1;
    const auto run = static_cast<uint32_t>(is_steep ? bounds.width() : bounds.height()) - 1;
    const uint32_t slope = run == 0 ? 0 : run * Fixed::kOne / steps;
    const bool goes_left = x1 < x0;
    step_x_ = static_cast<int32_t>(is_steep ? slope : Fixed::kOne) * (goes_left ? -1 : 1);
    step_y_ = static_cast<int32_t>(is_steep ? Fixed::kOne : slope);

    // How many pixels each axis has moved when it enters the box, and when it leaves.
    const Range across = goes_left ? Range{x0 + 1 - box.right, x0 + 1 - box.left}
                                   : Range{box.left - x0, box.right - x0};
    const Range down = {box.top - y0, box.bottom - y0};
    // The longer axis moves a pixel a step. The shorter is seldom clipped.
    Range visible = is_steep ? down : across;
    const Range shorter = is_steep ? across : down;
    const auto steps_to_move = [&](uint32_t pixels) {
      // A position on the edge between two pixels is in the one to the right, or below.
      const uint32_t short_of_edge =
          pixels * Fixed::kOne - kCentre - (is_steep && goes_left ? 0 : 1);
      return static_cast<int32_t>(std::min<uint32_t>(short_of_edge / slope, steps) + 1);
    };
    if (shorter.first > 0) visible.first = std::max(visible.first, steps_to_move(shorter.first));
    if (shorter.end <= static_cast<int32_t>(run)) {
      visible.end = std::min(visible.end, steps_to_move(shorter.end));
    }
    if (visible.first >= visible.end) return;

    const auto start = [&](int32_t pixel, uint32_t step) {
      return static_cast<int32_t>(Fixed(pixel).bits() + step * visible.first + kCentre);
    };
    count_ = visible.end - visible.first;
    x_ = start(x0, step_x_);
    y_ = start(y0, step_y_);
    first_number_ = is_backwards_ ? steps - visible.first : visible.first;
  }

  // Quicker to make, for a line that is neither a point nor clipped. Its pixels have no numbers.
  static LineWalk whole(int32_t x0, int32_t y0, int32_t x1, int32_t y1) {
    const uint32_t width = std::abs(x1 - x0);
    const uint32_t height = std::abs(y1 - y0);
    const uint32_t steps = std::max(width, height);
    // These choose by arithmetic, since nothing predicts which way a line goes.
    const int32_t goes_up = (y1 - y0) >> 31;
    const int32_t goes_left = ((x1 - x0) >> 31) ^ goes_up;
    LineWalk line;
    line.count_ = static_cast<int32_t>(steps) + 1;
    line.x_ = blend(goes_up, x1, x0) * Fixed::kOne + kCentre;
    line.y_ = std::min(y0, y1) * Fixed::kOne + kCentre;
    line.step_x_ = (static_cast<int32_t>(width * Fixed::kOne / steps) ^ goes_left) - goes_left;
    line.step_y_ = static_cast<int32_t>(height * Fixed::kOne / steps);
    return line;
  }

  int32_t count() const { return count_; }
  int32_t x(int32_t i) const { return (x_ + i * step_x_) >> Fixed::kFractionBits; }
  int32_t y(int32_t i) const { return (y_ + i * step_y_) >> Fixed::kFractionBits; }

  // In 16.16.
  int32_t first_x() const { return x_; }
  int32_t first_y() const { return y_; }
  int32_t step_x() const { return step_x_; }
  int32_t step_y() const { return step_y_; }

  // The same, with x in the low half of a word and y in the high half.
  uint64_t packed_start() const { return packed(x_, y_); }
  uint64_t packed_step() const { return packed(step_x_, step_y_); }

  // Pixels are numbered from the end that the cart gave first. This is the number of the first
  // visible one, and what each step adds to it.
  int32_t first_number() const { return first_number_; }
  int32_t number_step() const { return is_backwards_ ? -1 : 1; }

 private:
  static constexpr int32_t kCentre = Fixed::kOne / 2;

  struct Range {
    int32_t first;
    int32_t end;
  };

  LineWalk() = default;

  static uint64_t packed(int64_t x, int64_t y) { return (static_cast<uint64_t>(y) << 32) + x; }

  bool is_backwards_ = false;
  int32_t count_ = 0;
  int32_t first_number_ = 0;
  int32_t x_ = 0;
  int32_t y_ = 0;
  int32_t step_x_ = 0;
  int32_t step_y_ = 0;
};

}  // namespace cw::machine
