// The shapes of a chunk's tables, and names for their slots, such as `player_field::x`.
//
// Constructors with the same layout share a shape, which is named after the first of them. Each
// still has its own names for the slots.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "compiler/emit/names.h"
#include "compiler/emit/unit.h"
#include "compiler/ir/ir.h"

namespace cw::emit {

class Shapes {
 public:
  // Gives a field's identifier in the namespace `key`.
  using KeyNames = std::function<std::string(ir::Name)>;

  Shapes(const ir::Program& program, KeyNames key_name);

  // The constructor's ShapeLiteral. Its layout is not empty.
  std::string literal(uint32_t constructor);
  std::string slot(uint32_t constructor, ir::Name field);

  std::string declarations(const Unit& unit) const;

 private:
  using Layout = std::vector<ir::Name>;

  const ir::Program& program_;
  KeyNames key_name_;
  Names shape_names_;
  std::map<Layout, std::string> shapes_;
  Names slot_names_;
  std::map<std::pair<std::string, Layout>, std::string> slots_;  // By constructor name and layout.
};

}  // namespace cw::emit
