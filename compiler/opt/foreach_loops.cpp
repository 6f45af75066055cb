#include "compiler/opt/foreach_loops.h"

#include "compiler/opt/calls.h"
#include "compiler/opt/rewriter.h"
#include "stdlib/iteration.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;

constexpr size_t kMostVisitors = 2;

bool is_plain_foreach(const ir::Program& program, const Instruction& call) {
  if (call.op != Op::kCall || call.takes_open || call.gives_open || !call.results.empty() ||
      call.operands.size() != 3 || !is_builtin(program, call.operands.front(), "foreach")) {
    return false;
  }
  const ir::Type visitor = call.operands.back().type;
  return visitor.may_be(ir::kind::kFunction) && are_lua_functions(program, visitor) &&
         program.object_sets[visitor.functions].size() <= kMostVisitors;
}

// A copy of the site without the callee's name, so that an error in the loop does not name
// `foreach`.
ir::SiteId unnamed_site(ir::Program& program, ir::SiteId named) {
  program.sites.push_back(ir::Site(program.sites[named]));
  program.sites.back().operands[0].clear();
  return static_cast<ir::SiteId>(program.sites.size() - 1);
}

// It mirrors lib::foreach.
void add_loop(Rewriter& rewriter, const Instruction& call, ir::SiteId site) {
  ir::Function& function = rewriter.function();

  const Operand visitor = rewriter.hold(call.operands.back());
  const Operand sequence =
      rewriter.compute({.op = Op::kAllBegin, .operands = {call.operands[1]}, .site = site});
  const Operand index = rewriter.hold(Operand::number(Fixed(1)));
  const Operand item = rewriter.hold({});
  const ir::Label head = function.new_label();
  const ir::Label body = function.new_label();
  const ir::Label exit = function.new_label();

  rewriter.end_block(ir::jump(head), head);
  rewriter.add({.op = Op::kAllStep,
                .results = {item.index, index.index},
                .operands = {sequence, index, item},
                .site = site});
  const Operand is_done = rewriter.compute({.op = Op::kIsNil, .operands = {item}});
  rewriter.end_block(ir::branch(is_done, exit, body), body);
  rewriter.add({.op = Op::kCharge, .cycles = lib::kForeachCallCycles});
  rewriter.add({.op = Op::kPoll, .site = site});
  rewriter.add({.op = Op::kCall, .operands = {visitor, item}, .site = site});
  rewriter.end_block(ir::jump(head), exit);
}

}  // namespace

void expand_foreach(ir::Program& program) {
  for (ir::Function& function : program.functions) {
    Rewriter rewriter(function);
    rewriter.rewrite([&](const Instruction& instruction, size_t /*position*/) {
      if (!is_plain_foreach(program, instruction)) return false;
      add_loop(rewriter, instruction, unnamed_site(program, instruction.site));
      return true;
    });
  }
}

}  // namespace cw::opt
