#include "runtime/machine/display.h"

#include <algorithm>
#include <cstring>

#include "runtime/machine/avx2/avx2.h"
#include "runtime/machine/vector.h"
#include "runtime/machine/wide/wide.h"

namespace cw::machine {
namespace {

constexpr uint8_t kHiddenColour = 0x80;
constexpr uint8_t kDisplayColourMask = kHiddenColour | 0x0f;
constexpr int32_t kHalfSide = kScreenSide / 2;
constexpr int32_t kLast = kScreenSide - 1;

using RgbTable = std::array<uint32_t, kPaletteSize>;

constexpr RgbTable kStandardRgb = {0x000000, 0x1d2b53, 0x7e2553, 0x008751, 0xab5236, 0x5f574f,
                                   0xc2c3c7, 0xfff1e8, 0xff004d, 0xffa300, 0xffec27, 0x00e436,
                                   0x29adff, 0x83769c, 0xff77a8, 0xffccaa};
constexpr RgbTable kHiddenRgb = {0x291814, 0x111d35, 0x422136, 0x125359, 0x742f29, 0x49333b,
                                 0xa28879, 0xf3ef7d, 0xbe1250, 0xff6c24, 0xa8e72e, 0x00b543,
                                 0x065ab5, 0x754665, 0xff6e59, 0xff9d81};

enum SecondaryMode : uint8_t {
  kPalettePerLine = 0x10,
  kHiddenBitplane = 0x20,
  kGradient = 0x30,  // Plus the colour that it replaces.
};

enum ScreenMode : uint8_t {
  kStretchX = 1,
  kStretchY = 2,
  kStretchBoth = 3,
  kMirrorX = 5,
  kMirrorY = 6,
  kMirrorBoth = 7,
  kFlipX = 129,
  kFlipY = 130,
  kFlipBoth = 131,
  kTurnClockwise = 133,
  kHalfTurn = 134,
  kTurnAnticlockwise = 135,
};

constexpr uint8_t kIgnoredModeBit = 0x40;

using LinePalette = std::array<uint8_t, kPaletteSize>;
using Line = std::span<uint8_t, kScreenSide>;

LinePalette palette_of_line(const DisplaySnapshot& snapshot, int32_t y) {
  const int32_t line_bit = snapshot.scanline_bits[y / 8] >> (y % 8) & 1;
  if (snapshot.secondary_mode == kPalettePerLine && line_bit != 0) {
    return snapshot.secondary_palette;
  }
  LinePalette palette = snapshot.palette;
  if ((snapshot.secondary_mode & 0xf0) == kGradient) {
    palette[snapshot.secondary_mode & 0x0f] =
        snapshot.secondary_palette[(y / 8 + line_bit) % kPaletteSize];
  }
  return palette;
}

template <bool kChecked>
void look_up_colours(std::span<const uint8_t> packed, U8x16 palette, uint8_t* colours) {
  for (size_t row = 0; row < packed.size(); row += kRowBytes) {
#pragma GCC unroll 4
    for (size_t at = row; at < row + kRowBytes; at += kVectorBytes) {
      const U8x16 pairs = load(&packed[at]);
      const U8x16 left = lookup<kChecked>(palette, pairs & 0x0f);
      const U8x16 right = lookup<kChecked>(palette, pairs >> 4);
      store(colours + 2 * at, interleave_low(left, right));
      store(colours + 2 * at + kVectorBytes, interleave_high(left, right));
    }
  }
}

// Takes whole rows.
void colour_by_vectors(std::span<const uint8_t> packed, U8x16 palette, uint8_t* colours) {
  palette &= kDisplayColourMask;
  if (wide::kIsBuilt && wide::is_usable) return wide::look_up_colours(packed, palette, colours);
  const auto look_up = has_fast_lookup() ? look_up_colours<false> : look_up_colours<true>;
  look_up(packed, palette, colours);
}

void colour_by_nibbles(std::span<const uint8_t> packed, const LinePalette& palette,
                       uint8_t* colours) {
  for (size_t at = 0; at < packed.size(); at += 2) {
    const uint32_t four = palette[packed[at] & 0x0f] | palette[packed[at] >> 4] << 8 |
                          palette[packed[at + 1] & 0x0f] << 16 |
                          uint32_t{palette[packed[at + 1] >> 4]} << 24;
    store<uint32_t>(colours + 2 * at, four & kDisplayColourMask * uint32_t{0x0101'0101});
  }
}

// For a whole screen, it pays to build a table of every pair of pixels first.
void colour_by_pairs(std::span<const uint8_t> packed, const LinePalette& palette,
                     uint8_t* colours) {
  std::array<uint16_t, kPaletteSize * kPaletteSize> pairs;
  for (size_t pair = 0; pair < pairs.size(); ++pair) {
    pairs[pair] = (palette[pair & 0x0f] | palette[pair >> 4] << 8) & kDisplayColourMask * 0x0101;
  }
#pragma GCC unroll 8
  for (size_t at = 0; at < packed.size(); at += 2) {
    store<uint32_t>(colours + 2 * at, pairs[packed[at]] | uint32_t{pairs[packed[at + 1]]} << 16);
  }
}

int32_t pixel_at(const DisplaySnapshot& snapshot, int32_t x, int32_t y) {
  return snapshot.screen[y * kRowBytes + x / 2] >> (x % 2 * 4) & 0x0f;
}

uint8_t colour_at(const DisplaySnapshot& snapshot, int32_t x, int32_t y) {
  const int32_t pixel = pixel_at(snapshot, x, y);
  if (snapshot.secondary_mode == 0) return snapshot.palette[pixel] & kDisplayColourMask;
  // In this mode the right half of the line, which stretching hides, selects the palette for each
  // pixel of the left half.
  const bool is_secondary = snapshot.secondary_mode == kHiddenBitplane && x < kHalfSide &&
                            pixel_at(snapshot, x + kHalfSide, y) != 0;
  return (is_secondary ? snapshot.secondary_palette : palette_of_line(snapshot, y))[pixel] &
         kDisplayColourMask;
}

void colour_line(const DisplaySnapshot& snapshot, int32_t y, Line line) {
  const auto packed = std::span(snapshot.screen).subspan(y * kRowBytes, kRowBytes);
  const LinePalette palette = palette_of_line(snapshot, y);
  if (kHasVectors) {
    colour_by_vectors(packed, load(palette.data()), line.data());
  } else {
    colour_by_nibbles(packed, palette, line.data());
  }
  if (snapshot.secondary_mode != kHiddenBitplane) return;
  for (int32_t x = 0; x < kHalfSide; ++x) {
    line[x] = colour_at(snapshot, x, y);
  }
}

void colour_column(const DisplaySnapshot& snapshot, int32_t x, Line line) {
  const bool has_one_palette = snapshot.secondary_mode == 0;
  for (int32_t y = 0; y < kScreenSide; ++y) {
    line[y] = has_one_palette ? snapshot.palette[pixel_at(snapshot, x, y)] & kDisplayColourMask
                              : colour_at(snapshot, x, y);
  }
}

void stretch(Line line) {
  if (kHasVectors) {
    for (int32_t x = kHalfSide - kVectorBytes; x >= 0; x -= kVectorBytes) {
      const U8x16 colours = load(&line[x]);
      store(&line[2 * x], interleave_low(colours, colours));
      store(&line[2 * x + kVectorBytes], interleave_high(colours, colours));
    }
    return;
  }
#pragma GCC unroll 8
  for (int32_t x = kHalfSide - 1; x >= 0; --x) {
    store<uint16_t>(&line[2 * x], line[x] * 0x0101);
  }
}

// What a screen mode does, in the order that it is done.
struct Transform {
  explicit Transform(int32_t mode_register) : mode(mode_register & ~kIgnoredModeBit) {}

  bool is_none() const { return mode == 0; }
  bool transposes() const { return mode == kTurnClockwise || mode == kTurnAnticlockwise; }
  bool stretches_x() const { return mode == kStretchX || mode == kStretchBoth; }
  bool stretches_y() const { return mode == kStretchY || mode == kStretchBoth; }
  bool mirrors_x() const { return mode == kMirrorX || mode == kMirrorBoth; }
  bool mirrors_y() const { return mode == kMirrorY || mode == kMirrorBoth; }
  bool turns_half() const { return mode == kFlipBoth || mode == kHalfTurn; }
  bool flips_x() const { return mode == kFlipX || mode == kTurnClockwise || turns_half(); }
  bool flips_y() const { return mode == kFlipY || mode == kTurnAnticlockwise || turns_half(); }

  // The line of the screen, or its column if transposed, that row y shows.
  int32_t source_of(int32_t y) const {
    if (flips_y() || (mirrors_y() && y >= kHalfSide)) return kLast - y;
    return stretches_y() ? y / 2 : y;
  }

  int32_t mode;
};

bool is_plain(const DisplaySnapshot& snapshot) {
  return Transform(snapshot.screen_mode).is_none() && snapshot.secondary_mode == 0;
}

// One of red, green and blue, for all 32 colours.
class Channel {
 public:
  explicit Channel(int32_t shift) {
    for (int32_t i = 0; i < kPaletteSize; ++i) {
      standard_[i] = static_cast<uint8_t>(kStandardRgb[i] >> shift);
      hidden_[i] = static_cast<uint8_t>(kHiddenRgb[i] >> shift);
    }
  }

  template <bool kChecked>
  U8x16 of(U8x16 colours) const {
    static_assert(kHiddenColour == kNoIndex, "each colour is found in exactly one table");
    return lookup<kChecked>(standard_, colours) |
           lookup<kChecked>(hidden_, colours ^ kHiddenColour);
  }

 private:
  U8x16 standard_{};
  U8x16 hidden_{};
};

template <bool kChecked>
void look_up_rgb(const uint8_t* colours, uint32_t* pixels) {
  const Channel reds(16);
  const Channel greens(8);
  const Channel blues(0);
  for (int32_t at = 0; at < kScreenPixels; at += kVectorBytes) {
    const U8x16 batch = load(&colours[at]) & kDisplayColourMask;
    const U8x16 green = greens.of<kChecked>(batch);
    const U8x16 red = reds.of<kChecked>(batch);
    const U8x16 blue = blues.of<kChecked>(batch);
    const auto store_eight = [&](int32_t first, U8x16 blue_red, U8x16 green_zero) {
      store(&pixels[first], interleave_low(blue_red, green_zero));
      store(&pixels[first + 4], interleave_high(blue_red, green_zero));
    };
    store_eight(at, interleave_low(blue, red), interleave_low(green, U8x16{}));
    store_eight(at + 8, interleave_high(blue, red), interleave_high(green, U8x16{}));
  }
}

// Returns how many bands, from the top, are known not to have changed.
int32_t refresh_copy(uint8_t* copy) {
  if (avx2::kIsBuilt && avx2::is_usable) return avx2::refresh_copy(copy);
  const Byte* const screen = &ram[region::kScreen];
  int32_t kept = 0;
  while (kHasVectors && kept < kScreenBytes &&
         std::memcmp(copy + kept, screen + kept, kBandBytes) == 0) {
    kept += kBandBytes;
  }
  std::memcpy(copy + kept, screen + kept, kScreenBytes - kept);
  return kept / kBandBytes;
}

}  // namespace

void take_snapshot(DisplaySnapshot& snapshot) {
  const auto record = [](auto& bytes, int32_t address) {
    std::memcpy(bytes.data(), &ram[address], bytes.size());
  };
  ++snapshot.times_taken;
  snapshot.bands_kept = refresh_copy(snapshot.screen.data());
  record(snapshot.palette, reg::kDisplayPalette);
  record(snapshot.secondary_palette, reg::kSecondaryPalette);
  record(snapshot.scanline_bits, reg::kScanlineBits);
  snapshot.screen_mode = ram[reg::kScreenMode];
  snapshot.secondary_mode = ram[reg::kSecondaryMode];
}

void render_row(const DisplaySnapshot& snapshot, int32_t y, Line line) {
  const Transform transform(snapshot.screen_mode);
  const int32_t source = transform.source_of(y);
  if (transform.transposes()) {
    colour_column(snapshot, source, line);
  } else {
    colour_line(snapshot, source, line);
  }
  if (transform.stretches_x()) stretch(line);
  if (transform.mirrors_x()) std::reverse_copy(&line[0], &line[kHalfSide], &line[kHalfSide]);
  if (transform.flips_x()) std::reverse(line.begin(), line.end());
}

void render_colours(const DisplaySnapshot& snapshot, std::span<uint8_t, kScreenPixels> colours) {
  const Transform transform(snapshot.screen_mode);
  if (is_plain(snapshot)) {
    if (!kHasVectors) return colour_by_pairs(snapshot.screen, snapshot.palette, colours.data());
    return colour_by_vectors(snapshot.screen, load(snapshot.palette.data()), colours.data());
  }
  for (int32_t y = 0; y < kScreenSide; ++y) {
    if (transform.stretches_y() && y % 2 == 1) {
      std::ranges::copy(row_of(colours, y - 1), row_of(colours, y).begin());
    } else {
      render_row(snapshot, y, row_of(colours, y));
    }
  }
}

std::optional<LinePalette> plain_palette(const DisplaySnapshot& snapshot) {
  if (!is_plain(snapshot)) return std::nullopt;
  LinePalette palette = snapshot.palette;
  for (uint8_t& colour : palette) {
    colour &= kDisplayColourMask;
  }
  return palette;
}

ScreenStretch screen_stretch() {
  const Transform transform(ram[reg::kScreenMode]);
  return {.doubles_x = transform.stretches_x(), .doubles_y = transform.stretches_y()};
}

uint32_t rgb_of(uint8_t colour) {
  return ((colour & kHiddenColour) != 0 ? kHiddenRgb : kStandardRgb)[colour % kPaletteSize];
}

void convert_to_rgb(std::span<const uint8_t, kScreenPixels> colours,
                    std::span<uint32_t, kScreenPixels> pixels) {
  if (!kHasVectors) {
    std::ranges::transform(colours, pixels.begin(), rgb_of);
    return;
  }
  (has_fast_lookup() ? look_up_rgb<false> : look_up_rgb<true>)(colours.data(), pixels.data());
}

}  // namespace cw::machine
