// One C++ translation unit of a cart, and how it declares the chunk's data.
//
// A cart is either one whole unit, or a unit of data and several of code. A unit of code declares
// only what its functions mention, so that its text survives most edits to the rest of the cart.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include "compiler/emit/document.h"
#include "compiler/ir/ir.h"

namespace cw::emit {

struct Mentions {
  std::set<std::string, std::less<>> symbols;  // Qualified, such as "key::x".
  std::set<ir::FunctionId> functions;          // All whose prototypes are needed.
  std::set<ir::FunctionId> callees;            // Those of them that are called directly.

  void add(const Mentions& more);
};

class Unit {
 public:
  static Unit whole() { return {Role::kWhole, nullptr}; }
  static Unit of_data() { return {Role::kData, nullptr}; }
  static Unit of_code(const Mentions& mentions) { return {Role::kCode, &mentions}; }

  bool is_whole() const { return role_ == Role::kWhole; }
  bool needs(std::string_view symbol) const;

  // Each is a definition, or an `extern` declaration in a unit of code. They are complete lines.
  std::string constant(const std::string& declarator, const Document& initialiser) const;
  std::string variable(const std::string& declarator) const;
  // A reference that each unit has for itself.
  std::string alias(const std::string& declarator, const std::string& target) const;

 private:
  enum class Role : uint8_t { kWhole, kData, kCode };

  Unit(Role role, const Mentions* mentions) : role_(role), mentions_(mentions) {}

  Role role_;
  const Mentions* mentions_;
};

}  // namespace cw::emit
