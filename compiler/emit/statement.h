// A C++ function's body, as data. It passes through these stages, a file each:
//
//   function_writer  IR to a graph of nodes, with one statement for each effect
//   conditions       joins nodes that are one condition or one value, with `&&`, `||` and `?:`
//   folding          puts each temporary that is used once where it is used
//   structure        the graph to nested `if`, `for` and `while`
//   declarations     declares each variable in the narrowest scope that will do
//   local_names      names the variables
//   printer          text, with long lines broken (document.h)
//
// No stage changes the order of two effects that a cart could tell apart, however the C++ compiler
// chooses to evaluate arguments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/emit/expression.h"
#include "compiler/ir/ir.h"

namespace cw::emit {

struct Variable {
  std::string name;  // The Lua name, or a suggestion, until local_names settles it.
  Representation representation = Representation::kValue;
  std::string type = {};      // If the representation is kOther.
  bool is_temporary = false;  // The cart has no name for it.
  bool is_parameter = false;
  uint32_t writes = 0;
  uint32_t reads = 0;
};

using Variables = std::vector<Variable>;

// Where in the cart a statement comes from.
struct Origin {
  ir::SiteId site = 0;
  std::optional<uint32_t> statement = {};  // As in ir::Instruction.
};

struct Statement {
  enum class Form : uint8_t {
    kEvaluate,  // value;
    kCharge,    // charge(number);
    kAssign,    // variables[0] = value;
    kDeclare,   // variables[0], with no value yet.
    kReturn,    // With or without a value.
    kIf,        // if (value) body else otherwise
    kWhile,     // while (value) body, or for ever if there is no value.
    kFor,       // for (variables : value) body
    kBreak,
    kContinue,
    kGoto,   // To the label `number`.
    kLabel,  // The label `number`.
  };

  Form form;
  Origin origin = {};
  std::optional<Expression> value = {};
  std::vector<VariableId> variables = {};
  int32_t number = 0;
  bool declares = false;  // Of a kAssign.
  std::vector<Statement> body = {};
  std::vector<Statement> otherwise = {};

  bool is_charge() const { return form == Form::kCharge; }
  bool assigns(VariableId id) const { return form == Form::kAssign && variables.front() == id; }
};

using Statements = std::vector<Statement>;

// Statements that run in a row, and where control goes next. Nodes stand in source order, and are
// named by position.
struct Node {
  enum class Exit : uint8_t {
    kNone,
    kJump,
    kBranch,  // The last statement is a kIf with no body. It picks the first target if it holds.
    kLoop,    // The last statement is a kFor with no body. The targets are the body and the exit.
    kRepeat,  // The end of that body, with the same targets.
  };

  Statements statements = {};
  Exit exit = Exit::kNone;
  std::vector<size_t> targets = {};

  Expression& condition() { return statements.back().value.value(); }
};

using Nodes = std::vector<Node>;

// Calls `visit` on each statement, const or not, and then on those inside it.
template <typename SomeStatements, typename Visit>
void for_each_statement(SomeStatements& statements, Visit&& visit) {
  for (auto& statement : statements) {
    visit(statement);
    for_each_statement(statement.body, visit);
    for_each_statement(statement.otherwise, visit);
  }
}

// Calls `visit` on each variable that the statement's own value reads.
template <typename Visit>
void for_each_read(const Statement& statement, Visit visit) {
  if (!statement.value) return;
  for_each_node(*statement.value, [&](const Expression& each) {
    if (each.is_variable()) visit(each.variable);
  });
}

}  // namespace cw::emit
