// The passes that rewrite loops: where each acts, and where it must not.
#include <gtest/gtest.h>

#include <string>

#include "tests/unit/opt/printed.h"

namespace cw::opt {
namespace {

TEST(Iterators, BecomeStepsUnlessTheyMayBeSomethingElse) {
  const auto loop = [](const std::string& iterator) {
    return "u=u or {1} function f() for k in " + iterator + "(u) do end end f()";
  };
  EXPECT_TRUE(shows_unless("if(btn(0)) all=pairs\n", loop("all"), "all_step"));
  EXPECT_TRUE(shows_unless("u=setmetatable({},{__pairs=all})", loop("pairs"), "= next_step"));
  EXPECT_TRUE(shows_unless("u=setmetatable({},{__ipairs=all})", loop("ipairs"), "inext_step"));
  EXPECT_TRUE(shows("function f() for k in all(split(chr(@0))) do end end f()", "all_step"));
}

TEST(Foreach, BecomesALoopOverAFewFunctions) {
  const std::string code = "g=g or function(x) y=x end function f() foreach({1},g) end f()";
  EXPECT_TRUE(shows_unless("g=btn(0) and cls", code, "all_step"));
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

std::string sweep(const std::string& range, const std::string& body) {
  return "a,b,s,w={},{},0,@1 for i=1,@2 do a[i],b[i]=i,i end function f() for i=" + range + " do " +
         body + " end end f() f()";
}

TEST(ItemRanges, AreTestedOnceWhereEachItemIsNeeded) {
  for (const char* body : {"s+=a[i]", "s+=a[i-w*2]", "local k=i+1 b[k]=a[k]+b[k]"}) {
    EXPECT_TRUE(shows(sweep("1,@0", body), "has_items")) << body;
    EXPECT_TRUE(shows(sweep("@0,1,-1", body), "[in array]")) << body;
  }
  for (const char* body :
       {"s+=a[i] or 0", "if(btn(0)) s+=a[i]\n", "b[i]=1", "s+=a[i] if(s>9) break\n"}) {
    EXPECT_TRUE(shows(sweep("1,@0", body), "loop_fits")) << body;
    EXPECT_TRUE(check(sweep("1,@0", body), "has_items", false)) << body;
  }
}

TEST(ItemRanges, NeedKeysThatStepWithTheCounter) {
  for (const char* body : {"s+=a[i*2]", "s+=a[w-i]", "s+=a[i+w] w+=1", "s+=a[i+@0]", "s+=a[i+.5]",
                           "s+=a[i] a,b=b,a", "i+=w s+=a[i+i]"}) {
    EXPECT_TRUE(check(sweep("1,@0", body), "has_items", false)) << body;
  }
  for (const char* range : {"1,@0,2", "1,@0,w", "1,7", ".5,@0"}) {
    EXPECT_TRUE(check(sweep(range, "s+=a[i]"), "has_items", false)) << range;
  }
}

TEST(ItemRanges, NeedATableThatTheLoopMakesNoHoleIn) {
  EXPECT_TRUE(shows(sweep("1,@0", "s+=a[i] b[i+1]=nil"), "has_items"));
  EXPECT_TRUE(check(sweep("1,@0", "s+=a[i] a[i+1]=nil"), "has_items", false));
  EXPECT_TRUE(check(sweep("1,@0", "s+=a[i] a[i+1]=b[w]"), "has_items", false));
}

TEST(ItemRanges, KeepTheCountOfALookUpTable) {
  EXPECT_TRUE(shows(sweep("1,@0", "s+=a[i] b[w]=s"), "[lookup]"));
  EXPECT_TRUE(check(sweep("1,@0", "s+=a[i] a[w]=s"), "[lookup]", false));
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

}  // namespace
}  // namespace cw::opt
