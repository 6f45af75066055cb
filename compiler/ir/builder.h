// Appends instructions to a function, and places its charges (the instructions that count the
// console's cycles).
//
// Cycles build up as a debt, and are charged only before something that could read the clock. A
// label takes on the debt of the first jump to it, and later jumps charge the difference. So an
// `if` with two sides needs one charge rather than three.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/ir/ir.h"

namespace cw::ir {

class Builder {
 public:
  explicit Builder(Function& function);

  // The site of the instructions that follow, unless they name their own.
  void set_site(SiteId site) { site_ = site; }
  SiteId site() const { return site_; }
  void set_statement(std::optional<uint32_t> offset) { statement_ = offset; }

  void add(Instruction instruction);
  // The same with a fresh temporary for its one result.
  Operand compute(Instruction instruction);
  // Adds a copy. If `from` is the temporary that the last instruction made, that instruction writes
  // `to` instead.
  void move(Register to, Operand from);
  // Tells `move` that the last result is no longer a temporary.
  void keep_last_result() { last_temporary_.reset(); }

  void owe(int32_t cycles) { debt_ += cycles; }
  void pay() { owe_exactly(0); }
  void poll();
  void probe(uint32_t number) { add({.op = Op::kProbe, .index = number, .cycles = debt_}); }

  Label new_label();
  // Starts a block, which the one before falls into.
  void place(Label label);
  void jump(Label label);
  // Adds a branch, and starts a new block for the case where it does not jump.
  void jump_if(bool truth, Operand condition, Label label);
  // If the terminator has two targets, their debts must be equal.
  void end_block(Instruction terminator);

 private:
  void owe_exactly(int32_t cycles);
  void match_debt(Label label);

  Function& function_;
  SiteId site_ = 0;
  std::optional<uint32_t> statement_;
  bool is_in_block_ = false;
  int32_t debt_ = 0;
  std::vector<std::optional<int32_t>> debt_at_label_;
  std::optional<Register> last_temporary_;
};

}  // namespace cw::ir
