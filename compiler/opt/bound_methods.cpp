#include "compiler/opt/bound_methods.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "compiler/ir/liveness.h"
#include "compiler/opt/copies.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Object;
using ir::Op;

// If this stores a closure in a table that the closure has captured, the index of that capture.
std::optional<uint32_t> owner_capture(const ir::Definitions& definitions,
                                      const Instruction& store) {
  if (store.op != Op::kSetField || !store.is_raw || !definitions.is_fixed(store.operands[0]))
    return std::nullopt;
  const Instruction* closure = definitions.of(store.operands[1], Op::kNewClosure);
  for (uint32_t i = 0; closure != nullptr && i < closure->operands.size(); ++i) {
    if (closure->operands[i].is_same_as(store.operands[0])) return i;
  }
  return std::nullopt;
}

// Finds the functions whose closures are only ever stored in a table that they capture, and gives
// the index of that capture.
std::map<ir::FunctionId, uint32_t> find_owners(const ir::Program& program) {
  std::map<ir::FunctionId, uint32_t> owners;
  std::set<ir::ObjectSets::Id> stored_elsewhere;
  for (const ir::Function& function : program.functions) {
    const ir::Definitions definitions(function);
    ir::for_each_instruction(function, [&](const Instruction& store) {
      if (store.op != Op::kSetField && store.op != Op::kSetIndex && store.op != Op::kNewTable)
        return;
      if (const std::optional<uint32_t> capture = owner_capture(definitions, store)) {
        const ir::FunctionId method = definitions.of(store.operands[1], Op::kNewClosure)->index;
        if (owners.try_emplace(method, *capture).first->second == *capture) return;
      }
      for (const ir::Operand& operand : store.operands) {
        stored_elsewhere.insert(operand.type.functions);
      }
    });
  }
  for (const ir::ObjectSets::Id set : stored_elsewhere) {
    for (const Object function : program.object_sets[set]) {
      if (function.origin == Object::Origin::kFunction) owners.erase(function.index);
    }
  }
  return owners;
}

// Whether the method may have been stored under a computed key, as by `rawset`.
bool may_hold_a_copy(const ir::Program& program, AbstractHeap& heap, ir::Type tables,
                     ir::FunctionId method) {
  return std::ranges::any_of(program.object_sets[tables.tables], [&](Object table) {
    return std::ranges::binary_search(
        program.object_sets[heap.facts(table).under_computed_string.functions],
        Object{Object::Origin::kFunction, method});
  });
}

}  // namespace

void use_bound_methods(ir::Program& program, AbstractHeap& heap) {
  const std::map<ir::FunctionId, uint32_t> owners = find_owners(program);
  if (owners.empty()) return;
  for (ir::Function& function : program.functions) {
    const ir::Definitions definitions(function);
    ir::for_each_instruction(function, [&](Instruction& read) {
      if (read.op != Op::kGetCapture) return;
      const auto owner = owners.find(read.capturer);
      const Instruction* method = definitions.of(read.operands.front(), Op::kGetField);
      if (owner == owners.end() || owner->second != read.index || method == nullptr) return;
      ir::Operand object = method->operands.front();
      if (!method->is_raw || !definitions.is_fixed(object) ||
          may_hold_a_copy(program, heap, object.type, read.capturer)) {
        return;
      }
      object.narrow(ir::kind::kTable);
      read.become_copy_of(object);
    });
    propagate_copies_in(function);
  }
}

}  // namespace cw::opt
