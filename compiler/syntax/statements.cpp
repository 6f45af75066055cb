#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "compiler/syntax/grammar.h"

namespace cw::syntax {

using enum TokenKind;

bool Parser::at_block_end() const {
  return at(kEndOfCode) || at(kEnd) || at(kElse) || at(kElseif) || at(kUntil);
}

// Does not consume the token that ends them. In a short `if` or `while`, that may be the first
// token of a later line.
Block Parser::statements(LineEnd line_end) {
  const Level level(*this, line_end);
  const uint32_t line = previous_line_;
  Block body;
  while (!at_block_end() && (line_end == LineEnd::kIgnored || on_line(line))) {
    if (accept(kSemicolon)) continue;
    if (!body.empty() && std::holds_alternative<Return>(body.back().node)) {
      fail_expected("the block to end after 'return'");
    }
    const Position start = position();
    body.push_back({start, statement()});
  }
  return body;
}

Block Parser::block() {
  scopes_.open();
  Block body = statements(LineEnd::kIgnored);
  scopes_.close();
  return body;
}

// The rest of the line.
Block Parser::short_block() {
  scopes_.open();
  Block body = statements(LineEnd::kEndsStatement);
  scopes_.close();
  return body;
}

Statement::Node Parser::statement() {
  switch (token_.kind) {
    case kIf:
      return if_statement();
    case kWhile:
      return while_statement();
    case kDo:
      return do_statement();
    case kRepeat:
      return repeat_statement();
    case kFor:
      return for_statement();
    case kFunction:
      return function_statement();
    case kLocal:
      return local_statement();
    case kReturn:
      return return_statement();
    case kDoubleColon:
      return label_statement();
    case kBreak:
      advance();
      return Break{};
    case kGoto:
      advance();
      return Goto{std::string(expect_name())};
    case kQuestion:
      return CallStatement{print_shorthand(LineEnd::kEndsStatement)};
    case kName:
    case kLeftParen:
      return call_or_assignment();
    default:
      fail_expected("a statement");
  }
}

// Also consumes the keyword after the condition, or a `do` in its place. The keyword may be missing
// if the condition ends in `)`, or if it starts with `(` and the body is on its line: `if (a)<2
// f()`.
Parser::Condition Parser::condition(TokenKind keyword) {
  const bool starts_bracketed = at(kLeftParen);
  Expression test = expression();
  if (accept(keyword) || accept(kDo)) return {std::move(test), /*is_short=*/false};
  const bool may_be_short =
      previous_kind_ == kRightParen || (starts_bracketed && !token_.starts_line);
  if (!may_be_short) expect(keyword);
  return {std::move(test), /*is_short=*/true};
}

If Parser::if_statement() {
  const Opener opener = open(kIf);
  If node;
  auto [test, is_short] = condition(kThen);
  if (is_short) {
    short_if_tail(node, std::move(test));
    return node;
  }
  node.branches.push_back({std::move(test), block()});
  while (accept(kElseif)) {
    Expression next_test = expression();
    if (!accept(kDo)) expect(kThen);
    node.branches.push_back({std::move(next_test), block()});
  }
  if (accept(kElse)) {
    if (at(kIf) && !token_.starts_line) ends_.note_else_if(opener.position.offset, token_.offset);
    node.otherwise = block();
  }
  close(kEnd, opener);
  return node;
}

// An `elseif` or `else` on a later line belongs to an enclosing `if`.
void Parser::short_if_tail(If& node, Expression test) {
  const uint32_t line = previous_line_;
  node.branches.push_back({std::move(test), short_block()});
  while (on_line(line) && accept(kElseif)) {
    node.branches.push_back({condition(kThen).test, short_block()});
  }
  if (on_line(line) && accept(kElse)) node.otherwise = short_block();
}

While Parser::while_statement() {
  const Opener opener = open(kWhile);
  auto [test, is_short] = condition(kDo);
  if (is_short) return {std::move(test), short_block()};
  While node{std::move(test), block()};
  close(kEnd, opener);
  return node;
}

Do Parser::do_statement() {
  const Opener opener = open(kDo);
  Do node{block()};
  close(kEnd, opener);
  return node;
}

Repeat Parser::repeat_statement() {
  const Opener opener = open(kRepeat);
  scopes_.open();
  Block body = statements(LineEnd::kIgnored);
  close(kUntil, opener);
  Repeat node{std::move(body), expression()};
  scopes_.close();
  return node;
}

Statement::Node Parser::for_statement() {
  const Opener opener = open(kFor);
  const std::vector<Variable*> variables = new_variables();
  if (variables.size() == 1 && accept(kAssign)) {
    Expression start = expression();
    expect(kComma);
    Expression limit = expression();
    std::optional<Expression> step;
    if (accept(kComma)) step = expression();
    return NumericFor{variables.front(), std::move(start), std::move(limit), std::move(step),
                      loop_body(variables, opener)};
  }
  if (!accept(kIn)) fail_expected(variables.size() == 1 ? "'=' or 'in'" : "'in'");
  return GenericFor{variables, expression_list(), loop_body(variables, opener)};
}

Block Parser::loop_body(const std::vector<Variable*>& variables, Opener opener) {
  expect(kDo);
  scopes_.open();
  for (Variable* variable : variables) {
    scopes_.activate(variable);
  }
  Block body = statements(LineEnd::kIgnored);
  scopes_.close();
  close(kEnd, opener);
  return body;
}

Assign Parser::function_statement() {
  const Opener opener = open(kFunction);
  const Level level(*this);
  std::string display_name(token_.text);
  Expression target = name();
  bool is_method = false;
  while (!is_method && (at(kDot) || at(kColon))) {
    is_method = at(kColon);
    const Position dot = position();
    display_name += token_.text;
    advance();
    display_name += token_.text;
    Index index{boxed(std::move(target)), boxed(name_as_string())};
    target = {dot, std::move(index)};
    add_chain_link();
  }
  mark_assigned(target);

  Assign node;
  node.targets.push_back(std::move(target));
  node.values.push_back({opener.position, Closure{function_body(opener, is_method)}});
  name_value(node.values.front(), display_name);
  return node;
}

Statement::Node Parser::local_statement() {
  expect(kLocal);
  if (at(kFunction)) {
    const Opener opener = open(kFunction);
    const Position name_position = position();
    Variable* variable = scopes_.declare(expect_name(), name_position);
    LocalFunction node{variable, function_body(opener, /*is_method=*/false)};
    node.function->name = variable->name;
    return node;
  }

  Local node{new_variables(), {}};
  if (accept(kAssign)) {
    node.values = expression_list();
  } else if (at(kCompoundAssignment) && node.variables.size() == 1) {
    // Retired, but old carts have it: `local x+=1` starts from the outer x.
    const Variable& variable = *node.variables.front();
    const Position sign = position();
    const BinaryOperator op = token_.op;
    advance();
    node.values.push_back(
        {sign, Binary{op, boxed(scopes_.resolve(variable.name, variable.position)),
                      boxed(expression())}});
  }
  for (size_t i = 0; i < node.variables.size(); ++i) {
    scopes_.activate(node.variables[i]);
    if (i < node.values.size()) name_value(node.values[i], node.variables[i]->name);
  }
  return node;
}

std::vector<Variable*> Parser::new_variables() {
  std::vector<Variable*> variables;
  do {
    const Position name_position = position();
    variables.push_back(scopes_.create(expect_name(), name_position));
  } while (accept(kComma));
  return variables;
}

Return Parser::return_statement() {
  expect(kReturn);
  if (at_block_end() || at(kSemicolon) || statement_ended()) return {};
  return {expression_list()};
}

LabelStatement Parser::label_statement() {
  expect(kDoubleColon);
  Label* label = scopes_.function().labels.emplace_back(std::make_unique<Label>()).get();
  label->name = expect_name();
  expect(kDoubleColon);
  return {label};
}

Statement::Node Parser::call_or_assignment() {
  const auto next_target = [this] {
    const Level level(*this);
    return suffixed_expression();
  };
  const Position start = position();
  Expression first = next_target();
  if (at(kCompoundAssignment)) {
    mark_assigned(first);
    const BinaryOperator op = token_.op;
    advance();
    return CompoundAssign{op, std::move(first), expression()};
  }
  if (!at(kAssign) && !at(kComma)) {
    if (first.is_multi_valued()) return CallStatement{std::move(first)};
    if (!token_.starts_line) fail_expected("'=' or a call's arguments");
    fail(start, "this is not a statement: expected an assignment or a call");
  }

  Assign node;
  node.targets.push_back(std::move(first));
  while (accept(kComma)) {
    node.targets.push_back(next_target());
  }
  for (const Expression& target : node.targets) {
    mark_assigned(target);
  }
  expect(kAssign);
  node.values = expression_list();
  for (size_t i = 0; i < std::min(node.targets.size(), node.values.size()); ++i) {
    name_value(node.values[i], node.targets[i]);
  }
  return node;
}

void Parser::mark_assigned(const Expression& target) const {
  if (const auto* local = std::get_if<LocalName>(&target.node)) {
    local->variable->is_reassigned = true;
  } else if (!std::holds_alternative<FreeName>(target.node) &&
             !std::holds_alternative<Index>(target.node)) {
    fail(target.position, "only a variable or a table's field can be assigned to");
  }
}

}  // namespace cw::syntax
