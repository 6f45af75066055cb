// Statements.

#include <algorithm>
#include <map>
#include <utility>

#include "compiler/ir/costs.h"
#include "compiler/ir/lowering.h"

namespace cw::ir {

void Lowering::lower(const syntax::Block& block) {
  const syntax::Position outer = position_;
  move_to(position_, lua::Probe::kBody);
  for (const syntax::Statement& statement : block) {
    position_ = statement.position;
    move_to(position_, lua::Probe::kStatement);
    std::visit([this](const auto& node) { lower(node); }, statement.node);
  }
  position_ = outer;
  move_to(position_, lua::Probe::kAfterBody);
}

void Lowering::lower(const syntax::Local& statement) {
  const std::vector<Operand> values = exactly(statement.variables.size(), statement.values);
  for (size_t i = 0; i < values.size(); ++i) {
    declare(*statement.variables[i], values[i], /*may_adopt=*/true);
  }
}

void Lowering::lower(const syntax::LocalFunction& statement) {
  const syntax::Variable& variable = *statement.variable;
  if (variable.is_reassigned) {
    declare(variable, {});
    write(variable, closure(*statement.function));
  } else {
    declare(variable, closure(*statement.function, &variable));
  }
}

void Lowering::lower(const syntax::Assign& statement) {
  if (statement.targets.size() == 1 && statement.values.size() == 1) {
    const Expression& target = statement.targets.front();
    const Expression& source = statement.values.front();
    const Place destination = place(target);
    store(destination, is_own_local(target) ? loaded(source) : value(source));
    return;
  }
  // The stores go from right to left. A local that one of them may change is first copied.
  const auto settled = [this](Operand operand) {
    const bool is_local = operand.is_register() && !function_.registers[operand.index].name.empty();
    return is_local ? temporary(operand) : operand;
  };
  std::vector<Place> places;
  std::multimap<const syntax::Variable*, PlacePart*> late_reads;
  places.reserve(statement.targets.size());
  for (const Expression& target : statement.targets) {
    if (const auto* local = std::get_if<syntax::LocalName>(&target.node)) {
      while (const auto conflict = late_reads.extract(local->variable)) {
        *conflict.mapped() = {.value = settled(read(*local->variable))};
      }
    }
    Place& added = places.emplace_back(place(target));
    for (PlacePart* part : {&added.table, &added.key}) {
      late_reads.emplace(part->read_late, part);
    }
  }
  std::vector<Operand> values = exactly(places.size(), statement.values);
  std::ranges::transform(values, values.begin(), settled);
  for (size_t i = places.size(); i-- > 0;) {
    if (is_own_local(*places[i].target) && i + 1 < places.size()) builder_.owe(cost::kMove);
    store(places[i], values[i]);
  }
}

void Lowering::lower(const syntax::CompoundAssign& statement) {
  const Expression& target = statement.target;
  const Place destination = place(target);
  if (statement.op == syntax::BinaryOperator::kConcat) {
    store(destination, concatenation(load(destination), target, statement.value, position_));
    return;
  }
  Operand left;
  if (!is_own_local(target)) left = load(destination);
  const Operand right = value(statement.value);
  if (is_own_local(target)) left = load(destination);
  const SiteId operation = site(position_, describe(target), describe(statement.value));
  store(destination, arithmetic(statement.op, left, right, operation));
}

void Lowering::lower(const syntax::CallStatement& statement) {
  const OnLineOf line(*this, statement.call);
  builder_.add(producer(statement.call));
}

void Lowering::lower(const syntax::Do& statement) { lower(statement.body); }

void Lowering::lower(const syntax::If& statement) {
  const Label done = builder_.new_label();
  for (const syntax::IfBranch& branch : statement.branches) {
    const bool is_last = &branch == &statement.branches.back() && statement.otherwise.empty();
    const Label next = is_last ? done : builder_.new_label();
    move_to(branch.condition.position, lua::Probe::kStatement);
    jump_if(false, branch.condition, next);
    lower(branch.body);
    if (is_last) break;
    builder_.owe(cost::kInstruction);
    builder_.jump(done);
    builder_.place(next);
  }
  lower(statement.otherwise);
  builder_.place(done);
}

// The debt is zero at a loop's head, since the poll on its back edge pays everything.
void Lowering::begin_loop(Label head, Label exit) {
  builder_.pay();
  builder_.place(head);
  loop_exits_.push_back(exit);
}

void Lowering::end_loop() {
  builder_.place(loop_exits_.back());
  loop_exits_.pop_back();
}

void Lowering::lower(const syntax::While& statement) {
  const Label exit = builder_.new_label();
  const Label head = builder_.new_label();
  begin_loop(head, exit);
  jump_if(false, statement.condition, exit);
  lower(statement.body);
  builder_.owe(cost::kInstruction);
  builder_.poll();
  builder_.jump(head);
  end_loop();
}

void Lowering::lower(const syntax::Repeat& statement) {
  const Label exit = builder_.new_label();
  const Label head = builder_.new_label();
  begin_loop(head, exit);
  lower(statement.body);
  move_to(statement.condition.position, lua::Probe::kStatement);
  jump_if(true, statement.condition, exit);
  builder_.owe(cost::kMove);  // So that even `repeat until false` spends time.
  builder_.poll();
  builder_.jump(head);
  end_loop();
}

void Lowering::lower(const syntax::NumericFor& statement) {
  std::vector<Operand> range = {loaded(statement.start), loaded(statement.limit)};
  range.push_back(statement.step ? loaded(*statement.step) : Operand::number(Fixed(1)));
  builder_.owe(2 * cost::kInstruction + (statement.step ? 0 : cost::kMove));
  for (uint32_t part = 0; part < range.size(); ++part) {
    if (range[part].constant_number()) continue;
    range[part] =
        builder_.compute({.op = Op::kForNumber, .operands = {range[part]}, .index = part});
  }
  const Register counter = function_.new_register("counter");
  const Label body = builder_.new_label();
  const Label exit = builder_.new_label();
  builder_.pay();
  builder_.end_block(
      {.op = Op::kForBegin, .results = {counter}, .operands = range, .targets = {body, exit}});
  begin_loop(body, exit);
  range.front() = Operand::of(counter);
  declare(*statement.variable, range.front());
  lower(statement.body);
  builder_.owe(cost::kInstruction);
  builder_.poll();
  builder_.end_block(
      {.op = Op::kForNext, .results = {counter}, .operands = range, .targets = {body, exit}});
  end_loop();
}

void Lowering::lower(const syntax::GenericFor& statement) {
  std::vector<Operand> state = exactly(3, statement.values);
  for (Operand& part : state) {
    if (part.is_register() && function_.registers[part.index].name.empty()) continue;
    const Register own = function_.new_register();
    builder_.add(copy(own, part));
    part = Operand::of(own);
  }
  builder_.owe(cost::kInstruction);

  const Label exit = builder_.new_label();
  builder_.owe(cost::kInstruction);  // The first step. Each iteration pays for the next.
  const Label head = builder_.new_label();
  begin_loop(head, exit);
  Instruction step = {.op = Op::kIterate, .results = {state[2].index}, .operands = state};
  while (step.results.size() < statement.variables.size()) {
    step.results.push_back(function_.new_register());
  }
  builder_.add(step);
  calls_lua_ = true;
  builder_.owe(cost::kInstruction);
  builder_.jump_if(true, builder_.compute({.op = Op::kIsNil, .operands = {state[2]}}), exit);
  for (size_t i = 0; i < statement.variables.size(); ++i) {
    declare(*statement.variables[i], Operand::of(step.results[i]));
  }
  lower(statement.body);
  builder_.owe(cost::kInstruction);
  builder_.poll();
  builder_.jump(head);
  end_loop();
}

void Lowering::lower(const syntax::Return& statement) { return_statement(statement); }

void Lowering::lower(const syntax::Break& /*statement*/) {
  builder_.owe(cost::kInstruction);
  builder_.jump(loop_exits_.back());
}

Label Lowering::label_of(const syntax::Label* label) {
  const auto [entry, is_new] = labels_.try_emplace(label);
  if (is_new) entry->second = builder_.new_label();
  return entry->second;
}

void Lowering::lower(const syntax::Goto& statement) {
  builder_.owe(cost::kInstruction);
  if (statement.is_backward) {
    builder_.poll();
  } else if (statement.label->is_backward_target) {
    builder_.pay();
  }
  builder_.jump(label_of(statement.label));
}

void Lowering::lower(const syntax::LabelStatement& statement) {
  if (statement.label->is_backward_target) {
    builder_.pay();
    may_repeat_ = true;
  }
  builder_.place(label_of(statement.label));
  move_to(position_, lua::Probe::kBody);
}

}  // namespace cw::ir
