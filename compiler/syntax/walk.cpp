#include "compiler/syntax/walk.h"

#include <variant>

namespace cw::syntax {
namespace {

// Has a case for every kind of node, so that a new kind cannot be forgotten.
struct Children {
  Walker& walker;

  void operator()(const Nil& /*leaf*/) const {}
  void operator()(const Boolean& /*leaf*/) const {}
  void operator()(const Number& /*leaf*/) const {}
  void operator()(const String& /*leaf*/) const {}
  void operator()(const Varargs& /*leaf*/) const {}
  void operator()(const LocalName& /*leaf*/) const {}
  void operator()(const FreeName& /*leaf*/) const {}
  void operator()(const Index& node) const { visit(*node.object, *node.key); }
  void operator()(const Call& node) const { visit(*node.callee, node.arguments); }
  void operator()(const MethodCall& node) const { visit(*node.object, node.arguments); }
  void operator()(const Closure& node) const { visit(*node.function); }
  void operator()(const Unary& node) const { visit(*node.operand); }
  void operator()(const Binary& node) const { visit(*node.left, *node.right); }
  void operator()(const Parenthesized& node) const { visit(*node.inner); }

  void operator()(const Table& node) const {
    for (const TableField& field : node.fields) {
      if (field.key) visit(*field.key);
      visit(*field.value);
    }
  }

  void operator()(const Break& /*leaf*/) const {}
  void operator()(const Goto& /*leaf*/) const {}
  void operator()(const LabelStatement& /*leaf*/) const {}
  void operator()(const Local& node) const { visit(node.values); }
  void operator()(const LocalFunction& node) const { visit(*node.function); }
  void operator()(const Assign& node) const { visit(node.targets, node.values); }
  void operator()(const CompoundAssign& node) const { visit(node.target, node.value); }
  void operator()(const CallStatement& node) const { visit(node.call); }
  void operator()(const Do& node) const { visit(node.body); }
  void operator()(const While& node) const { visit(node.condition, node.body); }
  void operator()(const Repeat& node) const { visit(node.body, node.condition); }
  void operator()(const GenericFor& node) const { visit(node.values, node.body); }
  void operator()(const Return& node) const { visit(node.values); }

  void operator()(const If& node) const {
    for (const IfBranch& branch : node.branches) {
      visit(branch.condition, branch.body);
    }
    visit(node.otherwise);
  }

  void operator()(const NumericFor& node) const {
    visit(node.start, node.limit);
    if (node.step) visit(*node.step);
    visit(node.body);
  }

  void visit(const Function& function) const { walker.visit(function); }
  void visit(const Expression& expression) const { walker.visit(expression); }
  void visit(const ExpressionList& list) const { walker.visit_all(list); }
  void visit(const Block& block) const { walker.visit_all(block); }

  void visit(const auto& first, const auto& second) const {
    visit(first);
    visit(second);
  }
};

}  // namespace

void Walker::visit(const Function& function) { visit_all(function.body); }

void Walker::visit(const Statement& statement) { std::visit(Children{*this}, statement.node); }

void Walker::visit(const Expression& expression) { std::visit(Children{*this}, expression.node); }

void Walker::visit_all(const Block& block) {
  for (const Statement& statement : block) {
    visit(statement);
  }
}

void Walker::visit_all(const ExpressionList& expressions) {
  for (const Expression& expression : expressions) {
    visit(expression);
  }
}

}  // namespace cw::syntax
