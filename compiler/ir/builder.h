// Appends instructions to a function, and places its charges.
//
// Cycles are owed until something could see the clock, and are then charged at once. A label takes
// on the debt of the first jump to it, and later arrivals pay the difference, so the two sides of a
// branch need one charge between them rather than three.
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
  // Copies, or has the last instruction write `to` if `from` is only its fresh result.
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
  // Goes on in a new block if it does not jump.
  void jump_if(bool truth, Operand condition, Label label);
  // Where it has two targets, they must agree on the debt.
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
