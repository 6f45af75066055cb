// Calls, returns and lists of values.

#include <utility>

#include "compiler/ir/costs.h"
#include "compiler/ir/lowering.h"

namespace cw::ir {

Lowering::List Lowering::list(std::span<const Expression> expressions) {
  List result;
  for (const Expression& expression : expressions) {
    if (&expression == &expressions.back() && expression.is_multi_valued()) {
      const OnLineOf line(*this, expression);
      Instruction last = producer(expression);
      last.gives_open = true;
      builder_.add(std::move(last));
      result.is_open = true;
    } else {
      result.values.push_back(loaded(expression));
    }
  }
  return result;
}

std::vector<Operand> Lowering::exactly(size_t count, std::span<const Expression> expressions) {
  std::vector<Operand> values;
  for (const Expression& expression : expressions) {
    const bool expands = &expression == &expressions.back() && expression.is_multi_valued();
    if (!expands || values.size() + 1 == count) {
      values.push_back(loaded(expression));
      continue;
    }
    const OnLineOf line(*this, expression);
    Instruction last = producer(expression);
    while (values.size() < count) {
      last.results.push_back(function_.new_register());
      values.push_back(Operand::of(last.results.back()));
    }
    builder_.add(std::move(last));
  }
  if (values.size() < count) builder_.owe(cost::kInstruction);
  values.resize(count);
  return values;
}

Instruction Lowering::producer(const Expression& expression) {
  if (std::holds_alternative<syntax::Varargs>(expression.node)) {
    builder_.owe(cost::kInstruction);
    return {.op = Op::kVarargs};
  }
  Instruction call = {.op = Op::kCall};
  List arguments;
  if (const auto* method = std::get_if<syntax::MethodCall>(&expression.node)) {
    const Operand object = value(*method->object);
    builder_.owe(cost::kInstruction);
    const SiteId lookup = site(expression.position, describe(*method->object));
    call.operands = {get(object, symbols_.string(method->method), lookup), object};
    call.site = site(expression.position, "method '" + method->method + "'");
    arguments = list(method->arguments);
  } else {
    const auto& plain = std::get<syntax::Call>(expression.node);
    call.operands = {loaded(*plain.callee)};
    call.site = site(expression.position, describe(*plain.callee));
    arguments = list(plain.arguments);
  }
  call.operands.insert(call.operands.end(), arguments.values.begin(), arguments.values.end());
  call.takes_open = arguments.is_open;

  builder_.owe(cost::kInstruction);
  const Operand& callee = call.operands.front();
  const bool is_builtin = callee.source == Operand::Source::kBuiltin;
  const lib::Effects effects =
      is_builtin ? builtins()[callee.index].effects : lib::Effects::kCallsLua;
  if (effects >= lib::Effects::kClock) builder_.pay();
  calls_lua_ = calls_lua_ || effects == lib::Effects::kCallsLua;
  return call;
}

void Lowering::return_statement(const syntax::Return& statement) {
  builder_.owe(cost::kInstruction);
  const std::span<const Expression> values = statement.values;
  List returned;
  std::optional<OnLineOf> line;  // Outlives the return: no probe may follow a tail call.
  if (values.size() != 1) {
    returned = list(values);
  } else if (values.front().is_multi_valued()) {
    line.emplace(*this, values.front());
    Instruction last = producer(values.front());
    const bool is_tail_call =
        last.op == Op::kCall && last.operands.front().source != Operand::Source::kBuiltin;
    last.gives_open = true;
    last.tail = is_tail_call ? Tail::kBounces : Tail::kNo;
    builder_.add(std::move(last));
    returned.is_open = true;
  } else {
    const Expression& only = values.front();
    returned.values = {is_own_local(only) ? value(only) : loaded(only)};
  }
  builder_.pay();
  builder_.end_block(
      {.op = Op::kReturn, .operands = std::move(returned.values), .takes_open = returned.is_open});
}

}  // namespace cw::ir
