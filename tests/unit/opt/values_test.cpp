// The passes that fold, forward or drop values: where each acts, and where it must not.
#include <gtest/gtest.h>

#include <string>

#include "tests/unit/opt/printed.h"

namespace cw::opt {
namespace {

TEST(Initialisation, NeedsAnAssignmentOnEveryPath) {
  EXPECT_EQ(type_of("x", "function g() x=@0 end g()"), "whole");
  EXPECT_EQ(type_of("x", "if btn(0) then x=@0 end"), "whole|nil");
  EXPECT_EQ(type_of("x", "for i=1,@0 do x=i end"), "whole|nil");
  EXPECT_EQ(type_of("x", "coresume(cocreate(function() yield() x=@0 end))"), "whole|nil");
  EXPECT_EQ(type_of("x", "foreach({1},function(i) x=i end)"), "whole|nil");
}

TEST(Initialisation, DropsAFirstValueThatNothingCanSee) {
  EXPECT_EQ(type_of("t", "t=@0"), "whole");
  EXPECT_EQ(type_of("t", "if(btn(0)) t=@0\n"), "whole|function");
  EXPECT_EQ(type_of("x", "x=nil function g() x=@0 end g()"), "whole");
  EXPECT_EQ(type_of("y", "x='a' function g() y=x end g() x=@0"), "whole|string");
  EXPECT_EQ(type_of("x", "function g() x=@0 end g() x='a'"), "whole|string");
  EXPECT_EQ(type_of("x", "for i=1,@0 do if(i>1) x='a'\n if(i<2) x=i\n end"), "whole|string|nil");
}

TEST(Initialisation, KeepsAValueThatAnEarlierCoroutineMaySee) {
  const std::string loop =
      "::again:: if(btn(0)) goto done\n c=cocreate(function() x=@0 yield() y=x end) coresume(c) "
      "goto again ::done:: ";
  EXPECT_EQ(type_of("y", loop + "x='a' coresume(c)"), "whole|string|nil");
}

TEST(Prune, RemovesOnlyBranchesThatCannotBeTaken) {
  const std::string code = "function f() if debug then cls() end end f()";
  EXPECT_TRUE(check(code, "@cls", false));
  EXPECT_TRUE(shows("debug=btn(0) " + code, "@cls"));
}

TEST(Constants, FoldThroughGlobalsAssignedOnce) {
  const std::string code = "w=8 h=w*2 function f() pset(h+1,0) end f()";
  EXPECT_TRUE(shows_unless("w=4 printh(w)", code, "@pset, 17, 0"));
  EXPECT_TRUE(check("function f() printh(w) end f() w=8 f()", "@printh, 8", false));
  EXPECT_TRUE(shows("function f() printh(@8) end f()", "__peek 8"));
}

TEST(Constants, LeaveAUseThatAnErrorAlwaysComesBefore) {
  const std::string code = "function f() local x,y='x',@0 if x>1 then y=x end printh(y) end f()";
  EXPECT_TRUE(shows(code, "less 1, \"x\""));
}

TEST(DeadCode, StaysIfItMayRaiseOrCall) {
  const std::string code = "function f(a) local unused=a+1 end f(@0)";
  EXPECT_TRUE(check(code, "__add", false));
  EXPECT_TRUE(shows(code + " f()", "__add"));
  EXPECT_TRUE(shows("function f(t) local unused=t.x end u=setmetatable({},{__index=printh}) f(u)",
                    "get_field x"));
}

TEST(DeadCode, TakesTheSearchForAMethodThatIsSureToBeFound) {
  const std::string code =
      "class={} class.__index=class function class:act() printh(self.x) end "
      "function f(o) o:act() end o=setmetatable({x=1},class) if(g) g()\nf(o) f(o)";
  EXPECT_TRUE(check(code, "get_field act", false));
  for (const std::string spoiler : {"class.act=nil", "class.__index=nil", "setmetatable(o,nil)"}) {
    EXPECT_TRUE(shows("function g() " + spoiler + " end " + code, "get_field act")) << spoiler;
  }
}

TEST(SettledBoxes, AreThoseAssignedOnlyBeforeTheyAreCaptured) {
  const auto code = [](const std::string& body) {
    return "function f(n) " + body + " end f(@0) g()";
  };
  const std::string capture = " g=function() printh(n) end ";
  EXPECT_TRUE(check(code("if n>3 then n=3 end" + capture), "new_box", false));
  for (const std::string& body :
       {capture + "n=3", "for i=1,2 do n=i" + capture + "end", std::string("g=function() n=3 end"),
        "::again:: n+=1" + capture + "if(btn(0)) goto again\n"}) {
    EXPECT_TRUE(shows(code(body), "new_box")) << body;
  }
}

TEST(KnownResults, StartALoopOverPairsWithNoCall) {
  const std::string code = "u=u or {1} function f() for k in pairs(u) do end end f()";
  EXPECT_TRUE(check(code, "@pairs", false));
  EXPECT_TRUE(shows("u=btn(0) " + code, "@pairs"));
}

TEST(KnownResults, ReadTheItemsOfAListOfKnownLength) {
  const std::string code =
      "function f(v) local a,b=unpack(v) printh(a..b) end "
      "v={@0,@1} if(g) g(v)\nf(v) f(v)";
  for (const char* spoiler :
       {"function g(t) add(t,1) end", "g=deli", "function g(t) t[2]=nil end"}) {
    EXPECT_TRUE(shows_unless(spoiler, code, "system_charge 2")) << spoiler;
  }
}

TEST(NumericStrings, AreConvertedOnlyWhereTheBuiltinWouldDoIt) {
  EXPECT_TRUE(shows("function f() x=rnd'3' end f() printh(x)", "@rnd, 3"));
  EXPECT_TRUE(shows("function f() print'3' end f()", "@print, \"3\""));
}

TEST(RepeatedReads, IncludeDivisionsByAVariable) {
  const std::string code = "function f(a,b) local c=a/b poke(0,c,a/b) end f($0,$4)";
  EXPECT_TRUE(shows(code, "0, c%2, c%2"));
}

TEST(RepeatedReads, AreMadeOnceUnlessAWriteMayComeBetween) {
  const auto reads_in = [](const std::string& between) {
    ir::Program program =
        ir::lowered("function f(t,u,i) local a=t[i+1] " + between +
                    " printh(a..t[i+1]) end o={1,2,3} p=btn(0) and o or {} f(o,p,@0)");
    optimise(program, {.verify = true});
    size_t reads = 0;
    ir::for_each_instruction(ir::function_named(program, "f"), [&](const ir::Instruction& each) {
      reads += each.op == ir::Op::kGetIndex ? 1 : 0;
    });
    return reads;
  };
  for (const char* harmless : {"", "u.x=1", "if(btn(1)) g=1\n", "t[i+1]=5"}) {
    EXPECT_EQ(reads_in(harmless), 1) << harmless;
  }
  for (const char* spoiler : {"u[2]=5", "i+=1", "t=u", "deli(u)", "if(btn(1)) u[i]=5\n", "flip()",
                              "setmetatable(t,{__mode='v'})"}) {
    EXPECT_EQ(reads_in(spoiler), 2) << spoiler;
  }
}

TEST(RepeatedReads, TakeTheTypeOfWhatWasJustStored) {
  EXPECT_EQ(type_of("g", "g={} g=@0"), "whole");
  EXPECT_EQ(type_of("o.x", "o={x='a'} p=o o.x=@0"), "whole");
}

TEST(StringBuilders, InternOnlyWhereTheStringIsSeen) {
  const auto loop = [](const std::string& body) {
    return "function f() local s='' for i=1,@0 do " + body + " end end f()";
  };
  EXPECT_TRUE(shows(loop("s..=i y=#s"), "= append s%"));
  EXPECT_TRUE(check(loop("s..=i y=#s"), "intern", false));
  EXPECT_TRUE(shows(loop("s..=i y=s"), "intern"));
  EXPECT_TRUE(check(loop("s=s..s"), "append", false));
  EXPECT_TRUE(check(loop("s..=setmetatable({},{__concat=tostr})"), "append", false));
}

TEST(StringBuilders, LeaveAValueThatAnotherBranchMayGive) {
  const std::string code =
      "function f(s) local v=s..'!' if(btn(0)) v='*'\ns=v y=s end f('a') f('b')";
  EXPECT_TRUE(check(code, "append", false));
  EXPECT_TRUE(check("function f(s) local v='*' if(btn(0)) v=s..'!' s=v\ny=s..v end f('a') f('b')",
                    "append", false));
}

TEST(StringBuilders, TrimInPlace) {
  const std::string code = "function f(s) while s~='' do y=ord(s) s=sub(s,2) end end f(stat(4))";
  EXPECT_TRUE(shows(code, "= trim s%"));
  EXPECT_TRUE(check(code, "intern", false));
}

TEST(StringBuilders, EditAGlobalThatNothingElseCanSeeMeanwhile) {
  const auto in_f = [](const std::string& body) {
    return "s='' function g() while(btn(0)) s..='g'\nreturn 'h' end function f() " + body +
           " end f()";
  };
  EXPECT_TRUE(shows(in_f("s..=@0"), "= append"));
  EXPECT_TRUE(shows(in_f("s=sub(s,2)"), "= trim"));
  EXPECT_TRUE(shows(in_f("g() y=s"), "[interns]"));
  EXPECT_TRUE(check(in_f("g() printh(#s)"), "[interns]", false));
  for (const char* seen : {"s=s..g()", "s,y=s..'a',g()", "s,y=s..'a',s"}) {
    EXPECT_TRUE(check(in_f(seen), "= append", false)) << seen;
  }
  EXPECT_TRUE(shows_unless("cocreate(cos)", in_f("z=ord(@0) s,y=s..'a',z+1"), "= append"));
}

TEST(Charges, AreAddedUpUnlessAnErrorBetweenThemMayBeCaught) {
  const auto count_in = [](const std::string& before) {
    ir::Program program = ir::lowered(before +
                                      " function g(t) return t.x end function f(t) for i=1,@0 do"
                                      " n=g(t)+g(t) end end o=btn(0) and {x=1} f(o) printh(n)");
    optimise(program, {.verify = true});
    size_t charges = 0;
    ir::for_each_instruction(ir::function_named(program, "f"), [&](const ir::Instruction& each) {
      charges += each.op == ir::Op::kCharge ? 1 : 0;
    });
    return charges;
  };
  EXPECT_LT(count_in(""), count_in("cocreate(abs)"));
}

}  // namespace
}  // namespace cw::opt
