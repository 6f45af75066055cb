#include "runtime/lua/quick.h"

#include <algorithm>

namespace cw::lua {

CW_SLOW_PATH Value coerce_operand(Value value) {
  const Value number = coerce_to_number(value);
  return number.is_nil() ? value : number;
}

Value append_to_draft_slowly(Args operands, Frame frame) {
  return std::ranges::all_of(operands, is_text) ? extend_draft(operands)
                                                : concatenate(operands, frame);
}

}  // namespace cw::lua
