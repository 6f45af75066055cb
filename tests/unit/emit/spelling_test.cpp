#include "compiler/emit/spelling.h"

#include <gtest/gtest.h>

#include <string>

#include "compiler/emit/names.h"
#include "compiler/emit/printer.h"

namespace cw::emit {
namespace {

std::string text_of(const Expression& expression) { return print(expression).unbroken(); }

TEST(Names, AreLowerCaseIdentifiersWhateverTheBytes) {
  EXPECT_EQ(plain_identifier("__LINE__"), "line");
  EXPECT_EQ(plain_identifier("a.b:c"), "a_b_c");
  EXPECT_EQ(plain_identifier("9\x92*/"), "n9");
  EXPECT_EQ(plain_identifier("\x92"), "value");
  EXPECT_LT(plain_identifier(std::string(5000, 'x')).size(), 50U);
}

TEST(Names, GetASuffixOnlyWhenTheyClash) {
  Names names(Names::Use::kHidesRuntime);
  EXPECT_EQ(names.claim("x"), "x");
  EXPECT_EQ(names.claim("x_2"), "x_2");
  EXPECT_EQ(names.claim("X"), "x_3");
  names.release("x_3");
  names.release("x_2");
  EXPECT_EQ(names.claim("x"), "x_2");
  EXPECT_EQ(names.claim("class"), "class_");
  EXPECT_EQ(names.claim("errno"), "errno_");
  EXPECT_EQ(names.claim("frame"), "frame_");
  EXPECT_EQ(Names().claim("frame"), "frame");
}

TEST(Spelling, AnyBytesStayInsideTheirString) {
  EXPECT_EQ(string_literal("a b*/"), R"("a b*/")");
  EXPECT_EQ(string_literal("\"\\\n?"), R"("\042\134\012\077")");
  EXPECT_EQ(string_literal(std::string("\0001\3777", 4)), R"("\0001\3777")");
}

TEST(NumberLiterals, AreShortAndTyped) {
  using enum Representation;
  EXPECT_EQ(text_of(number_literal(Fixed(3), kFixed)), "3_w");
  EXPECT_EQ(text_of(convert(number_literal(Fixed(3), kValue), kBool)), "(3_v).is_truthy()");
  EXPECT_EQ(text_of(convert(number_literal(Fixed(-3), kValue), kValue)), "Value(-3_w)");
  EXPECT_EQ(text_of(number_literal(Fixed::from_raw(0x1999), kFixed)), "0.1_f");
  EXPECT_EQ(text_of(prefix("-", number_literal(Fixed::from_raw(-0x18000), kFixed), kFixed)),
            "-(-1.5_f)");
}

// A target's long double may be no more than a double, so that is what reads them here.
TEST(NumberLiterals, EveryFractionReadsBack) {
  for (const int64_t whole : {0, 32767, -32768}) {
    for (int64_t raw = whole * Fixed::kOne; raw < (whole + 1) * Fixed::kOne; ++raw) {
      const std::string text =
          text_of(number_literal(Fixed::from_raw(raw), Representation::kFixed));
      ASSERT_EQ(static_cast<int64_t>(std::stod(text) * Fixed::kOne), raw) << text;
    }
  }
}

}  // namespace
}  // namespace cw::emit
