#include "compiler/opt/known_results.h"

#include <algorithm>
#include <optional>
#include <string_view>

#include "compiler/opt/calls.h"
#include "compiler/opt/constants.h"
#include "compiler/opt/rewriter.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Operand;
namespace kind = ir::kind;

// The result of a call that can be folded away entirely.
std::optional<Operand> constant_result(ir::Program& program, const Instruction& call) {
  const Operand& first = call.operands[1];
  if (is_builtin(program, call.operands.front(), "type")) {
    for (const auto& [name, kinds] : ir::kTypeNames) {
      if (first.type.is_surely(kinds))
        return string_operand(program, program.names[lua::index_of(name)]);
    }
  }
  const bool asks_count =
      first.source == Operand::Source::kString && program.strings[first.index] == "#";
  if (asks_count && is_builtin(program, call.operands.front(), "select"))
    return Operand::number(Fixed(static_cast<int32_t>(call.operands.size() - 2)));
  return std::nullopt;
}

// The results that a builtin is sure to return, and whether the call must stay for its effects.
struct Known {
  std::vector<std::optional<Operand>> results;
  bool needs_call = false;
};

std::optional<Known> known_results(ir::Program& program, const Instruction& call) {
  if (const std::optional<Operand> constant = constant_result(program, call))
    return Known{{constant}};
  const Operand& callee = call.operands.front();
  const Operand& first = call.operands[1];
  if (is_builtin(program, callee, "setmetatable") && first.type.is_surely(kind::kTable))
    return Known{{first}, true};
  if (!call.is_raw) return std::nullopt;
  // The call is kept if it may raise. After it, the argument is known to be one of `accepted`.
  const auto start_of_loop = [&](std::string_view stepper, ir::Kinds accepted, Operand key) {
    Operand walked = first;
    walked.narrow(accepted);
    return Known{{Operand::builtin(ir::find_builtin(stepper).value()), walked, key},
                 !first.type.is_within(accepted)};
  };
  if (is_builtin(program, callee, "pairs"))
    return start_of_loop("next", kind::kTable | kind::kNil, Operand());
  if (!is_builtin(program, callee, "ipairs")) return std::nullopt;
  Known start = start_of_loop("inext", kind::kTable, Operand::number(Fixed()));
  // `ipairs(nil)` returns a new empty table, not its argument.
  if (first.type.may_be(kind::kNil)) start.results[1].reset();
  return start;
}

// `unpack` of a list whose length is known.
bool read_items_instead(const ir::Program& program, AbstractHeap& heap, const Instruction& call,
                        Rewriter& rewriter) {
  const bool takes_all = call.operands.size() == 2 && call.is_raw && !call.gives_open &&
                         is_builtin(program, call.operands[0], "unpack") &&
                         call.operands[1].type.is_surely(kind::kTable);
  const std::optional<size_t> count =
      takes_all ? heap.list_items(call.operands[1].type).exact_count() : std::nullopt;
  if (!count || *count == 0) return false;
  std::vector<Operand> items(call.results.size());
  for (size_t i = 0; i < std::min(*count, items.size()); ++i) {
    const Operand key = Operand::number(Fixed(static_cast<int32_t>(i + 1)));
    items[i] = rewriter.compute({.op = ir::Op::kGetIndex,
                                 .operands = {call.operands[1], key},
                                 .site = call.site,
                                 .is_raw = true});
  }
  for (size_t i = 0; i < items.size(); ++i) {
    rewriter.add(ir::copy(call.results[i], items[i]));
  }
  rewriter.add({.op = ir::Op::kSystemCharge, .cycles = static_cast<int32_t>(*count)});
  return true;
}

}  // namespace

void use_known_results(ir::Program& program, AbstractHeap& heap) {
  for (ir::Function& function : program.functions) {
    Rewriter rewriter(function);
    rewriter.rewrite([&](const Instruction& call, size_t /*position*/) {
      if (call.op != ir::Op::kCall || call.takes_open || call.operands.size() < 2) return false;
      if (read_items_instead(program, heap, call, rewriter)) return true;
      const std::optional<Known> known = known_results(program, call);
      if (!known || known->results.size() != call.results.size()) return false;
      if (known->needs_call) {
        Instruction effect = call;
        effect.results.clear();
        for (size_t i = 0; i < call.results.size(); ++i) {
          if (known->results[i]) continue;
          while (effect.results.size() < i) {
            effect.results.push_back(function.new_register());
          }
          effect.results.push_back(call.results[i]);
        }
        rewriter.add(effect);
      }
      for (size_t i = 0; i < call.results.size(); ++i) {
        if (known->results[i]) rewriter.add(ir::copy(call.results[i], *known->results[i]));
      }
      return true;
    });
  }
}

}  // namespace cw::opt
