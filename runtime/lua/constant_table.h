// Constant tables as data: the form of a constructor that holds only constants and other such
// constructors.
//
// A table is a sequence of Datum: a TablePlan, the entries, and kEnd. An entry has one of three
// forms:
//
//   value               the next list item
//   Name, value         a field
//   kKey, key, value    any other key
//
// A pointer between two entries means that the sequence continues in another array.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/lua/shape.h"
#include "runtime/lua/string.h"
#include "runtime/lua/table.h"

namespace cw::lua {

// The builder recurses once for each level, with no check of the stack.
inline constexpr uint32_t kDeepestConstantTable = 6;

// What the table is created with.
struct TablePlan {
  uint16_t items = 0;
  uint16_t hashed_keys = 0;
  const Shape* shape = Shape::empty();
  bool allows_holes = false;
};

class Datum {
 public:
  enum Mark : uint8_t { kEnd, kKey, kNil };

  constexpr Datum(Mark mark) : kind_(Kind::kMark), bits_(mark) {}
  constexpr Datum(bool truth) : kind_(Kind::kBoolean), bits_(truth ? 1 : 0) {}
  constexpr Datum(Fixed number) : kind_(Kind::kNumber), bits_(number.bits()) {}
  constexpr Datum(Whole number) : Datum(Fixed(number)) {}
  constexpr Datum(Name name) : kind_(Kind::kName), bits_(index_of(name)) {}
  constexpr Datum(const Datum* rest) : kind_(Kind::kRest), rest_(rest) {}
  template <size_t kSize>
  constexpr Datum(const Literal<kSize>& text) : kind_(Kind::kString), string_(&text.string) {}
  constexpr Datum(TablePlan plan)
      : kind_(Kind::kTable),
        allows_holes_(plan.allows_holes),
        items_(plan.items),
        hashed_keys_(plan.hashed_keys),
        shape_(plan.shape) {}

  // Makes the table that starts here.
  Table* build() const;

 private:
  enum class Kind : uint8_t { kMark, kBoolean, kNumber, kName, kString, kTable, kRest };

  bool is(Mark mark) const { return kind_ == Kind::kMark && bits_ == mark; }
  // Each moves `next` past what it reads.
  static Value take_value(const Datum*& next);
  static Table* take_table(const Datum*& next);

  Kind kind_;
  bool allows_holes_ = false;
  uint16_t items_ = 0;
  uint16_t hashed_keys_ = 0;
  union {
    uint32_t bits_;
    const String* string_;
    const Shape* shape_;
    const Datum* rest_;
  };
};

}  // namespace cw::lua
