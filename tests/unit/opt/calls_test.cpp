// The passes that simplify calls: where each acts, and where it must not.
#include <gtest/gtest.h>

#include <regex>
#include <string>

#include "tests/unit/opt/printed.h"

namespace cw::opt {
namespace {

TEST(DirectCalls, NeedOnePossibleCallee) {
  const std::string code = "function f() g() end g=g or function() end f()";
  EXPECT_TRUE(shows_unless("g=btn(0) and cls", code, "[direct @"));
  EXPECT_TRUE(shows_unless("g=setmetatable({},{__call=cls})", code, "[direct @"));
  EXPECT_TRUE(shows("a=abs function f() printh(a(@0)) end f()", "[direct @abs]"));
  EXPECT_TRUE(shows("function f() end f()", "[no entry]"));
  EXPECT_TRUE(check("function f() end f() coresume(cocreate(f))", "[no entry]", false));
}

TEST(Guards, SplitACallOfAFewFunctions) {
  const std::string code =
      "function a() end function b() end u=u or {} add(u,a) add(u,b) function f() u[@0]() end f()";
  EXPECT_TRUE(shows_unless("u={function() end,function() end}", code, "is_function @a"));
  EXPECT_TRUE(shows(code, "[direct @b]"));
  EXPECT_TRUE(
      shows("function plus() end v=setmetatable({},{__add=plus}) function f() x=v+1 end f()",
            "[direct @plus]"));
}

TEST(Guards, SplitACallOfMoreFunctionsIfTheyAreTinyAndInALoop) {
  const auto code = [](int others, const std::string& body, const std::string& loop) {
    return "function a() " + body + " end u={a," + repeated("function() end,", others) +
           "} function f() " + loop + " u[@0]() end end f()";
  };
  const std::string loop = "for i=1,@1 do";
  EXPECT_TRUE(shows(code(7, "poke(0)", loop), "is_function @a"));
  EXPECT_TRUE(check(code(8, "poke(0)", loop), "is_function", false));
  EXPECT_TRUE(check(code(7, repeated("poke(0) ", 20), loop), "is_function", false));
  EXPECT_TRUE(check(code(7, "poke(0)", "do"), "is_function", false));
}

TEST(Guards, CallATablesHandlerDirectly) {
  const std::string code =
      "function new() end v=v or setmetatable({},{__call=new}) function f() v() end f()";
  EXPECT_TRUE(shows_unless("if(btn(0)) v=cls\n", code, "[direct @new]"));
}

TEST(Arity, ClosesListsOfKnownLength) {
  const std::string code = "function f() x=select('#',g()) end f()";
  EXPECT_TRUE(check("function g() return 1,2 end " + code, "...", false));
  EXPECT_TRUE(shows("function g() if btn(0) then return 1,2 end end " + code, "... = call @g"));
}

TEST(Arity, TrimsResultsThatNoCallerCounts) {
  const std::string code = "function f() if btn(0) then return 1,2 end end x=f()";
  EXPECT_TRUE(shows(code, "-> (whole|nil)"));
  EXPECT_TRUE(check(code + " x={f()}", "->", false));
  EXPECT_TRUE(check(code + " coresume(cocreate(f))", "->", false));
}

TEST(TailCalls, BounceOnlyInACycle) {
  EXPECT_TRUE(check("function f(n) if n>0 then return f(n-1) end end f(@0)", "call", false));
  EXPECT_TRUE(shows("function g() end function f() return g() end f()", "[frameless]"));
  EXPECT_TRUE(shows("function g() return f() end function f() return g() end f()", "[bounces]"));
  // Another closure of the same function has other captures.
  EXPECT_TRUE(
      shows("function make(k) local function f() return k() end return f end "
            "k=make(function() return k() end) make(k)()",
            "[bounces]"));
}

TEST(Inlining, TakesLeavesOutOfLoops) {
  const auto loop = [](const std::string& body) {
    return "function g(i) " + body + " end function f() for i=1,@0 do g(i) end end f()";
  };
  EXPECT_TRUE(check(loop("poke(i,1)"), "@g", false));
  EXPECT_TRUE(shows(loop("poke(i,1)"), "loop_fits"));
  for (const char* body : {"cls()", "if(i>0) g(i-1)\n", "while @i>0 do end"}) {
    EXPECT_TRUE(shows(loop(body), "[direct @g]")) << body;
  }
  EXPECT_TRUE(shows("function g() poke(0,1) end function f() g() end f()", "[direct @g]"));
}

TEST(Inlining, SpendsItsBudgetOnTheHottestLoops) {
  std::string code =
      "function g(i) poke(i,@i+@(i+1)+@(i+2)+@(i+3)) end function cool() for i=1,@0 do ";
  for (int call = 0; call < 60; ++call) {
    code += "g(i) ";
  }
  code += "end end function warm() for i=1,@0 do for j=1,@1 do g(j) end end end cool() warm()";
  EXPECT_TRUE(check(std::regex_replace(code, std::regex("warm"), "f"), "@g", false));
  EXPECT_TRUE(shows(std::regex_replace(code, std::regex("cool"), "f"), "[direct @g]"));
}

TEST(Inlining, GivesEachCopyItsOwnTypesAndVarargs) {
  EXPECT_TRUE(
      check("function g(x) return type(x)=='table' and x.n or x end g{n=1} "
            "function f() for i=1,@0 do y=g(i) end end f()",
            "get_field", false));
  EXPECT_TRUE(
      shows("function g(...) return select('#',...) end g() "
            "function f() for i=1,@0 do y=g(i,nil,i) end end f()",
            "set_global y 3"));
}

TEST(Inlining, TellsApartTheClassesThatOneFunctionMakes) {
  const std::string classes =
      "function class() local c={} c.__index=c return c end a,b=class(),class() a.x,b.x=@0,'s'";
  EXPECT_EQ(type_of("setmetatable({},a).x", classes), "whole");
}

TEST(BoundMethods, FindTheirObjectWithoutTheClosure) {
  const std::string make =
      "function make() local o={x=@0} function o.left() return o.x end return o end ";
  const std::string use = " function f(o) for i=1,@0 do printh(o.left()) end end f(a) f(b)";
  const auto after = [&](const std::string& step) {
    return make + "a,b=make(),make() " + step + use;
  };
  EXPECT_TRUE(check(after(""), "get_capture", false));
  for (const char* lent : {"a.left=b.left", "a={left=b.left}", "rawset(a,'left',b.left)",
                           "a=setmetatable({},{__index=b})"}) {
    EXPECT_TRUE(shows(after(lent), "get_capture")) << lent;
  }
}

TEST(NestedCaptures, AreReadFromTheClosureItself) {
  const std::string code =
      "function make(n) local function up() n+=1 end "
      "local function f() for i=1,@0 do up() end end return f end "
      "fs={make(1),make(2)} fs[@1]()";
  EXPECT_TRUE(shows(code, "get_capture 0 self"));
  EXPECT_TRUE(check(code, "get_capture 0 %", false));
}

TEST(NestedCaptures, AreSharedWithClosuresFromATableThatNeverChanges) {
  const auto code = [](const std::string& items, const std::string& step) {
    return "function make(n,other) local function counter(m) return function() m+=2 end end "
           "local ops={function() n+=1 end," +
           items + "} " + step +
           " local function f() for i=1,@0 do ops[@i]() end printh(n) end return f,ops end "
           "a,ops=make(1,{}) b=make(2,ops) fs={a,b} fs[@1]()";
  };
  const std::string of_another_closure = "get_capture 0 %";
  EXPECT_TRUE(check(code("function() n-=1 end", ""), of_another_closure, false));
  EXPECT_TRUE(shows(code("counter(@0),counter(@1),false", ""), of_another_closure));
  EXPECT_TRUE(shows(code("other[1]", ""), of_another_closure));
  EXPECT_TRUE(shows(code("unpack(other)", ""), of_another_closure));
  for (const char* change :
       {"ops[1]=other[1]", "ops[@2]=other[1]", "add(ops,other[1])", "rawset(ops,1,other[1])",
        "for k,v in pairs(other) do ops[k]=v end", "setmetatable(ops,{__index=other})"}) {
    EXPECT_TRUE(shows(code("", change), of_another_closure)) << change;
  }
}

TEST(NestedCaptures, AreSharedWithClosuresThatAnInlinedFunctionMakes) {
  const std::string code =
      "function make(n) local function step(g) return function() n=g(n) end end "
      "local ops={step(function(a) return a+1 end),function() n=0 end} "
      "local function f() for i=1,@0 do ops[@i]() end printh(n) end return f end "
      "fs={make(1),make(2)} fs[@1]()";
  EXPECT_TRUE(check(code, "get_capture 0 %", false));
  // It has `ops` and `n`, and gains no second capture of `n`.
  EXPECT_TRUE(check(code, "get_capture 2 self", false));
}

TEST(Outlining, CutsOnlyAVeryLongFunction) {
  const auto with = [](int tests) {
    return "function f(n) " + repeated("if @n>1 then n+=@0 end ", tests) + "printh(n) end f(@1)";
  };
  EXPECT_TRUE(shows(with(400), "[direct @f piece]"));
  EXPECT_TRUE(check(with(40), "piece", false));
}

TEST(SetUp, IsOnlyWhatRunsOnce) {
  EXPECT_TRUE(shows("function f() end f()", "[once]"));
  EXPECT_TRUE(check("function f() end f() f()", "[once]", false));
  EXPECT_TRUE(check("function f() cls() end for i=1,2 do f() end", "[once]", false));
}

TEST(SetUp, GuessesWhatRunsSeldomInALargeCart) {
  std::string bulk = "function bulk() ";
  for (int statement = 0; statement < 900; ++statement) {
    bulk += "poke(@0,@1) ";
  }
  bulk += "end bulk() ";
  const auto is_seldom = [](const std::string& start, const std::string& draw) {
    const std::string code = "function f() cls(@0+@1+@2+@3+@4+@5+@6+@7) end " + start +
                             " function _draw() " + draw + " end";
    ir::Program program = ir::lowered(code, "while true do _draw() end");
    optimise(program, {.verify = true});
    return ir::function_named(program, "f").runs_seldom;
  };
  const auto rarely = [](const std::string& code) {
    return "if btn(0) then if btn(1) then if btn(2) then " + code + " end end end";
  };
  const std::string helper = "function g() " + rarely("f() f()") + " end ";
  EXPECT_TRUE(is_seldom(bulk + helper, rarely("g()")));
  EXPECT_FALSE(is_seldom(helper, rarely("g()")));
  EXPECT_FALSE(is_seldom(bulk + helper, "g()"));
  EXPECT_FALSE(is_seldom(bulk + helper, "for i=1,@0 do " + rarely("g()") + " end"));
  EXPECT_FALSE(is_seldom(bulk + helper + "g() g() while true do flip() end", ""));
}

TEST(StackChecks, StandOnEveryCycle) {
  constexpr std::string_view kChecks = "[checks stack]";
  EXPECT_TRUE(check("function g() end function f() g() end f()", kChecks, false));
  EXPECT_TRUE(shows("function g() f() end function f() g() end f()", kChecks));
  EXPECT_TRUE(shows("function f(t) foreach(t,f) end t={} add(t,t) f(t)", kChecks));
  EXPECT_TRUE(shows("function f(t) return t.x end f(setmetatable({},{__index=f}))", kChecks));
}

}  // namespace
}  // namespace cw::opt
