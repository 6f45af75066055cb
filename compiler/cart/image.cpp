#include "compiler/cart/image.h"

#include <algorithm>

#include "compiler/cart/code_area.h"
#include "compiler/cart/error.h"
#include "compiler/cart/sha1.h"

namespace cw::cart {
namespace {

constexpr size_t kVersionOffset = kImageSize;
constexpr size_t kChecksumOffset = kImageSize + 6;
constexpr size_t kChecksumSize = 20;

}  // namespace

Cart decode_image(std::string_view image, const std::string& path) {
  std::string padded(image);
  padded.resize(kImageSize + kTrailerSize);
  image = padded;

  // Older carts have no checksum.
  const std::string_view checksum = image.substr(kChecksumOffset, kChecksumSize);
  const bool has_checksum = checksum.find_first_not_of('\0') != std::string_view::npos;
  if (has_checksum && checksum != sha1(image.substr(0, kImageSize))) {
    throw CartError(path,
                    "the cart does not match its checksum: the picture has been edited or "
                    "converted, or was never a cart");
  }

  Cart cart;
  std::copy_n(image.begin(), kRomSize, cart.rom.begin());
  cart.source = Source(path, decode_code_area(image.substr(kRomSize, kCodeAreaSize), path));
  cart.source.set_version(static_cast<uint8_t>(image[kVersionOffset]));
  return cart;
}

}  // namespace cw::cart
