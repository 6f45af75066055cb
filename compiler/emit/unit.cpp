#include "compiler/emit/unit.h"

namespace cw::emit {

void Mentions::add(const Mentions& more) {
  symbols.insert(more.symbols.begin(), more.symbols.end());
  functions.insert(more.functions.begin(), more.functions.end());
  callees.insert(more.callees.begin(), more.callees.end());
}

bool Unit::needs(std::string_view symbol) const {
  return role_ != Role::kCode || mentions_->symbols.contains(symbol);
}

std::string Unit::constant(const std::string& declarator, const Document& initialiser) const {
  if (role_ == Role::kCode) return "extern const " + declarator + ";\n";
  const std::string specifiers = role_ == Role::kData ? "extern constexpr " : "constexpr ";
  return (specifiers + declarator + initialiser + ";").lines();
}

std::string Unit::variable(const std::string& declarator) const {
  return (role_ == Role::kCode ? "extern " : "") + declarator + ";\n";
}

std::string Unit::alias(const std::string& declarator, const std::string& target) const {
  return (is_whole() ? "constexpr " : "static constexpr ") + declarator + " = " + target + ";\n";
}

}  // namespace cw::emit
