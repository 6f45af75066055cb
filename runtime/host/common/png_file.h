// PNG in and out. Everything here throws Fault, as it does on a target that has no libpng.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/host/common/picture.h"

namespace cw::host {

struct FittedImage {
  int width = 0;
  int height = 0;
  std::vector<uint8_t> colours;  // 0-15, row by row.
};

void require_png_support();

std::string encode_png(const Picture& picture, int scale);

// Each pixel becomes the nearest ordinary colour; transparent ones become black.
FittedImage read_png(const std::string& path);

// CW_SCREEN_BYTES of screen memory, from a 128x128 picture or a whole enlargement of one.
std::vector<uint8_t> read_screen_png(const std::string& path);

}  // namespace cw::host
