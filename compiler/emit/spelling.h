// Helpers that spell literals and declarations as C++ source.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/emit/document.h"

namespace cw::emit {

// Whatever the bytes, they stay inside the string.
std::string string_literal(std::string_view bytes);

std::string comma_separated(const std::vector<std::string>& items);

// Defines an array, with its items in columns.
std::string array_definition(const std::string& declarator, const std::vector<std::string>& items);

// Defines `void NAME()`, which runs the statements. A long list is shared among several functions,
// since the C++ compiler takes more than linear time on one.
std::string cold_function(const std::string& name, const Documents& statements);

// These give nothing if there is nothing to put inside.
std::string in_namespace(const std::string& name, const std::string& contents);
std::string enumeration(const std::string& name_space, const std::vector<std::string>& enumerators);

}  // namespace cw::emit
