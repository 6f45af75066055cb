#include "runtime/host/common/picture.h"

#include <climits>

#include "runtime/machine/display.h"

namespace cw::host {

Rgb image_colour(int index) {
  const uint32_t rgb = machine::rgb_of((index & 0x0f) | (index & 0x10) << 3);
  return {static_cast<uint8_t>(rgb >> 16), static_cast<uint8_t>(rgb >> 8),
          static_cast<uint8_t>(rgb)};
}

std::vector<uint8_t> enlarge(const Picture& picture, int scale) {
  std::vector<uint8_t> image;
  image.reserve(picture.size() * scale * scale);
  for (int y = 0; y < CW_SCREEN_SIDE * scale; ++y) {
    for (int x = 0; x < CW_SCREEN_SIDE; ++x) {
      image.insert(image.end(), scale, image_index(picture[y / scale * CW_SCREEN_SIDE + x]));
    }
  }
  return image;
}

uint8_t nearest_colour(Rgb pixel) {
  const auto squared = [](int difference) { return difference * difference; };
  int nearest = 0;
  int least_distance = INT_MAX;
  for (int index = 0; index < machine::kPaletteSize; ++index) {
    const Rgb colour = image_colour(index);
    const int distance = squared(colour.red - pixel.red) + squared(colour.green - pixel.green) +
                         squared(colour.blue - pixel.blue);
    if (distance < least_distance) {
      least_distance = distance;
      nearest = index;
    }
  }
  return nearest;
}

}  // namespace cw::host
