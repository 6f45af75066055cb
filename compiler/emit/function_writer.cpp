#include "compiler/emit/function_writer.h"

#include <utility>

#include "compiler/emit/spelling.h"
#include "compiler/ir/loops.h"
#include "compiler/ir/print.h"

namespace cw::emit {

using ir::Op;
using enum Representation;

FunctionWriter::FunctionWriter(ChunkData& data, ir::FunctionId id, bool traces_guards)
    : data_(data),
      program_(data.program()),
      function_(program_.functions[id]),
      traces_guards_(traces_guards),
      flow_(function_),
      usage_(ir::count_usage(function_)),
      nodes_(function_.blocks.size()) {
  for (const ir::RegisterInfo& reg : function_.registers) {
    variables_.push_back({.name = reg.name,
                          .representation = representation_of(reg.kinds),
                          .is_temporary = reg.name.empty()});
  }
  for (const ir::Register parameter : function_.parameters) {
    variables_[parameter].is_parameter = true;
  }
}

WrittenFunction FunctionWriter::write() && {
  const ir::LoopTree loops(flow_);
  find_iterator_loops();
  for (block_ = 0; block_ < nodes_.size(); ++block_) {
    if (!flow_.is_reached(block_)) continue;
    if (iterator_heads_.contains(block_)) {
      write_iterator_loop(block_);
      continue;
    }
    is_cold_ = !program_.is_optimised || (function_.runs_once && !loops.is_in_loop(block_));
    if (nodes_[block_].targets.empty()) nodes_[block_].targets = flow_.successors(block_);
    for (const Instruction& instruction : function_.blocks[block_].instructions) {
      if (implied_.contains(&instruction)) continue;
      instruction_ = &instruction;
      origin_ = {instruction.site, instruction.statement};
      effects_ = ir::effects_of(program_, instruction);
      write(instruction);
    }
  }
  return {std::move(variables_), std::move(nodes_), prologue(), std::move(data_text_)};
}

std::string FunctionWriter::prologue() const {
  std::string text;
  if (uses_varargs_) text += "  const Varargs varargs(extra);\n";
  if (uses_frame_) text += "  Frame frame = {caller, 0};\n";
  if (uses_open_) text += "  Results open;\n";
  if (uses_hint_) text += "  uint32_t hint = 0;\n";
  return text;
}

Expression FunctionWriter::stored(const Operand& operand, Representation wanted) {
  switch (operand.source) {
    case Operand::Source::kRegister:
      return mention(operand.index, variables_[operand.index].representation);
    case Operand::Source::kNil:
      return atom("nil", kValue);
    case Operand::Source::kBoolean:
      return atom(operand.index != 0 ? "true" : "false", kBool);
    case Operand::Source::kNumber:
      return number_literal(Fixed::from_raw(operand.index), wanted);
    case Operand::Source::kString:
      return atom(data_.string(operand.index), kValue);
    case Operand::Source::kBuiltin:
      return atom(data_.builtin(operand.index), kValue);
    case Operand::Source::kFunction:
      return atom(data_.closure(operand.index), kValue);
    case Operand::Source::kSelf:
      return atom("Value(closure)", kValue);
    case Operand::Source::kEnvironment:
      break;
  }
  return atom(data_.environment(), kValue);
}

Expression FunctionWriter::typed(const Operand& operand) {
  const Representation narrowest = representation_of(operand.type.kinds);
  return convert(stored(operand, narrowest), narrowest);
}

Expression FunctionWriter::value(const Operand& operand) {
  return convert_implicitly(stored(operand, kValue), kValue);
}

Expression FunctionWriter::boxed(const Operand& operand) {
  return convert(stored(operand, kValue), kValue);
}

Expressions FunctionWriter::values(std::span<const Operand> operands) {
  Expressions all;
  for (const Operand& each : operands) {
    all.push_back(value(each));
  }
  return all;
}

Expression FunctionWriter::frame() {
  return atom("{caller, " + data_.site(instruction_->site, instruction_->site_count()) + "}");
}

std::string FunctionWriter::quick(std::string_view operation) const {
  return (is_cold_ ? "lua::" : "quick_") + std::string(operation);
}

Expression FunctionWriter::acting(Expression expression) const {
  if ((effects_ & ir::effect::kRaises) != 0) {
    for_each_node(expression, [](Expression& each) {
      each.is_checked = each.is_variable() && each.representation == kValue;
    });
  }
  return with_effects(std::move(expression), effects_);
}

Statement& FunctionWriter::add(Statement::Form form, std::optional<Expression> value) {
  return nodes_[block_].statements.emplace_back(Statement{form, origin_, std::move(value)});
}

void FunctionWriter::evaluate(Expression expression) {
  add(Statement::Form::kEvaluate, only_for_effects(std::move(expression)));
}

void FunctionWriter::assign(VariableId variable, Expression expression) {
  const Representation kept = variables_[variable].representation;
  add(Statement::Form::kAssign, convert_implicitly(std::move(expression), kept)).variables = {
      variable};
}

void FunctionWriter::define(Expression expression, std::string_view suggested_name) {
  suggest(Operand::of(instruction_->results.front()), suggested_name);
  if (instruction_->is_tentative) {
    expression = {.form = Expression::Form::kChoice,
                  .operands = {method(boxed(operand(0)), ".is_table", {}, kBool),
                               convert(std::move(expression), kValue), atom("nil", kValue)}};
  }
  assign(instruction_->results.front(), acting(std::move(expression)));
}

VariableId FunctionWriter::new_variable(std::string_view name, Representation representation,
                                        std::string type) {
  variables_.push_back({std::string(name), representation, std::move(type), true});
  return static_cast<VariableId>(variables_.size() - 1);
}

Expression FunctionWriter::hold(Expression expression, std::string_view name, std::string type) {
  const Representation representation = expression.representation;
  const VariableId held = new_variable(name, representation, std::move(type));
  assign(held, std::move(expression));
  return mention(held, representation);
}

// If the variable is used again, the check is a statement of its own, so that it comes before those
// uses.
Expression FunctionWriter::checked(size_t index, std::string_view thing, Expressions more,
                                   Representation result) {
  const Operand& tested = operand(index);
  const bool is_used_again = tested.is_register() && usage_[tested.index].reads > 1;
  more.insert(more.begin(), {value(tested), frame()});
  const std::string function = (is_used_again ? "check_" : "checked_") + std::string(thing);
  Expression check = with_effects(call(function, std::move(more), result), ir::effect::kRaises);
  if (!is_used_again) return hold(std::move(check), name_of(tested));
  evaluate(std::move(check));
  return convert(stored(tested, result), result);
}

void FunctionWriter::suggest(const Operand& operand, std::string_view name) {
  if (operand.is_register() && variables_[operand.index].name.empty())
    variables_[operand.index].name = name;
}

std::string FunctionWriter::name_of(const Operand& operand) const {
  return operand.is_register() ? variables_[operand.index].name : "";
}

// A charge between a test and its branch moves into the condition, or it would keep the test from
// being folded there.
void FunctionWriter::write_branch() {
  suggest(operand(0), "holds");
  Expression condition = convert(stored(operand(0), kValue), kBool);
  Statements& before = nodes_[block_].statements;
  if (!before.empty() && before.back().is_charge() &&
      before.back().origin.statement == origin_.statement) {
    condition = charged(before.back().number, std::move(condition));
    before.pop_back();
  }
  if (traces_guards_ && instruction_->guard != ir::Guard::kNone) {
    const Expression name =
        atom(string_literal("guard " + std::string(ir::name_of(instruction_->guard))));
    condition = with_effects(call("lib::trace_guard", {name, std::move(condition)}, kBool),
                             ir::effect::kAnything);
  }
  add(Statement::Form::kIf, std::move(condition));
  nodes_[block_].exit = Node::Exit::kBranch;
}

void FunctionWriter::write(const Instruction& instruction) {
  if (write_only_check()) return;
  switch (instruction.op) {
    case Op::kCopy:
      define(stored(operand(0), variables_[instruction.results.front()].representation),
             name_of(operand(0)));
      break;
    case Op::kArithmetic:
      write_arithmetic();
      break;
    case Op::kNot:
      define(negate(convert(stored(operand(0), kValue), kBool)));
      break;
    case Op::kIsNil:
      define(method(boxed(operand(0)), ".is_nil", {}, kBool));
      break;
    case Op::kIsType: {
      const std::string& type = program_.names[lua::index_of(instruction.name)];
      const bool is_thread = instruction.name == ir::Name::kThread;
      define(method(boxed(operand(0)), ".is_" + (is_thread ? "coroutine" : type), {}, kBool));
      break;
    }
    case Op::kShiftKey:
      write_shifted_key();
      break;
    case Op::kEqual:
      write_equality();
      break;
    case Op::kLess:
    case Op::kLessEqual:
      write_comparison();
      break;
    case Op::kLength:
      write_length();
      break;
    case Op::kConcat:
    case Op::kAppend:
      write_concatenation();
      break;
    case Op::kTrim:
      define(call("lib::trim_draft", values(instruction.operands), kValue));
      break;
    case Op::kIntern:
      define(call("interned", {value(operand(0))}, kValue));
      break;
    case Op::kGetGlobal:
    case Op::kSetGlobal:
      write_global();
      break;
    case Op::kGetCapture:
    case Op::kNewBox:
    case Op::kGetBox:
    case Op::kSetBox:
    case Op::kNewClosure:
      write_capture();
      break;
    case Op::kNewTable:
      write_new_table();
      break;
    case Op::kNewList:
      write_new_list();
      break;
    case Op::kExpectKeys:
    case Op::kExpectAdditions:
      write_expected_items();
      break;
    case Op::kConstantTable:
      write_constant_table();
      break;
    case Op::kSetItems:
      evaluate(acting(method(convert(stored(operand(0), kTable), kTable), "->set_items",
                             {integer(instruction.index), list(1)}, kOther)));
      break;
    case Op::kGetField:
      write_get_field();
      break;
    case Op::kSetField:
      write_set_field();
      break;
    case Op::kGetIndex:
      write_get_index();
      break;
    case Op::kSetIndex:
      write_set_index();
      break;
    case Op::kCall:
    case Op::kIterate:
      write_call();
      break;
    case Op::kVarargs:
      write_varargs();
      break;
    case Op::kForNumber:
      write_for_number();
      break;
    case Op::kCountItems:
      define(call(instruction.index == 0 ? "lib::count_items" : "lib::count_entries",
                  {value(operand(0))}, kWhole));
      break;
    case Op::kHasItems:
      define(call("has_items", {value(operand(0)), typed(operand(1)), typed(operand(2))}, kBool));
      break;
    case Op::kCopyEntries:
      define(call("lib::left_to_copy",
                  {value(operand(0)), value(operand(1)), integer(instruction.cycles)}, kValue),
             "left");
      break;
    case Op::kLoopFits:
      write_loop_fits();
      break;
    case Op::kCharge:
      add(Statement::Form::kCharge).number = instruction.cycles;
      break;
    case Op::kSystemCharge:
      evaluate(acting(call("charge_system", {integer(instruction.cycles)}, kOther)));
      break;
    case Op::kPoll:
      evaluate(acting(call("lua::poll", {frame()}, kOther)));
      break;
    case Op::kProbe:
      evaluate(
          acting(call("probe", {integer(instruction.index), integer(instruction.cycles)}, kOther)));
      break;
    case Op::kOpaque: {
      const Representation kept = representation_of(operand(0).type.kinds);
      define(call("lua::opaque", {typed(operand(0))}, kept));
      break;
    }
    case Op::kFence:
      evaluate(acting(call("lua::fence", {}, kOther)));
      break;
    case Op::kAllBegin:
      define(call("lib::all_begin", {value(operand(0)), frame()}, kValue), "sequence");
      break;
    case Op::kAllStep:
    case Op::kNextStep:
    case Op::kInextStep:
      write_iteration_step();
      break;
    case Op::kMetamethod:
      define(call("metamethod", {boxed(operand(0)), key_name()}, kValue), "handler");
      break;
    case Op::kOperatorHandler:
      define(call("operator_handler", {key_name(), value(operand(0)), value(operand(1)), frame()},
                  kValue),
             "handler");
      break;
    case Op::kStandIn:
      define(call("Table::stand_in", {integer(instruction.index), value(operand(0))}, kTable),
             "stand_in");
      break;
    case Op::kCheckFunction:
      evaluate(acting(call("check_function", {value(operand(0)), frame()}, kOther)));
      break;
    case Op::kIsFunction:
      define(call("is_function_number",
                  {value(operand(0)), atom(data_.function_number(instruction.index))}, kBool));
      break;
    case Op::kJump:
      if (nodes_[block_].exit == Node::Exit::kNone) nodes_[block_].exit = Node::Exit::kJump;
      break;
    case Op::kBranch:
      write_branch();
      break;
    case Op::kForBegin:
      write_for_begin();
      break;
    case Op::kForNext:
      nodes_[block_].exit = Node::Exit::kRepeat;
      break;
    case Op::kReturn:
      write_return();
      break;
    case Op::kUnreachable:
      evaluate(acting(call("raise_unreachable", {}, kOther)));
      break;
  }
}

}  // namespace cw::emit
