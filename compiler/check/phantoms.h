// Finds the values that inference may see at an instruction although no run brings them there.
//
// Inference covers all that might happen, which includes some things that never do:
// - A loop over a list that stays empty has a pass in which the item is nil.
// - A call that may reach several functions gives each of them the arguments meant for the others.
// - Both sides of a test such as `type(x)=="table"` see every type of `x`.
#pragma once

#include <optional>
#include <vector>

#include "compiler/ir/ir.h"

namespace cw::check {

class Phantoms {
 public:
  // Inference has run on the program.
  explicit Phantoms(const ir::Program& program);

  bool may_hold(ir::FunctionId function, const ir::Operand& operand) const {
    return operand.is_register() && registers_[function][operand.index];
  }

 private:
  std::optional<ir::Object> only_callee(const ir::Instruction& call) const;
  bool asks_for_type(const ir::Instruction& instruction) const;
  void trace(ir::FunctionId function);
  void pass_to(ir::FunctionId callee);

  const ir::Program& program_;
  std::vector<std::vector<bool>> registers_;  // By function.
  std::vector<bool> is_passed_some_;
  std::vector<ir::FunctionId> untraced_;
};

}  // namespace cw::check
