#include "compiler/emit/spelling.h"

#include <cstdint>

namespace cw::emit {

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

std::string cold_function(const std::string& name, const std::vector<std::string>& statements) {
  constexpr size_t kMostStatements = 400;
  std::string text;
  std::string calls;
  std::string body;
  for (size_t index = 0; index < statements.size(); ++index) {
    body += "  " + statements[index] + ";\n";
    if ((index + 1) % kMostStatements != 0 || index + 1 == statements.size()) continue;
    const std::string helper = name + "_" + std::to_string(index / kMostStatements);
    text += "[[gnu::cold, gnu::noinline]] void " + helper + "() {\n" + body + "}\n\n";
    calls += "  " + helper + "();\n";
    body.clear();
  }
  return text + "[[gnu::cold]] void " + name + "() {\n" + calls + body + "}\n\n";
}

std::string in_namespace(const std::string& name, const std::string& contents) {
  return contents.empty() ? "" : "namespace " + name + " {\n" + contents + "}\n\n";
}

std::string enumeration(const std::string& name_space,
                        const std::vector<std::string>& enumerators) {
  if (enumerators.empty()) return "";
  return in_namespace(name_space, "enum : uint32_t { " + comma_separated(enumerators) + " };\n");
}

}  // namespace cw::emit
