#include "runtime/lua/string.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/lua/cycles.h"
#include "runtime/lua/joining.h"
#include "runtime/lua/numerals.h"
#include "runtime/lua/quick.h"
#include "tests/unit/lua/idle_chunk.h"

namespace cw::lua {
namespace {

class Strings : public testing::Test {
 private:
  IdleChunk chunk_;
};

size_t up_to(size_t last) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<size_t>(0, last + 1));
}

// Most are near the size of a word, and any byte may be zero.
std::string some_text() {
  std::string text(up_to(up_to(8) == 0 ? 300 : 2 * up_to(5)), '\0');
  for (char& byte : text) {
    byte = "\0ab\xff"[up_to(3)];
  }
  return text;
}

Value some_operand() {
  if (up_to(2) != 0) return String::from(some_text());
  const auto bits = static_cast<int32_t>(up_to(UINT32_MAX)) >> up_to(20);
  return up_to(2) == 0 ? Fixed::from_raw(bits) : floor(Fixed::from_raw(bits));
}

std::string text_of(Value operand) {
  return std::string(operand.is_string() ? operand.string()->text()
                                         : Numeral(operand.number()).text());
}

TEST_F(Strings, OfEveryWholeNumberAreItsNumeral) {
  for (int32_t whole = INT16_MIN; whole <= INT16_MAX; ++whole) {
    ASSERT_EQ(String::from_number(Fixed(whole))->text(), std::to_string(whole));
  }
}

TEST_F(Strings, AreOneObjectHoweverTheyAreJoined) {
  EXPECT_TRUE(rc::check([] {
    std::vector<Value> operands(2 + up_to(2));
    std::string joined;
    for (Value& operand : operands) {
      operand = some_operand();
      joined += text_of(operand);
    }
    const Args list(operands.data(), static_cast<uint32_t>(operands.size()));
    const int64_t before = system_cycles();
    const Value first = join_texts(list);
    RC_ASSERT(first == Value(String::from(joined)));
    RC_ASSERT(first == Value(join_texts(list)));
    RC_ASSERT(first == interned(extend_draft(list)));
    RC_ASSERT(system_cycles() - before ==
              3 * static_cast<int64_t>(joined.size() / kJoinedBytesPerCycle));
  }));
}

TEST_F(Strings, AreOneObjectWithTheSamePartOfAnother) {
  EXPECT_TRUE(rc::check([] {
    const std::string_view text = String::from(some_text())->text();
    const std::string_view part = text.substr(up_to(text.size()), up_to(10));
    const String* const taken = String::from_part(part);
    RC_ASSERT(taken == String::from(part));
  }));
}

TEST_F(Strings, AreEditedAtBothEndsAsDrafts) {
  EXPECT_TRUE(rc::check([] {
    Value draft = String::from("");
    std::string expected;
    for (size_t steps = up_to(60); steps > 0; --steps) {
      if (const size_t count = up_to(up_to(40)); up_to(1) == 0) {
        if (draft.string()->skip(static_cast<uint32_t>(count))) expected.erase(0, count);
      } else {
        const Value added = some_operand();
        draft = append_to_draft(draft, added, {});
        expected += text_of(added);
      }
      RC_ASSERT(draft.string()->text() == expected);
    }
    RC_ASSERT(Value(join_texts({draft, draft})) == Value(String::from(expected + expected)));
    const Value settled = interned(draft);
    RC_ASSERT(settled.string()->unskipped_text() == expected);
    RC_ASSERT(settled == Value(String::from(expected)));
  }));
}

// So many are kept that the dead are removed one by one, from groups that have overflowed.
TEST_F(Strings, StayInternedWhileOthersComeAndGo) {
  constexpr int32_t kKept = 3000;
  Table* const kept = Table::make();
  kept_values[0].set(kept);
  for (int32_t serial = 0; serial < 40 * kKept; ++serial) {
    kept->set(Whole(serial % kKept + 1), String::from("s" + std::to_string(serial)));
    if (serial < kKept || serial % 700 != 0) continue;
    heap::collect();
    for (const Value string : kept->array().first(kKept)) {
      ASSERT_EQ(Value(String::from_part(string.string()->text())), string);
    }
  }
}

}  // namespace
}  // namespace cw::lua
