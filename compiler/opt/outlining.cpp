#include "compiler/opt/outlining.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "compiler/ir/function_size.h"
#include "compiler/ir/liveness.h"
#include "compiler/opt/piece.h"
#include "compiler/opt/rewriter.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;

// Sizes are in instructions.
constexpr size_t kLongestWholeFunction = 1600;
constexpr size_t kLongestPiece = 600;
constexpr size_t kLongestBlock = 100;

// Cuts between statements, where no open list is pending and few registers are live.
void cut_long_blocks(ir::Function& function) {
  Rewriter rewriter(function);
  std::optional<uint32_t> statement;
  bool list_is_open = false;
  rewriter.rewrite([&](const Instruction& instruction, size_t /*position*/) {
    const bool starts_statement = std::exchange(statement, instruction.statement) != statement;
    if (starts_statement && !list_is_open && !instruction.info().ends_block() &&
        function.blocks.back().instructions.size() >= kLongestBlock) {
      const ir::Label next = function.new_label();
      rewriter.end_block(ir::jump(next), next);
    }
    if (instruction.op != Op::kCharge) list_is_open = instruction.gives_open;
    return false;
  });
}

bool can_be_moved(const Instruction& instruction) {
  const bool returns_open = instruction.op == Op::kReturn && instruction.takes_open;
  return instruction.op != Op::kVarargs && !returns_open;
}

// The end of the longest run of blocks from `begin` that could be a piece, or else `begin`.
size_t end_of_run(const ir::Function& function, const ir::Flow& flow, size_t begin) {
  size_t best = begin;
  size_t size = 0;
  size_t last_source = begin;
  int open_loops = 0;
  for (size_t block = begin; block < flow.size() && size < kLongestPiece; ++block) {
    const std::vector<Instruction>& instructions = function.blocks[block].instructions;
    const ir::Flow::Blocks& sources = flow.predecessors(block);
    if (sources.empty() || (block != begin && sources.front() < begin) ||
        !std::ranges::all_of(instructions, can_be_moved)) {
      break;
    }
    // A numeric `for` is never split between pieces.
    if (instructions.back().op == Op::kForBegin) ++open_loops;
    if (instructions.back().op == Op::kForNext && --open_loops < 0) break;
    size += instructions.size();
    last_source = std::max(last_source, sources.back());
    if (open_loops == 0 && last_source <= block) best = block + 1;
  }
  return best;
}

void outline(ir::Program& program, ir::FunctionId id) {
  ir::Function whole = std::move(program.functions[id]);
  cut_long_blocks(whole);
  const ir::Flow flow(whole);
  const Liveness live = ir::live_on_entry(whole, flow);
  std::vector<ir::Block> blocks;
  for (size_t begin = 0; begin < flow.size();) {
    const size_t end = end_of_run(whole, flow, begin);
    if (std::optional<Piece> piece = Piece::make(whole, flow, live, begin, end)) {
      const auto piece_id = static_cast<ir::FunctionId>(program.functions.size());
      std::ranges::move(piece->call_from(whole, piece_id), std::back_inserter(blocks));
      program.functions.push_back(std::move(*piece).function(id));
      begin = end;
    } else {
      blocks.push_back(whole.blocks[begin++]);
    }
  }
  whole.blocks = std::move(blocks);
  program.functions[id] = std::move(whole);
}

}  // namespace

void outline_long_functions(ir::Program& program) {
  const size_t count = program.functions.size();
  for (ir::FunctionId id = 0; id < count; ++id) {
    const ir::Function& function = program.functions[id];
    if (function.is_called() && ir::instruction_count(function) > kLongestWholeFunction)
      outline(program, id);
  }
}

}  // namespace cw::opt
