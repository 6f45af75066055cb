#include "compiler/opt/arity.h"

#include <algorithm>
#include <utility>

#include "compiler/opt/calls.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Tail;

constexpr size_t kAll = SIZE_MAX;
constexpr size_t kLongestFixedList = 8;

// Calls `visit` with each instruction that gives an open list, and the one that takes it.
template <typename Visit>
void for_each_open_list(ir::Function& function, Visit visit) {
  Instruction* giver = nullptr;
  ir::for_each_instruction(function, [&](Instruction& instruction) {
    if (instruction.takes_open) visit(*giver, instruction);
    if (instruction.gives_open) giver = &instruction;
  });
}

void close(ir::Function& function, Instruction& giver, Instruction& taker, size_t count) {
  giver.gives_open = false;
  giver.open_count.reset();
  taker.takes_open = false;
  for (size_t i = 0; i < count; ++i) {
    giver.results.push_back(function.new_register());
    taker.operands.push_back(ir::Operand::of(giver.results.back()));
  }
}

size_t less(size_t wanted, size_t given) {
  return wanted == kAll ? kAll : wanted - std::min(wanted, given);
}

// How many arguments the callee can use. Any more make no difference to it.
size_t arguments_used(const ir::Program& program, const Instruction& call) {
  if (call.op != Op::kCall || call.operands.front().type.may_be(ir::kind::kTable)) return kAll;
  size_t used = 0;
  for (const ir::Object callee : program.object_sets[call.operands.front().type.functions]) {
    if (callee.origin == ir::Object::Origin::kFunction) {
      const ir::Function& function = program.functions[callee.index];
      used = std::max(used, function.is_vararg ? kAll : function.parameters.size());
    } else if (callee.origin == ir::Object::Origin::kBuiltin) {
      const ir::Builtin& builtin = ir::builtins()[callee.index];
      used = std::max(used, builtin.counts_arguments() ? kAll : builtin.parameters.size());
    }
  }
  return used;
}

// The most results that any caller takes from each function.
std::vector<size_t> results_wanted(ir::Program& program) {
  std::vector<size_t> wanted(program.functions.size());
  for (bool grew = true; std::exchange(grew, false);) {
    for (ir::FunctionId id = 0; id < wanted.size(); ++id) {
      const auto want = [&](const Instruction& instruction, size_t count) {
        if (!is_call(instruction)) count = 1;  // A metamethod.
        if (is_call(instruction) && !calls_only_lua_functions(program, instruction)) count = kAll;
        for (const ir::FunctionId callee : instruction.may_run) {
          grew = grew || count > wanted[callee];
          wanted[callee] = std::max(wanted[callee], count);
        }
      };
      ir::Function& function = program.functions[id];
      ir::for_each_instruction(function,
                               [&](const Instruction& each) { want(each, each.results.size()); });
      for_each_open_list(function, [&](const Instruction& giver, const Instruction& taker) {
        want(giver, taker.op == Op::kReturn ? less(wanted[id], taker.operands.size()) : kAll);
      });
    }
  }
  return wanted;
}

void trim_results_of(ir::Function& function, size_t wanted) {
  size_t most = 0;
  ir::for_each_instruction(function, [&](const Instruction& each) {
    if (each.op == Op::kReturn)
      most = std::max(most, each.takes_open ? kAll : each.operands.size());
  });
  const size_t count = std::min(wanted, most);
  if (wanted == kAll || count > kLongestFixedList || function.bounces()) return;
  close_returns(function, count);
  ir::for_each_instruction(function, [&](Instruction& each) {
    if (each.op == Op::kReturn) each.operands.resize(count);
  });
}

}  // namespace

void close_returns(ir::Function& function, size_t count) {
  for_each_open_list(function, [&](Instruction& giver, Instruction& taker) {
    if (taker.op == Op::kReturn) close(function, giver, taker, less(count, taker.operands.size()));
  });
}

void close_open_lists(ir::Program& program) {
  for (ir::Function& function : program.functions) {
    for_each_open_list(function, [&](Instruction& giver, Instruction& taker) {
      const size_t used = taker.op == Op::kCall
                              ? less(arguments_used(program, taker), taker.operands.size() - 1)
                              : kAll;
      const size_t count = std::min<size_t>(used, giver.open_count ? *giver.open_count : kAll);
      if (count <= kLongestFixedList && giver.tail != Tail::kBounces)
        close(function, giver, taker, count);
    });
  }
}

void trim_results(ir::Program& program) {
  const std::vector<size_t> wanted = results_wanted(program);
  for (ir::FunctionId id = 0; id < wanted.size(); ++id) {
    trim_results_of(program.functions[id], wanted[id]);
  }
}

}  // namespace cw::opt
