#include "runtime/lua/value.h"

#include "runtime/lua/coroutine.h"
#include "runtime/lua/numerals.h"
#include "runtime/lua/string.h"
#include "runtime/lua/table.h"

namespace cw::lua {

Name type_of(Value value) {
  switch (value.tag()) {
    case Tag::kFalse:
    case Tag::kTrue:
      return Name::kBoolean;
    case Tag::kNumber:
      return Name::kNumber;
    case Tag::kString:
      return Name::kString;
    case Tag::kFunction:
      return Name::kFunction;
    case Tag::kCoroutine:
      return Name::kThread;
    case Tag::kTable:
      return Name::kTable;
    case Tag::kNil:
    case Tag::kBox:
      break;
  }
  return Name::kNil;
}

Value coerce_to_number(Value value) {
  if (value.is_number()) return value;
  if (!value.is_string()) return nil;
  const std::optional<Fixed> number = parse_number(value.string()->text());
  return number ? Value(*number) : nil;
}

uint32_t serial_number(Value object) {
  const auto assigned = [](uint32_t serial) {
    return serial != 0 ? serial : ++state.cart.heap.last_serial;
  };
  if (object.is_table()) return object.table()->serial_ = assigned(object.table()->serial_);
  uint32_t& serial = object.is_function() ? object.closure()->serial : object.coroutine()->serial;
  return serial = assigned(serial);
}

}  // namespace cw::lua
