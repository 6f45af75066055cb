// Each sort of rule, seen to fail: a sound program is damaged in one place.
#include "compiler/ir/verify.h"

#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "compiler/opt/optimise.h"
#include "tests/unit/ir/lowered.h"

namespace cw::ir {
namespace {

using Damage = std::function<void(Program&, Function&, Instruction&)>;

constexpr std::string_view kCode =
    "function g(t) if(btn(0)) n=t.x+1\n return n end n=0 p={x=@0,y=1} printh(g(p)) printh(g(p))";

// What the verifier says once the first instruction of `g` with that opcode has been damaged.
std::string complaint(Op op, const Damage& damage) {
  Program program = lowered(kCode);
  opt::optimise(program, {.verify = true});
  Function& function = program.functions[1];
  bool is_damaged = false;
  for_each_instruction(function, [&](Instruction& each) {
    if (each.op == op && !std::exchange(is_damaged, true)) damage(program, function, each);
  });
  try {
    verify(program);
  } catch (const std::logic_error& error) {
    return error.what();
  }
  return "none";
}

testing::AssertionResult breaks(std::string_view rule, Op op, const Damage& damage) {
  const std::string said = complaint(op, damage);
  if (said.find(rule) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the complaint is: " << said;
}

TEST(Verifier, ChecksStructure) {
  EXPECT_TRUE(breaks("its opcode's operands", Op::kGetField,
                     [](Program&, Function&, Instruction& read) { read.operands.clear(); }));
  EXPECT_TRUE(breaks("a target exists", Op::kBranch,
                     [](Program&, Function&, Instruction& branch) { branch.targets[0] = 999; }));
  EXPECT_TRUE(breaks("subject exists", Op::kSetGlobal,
                     [](Program&, Function&, Instruction& store) { store.index = 999; }));
}

TEST(Verifier, ChecksDefinitionOnEveryPath) {
  const auto return_the_sum = [](Program&, Function& function, Instruction& sum) {
    function.blocks.back().terminator().operands = {Operand::of(sum.results.front())};
  };
  EXPECT_TRUE(breaks("is written before it is read", Op::kArithmetic, return_the_sum));
}

TEST(Verifier, AsksNoTypeOfAResultThatNeverComes) {
  Program program = lowered("g={x=true} local v=g printh(v or v.x~=nil)");
  EXPECT_NO_THROW(opt::optimise(program, {.verify = true}));
}

TEST(Verifier, ChecksTypes) {
  EXPECT_TRUE(breaks(
      "fits its global", Op::kSetGlobal,
      [](Program&, Function&, Instruction& store) { store.operands = {Operand::boolean(true)}; }));
  EXPECT_TRUE(
      breaks("fits its register", Op::kArithmetic, [](Program&, Function&, Instruction& sum) {
        sum.operands.front().type.kinds = kind::kString;
      }));
  EXPECT_TRUE(breaks("the result fits", Op::kArithmetic, [](Program&, Function&, Instruction& sum) {
    sum = {.op = Op::kNot, .results = sum.results, .operands = {sum.operands.front()}};
  }));
  EXPECT_TRUE(breaks("returns what", Op::kReturn,
                     [](Program&, Function&, Instruction& exit) { exit.operands.clear(); }));
}

TEST(Verifier, ChecksFacts) {
  EXPECT_TRUE(breaks("in that slot", Op::kGetField,
                     [](Program&, Function&, Instruction& read) { ++read.slot; }));
  EXPECT_TRUE(breaks("runs a function", Op::kArithmetic,
                     [](Program&, Function&, Instruction& sum) { sum.may_run = {1}; }));
  EXPECT_TRUE(breaks(
      "called that way", Op::kReturn,
      [](Program&, Function& function, Instruction&) { function.is_called_directly = false; }));
}

}  // namespace
}  // namespace cw::ir
