#include "compiler/opt/inference.h"

#include <gtest/gtest.h>

#include <string>

#include "tests/unit/opt/printed.h"

namespace cw::opt {
namespace {

TEST(Inference, KnowsWhichNumbersAreWhole) {
  for (const char* whole :
       {"@0+1", "@0*@1", "$0\\3", "$0&255", "@0%8", "@0<<2", "flr($0)", "#{}", "max(@0,1)"}) {
    EXPECT_EQ(type_of(whole), "whole") << whole;
  }
  for (const char* any : {"@0/2", "@0>>1", "@0<<%0", "@0%%0", "~@0", "(@0)^2", "@0+'1.5'",
                          "abs(%0)", "max(@0,'.5')"}) {
    EXPECT_EQ(type_of(any), "number") << any;
  }
}

TEST(Inference, FollowsValuesThroughTables) {
  EXPECT_EQ(type_of("t.x", "t={x=1}"), "whole");
  EXPECT_EQ(type_of("t.x", "t={} if(btn(0)) t.x=1\n"), "whole|nil");
  EXPECT_EQ(type_of("t.x", "t={x=1} t[chr(@0)]=true"), "whole|true");
  EXPECT_EQ(type_of("t.x", "t={x=1} t[@0]=true"), "whole");
  EXPECT_EQ(type_of("t.x", "t={x=1} rawset(t,'x',true)"), "whole|true");
  EXPECT_EQ(type_of("t.x", "t={x=1} for k in pairs(t) do t[k]=nil end"), "whole|nil");
  EXPECT_EQ(type_of("t[1]", "t={} add(t,'a')"), "string|nil");
  EXPECT_EQ(type_of("t.x", "t={x=1} foreach({t},function(o) o.x='a' end)"), "whole|string");
  EXPECT_EQ(type_of("t.x", "t={x=1} unpack(pack(t)).x='a'"), "whole|string");
}

TEST(Inference, FollowsMetamethods) {
  EXPECT_EQ(type_of("t.x", "t=setmetatable({},{__index={x='a'}})"), "string");
  EXPECT_EQ(type_of("t+1", "t=setmetatable({},{__add=function() return 'a' end})"), "string");
  EXPECT_EQ(type_of("u.x", "u={x=1} setmetatable({},{__newindex=u}).x='a'"), "whole|string");
  EXPECT_EQ(type_of("t.x", "t=setmetatable({x={}},{__mode='v'})"), "table|nil");
  EXPECT_EQ(type_of("x", "x=1 printh(setmetatable({},{__tostring=function() x='a' end}))"),
            "whole|string");
}

TEST(Inference, FollowsCoroutinesAndCallbacks) {
  EXPECT_EQ(type_of("x", "x=1 coresume(cocreate(function() x=yield() end),'a')"),
            "whole|string|nil");
  EXPECT_EQ(type_of("x", "x=1 menuitem(1,'a',function() x=true end) flip()"), "whole|true");
  EXPECT_EQ(type_of("x", "x=1 _ENV[chr(@0)]=true"), "whole|true|nil");
}

TEST(Inference, NarrowsAfterATest) {
  const std::string maybe = "local m=btn(0) and {} or nil";
  EXPECT_EQ(type_of("m", maybe), "table|nil");
  EXPECT_EQ(type_of("m", maybe + " if not m then return end"), "table");
  EXPECT_EQ(type_of("m", maybe + " local y=m.x"), "table");
}

TEST(Inference, AssumesNothingOfABuiltinThatHasNoModel) {
  std::vector<ir::Builtin> builtins(ir::builtins().begin(), ir::builtins().end());
  for (const ir::Builtin& builtin : builtins) {
    EXPECT_TRUE(builtin.model != lib::Model::kUndeclared || !builtin.passes_values())
        << builtin.name << " needs a model";
  }
  builtins[ir::find_builtin("add").value()].model = lib::Model::kUndeclared;
  ir::Program calls_it = ir::lowered("t={} add(t,t) x=t[1]");
  EXPECT_EQ(infer_types(calls_it, builtins).why_not, "the builtin 'add' has no model");
  for (const ir::Global& global : calls_it.globals) {
    EXPECT_EQ(global.kinds, ir::kind::kAny) << global.name;
  }
  ir::Program does_not = ir::lowered("t={} del(t,flr(1))");
  EXPECT_TRUE(infer_types(does_not, builtins).heap);
}

TEST(Inference, KnowsEachOfATuplesItems) {
  const std::string tuple = "t={@0,'a',{}} ";
  EXPECT_EQ(type_of("t[1]", tuple), "whole");
  EXPECT_EQ(type_of("t[2]", tuple + "t[1]=nil"), "string");
  EXPECT_EQ(type_of("t[4]", tuple + "t[4]=1 flip()"), "whole|nil");
  EXPECT_EQ(type_of("t[1]", tuple + "t[@0]=true"), "whole|true");
  for (const char* mover : {"deli(t)", "del(t,1)", "add(t,1,1)"}) {
    EXPECT_EQ(type_of("t[1]", tuple + mover), "whole|string|table|nil") << mover;
  }
}

TEST(Inference, KnowsWhatAConstantStringSplitsInto) {
  EXPECT_EQ(type_of("split'1,-2,0x10'[@0]"), "whole|nil");
  EXPECT_EQ(type_of("split'1,2.5'[@0]"), "number|nil");
  EXPECT_EQ(type_of("split'1,,2'[@0]"), "whole|string|nil");
  EXPECT_EQ(type_of("split('1,2',',',false)[@0]"), "string|nil");
}

TEST(Inference, TellsTwoCallsOfABuiltinOnOneLineApart) {
  EXPECT_EQ(type_of("a[1]", "a,b=split'1,2',split'x,y'"), "whole");
}

TEST(Inference, FollowsRowsThatAreSplitTwice) {
  std::string rows = "0,0";
  for (int row = 1; row < 100; ++row) {
    rows += "|" + std::to_string(row) + ",1";
  }
  EXPECT_EQ(type_of("x", "x=0 for s in all(split('" + rows + "','|')) do x=split(s)[2] end"),
            "whole");
}

TEST(Inference, KeepsAConstantKeyApartFromTheOtherFields) {
  EXPECT_EQ(type_of("t.x", "t={x=1} local k='y' t[k]='s'"), "whole");
  EXPECT_EQ(type_of("t.x", "t={x=1} local k='x' t[k]='s' flip()"), "whole|string");
}

TEST(Inference, CopiesATableFieldByField) {
  const auto x_after = [](const std::string& body, const std::string& before = "") {
    return type_of("b.x",
                   "a={x=1,y='a'} b={x=2} " + before + " for k,v in pairs(a) do " + body + " end");
  };
  EXPECT_EQ(x_after("b[k]=v"), "whole");
  EXPECT_EQ(x_after("b[k]=true"), "whole|true");
  EXPECT_EQ(x_after("b[k]=v", "a[chr(@0)]=true"), "whole|true");
  EXPECT_EQ(x_after("if(btn(0)) k='x'\nb[k]=v"), "whole|string");
  EXPECT_EQ(x_after("if(btn(0)) v=true\nb[k]=v"), "whole|string|true");
  EXPECT_EQ(type_of("b.x", "b={x=2} for k in pairs{y=1} do b[k]=true end"), "whole");
}

TEST(Inference, FollowsAKeyThatIsOneOfAFewStrings) {
  const std::string object = "o={x=1,y=2,name='a'} ";
  EXPECT_EQ(type_of("o[btn(0) and 'x' or 'y']", object), "whole");
  EXPECT_EQ(type_of("o.name", object + "for k in all(split'x,y') do o[k]=0.5 end"), "string");
  EXPECT_EQ(type_of("o.name", object + "o[btn(0) and 'x' or chr(@0)]=0.5"), "number|string");
}

TEST(Inference, KnowsThePlaceOfEachItemThatIsSplitOrUnpacked) {
  EXPECT_EQ(type_of("b", "a,b=unpack(split'x,2')"), "whole");
  EXPECT_EQ(type_of("b", "a,b=unpack(split(btn(0) and 'x,2' or 'y'))"), "whole|nil");
  EXPECT_EQ(type_of("b", "a,b=unpack(split('1;2',';',false))"), "string");
  EXPECT_EQ(type_of("b", "a,b=unpack(split(chr(@0)))"), "number|string|nil");
}

TEST(Inference, KnowsWhatIsSureToBeInherited) {
  const std::string classes =
      "base={w=1} base.__index=base "
      "function base:extend(c) c.__index=c return setmetatable(c,self) end "
      "kind=base:extend{h=2} ";
  EXPECT_EQ(type_of("o.w", classes + "o=setmetatable({},kind)"), "whole");
  EXPECT_EQ(type_of("o.w", classes + "o={} if(btn(0)) setmetatable(o,kind)\n"), "whole|nil");
  EXPECT_EQ(type_of("o.h", classes + "o=setmetatable({},btn(0) and kind or base)"), "whole|nil");
}

TEST(Inference, NarrowsAfterATestOfType) {
  EXPECT_EQ(type_of("y", "local x=btn(0) and {} or 1 y=0 if(type(x)~='table') y=x\n"), "whole");
}

}  // namespace
}  // namespace cw::opt
