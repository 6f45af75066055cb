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
  // Of the blocks from `begin` up to `end`. Nothing if it is short, or has too much to pass.
  static std::optional<Piece> make(const ir::Function& whole, const ir::Flow& flow,
                                   const Liveness& live, size_t begin, size_t end);

  // The blocks that are to stand in its place.
  std::vector<ir::Block> call_from(ir::Function& whole, ir::FunctionId id) const;
  ir::Function function(ir::FunctionId whole) &&;

 private:
  // A way out: to a label of the whole function, or else a return from that.
  struct Exit {
    std::optional<ir::Label> target;
    std::vector<ir::Register> registers;  // What it hands back, for a label.
    std::vector<ir::Kinds> kinds;         // Of those, or of the values returned.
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
  std::vector<ir::Register> arguments_;  // In the whole function.
};

}  // namespace cw::opt
