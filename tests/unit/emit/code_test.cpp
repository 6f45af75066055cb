// What the C++ looks like. That it means the same is for tests/carts and tests/differential. In the
// programs, `btn(0)` and `@0` are values that only a run can know.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "compiler/emit/cart_code.h"
#include "compiler/ir/lower.h"
#include "compiler/opt/optimise.h"
#include "compiler/syntax/parser.h"

namespace cw::emit {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string code_of(std::string_view lua, bool has_quotes = false) {
  const cart::Source source("a.p8", lua);
  const syntax::Chunk chunk = syntax::parse(source);
  ir::Program program = ir::lower(chunk, source);
  opt::optimise(program, {.verify = true});
  const Quotes quotes(chunk, source);
  return cart_code(program, {.name_space = "a", .quotes = has_quotes ? &quotes : nullptr});
}

// The body of `f(a, b)`, where both are whole numbers.
std::string body_of(const std::string& statements, const std::string& before = "") {
  const std::string code =
      code_of(before + " function f(a,b) " + statements + " end f(@0,@1) f(@2,@3)");
  const size_t start = code.find("\nvoid body::f(");
  return code.substr(start, code.find("\n}\n", start) - start);
}

TEST(Expressions, HaveNoTemporaryThatOrderDoesNotNeed) {
  EXPECT_THAT(body_of("x=(a+b)*(a-y)+1", "y=@0"),
              HasSubstr("global::x = (a + b) * (a - global::y) + 1_w;"));
  EXPECT_THAT(body_of("x=a-(b-1)&3"), HasSubstr("= (a - (b - 1_w)) & 3_w;"));
}

TEST(Expressions, KeepAReadApartFromACallThatMayChangeIt) {
  const std::string body = body_of("x=y+g()", "y=@0 function g() y+=1 cls() return 1 end");
  EXPECT_THAT(body, HasSubstr("const Whole y = global::y;"));
  EXPECT_THAT(body, HasSubstr("global::x = y + body::g("));
}

TEST(Expressions, HoldOnlyOneCheckThatMayFail) {
  const std::string body = body_of("x=y+z", "if(btn(0)) y,z=.5,.5\n");
  EXPECT_THAT(body, HasSubstr("const Fixed y = checked_number(global::y.get()"));
  EXPECT_THAT(body, HasSubstr("= y + checked_number(global::z.get()"));
}

TEST(Fields, GoByName) {
  const std::string code = code_of("ball={x=1,y=@0} function f() ball.x=ball.y end f() f()");
  EXPECT_THAT(code, HasSubstr("->inline_slot(ball_field::x) =\n      global::ball."));
  EXPECT_THAT(code, HasSubstr("namespace ball_field {\nenum : uint32_t { x = 1, y = 2 };"));
}

TEST(Conditions, NeedNoGoto) {
  EXPECT_THAT(body_of("if a>1 or b<=2 then cls() end"),
              HasSubstr("if (a > 1_w || charged_if(2, b <= 2_w)) {"));
  EXPECT_THAT(body_of("x=a>b and 1 or 2"), HasSubstr("= a > b ? 1_w : "));
  EXPECT_THAT(body_of("x=a>b and b>0"), HasSubstr("= a > b && "));
  EXPECT_THAT(body_of("if a==1 then cls(1) elseif a==2 then cls(2) else cls(3) end"),
              HasSubstr("} else if (a == 2_w) {"));
  for (const char* test : {"a>0 and b>0 or a<b and b<9", "a>0 and y+z>0", "a>0 or y+z>0 or y<z"}) {
    const std::string branch = "if " + std::string(test) + " then cls(1) else cls(2) end";
    EXPECT_THAT(body_of(branch, "if(btn(0)) y,z=1,2\n"), Not(HasSubstr("goto"))) << test;
  }
}

TEST(Loops, AreForAndWhile) {
  EXPECT_THAT(body_of("for i=a,b do cls(i) end"), HasSubstr("for (const Whole i : range(a, b)) {"));
  EXPECT_THAT(body_of("while a<b do a+=1 end"), HasSubstr("while (a < b) {"));
  EXPECT_THAT(body_of("for v in all(u) do printh(v) end", "u={1,'a'}"),
              HasSubstr("for (const Value v : lib::items("));
  EXPECT_THAT(body_of("for k,v in pairs(u) do printh(k..v) end", "u={1,x='a'}"),
              HasSubstr("for (const auto [k, v] : lib::entries("));
}

TEST(Loops, ThatOnlyCopyMayBeDoneAtOnce) {
  const auto is_done_at_once = [](const std::string& body) {
    return body_of("local to,last={} for k,v in pairs(u) do " + body + " end w=to printh(last)",
                   "u={x='a',y='b'}")
               .find("lib::left_to_copy(") != std::string::npos;
  };
  EXPECT_TRUE(is_done_at_once("to[k]=v"));
  EXPECT_FALSE(is_done_at_once("to[v]=k"));
  EXPECT_FALSE(is_done_at_once("last=k to[k]=v"));
  EXPECT_FALSE(is_done_at_once("to[k]=v if (btn(0)) break"));
}

TEST(Variables, AreDeclaredWhereTheyAreNeeded) {
  const std::string body =
      body_of("if a>0 then local x=@a cls(x) end if b>0 then local x=@b local x=x+1 cls(x) end");
  EXPECT_THAT(body, HasSubstr("    const Whole x = Whole(lib::peek_byte(a.to_int()));"));
  EXPECT_THAT(body, HasSubstr("    const Whole x = Whole(lib::peek_byte(b.to_int()));"));
  EXPECT_THAT(body, HasSubstr("    const Whole x_2 = x + 1_w;"));
}

TEST(Quotes, StandAboveTheirCode) {
  const std::string code = code_of(
      "-- about f\nfunction f(a)\n -- above\n x=a -- beside\n if(a>1) y=a\n local unused=1\nend\n"
      "f(@0) f(@1)",
      true);
  EXPECT_THAT(code, HasSubstr("// 1: -- about f\n// 2: function f(a)\nvoid body::f("));
  EXPECT_THAT(code, HasSubstr("  // 3: -- above\n  // 4: x=a -- beside\n  global::x = a;\n"
                              "  // 5: if(a>1)\n  if (a > 1_w) {\n    // 5: y=a\n"));
  EXPECT_THAT(code, HasSubstr("  // (This needs no code:)\n  // 6: local unused=1\n"));
  EXPECT_THAT(code, HasSubstr("  // 8: f(@1)\n"));
  EXPECT_THAT(code_of("x=1 -- a comment"), Not(HasSubstr("a comment")));
}

TEST(Quotes, StayComments) {
  const std::string code = code_of("x=1 -- a\\\ny=2 -- b\\ \t\nz=3 --[[ */ ?\?/\nc\rd]]", true);
  EXPECT_THAT(code, HasSubstr("// 1: x=1 -- a\\ //\n"));
  EXPECT_THAT(code, HasSubstr("// 2: y=2 -- b\\ //\n"));
  EXPECT_THAT(code, HasSubstr("// 3: z=3 --[[ */ ?\?/ //\n"));
  EXPECT_THAT(code, Not(HasSubstr("\r")));
}

}  // namespace
}  // namespace cw::emit
