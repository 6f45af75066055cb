#include "runtime/lua/operations.h"

#include "runtime/lua/chunk.h"
#include "runtime/lua/joining.h"
#include "runtime/lua/safepoint.h"
#include "runtime/lua/string.h"
#include "runtime/lua/table.h"

namespace cw::lua {
namespace {

constexpr uint32_t kLongestHandlerChain = 100;

// It polls, since metamethods alone can recurse for ever with no loop and no call in the source.
Value call_handler(const Frame& frame, Value handler, uint32_t count, Value a, Value b = nil,
                   Value c = nil) {
  poll(frame);
  return call_unnamed(frame, handler, count, a, b, c).first;
}

// After the first step of a chain of handlers, an error can no longer name the object from the
// source.
uint32_t operand_at(uint32_t step) { return step == 0 ? 0 : kUnnamedOperand; }

Value index_string(const String* string, Value key) {
  const Value number = coerce_to_number(key);
  if (number.is_nil()) return nil;
  const int64_t place = number.number().to_int();
  const int64_t at = place < 0 ? place + string->size() : place - 1;
  if (at < 0 || at >= string->size()) return nil;
  return String::from_byte(static_cast<uint8_t>(string->text()[static_cast<size_t>(at)]));
}

[[gnu::noinline]] Value concatenate_any(Args operands, Frame frame) {
  // Pair by pair from the right, as the operator associates.
  Value right = operands[operands.size() - 1];
  for (uint32_t i = operands.size() - 1; i-- > 0;) {
    const Value left = operands[i];
    if (is_text(left) && is_text(right)) {
      right = join_texts({left, right});
    } else if (const Value handler = either_metamethod(left, right, Name::kConcat);
               !handler.is_nil()) {
      right = call_handler(frame, handler, 2, left, right);
    } else {
      // Each operand has a site of its own, after the operation's.
      const uint32_t culprit = is_text(left) ? i + 1 : i;
      raise_type_error({frame.caller, frame.site + culprit}, Attempt::kConcatenate,
                       is_text(left) ? right : left);
    }
  }
  return right;
}

}  // namespace

Value arithmetic(Name event, Value a, Value b, Frame frame) {
  if (a.is_number() && b.is_number()) return compute(event, a.number(), b.number());
  if (!a.is_table() && !b.is_table()) {
    const Value x = coerce_to_number(a);
    const Value y = coerce_to_number(b);
    if (!x.is_nil() && !y.is_nil()) return compute(event, x.number(), y.number());
  }
  return arithmetic_metamethod(event, a, b, frame);
}

Value arithmetic_metamethod(Name event, Value a, Value b, Frame frame) {
  return call_handler(frame, operator_handler(event, a, b, frame), 2, a, b);
}

bool equal(Value a, Value b, Frame frame) {
  if (a == b) return true;
  if (!a.is_table() || !b.is_table()) return false;
  const Value handler = metamethod(a, Name::kEqual);
  if (handler.is_nil() || handler != metamethod(b, Name::kEqual)) return false;
  return call_handler(frame, handler, 2, a, b).is_truthy();
}

bool less(Value a, Value b, Frame frame) {
  if (a.is_number() && b.is_number()) return a.number() < b.number();
  if (a.is_string() && b.is_string()) return a.string()->precedes(b.string());
  const Value handler = either_metamethod(a, b, Name::kLess);
  if (handler.is_nil()) raise_comparison(frame, a, b);
  return call_handler(frame, handler, 2, a, b).is_truthy();
}

bool less_equal(Value a, Value b, Frame frame) {
  if (a.is_number() && b.is_number()) return a.number() <= b.number();
  if (a.is_string() && b.is_string()) return !b.string()->precedes(a.string());
  if (const Value handler = either_metamethod(a, b, Name::kLessEqual); !handler.is_nil()) {
    return call_handler(frame, handler, 2, a, b).is_truthy();
  }
  const Value handler = either_metamethod(b, a, Name::kLess);
  if (handler.is_nil()) raise_comparison(frame, a, b);
  return !call_handler(frame, handler, 2, b, a).is_truthy();
}

Value length(Value value, Frame frame) {
  if (value.is_string()) return Fixed(static_cast<int32_t>(value.string()->size()));
  if (!value.is_table()) raise_type_error(frame, Attempt::kLength, value);
  const Value handler = metamethod(value, Name::kLength);
  if (handler.is_nil()) return Fixed(value.table()->length());
  return call_handler(frame, handler, 2, value, value);
}

Value concatenate(Args operands, Frame frame) {
  String* const joined = join_texts(operands);
  return joined != nullptr ? joined : concatenate_any(operands, frame);
}

Value index(Value object, Value key, Frame frame) {
  for (uint32_t step = 0; step < kLongestHandlerChain; ++step) {
    if (object.is_string()) return index_string(object.string(), key);
    if (!object.is_table()) raise_type_error(frame, Attempt::kIndex, object, operand_at(step));
    const Value own = object.table()->get(key);
    if (!own.is_nil()) return own;
    const Value handler = metamethod(object.table(), Name::kIndex);
    if (handler.is_nil()) return nil;
    if (handler.is_function()) return call_handler(frame, handler, 2, object, key);
    object = handler;
  }
  raise_at(frame, "loop in gettable");
}

void assign(Value object, Value key, Value value, Frame frame) {
  for (uint32_t step = 0; step < kLongestHandlerChain; ++step) {
    if (!object.is_table()) raise_type_error(frame, Attempt::kIndex, object, operand_at(step));
    Table* table = object.table();
    const Value handler = metamethod(table, Name::kNewIndex);
    if (handler.is_nil() || !table->get(key).is_nil()) {
      if (key.is_nil()) raise_at(frame, "table index is nil");
      table->set(key, value);
      return;
    }
    if (handler.is_function()) {
      call_handler(frame, handler, 3, object, key, value);
      return;
    }
    object = handler;
  }
  raise_at(frame, "loop in settable");
}

Value field(Value object, Name name, Frame frame) { return index(object, string_of(name), frame); }

void assign_field(Value object, Name name, Value value, Frame frame) {
  assign(object, string_of(name), value, frame);
}

Fixed for_number(Value value, ForPart part, Frame frame) {
  const Value number = coerce_to_number(value);
  if (!number.is_nil()) return number.number();
  if (part == ForPart::kInitialValue) raise_at(frame, "'for' initial value must be a number");
  raise_at(frame, part == ForPart::kLimit ? "'for' limit must be a number"
                                          : "'for' step must be a number");
}

}  // namespace cw::lua
