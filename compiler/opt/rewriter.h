// Rebuilds a function instruction by instruction, for a pass that puts several blocks in the place
// of one instruction. The blocks stay in source order.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "compiler/ir/ir.h"

namespace cw::opt {

class Rewriter {
 public:
  explicit Rewriter(ir::Function& function) : function_(function) {}

  // `replace` is called with each instruction and the old position of its block. It either adds a
  // replacement and returns true, or returns false to keep the instruction.
  template <typename Replace>
  void rewrite(Replace replace) {
    std::vector<ir::Block> blocks = std::exchange(function_.blocks, {});
    for (size_t position = 0; position < blocks.size(); ++position) {
      begin_block(blocks[position].label);
      function_.blocks.back().instructions.reserve(blocks[position].instructions.size());
      for (ir::Instruction& instruction : blocks[position].instructions) {
        statement_ = instruction.statement;
        if (!replace(std::as_const(instruction), position)) add(std::move(instruction));
      }
    }
  }

  ir::Function& function() { return function_; }

  void add(ir::Instruction instruction) {
    if (!instruction.statement) instruction.statement = statement_;
    function_.blocks.back().instructions.push_back(std::move(instruction));
  }

  // Into a fresh register.
  ir::Operand compute(ir::Instruction instruction) {
    const ir::Register result = function_.new_register();
    instruction.results = {result};
    add(std::move(instruction));
    return ir::Operand::of(result);
  }

  ir::Operand hold(ir::Operand value) {
    return compute({.op = ir::Op::kCopy, .operands = {value}});
  }

  void begin_block(ir::Label label) { function_.blocks.push_back({label}); }

  void end_block(ir::Instruction terminator, ir::Label next) {
    add(std::move(terminator));
    begin_block(next);
  }

 private:
  ir::Function& function_;
  std::optional<uint32_t> statement_;  // Of the instruction that is being replaced.
};

}  // namespace cw::opt
