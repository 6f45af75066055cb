// A cart's text as C++ source. Whatever the bytes, they stay a name or a string.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace cw::emit {

// Lower case, and ending in `number`, so that it is no keyword, no macro and no other name.
std::string identifier(std::string_view name, size_t number);

std::string string_literal(std::string_view bytes);

std::string comma_separated(const std::vector<std::string>& items);

// "function(a, b)"
std::string call_text(std::string_view function, const std::vector<std::string>& arguments);

}  // namespace cw::emit
