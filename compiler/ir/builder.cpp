#include "compiler/ir/builder.h"

#include <utility>

namespace cw::ir {

Builder::Builder(Function& function) : function_(function) { place(new_label()); }

void Builder::add(Instruction instruction) {
  if (!is_in_block_) return;  // Nothing reaches code after a jump.
  if (instruction.site == 0) instruction.site = site_;
  instruction.statement = statement_;
  function_.blocks.back().instructions.push_back(std::move(instruction));
  last_temporary_.reset();
}

Operand Builder::compute(Instruction instruction) {
  const Register result = function_.new_register();
  instruction.results = {result};
  add(std::move(instruction));
  if (is_in_block_) last_temporary_ = result;
  return Operand::of(result);
}

void Builder::move(Register to, Operand from) {
  if (from.is_register() && from.index == last_temporary_) {
    function_.blocks.back().instructions.back().results = {to};
    last_temporary_.reset();
  } else {
    add(copy(to, from));
  }
}

void Builder::owe_exactly(int32_t cycles) {
  if (debt_ != cycles && is_in_block_) add({.op = Op::kCharge, .cycles = debt_ - cycles});
  debt_ = cycles;
}

void Builder::poll() {
  if (!is_in_block_) return;
  pay();
  add({.op = Op::kPoll});
}

Label Builder::new_label() {
  debt_at_label_.emplace_back();
  return function_.new_label();
}

void Builder::match_debt(Label label) {
  std::optional<int32_t>& agreed = debt_at_label_[label];
  if (!agreed) agreed = debt_;
  owe_exactly(*agreed);
}

void Builder::place(Label label) {
  jump(label);
  debt_ = debt_at_label_[label].value_or(0);
  debt_at_label_[label] = debt_;
  function_.blocks.push_back({label});
  is_in_block_ = true;
}

void Builder::jump(Label label) { end_block(ir::jump(label)); }

void Builder::jump_if(bool truth, Operand condition, Label label) {
  if (condition.is_constant()) {
    if (condition.type.may_be(kind::kTruthy) == truth) jump(label);
    return;
  }
  if (!is_in_block_) return;
  const Label next = new_label();
  match_debt(label);
  end_block(truth ? branch(condition, label, next) : branch(condition, next, label));
  place(next);
}

void Builder::end_block(Instruction terminator) {
  if (!is_in_block_) return;
  for (const Label target : terminator.targets) {
    match_debt(target);
  }
  add(std::move(terminator));
  is_in_block_ = false;
}

}  // namespace cw::ir
