// The numeric `for`, and the loops over `all`, `pairs` and `ipairs`.

#include <utility>

#include "compiler/emit/function_writer.h"
#include "compiler/ir/iterator_loops.h"

namespace cw::emit {

using ir::Op;
using enum Representation;

// Only a loop in the usual form becomes a C++ `for`. Any other, such as one that never repeats,
// keeps its separate steps.
void FunctionWriter::find_iterator_loops() {
  for (size_t head = 1; head < function_.blocks.size(); ++head) {
    const auto starts = ir::iterator_starts(head, function_.blocks, flow_, usage_);
    if (!starts.empty()) iterator_heads_.insert(head);
    implied_.insert(starts.begin(), starts.end());
  }
}

// The `for` ends the node before the head, and the head itself is left with no way in.
void FunctionWriter::write_iterator_loop(size_t head) {
  instruction_ = &function_.blocks[head].instructions.front();
  origin_ = {instruction_->site, instruction_->statement};
  const bool is_all = instruction_->op == Op::kAllStep;
  Expressions arguments = {value(operand(0))};
  if (!is_all || !instruction_->is_raw) arguments.push_back(frame());
  const char* function = instruction_->op == Op::kNextStep ? "lib::entries" : "lib::indexed_items";
  const bool has_only_strings =
      !is_all && operand(1).type.is_within(ir::kind::kString | ir::kind::kNil);
  if (instruction_->op == Op::kNextStep && has_only_strings && !is_cold_) function = "lib::fields";
  std::vector<VariableId> bound = {new_variable(is_all ? "item" : "key", kValue)};
  if (!is_all) bound.push_back(new_variable("value", kValue));

  block_ = head - 1;
  add(Statement::Form::kFor, call(is_all ? "lib::items" : function, std::move(arguments), kOther))
      .variables = bound;
  Node& latch = nodes_[flow_.predecessors(head).back()];
  nodes_[block_].exit = Node::Exit::kLoop;
  latch.exit = Node::Exit::kRepeat;
  latch.targets = nodes_[block_].targets = {head + 1, flow_.successors(head).front()};

  block_ = head + 1;
  for (size_t i = 0; i < instruction_->results.size(); ++i) {
    assign(instruction_->results[i],
           i < bound.size() ? mention(bound[i], kValue) : atom("nil", kValue));
  }
  block_ = head;
}

void FunctionWriter::write_iteration_step() {
  Expressions fields;
  if (instruction_->op == Op::kAllStep) {
    Expressions arguments = {
        value(operand(0)),
        braced({value(operand(2)), convert(stored(operand(1), kWhole), kWhole)})};
    if (!instruction_->is_raw) arguments.push_back(frame());
    const char* function = instruction_->is_raw ? "lib::plain_all_step" : "lib::all_step";
    const Expression step =
        hold(acting(call(function, std::move(arguments), kOther)), "cursor", "lib::AllCursor");
    fields = {member(step, ".item", kValue), member(step, ".index", kWhole)};
  } else {
    Expressions arguments = values(instruction_->operands);
    const bool is_next = instruction_->op == Op::kNextStep;
    if (is_next) arguments.push_back(atom("hint"));
    uses_hint_ = uses_hint_ || is_next;
    arguments.push_back(frame());
    const char* function = is_next ? "lib::next_step" : "lib::inext_step";
    const Expression step =
        hold(acting(call(function, std::move(arguments), kOther)), "entry", "Table::Entry");
    fields = {member(step, ".key", kValue), member(step, ".value", kValue)};
  }
  fields.resize(instruction_->results.size(), atom("nil", kValue));
  for (size_t i = 0; i < fields.size(); ++i) {
    assign(instruction_->results[i], std::move(fields[i]));
  }
}

void FunctionWriter::write_for_number() {
  constexpr std::pair<const char*, const char*> kParts[] = {{"ForPart::kInitialValue", "first"},
                                                            {"ForPart::kLimit", "limit"},
                                                            {"ForPart::kStep", "step"}};
  const auto [part, name] = kParts[instruction_->index];
  if (operand(0).type.is_surely(ir::kind::kNumber)) {
    define(typed(operand(0)), name);
  } else {
    define(call(quick("for_number"), {value(operand(0)), atom(part), frame()}, kFixed), name);
  }
}

// The start, the limit and the step.
Expressions FunctionWriter::range() {
  Expressions parts;
  for (const Operand& part : instruction_->operands) {
    const bool is_whole = part.type.is_surely(ir::kind::kWhole);
    parts.push_back(convert(stored(part, kFixed), is_whole ? kWhole : kFixed));
  }
  return parts;
}

void FunctionWriter::write_loop_fits() {
  Expressions arguments = range();
  arguments.push_back(integer(instruction_->cycles));
  Expression test = call("loop_fits", std::move(arguments), kBool);
  if (instruction_->plainness >= ir::Plainness::kMemory)
    test = infix(std::move(test), "&&", call("lib::plain::has_memory", {}, kBool), kBool);
  if (instruction_->plainness >= ir::Plainness::kPen)
    test = infix(std::move(test), "&&", call("lib::plain::has_pen", {}, kBool), kBool);
  define(std::move(test));
}

void FunctionWriter::write_for_begin() {
  const ir::Register counter = instruction_->results.front();
  const size_t head = flow_.successors(block_).front();
  Expressions parts = range();
  if (flow_.predecessors(head).size() == 1) {
    // The body never reaches a second iteration.
    assign(counter, parts.front());
    add(Statement::Form::kIf, call("for_starts", std::move(parts), kBool));
    nodes_[block_].exit = Node::Exit::kBranch;
    return;
  }
  if (operand(2).constant_number() == Fixed(1)) parts.pop_back();
  add(Statement::Form::kFor, call("range", std::move(parts), kOther)).variables = {counter};
  nodes_[block_].exit = Node::Exit::kLoop;
}

}  // namespace cw::emit
