#include "compiler/opt/lookup_tables.h"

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
      if (table.origin == ir::Object::Origin::kConstructor &&
          !heap.facts(table).is_arrangement_seen)
        program.constructors[table.index].is_only_looked_up = true;
    }
  }
}

}  // namespace cw::opt
