#include "compiler/emit/shapes.h"

#include <utility>

#include "compiler/emit/spelling.h"

namespace cw::emit {

Shapes::Shapes(const ir::Program& program, KeyNames key_name)
    : program_(program), key_name_(std::move(key_name)) {}

std::string Shapes::literal(uint32_t constructor) {
  const ir::Constructor& made = program_.constructors[constructor];
  const auto [entry, is_new] = shapes_.try_emplace(made.layout);
  if (is_new) entry->second = shape_names_.claim(made.name);
  return "layout::" + entry->second;
}

std::string Shapes::slot(uint32_t constructor, ir::Name field) {
  const ir::Constructor& made = program_.constructors[constructor];
  const auto [entry, is_new] = slots_.try_emplace({made.name, made.layout});
  if (is_new) entry->second = plain_identifier(slot_names_.claim(made.name)) + "_field";
  return entry->second + "::" + key_name_(field);
}

std::string Shapes::declarations(const Unit& unit) const {
  using std::to_string;
  std::string literals;
  size_t id = 0;
  for (const auto& [layout, name] : shapes_) {
    if (!unit.needs("layout::" + name)) continue;
    Documents keys;
    for (const ir::Name field : layout) {
      keys.emplace_back(field == ir::Name::kNone ? "Name::kNone" : "key::" + key_name_(field));
    }
    const std::string declarator = "ShapeLiteral<" + to_string(program_.names.size()) + ", " +
                                   to_string(layout.size()) + "> " + name;
    literals += unit.constant(declarator, in_parentheses({to_string(++id), in_braces(keys)}));
  }
  std::string text = in_namespace("layout", literals);
  for (const auto& [constructor, name] : slots_) {
    const Layout& layout = constructor.second;
    std::vector<std::string> enumerators;
    for (size_t place = 0; place < layout.size(); ++place) {
      if (layout[place] == ir::Name::kNone) continue;
      const std::string field = key_name_(layout[place]);
      if (unit.needs(name + "::" + field))
        enumerators.push_back(field + " = " + to_string(place + 1));
    }
    text += enumeration(name, enumerators);
  }
  return text;
}

}  // namespace cw::emit
