// The expected values are the console's.
#include "stdlib/math.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <vector>

#include "runtime/lua/numerals.h"
#include "tests/unit/lua/idle_chunk.h"

namespace cw::lib {
namespace {

Fixed number(const char* text) { return lua::parse_number(text).value(); }

TEST(Math, Sine) {
  EXPECT_EQ(sin(number("0.25")).bits(), 0xffff0000U);
  EXPECT_EQ(sin(number("0.1")).bits(), 0xffff698fU);
  EXPECT_EQ(sin(number("-0.7")).bits(), 0xffff0c86U);
  EXPECT_EQ(sin(number("0x0.101")).bits(), 0xffff9dacU);
  EXPECT_EQ(cos(number("0.1")).bits(), 0xcf22U);
  EXPECT_EQ(cos(Fixed()).bits(), 0x10000U);
}

TEST(Math, SineTableIsCorrectlyRounded) {
  for (size_t i = 0; i < kQuarterSine.size(); ++i) {
    const double sine = std::sin(static_cast<double>(i) * std::numbers::pi / 8192);
    ASSERT_EQ(kQuarterSine[i], std::lround(sine * Fixed::kOne)) << i;
  }
}

TEST(Math, Arctangent) {
  const auto angle = [](const char* dx, const char* dy) {
    return atan2(number(dx), number(dy)).raw();
  };
  EXPECT_EQ(angle("0", "0"), 0x4000);
  EXPECT_EQ(angle("1", "0"), 0);
  EXPECT_EQ(angle("0", "-1"), 0x4000);
  EXPECT_EQ(angle("-1", "0"), 0x8000);
  EXPECT_EQ(angle("0", "1"), 0xc000);
  EXPECT_EQ(angle("1", "1"), 0xe000);
  EXPECT_EQ(angle("3", "4"), 0xda38);
  EXPECT_EQ(angle("-1", "0.5"), 0x92e4);
  EXPECT_EQ(angle("2", "1"), 0xed1c);
  EXPECT_EQ(angle("1", "2"), 0xd2e4);
  EXPECT_EQ(angle("1", "0x8000"), 0x4000);
}

TEST(Math, RandomNumbers) {
  const auto draws = [](int32_t seed, const std::vector<int32_t>& ranges) {
    srand(Fixed(seed));
    std::vector<uint32_t> drawn;
    drawn.reserve(ranges.size());
    for (const int32_t range : ranges) {
      drawn.push_back(rnd(Value(Fixed(range))).number().bits());
    }
    return drawn;
  };
  using Bits = std::vector<uint32_t>;
  EXPECT_EQ(draws(0, {1, 1}), (Bits{0x8474, 0x5724}));
  EXPECT_EQ(draws(1, {1, 1, 1}), (Bits{0x14b7, 0xfd18, 0x97e2}));
  EXPECT_EQ(draws(42, {100, 100}), (Bits{0x10ec81, 0x520866}));
  EXPECT_EQ(draws(-500, {1}), (Bits{0x9e93}));
  EXPECT_EQ(draws(99, {1, 0, -10}), (Bits{0x1e3b, 0, 0xe9c32b6d}));
}

TEST(Math, RandomItems) {
  const lua::IdleChunk chunk;
  Table* items = Table::make();
  for (int32_t item = 1; item <= 10; ++item) {
    items->append(Fixed(item));
  }
  srand(Fixed(1));
  for (const int32_t expected : {3, 10, 8, 7, 9, 3, 3, 3}) {
    EXPECT_EQ(rnd(Value(items)).number().to_int(), expected);
  }
}

TEST(Atan2, HasTheRoundedAngleOfEverySlope) {
  for (int32_t slope = 0; slope <= 2048; ++slope) {
    const double turns = std::atan(slope / 2048.0) / (2 * std::numbers::pi);
    ASSERT_EQ(atan2(Fixed(2048), Fixed(-slope)).raw(), std::lround(turns * Fixed::kOne)) << slope;
  }
}

}  // namespace
}  // namespace cw::lib
