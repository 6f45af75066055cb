#include "runtime/lua/quick.h"

namespace cw::lua {

CW_SLOW_PATH Value coerce_operand(Value value) {
  const Value number = coerce_to_number(value);
  return number.is_nil() ? value : number;
}

CW_SLOW_PATH Value index_other(Value object, Value key, Frame frame) {
  return index(object, key, frame);
}

CW_SLOW_PATH void store_any(Table* table, Value key, Value value, Frame frame) {
  if (key.is_nil()) raise_at(frame, "table index is nil");
  table->set(key, value);
}

Value concatenate(Value a, Value b, Frame frame) {
  String* const known = recall_joined({a, b, nil});
  return known != nullptr ? known : concatenate({a, b}, frame);
}

Value concatenate(Value a, Value b, Value c, Frame frame) {
  String* const known = c.is_nil() ? nullptr : recall_joined({a, b, c});
  return known != nullptr ? known : concatenate({a, b, c}, frame);
}

Value append_one_slowly(Value draft, Value text, Frame frame) {
  String* const started = kSmallMachine ? nullptr : start_draft(draft, text);
  return started != nullptr ? started : append_to_draft({draft, text}, frame);
}

Value append_to_draft(Args operands, Frame frame) {
  String* const draft = extend_draft(operands);
  return draft != nullptr ? draft : concatenate(operands, frame);
}

}  // namespace cw::lua
