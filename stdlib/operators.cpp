#include "stdlib/operators.h"

#include "runtime/lua/operations.h"
#include "stdlib/memory.h"

namespace cw::lib {

Value peek_operator(lua::Name event, Value address, lua::Frame frame) {
  const Value number = lua::coerce_to_number(address);
  if (number.is_nil()) return lua::arithmetic_metamethod(event, address, address, frame);
  const int32_t at = number.number().to_int();
  if (event == lua::Name::kPeek4) return peek_fixed(at);
  return Fixed(event == lua::Name::kPeek ? peek_byte(at) : peek_word(at));
}

}  // namespace cw::lib
