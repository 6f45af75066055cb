#include "compiler/opt/lookup_tables.h"

#include <algorithm>
#include <set>

namespace cw::opt {

void find_lookup_tables(ir::Program& program, AbstractHeap& heap) {
  std::set<ir::ObjectSets::Id> given_keys;
  for (const ir::Function& function : program.functions) {
    ir::for_each_instruction(function, [&](const ir::Instruction& store) {
      if (store.op == ir::Op::kSetIndex) given_keys.insert(store.operands[0].type.tables);
    });
  }
  for (const ir::ObjectSets::Id tables : given_keys) {
    for (const ir::Object table : program.object_sets[tables]) {
      if (table.origin != ir::Object::Origin::kConstructor || heap.facts(table).is_arrangement_seen)
        continue;
      ir::Constructor& constructor = program.constructors[table.index];
      constructor.is_only_looked_up = true;
      // Its keys may well fit in its array, which grows more quickly if there is no hash part.
      constructor.later_keys = 0;
    }
  }
  const auto is_lookup_table = [&](ir::Object table) {
    return table.origin == ir::Object::Origin::kConstructor &&
           program.constructors[table.index].is_only_looked_up;
  };
  for (ir::Function& function : program.functions) {
    ir::for_each_instruction(function, [&](ir::Instruction& store) {
      if (store.op != ir::Op::kSetIndex || !store.is_raw) return;
      const ir::Type tables = store.operands[0].type;
      store.is_lookup = std::ranges::all_of(program.object_sets[tables.tables], is_lookup_table);
    });
  }
}

}  // namespace cw::opt
