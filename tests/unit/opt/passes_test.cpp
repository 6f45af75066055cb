// Each pass, seen in the printed IR: where it acts, and where it must not.
#include <gtest/gtest.h>

#include <regex>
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

TEST(Iterators, BecomeStepsUnlessTheyMayBeSomethingElse) {
  const auto loop = [](const std::string& iterator) {
    return "u=u or {1} function f() for k in " + iterator + "(u) do end end f()";
  };
  EXPECT_TRUE(shows_unless("if(btn(0)) all=pairs\n", loop("all"), "all_step"));
  EXPECT_TRUE(shows_unless("u=setmetatable({},{__pairs=all})", loop("pairs"), "= next_step"));
  EXPECT_TRUE(shows_unless("u=setmetatable({},{__ipairs=all})", loop("ipairs"), "inext_step"));
  EXPECT_TRUE(shows("function f() for k in all(split(chr(@0))) do end end f()", "all_step"));
}

TEST(Layouts, GiveFieldsSlots) {
  const std::string read = " function f(t) printh(t.y) end ";
  EXPECT_TRUE(shows("t={x=1} t.y=2" + read + "f(t)", "[inline slot 2]"));
  EXPECT_TRUE(shows(read + "a,b={x=1,y=2},{y=3} f(a) f(b)", "[inline slot 1]"));
  // A table that may gain a name may move its slots.
  EXPECT_TRUE(shows("t={y=1} t[chr(@0)]=2" + read + "f(t)", "[slot 1]"));
  EXPECT_TRUE(check(read + "f{y=1} f(pack())", "slot", false));
}

TEST(Tuples, NeedRoomInEveryTable) {
  EXPECT_TRUE(shows_unless("u=btn(0) and {1}", "t=u or {1,2} function f() printh(t[2]) end f()",
                           "[in array]"));
  EXPECT_TRUE(shows_unless("x=btn(0) and 1 or nil function g(t) t[2]=x end",
                           "function f(t) t[2]=3 end t={1,2} g=g or type g(t) f(t)", "[in array]"));
}

TEST(LookupTables, AreThoseWhoseLengthAndOrderNothingAsksFor) {
  const std::string code = "function f() local t={} t[@0]=1 g(t) printh(t[@1]) end g=g or type f()";
  for (const char* spoiler : {"function g(t) printh(#t) end", "g=next", "g=count", "g=rawlen",
                              "g=rnd", "g=unpack", "g=all", "function g(t) add(t,1) end",
                              "function g(t) for k in pairs(t) do printh(k) end end"}) {
    EXPECT_TRUE(shows_unless(spoiler, code, "[only looked up]")) << spoiler;
  }
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  while (times-- > 0) {
    all += text;
  }
  return all;
}

TEST(ConstantTables, TakeOnlyConstantsAndOnlyMany) {
  const auto with = [](const std::string& items) {
    return "function f() t={" + items + "} end f()";
  };
  EXPECT_TRUE(shows(with(repeated("{1,x='a'},", 20)), "constant_table"));
  EXPECT_TRUE(check(with(repeated("{1,x='a'},", 20)), "new_table", false));
  EXPECT_TRUE(check(with(repeated("{1,x='a'},", 3)), "constant_table", false));
  EXPECT_TRUE(check(with(repeated("{1,x=@0},", 20)), "constant_table", false));
}

TEST(SharedTables, AreThoseOfConstantsThatAreOnlyRead) {
  const auto with = [](const std::string& use) {
    return "function f() local t={8,9,'a'} " + use + " end f() f()";
  };
  for (const char* use : {"x=rnd(t)", "x=t[@0]", "for v in all(t) do printh(v) end"}) {
    EXPECT_TRUE(check(with(use), "new_table", false)) << use;
  }
  for (const char* use : {"t[@0]=1 x=t[@1]", "x=t", "printh(t==x) x=rnd(t)", "deli(t) x=t[@0]",
                          "local u=btn(0) and t or x u[@0]=1", "x=rnd{@0,1}", "x[t]=t[@0]"}) {
    EXPECT_TRUE(shows("x={} " + with(use), "new_table")) << use;
  }
}

TEST(Outlining, CutsOnlyAVeryLongFunction) {
  const auto with = [](int tests) {
    return "function f(n) " + repeated("if @n>1 then n+=@0 end ", tests) + "printh(n) end f(@1)";
  };
  EXPECT_TRUE(shows(with(400), "[direct @f piece]"));
  EXPECT_TRUE(check(with(40), "piece", false));
}

TEST(Foreach, BecomesALoopOverAFewFunctions) {
  const std::string code = "g=g or function(x) y=x end function f() foreach({1},g) end f()";
  EXPECT_TRUE(shows_unless("g=btn(0) and cls", code, "all_step"));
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

TEST(Unboxing, RemovesTablesThatAreOnlyLookedInto) {
  const auto code = [](const std::string& use) {
    return "m={__add=function(a,b) return vec(a.x+b.x) end} m.__index=m "
           "function vec(x) return setmetatable({x=x},m) end "
           "function f() local v=vec(@0)+vec(@1) " +
           use + " end f()";
  };
  for (const char* use : {"y=v.x", "v.z=1 y=v.z", "y=v.missing", "local w={{v}} y=w[1][1].x"}) {
    EXPECT_TRUE(check(code(use), "new_table", false)) << use;
  }
  for (const char* use : {"y=v", "y=v[@0]", "y=#v", "printh(v)", "m.__index=printh y=v.missing",
                          "setmetatable(v,{})", "if(btn(0)) v=m\ny=v.x"}) {
    EXPECT_TRUE(shows(code(use), "new_table x")) << use;
  }
}

TEST(Unboxing, RemovesClosuresThatAreOnlyCalled) {
  const std::string code =
      "function f() local n=0 foreach(t,function(x) n+=x end) y=n end t={1} f()";
  EXPECT_TRUE(check(code, "new_", false));
  EXPECT_TRUE(shows("function f() local n=0 y=function() n+=1 end y() end f()", "new_box"));
}

TEST(WholeLists, AreMadeInOneStep) {
  EXPECT_TRUE(check("function f() t={1,rnd()} end f()", "set_items", false));
  EXPECT_TRUE(shows("function f() t={1,peek(0,@0)} end f()", "new_list 1 ..."));
  EXPECT_TRUE(shows("function f() t={x=1,rnd()} end f()", "set_items"));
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

TEST(Unboxing, FollowsATableThatNeverChangesFromVariableToVariable) {
  const auto sum = [](const std::string& more) {
    return "function f() local s={x=0} for i=1,@0 do local t={x=s.x+i} s=t " + more +
           " end printh(s.x) end f()";
  };
  EXPECT_TRUE(check(sum(""), "new_table", false));
  for (const char* needs_it : {"t.x=1", "s.x=1 y=t.x", "y=s", "y=s==t", "if(btn(0)) s=y\n"}) {
    EXPECT_TRUE(shows(sum(needs_it), "new_table")) << needs_it;
  }
}

TEST(EarlyFields, AreThoseStoredBeforeTheTableCanBeSeen) {
  const std::string see = "function see(t) while(btn(0)) printh(t.x)\nend ";
  const auto x_after = [&](const std::string& steps) {
    return type_of("u.x", see + "function make() " + steps + " return o end u=make()");
  };
  for (const char* early :
       {"local o={} o.x=1", "o={} o.y=rnd(1) o.x=1", "local o={} see{} o.x=1",
        "local o={} if btn(0) then o.x=1 else o.x=2 end", "local o=setmetatable({},{}) o.x=1",
        "local o={} function o.m() see(o) end o.x=1 o.m()"}) {
    EXPECT_EQ(x_after(early), "whole") << early;
  }
  for (const char* late :
       {"local o={} see(o) o.x=1", "o={} see{} o.x=1", "local o={} printh(o.x) o.x=1",
        "local o={} function o.m() see(o) end o.m() o.x=1",
        "local o={} see(btn(0) and o or {}) o.x=1", "local o={} for i=1,@0 do o.x=1 end",
        "cocreate(cos) o={} o.x=flr(ord(stat(4))+1)",
        "local o=setmetatable({},{__newindex=type}) o.x=1"}) {
    EXPECT_EQ(x_after(late), "whole|nil") << late;
  }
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

TEST(Layouts, SkipTheSearchOfATableThatNeverHasTheField) {
  EXPECT_TRUE(shows_unless("function g(t) t.w=2 end",
                           "function f(t) printh(t.w) end t=setmetatable({},{__index={w=1}}) "
                           "if(g) g(t)\nf(t)",
                           "[never own]"));
}

TEST(KnownResults, StartALoopOverPairsWithNoCall) {
  const std::string code = "u=u or {1} function f() for k in pairs(u) do end end f()";
  EXPECT_TRUE(check(code, "@pairs", false));
  EXPECT_TRUE(shows("u=btn(0) " + code, "@pairs"));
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

TEST(UnpolledLoops, NeedABoundOnTheCostOfAPass) {
  const auto loop = [](const std::string& range, const std::string& body) {
    return "function g() cls() end function f() for i=" + range + " do " + body +
           " end end f() f()";
  };
  EXPECT_TRUE(shows(loop("1,@0", "x=@i+1"), "loop_fits"));
  EXPECT_TRUE(shows(loop("1,@0,@1", "x=@i+1"), "loop_fits"));
  for (const char* body : {"g()", "x=stat(1)", "cls()", "x={}", "while @0>0 do end"}) {
    EXPECT_TRUE(check(loop("1,@0", body), "loop_fits", false)) << body;
  }
}

TEST(UnpolledLoops, TestTheDrawStateOnceUnlessTheyMayChangeIt) {
  const auto loop = [](const std::string& body) {
    return "function f() for i=1,@0 do pset(i,i,sget(i,1)+rnd(2)) " + body + " end end f() f()";
  };
  EXPECT_TRUE(shows(loop(""), "[plain]"));
  for (const char* body : {"poke(i,0)", "fillp(i)", "color(i)"}) {
    EXPECT_TRUE(check(loop(body), "[plain]", false)) << body;
  }
}

TEST(UnpolledLoops, CountThroughAListThatTheyDoNotChange) {
  const auto loop = [](const std::string& head, const std::string& body) {
    return "t={{x=1},{x=2}} u={0} function f() for " + head + " do s=v.x " + body +
           " end end f() f()";
  };
  for (const char* head : {"v in all(t)", "k,v in pairs(t)", "k,v in ipairs(t)"}) {
    EXPECT_TRUE(shows(loop(head, "v.x+=1 u[1]=v"), "count_items")) << head;
    for (const char* body : {"t[2]=v", "t.n=1", "del(t,v)", "(btn(0) and t or u)[1]=v"}) {
      EXPECT_TRUE(check(loop(head, std::string("; ") + body), "count_items", false)) << body;
    }
  }
}

TEST(SpareItems, AreForATableThatItsOwnFunctionFills) {
  const auto code = [](const std::string& body) {
    return "function f(k) t={} " + body + " end function g() add(t,1) end f(@0) f(@1) g() g()";
  };
  EXPECT_TRUE(shows(code("add(t,k)"), "[spare items]"));
  EXPECT_TRUE(shows(code("t[k]=1"), "[spare items]"));
  EXPECT_TRUE(check(code(""), "[spare items]", false));
  EXPECT_TRUE(check(code("t[k..'a']=1"), "[spare items]", false));
}

TEST(NamedKeys, BecomeFieldsIfTheyAreFew) {
  const auto code = [](const std::string& keys) {
    return "o={w=0,x=1,y=2,z=3} keys={" + keys +
           "} function f() for k in all(keys) do o[k]=o[k] cls() end end f() f()";
  };
  EXPECT_TRUE(shows(code("'x','y'"), "set_field y"));
  EXPECT_TRUE(check(code("'x','y'"), "_index", false));
  for (const char* keys : {"'w','x','y','z'", "'x',1", "'x','no field'", "'x',chr(@0)"}) {
    EXPECT_TRUE(shows(code(keys), "get_index")) << keys;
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

TEST(FirstKeys, MoveUpOnlyWhereEveryAccessCanBeSeen) {
  const std::string code =
      "function f() local t={} for i=0,@0 do t[i]=i end g(t) printh(t[@1]) end g=g or type f()";
  for (const char* spoiler :
       {"g=count", "function g(t) printh(rawget(t,1)) end", "function g(t) printh(inext(t,0)) end",
        "function g(t) printh(setmetatable({},{__index=t})[0]) end",
        "function g(t) setmetatable(t,{__index=printh}) end",
        "function g(t) printh((btn(0) and t or {1})[1]) end"}) {
    EXPECT_TRUE(shows_unless(spoiler, code, "shift_key")) << spoiler;
  }
  EXPECT_TRUE(check("function f() local t={} for i=0,@0 do t[i+1]=i end printh(t[@1]) end f()",
                    "shift_key", false));
}

TEST(Invariants, LeaveALoopThatCannotChangeThem) {
  const std::string code =
      "function f(y) for x=1,9 do n+=level.rows[y][x] g(x) end end "
      "g=g or abs n=0 level=btn(0) and {rows={{},{}}} f(@0) printh(n)";
  EXPECT_TRUE(shows("function g(x) level.rows[1][x]=1 end " + code, "[tentative]"));
  for (const char* spoiler : {"function g() level=nil end", "function g() level.rows={} end",
                              "function g() rawset(level,'rows',{}) end", "g=flip",
                              "function g() setmetatable(level,{__mode='v'}) end"}) {
    EXPECT_TRUE(shows_unless(spoiler, code, "[tentative]")) << spoiler;
  }
}

TEST(UnpolledLoops, TestTheTypesOfWhatTheyDoNotChangeOnce) {
  const auto loop = [](const std::string& body) {
    return "function f(a) for i=1,@0 do " + body + " end end f(btn(0) and 1 or nil)";
  };
  EXPECT_TRUE(shows(loop("poke(i,a*i)"), "[guard type]"));
  for (const char* body : {"if(btn(1)) poke(i,a*i)\n", "poke(i,a*i) a=btn(1) and 1 or nil"}) {
    EXPECT_TRUE(shows(loop(body), "loop_fits")) << body;
    EXPECT_TRUE(check(loop(body), "[guard type]", false)) << body;
  }
}

TEST(Invariants, IncludeDivisionsAndSines) {
  const auto is_moved = [](const std::string& between) {
    ir::Program program = ir::lowered("function f() for x=1,@0 do " + between +
                                      " poke(x,sin(now/speed)) end end now,speed=$0,$4 f()");
    optimise(program, {.verify = true});
    const std::string printed = ir::print(program, ir::function_named(program, "f"));
    const size_t loop = printed.find("for_begin");
    return printed.find("__div") < loop && printed.find("sin") < loop;
  };
  EXPECT_TRUE(is_moved(""));
  for (const char* spoiler : {"now+=1", "speed=x", "flip()"}) {
    EXPECT_FALSE(is_moved(spoiler)) << spoiler;
  }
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

TEST(NestedCaptures, AreReadFromTheClosureItself) {
  const std::string code =
      "function make(n) local function up() n+=1 end "
      "local function f() for i=1,@0 do up() end end return f end "
      "fs={make(1),make(2)} fs[@1]()";
  EXPECT_TRUE(shows(code, "get_capture 0 self"));
  EXPECT_TRUE(check(code, "get_capture 0 %", false));
}

TEST(FillingLoops, AreAnnouncedOnlyIfTheyAreSureToFill) {
  const auto with_body = [](const std::string& body) {
    return "function f(t) for i=1,@0 do " + body + " end printh(#t) end f({}) f({})";
  };
  for (const char* body : {"t[i]=0", "if(btn(0)) g=i\n t[i]={}"}) {
    EXPECT_TRUE(shows(with_body(body), "expect_keys")) << body;
    EXPECT_TRUE(check(with_body(body), "expect_additions", false)) << body;
  }
  EXPECT_TRUE(shows(with_body("add(t,i)"), "expect_additions"));
  EXPECT_TRUE(check(with_body("add(t,i)"), "expect_keys", false));
  for (const char* body : {"t[i]=g", "if(btn(0)) t[i]=0\n", "t[i]=0 if(btn(0)) break\n",
                           "add(t,i) deli(t,1)", "t={} add(t,i)", "t[i*2]=0"}) {
    EXPECT_TRUE(check(with_body(body), "expect_", false)) << body;
  }
}

TEST(ClassConstants, AreThoseThatOnlyAConstructorSets) {
  const std::string code =
      "class={w=8} class.__index=class function f(o) printh(o.w) end "
      "o=setmetatable({},class) if(g) g()\nf(o) f(o)";
  for (const char* spoiler :
       {"function g() class.w=9 end", "function g() class[chr(@0)]=9 end",
        "function g() rawset(class,'w',9) end", "function g() setmetatable(o,{__index=class}) end",
        "function g() for k,v in pairs{w=1} do class[k]=v end end",
        "function g() setmetatable({},{__newindex=class}).w=9 end"}) {
    EXPECT_TRUE(shows_unless(spoiler, code, "[class slot")) << spoiler;
  }
}

TEST(WholeLists, KeepTheirFirstItemsApartFromAnOpenList) {
  EXPECT_EQ(type_of("t[1]", "t={1,unpack(split(chr(@0)))}"), "whole");
}

TEST(FirstKeys, MoveTheItemsOfAConstructorThatStartsFromZero) {
  EXPECT_TRUE(shows("function f() local t={[0]=5,6,7} printh(t[@0]) end f()", "set_items 2"));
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

TEST(DeadCode, TakesTheSearchForAMethodThatIsSureToBeFound) {
  const std::string code =
      "class={} class.__index=class function class:act() printh(self.x) end "
      "function f(o) o:act() end o=setmetatable({x=1},class) if(g) g()\nf(o) f(o)";
  EXPECT_TRUE(check(code, "get_field act", false));
  for (const std::string spoiler : {"class.act=nil", "class.__index=nil", "setmetatable(o,nil)"}) {
    EXPECT_TRUE(shows("function g() " + spoiler + " end " + code, "get_field act")) << spoiler;
  }
}

}  // namespace
}  // namespace cw::opt
