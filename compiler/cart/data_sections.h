// The hexadecimal sections of a .p8 file: sprites, flags, map, sounds, music and label.
#pragma once

#include <string>
#include <string_view>

#include "compiler/cart/cart.h"
#include "compiler/cart/text.h"

namespace cw::cart {

// A new cart's data, which is not all zeros. A .p8 file leaves out the rows that equal it.
Cart blank_cart();

// Does nothing for a section that holds no data. A short row leaves the rest as it was, and extra
// digits and rows are ignored. Throws CartError at a character that is not a digit.
void read_data_section(std::string_view name, const TextLines& lines, const std::string& path,
                       Cart& cart);

}  // namespace cw::cart
