#include "compiler/opt/piece.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <utility>

#include "compiler/ir/function_size.h"
#include "compiler/ir/liveness.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;

constexpr size_t kMostPieceValues = 16;
constexpr size_t kMostPieceExits = 8;

Operand typed_register(ir::Register reg, ir::Kinds kinds) {
  return {Operand::Source::kRegister, reg, {kinds}};
}

Operand exit_number(size_t exit) { return Operand::number(Fixed(static_cast<int32_t>(exit))); }

}  // namespace

std::optional<Piece> Piece::make(const ir::Function& whole, const ir::Flow& flow,
                                 const Liveness& live, size_t begin, size_t end) {
  if (begin == end) return std::nullopt;
  Piece piece(whole, flow, live, begin, end);
  const bool suits = ir::is_long(piece.function_) && !piece.exits_.empty() &&
                     piece.exits_.size() <= kMostPieceExits &&
                     std::max(piece.value_count_, piece.arguments_.size()) <= kMostPieceValues;
  return suits ? std::optional(std::move(piece)) : std::nullopt;
}

Piece::Piece(const ir::Function& whole, const ir::Flow& flow, const Liveness& live, size_t begin,
             size_t end)
    : entry_(whole.blocks[begin].label) {
  function_.name = whole.name + " piece";
  function_.holder = whole.holder;
  function_.site = whole.site;
  function_.offset = whole.offset;
  function_.captures = whole.captures;
  function_.needs_entry = false;
  function_.is_called_directly = true;
  function_.label_count = whole.label_count;
  function_.blocks.push_back({function_.new_label(), {ir::jump(entry_)}});
  std::ranges::copy(std::span(whole.blocks).subspan(begin, end - begin),
                    std::back_inserter(function_.blocks));
  find_exits(whole, flow, live, begin, end);
  redirect_exits(whole);
  renumber(whole);
}

// Returns with the same number of values share one exit.
size_t Piece::exit_for_return(const Instruction& returned) {
  const size_t count = returned.operands.size();
  const auto found = std::ranges::find_if(
      exits_, [&](const Exit& exit) { return !exit.target && exit.kinds.size() == count; });
  const auto index = static_cast<size_t>(found - exits_.begin());
  if (index == exits_.size()) exits_.push_back({{}, {}, std::vector<ir::Kinds>(count)});
  for (size_t i = 0; i < count; ++i) {
    exits_[index].kinds[i] |= returned.operands[i].type.kinds;
  }
  return index;
}

void Piece::find_exits(const ir::Function& whole, const ir::Flow& flow, const Liveness& live,
                       size_t begin, size_t end) {
  std::set<ir::Register> written;
  ir::for_each_instruction(function_, [&](const Instruction& each) {
    written.insert(each.results.begin(), each.results.end());
    if (each.op == Op::kReturn) exit_for_return(each);
  });
  std::set<size_t> targets;
  for (size_t block = begin; block < end; ++block) {
    for (const size_t target : flow.successors(block)) {
      if (target < begin || target >= end) targets.insert(target);
    }
  }
  // The nearest target comes last, so that the caller can fall through to it.
  for (const size_t target : std::views::reverse(targets)) {
    Exit& exit = exits_.emplace_back(Exit{whole.blocks[target].label, {}, {}});
    for (const ir::Register reg : live[target]) {
      if (!written.contains(reg)) continue;
      exit.registers.push_back(reg);
      exit.kinds.push_back(whole.registers[reg].kinds);
    }
  }
  for (const Exit& exit : exits_) {
    value_count_ = std::max(value_count_, exit.kinds.size());
  }
}

Instruction Piece::leave_by(size_t exit, std::vector<Operand> values) {
  values.resize(value_count_);
  if (exits_.size() > 1) values.push_back(exit_number(exit));
  std::vector<ir::Kinds>& results = function_.results.value();
  results.resize(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    results[i] |= values[i].type.kinds;
  }
  return {.op = Op::kReturn, .operands = std::move(values)};
}

// Turns each jump out of the piece into a jump to a new block, which returns.
void Piece::redirect_exits(const ir::Function& whole) {
  function_.results.emplace();
  for (ir::Block& block : function_.blocks) {
    Instruction& last = block.terminator();
    if (last.op == Op::kReturn)
      last.operands = leave_by(exit_for_return(last), last.operands).operands;
  }
  for (size_t index = exits_.size(); index-- > 0;) {
    const Exit& exit = exits_[index];
    if (!exit.target) continue;
    std::vector<Operand> values;
    values.reserve(exit.registers.size());
    for (const ir::Register reg : exit.registers) {
      values.push_back(typed_register(reg, whole.registers[reg].kinds));
    }
    function_.blocks.push_back({*exit.target, {leave_by(index, std::move(values))}});
  }
}

// Numbers the piece's registers and labels afresh. Those registers that are live on entry become
// its parameters.
void Piece::renumber(const ir::Function& whole) {
  std::map<ir::Label, ir::Label> labels;
  function_.label_count = 0;
  for (ir::Block& block : function_.blocks) {
    block.label = labels[block.label] = function_.new_label();
  }
  std::map<ir::Register, ir::Register> registers;
  std::vector<ir::Register> originals;
  const auto rename = [&](ir::Register& reg) {
    const auto [entry, is_new] = registers.try_emplace(reg, originals.size());
    if (is_new) {
      originals.push_back(reg);
      function_.registers.push_back(whole.registers[reg]);
    }
    reg = entry->second;
  };
  ir::for_each_instruction(function_, [&](Instruction& instruction) {
    for (Operand& operand : instruction.operands) {
      if (operand.is_register()) rename(operand.index);
    }
    std::ranges::for_each(instruction.results, rename);
    for (ir::Label& target : instruction.targets) {
      target = labels.at(target);
    }
  });
  function_.parameters = ir::live_on_entry(function_, ir::Flow(function_)).front();
  for (const ir::Register parameter : function_.parameters) {
    arguments_.push_back(originals[parameter]);
    // The emitter takes an unnamed register for a temporary, which a parameter must not be.
    std::string& name = function_.registers[parameter].name;
    if (name.empty()) name = "given";
  }
}

void Piece::add_landing(const Exit& exit, const std::vector<Operand>& returned, ir::Block& block) {
  std::vector<Operand> values;
  values.reserve(exit.kinds.size());
  for (size_t i = 0; i < exit.kinds.size(); ++i) {
    values.push_back(typed_register(returned[i].index, exit.kinds[i]));
  }
  if (!exit.target) {
    block.instructions.push_back({.op = Op::kReturn, .operands = std::move(values)});
    return;
  }
  for (size_t i = 0; i < values.size(); ++i) {
    block.instructions.push_back(ir::copy(exit.registers[i], values[i]));
  }
  block.instructions.push_back(ir::jump(*exit.target));
}

std::vector<ir::Block> Piece::call_from(ir::Function& whole, ir::FunctionId id) const {
  const auto new_register = [&](ir::Kinds kinds) {
    const ir::Register reg = whole.new_register();
    whole.registers[reg].kinds = kinds;
    return typed_register(reg, kinds);
  };
  Instruction call = {
      .op = Op::kCall,
      .operands = {whole.captures.empty() ? Operand::function(id) : Operand::self()},
      .tail = ir::Tail::kFrameless,
      .is_raw = true,
      .callee = ir::Object{ir::Object::Origin::kFunction, id},
      .may_run = {id}};
  for (const ir::Register reg : arguments_) {
    call.operands.push_back(typed_register(reg, whole.registers[reg].kinds));
  }
  std::vector<Operand> returned;
  for (const ir::Kinds kinds : function_.results.value()) {
    returned.push_back(new_register(kinds));
    call.results.push_back(returned.back().index);
  }

  std::vector<ir::Block> blocks = {{entry_, {std::move(call)}}};
  for (size_t index = 0; index + 1 < exits_.size(); ++index) {
    const Operand is_taken = new_register(ir::kind::kBoolean);
    const ir::Label taken = whole.new_label();
    const ir::Label otherwise = whole.new_label();
    blocks.back().instructions.push_back({.op = Op::kEqual,
                                          .results = {is_taken.index},
                                          .operands = {returned.back(), exit_number(index)},
                                          .is_raw = true});
    blocks.back().instructions.push_back(ir::branch(is_taken, taken, otherwise));
    add_landing(exits_[index], returned, blocks.emplace_back(ir::Block{taken}));
    blocks.push_back({otherwise});
  }
  add_landing(exits_.back(), returned, blocks.back());
  return blocks;
}

ir::Function Piece::function(ir::FunctionId whole) && {
  function_.piece_of = whole;
  return std::move(function_);
}

}  // namespace cw::opt
