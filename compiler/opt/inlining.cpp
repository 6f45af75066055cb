#include "compiler/opt/inlining.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <optional>
#include <set>

#include "compiler/ir/function_size.h"
#include "compiler/ir/loops.h"
#include "compiler/opt/calls.h"
#include "compiler/opt/copies.h"
#include "compiler/opt/heat.h"
#include "compiler/opt/splice.h"
#include "compiler/opt/unboxing.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;

// Sizes are those of ir::code_size. All these limits protect build time.
constexpr size_t kLargestCallee = 64;
constexpr size_t kLargestCalleeInLoop = 128;
constexpr size_t kLargestRecursiveCallee = 24;
constexpr size_t kLargestCaller = 1000;
constexpr size_t kLeastBudget = 600;
constexpr size_t kSizePerGrowth = 10;
constexpr size_t kMostOperands = 12;

bool is_stored(const ir::Program& program, const Instruction& use, size_t operand) {
  if (use.op == Op::kCall) return is_builtin(program, use.operands.front(), "add");
  // A list that is filled piece by piece cannot be unboxed either.
  return use.op == Op::kSetItems || use.info().operand(operand).role == ir::Role::kStored;
}

// The registers that are the operand in some call of `holds(instruction, operand)` that is true.
template <typename Predicate>
std::set<ir::Register> registers_where(const ir::Function& function, Predicate holds) {
  std::set<ir::Register> found;
  ir::for_each_instruction(function, [&](const Instruction& use) {
    for (size_t i = 0; i < use.operands.size(); ++i) {
      if (use.operands[i].is_register() && holds(use, i)) found.insert(use.operands[i].index);
    }
  });
  return found;
}

// What there is to gain from inlining a function.
struct Summary {
  size_t size = 0;
  bool is_leaf = true;  // It has no loop, and calls only the quickest builtins.
  bool makes_table = false;
  bool sets_index = false;
  // For each parameter: whether a later pass gains if the caller has just made the argument. It
  // does if the function only looks inside the object, or gives it its metatable.
  std::vector<bool> suits_fresh_object;
};

bool calls_quick_builtin(const ir::Program& program, const Instruction& call) {
  const ir::Builtin* builtin = only_builtin(program, call);
  return builtin != nullptr && builtin->effects <= lib::Effects::kRam;
}

std::optional<Summary> summarise(const ir::Program& program, const ir::Function& function) {
  Summary summary = {.size = ir::code_size(function), .suits_fresh_object = {}};
  if (summary.size > kLargestCalleeInLoop || function.bounces()) return std::nullopt;
  summary.is_leaf = !ir::has_loop(function);
  ir::for_each_instruction(function, [&](const Instruction& each) {
    if (is_call(each) && !calls_quick_builtin(program, each)) summary.is_leaf = false;
    if (each.op == Op::kNewTable) summary.makes_table = true;
    if (each.op == Op::kSetField && each.name == ir::Name::kIndex) summary.sets_index = true;
  });
  const std::set<ir::Register> escaping =
      registers_where(function, [&](const Instruction& use, size_t operand) {
        const bool asks_type =
            use.op == Op::kIsType ||
            (use.op == Op::kCall && is_builtin(program, use.operands.front(), "type"));
        return !asks_type && !may_only_look_inside(use, operand);
      });
  const std::set<ir::Register> finished =
      registers_where(function, [&](const Instruction& use, size_t operand) {
        return operand == 1 && use.op == Op::kCall &&
               is_builtin(program, use.operands.front(), "setmetatable");
      });
  for (const ir::Register parameter : function.parameters) {
    summary.suits_fresh_object.push_back(!escaping.contains(parameter) ||
                                         finished.contains(parameter));
  }
  return summary;
}

class Inliner {
 public:
  explicit Inliner(ir::Program& program)
      : program_(program),
        components_(strongly_connected_components(call_graph(program))),
        summaries_(program.functions.size()),
        heats_(guess_heat(program)),
        budget_(std::max(kLeastBudget, ir::code_size(program) / kSizePerGrowth)) {}

  // Callees come first. A function gets its summary only after its whole component of the call
  // graph is done, so no call within a recursive cycle is inlined, except by `unroll`.
  void run() {
    plan_loops();
    for (const std::vector<ir::FunctionId>& component : components_) {
      for (const ir::FunctionId id : component) {
        inline_into(id);
      }
      for (const ir::FunctionId id : component) {
        summaries_[id] = summarise(program_, program_.functions[id]);
        unroll(id);
      }
    }
  }

 private:
  // What is known of the function that is being rewritten.
  struct Caller {
    size_t size;
    std::set<ir::Register> stored;
    std::set<ir::Register> fresh = {};  // The registers that hold an object which it made itself.
  };

  // How much inlining the call would save for the code that it adds, on the scale of Heat.
  std::optional<int32_t> worth_in_loop(const Instruction& call, const Summary& callee,
                                       Heat heat) const {
    const bool is_vararg = program_.functions[call.may_run.front()].is_vararg;
    if (!heat.is_in_loop || !(callee.is_leaf || is_vararg)) return std::nullopt;
    return heat.level - static_cast<int32_t>(std::bit_width(callee.size));
  }

  // The code that would be added by inlining every call of each worth, the highest first.
  std::map<int32_t, size_t, std::greater<>> growth_by_worth() const {
    std::map<int32_t, size_t, std::greater<>> growths;
    for (ir::FunctionId id = 0; id < heats_.size(); ++id) {
      for (size_t block = 0; block < heats_[id].size(); ++block) {
        for (const Instruction& call : program_.functions[id].blocks[block].instructions) {
          const Summary* const callee = inlinable_callee(call);
          if (callee == nullptr) continue;
          if (const std::optional<int32_t> worth = worth_in_loop(call, *callee, heats_[id][block]))
            growths[*worth] += callee->size;
        }
      }
    }
    return growths;
  }

  // The budget for loops goes to the calls that are worth most, wherever they stand.
  void plan_loops() {
    std::ranges::transform(program_.functions, summaries_.begin(),
                           [&](const ir::Function& each) { return summarise(program_, each); });
    size_t total = 0;
    for (const auto [worth, growth] : growth_by_worth()) {
      if (total != 0 && total + growth > budget_) {
        least_worth_ = worth + 1;
        break;
      }
      total += growth;
    }
    std::ranges::fill(summaries_, std::nullopt);
    // The plan cannot see the functions that will be leaves once their own calls are inlined.
    loop_budget_ = 2 * budget_;
  }

  const Summary* inlinable_callee(const Instruction& call) const {
    if (call.op != Op::kCall || call.takes_open || call.gives_open ||
        call.operands.size() > kMostOperands || !calls_only_lua_functions(program_, call) ||
        program_.object_sets[call.operands.front().type.functions].size() != 1) {
      return nullptr;
    }
    const std::optional<Summary>& summary = summaries_[call.may_run.front()];
    return summary ? &*summary : nullptr;
  }

  static bool may_save_an_object(const Caller& caller, const Instruction& call,
                                 const Summary& callee) {
    for (size_t i = 0; i < call.operands.size() && i <= callee.suits_fresh_object.size(); ++i) {
      const ir::Operand& passed = call.operands[i];
      const bool is_fresh = passed.is_register() && caller.fresh.contains(passed.index);
      if (is_fresh && (i == 0 || callee.suits_fresh_object[i - 1])) return true;
    }
    return gives_fresh_table(caller, call, callee);
  }

  static bool gives_fresh_table(const Caller& caller, const Instruction& call,
                                const Summary& callee) {
    return callee.makes_table && call.results.size() == 1 &&
           !caller.stored.contains(call.results.front());
  }

  void inline_into(ir::FunctionId id) {
    ir::Function& function = program_.functions[id];
    const ir::LoopTree loops((ir::Flow(function)));
    Caller caller = {ir::code_size(function),
                     registers_where(function, [this](const Instruction& use, size_t operand) {
                       return is_stored(program_, use, operand);
                     })};
    Rewriter rewriter(function);
    rewriter.rewrite([&](const Instruction& call, size_t position) {
      if (call.info().makes_object && !caller.stored.contains(call.results.front()))
        caller.fresh.insert(call.results.front());
      const Summary* summary = inlinable_callee(call);
      if (summary == nullptr || caller.size > kLargestCaller) return false;
      const bool quickens_loop =
          summary->size <= loop_budget_ &&
          worth_in_loop(call, *summary, heats_[id][position]) >= least_worth_;
      const bool runs_once = id == ir::kMain && !loops.is_in_loop(position);
      const bool defines_class =
          runs_once && summary->makes_table && summary->sets_index && !call.results.empty();
      const bool shows_objects = summary->size <= std::min(budget_, kLargestCallee) &&
                                 (defines_class || may_save_an_object(caller, call, *summary));
      if (!quickens_loop && !shows_objects) return false;
      if (gives_fresh_table(caller, call, *summary)) caller.fresh.insert(call.results.front());
      (quickens_loop ? loop_budget_ : budget_) -= summary->size;
      caller.size += summary->size;
      splice(program_, rewriter, call, program_.functions[call.may_run.front()]);
      return true;
    });
    propagate_copies_in(function);
  }

  // Inlines a small function into itself once. Most calls of such a function return at once, and
  // half of the calls go.
  void unroll(ir::FunctionId id) {
    const std::optional<Summary>& summary = summaries_[id];
    if (!summary || summary->size > kLargestRecursiveCallee) return;
    ir::Function& function = program_.functions[id];
    const ir::Function original = function;
    Rewriter rewriter(function);
    rewriter.rewrite([&](const Instruction& call, size_t /*position*/) {
      if (inlinable_callee(call) != &*summary || summary->size > budget_) return false;
      budget_ -= summary->size;
      splice(program_, rewriter, call, original);
      return true;
    });
    propagate_copies_in(function);
    summaries_[id] = summarise(program_, function);
  }

  ir::Program& program_;
  std::vector<std::vector<ir::FunctionId>> components_;
  std::vector<std::optional<Summary>> summaries_;  // Of those that may be inlined.
  std::vector<std::vector<Heat>> heats_;
  int32_t least_worth_ = INT32_MIN;  // Of a call that is inlined for its loop's sake.
  size_t loop_budget_ = 0;
  size_t budget_;  // For all other reasons. The budget for loops is sized from it.
};

}  // namespace

void inline_calls(ir::Program& program) { Inliner(program).run(); }

}  // namespace cw::opt
