#include "compiler/opt/writes.h"

#include "compiler/opt/calls.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using lib::Model;

// Past this many, the lists cost more to keep than they are likely to save.
constexpr size_t kMostListed = 200;

// Of the builtins that may run Lua code, those that do so only through a metamethod.
bool runs_only_metamethods(Model model) {
  return model == Model::kDel || model == Model::kCount || model == Model::kUnpack ||
         model == Model::kString;
}

}  // namespace

WriteFinder::WriteFinder(ir::Program& program)
    : sets_(program.object_sets), by_function_(program.functions.size()) {
  for (const auto& component : strongly_connected_components(call_graph(program))) {
    Writes writes;
    for (const ir::FunctionId id : component) {
      ir::for_each_instruction(program.functions[id],
                               [&](const Instruction& each) { add(writes, each); });
    }
    for (const ir::FunctionId id : component) {
      by_function_[id] = writes;
    }
  }
}

void WriteFinder::add(Writes& writes, const Writes& more) const {
  writes.globals.insert(more.globals.begin(), more.globals.end());
  writes.boxes.insert(more.boxes.begin(), more.boxes.end());
  writes.fields.insert(more.fields.begin(), more.fields.end());
  writes.metatables = writes.metatables || more.metatables;
  writes.computed_strings = writes.computed_strings || more.computed_strings;
  writes.tables = sets_.unite(writes.tables, more.tables);
  const size_t listed = writes.globals.size() + writes.boxes.size() + writes.fields.size();
  if (more.anything || listed > kMostListed) writes = {.anything = true};
}

void WriteFinder::add_entries(Writes& writes, ir::Type tables, bool under_strings) const {
  writes.tables = sets_.unite(writes.tables, tables.tables);
  writes.computed_strings = writes.computed_strings || under_strings;
}

void WriteFinder::add_builtin(Writes& writes, const ir::Builtin& builtin,
                              const Instruction& call) const {
  const Model model = builtin.model;
  if (builtin.effects > lib::Effects::kRaises && !runs_only_metamethods(model))
    writes.anything = true;
  if (model == Model::kSetMetatable) writes.metatables = true;
  const bool writes_entries = model == Model::kAdd || model == Model::kDel ||
                              model == Model::kDeli || model == Model::kRawSet;
  if (!writes_entries) return;
  if (call.operands.size() > 1) {
    add_entries(writes, call.operands[1].type, model == Model::kRawSet);
  } else {
    writes.anything = true;
  }
}

void WriteFinder::add(Writes& writes, const Instruction& instruction) const {
  const bool may_run_metamethod = (instruction.info().has_metamethod || is_call(instruction)) &&
                                  !instruction.is_raw && !instruction.only_reads;
  if (may_run_metamethod || instruction.op == Op::kFence) writes.anything = true;
  if (writes.anything) return;
  const std::vector<ir::Operand>& operands = instruction.operands;
  if (instruction.op == Op::kSetGlobal) {
    writes.globals.insert(instruction.index);
  } else if (instruction.op == Op::kSetBox) {
    writes.boxes.insert(instruction.index);
  } else if (instruction.op == Op::kSetField) {
    writes.fields.insert(instruction.name);
  } else if (instruction.op == Op::kSetItems) {
    add_entries(writes, operands[0].type, false);
  } else if (instruction.op == Op::kSetIndex) {
    add_entries(writes, operands[0].type, operands[1].type.may_be(ir::kind::kString));
  } else if (is_call(instruction)) {
    for (const ir::Object callee : sets_[operands[0].type.functions]) {
      if (callee.origin == ir::Object::Origin::kFunction) {
        add(writes, by_function_[callee.index]);
      } else if (callee.origin == ir::Object::Origin::kBuiltin) {
        add_builtin(writes, ir::builtins()[callee.index], instruction);
      }
    }
  }
}

bool WriteFinder::may_change(const Writes& writes, const Instruction& read) const {
  if (writes.anything) return true;
  if (read.op == Op::kGetGlobal) return writes.globals.contains(read.index);
  if (read.op == Op::kGetBox) return writes.boxes.contains(read.index);
  if (read.op == Op::kGetField && writes.fields.contains(read.name)) return true;
  if (!read.is_raw) {
    return read.op != Op::kGetField || writes.metatables || writes.computed_strings ||
           writes.fields.contains(ir::Name::kIndex);
  }
  if (read.op == Op::kGetField && !writes.computed_strings) return false;
  if (read.op == Op::kGetIndex && read.operands[1].type.may_be(ir::kind::kString) &&
      !writes.fields.empty()) {
    return true;
  }
  return sets_.overlap(read.operands[0].type.tables, writes.tables);
}

bool WriteFinder::reads_steady_variable(const Writes& writes, const ir::Function& function,
                                        const Instruction& read) const {
  if (read.op == Op::kGetCapture) return read.operands[0].source == ir::Operand::Source::kSelf;
  const bool reads_box =
      read.op == Op::kGetBox && function.kinds_anywhere(read.operands[0]) == ir::kind::kBox;
  return (reads_box || read.op == Op::kGetGlobal) && !may_change(writes, read);
}

}  // namespace cw::opt
