#include <gtest/gtest.h>

#include <string>

#include "compiler/ir/verify.h"
#include "tests/unit/ir/lowered.h"

namespace cw::ir {
namespace {

template <typename Measure>
int total(const std::string& statements, Measure measure) {
  const Program program = lowered("local up function f(a,b,c) " + statements + " end");
  verify(program);
  int sum = 0;
  for_each_instruction(function_named(program, "f"),
                       [&](const Instruction& each) { sum += measure(each); });
  return sum;
}

// What statements with no branch are charged, given locals a, b and c and an upvalue `up`.
int cycles(const std::string& statements) {
  const auto charge = [](const Instruction& each) {
    return each.op == Op::kCharge ? each.cycles : 0;
  };
  return total(statements, charge) - total("", charge);
}

int polls(const std::string& statements) {
  return total(statements, [](const Instruction& each) { return each.op == Op::kPoll ? 1 : 0; });
}

TEST(Charges, CheapInstructionsCostOneCycle) {
  for (const char* statement : {"a=b", "a=5", "a=-b", "a=b+c", "a=b-1", "a=b&c", "a=b|c", "a=b<<c",
                                "a=b>>1", "a=b^^c", "a=@b", "a+=b", "a=2*3+4"}) {
    EXPECT_EQ(cycles(statement), 1) << statement;
  }
}

TEST(Charges, OtherInstructionsCostTwo) {
  for (const char* statement :
       {"a=b*c", "a=b/c", "a=b%c", "a=b\\c", "a=up", "a=x", "x=a", "a=b.x", "a.x=b", "a=b[c]",
        "a=#b", "a=not b", "a=nil", "a=true", "a={}", "a=function() end"}) {
    EXPECT_EQ(cycles(statement), 2) << statement;
  }
}

TEST(Charges, FollowTheBytecode) {
  EXPECT_EQ(cycles("x=y+z"), 7);
  EXPECT_EQ(cycles("x+=1"), cycles("x=x+1"));
  EXPECT_EQ(cycles("a=b<c"), 4);
  EXPECT_EQ(cycles("a=b^2"), 16);
  EXPECT_EQ(cycles("a=b^.5"), 32);
  EXPECT_EQ(cycles("pset(a,b,2)"), 7);
  EXPECT_EQ(cycles("pset(a,b,b%16)"), 8);
  EXPECT_EQ(cycles("pset(a,b,flr(rnd(16)))"), 15);
}

TEST(Polls, StandWhereverCodeCanRunForEver) {
  for (const char* statements : {"while a do end", "repeat until a", "for i=1,a do end",
                                 "::back:: goto back", "f()", "return f()", "tostr(a)"}) {
    EXPECT_EQ(polls(statements), 1) << statements;
  }
  EXPECT_EQ(polls("goto ahead ::ahead:: pset(a,b,c)"), 0);
}

}  // namespace
}  // namespace cw::ir
