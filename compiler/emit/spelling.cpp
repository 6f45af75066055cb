#include "compiler/emit/spelling.h"

#include <algorithm>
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

std::string array_definition(const std::string& declarator, const std::vector<std::string>& items) {
  constexpr size_t kIndent = 4;
  size_t width = 1;
  for (const std::string& item : items) {
    width = std::max(width, item.size() + std::string_view(", ").size());
  }
  const size_t items_in_row = std::max<size_t>((kColumns - kIndent) / width, 1);
  std::string text = declarator + "[] = {";
  for (size_t index = 0; index < items.size(); ++index) {
    if (index % items_in_row == 0) {
      text.append("\n").append(kIndent, ' ');
    } else {
      text.append(width - items[index - 1].size() - 1, ' ');
    }
    text += items[index] + ",";
  }
  return text + "\n};\n\n";
}

std::string cold_function(const std::string& name, const Documents& statements) {
  constexpr size_t kMostStatements = 400;
  std::string text;
  std::string calls;
  std::string body;
  for (size_t index = 0; index < statements.size(); ++index) {
    body += (statements[index] + ";").lines(2);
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
  const std::string line = "enum : uint32_t { " + comma_separated(enumerators) + " };";
  if (line.size() <= kColumns) return in_namespace(name_space, line + "\n");
  std::string lines = "enum : uint32_t {\n";
  for (const std::string& enumerator : enumerators) {
    lines += "  " + enumerator + ",\n";
  }
  return in_namespace(name_space, lines + "};\n");
}

}  // namespace cw::emit
