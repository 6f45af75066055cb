#include "runtime/host/common/png_file.h"

#ifndef CW_NO_PNG
#include <png.h>
#endif

#include "runtime/host/common/fault.h"

namespace cw::host {

#ifdef CW_NO_PNG

void require_png_support() { throw Fault("this program was built without PNG support"); }

std::string encode_png(const Picture& /*picture*/, int /*scale*/) {
  require_png_support();
  return {};
}

FittedImage read_png(const std::string& /*path*/) {
  require_png_support();
  return {};
}

#else

namespace {

constexpr png_uint_32 kLargestSide = 4096;

}  // namespace

void require_png_support() {}

std::string encode_png(const Picture& picture, int scale) {
  Rgb palette[kImageColours];
  for (int index = 0; index < kImageColours; ++index) {
    palette[index] = image_colour(index);
  }
  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  image.width = image.height = CW_SCREEN_SIDE * scale;
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = kImageColours;

  const std::vector<uint8_t> pixels = enlarge(picture, scale);
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  if (png_image_write_to_memory(&image, file.data(), &size, 0, pixels.data(), 0, palette) == 0) {
    throw Fault(std::string("cannot encode a PNG: ") + image.message);
  }
  file.resize(size);
  return file;
}

// libpng frees the image itself when a call fails or the read is finished.
FittedImage read_png(const std::string& path) {
  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  const auto fault = [&] { return Fault("cannot read " + path + ": " + image.message); };
  if (png_image_begin_read_from_file(&image, path.c_str()) == 0) throw fault();
  if (image.width > kLargestSide || image.height > kLargestSide) {
    png_image_free(&image);
    throw Fault(path + " is more than " + std::to_string(kLargestSide) + " pixels across");
  }
  image.format = PNG_FORMAT_RGB;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  std::vector<Rgb> pixels(size_t{image.width} * image.height);
  if (png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) == 0) throw fault();

  FittedImage fitted = {static_cast<int>(image.width), static_cast<int>(image.height), {}};
  fitted.colours.reserve(pixels.size());
  for (const Rgb pixel : pixels) {
    fitted.colours.push_back(nearest_colour(pixel));
  }
  return fitted;
}

#endif

std::vector<uint8_t> read_screen_png(const std::string& path) {
  const FittedImage image = read_png(path);
  if (image.width != image.height || image.width % CW_SCREEN_SIDE != 0) {
    throw Fault(path + " is " + std::to_string(image.width) + "x" + std::to_string(image.height) +
                "; a screen is 128x128, or a whole multiple of that");
  }
  const int scale = image.width / CW_SCREEN_SIDE;
  std::vector<uint8_t> memory(CW_SCREEN_BYTES);
  for (int pixel = 0; pixel < CW_SCREEN_PIXELS; ++pixel) {
    const int x = pixel % CW_SCREEN_SIDE * scale;
    const int y = pixel / CW_SCREEN_SIDE * scale;
    memory[pixel / 2] |= image.colours[y * image.width + x] << (pixel % 2 * 4);
  }
  return memory;
}

}  // namespace cw::host
