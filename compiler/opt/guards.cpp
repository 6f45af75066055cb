#include "compiler/opt/guards.h"

#include <span>
#include <utility>

#include "compiler/opt/calls.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;

constexpr size_t kMostGuardedCallees = 3;

class Rewriter {
 public:
  Rewriter(const ir::Program& program, ir::Function& function)
      : program_(program), function_(function) {}

  void rewrite() {
    for (ir::Block& block : std::exchange(function_.blocks, {})) {
      function_.blocks.push_back({block.label});
      for (Instruction& instruction : block.instructions) {
        if (is_call_of_few(instruction)) {
          guard_call(instruction);
        } else if (is_operator_of_one(instruction)) {
          guard_operator(instruction);
        } else {
          add(std::move(instruction));
        }
      }
    }
  }

 private:
  bool is_call_of_few(const Instruction& call) const {
    return call.op == Op::kCall && !call.takes_open && !call.gives_open &&
           call.may_run.size() > 1 && call.may_run.size() <= kMostGuardedCallees &&
           calls_only_lua_functions(program_, call);
  }

  static bool is_operator_of_one(const Instruction& operation) {
    return operation.op == Op::kArithmetic && operation.may_run.size() == 1 &&
           operation.operands.front().type.may_be(ir::kind::kTable);
  }

  void add(Instruction instruction) {
    function_.blocks.back().instructions.push_back(std::move(instruction));
  }

  void end_block(Instruction terminator, ir::Label next) {
    add(std::move(terminator));
    function_.blocks.push_back({next});
  }

  Operand compute(Instruction instruction) {
    instruction.results = {function_.new_register()};
    const Operand result = Operand::of(instruction.results.front());
    add(std::move(instruction));
    return result;
  }

  // if `callee` is a closure of `likely`: `then`, and go to `done`.
  void guard(Operand callee, ir::FunctionId likely, const std::vector<Instruction>& then,
             ir::Label done) {
    const ir::Label matches = function_.new_label();
    const ir::Label otherwise = function_.new_label();
    const Operand test = compute({.op = Op::kIsFunction, .operands = {callee}, .index = likely});
    end_block(ir::branch(test, matches, otherwise), matches);
    for (const Instruction& instruction : then) {
      add(instruction);
    }
    end_block(ir::jump(done), otherwise);
  }

  void guard_call(const Instruction& call) {
    const ir::Label done = function_.new_label();
    for (const ir::FunctionId likely : std::span(call.may_run).first(call.may_run.size() - 1)) {
      guard(call.operands.front(), likely, {call}, done);
    }
    add(call);
    end_block(ir::jump(done), done);
  }

  // As the runtime does it: the first operand's handler, a poll, and both operands.
  void guard_operator(const Instruction& operation) {
    const Operand first = operation.operands.front();
    const Operand handler =
        compute({.op = Op::kMetamethod, .operands = {first}, .name = operation.name});
    const Instruction poll = {.op = Op::kPoll, .site = operation.site};
    const Instruction call = {.op = Op::kCall,
                              .results = operation.results,
                              .operands = {handler, first, operation.operands.back()},
                              .site = operation.site};
    const ir::Label done = function_.new_label();
    guard(handler, operation.may_run.front(), {poll, call}, done);
    add(operation);
    end_block(ir::jump(done), done);
  }

  const ir::Program& program_;
  ir::Function& function_;
};

}  // namespace

void guard_likely_callees(ir::Program& program) {
  for (ir::Function& function : program.functions) {
    Rewriter(program, function).rewrite();
  }
}

}  // namespace cw::opt
