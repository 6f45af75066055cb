// A run of one function's blocks, made into a function of its own. outlining.h says why.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "compiler/ir/flow.h"
#include "compiler/ir/ir.h"

namespace cw::opt {

using Liveness = std::vector<std::vector<ir::Register>>;

class Piece {
 public:
  // Makes a piece of the blocks in [begin, end), unless they are too short, or would need too many
  // arguments, results or exits.
  static std::optional<Piece> make(const ir::Function& whole, const ir::Flow& flow,
                                   const Liveness& live, size_t begin, size_t end);

  // The blocks that replace it in `whole`: the call, and a dispatch on the exit taken.
  std::vector<ir::Block> call_from(ir::Function& whole, ir::FunctionId id) const;
  ir::Function function(ir::FunctionId whole) &&;

 private:
  // A way out of the piece: a jump to a label of the original function, or a return from that
  // function.
  struct Exit {
    std::optional<ir::Label> target;
    std::vector<ir::Register> registers;  // For a jump, the registers that it hands back.
    std::vector<ir::Kinds> kinds;         // Of those registers, or of the values returned.
  };

  Piece(const ir::Function& whole, const ir::Flow& flow, const Liveness& live, size_t begin,
        size_t end);

  size_t exit_for_return(const ir::Instruction& returned);
  void find_exits(const ir::Function& whole, const ir::Flow& flow, const Liveness& live,
                  size_t begin, size_t end);
  ir::Instruction leave_by(size_t exit, std::vector<ir::Operand> values);
  void redirect_exits(const ir::Function& whole);
  void renumber(const ir::Function& whole);
  static void add_landing(const Exit& exit, const std::vector<ir::Operand>& returned,
                          ir::Block& block);

  ir::Label entry_ = 0;
  ir::Function function_;
  std::vector<Exit> exits_;
  size_t value_count_ = 0;               // The most that an exit hands back.
  std::vector<ir::Register> arguments_;  // Registers of the original function.
};

}  // namespace cw::opt
