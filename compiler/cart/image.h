// The 32 KiB cart image, which a .p8.rom file is and a .p8.png file hides in its pixels.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "compiler/cart/cart.h"

namespace cw::cart {

inline constexpr size_t kImageSize = 0x8000;
inline constexpr size_t kTrailerSize = 0x20;

// `image` may be short, in which case the rest is zero, or may end with a PNG cart's trailer.
Cart decode_image(std::string_view image, const std::string& path);

bool is_png(std::string_view bytes);
Cart decode_png(std::string_view bytes, const std::string& path);

}  // namespace cw::cart
