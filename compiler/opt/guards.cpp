#include "compiler/opt/guards.h"

#include <algorithm>
#include <span>
#include <vector>

#include "compiler/ir/function_size.h"
#include "compiler/opt/calls.h"
#include "compiler/opt/heat.h"
#include "compiler/opt/rewriter.h"
#include "runtime/lua/arithmetic.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;
namespace kind = ir::kind;

constexpr size_t kMostGuardedCallees = 3;
// In a loop there may be more, if each does so little that the call is much of its cost.
constexpr size_t kMostTinyCallees = 8;
constexpr size_t kLargestTinyCallee = 16;

bool has_few_callees(const Instruction& instruction) {
  return !instruction.may_run.empty() && instruction.may_run.size() <= kMostGuardedCallees;
}

// The runtime polls before it calls a metamethod, so the direct call must too.
Instruction poll_before(const Instruction& operation) {
  return {.op = Op::kPoll, .site = operation.site};
}

Instruction call_of(Operand handler, const Instruction& operation) {
  return {.op = Op::kCall,
          .results = operation.results,
          .operands = {handler, operation.operands.front(), operation.operands.back()},
          .site = operation.site,
          .may_run = operation.may_run};
}

class Guards : Rewriter {
 public:
  Guards(const ir::Program& program, AbstractHeap& heap, std::span<const size_t> sizes,
         ir::Function& function)
      : Rewriter(function), program_(program), heap_(heap), sizes_(sizes) {}

  void place(std::span<const Heat> heats) {
    rewrite([&](const Instruction& instruction, size_t position) {
      if (is_call_of_few(instruction, heats[position])) {
        guard_call(instruction);
      } else if (is_call_of_table(instruction)) {
        call_table(instruction);
      } else if (always_calls_a_handler(instruction)) {
        call_handler(instruction);
      } else if (is_operator_of_one(instruction)) {
        guard_operator(instruction);
      } else {
        return false;
      }
      return true;
    });
  }

 private:
  bool is_call_of_few(const Instruction& call, Heat heat) const {
    if (call.op != Op::kCall || call.takes_open || call.gives_open || call.may_run.size() < 2)
      return false;
    return (has_few_callees(call) || (heat.is_in_loop && has_tiny_callees(call))) &&
           calls_only_lua_functions(program_, call);
  }

  bool has_tiny_callees(const Instruction& call) const {
    return call.may_run.size() <= kMostTinyCallees &&
           std::ranges::all_of(call.may_run, [this](ir::FunctionId id) {
             return sizes_[id] <= kLargestTinyCallee;
           });
  }

  bool is_call_of_table(const Instruction& call) {
    if (call.op != Op::kCall || call.takes_open || call.tail == ir::Tail::kBounces) return false;
    const ir::Type callee = call.operands.front().type;
    return !callee.may_be(kind::kFunction) && has_few_callees(call) &&
           are_lua_functions(program_, heap_.handlers(callee, ir::Name::kCall));
  }

  bool always_calls_a_handler(const Instruction& operation) {
    if (operation.op != Op::kArithmetic || lua::is_peek(operation.name)) return false;
    const ir::Type a = operation.operands.front().type;
    const ir::Type b = operation.operands.back().type;
    const auto has_only_functions = [&](ir::Type type) {
      return heap_.handlers(type, operation.name).is_within(kind::kFunction);
    };
    return has_few_callees(operation) && !(a.may_be(kind::kNumeric) && b.may_be(kind::kNumeric)) &&
           has_only_functions(a) && has_only_functions(b);
  }

  static bool is_operator_of_one(const Instruction& operation) {
    return operation.op == Op::kArithmetic && operation.may_run.size() == 1 &&
           operation.operands.front().type.may_be(kind::kTable);
  }

  // Adds "if `callee` is a closure of `likely`, run `then` and go to `done`".
  void guard(ir::Guard why, Operand callee, ir::FunctionId likely,
             const std::vector<Instruction>& then, ir::Label done) {
    const ir::Label matches = function().new_label();
    const ir::Label otherwise = function().new_label();
    const Operand test = compute({.op = Op::kIsFunction, .operands = {callee}, .index = likely});
    end_block(ir::branch(test, matches, otherwise, why), matches);
    for (const Instruction& instruction : then) {
      add(instruction);
    }
    end_block(ir::jump(done), otherwise);
  }

  void guard_call(const Instruction& call) {
    const ir::Label done = function().new_label();
    for (const ir::FunctionId likely : std::span(call.may_run).first(call.may_run.size() - 1)) {
      guard(ir::Guard::kCallee, call.operands.front(), likely, {call}, done);
    }
    add(call);
    end_block(ir::jump(done), done);
  }

  // Calls the table's `__call`. With none, a check of the table itself raises the right error.
  void call_table(Instruction call) {
    const Operand table = call.operands.front();
    const Operand handler =
        compute({.op = Op::kMetamethod, .operands = {table}, .name = ir::Name::kCall});
    const Operand is_callable =
        compute({.op = Op::kIsType, .operands = {handler}, .name = ir::Name::kFunction});
    const ir::Label found = function().new_label();
    const ir::Label missing = function().new_label();
    end_block(ir::branch(is_callable, found, missing), missing);
    add({.op = Op::kCheckFunction, .operands = {table}, .site = call.site});
    end_block({.op = Op::kUnreachable}, found);
    call.operands.insert(call.operands.begin(), handler);
    if (call.gives_open) return add(std::move(call));
    guard_call(call);
  }

  void call_handler(const Instruction& operation) {
    const Operand handler =
        compute({.op = Op::kOperatorHandler,
                 .operands = {operation.operands.front(), operation.operands.back()},
                 .name = operation.name,
                 .site = operation.site});
    add(poll_before(operation));
    guard_call(call_of(handler, operation));
  }

  void guard_operator(const Instruction& operation) {
    const Operand handler = compute(
        {.op = Op::kMetamethod, .operands = {operation.operands.front()}, .name = operation.name});
    const ir::Label done = function().new_label();
    guard(ir::Guard::kHandler, handler, operation.may_run.front(),
          {poll_before(operation), call_of(handler, operation)}, done);
    add(operation);
    end_block(ir::jump(done), done);
  }

  const ir::Program& program_;
  AbstractHeap& heap_;
  std::span<const size_t> sizes_;  // Of each function, before any has guards.
};

}  // namespace

void guard_likely_callees(ir::Program& program, AbstractHeap& heap) {
  std::vector<size_t> sizes(program.functions.size());
  std::ranges::transform(program.functions, sizes.begin(),
                         [](const ir::Function& each) { return ir::code_size(each); });
  const std::vector<std::vector<Heat>> heats = guess_heat(program);
  for (ir::FunctionId id = 0; id < heats.size(); ++id) {
    Guards(program, heap, sizes, program.functions[id]).place(heats[id]);
  }
}

}  // namespace cw::opt
