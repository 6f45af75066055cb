#include "compiler/emit/spelling.h"

#include <gtest/gtest.h>

#include <string>

#include "compiler/emit/expression.h"

namespace cw::emit {
namespace {

TEST(Spelling, AnyNameBecomesAPlainIdentifier) {
  EXPECT_EQ(identifier("class", 3), "class_3");
  EXPECT_EQ(identifier("__LINE__", 4), "line_4");
  EXPECT_EQ(identifier("a.b:c", 5), "a_b_c_5");
  EXPECT_EQ(identifier("9\x92*/", 6), "t_6");
  EXPECT_NE(identifier("x_1", 2), identifier("x", 12));
  EXPECT_LT(identifier(std::string(5000, 'x'), 7).size(), 50U);
}

TEST(Spelling, AnyBytesStayInsideTheirString) {
  EXPECT_EQ(string_literal("a b*/"), R"("a b*/")");
  EXPECT_EQ(string_literal("\"\\\n?"), R"("\042\134\012\077")");
  EXPECT_EQ(string_literal(std::string("\0001\3777", 4)), R"("\0001\3777")");
}

TEST(NumberLiterals, AreShortAndTyped) {
  using enum Representation;
  EXPECT_EQ(number_literal(Fixed(3), kFixed).text, "3_w");
  EXPECT_EQ(number_literal(Fixed(3), kValue).wrapped(), "(3_v)");
  EXPECT_EQ(number_literal(Fixed(-3), kValue).value(), "Value(-3_w)");
  EXPECT_EQ(number_literal(Fixed::from_raw(0x1999), kFixed).text, "0.1_f");
  EXPECT_EQ(number_literal(Fixed::from_raw(-0x18000), kFixed).wrapped(), "(-1.5_f)");
}

// A target's long double may be no more than a double, so that is what reads them here.
TEST(NumberLiterals, EveryFractionReadsBack) {
  for (const int64_t whole : {0, 32767, -32768}) {
    for (int64_t raw = whole * Fixed::kOne; raw < (whole + 1) * Fixed::kOne; ++raw) {
      const std::string text = number_literal(Fixed::from_raw(raw), Representation::kFixed).text;
      ASSERT_EQ(static_cast<int64_t>(std::stod(text) * Fixed::kOne), raw) << text;
    }
  }
}

}  // namespace
}  // namespace cw::emit
