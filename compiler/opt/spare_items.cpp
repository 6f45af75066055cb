#include "compiler/opt/spare_items.h"

#include <set>

#include "compiler/opt/calls.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;

// The tables that the instruction gives an item, or none.
ir::ObjectSets::Id filled_by(const ir::Program& program, const Instruction& instruction) {
  const std::vector<ir::Operand>& operands = instruction.operands;
  if (instruction.op == Op::kSetIndex && operands[1].type.may_be(ir::kind::kWhole))
    return operands[0].type.tables;
  if (instruction.op == Op::kCall && operands.size() > 1 && is_builtin(program, operands[0], "add"))
    return operands[1].type.tables;
  return ir::ObjectSets::kEmpty;
}

// Such a table is as likely to be an object or a set as a list.
bool may_get_any_string(const TableFacts& facts) {
  return facts.is_copied_into || facts.under_computed_string.kinds != 0;
}

}  // namespace

void leave_room_for_items(ir::Program& program, AbstractHeap& heap) {
  for (const ir::Function& function : program.functions) {
    std::set<ir::ObjectSets::Id> filled;
    ir::for_each_instruction(
        function, [&](const Instruction& each) { filled.insert(filled_by(program, each)); });
    ir::for_each_instruction(function, [&](const Instruction& each) {
      if (each.op != Op::kNewTable) return;
      ir::Constructor& constructor = program.constructors[each.index];
      const bool is_empty =
          constructor.item_count + constructor.later_items + constructor.later_keys == 0;
      const ir::Object table = {ir::Object::Origin::kConstructor, each.index};
      if (is_empty && filled.contains(program.object_sets.only(table)))
        constructor.has_spare_items = !may_get_any_string(heap.facts(table));
    });
  }
}

}  // namespace cw::opt
