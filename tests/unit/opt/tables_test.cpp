// The passes that choose how tables are made and stored: where each acts, and where it must not.
#include <gtest/gtest.h>

#include <string>

#include "tests/unit/opt/printed.h"

namespace cw::opt {
namespace {

TEST(Layouts, GiveFieldsSlots) {
  const std::string read = " function f(t) printh(t.y) end ";
  EXPECT_TRUE(shows("t={x=1} t.y=2" + read + "f(t)", "[inline slot 2]"));
  EXPECT_TRUE(shows(read + "a,b={x=1,y=2},{y=3} f(a) f(b)", "[inline slot 1]"));
  // A table that may gain a name may move its slots.
  EXPECT_TRUE(shows("t={y=1} t[chr(@0)]=2" + read + "f(t)", "[slot 1]"));
  EXPECT_TRUE(check(read + "f{y=1} f(pack())", "slot", false));
}

TEST(Layouts, SkipTheSearchOfATableThatNeverHasTheField) {
  EXPECT_TRUE(shows_unless("function g(t) t.w=2 end",
                           "function f(t) printh(t.w) end t=setmetatable({},{__index={w=1}}) "
                           "if(g) g(t)\nf(t)",
                           "[never own]"));
}

TEST(Tuples, NeedRoomInEveryTable) {
  EXPECT_TRUE(shows_unless("u=btn(0) and {1}", "t=u or {1,2} function f() printh(t[2]) end f()",
                           "[in array]"));
  EXPECT_TRUE(shows_unless("x=btn(0) and 1 or nil function g(t) t[2]=x end",
                           "function f(t) t[2]=3 end t={1,2} g=g or type g(t) f(t)", "[in array]"));
}

TEST(Tuples, KeepTheirItemsInlineUnlessTheyMayGrow) {
  const std::string code = "function f(t) printh(t[2]) end t={1,2,3} g=g or type g(t) f(t)";
  EXPECT_TRUE(shows("function g(t) t[3]=nil end " + code, "[inline item]"));
  for (const std::string change : {"t[4]=1", "t[0]=1", "t[@0]=1", "t.x=1", "t[chr(@0)]=1",
                                   "add(t,1)", "deli(t,1)", "rawset(t,4,1)"}) {
    EXPECT_TRUE(shows_unless("function g(t) " + change + " end", code, "[inline item]")) << change;
  }
}

TEST(Tuples, StayInPlaceWhenOneServesAsAMetatable) {
  const std::string code =
      "base={w=1} class={__index=base} pair={1,2} o=setmetatable({},btn(0) and class or pair) "
      "function f() printh(o.w) printh(pair[2]) end f()";
  EXPECT_TRUE(shows(code, "[inline item]"));
  EXPECT_TRUE(check(code, "[class slot", false));
}

TEST(LookupTables, AreThoseWhoseLengthAndOrderNothingAsksFor) {
  const std::string code = "function f() local t={} t[@0]=1 g(t) printh(t[@1]) end g=g or type f()";
  for (const char* spoiler : {"function g(t) printh(#t) end", "g=next", "g=count", "g=rawlen",
                              "g=rnd", "g=unpack", "g=all", "function g(t) add(t,1) end",
                              "function g(t) for k in pairs(t) do printh(k) end end"}) {
    EXPECT_TRUE(shows_unless(spoiler, code, "[only looked up]")) << spoiler;
  }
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

TEST(WholeLists, AreMadeInOneStep) {
  EXPECT_TRUE(check("function f() t={1,rnd()} end f()", "set_items", false));
  EXPECT_TRUE(shows("function f() t={1,peek(0,@0)} end f()", "new_list 1 ..."));
  EXPECT_TRUE(shows("function f() t={x=1,rnd()} end f()", "set_items"));
}

TEST(WholeLists, KeepTheirFirstItemsApartFromAnOpenList) {
  EXPECT_EQ(type_of("t[1]", "t={1,unpack(split(chr(@0)))}"), "whole");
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

TEST(FirstKeys, MoveTheItemsOfAConstructorThatStartsFromZero) {
  EXPECT_TRUE(shows("function f() local t={[0]=5,6,7} printh(t[@0]) end f()", "set_items 2"));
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

}  // namespace
}  // namespace cw::opt
