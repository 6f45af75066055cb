// A C++ expression, as a tree. Later stages move and combine these, and only printer.h makes text
// of them.
//
// Each node carries its own effects, which take place once its operands have been evaluated.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/emit/representation.h"
#include "compiler/ir/effects.h"
#include "runtime/lua/fixed.h"

namespace cw::emit {

using VariableId = uint32_t;

struct Expression {
  // In the comments, a, b and c are the operands.
  enum class Form : uint8_t {
    kAtom,        // text, which needs no parentheses anywhere.
    kNumeral,     // text, which needs parentheses before a dot.
    kVariable,    // The name of `variable`.
    kCall,        // text(a, b, c)
    kMember,      // a, and then text, such as ".first" or "[1]".
    kMethod,      // a, and then text(b, c), where text is such as "->get".
    kList,        // {a, b, c}
    kPrefix,      // text a
    kInfix,       // a text b
    kChoice,      // a ? b : c
    kSequence,    // (a, b, c)
    kConversion,  // a, in this node's representation.
  };

  Form form = Form::kAtom;
  std::string text = {};
  std::vector<Expression> operands = {};
  Representation representation = Representation::kValue;
  ir::Effects effects = 0;
  VariableId variable = 0;
  // Of a variable: the node above raises if it has the wrong type, and later code relies on that.
  bool is_checked = false;
  // It stands where C++ expects exactly this type, so a conversion that C++ has need not be
  // written.
  bool is_implicit = false;

  bool is_variable() const { return form == Form::kVariable; }
  bool is(VariableId id) const { return is_variable() && variable == id; }
  bool is_infix(std::string_view op) const { return form == Form::kInfix && text == op; }
};

using Expressions = std::vector<Expression>;

Expression atom(std::string text, Representation representation = Representation::kOther);
Expression integer(int64_t number);
// `wanted` is kValue, or else the number decides between Whole and Fixed.
Expression number_literal(Fixed number, Representation wanted);
Expression mention(VariableId variable, Representation representation);
Expression call(std::string function, Expressions arguments, Representation result);
Expression member(Expression object, std::string suffix, Representation result);
Expression method(Expression object, std::string name, Expressions arguments,
                  Representation result);
Expression braced(Expressions items);
Expression prefix(std::string op, Expression operand, Representation result);
Expression infix(Expression left, std::string op, Expression right, Representation result);
Expression with_effects(Expression expression, ir::Effects effects);

// Converts without checking. To kBool is Lua's truth, and to kWhole the floor.
Expression convert(Expression expression, Representation wanted);
// The same, but the printer leaves the conversion out if C++ would make it implicitly.
Expression convert_implicitly(Expression expression, Representation wanted);
// Strips the outer conversions and members from an expression whose value is not used.
Expression only_for_effects(Expression expression);

// The opposite of a bool, as a person would write it.
Expression negate(Expression condition);

// These evaluate `result`, charge `cycles` and give `result`. The second charges only if it equals
// `outcome`.
Expression charged(int32_t cycles, Expression result);
Expression charged_on(bool outcome, int32_t cycles, Expression result);

// Calls `visit` on each node, const or not.
template <typename SomeExpression, typename Visit>
void for_each_node(SomeExpression& expression, Visit&& visit) {
  visit(expression);
  for (auto& operand : expression.operands) {
    for_each_node(operand, visit);
  }
}

size_t node_count(const Expression& expression);
ir::Effects all_effects(const Expression& expression);
bool mentions(const Expression& expression, VariableId variable);

}  // namespace cw::emit
