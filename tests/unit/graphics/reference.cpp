#include "tests/unit/graphics/reference.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/machine/state.h"

namespace cw::machine::reference {
namespace {

int32_t nibble(int32_t pair, int32_t x) { return x % 2 == 0 ? pair % 16 : pair / 16; }

bool pattern_bit(int32_t x, int32_t y) {
  x -= camera_x();
  y -= camera_y();
  return (read_u16(reg::kFillPattern) >> (15 - (x & 3) - 4 * (y & 3)) & 1) != 0;
}

bool has_fill_flag(FillFlag flag) { return (ram[reg::kFillFlags] & flag) != 0; }

void write(int32_t x, int32_t y, int32_t colour) {
  x -= camera_x();
  y -= camera_y();
  if (x < ram[reg::kClipLeft] || x >= ram[reg::kClipRight] || x >= 128) return;
  if (y < ram[reg::kClipTop] || y >= ram[reg::kClipBottom] || y >= 128) return;
  const int32_t address = region::kScreen + y * 64 + x / 2;
  const int32_t writable = ram[reg::kBitplanes] % 16;
  const int32_t readable = ram[reg::kBitplanes] / 16;
  const int32_t pair = peek(address);
  const int32_t value = (nibble(pair, x) & ~writable) | (colour & writable & readable);
  poke(address, x % 2 == 0 ? (pair & 0xf0) | value : (pair & 0x0f) | value << 4);
}

void write_patterned(int32_t x, int32_t y, int32_t pair) {
  const bool bit = pattern_bit(x, y);
  if (!bit || !has_fill_flag(kFillTransparent)) write(x, y, nibble(pair, bit ? 1 : 0));
}

using Sheet = std::array<uint8_t, 128 * 64>;

// Each call works from the sheet as it was before it drew anything.
Sheet read_sheet() {
  Sheet sheet;
  for (int32_t address = 0; address < 128 * 64; ++address) {
    sheet[address] = peek(address);
  }
  return sheet;
}

void texel(const Sheet& sheet, int32_t x, int32_t y, int32_t u, int32_t v) {
  if (u < 0 || u >= 128 || v < 0 || v >= 128) return;
  const int32_t entry = ram[reg::kDrawPalette + nibble(sheet[v * 64 + u / 2], u)];
  if (entry >= 16) return;
  if (has_fill_flag(kFillSprites)) {
    write_patterned(x, y, ram[reg::kSecondaryPalette + entry]);
  } else {
    write(x, y, entry);
  }
}

// Visits the part of the world that the screen shows, in reading order.
template <typename Visit>
void for_each_pixel(Visit visit) {
  for (int32_t y = camera_y(); y < camera_y() + 128; ++y) {
    for (int32_t x = camera_x(); x < camera_x() + 128; ++x) {
      visit(x, y);
    }
  }
}

template <typename Contains>
void shape(Style style, Contains contains) {
  for_each_pixel([&](int32_t x, int32_t y) {
    if (contains(x, y) == (style == Style::kInverted)) return;
    if (style == Style::kOutline && contains(x - 1, y) && contains(x + 1, y) &&
        contains(x, y - 1) && contains(x, y + 1)) {
      return;
    }
    pixel(x, y);
  });
}

bool in_circle(int64_t dx, int64_t dy, int64_t radius) {
  const int64_t larger = std::max(dx, dy);
  const int64_t smaller = std::min(dx, dy);
  if (radius <= 0) return radius == 0 && larger == 0;
  return larger * (larger - 1) + smaller * smaller < radius * radius;
}

// Visits each pixel with its number, counted from (x0, y0).
template <typename Visit>
void walk_line(int64_t x0, int64_t y0, int64_t x1, int64_t y1, Visit visit) {
  const bool swapped = y0 > y1;
  if (swapped) {
    std::swap(x0, x1);
    std::swap(y0, y1);
  }
  const int64_t steps = std::max(std::abs(x1 - x0), y1 - y0);
  const int64_t step_x = steps == 0 ? 0 : (x1 - x0) * 65536 / steps;
  const int64_t step_y = steps == 0 ? 0 : (y1 - y0) * 65536 / steps;
  for (int64_t i = 0; i <= steps; ++i) {
    visit(x0 + ((32768 + i * step_x) >> 16), y0 + ((32768 + i * step_y) >> 16),
          swapped ? steps - i : i);
  }
}

std::optional<int32_t> stretched_texel(Stretch axis, int32_t pixel) {
  if (axis.size < 0) {
    axis.start += axis.size;
    axis.size = -axis.size;
    axis.flip = !axis.flip;
  }
  const int64_t i = pixel - axis.start;
  if (i < 0 || i >= axis.size || axis.sheet_size <= 0 || axis.sheet_size > 128) return {};
  const int64_t step = axis.sheet_size * 65536 / axis.size;
  const int64_t offset = (step / 2 + i * step) >> 16;
  return axis.sheet_start + (axis.flip ? axis.sheet_size - 1 - offset : offset);
}

void map_texel(const Sheet& sheet, int32_t x, int32_t y, int32_t cell_x, int32_t cell_y, int32_t u,
               int32_t v, int32_t layers) {
  if (!map_layout().contains(cell_x, cell_y) && !has_feature(kFeatureOutsideValues)) return;
  const int32_t tile = map_cell(cell_x, cell_y);
  if (tile == 0 && !has_feature(kFeatureDrawTileZero)) return;
  if (layers != 0 && (ram[region::kSpriteFlags + tile] & layers) == 0) return;
  texel(sheet, x, y, tile % 16 * 8 + u, tile / 16 * 8 + v);
}

std::pair<int32_t, int32_t> source_pixel(int32_t mode, int32_t x, int32_t y) {
  switch (mode & ~0x40) {
    case 1:
      return {x / 2, y};
    case 2:
      return {x, y / 2};
    case 3:
      return {x / 2, y / 2};
    case 5:
      return {std::min(x, 127 - x), y};
    case 6:
      return {x, std::min(y, 127 - y)};
    case 7:
      return {std::min(x, 127 - x), std::min(y, 127 - y)};
    case 129:
      return {127 - x, y};
    case 130:
      return {x, 127 - y};
    case 131:
    case 134:
      return {127 - x, 127 - y};
    case 133:
      return {y, 127 - x};
    case 135:
      return {127 - y, x};
    default:
      return {x, y};
  }
}

}  // namespace

void flat_pixel(int32_t x, int32_t y, int32_t colour) {
  write(x, y, ram[reg::kDrawPalette + colour % 16] % 16);
}

void pixel(int32_t x, int32_t y) {
  const int32_t first = ram[reg::kDrawPalette + ram[reg::kPen] % 16] % 16;
  const int32_t second = ram[reg::kDrawPalette + ram[reg::kPen] / 16] % 16;
  write_patterned(x, y,
                  has_fill_flag(kFillSecondaryPalette) ? ram[reg::kSecondaryPalette + first]
                                                       : first + 16 * second);
}

void line(int32_t x0, int32_t y0, int32_t x1, int32_t y1) {
  walk_line(x0, y0, x1, y1, [](int32_t x, int32_t y, int64_t) { pixel(x, y); });
}

void rectangle(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Style style) {
  const Box box{std::min(x0, x1), std::min(y0, y1), std::max(x0, x1) + 1, std::max(y0, y1) + 1};
  shape(style, [&](int32_t x, int32_t y) { return box.contains(x, y); });
}

void rounded_rectangle(int32_t x, int32_t y, int32_t width, int32_t height, int32_t radius,
                       Style style) {
  radius = std::max(0, std::min({radius, width / 2 - 1, height / 2 - 1}));
  shape(style, [&](int32_t px, int32_t py) {
    const int32_t across = std::min(px - x, x + width - 1 - px);
    const int32_t down = std::min(py - y, y + height - 1 - py);
    if (across < 0 || down < 0) return false;
    if (down >= radius || across > radius) return true;
    return in_circle(radius + 1 - across, radius + 1 - down, radius + 1);
  });
}

void circle(int32_t x, int32_t y, Fixed radius, Style style) {
  const int32_t extra = has_feature(kFeatureEvenCircles) ? radius.raw() >> 15 & 1 : 0;
  const auto distance = [&](int32_t offset) { return offset > 0 ? offset - extra : -offset; };
  shape(style, [&](int32_t px, int32_t py) {
    return in_circle(distance(px - x), distance(py - y), radius.to_int());
  });
}

void oval(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Style style) {
  if (x0 > x1) std::swap(x0, x1);
  if (y0 > y1) std::swap(y0, y1);
  if (x1 - x0 < 2 || y1 - y0 < 2) {
    rectangle(x0, y0, x1, y1, style == Style::kOutline ? Style::kFilled : style);
    return;
  }
  const int64_t a = (x1 - x0) / 2;
  const int64_t b = (y1 - y0) / 2;
  const int64_t slack_a = a * a / 4 + a % 2;
  const int64_t slack_b = b * b / 4 + b % 2;
  const auto fits = [&](int64_t across, int64_t down, int64_t slack) {
    return b * b * across + a * a * down + slack <= a * a * b * b;
  };
  std::vector<int64_t> widest(b + 1, -1);
  for (int64_t u = 0, v = b; v >= 0 && u <= a;) {
    widest[v] = u;
    if (style == Style::kOutline) {
      for (const int64_t y : {y0 + b - v, y1 - b + v}) {
        pixel(x0 + a - u, y);
        pixel(x1 - a + u, y);
      }
    }
    if (fits((u + 1) * (u + 1), v * (v - 1), slack_a) || fits(u * (u + 1), v * v, slack_b)) {
      ++u;
      continue;
    }
    if (fits(u * (u + 1), (v - 1) * (v - 1), slack_b)) ++u;
    --v;
  }
  if (style == Style::kOutline) return;
  shape(style, [&](int32_t x, int32_t y) {
    const int32_t down = std::min(y - y0, y1 - y);
    return down >= 0 && std::min(x - x0, x1 - x) >= a - widest[b - down];
  });
}

void sprite(int32_t number, int32_t x, int32_t y, int32_t width, int32_t height, bool flip_x,
            bool flip_y) {
  if (number < 0 || number > 255) return;
  const Sheet sheet = read_sheet();
  for_each_pixel([&](int32_t px, int32_t py) {
    if (!Box{x, y, x + width, y + height}.contains(px, py)) return;
    texel(sheet, px, py, number % 16 * 8 + (flip_x ? x + width - 1 - px : px - x),
          number / 16 * 8 + (flip_y ? y + height - 1 - py : py - y));
  });
}

void stretched(const Stretch& horizontal, const Stretch& vertical) {
  const Sheet sheet = read_sheet();
  for_each_pixel([&](int32_t x, int32_t y) {
    const std::optional<int32_t> u = stretched_texel(horizontal, x);
    const std::optional<int32_t> v = stretched_texel(vertical, y);
    if (u && v) texel(sheet, x, y, *u, *v);
  });
}

void map(int32_t cell_x, int32_t cell_y, int32_t x, int32_t y, int32_t columns, int32_t rows,
         int32_t layers) {
  const Sheet sheet = read_sheet();
  for_each_pixel([&](int32_t px, int32_t py) {
    if (!Box{x, y, x + 8 * columns, y + 8 * rows}.contains(px, py)) return;
    map_texel(sheet, px, py, cell_x + (px - x) / 8, cell_y + (py - y) / 8, (px - x) % 8,
              (py - y) % 8, layers);
  });
}

void textured_line(int32_t x0, int32_t y0, int32_t x1, int32_t y1, TextureWalk walk,
                   int32_t layers) {
  const auto cell = [](int32_t texels, int32_t wrap, int32_t offset) {
    return (texels >> 3 & (ram[wrap] - 1) & 255) + ram[offset];
  };
  const Sheet sheet = read_sheet();
  walk_line(x0, y0, x1, y1, [&](int32_t x, int32_t y, int64_t i) {
    const int32_t u =
        Fixed::from_raw(walk.u.raw() + i * walk.step_u.raw()).raw() >> state.tline_precision;
    const int32_t v =
        Fixed::from_raw(walk.v.raw() + i * walk.step_v.raw()).raw() >> state.tline_precision;
    map_texel(sheet, x, y, cell(u, reg::kTlineWrapX, reg::kTlineOffsetX),
              cell(v, reg::kTlineWrapY, reg::kTlineOffsetY), u & 7, v & 7, layers);
  });
}

uint8_t displayed_colour(const DisplaySnapshot& snapshot, int32_t x, int32_t y) {
  const auto [u, v] = source_pixel(snapshot.screen_mode, x, y);
  const uint8_t* const row = &snapshot.screen[v * 64];
  const int32_t index = nibble(row[u / 2], u);
  const int32_t bit = snapshot.scanline_bits[v / 8] >> v % 8 & 1;
  const int32_t mode = snapshot.secondary_mode;
  const bool is_marked = mode == 0x20 && u < 64 && nibble(row[u / 2 + 32], u) != 0;
  if (is_marked || (mode == 0x10 && bit == 1)) return snapshot.secondary_palette[index] & 0x8f;
  if (mode == 0x30 + index) return snapshot.secondary_palette[(v / 8 + bit) % 16] & 0x8f;
  return snapshot.palette[index] & 0x8f;
}

}  // namespace cw::machine::reference
