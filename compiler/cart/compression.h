// Compresses code as the console does when it saves a PNG or ROM cart.
//
// The aim is the console's size, since that is what its limit applies to, and not the least size.
// So the choice between a literal and a copy follows the console's estimates, even where they err.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace cw::cart {

// The header has two bytes for the code's length.
inline constexpr size_t kLongestCompressibleCode = 0xffff;

// A code area in the "pxa" format, which may be larger than a cart has room for. `code` is P8SCII
// with no zero byte, and no longer than kLongestCompressibleCode.
std::string compress_code(std::string_view code);

}  // namespace cw::cart
