#include "compiler/syntax/parser.h"

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "compiler/cart/error.h"
#include "compiler/syntax/printer.h"
#include "compiler/syntax/walk.h"
#include "runtime/lua/p8scii.h"

namespace cw::syntax {
namespace {

Chunk parse_text(std::string_view code, std::string_view suffix = {}) {
  return parse(cart::Source("a.p8", lua::utf8_to_p8scii(code)), suffix);
}

std::string tree(std::string_view code) { return print(parse_text(code)); }

const Expression& first_value(const Chunk& chunk) {
  return std::get<Return>(chunk.main->body.back().node).values.front();
}

std::string prefix_form(const std::string& expression) {
  const std::string text = tree("local a,b,c return " + expression);
  const size_t start = text.find("return ") + std::string_view("return ").size();
  return text.substr(start, text.size() - start - 1);
}

uint32_t numeral(const std::string& text) {
  return std::get<Number>(first_value(parse_text("return " + text)).node).value.bits();
}

std::string literal(const std::string& text) {
  return std::get<String>(first_value(parse_text("return " + text)).node).value;
}

std::string report(std::string_view code) {
  try {
    parse_text(code);
  } catch (const cart::CartError& error) {
    return error.what();
  }
  return "accepted";
}

std::string fault(std::string_view code) {
  const std::string text = report(code);
  return text.substr(0, text.find('\n'));
}

std::string repeated(std::string_view text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) {
    result += text;
  }
  return result;
}

const Variable& variable(const Function& function, std::string_view name) {
  for (const auto& candidate : function.variables) {
    if (candidate->name == name) return *candidate;
  }
  throw std::out_of_range("no such variable");
}

TEST(Lexer, NumeralsTruncateAndWrap) {
  EXPECT_EQ(numeral("0.1"), 0x0000'1999);
  EXPECT_EQ(numeral("0.000023"), 1);
  EXPECT_EQ(numeral("0.00001"), 0);
  EXPECT_EQ(numeral("0.0000152587890625"), 1);
  EXPECT_EQ(numeral("0.0000152587890624"), 0);
  EXPECT_EQ(numeral("32768"), 0x8000'0000);
  EXPECT_EQ(numeral("65536"), 0);
  EXPECT_EQ(numeral("5."), 0x0005'0000);
  EXPECT_EQ(numeral("0xf.f"), 0x000f'f000);
  EXPECT_EQ(numeral("0x.004"), 0x0000'0040);
  EXPECT_EQ(numeral("0x12345.6789a"), 0x2345'6789);
  EXPECT_EQ(numeral("0B10.01"), 0x0002'4000);
}

TEST(Lexer, NumeralsEndAtTheFirstOtherByte) {
  EXPECT_EQ(tree("a=20k=1"), tree("a=20 k=1"));
  EXPECT_EQ(tree("x=1e2e3=1"), tree("x=1 e2e3=1"));
  EXPECT_EQ(tree("x=0x1fand=2"), tree("x=0x1fa nd=2"));
  EXPECT_EQ(tree("for i=.5,46do x=.03and 5or 1end"), tree("for i=.5,46 do x=.03 and 5 or 1 end"));
}

TEST(Lexer, Strings) {
  EXPECT_EQ(literal(R"("\*\#\-\|\+\^\a\b\t\n\v\f\r\\\"\'")"), "\1\2\3\4\5\6\a\b\t\n\v\f\r\\\"'");
  EXPECT_EQ(literal(R"('\0141\x41\0')"), std::string("\0161A\0", 4));
  EXPECT_EQ(literal("'a\\z  \n b\\\nc'"), "ab\nc");
  EXPECT_EQ(literal("[==[\na]]\r\n\\n]==]"), "a]]\n\\n");
  EXPECT_EQ(literal("'⬅️'"), "\x8b");
}

TEST(Lexer, CommentsAndGlyphNames) {
  EXPECT_EQ(tree("x=4//2\ny=1 --[=[ ]] ]=] z=2 //[[\nw=3 --"), tree("x=4 y=1 z=2 w=3"));
  EXPECT_EQ(tree("⬅️x=❎then"), "set $⬅️x = $❎then\n");
}

TEST(Lexer, LongBracketsNestOnlyInOldCarts) {
  cart::Source source("a.p8", "--[[ f([[a]]) ]] x=[[b[[c]]]]");
  source.set_version(36);
  EXPECT_EQ(print(parse(source)), "set $x = \"b[[c]]\"\n");
  source.set_version(42);
  EXPECT_THROW(parse(source), cart::CartError);
}

TEST(Lexer, CountsTokensAsTheConsoleDoes) {
  EXPECT_EQ(parse_text("local a,b=f(t.x,{1}); -- note").token_count, 9);
  EXPECT_EQ(parse_text("::l:: function f() end").token_count, 4);
  EXPECT_EQ(parse_text("a=-1").token_count, 3);
  EXPECT_EQ(parse_text("a=- 1").token_count, 4);
  EXPECT_EQ(parse_text("a=b-1").token_count, 5);
  EXPECT_EQ(parse_text("a=b..-1").token_count, 6);
  EXPECT_EQ(parse_text("a={b=1}", "hidden()").token_count, 6);
}

TEST(Expressions, Precedence) {
  EXPECT_EQ(prefix_form("a or b and c<1|2^^3&4<<5 ..6+7*-8^9"),
            "(or a (and b (< c (| 1 (^^ 2 (& 3 (<< 4 (.. 5 (+ 6 (* 7 (- (^ 8 9))))))))))))");
  EXPECT_EQ(prefix_form("a-b-c"), "(- (- a b) c)");
  EXPECT_EQ(prefix_form("a..b..c"), "(.. a (.. b c))");
  EXPECT_EQ(prefix_form("a^b^-c"), "(^ a (^ b (- c)))");
  EXPECT_EQ(prefix_form("a^b*c"), "(* (^ a b) c)");
  EXPECT_EQ(prefix_form("@a^^6"), "(^^ (@ a) 6)");
  EXPECT_EQ(prefix_form("a %%b~~c"), "(^^ (% a (% b)) (~ c))");
  EXPECT_EQ(prefix_form("a&15!=$b"), "(~= (& a 15) ($ b))");
  EXPECT_EQ(prefix_form("a>>>b>><c<<>1"), "(<<> (>>< (>>> a b) c) 1)");
}

TEST(Expressions, SuffixesAndTables) {
  EXPECT_EQ(prefix_form("a.x[b]:m'y'{}"), R"((call (call (index (index a "x") b):m "y") (table)))");
  EXPECT_EQ(prefix_form("(a())"), "(one (call a))");
  EXPECT_EQ(prefix_form("{a,a=1;[a]=2,a==b,}"), R"((table a "a"=1 a=2 (== a b)))");
}

TEST(Shorthand, MeansItsLongForm) {
  constexpr std::pair<std::string_view, std::string_view> kForms[] = {
      {"if(a)b=1 c=2\nd=3", "if(a)then b=1 c=2 end d=3"},
      {"if(a)b=1 else b=2 c=3", "if(a)then b=1 else b=2 c=3 end"},
      {"if(a)x=1 elseif b then x=2\ny=1", "if(a)then x=1 elseif b then x=2 end y=1"},
      {"if(a)if(b)x=1 else x=2 else x=3", "if(a)then if(b)then x=1 else x=2 end else x=3 end"},
      {"if a then if(b)x=1\nelse x=2 end", "if a then if(b)then x=1 end else x=2 end"},
      {"for i=1,3 do if(a)if(b)x=1 end y=1",
       "for i=1,3 do if(a)then if(b)then x=1 end end end y=1"},
      {"if(a)if b then x=1 end y=1", "if(a)then if b then x=1 end y=1 end"},
      {"repeat if(a)x=9 until b", "repeat if(a)then x=9 end until b"},
      {"if(a)return\nf()", "if(a)then return end f()"},
      {"if(a)x=y\n(f)()", "if(a)then x=y end (f)()"},
      {"if(a)f(1,\n2)\ng()", "if(a)then f(1,2) end g()"},
      {"if(a and\nb)x=1", "if(a and b)then x=1 end"},
      {"if (a) or b then\nx=1 end", "if (a) or b then x=1 end"},
      {"if(a)<2x=1\ny=2", "if(a)<2 then x=1 end y=2"},
      {"while(a)or b x=1\ny=2", "while(a)or b do x=1 end y=2"},
      {"if a do\nx=1 elseif b do end", "if a then x=1 elseif b then end"},
      {"while(c);\nx=1", "while(c)do end x=1"},
      {"while(c)x=1 y=2 -- note\nz=3", "while(c)do x=1 y=2 end z=3"},
      {"x=1?a,b\n(f)()", "x=1 print(a,b);(f)()"},
      {"?[[a\nb]],1", "print('a\\nb',1)"},
      {"?\nx=1", "print() x=1"},
      {"w=?'hi'\n+1", "w=print('hi')+1"},
      {"x=a!=b", "x=a~=b"},
      {"local x+=a*b", "local x=x+a*b"},
  };
  for (const auto& [shorthand, long_form] : kForms) {
    EXPECT_EQ(tree(shorthand), tree(long_form)) << shorthand;
  }
}

TEST(Statements, CompoundAssignmentTakesAWholeExpression) {
  EXPECT_EQ(tree("t.x>>>=a+\nb"), "set (index $t \"x\") >>>= (+ $a $b)\n");
}

TEST(Statements, FunctionsAreNamed) {
  EXPECT_EQ(tree("function a.b:c(x,...) end"),
            "set (index (index $a \"b\") \"c\") = function a.b:c ( self x ... )\nend\n");
  EXPECT_EQ(tree("a.b=function() end"), "set (index $a \"b\") = function a.b ( )\nend\n");
  EXPECT_EQ(tree("t={f=function() end}"), "set $t = (table \"f\"=function f ( )\nend)\n");
}

TEST(Names, FindTheInnermostDeclaration) {
  EXPECT_EQ(tree("local x=x do local x=x end return x"),
            "local x = $x\ndo\n  local x#2 = x\nend\nreturn x\n");
  EXPECT_EQ(tree("repeat local x until x y=x"), "repeat\n  local x\nuntil x\nset $y = $x\n");
  EXPECT_EQ(tree("for i=i,2 do f(i) end"), "for i = $i 2\n  (call $f i)\nend\n");
  EXPECT_EQ(tree("local _ENV=t x=flr(y)"),
            "local _ENV#2 = $t\nset _ENV#2$x = (call flr _ENV#2$y)\n");
}

TEST(Names, RecordCapturesAndAssignments) {
  const Chunk chunk = parse_text(
      "local a,b,c local function f() return function() b=a f() end end c+=1 function add() end");
  const Function& main = *chunk.main;
  EXPECT_TRUE(variable(main, "a").is_captured && !variable(main, "a").is_reassigned);
  EXPECT_TRUE(variable(main, "b").is_captured && variable(main, "b").is_reassigned);
  EXPECT_TRUE(!variable(main, "c").is_captured && variable(main, "c").is_reassigned);
  EXPECT_TRUE(variable(main, "f").is_captured && !variable(main, "f").is_reassigned);
  EXPECT_TRUE(variable(main, "add").is_reassigned);
  EXPECT_FALSE(variable(main, "del").is_used);
  EXPECT_EQ(chunk.builtins.size(), 58);
  EXPECT_EQ(std::get<LocalFunction>(main.body[1].node).function->captures.size(), 3);
}

TEST(Suffix, SeesTopLevelLocalsEvenAfterAReturn) {
  const Chunk chunk = parse_text("local function _draw() end return", "return _draw");
  EXPECT_TRUE(chunk.main->body.back().position.hidden);
  EXPECT_EQ(std::get<LocalName>(first_value(chunk).node).variable, &variable(*chunk.main, "_draw"));
}

TEST(Suffix, DoesNotSeeALocalThatWasJumpedOver) {
  const Chunk chunk = parse_text("goto done local _draw ::done::", "return _draw");
  EXPECT_TRUE(std::holds_alternative<FreeName>(first_value(chunk).node));
}

TEST(Jumps, FindTheInnermostLabel) {
  EXPECT_EQ(tree("::a:: do goto a ::a:: end goto a"),
            "::a::\ndo\n  goto a\n  ::a::\nend\ngoto a back\n");
  EXPECT_EQ(report("while a do goto continue local x ::continue:: ; end"), "accepted");
}

TEST(Errors, NameThePlaceAndTheCause) {
  constexpr std::pair<std::string_view, std::string_view> kFaults[] = {
      {"x=1\nif x then\ny=2",
       "2:1: error: unclosed 'if': expected 'end' before the end of the code"},
      {"if(a)x=1 end", "1:10: error: unexpected 'end': no block is open here"},
      {"if a x=1", "1:6: error: expected 'then', found 'x'"},
      {"if(a)or b\nx=1 end", "2:1: error: expected 'then', found 'x'"},
      {"while c then end", "1:9: error: expected 'do', found 'then'"},
      {"x=)", "1:3: error: expected an expression, found ')'"},
      {"x\ny=1", "1:1: error: this is not a statement: expected an assignment or a call"},
      {"f()=1", "1:2: error: only a variable or a table's field can be assigned to"},
      {"return 1 x=2", "1:10: error: expected the block to end after 'return', found 'x'"},
      {"function f() return ... end", "1:21: error: cannot use '...' outside a vararg function"},
      {"x='a\nb'", "1:3: error: unclosed string"},
      {"x='\\q'", "1:4: error: invalid escape sequence '\\q'"},
      {"x='\\256'", "1:4: error: decimal escape is above 255"},
      {"x=1 --[[", "1:5: error: unclosed long comment: expected ']]'"},
      {"x=1..2", "1:3: error: malformed number (to join it to a string, put a space before '..')"},
      {"x=!y", "1:3: error: unexpected character '!'"},
      {"while a do f=function() break end end", "1:25: error: 'break' is not inside a loop"},
      {"do ::a:: end goto a", "1:14: error: no visible label 'a' for goto"},
      {"::a:: function f() goto a end", "1:20: error: no visible label 'a' for goto"},
      {"::a:: ::a::", "1:7: error: label 'a' is already defined in this block"},
      {"goto a local x ::a:: f()", "1:1: error: goto 'a' jumps into the scope of local 'x'"},
      {"repeat goto a local x ::a:: until x",
       "1:8: error: goto 'a' jumps into the scope of local 'x'"},
  };
  for (const auto& [code, message] : kFaults) {
    EXPECT_EQ(fault(code), "a.p8:" + std::string(message));
  }
}

std::string hint(std::string_view code) {
  constexpr std::string_view kLabel = "\nhint: ";
  const std::string text = report(code);
  const size_t label = text.find(kLabel);
  return label == std::string::npos ? "" : text.substr(label + kLabel.size());
}

TEST(Errors, HintAtSpellingsFromOtherLanguages) {
  for (const char* code :
       {"if x=1 then end", "if (x=1) f()", "if f(x)=1 then end", "while a and x=1 do end",
        "repeat until x=1", "if a then\nelseif x=1 then end"}) {
    EXPECT_EQ(hint(code), "to compare, write '=='") << code;
  }
  EXPECT_EQ(hint("if a && b then end"), "write 'and' for '&&'");
  EXPECT_EQ(hint("x=a||b"), "write 'or' for '||'");
  EXPECT_EQ(hint("if (!a) f()"), "write 'not' for '!'");
  EXPECT_EQ(hint("if a===b then end"), "write '==' for '==='");
  EXPECT_EQ(hint("p.x++"), "there is no '++'; write 'x+=1'");
  EXPECT_EQ(hint("p.x--\ny=1"), "'--' starts a comment; write 'x-=1'");
  EXPECT_EQ(hint("if a then x=1 =2 end"), "");
  EXPECT_EQ(hint("x='&&' )"), "");
}

TEST(Errors, FindAMissingEndByIndentation) {
  EXPECT_EQ(hint("function f()\n for i=1,2 do\n  if a then\n   x=1\n  y=2\n end\nend\ng()"),
            "by its indentation, the block at line 3 should end before line 5");
  EXPECT_EQ(hint("function f()\n x=1\n\nfunction g()\n y=1\nend"),
            "by its indentation, the block at line 1 should end before line 4");
  EXPECT_EQ(hint("function f()\n if a then\n  x=1\n else if b then\n  x=2\n end\nend"),
            "the 'else if' at line 4 needs an 'end' of its own; 'elseif' does not");
  EXPECT_EQ(hint("function f()\nif a then\nx=1\nend"), "");
}

TEST(Errors, ShowTheLineWithACaret) {
  EXPECT_EQ(report("x=flr(\n\tあ end"),
            "a.p8:2:4: error: expected ')' to close '(' at line 1\n"
            "    2 |  あ end\n"
            "      |     ^");
  EXPECT_LT(report(repeated("x=1 ", 1000) + ")" + repeated("x=1 ", 1000)).size(), 400);
}

TEST(Limits, NestingIsBounded) {
  EXPECT_EQ(report("x=" + repeated("(", 190) + "1" + repeated(")", 190)), "accepted");
  for (const std::string_view opener : {"x=(", "x={", "do ", "if(a)", "f(", "function f() "}) {
    const std::string code(opener.starts_with("x=") ? "x=" + repeated(opener.substr(2), 5000)
                                                    : repeated(opener, 5000));
    EXPECT_NE(fault(code).find("nested more than 200"), std::string::npos) << opener;
  }
}

TEST(Limits, ChainsAreBoundedAlongAnyPath) {
  for (const std::string_view link : {"+a", "..a", ".a", "()"}) {
    const std::string chain = repeated(link, 6000);
    EXPECT_EQ(report("x={a" + chain + ",a" + chain + "} y=a" + chain), "accepted");
    EXPECT_NE(fault("x=(a" + chain + ")" + chain).find("too long"), std::string::npos) << link;
  }
}

TEST(Walker, ReachesEveryChildInSourceOrder) {
  struct NameCollector : Walker {
    using Walker::visit;
    void visit(const Expression& expression) override {
      if (const auto* name = std::get_if<FreeName>(&expression.node)) names += name->name;
      Walker::visit(expression);
    }
    std::string names;
  } collector;
  collector.visit(*parse_text(R"(
    a[b],c=d(e),f:m(-g) h+=(i) local _={[j]=k+l}
    if m then n() elseif o then else p() end
    while q do repeat r() until s end
    for _=t,u,v do for _ in w do local function _() do return function() x() end end end end end)")
                       .main);
  EXPECT_EQ(collector.names, "abcdefghijklmnopqrstuvwx");
}

}  // namespace
}  // namespace cw::syntax
