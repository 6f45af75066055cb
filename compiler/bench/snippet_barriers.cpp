#include "compiler/bench/snippet_barriers.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace cw::bench {
namespace {

using ir::Op;

class Barriers {
 public:
  Barriers(const ir::Program& program, const SnippetJob& job, ir::Function& function)
      : program_(program), job_(job), function_(function) {
    ir::for_each_instruction(function, [this](const ir::Instruction& each) { survey(each); });
  }

  void add() {
    for (ir::Block& block : function_.blocks) {
      block_ = &block;
      for (ir::Instruction& instruction : std::exchange(block.instructions, {})) {
        site_ = instruction.site;
        rewrite(std::move(instruction));
      }
    }
  }

 private:
  const std::string& file_of(const ir::Instruction& instruction) const {
    return program_.files[program_.sites[instruction.site].file];
  }

  bool is_top_level() const { return &function_ == &program_.functions[ir::kMain]; }

  bool is_in_snippet(const ir::Instruction& instruction) const {
    return std::ranges::count(job_.snippets, file_of(instruction), &Snippet::file) != 0;
  }

  bool is_variable(ir::Register reg) const {
    return !function_.registers[reg].name.empty() && !boxes_.contains(reg);
  }

  void survey(const ir::Instruction& instruction) {
    if (instruction.op == Op::kNewBox) boxes_.insert(instruction.results.front());
    if (!is_in_snippet(instruction)) {
      outer_.insert(instruction.results.begin(), instruction.results.end());
    }
    for (const ir::Operand& operand : instruction.operands) {
      if (operand.is_register() && outer_.contains(operand.index) && is_variable(operand.index))
        inputs_[file_of(instruction)].insert(operand.index);
    }
  }

  void rewrite(ir::Instruction instruction) {
    const bool is_timed = is_in_snippet(instruction);
    if (instruction.op == Op::kCopy &&
        function_.registers[instruction.results.front()].name == kFenceName) {
      add_fence(file_of(instruction));
      return;
    }
    if (instruction.op == Op::kSetGlobal) {
      ir::Operand& stored = instruction.operands.front();
      const bool is_scalar = stored.is_constant() && stored.type.is_within(ir::kind::kScalar);
      if (is_scalar) stored = hidden(stored);
    }
    // A join is charged for, and so is never dropped. Looking at its result would slow it down.
    const bool keeps_variables = (is_timed || is_top_level()) && instruction.op != Op::kConcat &&
                                 !instruction.info().ends_block();
    std::vector<ir::Register> kept = instruction.results;
    std::erase_if(kept, [&](ir::Register reg) { return !keeps_variables || !is_variable(reg); });
    if (is_timed && instruction.op == Op::kCall) protect_call(instruction, kept);

    block_->instructions.push_back(std::move(instruction));
    for (const ir::Register reg : kept) {
      hide(reg, ir::Operand::of(reg));
    }
  }

  void protect_call(ir::Instruction& call, std::vector<ir::Register>& kept) {
    for (ir::Operand& argument : call.operands) {
      // Nothing may stand between an open list and the call that takes it.
      if (argument.constant_number() && !call.takes_open) argument = hidden(argument);
    }
    if (call.results.empty() && !call.gives_open) kept = call.results = {function_.new_register()};
  }

  void add_fence(const std::string& snippet) {
    block_->instructions.push_back({.op = Op::kFence, .site = site_});
    for (const ir::Register reg : inputs_[snippet]) {
      hide(reg, ir::Operand::of(reg));
    }
  }

  void hide(ir::Register to, ir::Operand from) {
    block_->instructions.push_back(
        {.op = Op::kOpaque, .results = {to}, .operands = {from}, .site = site_});
  }

  ir::Operand hidden(ir::Operand constant) {
    const ir::Register reg = function_.new_register();
    hide(reg, constant);
    return ir::Operand::of(reg);
  }

  const ir::Program& program_;
  const SnippetJob& job_;
  ir::Function& function_;
  std::set<ir::Register> boxes_;
  std::set<ir::Register> outer_;                          // Written outside the snippets.
  std::map<std::string, std::set<ir::Register>> inputs_;  // Those of them that each file reads.
  ir::Block* block_ = nullptr;
  ir::SiteId site_ = 0;
};

}  // namespace

void add_barriers(ir::Program& program, const SnippetJob& job) {
  for (ir::Function& function : program.functions) {
    Barriers(program, job, function).add();
  }
}

}  // namespace cw::bench
