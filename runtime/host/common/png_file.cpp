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

// libpng's simplified interface. A call that fails leaves its reason in `message`.
struct PngImage : png_image {
  PngImage() : png_image() { version = PNG_IMAGE_VERSION; }
  PngImage(const PngImage&) = delete;
  PngImage& operator=(const PngImage&) = delete;
  ~PngImage() { png_image_free(this); }

  size_t pixel_count() const { return size_t{width} * height; }

  bool finish_read(png_uint_32 wanted_format, void* pixels) {
    format = wanted_format;
    flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    return png_image_finish_read(this, nullptr, pixels, 0, nullptr) != 0;
  }

  std::string encode(const void* pixels, const void* palette) {
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(*this);
    std::string file(size, '\0');
    if (png_image_write_to_memory(this, file.data(), &size, 0, pixels, 0, palette) == 0) {
      throw Fault(std::string("cannot encode a PNG: ") + message);
    }
    file.resize(size);
    return file;
  }
};

}  // namespace

void require_png_support() {}

std::string encode_png(const Picture& picture, int scale) {
  Rgb palette[kImageColours];
  for (int index = 0; index < kImageColours; ++index) {
    palette[index] = image_colour(index);
  }
  PngImage image;
  image.width = image.height = CW_SCREEN_SIDE * scale;
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = kImageColours;
  return image.encode(enlarge(picture, scale).data(), palette);
}

std::string encode_rgba_png(std::span<const uint8_t> pixels, uint32_t width, uint32_t height) {
  PngImage image;
  image.width = width;
  image.height = height;
  image.format = PNG_FORMAT_RGBA;
  return image.encode(pixels.data(), nullptr);
}

std::vector<uint8_t> decode_rgba_png(
    std::string_view file, const std::function<void(uint32_t width, uint32_t height)>& check_size) {
  PngImage image;
  if (png_image_begin_read_from_memory(&image, file.data(), file.size()) == 0) {
    throw Fault(image.message);
  }
  check_size(image.width, image.height);
  std::vector<uint8_t> pixels(image.pixel_count() * PNG_IMAGE_PIXEL_SIZE(PNG_FORMAT_RGBA));
  if (!image.finish_read(PNG_FORMAT_RGBA, pixels.data())) throw Fault(image.message);
  return pixels;
}

FittedImage read_png(const std::string& path) {
  PngImage image;
  const auto fault = [&] { return Fault("cannot read " + path + ": " + image.message); };
  if (png_image_begin_read_from_file(&image, path.c_str()) == 0) throw fault();
  if (image.width > kLargestPngSide || image.height > kLargestPngSide) {
    throw Fault(path + " is more than " + std::to_string(kLargestPngSide) + " pixels across");
  }
  std::vector<Rgb> pixels(image.pixel_count());
  if (!image.finish_read(PNG_FORMAT_RGB, pixels.data())) throw fault();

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
