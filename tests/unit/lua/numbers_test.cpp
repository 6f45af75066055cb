#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "runtime/lua/fixed.h"
#include "runtime/lua/numerals.h"
#include "runtime/lua/quick.h"
#include "runtime/lua/whole.h"

namespace cw::lua {
namespace {

constexpr int64_t kOne = 65536;
constexpr int64_t kMax = INT32_MAX;
constexpr int64_t kMin = INT32_MIN;
constexpr int kPairsPerCase = 50;

Fixed raw(int64_t bits) { return Fixed::from_raw(bits); }

int64_t floored_quotient(int64_t a, int64_t b) { return a / b - (a % b < 0 ? 1 : 0); }

int64_t wrapped(int64_t wide) {
  constexpr int64_t kRange = int64_t{1} << 32;
  return wide - floored_quotient(wide - kMin, kRange) * kRange;
}

// Any bits, and often a whole number or one beside a power of two.
int64_t some_raw() {
  const int64_t bits = *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<int32_t>());
  const auto pick = static_cast<uint32_t>(bits);
  switch (pick % 4) {
    case 0:
      return wrapped(bits / 4 % 70 * kOne);
    case 1:
      return wrapped((bits < 0 ? -1 : 1) * (int64_t{1} << (pick / 4 % 32)) + pick / 128 % 3 - 1);
    default:
      return wrapped(bits * 3);
  }
}

template <typename Check>
bool holds_for_pairs(Check check) {
  return rc::check([&] {
    for (int pair = 0; pair < kPairsPerCase; ++pair) {
      const int64_t a = some_raw();
      check(a, some_raw());
    }
  });
}

TEST(Fixed, SumsAndProductsWrap) {
  EXPECT_TRUE(holds_for_pairs([](int64_t a, int64_t b) {
    RC_ASSERT((raw(a) + raw(b)).raw() == wrapped(a + b));
    RC_ASSERT((raw(a) - raw(b)).raw() == wrapped(a - b));
    RC_ASSERT((raw(a) * raw(b)).raw() == wrapped(floored_quotient(a * b, kOne)));
    RC_ASSERT(floor(raw(a)).raw() == floored_quotient(a, kOne) * kOne);
    RC_ASSERT(ceiling(raw(a)).raw() == wrapped(-floored_quotient(-a, kOne) * kOne));
  }));
}

TEST(Fixed, QuotientsTruncateAndSaturate) {
  EXPECT_TRUE(holds_for_pairs([](int64_t a, int64_t b) {
    int64_t quotient = a < 0 ? -kMax : kMax;
    if (b != 0) quotient = b == kOne ? a : std::clamp(a * kOne / b, -kMax, kMax);
    RC_ASSERT((raw(a) / raw(b)).raw() == quotient);
    RC_ASSERT(floor_divide(raw(a), raw(b)).raw() == floored_quotient(quotient, kOne) * kOne);

    const int64_t modulus = std::min(std::abs(b), kMax);
    const int64_t remainder = b == 0 ? 0 : a - floored_quotient(a, modulus) * modulus;
    RC_ASSERT((raw(a) % raw(b)).raw() == remainder);
  }));
}

TEST(Fixed, QuotientsAreRightAroundEachBound) {
  EXPECT_TRUE(holds_for_pairs([](int64_t nudge, int64_t b) {
    if (b == 0 || b == kOne) return;
    for (const int64_t multiple : {kOne / 4, -kOne / 4, kOne / 2, -kOne / 2}) {
      const int64_t a = wrapped(b * multiple + nudge % (2 * kOne));
      RC_ASSERT((raw(a) / raw(b)).raw() == std::clamp(a * kOne / b, -kMax, kMax));
    }
  }));
}

TEST(Fixed, ShiftsMoveOneBitAtATime) {
  EXPECT_TRUE(holds_for_pairs([](int64_t a, int64_t b) {
    const int64_t count = floored_quotient(b, kOne);
    int64_t left = a;
    int64_t right = a;
    int64_t logical = a;
    for (int64_t step = 0; step < std::min<int64_t>(std::abs(count), 40); ++step) {
      left = wrapped(left * 2);
      right = floored_quotient(right, 2);
      logical = (logical & UINT32_MAX) / 2;
    }
    RC_ASSERT(shift_left(raw(a), raw(b)).raw() == (count < 0 ? logical : left));
    RC_ASSERT(shift_right(raw(a), raw(b)).raw() == (count < 0 ? left : right));
    RC_ASSERT(shift_right_logical(raw(a), raw(b)).raw() == (count < 0 ? left : logical));

    const uint64_t spread = uint64_t{raw(a).bits()} << (count & 31);
    RC_ASSERT(rotate_left(raw(a), raw(b)).bits() == (spread & UINT32_MAX) + (spread >> 32));
    RC_ASSERT(rotate_right(rotate_left(raw(a), raw(b)), raw(b)).raw() == a);
  }));
}

TEST(Fixed, DivisionInStepsIsTheWideOne) {
  EXPECT_TRUE(holds_for_pairs([](int64_t a, int64_t b) {
    if (b == 0) return;
    const int64_t wide = std::abs(a) * kOne / std::abs(b);
    if (wide > Fixed::kMaxRaw) return;
    RC_ASSERT(divide_in_steps(magnitude_of(raw(a)), magnitude_of(raw(b))) == wide);
  }));
}

TEST(Fixed, SquareRootIsTheExactFloor) {
  EXPECT_TRUE(holds_for_pairs([](int64_t a, int64_t /*b*/) {
    const int64_t root = square_root(raw(a)).raw();
    const int64_t radicand = std::max<int64_t>(a, 0) * kOne;
    RC_ASSERT(root * root <= radicand);
    RC_ASSERT((root + 1) * (root + 1) > radicand);
    if (a >= 0) RC_ASSERT(square_root_by_bits(raw(a)).raw() == root);
  }));
}

TEST(Fixed, PowersAreTheConsoles) {
  const auto raised = [](const char* base, const char* exponent) {
    return power(parse_number(base).value(), parse_number(exponent).value()).raw();
  };
  EXPECT_EQ(raised("0", "0"), kOne);
  EXPECT_EQ(raised("0", "-1"), kMax);
  EXPECT_EQ(raised("2", "15"), kMin);
  EXPECT_EQ(raised("2", "16"), 0);
  EXPECT_EQ(raised("2", "-16"), 1);
  EXPECT_EQ(raised("2", "-0.5"), 46340);
  EXPECT_EQ(raised("9", "0.9"), 473406);
  EXPECT_EQ(raised("9", "-1"), 7281);
  EXPECT_EQ(raised("-2", "3"), -8 * kOne);
  EXPECT_EQ(raised("-2", "2.5"), 0);
  EXPECT_EQ(raised("1.1", "3"), 87225);
  EXPECT_EQ(raised("10", "5"), -2036334592);
}

TEST(Whole, GivesWhatFixedGives) {
  EXPECT_TRUE(holds_for_pairs([](int64_t first, int64_t second) {
    const Whole a(raw(first));
    const Whole b(raw(second));
    const Fixed x = a;
    const Fixed y = b;
    RC_ASSERT(Fixed(a + b) == x + y);
    RC_ASSERT(Fixed(a - b) == x - y);
    RC_ASSERT(Fixed(-a) == -x);
    RC_ASSERT(Fixed(a * b) == x * y);
    RC_ASSERT(raw(first) * b == raw(first) * y);
    RC_ASSERT(Fixed(a & b) == (x & y));
    RC_ASSERT(Fixed(a | b) == (x | y));
    RC_ASSERT(Fixed(a ^ b) == (x ^ y));
    RC_ASSERT(Fixed(floor_divide(a, b)) == floor_divide(x, y));
    RC_ASSERT(Fixed(a % b) == floor(x % y));
    RC_ASSERT(Fixed(a % Whole(7)) == x % Fixed(7));
    RC_ASSERT(Fixed(a % Whole(32767)) == x % Fixed(32767));
    RC_ASSERT(raw(first) % b == raw(first) % y);
    RC_ASSERT(raw(first) / b == raw(first) / y);
    RC_ASSERT((a < b) == (x < y));
    RC_ASSERT((a <= b) == (x <= y));
  }));
}

// Its error grows with the number, and matters most on each side of a multiple of the modulus.
TEST(Whole, MultipliesItsWayToEveryRemainder) {
  for (int32_t modulus = 1; modulus <= INT16_MAX; ++modulus) {
    const int32_t last_multiple = INT16_MAX / modulus * modulus;
    for (const int32_t a :
         {INT16_MIN, -modulus, -1, 0, last_multiple - 1, last_multiple, INT16_MAX}) {
      ASSERT_EQ(remainder_by_multiplying(Whole(a), modulus).to_int(),
                (a % modulus + modulus) % modulus)
          << a << " % " << modulus;
    }
  }
}

TEST(Whole, LoopsEndWhereFixedLoopsEnd) {
  EXPECT_TRUE(holds_for_pairs([](int64_t first, int64_t second) {
    const Whole counter(raw(first));
    for (const Fixed limit : {raw(second), raw(first + second % (4 * kOne))}) {
      for (const int32_t size : {-32768, -3, -1, 1, 3, 32767}) {
        const Whole step(size);
        RC_ASSERT(for_continues(counter, limit, step) ==
                  for_continues(Fixed(counter), limit, Fixed(step)));
        RC_ASSERT(for_continues(counter, Whole(limit), step) ==
                  for_continues(Fixed(counter), floor(limit), Fixed(step)));
      }
    }
  }));
}

TEST(Numeral, IsWrittenAsOnTheConsole) {
  const auto text = [](int64_t bits) { return std::string(Numeral(raw(bits)).text()); };
  EXPECT_EQ(text(0x6), "0");
  EXPECT_EQ(text(0x7), "0.0001");
  EXPECT_EQ(text(0xa), "0.0002");
  EXPECT_EQ(text(0x800), "0.0313");
  EXPECT_EQ(text(0x18000), "1.5");
  EXPECT_EQ(text(0x7ffffff9), "32767.9999");
  EXPECT_EQ(text(0x7ffffffa), "32768");
  EXPECT_EQ(text(0xfffffffa), "-0");
  EXPECT_EQ(text(0xfffffff9), "-0.0001");
  EXPECT_EQ(text(0x80000000), "-32768");
  EXPECT_EQ(text(0x80000007), "-32767.9999");
}

TEST(Numeral, ReadsBackToWithinItsLastDecimal) {
  EXPECT_TRUE(holds_for_pairs([](int64_t a, int64_t /*b*/) {
    const Fixed read = parse_number(Numeral(raw(a)).text()).value();
    RC_ASSERT(std::abs(wrapped(read.raw() - a)) <= 6);
  }));
}

TEST(Numeral, IsReadAsOnTheConsole) {
  const auto bits = [](const char* text) { return parse_number(text).value().bits(); };
  EXPECT_EQ(bits("  7 "), 0x70000U);
  EXPECT_EQ(bits("+.5"), 0x8000U);
  EXPECT_EQ(bits("-0.1"), 0xffffe667U);
  EXPECT_EQ(bits("-0.00001"), 0U);
  EXPECT_EQ(bits("1e3"), 0x3e80000U);
  EXPECT_EQ(bits("1e-2"), 0x28fU);
  EXPECT_EQ(bits("32768"), 0x80000000U);
  EXPECT_EQ(bits("-0x9000"), 0x70000000U);
  EXPECT_EQ(bits("0b101.1"), 0x58000U);
  EXPECT_EQ(bits("2e38"), 0xffffffffU);
  EXPECT_EQ(bits("1e-99999999999999999999"), 0U);
  for (const char* text : {"", " ", ".", "--3", "- 3", "123abc", "ff", "0x", "1e", "0b2", "1 2"}) {
    EXPECT_FALSE(parse_number(text).has_value()) << text;
  }
}

}  // namespace
}  // namespace cw::lua
