// The code area of a PNG or ROM cart: plain P8SCII, or either of the console's two compressions.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace cw::cart {

inline constexpr size_t kCodeAreaSize = 0x3d00;

bool is_compressed(std::string_view area);

// The code, in P8SCII. Throws CartError, naming `file`, if the compressed data is damaged.
std::string decode_code_area(std::string_view area, std::string_view file);

}  // namespace cw::cart
