#include "runtime/lua/quick.h"

namespace cw::lua {

CW_SLOW_PATH Fixed coerce_operand(Value value, Frame frame, uint32_t operand) {
  const Value number = coerce_to_number(value);
  if (number.is_nil()) raise_type_error(frame, Attempt::kArithmetic, value, operand);
  return number.number();
}

}  // namespace cw::lua
