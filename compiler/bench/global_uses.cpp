// It mirrors what compiler/ir/lower_*.cpp owe for a global and for a local.
#include "compiler/bench/global_uses.h"

#include <utility>

#include "compiler/ir/costs.h"
#include "runtime/lua/p8scii.h"

namespace cw::bench {
namespace {

using ir::cost::kInstruction;
using ir::cost::kMove;
using syntax::Expression;

// What a local saves: all of a global's cost as an operand, and less where it must be copied.
constexpr int32_t kAsOperand = kInstruction;
constexpr int32_t kAsCopy = kInstruction - kMove;

template <typename... Nodes>
bool is_any_of(const Expression& expression) {
  return (std::holds_alternative<Nodes>(expression.node) || ...);
}

class Finder {
 public:
  explicit Finder(const syntax::Chunk& chunk) : chunk_(chunk) {}

  void statement(const syntax::Statement::Node& node) {
    if (const auto* local = std::get_if<syntax::Local>(&node)) {
      copies(local->values);
    } else if (const auto* call = std::get_if<syntax::CallStatement>(&node)) {
      use(call->call, 0);
    } else if (const auto* compound = std::get_if<syntax::CompoundAssign>(&node)) {
      use(compound->target, 2 * kAsOperand);
      use(compound->value, compound->op == syntax::BinaryOperator::kConcat ? kAsCopy : kAsOperand);
    } else if (const auto* assign = std::get_if<syntax::Assign>(&node)) {
      assignment(*assign);
    }
  }

  // `saving` applies if the expression is itself a global.
  void use(const Expression& expression, int32_t saving) {
    const Expression::Node& node = expression.node;
    if (is_global(expression)) {
      uses.is_exact = uses.is_exact && is_certain_;
      if (!is_certain_) return;
      uses.names.push_back(lua::p8scii_to_utf8(std::get<syntax::FreeName>(node).name));
      uses.cycles_saved += saving;
    } else if (const auto* wrapped = std::get_if<syntax::Parenthesized>(&node)) {
      use(*wrapped->inner, saving);
    } else if (const auto* unary = std::get_if<syntax::Unary>(&node)) {
      use(*unary->operand, kAsOperand);
    } else if (const auto* binary = std::get_if<syntax::Binary>(&node)) {
      operands(*binary);
    } else if (const auto* index = std::get_if<syntax::Index>(&node)) {
      use(*index->object, kAsOperand);
      use(*index->key, kAsOperand);
    } else if (const auto* call = std::get_if<syntax::Call>(&node)) {
      if (!is_global(*call->callee)) use(*call->callee, 0);
      copies(call->arguments);
    } else if (const auto* method = std::get_if<syntax::MethodCall>(&node)) {
      use(*method->object, kAsOperand);
      copies(method->arguments);
    } else if (const auto* table = std::get_if<syntax::Table>(&node)) {
      for (const syntax::TableField& field : table->fields) {
        if (field.key) use(*field.key, kAsOperand);
        use(*field.value, field.key ? kAsOperand : kAsCopy);
      }
    }
  }

  GlobalUses uses;

 private:
  bool is_global(const Expression& expression) const {
    const auto* name = std::get_if<syntax::FreeName>(&expression.node);
    return name != nullptr && name->environment == chunk_.environment;
  }

  void copies(const syntax::ExpressionList& expressions) {
    for (const Expression& expression : expressions) {
      use(expression, kAsCopy);
    }
  }

  void operands(const syntax::Binary& binary) {
    using enum syntax::BinaryOperator;
    const int32_t saving = binary.op == kConcat ? kAsCopy : kAsOperand;
    use(*binary.left, saving);
    const bool was_certain = is_certain_;
    is_certain_ = is_certain_ && binary.op != kAnd && binary.op != kOr;
    use(*binary.right, saving);
    is_certain_ = was_certain;
  }

  // A local takes an operator's result for nothing, but pays to be given a plain value.
  static int32_t saving_on_store(const Expression& value) {
    if (const auto* wrapped = std::get_if<syntax::Parenthesized>(&value.node)) {
      return saving_on_store(*wrapped->inner);
    }
    if (is_any_of<syntax::Nil, syntax::Boolean>(value)) return 0;
    return is_constant(value) || is_any_of<syntax::String, syntax::LocalName>(value) ? kAsCopy
                                                                                     : kAsOperand;
  }

  static bool is_constant(const Expression& value) {
    const Expression::Node& node = value.node;
    if (const auto* wrapped = std::get_if<syntax::Parenthesized>(&node)) {
      return is_constant(*wrapped->inner);
    }
    if (const auto* unary = std::get_if<syntax::Unary>(&node)) return is_constant(*unary->operand);
    if (const auto* binary = std::get_if<syntax::Binary>(&node)) {
      return is_constant(*binary->left) && is_constant(*binary->right);
    }
    return is_any_of<syntax::Number>(value);
  }

  void assignment(const syntax::Assign& assign) {
    if (assign.targets.size() == 1 && assign.values.size() == 1) {
      const Expression& target = assign.targets.front();
      use(target, saving_on_store(assign.values.front()));
      use(assign.values.front(), is_any_of<syntax::Index>(target) ? kAsOperand : kAsCopy);
      return;
    }
    for (const Expression& target : assign.targets) {
      use(target, &target == &assign.targets.back() ? kAsOperand : kAsCopy);
    }
    copies(assign.values);
  }

  const syntax::Chunk& chunk_;
  bool is_certain_ = true;
};

}  // namespace

GlobalUses find_global_uses(const syntax::Chunk& chunk, const Outline::Place& place) {
  Finder finder(chunk);
  if (place.condition != nullptr) finder.use(*place.condition, kAsOperand);
  if (place.statement != nullptr) finder.statement(place.statement->node);
  return std::move(finder.uses);
}

}  // namespace cw::bench
