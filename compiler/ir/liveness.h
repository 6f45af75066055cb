// Where registers are written and read, and where their values are still wanted.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/flow.h"

namespace cw::ir {

struct Usage {
  uint32_t writes = 0;  // Being a parameter is one.
  uint32_t reads = 0;

  friend bool operator==(const Usage&, const Usage&) = default;
};

// For each register.
std::vector<Usage> count_usage(const Function& function);

// The defining instruction of each register that is written in one place. Adding or removing an
// instruction invalidates it.
class Definitions {
 public:
  explicit Definitions(const Function& function);

  Usage usage(Register reg) const { return usage_[reg]; }
  // Whether the operand has the same value wherever it is read.
  bool is_fixed(const Operand& operand) const {
    return !operand.is_register() || usage_[operand.index].writes == 1;
  }
  // Null unless one instruction gives the operand its value, and has this opcode.
  const Instruction* of(const Operand& operand, Op op) const;

 private:
  std::vector<Usage> usage_;
  std::vector<const Instruction*> writers_;
};

// For each block, the registers that may be read before they are written, ascending.
std::vector<std::vector<Register>> live_on_entry(const Function& function, const Flow& flow);

}  // namespace cw::ir
