#include "compiler/opt/whole_lists.h"

#include <map>

#include "runtime/lua/table.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;

bool stores_a_whole_list(const Instruction& store) {
  return store.op == Op::kSetItems && store.index == 1 &&
         store.operands.size() - 1 <= lua::Table::kMaxInlineItems;
}

void make_lists_in(ir::Program& program, ir::Block& block) {
  std::map<ir::Register, Instruction*> untouched;  // The empty tables that nothing has used yet.
  for (Instruction& each : block.instructions) {
    if (stores_a_whole_list(each) && untouched.contains(each.operands.front().index)) {
      const ir::Register table = each.operands.front().index;
      untouched.extract(table).mapped()->drop();
      each.op = each.takes_open ? Op::kNewList : Op::kNewTable;
      each.results = {table};
      each.operands.erase(each.operands.begin());
      each.index = static_cast<uint32_t>(program.constructors.size());
      ir::Constructor& list = program.constructors.emplace_back();
      list.name = "list";
      list.item_count = static_cast<uint32_t>(each.operands.size());
    } else if (each.op == Op::kNewTable && each.operands.empty()) {
      untouched[each.results.front()] = &each;
    }
    for (const ir::Operand& operand : each.operands) {
      if (operand.is_register()) untouched.erase(operand.index);
    }
  }
  block.erase_dropped();
}

}  // namespace

void make_lists_at_once(ir::Program& program) {
  for (ir::Function& function : program.functions) {
    for (ir::Block& block : function.blocks) {
      make_lists_in(program, block);
    }
  }
}

}  // namespace cw::opt
