// The syntax tree, with every name and goto already resolved.
//
// Shorthands are gone: short `if` and `while` are ordinary ones, `?x` is a call of `print`, `!=` is
// `~=`, `a.b` is `a["b"]`, `function a.b:c()` is an assignment of a function whose first parameter
// is `self`, and the retired `local x+=1` is `local x=x+(1)`. Parentheses stay, because they cut a
// call's results down to one. All strings and names are P8SCII.
//
// A Chunk owns its whole tree, and plain pointers within it stay valid when it is moved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "runtime/lua/fixed.h"

namespace cw::syntax {

struct Position {
  uint32_t offset = 0;  // Into the cart's Source, or into the hidden suffix.
  bool hidden = false;  // In the suffix, or predeclared: the user has no such line.
};

struct Expression;
struct Statement;
struct Function;

using ExpressionPtr = std::unique_ptr<Expression>;  // Never null, unless its comment says so.
using ExpressionList = std::vector<Expression>;
using Block = std::vector<Statement>;  // One scope.

// A local, a parameter or a loop variable.
struct Variable {
  enum class Origin : uint8_t {
    kDeclared,     // By the code, `local _ENV` included.
    kEnvironment,  // The chunk's own _ENV, which starts as the table of globals.
    kBuiltin,      // A builtin that the console copies into a chunk local before the first line.
  };

  std::string name;
  Position position;
  Function* function = nullptr;  // The one that declares it.
  Origin origin = Origin::kDeclared;
  bool is_used = false;      // Read or assigned anywhere; for an _ENV, also by way of a FreeName.
  bool is_captured = false;  // Used by a function other than its own.
  // The target of some assignment. A declaration, `local function` and the start of a loop's
  // iteration are not assignments.
  bool is_reassigned = false;
};

struct Label {
  std::string name;
  bool is_forward_target = false;   // Of a goto before it.
  bool is_backward_target = false;  // Of a goto after it, which makes a loop.
};

enum class UnaryOperator : uint8_t { kNegate, kNot, kLength, kBitNot, kPeek, kPeek2, kPeek4 };

enum class BinaryOperator : uint8_t {
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kFloorDivide,
  kModulo,
  kPower,
  kBitAnd,
  kBitOr,
  kBitXor,
  kShiftLeft,
  kShiftRight,
  kShiftRightLogical,
  kRotateLeft,
  kRotateRight,
  kConcat,
  kEqual,
  kNotEqual,
  kLess,
  kLessEqual,
  kGreater,
  kGreaterEqual,
  kAnd,
  kOr,
};

// Expressions.

struct Nil {};

struct Boolean {
  bool value;
};

struct Number {
  Fixed value;  // Of the numeral alone: `-1` is a Unary.
};

struct String {
  std::string value;
};

struct Varargs {};

struct LocalName {
  Variable* variable;  // Of this function or of an enclosing one.
};

// A name with no declaration in scope, which means `environment[name]`.
struct FreeName {
  std::string name;
  Variable* environment;
};

struct Index {
  ExpressionPtr object;
  ExpressionPtr key;
};

struct Call {
  ExpressionPtr callee;
  ExpressionList arguments;
};

struct MethodCall {
  ExpressionPtr object;
  std::string method;
  ExpressionList arguments;
};

struct Closure {
  std::unique_ptr<Function> function;
};

struct Unary {
  UnaryOperator op;
  ExpressionPtr operand;
};

struct Binary {
  BinaryOperator op;
  ExpressionPtr left;
  ExpressionPtr right;
};

struct Parenthesized {
  ExpressionPtr inner;
};

struct TableField {
  ExpressionPtr key;  // Null for a positional item.
  ExpressionPtr value;
};

struct Table {
  std::vector<TableField> fields;
  std::string name = {};  // As Function::name.
};

struct Expression {
  using Node = std::variant<Nil, Boolean, Number, String, Varargs, LocalName, FreeName, Index, Call,
                            MethodCall, Closure, Unary, Binary, Parenthesized, Table>;

  // Where a fault in it is reported: at the operator, bracket or dot, or else at its first token.
  Position position;
  Node node;

  // Whether it gives all of its values when it is last in a list.
  bool is_multi_valued() const {
    return std::holds_alternative<Call>(node) || std::holds_alternative<MethodCall>(node) ||
           std::holds_alternative<Varargs>(node);
  }
};

// Statements.

struct Local {
  std::vector<Variable*> variables;
  ExpressionList values;
};

// The variable is in scope in the function's body.
struct LocalFunction {
  Variable* variable;
  std::unique_ptr<Function> function;
};

struct Assign {
  ExpressionList targets;  // Each a LocalName, FreeName or Index.
  ExpressionList values;
};

// `target op= value`, which evaluates an Index's object and key once.
struct CompoundAssign {
  BinaryOperator op;
  Expression target;
  Expression value;
};

struct CallStatement {
  Expression call;  // A Call or MethodCall.
};

struct Do {
  Block body;
};

struct IfBranch {
  Expression condition;
  Block body;
};

struct If {
  std::vector<IfBranch> branches;  // The `if`, then each `elseif`.
  Block otherwise;
};

struct While {
  Expression condition;
  Block body;
};

struct Repeat {
  Block body;
  Expression condition;  // In the body's scope.
};

struct NumericFor {
  Variable* variable;
  Expression start;
  Expression limit;
  std::optional<Expression> step;
  Block body;
};

struct GenericFor {
  std::vector<Variable*> variables;
  ExpressionList values;
  Block body;
};

// Last in its block, except that the hidden suffix follows one at the top level.
struct Return {
  ExpressionList values;
};

struct Break {};

// It may jump past a local's declaration only if that local is never used after the label.
struct Goto {
  std::string name;
  const Label* label = nullptr;  // In this block or an enclosing one of the same function.
  bool is_backward = false;
};

struct LabelStatement {
  Label* label;
};

struct Statement {
  using Node =
      std::variant<Local, LocalFunction, Assign, CompoundAssign, CallStatement, Do, If, While,
                   Repeat, NumericFor, GenericFor, Return, Break, Goto, LabelStatement>;

  Position position;  // Of its first token.
  Node node;
};

struct Function {
  // What it was declared as or first assigned to, such as "a.b:c"; empty if it has no such name.
  std::string name;
  Position position;           // Of `function`.
  Position end_position;       // Of `end`.
  Function* parent = nullptr;  // Null for the main function.
  std::vector<Variable*> parameters;
  bool is_vararg = false;
  Block body;

  // The enclosing functions' variables that it or a function inside it uses, by first use.
  std::vector<Variable*> captures;
  // Everything it declares, in order.
  std::vector<std::unique_ptr<Variable>> variables;
  std::vector<std::unique_ptr<Label>> labels;
};

// Before 0.2.5f, `[[` inside a long string or comment needed a `]]` of its own.
enum class LongBrackets : uint8_t { kFlat, kNested };

struct Chunk {
  std::unique_ptr<Function> main;  // Vararg. Its body is the cart's code, then the suffix.
  // Variables of `main` that are in scope from the start. No statement declares them.
  Variable* environment = nullptr;
  std::vector<Variable*> builtins;
  size_t token_count = 0;  // As the console counts them, without the suffix.
  LongBrackets long_brackets = LongBrackets::kFlat;
};

}  // namespace cw::syntax
