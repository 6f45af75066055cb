#include "compiler/emit/spelling.h"

#include <cstdint>

namespace cw::emit {

std::string identifier(std::string_view name, size_t number) {
  constexpr size_t kLongest = 40;
  std::string result;
  for (const char character : name.substr(0, kLongest)) {
    const bool is_digit = character >= '0' && character <= '9';
    if ((character >= 'a' && character <= 'z') || (is_digit && !result.empty())) {
      result += character;
    } else if (character >= 'A' && character <= 'Z') {
      result += static_cast<char>(character - 'A' + 'a');
    } else if (!result.empty() && result.back() != '_') {
      result += '_';
    }
  }
  if (result.empty()) result = "t";
  if (result.back() != '_') result += '_';
  return result + std::to_string(number);
}

std::string string_literal(std::string_view bytes) {
  std::string literal = "\"";
  for (const char character : bytes) {
    const auto byte = static_cast<uint8_t>(character);
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?') {
      literal += character;
      continue;
    }
    literal += '\\';
    for (const int shift : {6, 3, 0}) {
      literal += static_cast<char>('0' + (byte >> shift & 7));
    }
  }
  return literal + '"';
}

std::string comma_separated(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) {
    if (&item != &items.front()) text += ", ";
    text += item;
  }
  return text;
}

std::string call_text(std::string_view function, const std::vector<std::string>& arguments) {
  return std::string(function) + "(" + comma_separated(arguments) + ")";
}

}  // namespace cw::emit
