// Each cart in carts/ has its warnings in comments: `--> MESSAGE` beside the line, once for each.

#include "compiler/check/warnings.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "compiler/cart/cart.h"
#include "compiler/check/spelling.h"
#include "compiler/syntax/parser.h"
#include "stdlib/main_loop_lua.h"

namespace cw::check {
namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

Findings findings_in(const cart::Source& source) {
  return find_warnings(syntax::parse(source, lib::kMainLoopLua), source, {"lost", "#lost"});
}

std::string on_line(const cart::Source& source, size_t offset, std::string_view message) {
  return std::to_string(source.locate(offset).line) + ": " + std::string(message);
}

Lines found(const cart::Source& source) {
  Lines lines;
  for (const Warning& warning : findings_in(source).warnings) {
    lines.push_back(on_line(source, warning.offset, warning.message));
  }
  return lines;
}

Lines expected(const cart::Source& source) {
  constexpr std::string_view kMark = " --> ";
  const std::string_view text = source.text();
  Lines lines;
  for (size_t mark = text.find(kMark); mark != std::string_view::npos;) {
    const size_t start = mark + kMark.size();
    mark = text.find(kMark, start);
    const size_t end = std::min(mark, text.find('\n', start));
    lines.push_back(on_line(source, start, text.substr(start, end - start)));
  }
  return lines;
}

TEST(Warnings, AreThoseInEachCartsComments) {
  size_t count = 0;
  for (const auto& file : fs::directory_iterator(PROJECT_ROOT "/tests/unit/check/carts")) {
    const cart::Source source = cart::load(file.path().string()).source;
    EXPECT_EQ(found(source), expected(source)) << file.path();
    ++count;
  }
  EXPECT_GT(count, 0U);
}

TEST(Warnings, PointAtTheOperationThatFails) {
  const cart::Source source("a.p8", "u={} x=1+2*3+u");
  const std::vector<Warning> warnings = findings_in(source).warnings;
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_EQ(source.text().substr(warnings.front().offset), "+u");
}

TEST(Spelling, CountsASwapAsOneSlip) {
  EXPECT_EQ(edit_distance("score", "score"), 0U);
  EXPECT_EQ(edit_distance("score", "socre"), 1U);
  EXPECT_EQ(edit_distance("score", "core"), 1U);
  EXPECT_EQ(edit_distance("score", "stores"), 2U);
  EXPECT_EQ(edit_distance("", "abc"), 3U);
}

TEST(Spelling, PrefersTheNearerNameAndThenTheCommoner) {
  Dictionary dictionary;
  dictionary.add("shake", 1);
  dictionary.add("shape", 5);
  dictionary.add("Shale", 0);
  dictionary.add("whole", 9);
  EXPECT_EQ(dictionary.near("shale"), (std::vector<std::string_view>{"Shale", "shape", "shake"}));
  EXPECT_EQ(dictionary.nearest("shovel"), "");
}

}  // namespace
}  // namespace cw::check
