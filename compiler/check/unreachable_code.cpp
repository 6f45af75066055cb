// A statement that no path leads to, such as one after an endless loop, or in the `else` of
// `if x==1 or 2`.
//
// Code that is switched off on purpose passes: that is what `if false`, `if true or ...` and
// `do return end` are written for.

#include <algorithm>
#include <unordered_set>
#include <utility>
#include <variant>

#include "compiler/check/kinds.h"
#include "compiler/ir/flow.h"
#include "compiler/ir/lower.h"
#include "compiler/syntax/walk.h"

namespace cw::check {
namespace {

uint32_t place_number(syntax::Position position) {
  return position.hidden ? 0 : position.offset + 1;
}

// A counting build starts each statement with a probe, even one that needs no other instruction.
std::unordered_set<uint32_t> reached_probes(const Subject& cart) {
  const auto number = [](ir::FunctionId /*id*/, const syntax::Function& /*function*/,
                         syntax::Position position) { return place_number(position); };
  const ir::Program program = ir::lower(cart.chunk, cart.source, number);
  std::unordered_set<uint32_t> probes;
  for (const ir::Function& function : program.functions) {
    ir::for_each_in_flow_order(function, ir::Flow(function), [&](const ir::Instruction& each) {
      if (each.op == ir::Op::kProbe) probes.insert(each.index);
    });
  }
  return probes;
}

// `if 1` is a short way to write `if true`.
bool is_one(const syntax::Expression& condition) {
  if (const auto* wrapped = std::get_if<syntax::Parenthesized>(&condition.node)) {
    return is_one(*wrapped->inner);
  }
  const auto* number = std::get_if<syntax::Number>(&condition.node);
  return number != nullptr && number->value == Fixed(1);
}

class UnreachableFinder : private syntax::Walker {
 public:
  explicit UnreachableFinder(const Subject& cart) : cart_(cart), probes_(reached_probes(cart)) {}

  Warnings run() && {
    visit(*cart_.chunk.main);
    return std::move(warnings_);
  }

 private:
  using Walker::visit;

  void visit(const syntax::Function& function) override {
    const bool outer = std::exchange(is_explained_, false);
    Walker::visit(function);
    is_explained_ = outer;
  }

  void visit(const syntax::Statement& statement) override {
    if (statement.position.hidden) return;
    if (std::holds_alternative<syntax::LabelStatement>(statement.node)) return;
    if (!is_reached(statement)) {
      if (!is_explained_)
        warnings_.push_back({statement.position.offset, "this code can never run"});
      is_explained_ = true;
      return;
    }
    const bool switches = is_switch(statement);
    if (const auto* choice = std::get_if<syntax::If>(&statement.node)) {
      for (const syntax::IfBranch& branch : choice->branches) {
        visit(branch.condition);
        is_explained_ = switches;
        visit_all(branch.body);
      }
      is_explained_ = switches;
      visit_all(choice->otherwise);
    } else {
      is_explained_ = switches;
      Walker::visit(statement);
    }
    is_explained_ = is_explained_ || switches;
  }

  bool is_reached(const syntax::Statement& statement) const {
    const uint32_t place = place_number(statement.position);
    return probes_.contains(lua::probe_number(lua::Probe::kStatement, place));
  }

  bool is_switch(const syntax::Statement& statement) const {
    if (const auto* block = std::get_if<syntax::Do>(&statement.node))
      return block->body.size() == 1;
    if (const auto* loop = std::get_if<syntax::While>(&statement.node)) {
      return !loop->body.empty() && !is_reached(loop->body.front()) && is_switch(loop->condition);
    }
    const auto* choice = std::get_if<syntax::If>(&statement.node);
    return choice != nullptr && std::ranges::any_of(choice->branches, [&](const auto& branch) {
             return is_switch(branch.condition) || is_one(branch.condition);
           });
  }

  // A global that is never set is as good as `nil`. If it is a slip, it has a warning of its own.
  bool is_switch(const syntax::Expression& condition) const {
    const syntax::Expression::Node& node = condition.node;
    if (const auto* wrapped = std::get_if<syntax::Parenthesized>(&node)) {
      return is_switch(*wrapped->inner);
    }
    if (const auto* unary = std::get_if<syntax::Unary>(&node)) return is_switch(*unary->operand);
    if (const auto* binary = std::get_if<syntax::Binary>(&node)) {
      const bool is_logical =
          binary->op == syntax::BinaryOperator::kAnd || binary->op == syntax::BinaryOperator::kOr;
      return is_logical && (is_switch(*binary->left) || is_switch(*binary->right));
    }
    if (const auto* global = std::get_if<syntax::FreeName>(&node)) {
      return !cart_.names.sets_global(global->name);
    }
    return std::holds_alternative<syntax::Boolean>(node) ||
           std::holds_alternative<syntax::Nil>(node);
  }

  const Subject& cart_;
  std::unordered_set<uint32_t> probes_;
  // If the next statement cannot run, a switch or an earlier warning accounts for it.
  bool is_explained_ = false;
  Warnings warnings_;
};

}  // namespace

Warnings find_unreachable_code(const Subject& cart) { return UnreachableFinder(cart).run(); }

}  // namespace cw::check
