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
    const auto slope = static_cast<int32_t>(run == 0 ? 0 : run * Fixed::kOne / steps);
    step_x_ = (is_steep ? slope : Fixed::kOne) * (x1 < x0 ? -1 : 1);
    step_y_ = is_steep ? Fixed::kOne : slope;

    // The longer axis moves a pixel a step, so it is clipped exactly, which leaves 128 at most.
    int32_t skipped = box.top - y0;
    if (!is_steep) skipped = x1 < x0 ? x0 - (box.right - 1) : box.left - x0;
    count_ = is_steep ? box.height() : box.width();
    const auto pixel = [](int32_t start, int32_t step, int32_t i) {
      return start + static_cast<int32_t>((kCentre + int64_t{step} * i) >> Fixed::kFractionBits);
    };
    const auto is_visible = [&](int32_t i) {
      return box.contains(pixel(x0, step_x_, i), pixel(y0, step_y_, i));
    };
    if (box.width() != bounds.width() || box.height() != bounds.height()) {
      for (; count_ > 0 && !is_visible(skipped); --count_) {
        ++skipped;
      }
      while (count_ > 0 && !is_visible(skipped + count_ - 1)) {
        --count_;
      }
    }
    x_ = static_cast<int32_t>(Fixed(x0).raw() + int64_t{step_x_} * skipped + kCentre);
    y_ = static_cast<int32_t>(Fixed(y0).raw() + int64_t{step_y_} * skipped + kCentre);
    first_number_ = is_backwards_ ? steps - skipped : skipped;
  }

  int32_t count() const { return count_; }
  int32_t x(int32_t i) const { return (x_ + i * step_x_) >> Fixed::kFractionBits; }
  int32_t y(int32_t i) const { return (y_ + i * step_y_) >> Fixed::kFractionBits; }

  // Pixels are numbered from the end that the cart gave first. This is the number of the first
  // visible one, and what each step adds to it.
  int32_t first_number() const { return first_number_; }
  int32_t number_step() const { return is_backwards_ ? -1 : 1; }

 private:
  static constexpr int32_t kCentre = Fixed::kOne / 2;

  bool is_backwards_;
  int32_t count_ = 0;
  int32_t first_number_ = 0;
  int32_t x_ = 0;
  int32_t y_ = 0;
  int32_t step_x_ = 0;
  int32_t step_y_ = 0;
};

}  // namespace cw::machine
