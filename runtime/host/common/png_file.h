// PNG in and out. Everything here throws Fault, as it does on a target that has no libpng.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/host/common/picture.h"

namespace cw::host {

struct FittedImage {
  int width = 0;
  int height = 0;
  std::vector<uint8_t> colours;  // 0-15, row by row.
};

inline constexpr uint32_t kLargestPngSide = 4096;

void require_png_support();

std::string encode_png(const Picture& picture, int scale);

// Each pixel becomes the nearest ordinary colour; transparent ones become black.
FittedImage read_png(const std::string& path);

// CW_SCREEN_BYTES of screen memory, from a 128x128 picture or a whole enlargement of one.
std::vector<uint8_t> read_screen_png(const std::string& path);

// Red, green, blue and alpha, row by row. These are for the tool, which always has libpng.
std::string encode_rgba_png(std::span<const uint8_t> pixels, uint32_t width, uint32_t height);
// `check_size` may throw, and is called before any room is taken. A Fault has only libpng's words.
std::vector<uint8_t> decode_rgba_png(
    std::string_view file, const std::function<void(uint32_t width, uint32_t height)>& check_size);

}  // namespace cw::host
