// What each instruction does to types, but for those on tables. It mirrors
// runtime/lua/operations.cpp.

#include <stdexcept>
#include <utility>

#include "compiler/opt/interpreter.h"

namespace cw::opt {
namespace {

using ir::Name;
using ir::Object;
using ir::Op;
using ir::Type;
namespace kind = ir::kind;

using kind::kNumeric;

// `right` is the second operand's value, if that is a constant.
bool gives_whole(Name event, Type a, Type b, std::optional<Fixed> right) {
  switch (event) {
    case Name::kFloorDivide:
    case Name::kPeek:
    case Name::kPeek2:
      return true;
    case Name::kAnd:
      return is_whole(a) || is_whole(b);
    case Name::kAdd:
    case Name::kSubtract:
    case Name::kMultiply:
    case Name::kNegate:
    case Name::kOr:
    case Name::kXor:
      return is_whole(a) && is_whole(b);
    case Name::kModulo:  // `x % -32768` may have a fraction, so this needs a positive constant.
    case Name::kShiftLeft:
      return is_whole(a) && is_whole(b) && right > Fixed();
    default:
      return false;
  }
}

Type boolean(bool may_be_true, bool may_be_false) {
  return {
      static_cast<ir::Kinds>((may_be_true ? kind::kTrue : 0) | (may_be_false ? kind::kFalse : 0))};
}

}  // namespace

Type Interpreter::type_of(const ir::Operand& operand) {
  switch (operand.source) {
    case ir::Operand::Source::kRegister:
      return now_->registers[operand.index];
    case ir::Operand::Source::kBuiltin:
      return heap_.type_of({Object::Origin::kBuiltin, operand.index});
    case ir::Operand::Source::kFunction:
      return heap_.type_of({Object::Origin::kFunction, operand.index});
    case ir::Operand::Source::kSelf:
      return heap_.type_of({Object::Origin::kFunction, now_->id});
    case ir::Operand::Source::kEnvironment:
      return heap_.type_of({Object::Origin::kEnvironment});
    case ir::Operand::Source::kString:
      return strings_.type_of(program_.strings[operand.index]);
    default:
      return operand.type;
  }
}

ValueList Interpreter::operands_from(size_t first) const {
  std::vector<Type> types;
  for (size_t i = first; i < now_->instruction->operands.size(); ++i) {
    types.push_back(operand(i));
  }
  return now_->instruction->takes_open ? now_->open.after(std::move(types))
                                       : ValueList::exactly(std::move(types));
}

// The instruction raises unless the operand is one of `kinds`, so afterwards it is.
void Interpreter::narrow(size_t index, ir::Kinds kinds) {
  const ir::Operand& narrowed = now_->instruction->operands[index];
  if (narrowed.is_register())
    now_->registers[narrowed.index] = now_->registers[narrowed.index].only(kinds);
}

void Interpreter::set_register(ir::Register reg, Type type) {
  now_->registers[reg] = type;
  program_.functions[now_->id].registers[reg].kinds |= type.kinds;
}

void Interpreter::give(const ValueList& results) {
  ir::Instruction& instruction = *now_->instruction;
  for (size_t i = 0; i < instruction.results.size(); ++i) {
    set_register(instruction.results[i], results.at(i));
  }
  if (!instruction.gives_open) return;
  now_->open = results;
  instruction.open_count = results.exact_count();
}

void Interpreter::give(Type result) { set_register(now_->instruction->results.front(), result); }

Type Interpreter::handlers(Type value, Name event) {
  if (!value.may_be(kind::kTable)) return {};
  const Type found = heap_.handlers(value, event);
  if (found.kinds != 0) now_->instruction->is_raw = false;
  return found;
}

Type Interpreter::call_handlers(Type handlers, std::vector<Type> arguments) {
  if (handlers.kinds == 0) return {};
  return call(handlers, ValueList::exactly(std::move(arguments))).at(0);
}

// Calls the metamethod of either operand. In each case, that operand is known to be a table.
Type Interpreter::call_binary_handlers(Name event, Type a, Type b) {
  const Type by_first = call_handlers(handlers(a, event), {a.only(kind::kTable), b});
  return join(by_first, call_handlers(handlers(b, event), {a, b.only(kind::kTable)}));
}

Type Interpreter::arithmetic() {
  const ir::Instruction& instruction = *now_->instruction;
  const Type a = operand(0);
  const Type b = instruction.operands.back().type;
  Type result = call_binary_handlers(instruction.name, a, b);
  if (a.may_be(kNumeric) && b.may_be(kNumeric)) {
    const std::optional<Fixed> right = instruction.operands.back().constant_number();
    result.kinds |= gives_whole(instruction.name, a, b, right) ? kind::kWhole : kind::kNumber;
  }
  for (size_t i = 0; instruction.is_raw && i < instruction.operands.size(); ++i) {
    narrow(i, kNumeric);
  }
  return result;
}

void Interpreter::order() {
  const Type a = operand(0);
  const Type b = operand(1);
  if (now_->instruction->op == Op::kLess) {
    call_binary_handlers(Name::kLess, a, b);
  } else {
    call_binary_handlers(Name::kLessEqual, a, b);
    call_binary_handlers(Name::kLess, b, a);
  }
  if (!now_->instruction->is_raw) return;
  const ir::Kinds comparable =
      a.may_be(kind::kString) && b.may_be(kind::kString) ? kNumeric : kind::kNumber;
  narrow(0, comparable);
  narrow(1, comparable);
}

void Interpreter::equal(Type a, Type b) {
  if (!a.may_be(kind::kTable) || heap_.handlers(b, Name::kEqual).kinds == 0) return;
  call_handlers(handlers(a, Name::kEqual), {a.only(kind::kTable), b.only(kind::kTable)});
}

Type Interpreter::length(Type value) {
  const Type table = value.only(kind::kTable);
  heap_.note_arrangement_seen(table);
  return join({kind::kWhole}, call_handlers(handlers(table, Name::kLength), {table, table}));
}

Type Interpreter::concatenate() {
  Type right = now_->instruction->operands.back().type;
  for (size_t i = now_->instruction->operands.size() - 1; i-- > 0;) {
    right = join({kind::kString}, call_binary_handlers(Name::kConcat, operand(i), right));
  }
  return right;
}

void Interpreter::execute_operator() {
  const Type a = operand(0);
  switch (now_->instruction->op) {
    case Op::kArithmetic:
      give(arithmetic());
      break;
    case Op::kNot:
      give(boolean(a.may_be(kind::kFalsy), a.may_be(kind::kTruthy)));
      break;
    case Op::kIsNil:
      give(boolean(a.may_be(kind::kNil), !a.is_within(kind::kNil)));
      break;
    case Op::kEqual:
      equal(a, operand(1));
      give(Type{kind::kBoolean});
      break;
    case Op::kLength:
      narrow(0, kind::kTable | kind::kString);
      give(length(a));
      break;
    case Op::kConcat:
      give(concatenate());
      break;
    default:
      order();
      give(Type{kind::kBoolean});
  }
}

Type Interpreter::operator_handler() {
  const Type by_first = heap_.handlers(operand(0), now_->instruction->name);
  const Type by_second = heap_.handlers(operand(1), now_->instruction->name);
  const Name event = now_->instruction->name;
  const bool is_first_sure = heap_.surely_has_handler(operand(0), event);
  now_->instruction->only_reads = is_first_sure || heap_.surely_has_handler(operand(1), event);
  if (is_first_sure) return by_first;
  if (by_second.kinds == 0) narrow(0, kind::kTable);
  if (by_first.kinds == 0) narrow(1, kind::kTable);
  return join(by_first, by_second);
}

Type Interpreter::capture(Type closure, uint32_t index) {
  Type captured;
  for (const Object function : program_.object_sets[closure.functions]) {
    if (function.origin != Object::Origin::kFunction) continue;
    const std::vector<Type>& captures = functions_[function.index].captures;
    if (index < captures.size()) captured = join(captured, captures[index]);
  }
  return captured;
}

void Interpreter::execute_variable() {
  const ir::Instruction& instruction = *now_->instruction;
  const uint32_t index = instruction.index;
  switch (instruction.op) {
    case Op::kGetGlobal: {
      const Type value =
          instruction.is_initialised ? globals_[index] : join(globals_[index], {kind::kNil});
      program_.globals[index].kinds |= value.kinds;
      give(value);
      break;
    }
    case Op::kSetGlobal:
      heap_.widen(globals_[index], operand(0));
      program_.globals[index].kinds |= operand(0).kinds;
      break;
    case Op::kGetCapture:
      give(capture(operand(0), index));
      break;
    case Op::kNewBox:
      heap_.widen(boxes_[index], operand(0));
      give(Type{kind::kBox});
      break;
    case Op::kGetBox:
      give(boxes_[index]);
      break;
    default:
      heap_.widen(boxes_[index], operand(1));
  }
}

void Interpreter::execute(ir::Instruction& instruction) {
  now_->instruction = &instruction;
  instruction.is_raw = true;
  for (ir::Operand& each : instruction.operands) {
    each.type = type_of(each);
  }
  switch (instruction.op) {
    case Op::kCopy:
      give(operand(0));
      break;
    case Op::kOpaque: {
      // The kinds tell true from false, so they would give a boolean's value away.
      ir::Type type = operand(0);
      if (type.may_be(kind::kBoolean)) type.kinds |= kind::kBoolean;
      give(type);
      break;
    }
    case Op::kArithmetic:
    case Op::kNot:
    case Op::kIsNil:
    case Op::kEqual:
    case Op::kLess:
    case Op::kLessEqual:
    case Op::kLength:
    case Op::kConcat:
      execute_operator();
      break;
    case Op::kGetGlobal:
    case Op::kSetGlobal:
    case Op::kGetCapture:
    case Op::kNewBox:
    case Op::kGetBox:
    case Op::kSetBox:
      execute_variable();
      break;
    case Op::kNewTable:
    case Op::kNewList:
    case Op::kSetItems:
    case Op::kGetField:
    case Op::kSetField:
    case Op::kGetIndex:
    case Op::kSetIndex:
      execute_table();
      break;
    case Op::kAllBegin:
    case Op::kAllStep:
    case Op::kNextStep:
    case Op::kInextStep:
      execute_step();
      break;
    case Op::kNewClosure:
      for (size_t i = 0; i < instruction.operands.size(); ++i) {
        heap_.widen(functions_[instruction.index].captures[i], operand(i));
      }
      give(heap_.type_of({Object::Origin::kFunction, instruction.index}));
      break;
    case Op::kCall:
    case Op::kIterate:
      narrow(0, kind::kFunction | kind::kTable);
      give(call(operand(0), operands_from(1)));
      break;
    case Op::kVarargs:
      give(functions_[now_->id].arguments.from(program_.functions[now_->id].parameters.size()));
      break;
    case Op::kReturn:
      heap_.widen(functions_[now_->id].results, operands_from(0));
      break;
    case Op::kForNumber:
      give(Type{is_whole(operand(0)) ? kind::kWhole : kind::kNumber});
      break;
    case Op::kForBegin:
      give(operand(0));
      break;
    case Op::kForNext:
      give(Type{is_whole(operand(0)) && is_whole(operand(2)) ? kind::kWhole : kind::kNumber});
      break;
    case Op::kCountItems:
      give(Type{kind::kWhole});
      break;
    case Op::kHasItems:
    case Op::kLoopFits:
      give(Type{kind::kBoolean});
      break;
    case Op::kIsFunction:
    case Op::kIsType:
      give(boolean(tested(instruction, true).kinds != 0, tested(instruction, false).kinds != 0));
      break;
    case Op::kMetamethod: {
      const Type found = heap_.handlers(operand(0), instruction.name);
      const bool is_sure = heap_.surely_has_handler(operand(0), instruction.name);
      give(is_sure ? found : join(found, {kind::kNil}));
      break;
    }
    case Op::kOperatorHandler:
      give(operator_handler());
      break;
    case Op::kStandIn: {
      const Object stand_in = made_here(Object::Origin::kStandIn);
      heap_.define_metatable(stand_in);
      heap_.store_metatable(heap_.type_of(stand_in), operand(0));
      give(heap_.type_of(stand_in));
      break;
    }
    case Op::kConstantTable:
    case Op::kAppend:
    case Op::kTrim:
    case Op::kIntern:
    case Op::kShiftKey:
    case Op::kExpectKeys:
    case Op::kExpectAdditions:
    case Op::kCopyEntries:
      throw std::logic_error("this opcode is made only after the last inference");
    case Op::kCheckFunction:
      narrow(0, kind::kFunction);
      break;
    case Op::kCharge:
    case Op::kSystemCharge:
    case Op::kPoll:
    case Op::kProbe:
    case Op::kFence:
    case Op::kJump:
    case Op::kBranch:
    case Op::kUnreachable:
      break;
  }
}

}  // namespace cw::opt
