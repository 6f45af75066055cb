// Visits every node of a tree, for analyses that care about only a few kinds.
#pragma once

#include "compiler/syntax/ast.h"

namespace cw::syntax {

// Each visit() walks the node's children in source order, nested functions included. An override
// calls the base version to go on downward.
class Walker {
 public:
  virtual ~Walker() = default;

  virtual void visit(const Function& function);
  virtual void visit(const Statement& statement);
  virtual void visit(const Expression& expression);

  void visit_all(const Block& block);
  void visit_all(const ExpressionList& expressions);
};

}  // namespace cw::syntax
