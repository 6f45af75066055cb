// Circles, ovals and rounded rectangles, which are all drawn from their insets (insets.h).
#include <algorithm>
#include <array>
#include <bit>
#include <type_traits>
#include <utility>

#include "runtime/lua/cycles.h"
#include "runtime/machine/avx2/avx2.h"
#include "runtime/machine/graphics/brush.h"
#include "runtime/machine/graphics/insets.h"
#include "runtime/machine/graphics/pixels.h"
#include "runtime/machine/graphics/rectangles.h"
#include "runtime/machine/graphics/small_circles.h"

namespace cw::machine {
namespace {

constexpr int32_t kFilledPixelsPerCycle = 8;

class SymmetricShape {
 public:
  SymmetricShape(const Box& box, Style style) : style_(style) {
    const Box visible = intersect(box, clip_box());
    rows_.box = box;
    rows_.visible = visible;
    if (visible.is_empty()) return;
    const int32_t above = visible.top - box.top;
    const int32_t below = box.bottom - visible.bottom;
    rows_.first_depth = std::min(above, below);
    rows_.end_depth = std::min((box.height() + 1) / 2, box.height() - std::max(above, below));
  }

  int32_t first_depth() const { return rows_.first_depth; }
  int32_t end_depth() const { return rows_.end_depth; }

  void set_insets(int32_t depth, int32_t outer, int32_t hole) {
    rows_.outer[depth - first_depth()] = outer;
    rows_.holes[depth - first_depth()] = hole;
  }

  // Fills in the insets, taking the outline to be the pixels that have a neighbour outside the
  // shape.
  template <typename InsetAt>
  void trace(InsetAt inset_at) {
    if (rows_.visible.is_empty()) return;
    const int32_t first = first_depth();
    const int32_t count = rows_.count();
    int32_t previous = first == 0 ? kNoHole : inset_at(first - 1);
    for (int32_t i = 0; i < count; ++i) {
      const int32_t inset = inset_at(first + i);
      rows_.outer[i] = inset;
      rows_.holes[i] = std::max(previous, inset + 1);
      previous = inset;
    }
  }

  void draw() {
    if (style_ == Style::kInverted) fill_around_box(rows_.box);
    if (rows_.visible.is_empty()) return;
    switch (style_) {
      case Style::kOutline:
        return lua::charge_system(paint<Style::kOutline>());
      case Style::kFilled:
        return lua::charge_system(paint<Style::kFilled>() / kFilledPixelsPerCycle);
      case Style::kInverted:
        return lua::charge_system(paint_with<Style::kInverted>(Brush::from_pen()) /
                                  kFilledPixelsPerCycle);
    }
  }

 private:
  template <typename AnyBrush>
  static void paint_rows(const AnyBrush& brush, int32_t upper, int32_t lower, int32_t left,
                         int32_t right) {
    if (left >= right) return;
    const OctetSpan span(left, right);
    brush.paint_row(upper, span);
    brush.paint_row(lower, span);
  }

  template <Style kStyle>
  int32_t paint() {
    if (avx2::kIsBuilt && avx2::is_usable) {
      return avx2::paint_insets(rows_, kStyle == Style::kFilled);
    }
    if constexpr (kHasVectors) {
      if (is_plain_drawing()) return paint_with<kStyle>(PlainBrush());
    }
    return paint_with<kStyle>(Brush::from_pen());
  }

  // Paints the two rows of each depth together. Returns how many pixels it covered.
  template <Style kStyle, typename AnyBrush>
  [[gnu::flatten]] int32_t paint_with(const AnyBrush brush) {
    const Box box = rows_.box;
    const Box visible = rows_.visible;
    const auto span_at = [&](int32_t inset) {
      const int32_t left = std::min(std::max(box.left + inset, visible.left), visible.right);
      return std::pair(left, std::max(std::min(box.right - inset, visible.right), left));
    };
    // One vector that is not aligned is quicker than two that are.
    const int32_t nearest_byte = tiled_vector_from(visible.left);
    const bool is_narrow = visible.right <= 2 * nearest_byte + kVectorPixels;
    const int32_t first_byte = is_narrow ? nearest_byte : vector_at(visible.left);
    const int32_t last_byte = is_narrow ? first_byte : vector_at(visible.right - 1);
    int32_t pixels = 0;
    for (int32_t depth = first_depth(), end = end_depth(); depth < end; ++depth) {
      const int32_t outer = rows_.outer[depth - first_depth()];
      const int32_t hole_inset = rows_.holes[depth - first_depth()];
      const auto [left, right] = span_at(kStyle == Style::kInverted ? 0 : outer);
      const auto [hole_left, hole_right] = span_at(kStyle == Style::kInverted ? outer : hole_inset);
      const int32_t covered =
          right - left - (kStyle == Style::kFilled ? 0 : hole_right - hole_left);

      // If only one of the two rows is visible, it is painted twice, which does no harm.
      int32_t upper = box.top + depth;
      int32_t lower = box.bottom - 1 - depth;
      if (upper < visible.top) upper = lower;
      if (lower >= visible.bottom) lower = upper;
      pixels += upper == lower ? covered : 2 * covered;
      if constexpr (!kHasVectors) {
        const bool has_hole = kStyle != Style::kFilled && hole_left < hole_right;
        paint_rows(brush, upper, lower, left, has_hole ? hole_left : right);
        if (has_hole) paint_rows(brush, upper, lower, hole_right, right);
        continue;
      }
      const SpanMask span(left, right);
      const SpanMask hole(hole_left, hole_right);
      const Paint<U8x16> upper_paint = brush.row(upper);
      const Paint<U8x16> lower_paint = brush.row(lower);
      for (int32_t at = first_byte; at <= last_byte; at += kVectorBytes) {
        const U8x16 coverage = kStyle == Style::kFilled ? span[at] : span[at] & ~hole[at];
        upper_paint.paint(brush.pixels_of_row(upper) + at, coverage);
        lower_paint.paint(brush.pixels_of_row(lower) + at, coverage);
      }
    }
    return pixels;
  }

  InsetRows rows_;
  Style style_;
};

constexpr int32_t whole_root(uint32_t square) {
  // A double holds the operand exactly, and its rounded root cannot cross a whole number.
  if (kHasVectors && !std::is_constant_evaluated()) {
    return static_cast<int32_t>(__builtin_sqrt(static_cast<double>(square)));
  }
  uint32_t root = 0;
  for (uint32_t bit = uint32_t{1} << std::bit_width(square) / 2; bit != 0; bit >>= 1) {
    const uint32_t larger = root | bit;
    if (larger <= UINT16_MAX && larger * larger <= square) root = larger;
  }
  return static_cast<int32_t>(root);
}

// The midpoint algorithm fills the offsets whose larger part M and smaller part m satisfy `M*(M-1)
// + m*m < r*r`. This solves that for the row `depth` below the top.
constexpr int32_t circle_inset(int32_t radius, int32_t depth) {
  if (depth >= radius) return 0;
  // A radius is below 2^15, so that nothing here passes 32 bits.
  const uint32_t distance = radius - depth;
  const uint32_t rest = radius * radius - distance * distance;
  const bool is_wider_than_tall = distance * (distance - 1) < rest;
  return radius - (is_wider_than_tall ? (1 + whole_root(4 * rest - 3)) / 2
                                      : whole_root(rest + distance - 1));
}

// Below this radius, a float holds every step of that sum exactly.
constexpr int32_t kRadiiInFloats = 1024;

// The same with no branch, so that the C++ compiler works out a vector of rows at once.
int32_t circle_inset_in_floats(int32_t radius, int32_t depth) {
  const auto distance = static_cast<float>(radius - depth);
  const float rest = static_cast<float>(radius * radius) - distance * distance;
  const bool is_wider_than_tall = distance * (distance - 1) < rest;
  const float root = __builtin_sqrtf(is_wider_than_tall ? 4 * rest - 3 : rest + distance - 1);
  const auto whole = static_cast<int32_t>(root);
  return radius - (is_wider_than_tall ? (1 + whole) >> 1 : whole);
}

// By radius and depth, for the sizes that most circles have.
constexpr int32_t kListedRadii = 24;
constexpr auto kCircleInsets = [] {
  std::array<std::array<uint8_t, kListedRadii>, kListedRadii> insets{};
  for (int32_t radius = 0; radius < kListedRadii; ++radius) {
    for (int32_t depth = 0; depth < radius; ++depth) {
      insets[radius][depth] = static_cast<uint8_t>(circle_inset(radius, depth));
    }
  }
  return insets;
}();

// Follows a quarter of the edge from the top centre: `u` columns out and `v` rows above the middle.
void trace_oval(SymmetricShape& shape, int32_t half_width, int32_t half_height) {
  const int64_t a2 = int64_t{half_width} * half_width;
  const int64_t b2 = int64_t{half_height} * half_height;
  const int64_t limit_a = a2 * b2 - (a2 / 4 + (half_width & 1));
  const int64_t limit_b = a2 * b2 - (b2 / 4 + (half_height & 1));
  int64_t u = 0;
  for (int32_t depth = 0; depth < shape.end_depth(); ++depth) {
    const int64_t v = half_height - depth;
    const int64_t first = u;
    while (u <= half_width && (b2 * (u + 1) * (u + 1) + a2 * v * (v - 1) <= limit_a ||
                               b2 * u * (u + 1) + a2 * v * v <= limit_b)) {
      ++u;
    }
    if (depth >= shape.first_depth()) {
      const auto outer = static_cast<int32_t>(std::max<int64_t>(half_width - u, 0));
      const auto hole = static_cast<int32_t>(half_width - first + 1);
      const bool is_empty = first > half_width;
      shape.set_insets(depth, is_empty ? kNoHole : outer, is_empty ? kNoHole : hole);
    }
    if (b2 * u * (u + 1) + a2 * (v - 1) * (v - 1) <= limit_b) ++u;
  }
}

[[gnu::flatten]] void draw_small_circle(int32_t x, int32_t y, int32_t radius, bool is_filled) {
  const SmallCircle& circle = (is_filled ? kSmallCircles<true> : kSmallCircles<false>)[radius];
  lua::charge_system(is_filled ? circle.pixels() / kFilledPixelsPerCycle : circle.pixels());
  if (is_plain_drawing()) return circle.draw(PlainBrush(), x, y);
  circle.draw(Brush::from_pen(), x, y);
}

[[gnu::noinline]] void draw_any_circle(Box box, int32_t radius, Style style) {
  SymmetricShape shape(box, style);
  if (radius < kListedRadii) {
    shape.trace([radius](int32_t depth) { return kCircleInsets[radius][depth]; });
  } else if (kHasVectors && radius < kRadiiInFloats) {
    shape.trace([radius](int32_t depth) { return circle_inset_in_floats(radius, depth); });
  } else {
    shape.trace([radius](int32_t depth) { return circle_inset(radius, depth); });
  }
  shape.draw();
}

}  // namespace

void draw_circle(int32_t x, int32_t y, Fixed radius, Style style) {
  const int32_t r = radius.to_int();
  const bool is_even = has_feature(kFeatureEvenCircles) && (radius.raw() & Fixed::kOne / 2) != 0;
  const int32_t diameter = r < 0 ? 0 : 2 * r + (is_even ? 2 : 1);
  const Box box = to_screen({x - r, y - r, x - r + diameter, y - r + diameter});
  if (style != Style::kInverted) {
    if (misses_screen(box)) return;
    if (kHasVectors && diameter % 2 == 1 && r < SmallCircle::kRadii && is_unclipped(box)) {
      return draw_small_circle(box.left + r, box.top + r, r, style == Style::kFilled);
    }
  }
  draw_any_circle(box, r, style);
}

void draw_oval(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Style style) {
  const Box box = box_between(x0, y0, x1, y1);
  if (box.width() <= 2 || box.height() <= 2) {
    draw_rectangle(x0, y0, x1, y1, style == Style::kOutline ? Style::kFilled : style);
    return;
  }
  SymmetricShape shape(box, style);
  trace_oval(shape, (box.width() - 1) / 2, (box.height() - 1) / 2);
  shape.draw();
}

void draw_rounded_rectangle(int32_t x, int32_t y, int32_t width, int32_t height, int32_t radius,
                            Style style) {
  // A corner is a quarter of the circle of `radius + 1`, so that is the circle that has to fit.
  radius = std::min(radius, std::min(width, height) / 2 - 1);
  SymmetricShape shape(to_screen({x, y, x + width, y + height}), style);
  shape.trace([&](int32_t depth) { return depth < radius ? circle_inset(radius + 1, depth) : 0; });
  shape.draw();
}

}  // namespace cw::machine
