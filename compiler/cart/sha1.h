// SHA-1 (FIPS 180-4), which the console uses as the checksum of a cart's image.
#pragma once

#include <string>
#include <string_view>

namespace cw::cart {

// The digest's 20 bytes.
std::string sha1(std::string_view message);

}  // namespace cw::cart
