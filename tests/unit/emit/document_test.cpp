#include "compiler/emit/document.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

namespace cw::emit {
namespace {

constexpr size_t kNarrow = 40;

Document word(char letter, size_t size) { return std::string(size, letter); }

TEST(Document, StaysOnOneLineIfItFits) {
  const Document call = "f" + in_parentheses({word('a', 16), word('b', 16)}) + ";";
  EXPECT_EQ(call.lines(2, kNarrow), "  f(aaaaaaaaaaaaaaaa, bbbbbbbbbbbbbbbb);\n");
  EXPECT_EQ(call.lines(2, kUnlimitedColumns), call.lines(2, kNarrow));
}

TEST(Document, KeepsWhatFollowsAListWithItsLastItem) {
  const Document call = "f" + in_parentheses({word('a', 17), word('b', 18)}) + ") {";
  EXPECT_EQ(call.lines(0, kNarrow),
            "f(aaaaaaaaaaaaaaaaa,\n"
            "  bbbbbbbbbbbbbbbbbb)) {\n");
}

TEST(Document, BreaksAnOuterListFirst) {
  const Document inner = "g" + in_parentheses({word('b', 10), word('c', 10)});
  EXPECT_EQ(("f" + in_parentheses({word('a', 20), inner, "d"})).lines(0, kNarrow),
            "f(aaaaaaaaaaaaaaaaaaaa,\n"
            "  g(bbbbbbbbbb, cccccccccc), d)\n");
}

TEST(Document, MovesAValueToTheNextLineOnlyIfThatHelps) {
  const auto assigned = [](size_t size) {
    return hanging("target = ", "f" + in_parentheses({word('a', size), word('b', size)}));
  };
  EXPECT_EQ(assigned(15).lines(0, kNarrow),
            "target =\n"
            "    f(aaaaaaaaaaaaaaa, bbbbbbbbbbbbbbb)\n");
  EXPECT_EQ(assigned(16).lines(0, kNarrow),
            "target = f(aaaaaaaaaaaaaaaa,\n"
            "           bbbbbbbbbbbbbbbb)\n");
}

TEST(Document, NeverBreaksText) {
  const std::string text = "\"" + std::string(30, ' ') + ", " + std::string(30, 'x') + "\"";
  EXPECT_EQ(("f" + in_parentheses({text})).lines(0, kNarrow), "f(" + text + ")\n");
}

TEST(Document, TakesAnyDepthOfNesting) {
  constexpr size_t kDepth = 200000;
  Document nested;
  for (size_t level = 0; level < kDepth; ++level) {
    nested.open(Document::Group::kAligned);
  }
  for (size_t level = 0; level < kDepth; ++level) {
    nested.append("a + ");
    nested.allow_break();
    nested.append("b");
    nested.close();
  }
  EXPECT_EQ(std::ranges::count(nested.lines(), 'b'), kDepth);
}

}  // namespace
}  // namespace cw::emit
