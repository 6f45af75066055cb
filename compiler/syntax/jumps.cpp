#include "compiler/syntax/jumps.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/cart/error.h"
#include "runtime/lua/p8scii.h"

namespace cw::syntax {
namespace {

std::string quoted(std::string_view name) { return "'" + lua::p8scii_to_utf8(name) + "'"; }

const Variable* first_declared(const Statement& statement) {
  if (const auto* local = std::get_if<Local>(&statement.node)) return local->variables.front();
  if (const auto* function = std::get_if<LocalFunction>(&statement.node)) return function->variable;
  return nullptr;
}

class JumpLinker {
 public:
  explicit JumpLinker(const cart::Source& source) : source_(source) {}

  JumpSummary link(Block& body) {
    visit(body);
    return summary_;
  }

 private:
  // A block that encloses the statement being visited. All numbers are indices of its statements.
  struct OpenBlock {
    const Block* block = nullptr;
    std::unordered_map<std::string_view, size_t> labels;
    std::vector<size_t> declarations;
    size_t scope_end = 0;  // From here on there are only labels, and its locals are dead.
    size_t current = 0;
  };

  [[noreturn]] void fail(Position position, std::string_view message) const {
    throw cart::CartError(source_, position.offset, message);
  }

  OpenBlock survey(const Block& block) const {
    OpenBlock open;
    open.block = &block;
    for (size_t i = 0; i < block.size(); ++i) {
      if (const auto* statement = std::get_if<LabelStatement>(&block[i].node)) {
        const std::string& name = statement->label->name;
        if (!open.labels.emplace(name, i).second) {
          fail(block[i].position, "label " + quoted(name) + " is already defined in this block");
        }
        continue;
      }
      if (first_declared(block[i]) != nullptr) open.declarations.push_back(i);
      open.scope_end = i + 1;
    }
    return open;
  }

  void visit(Block& block, bool has_condition_after = false) {
    blocks_.push_back(survey(block));
    if (has_condition_after) blocks_.back().scope_end = block.size();
    for (Statement& statement : block) {
      visit(statement);
      ++blocks_.back().current;
    }
    blocks_.pop_back();
  }

  void visit_loop(Block& body, bool has_condition_after = false) {
    ++loop_depth_;
    visit(body, has_condition_after);
    --loop_depth_;
  }

  void visit(Statement& statement) {
    Statement::Node& node = statement.node;
    if (auto* jump = std::get_if<Goto>(&node)) {
      link(*jump, statement.position);
    } else if (std::holds_alternative<Break>(node)) {
      if (loop_depth_ == 0) fail(statement.position, "'break' is not inside a loop");
    } else if (auto* scope = std::get_if<Do>(&node)) {
      visit(scope->body);
    } else if (auto* choice = std::get_if<If>(&node)) {
      for (IfBranch& branch : choice->branches) {
        visit(branch.body);
      }
      visit(choice->otherwise);
    } else if (auto* while_loop = std::get_if<While>(&node)) {
      visit_loop(while_loop->body);
    } else if (auto* repeat = std::get_if<Repeat>(&node)) {
      visit_loop(repeat->body, /*has_condition_after=*/true);
    } else if (auto* numeric_for = std::get_if<NumericFor>(&node)) {
      visit_loop(numeric_for->body);
    } else if (auto* generic_for = std::get_if<GenericFor>(&node)) {
      visit_loop(generic_for->body);
    }
  }

  void link(Goto& jump, Position position) {
    const auto open = std::find_if(blocks_.rbegin(), blocks_.rend(), [&](const OpenBlock& block) {
      return block.labels.contains(jump.name);
    });
    if (open == blocks_.rend())
      fail(position, "no visible label " + quoted(jump.name) + " for goto");

    const size_t target = open->labels.at(jump.name);
    Label* label = std::get<LabelStatement>((*open->block)[target].node).label;
    jump.label = label;
    jump.is_backward = target < open->current;
    (jump.is_backward ? label->is_backward_target : label->is_forward_target) = true;

    const auto passed = std::ranges::upper_bound(open->declarations, open->current);
    if (passed == open->declarations.end() || *passed > target) return;
    if (target < open->scope_end) {
      fail(position, "goto " + quoted(jump.name) + " jumps into the scope of local " +
                         quoted(first_declared((*open->block)[*passed])->name));
    }
    if (&*open == &blocks_.front()) summary_.skips_to_end_past_local = true;
  }

  const cart::Source& source_;
  std::vector<OpenBlock> blocks_;
  int loop_depth_ = 0;
  JumpSummary summary_;
};

}  // namespace

JumpSummary link_jumps(Block& body, const cart::Source& source) {
  return JumpLinker(source).link(body);
}

}  // namespace cw::syntax
