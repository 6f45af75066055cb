#include "compiler/opt/initialisation.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "compiler/ir/flow.h"
#include "compiler/opt/calls.h"
#include "compiler/opt/placeholders.h"

namespace cw::opt {
namespace {

using ir::Op;

// Each pass carries facts at least one call deeper.
constexpr int kMostPasses = 64;

class GlobalSet {
 public:
  GlobalSet(size_t size, bool is_full) : words_(size / 64 + 1, is_full ? ~uint64_t{0} : 0) {}

  bool has(size_t global) const { return (words_[global / 64] >> (global % 64) & 1) != 0; }
  void add(size_t global) { words_[global / 64] |= uint64_t{1} << (global % 64); }

  void add_all(const GlobalSet& other) {
    std::ranges::transform(words_, other.words_, words_.begin(), std::bit_or());
  }

  // Whether it shrank.
  bool keep_only(const GlobalSet& other) {
    bool shrank = false;
    for (size_t i = 0; i < words_.size(); ++i) {
      shrank = shrank || (words_[i] & ~other.words_[i]) != 0;
      words_[i] &= other.words_[i];
    }
    return shrank;
  }

 private:
  std::vector<uint64_t> words_;
};

// Computes the globals that are surely assigned at each point. Every set starts full and shrinks.
// An assignment is never undone, so what holds when a function is handed to a coroutine or a menu
// still holds whenever it runs.
class Analysis {
 public:
  explicit Analysis(ir::Program& program)
      : program_(program),
        placeholders_(find_placeholders(program)),
        everything_(2 * program.globals.size(), true) {
    for (const ir::Function& function : program.functions) {
      states_.push_back({ir::Flow(function), {function.blocks.size(), everything_}, everything_});
    }
    states_[ir::kMain].on_entry.front() = GlobalSet(2 * program.globals.size(), false);
  }

  // Returns whether any set shrank. Pass `records` at the fixed point, to mark the instructions.
  bool pass(bool records) {
    shrank_ = false;
    for (ir::FunctionId id = 0; id < states_.size(); ++id) {
      std::vector<ir::Block>& blocks = program_.functions[id].blocks;
      for (const size_t position : states_[id].flow.order()) {
        GlobalSet assigned = states_[id].on_entry[position];
        for (ir::Instruction& instruction : blocks[position].instructions) {
          if (records && instruction.op == Op::kGetGlobal) record(instruction, assigned);
          step(states_[id], instruction, assigned);
        }
      }
    }
    return shrank_;
  }

  // Call this after the pass that records.
  void drop_unseen_placeholders() {
    for (const auto& [global, store] : placeholders_) {
      if (!seen_placeholders_.contains(global)) store->drop();
    }
    for (ir::Block& block : program_.functions[ir::kMain].blocks) {
      block.erase_dropped();
    }
  }

 private:
  struct State {
    ir::Flow flow;
    std::vector<GlobalSet> on_entry;  // To each block.
    GlobalSet on_return;
  };

  // Each global has a second member in the sets, which its placeholder does not add.
  size_t replaced(uint32_t global) const { return program_.globals.size() + global; }

  void record(ir::Instruction& read, const GlobalSet& assigned) {
    read.is_initialised |= assigned.has(read.index);
    if (!assigned.has(replaced(read.index))) seen_placeholders_.insert(read.index);
  }

  void note_store(const ir::Instruction& store, GlobalSet& assigned) const {
    assigned.add(store.index);
    const auto placeholder = placeholders_.find(store.index);
    if (placeholder == placeholders_.end() || placeholder->second != &store)
      assigned.add(replaced(store.index));
  }

  void meet(GlobalSet& known, const GlobalSet& arriving) {
    shrank_ = known.keep_only(arriving) || shrank_;
  }

  void step(State& state, const ir::Instruction& instruction, GlobalSet& assigned) {
    for (const ir::FunctionId callee : instruction.may_run) {
      meet(states_[callee].on_entry.front(), assigned);
    }
    if (calls_only_lua_functions(program_, instruction)) {
      GlobalSet by_all = everything_;
      for (const ir::FunctionId callee : instruction.may_run) {
        by_all.keep_only(states_[callee].on_return);
      }
      assigned.add_all(by_all);
    }
    if (instruction.op == Op::kSetGlobal) note_store(instruction, assigned);
    if (instruction.op == Op::kReturn) meet(state.on_return, assigned);
    for (const ir::Label target : instruction.targets) {
      meet(state.on_entry[state.flow.position(target)], assigned);
    }
  }

  ir::Program& program_;
  std::map<uint32_t, ir::Instruction*> placeholders_;
  std::set<uint32_t> seen_placeholders_;
  GlobalSet everything_;
  std::vector<State> states_;
  bool shrank_ = false;
};

}  // namespace

void prove_globals_initialised(ir::Program& program) {
  Analysis analysis(program);
  for (int pass = 0; pass < kMostPasses; ++pass) {
    if (analysis.pass(false)) continue;
    analysis.pass(true);
    analysis.drop_unseen_placeholders();
    return;
  }
}

}  // namespace cw::opt
