// A cart's text as C++ source. Whatever the bytes, they stay inside a string.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cw::emit {

std::string string_literal(std::string_view bytes);

std::string comma_separated(const std::vector<std::string>& items);

// "function(a, b)"
std::string call_text(std::string_view function, const std::vector<std::string>& arguments);

// Defines `void NAME()`, which runs the statements. A long list is shared among several functions,
// since the C++ compiler takes more than linear time on one.
std::string cold_function(const std::string& name, const std::vector<std::string>& statements);

// These give nothing if there is nothing to put inside.
std::string in_namespace(const std::string& name, const std::string& contents);
std::string enumeration(const std::string& name_space, const std::vector<std::string>& enumerators);

}  // namespace cw::emit
