#include "runtime/lua/value.h"

#include "runtime/lua/coroutine.h"
#include "runtime/lua/numerals.h"
#include "runtime/lua/string.h"
#include "runtime/lua/table.h"

namespace cw::lua {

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
