#include "runtime/lua/constant_table.h"

namespace cw::lua {

Table* Datum::build() const {
  const Datum* next = this;
  return take_table(next);
}

Value Datum::take_value(const Datum*& next) {
  if (next->kind_ == Kind::kTable) return take_table(next);
  const Datum& datum = *next++;
  switch (datum.kind_) {
    case Kind::kBoolean:
      return datum.bits_ != 0;
    case Kind::kNumber:
      return Fixed::from_raw(datum.bits_);
    case Kind::kString:
      return value_of(*datum.string_);
    default:
      return nil;
  }
}

Table* Datum::take_table(const Datum*& next) {
  const Datum& plan = *next++;
  Table* const table = Table::make_with_room(plan.shape_, plan.items_, plan.hashed_keys_);
  if (plan.allows_holes_) table->allow_holes();
  int32_t items = 0;
  while (!next->is(kEnd)) {
    if (next->kind_ == Kind::kRest) {
      next = next->rest_;
    } else if (next->kind_ == Kind::kName) {
      const auto name = static_cast<Name>((next++)->bits_);
      table->set(name, take_value(next));
    } else {
      const Value key = next->is(kKey) ? take_value(++next) : Value(Whole(++items));
      table->set(key, take_value(next));
    }
  }
  ++next;
  return table;
}

}  // namespace cw::lua
