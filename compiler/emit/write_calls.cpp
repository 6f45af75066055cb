// Calls, returns and lists of values.

#include <algorithm>
#include <utility>

#include "compiler/emit/function_writer.h"
#include "compiler/emit/signature.h"
#include "runtime/lua/call.h"

namespace cw::emit {
namespace {

using ir::Passing;
using ir::Tail;
using std::to_string;
using enum Representation;
namespace kind = ir::kind;

Expression in_scratch(Expression expression) {
  return with_effects(std::move(expression), ir::effect::kUsesScratch);
}

Expression item_of(Expression list, size_t index) {
  return member(std::move(list), "[" + to_string(index) + "]", kValue);
}

Expression as_results(Expressions values) {
  if (values.empty()) return atom("Results{}");
  return in_scratch(call("results", std::move(values), kOther));
}

Representation representation_of_result(Passing result) {
  switch (result) {
    case Passing::kFixed:
      return kFixed;
    case Passing::kBool:
      return kBool;
    case Passing::kValue:
      return kValue;
    default:
      return kOther;
  }
}

}  // namespace

Expression FunctionWriter::frame_pointer() {
  ir::SiteId site = instruction_->site;
  if (instruction_->tail != Tail::kNo) {
    site = program_.sites[site].inlined_at;
    if (site == 0) return atom("caller");
  }
  uses_frame_ = true;
  return in_scratch(call("at", {atom("frame"), atom(data_.site(site))}, kOther));
}

// As lua::Args.
Expression FunctionWriter::open_list() const {
  return varargs_are_open_ ? atom("varargs.list()") : in_scratch(atom("open.list()"));
}

Expression FunctionWriter::list(size_t first) {
  const std::span<const Operand> operands = instruction_->operands;
  if (!instruction_->takes_open)
    return braced(values(operands.subspan(std::min(first, operands.size()))));
  if (first < operands.size()) return in_scratch(method(spilled_list(first), ".list", {}, kOther));
  if (first == operands.size()) return open_list();
  return method(open_list(), ".from", {atom(to_string(first - operands.size()))}, kOther);
}

Expression FunctionWriter::spilled_list(size_t first) {
  constexpr size_t kLongestInline = 8;
  const std::span<const Operand> head = std::span(instruction_->operands).subspan(first);
  if (!instruction_->takes_open && head.size() <= kLongestInline) {
    Expressions all;
    for (const Operand& each : head) {
      all.push_back(all.empty() ? value(each) : boxed(each));
    }
    return as_results(std::move(all));
  }
  if (head.empty() && !varargs_are_open_) return in_scratch(atom("open"));
  const Expression tail = instruction_->takes_open ? open_list() : braced({});
  return in_scratch(call("join", {braced(values(head)), tail}, kOther));
}

// The argument at an operand's index, which may lie in the open list or be absent.
Expression FunctionWriter::argument(size_t index, Representation wanted) {
  const size_t fixed = instruction_->operands.size();
  Expression given = atom("nil", kValue);
  if (index < fixed) {
    given = stored(operand(index), wanted);
  } else if (instruction_->takes_open && varargs_are_open_) {
    given = item_of(open_list(), index - fixed);
  } else if (instruction_->takes_open) {
    given = hold(in_scratch(item_of(atom("open"), index - fixed)), "argument");
  }
  return convert_implicitly(std::move(given), wanted);
}

std::string FunctionWriter::result_name() const {
  const std::optional<ir::Object> callee = instruction_->callee;
  std::string name = name_of(operand(0));
  if (callee && callee->origin == ir::Object::Origin::kBuiltin) {
    name = ir::builtins()[callee->index].name;
  } else if (callee) {
    name = program_.functions[callee->index].name;
  }
  return name.substr(name.find_last_of(".:") + 1) + ".result";
}

void FunctionWriter::take_results(Expression results) {
  const std::vector<ir::Register>& registers = instruction_->results;
  if (instruction_->gives_open) {
    evaluate(in_scratch(infix(atom("open"), "=", std::move(results), kOther)));
    uses_open_ = true;
    varargs_are_open_ = false;
  } else if (registers.size() <= 1) {
    take_result(member(std::move(results), ".first", kValue));
  } else {
    const Expression all = hold(std::move(results), result_name(), "Results");
    for (size_t i = 0; i < registers.size(); ++i) {
      // All but the first lie in `spill`, so they are read before anything else is done.
      if (usage_[registers[i]].reads == 0) continue;
      assign(registers[i], with_effects(item_of(all, i), i == 0 ? 0 : ir::effect::kAnything));
    }
  }
}

// Of a call that gives exactly one value, or none.
void FunctionWriter::take_result(std::optional<Expression> only) {
  const std::vector<ir::Register>& registers = instruction_->results;
  if (instruction_->gives_open) {
    take_results(as_results(only ? Expressions{convert_implicitly(*only, kValue)} : Expressions{}));
    return;
  }
  if (registers.empty() && only) evaluate(std::move(*only));
  for (size_t i = 0; i < registers.size(); ++i) {
    suggest(Operand::of(registers[i]), result_name());
    assign(registers[i], i == 0 && only ? std::move(*only) : atom("nil", kValue));
  }
}

void FunctionWriter::write_call() {
  if (instruction_->tail == Tail::kBounces) {
    take_results(acting(call("bounce", {frame(), value(operand(0)), spilled_list(1)}, kOther)));
    return;
  }
  if (!instruction_->callee) {
    write_generic_call();
    return;
  }
  if (!operand(0).type.is_within(kind::kFunction)) {
    evaluate(with_effects(call("check_function", {value(operand(0)), frame()}, kOther),
                          ir::effect::kRaises));
  }
  if (instruction_->callee->origin == ir::Object::Origin::kBuiltin) {
    write_builtin_call(instruction_->callee->index);
  } else {
    write_direct_call(instruction_->callee->index);
  }
}

void FunctionWriter::write_generic_call() {
  effects_ = ir::effect::kAnything;
  const Expression callee = value(operand(0));
  if (instruction_->tail == Tail::kFrameless && !operand(0).type.is_within(kind::kFunction))
    evaluate(acting(call("check_callable", {callee, frame()}, kOther)));
  constexpr size_t kMostStoredInline = 8;
  const size_t count = instruction_->operands.size() - 1;
  if (instruction_->takes_open || count > kMostStoredInline) {
    take_results(acting(call("call_list", {frame_pointer(), callee, spilled_list(1)}, kOther)));
    return;
  }
  Expressions arguments = {frame_pointer(), callee, atom(to_string(count))};
  for (size_t i = 0; i < std::max<size_t>(count, lua::kRegisterArguments); ++i) {
    if (i < lua::kRegisterArguments) {
      arguments.push_back(argument(i + 1, kValue));
    } else {
      evaluate(in_scratch(infix(item_of(atom("spill"), i), "=", argument(i + 1, kValue), kOther)));
    }
  }
  take_results(acting(call(is_cold_ ? "call_any" : "call_quickly", std::move(arguments), kOther)));
}

void FunctionWriter::write_direct_call(ir::FunctionId id) {
  const ir::Function& callee = program_.functions[id];
  data_.note_call(id);
  const Signature signature(data_, id);
  Expressions arguments;
  for (size_t i = 0; i < callee.parameters.size(); ++i) {
    // A temporary argument is named after its parameter, which says more than a name from its
    // expression.
    const bool is_given = i + 1 < instruction_->operands.size() && operand(i + 1).is_register();
    if (is_given && variables_[operand(i + 1).index].is_temporary &&
        usage_[operand(i + 1).index].reads == 1) {
      variables_[operand(i + 1).index].name = callee.registers[callee.parameters[i]].name;
    }
    arguments.push_back(argument(i + 1, signature.parameter(i)));
  }
  if (callee.is_vararg) arguments.push_back(list(arguments.size() + 1));
  const Expression closure =
      callee.captures.empty() ? Expression() : method(boxed(operand(0)), ".closure", {}, kOther);
  Expression called = acting(signature.call(frame_pointer(), closure, std::move(arguments)));

  if (!callee.results) {
    if (callee.bounces())
      called = acting(call("land", {frame_pointer(), std::move(called)}, kOther));
    take_results(std::move(called));
  } else if (callee.results->empty()) {
    evaluate(std::move(called));
    take_result({});
  } else if (callee.results->size() == 1) {
    take_result(std::move(called));
  } else if (!instruction_->gives_open && instruction_->results.size() <= 1) {
    take_result(signature.result(std::move(called), 0));
  } else {
    const Expression returned = hold(std::move(called), result_name(), signature.result_type());
    if (instruction_->gives_open) take_results(in_scratch(signature.as_results(returned)));
    for (size_t i = 0; i < instruction_->results.size(); ++i) {
      assign(instruction_->results[i], signature.result(returned, i));
    }
  }
}

Expression FunctionWriter::builtin_argument(Passing passing, size_t index) {
  const size_t fixed = instruction_->operands.size();
  const bool is_absent = index >= fixed && !instruction_->takes_open;
  const bool is_known = index < fixed && operand(index).type.is_surely(kind::kNumber);
  switch (passing) {
    case Passing::kFixed:
      if (is_absent) return number_literal(Fixed(), kFixed);
      if (is_known) return typed(operand(index));
      return call("lib::number_argument", {argument(index, kValue)}, kFixed);
    case Passing::kInt:
      if (is_absent) return integer(0);
      if (!is_known) return call("lib::int_argument", {argument(index, kValue)}, kOther);
      return as_int(index, typed(operand(index)));
    case Passing::kBool:
      return is_absent ? atom("false", kBool) : convert(argument(index, kValue), kBool);
    case Passing::kOptional:
      if (is_absent) return braced({});
      if (index < fixed) return boxed(operand(index));
      return hold(
          call("lib::optional_argument", {open_list(), atom(to_string(index - fixed))}, kOther),
          "argument", "lib::Optional");
    case Passing::kArgs:
      return list(index);
    default:
      return argument(index, kValue);
  }
}

// A builtin that cannot raise cannot read the clock either, so its cycles may be charged after the
// call.
void FunctionWriter::write_builtin_call(ir::BuiltinId id) {
  const ir::Builtin& builtin = instruction_->takes_open
                                   ? ir::builtins()[id]
                                   : ir::specialise(id, instruction_->operands.size() - 1);
  const bool may_raise = builtin.effects >= lib::Effects::kRaises;
  const Expression cycles = integer(builtin.cycles);
  const auto charge = [&] {
    if (builtin.cycles != 0)
      evaluate(with_effects(call("charge_system", {cycles}, kOther), ir::effect::kCharges));
  };
  if (may_raise) {
    evaluate(in_scratch(infix(atom("builtin_frame"), "=", frame_pointer(), kOther)));
    charge();
  }
  Expressions arguments;
  for (const Passing passing : builtin.parameters) {
    arguments.push_back(builtin_argument(passing, arguments.size() + 1));
  }
  const Representation result = representation_of_result(builtin.result);
  std::string space = instruction_->is_plain ? "lib::plain::" : "lib::";
  if (instruction_->borrows_draft) space += "of_draft::";
  Expression called = acting(call(space + std::string(builtin.function), arguments, result));

  const bool is_wanted = instruction_->gives_open || !instruction_->results.empty();
  if (builtin.result == Passing::kVoid || !is_wanted) {
    evaluate(std::move(called));
    if (!may_raise) charge();
    take_result({});
    return;
  }
  if (!may_raise && builtin.cycles != 0)
    called = with_effects(call("system_charged", {cycles, called}, result), ir::effect::kCharges);
  if (builtin.result == Passing::kResults) {
    take_results(std::move(called));
  } else {
    take_result(builtin.result == Passing::kInt ? convert(std::move(called), kWhole) : called);
  }
}

void FunctionWriter::write_varargs() {
  uses_varargs_ = true;
  varargs_are_open_ = true;
  for (size_t i = 0; i < instruction_->results.size(); ++i) {
    assign(instruction_->results[i], item_of(open_list(), i));
  }
}

void FunctionWriter::write_return() {
  for (const Operand& returned : instruction_->operands) {
    suggest(returned, "result");
  }
  if (!function_.results) {
    add(Statement::Form::kReturn, spilled_list(0));
    return;
  }
  Expressions returned;
  for (const ir::Kinds kinds : *function_.results) {
    const Representation representation = representation_of(kinds);
    returned.push_back(argument(returned.size(), representation));
  }
  if (returned.empty()) {
    add(Statement::Form::kReturn);
  } else {
    add(Statement::Form::kReturn, returned.size() == 1 ? returned.front() : braced(returned));
  }
}

}  // namespace cw::emit
