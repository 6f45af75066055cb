#include "compiler/opt/class_constants.h"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "compiler/ir/loops.h"
#include "runtime/lua/state.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Object;
using ir::Op;

// The reads of one name, and the constructors of all the metatables that they may go through.
struct Constant {
  std::vector<Instruction*> reads;
  std::set<uint32_t> classes;
};

// For each constructor, how often it runs: 0, 1, or more for any number of times.
std::vector<size_t> count_runs(const ir::Program& program) {
  std::vector<size_t> runs(program.constructors.size());
  const ir::LoopTree main_loops((ir::Flow(program.functions[ir::kMain])));
  for (const ir::Function& function : program.functions) {
    const bool is_main = &function == &program.functions[ir::kMain];
    for (size_t block = 0; block < function.blocks.size(); ++block) {
      const bool runs_once = is_main && !main_loops.is_in_loop(block);
      for (const Instruction& each : function.blocks[block].instructions) {
        if (each.op == Op::kNewTable) runs[each.index] += runs_once ? 1 : 2;
      }
    }
  }
  return runs;
}

std::map<ir::Name, Constant> find_constants(ir::Program& program, AbstractHeap& heap) {
  const std::vector<size_t> runs = count_runs(program);
  // A new slot would push a table's items along, and their place may be relied on already.
  const auto is_class = [&](Object table) {
    return table.origin == Object::Origin::kConstructor && runs[table.index] == 1 &&
           program.constructors[table.index].item_count == 0;
  };
  std::map<ir::Name, Constant> constants;
  for (ir::Function& function : program.functions) {
    ir::for_each_instruction(function, [&](Instruction& read) {
      if (read.op != Op::kGetField || !read.only_reads) return;
      const ir::Type tables = read.operands.front().type;
      const std::span<const Object> classes = program.object_sets[heap.metatables(tables).tables];
      if (!std::ranges::all_of(classes, is_class) || !heap.inherits_a_constant(tables, read.name) ||
          heap.may_lose_values(tables)) {
        return;
      }
      Constant& constant = constants[read.name];
      constant.reads.push_back(&read);
      for (const Object each : classes) {
        constant.classes.insert(each.index);
      }
    });
  }
  return constants;
}

}  // namespace

void cache_class_constants(ir::Program& program, AbstractHeap& heap) {
  size_t room = lua::kMostClassConstants;
  for (const auto& [name, constant] : find_constants(program, heap)) {
    if (constant.classes.size() > room) continue;
    room -= constant.classes.size();
    size_t slot = 0;
    for (const uint32_t each : constant.classes) {
      slot = std::max(slot, program.constructors[each].layout.size() + 1);
    }
    for (const uint32_t each : constant.classes) {
      program.constructors[each].layout.resize(slot, ir::Name::kNone);
    }
    for (Instruction* const read : constant.reads) {
      read->class_slot = static_cast<uint32_t>(slot);
    }
  }
}

}  // namespace cw::opt
