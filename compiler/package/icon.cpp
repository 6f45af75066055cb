#include "compiler/package/icon.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "compiler/cart/cart.h"
#include "compiler/cart/error.h"
#include "compiler/cart/image.h"
#include "compiler/toolchain/files.h"
#include "runtime/host/common/fault.h"
#include "runtime/host/common/png_file.h"
#include "runtime/machine/display.h"
#include "runtime/machine/text/font.h"

namespace cw::package {
namespace {

constexpr int kChannels = 4;
constexpr int kAlpha = 3;

// An old pixel, and how much of it lies in a new one.
struct Share {
  int pixel;
  uint64_t weight;
};

// Along one axis, measured so that an old pixel is `to` long and a new one `from`.
std::vector<Share> shares_in(int new_pixel, int from, int to) {
  const int start = new_pixel * from;
  const int end = start + from;
  std::vector<Share> shares;
  for (int pixel = start / to; pixel * to < end; ++pixel) {
    const int overlap = std::min(end, (pixel + 1) * to) - std::max(start, pixel * to);
    shares.push_back({pixel, static_cast<uint64_t>(overlap)});
  }
  return shares;
}

uint8_t rounded_ratio(uint64_t sum, uint64_t weight) {
  return weight == 0 ? 0 : (sum + weight / 2) / weight;
}

}  // namespace

Icon Icon::from_file(const std::string& path) {
  const auto fault = [&](const std::string& why) {
    return cart::CallError("cannot use " + path + " as the icon: " + why);
  };
  const std::string file = toolchain::read_file(path);
  if (!cart::is_png(file)) throw fault("it is not a PNG file");
  Icon icon(0);
  const auto take_size = [&](uint32_t width, uint32_t height) {
    if (width != height || width > host::kLargestPngSide) {
      throw fault("it is " + std::to_string(width) + "x" + std::to_string(height) +
                  ", and an icon is square and at most " + std::to_string(host::kLargestPngSide) +
                  " across");
    }
    icon.side_ = static_cast<int>(width);
  };
  try {
    icon.bytes_ = host::decode_rgba_png(file, take_size);
  } catch (const host::Fault& damage) {
    throw fault("it is damaged (" + std::string(damage.what()) + ")");
  }
  return icon;
}

Icon Icon::from_label(std::span<const uint8_t> colours) {
  Icon icon(cart::kLabelSide);
  for (const uint8_t colour : colours) {
    icon.add_pixel(colour);
  }
  return icon;
}

Icon Icon::from_title(std::string_view title) {
  namespace text = machine::text;
  constexpr uint8_t kDarkBlue = 1;
  constexpr uint8_t kWhite = 7;
  // A letter is 3 by 5, and these put it in the middle.
  constexpr int kSide = 9;
  constexpr int kLeft = 3;
  constexpr int kTop = 2;
  const auto first =
      std::ranges::find_if(title, [](uint8_t byte) { return std::isalnum(byte) != 0; });
  const text::Bitmap letter =
      text::builtin_bitmap(first == title.end() ? '*' : std::tolower(*first));
  Icon icon(kSide);
  for (int y = -kTop; y < kSide - kTop; ++y) {
    for (int x = -kLeft; x < kSide - kLeft; ++x) {
      icon.add_pixel(x >= 0 && y >= 0 && text::is_lit(letter, x, y) ? kWhite : kDarkBlue);
    }
  }
  return icon;
}

void Icon::add_pixel(uint8_t colour) {
  const uint32_t rgb = machine::rgb_of(colour);
  for (const int shift : {16, 8, 0}) {
    bytes_.push_back(rgb >> shift & UINT8_MAX);
  }
  bytes_.push_back(UINT8_MAX);
}

// A colour counts by its opacity, so that what is transparent does not tint the edges.
Icon Icon::resized(int side) const {
  std::vector<std::vector<Share>> shares(side);
  for (int pixel = 0; pixel < side; ++pixel) {
    shares[pixel] = shares_in(pixel, side_, side);
  }
  const auto mean = [&](const std::vector<Share>& rows, const std::vector<Share>& columns) {
    std::array<uint64_t, kChannels> sums = {};
    for (const Share row : rows) {
      for (const Share column : columns) {
        const uint8_t* const old =
            &bytes_[(size_t{1} * row.pixel * side_ + column.pixel) * kChannels];
        const uint64_t weight = row.weight * column.weight * old[kAlpha];
        for (int channel = 0; channel < kAlpha; ++channel) {
          sums[channel] += weight * old[channel];
        }
        sums[kAlpha] += weight;
      }
    }
    return std::array{rounded_ratio(sums[0], sums[kAlpha]), rounded_ratio(sums[1], sums[kAlpha]),
                      rounded_ratio(sums[2], sums[kAlpha]),
                      rounded_ratio(sums[kAlpha], uint64_t{1} * side_ * side_)};
  };
  Icon result(side);
  for (const std::vector<Share>& rows : shares) {
    for (const std::vector<Share>& columns : shares) {
      std::ranges::copy(mean(rows, columns), std::back_inserter(result.bytes_));
    }
  }
  return result;
}

std::string Icon::png() const { return host::encode_rgba_png(bytes_, side_, side_); }

}  // namespace cw::package
