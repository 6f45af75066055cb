// Variables, closures and the other places that can be read and assigned.

#include <utility>

#include "compiler/ir/costs.h"
#include "compiler/ir/lowering.h"

namespace cw::ir {

bool Lowering::needs_capture(const syntax::Variable& variable) const {
  return variable.origin == syntax::Variable::Origin::kDeclared && !symbols_.find_static(variable);
}

bool Lowering::is_boxed(const syntax::Variable& variable) const {
  return variable.is_captured && variable.is_reassigned;
}

const syntax::Variable* Lowering::own_local(const Expression& expression) const {
  if (const auto* wrapped = std::get_if<syntax::Parenthesized>(&expression.node)) {
    return own_local(*wrapped->inner);
  }
  const auto* local = std::get_if<syntax::LocalName>(&expression.node);
  return local != nullptr && local->variable->function == &source_ ? local->variable : nullptr;
}

// What a closure would capture for the variable: its box, or its value.
Operand Lowering::holder(const syntax::Variable& variable) {
  if (&variable == self_) {
    return function_.captures.empty() ? Operand::function(id_) : Operand::self();
  }
  if (variable.function == &source_) return Operand::of(registers_.at(&variable));
  return builder_.compute({.op = Op::kGetCapture,
                           .operands = {Operand::self()},
                           .index = captures_.at(&variable),
                           .capturer = id_});
}

void Lowering::declare(const syntax::Variable& variable, Operand value, bool may_adopt) {
  const bool exists_once = id_ == kMain && loop_exits_.empty() && !may_repeat_;
  if (variable.is_captured && exists_once) {
    builder_.add(
        {.op = Op::kSetGlobal, .operands = {value}, .index = symbols_.make_static(variable)});
    return;
  }
  if (is_boxed(variable)) {
    value =
        builder_.compute({.op = Op::kNewBox, .operands = {value}, .index = symbols_.box(variable)});
  }
  if (may_adopt && value.is_register() && function_.registers[value.index].name.empty()) {
    function_.registers[value.index].name = variable.name;
    registers_[&variable] = value.index;
    builder_.keep_last_result();
    return;
  }
  registers_[&variable] = function_.new_register(variable.name);
  builder_.move(registers_[&variable], value);
}

Operand Lowering::read(const syntax::Variable& variable) {
  if (const std::optional<Operand> constant = symbols_.constant(variable)) return *constant;
  if (const std::optional<uint32_t> global = symbols_.find_static(variable)) {
    return builder_.compute({.op = Op::kGetGlobal, .index = *global});
  }
  const Operand held = holder(variable);
  if (!is_boxed(variable)) return held;
  return builder_.compute({.op = Op::kGetBox, .operands = {held}, .index = symbols_.box(variable)});
}

void Lowering::write(const syntax::Variable& variable, Operand value) {
  if (const std::optional<uint32_t> global = symbols_.find_static(variable)) {
    builder_.add({.op = Op::kSetGlobal, .operands = {value}, .index = *global});
  } else if (is_boxed(variable)) {
    const Operand box = holder(variable);
    builder_.add({.op = Op::kSetBox, .operands = {box, value}, .index = symbols_.box(variable)});
  } else {
    builder_.move(registers_.at(&variable), value);
  }
}

Operand Lowering::closure(const syntax::Function& function, const syntax::Variable* self) {
  builder_.owe(cost::kInstruction);
  const FunctionId id = Lowering(symbols_, numbering_, function, self).finish();
  symbols_.program().functions[id].holder = table_name_;
  std::vector<Operand> captures;
  for (const syntax::Variable* variable : function.captures) {
    if (variable != self && needs_capture(*variable)) captures.push_back(holder(*variable));
  }
  if (captures.empty()) return Operand::function(id);
  return builder_.compute({.op = Op::kNewClosure, .operands = std::move(captures), .index = id});
}

Lowering::PlacePart Lowering::place_part(const Expression& expression) {
  if (const syntax::Variable* local = own_local(expression)) return {.read_late = local};
  return {.value = value(expression)};
}

Operand Lowering::read(const PlacePart& part) {
  return part.read_late == nullptr ? part.value : read(*part.read_late);
}

Lowering::Place Lowering::place(const Expression& target) {
  if (const auto* index = std::get_if<syntax::Index>(&target.node)) {
    const auto* variable = std::get_if<syntax::LocalName>(&index->object->node);
    if (variable == nullptr) return {&target, place_part(*index->object), place_part(*index->key)};
    // Even an upvalue is read late when it is the table of an assignment.
    if (!is_own_local(*index->object)) builder_.owe(cost::kInstruction);
    return {&target, {.read_late = variable->variable}, place_part(*index->key)};
  }
  const auto* free = std::get_if<syntax::FreeName>(&target.node);
  if (free == nullptr || symbols_.is_plain_global(*free)) return {&target};
  return {&target, {.read_late = free->environment}, {.value = symbols_.string(free->name)}};
}

Operand Lowering::load(const Place& place) {
  const Expression& target = *place.target;
  if (!is_own_local(target)) builder_.owe(cost::kInstruction);
  if (const auto* local = std::get_if<syntax::LocalName>(&target.node))
    return read(*local->variable);
  const auto* free = std::get_if<syntax::FreeName>(&target.node);
  if (free == nullptr || !symbols_.is_plain_global(*free)) {
    const Operand table = read(place.table);
    return get(table, read(place.key), site_of(place));
  }
  if (const std::optional<Operand> constant = symbols_.constant(*free)) {
    // The console does not fold arithmetic on a global. A temporary stops lowering from folding it,
    // which would charge no cycles.
    return constant->constant_number() ? temporary(*constant) : *constant;
  }
  return builder_.compute({.op = Op::kGetGlobal, .index = symbols_.global(free->name)});
}

void Lowering::store(const Place& place, Operand value) {
  const Expression& target = *place.target;
  if (!is_own_local(target)) builder_.owe(cost::kInstruction);
  const auto* free = std::get_if<syntax::FreeName>(&target.node);
  if (const auto* local = std::get_if<syntax::LocalName>(&target.node)) {
    write(*local->variable, value);
  } else if (free != nullptr && symbols_.is_plain_global(*free)) {
    builder_.add({.op = Op::kSetGlobal, .operands = {value}, .index = symbols_.global(free->name)});
  } else {
    const Operand table = read(place.table);
    set(table, read(place.key), value, site_of(place));
  }
}

std::optional<Name> Lowering::name_of(Operand key) {
  if (key.source != Operand::Source::kString) return std::nullopt;
  return symbols_.name(symbols_.program().strings[key.index]);
}

Operand Lowering::get(Operand table, Operand key, SiteId site) {
  if (const std::optional<Name> name = name_of(key)) {
    return builder_.compute(
        {.op = Op::kGetField, .operands = {table}, .name = *name, .site = site});
  }
  return builder_.compute({.op = Op::kGetIndex, .operands = {table, key}, .site = site});
}

void Lowering::set(Operand table, Operand key, Operand value, SiteId site) {
  if (const std::optional<Name> name = name_of(key)) {
    builder_.add({.op = Op::kSetField, .operands = {table, value}, .name = *name, .site = site});
  } else {
    builder_.add({.op = Op::kSetIndex, .operands = {table, key, value}, .site = site});
  }
}

std::string Lowering::describe(const syntax::Variable& variable) const {
  return (variable.function == &source_ ? "local '" : "upvalue '") + variable.name + "'";
}

std::string Lowering::describe(const Expression& expression) const {
  const Expression::Node& node = expression.node;
  if (const auto* wrapped = std::get_if<syntax::Parenthesized>(&node))
    return describe(*wrapped->inner);
  if (const auto* local = std::get_if<syntax::LocalName>(&node)) return describe(*local->variable);
  if (const auto* free = std::get_if<syntax::FreeName>(&node)) return "global '" + free->name + "'";
  const auto* index = std::get_if<syntax::Index>(&node);
  if (index == nullptr) return {};
  const auto* key = std::get_if<syntax::String>(&index->key->node);
  return "field '" + (key == nullptr ? "?" : key->value) + "'";
}

SiteId Lowering::site_of(const Place& place) {
  const Expression& target = *place.target;
  if (const auto* free = std::get_if<syntax::FreeName>(&target.node)) {
    return site(target.position, describe(*free->environment));
  }
  return site(target.position, describe(*std::get<syntax::Index>(target.node).object));
}

SiteId Lowering::site(syntax::Position position, std::string first, std::string second) {
  return symbols_.site(id_, position, std::move(first), std::move(second));
}

}  // namespace cw::ir
