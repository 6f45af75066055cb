#include <string>
#include <utility>
#include <vector>

#include "compiler/syntax/grammar.h"
#include "compiler/syntax/jumps.h"

namespace cw::syntax {

using enum TokenKind;

namespace {

// Loosest first.
enum Precedence : uint8_t {
  kOrLevel = 1,
  kAndLevel,
  kComparisonLevel,
  kBitOrLevel,
  kBitXorLevel,
  kBitAndLevel,
  kShiftLevel,
  kConcatLevel,
  kSumLevel,
  kProductLevel,
  kUnaryLevel,
  kPowerLevel,
};

Precedence precedence(BinaryOperator op) {
  using enum BinaryOperator;
  switch (op) {
    case kOr:
      return kOrLevel;
    case kAnd:
      return kAndLevel;
    case kEqual:
    case kNotEqual:
    case kLess:
    case kLessEqual:
    case kGreater:
    case kGreaterEqual:
      return kComparisonLevel;
    case kBitOr:
      return kBitOrLevel;
    case kBitXor:
      return kBitXorLevel;
    case kBitAnd:
      return kBitAndLevel;
    case kShiftLeft:
    case kShiftRight:
    case kShiftRightLogical:
    case kRotateLeft:
    case kRotateRight:
      return kShiftLevel;
    case kConcat:
      return kConcatLevel;
    case kAdd:
    case kSubtract:
      return kSumLevel;
    case kMultiply:
    case kDivide:
    case kFloorDivide:
    case kModulo:
      return kProductLevel;
    case kPower:
      break;
  }
  return kPowerLevel;
}

// "a.b.c" for that target, "c" for `f().c`, and nothing for `a[i]`.
std::string display_name(const Expression& target) {
  if (const auto* local = std::get_if<LocalName>(&target.node)) return local->variable->name;
  if (const auto* free_name = std::get_if<FreeName>(&target.node)) return free_name->name;
  if (const auto* string = std::get_if<String>(&target.node)) return string->value;
  const auto* index = std::get_if<Index>(&target.node);
  if (index == nullptr || !std::holds_alternative<String>(index->key->node)) return {};
  std::string name = display_name(*index->object);
  if (!name.empty()) name += '.';
  name += display_name(*index->key);
  return name;
}

}  // namespace

void name_value(Expression& value, std::string_view name) {
  if (auto* closure = std::get_if<Closure>(&value.node)) closure->function->name = name;
  if (auto* table = std::get_if<Table>(&value.node)) table->name = name;
}

void name_value(Expression& value, const Expression& target) {
  if (std::holds_alternative<Closure>(value.node) || std::holds_alternative<Table>(value.node))
    name_value(value, display_name(target));
}

// Takes in only the operators that bind more tightly than `min_precedence`.
Expression Parser::expression(int min_precedence) {
  const Level level(*this);
  Expression left = operand();
  while (at(kOperator) && precedence(token_.op) > min_precedence && !expression_ended()) {
    const BinaryOperator op = token_.op;
    if (op == BinaryOperator::kConcat) {
      left = concatenation(std::move(left));
      continue;
    }
    const Position sign = position();
    advance();
    Expression right = expression(op == BinaryOperator::kPower ? kUnaryLevel : precedence(op));
    Binary binary{op, boxed(std::move(left)), boxed(std::move(right))};
    left = {sign, std::move(binary)};
    add_chain_link();
  }
  return left;
}

// `..` groups to the right. Gathering its operands first keeps a long one from counting as nesting.
Expression Parser::concatenation(Expression first) {
  ExpressionList operands;
  std::vector<Position> signs;
  operands.push_back(std::move(first));
  while (at(kOperator) && token_.op == BinaryOperator::kConcat && !expression_ended()) {
    signs.push_back(position());
    advance();
    operands.push_back(expression(kConcatLevel));
  }
  Expression result = std::move(operands.back());
  for (size_t i = signs.size(); i-- > 0;) {
    add_chain_link();
    Binary binary{BinaryOperator::kConcat, boxed(std::move(operands[i])), boxed(std::move(result))};
    result = {signs[i], std::move(binary)};
  }
  return result;
}

ExpressionList Parser::expression_list() {
  ExpressionList list;
  do {
    list.push_back(expression());
  } while (!expression_ended() && accept(kComma));
  return list;
}

Expression Parser::operand() {
  const Position start = position();
  const auto single_token = [&](Expression::Node node) {
    advance();
    return Expression{start, std::move(node)};
  };
  if (const std::optional<UnaryOperator> op = as_unary_operator(token_)) {
    advance();
    return {start, Unary{*op, boxed(expression(kUnaryLevel))}};
  }
  switch (token_.kind) {
    case kNil:
      return single_token(Nil{});
    case kTrue:
    case kFalse:
      return single_token(Boolean{at(kTrue)});
    case kNumber:
      return single_token(Number{token_.number});
    case kEllipsis:
      if (!scopes_.function().is_vararg) fail(start, "cannot use '...' outside a vararg function");
      return single_token(Varargs{});
    case kString:
      return string_literal();
    case kLeftBrace:
      return table();
    case kFunction:
      return {start, Closure{function_body(open(kFunction), /*is_method=*/false)}};
    case kQuestion:
      return print_shorthand(LineEnd::kEndsExpression);
    case kName:
    case kLeftParen:
      return suffixed_expression();
    default:
      fail_expected("an expression");
  }
}

Expression Parser::name() {
  const Position start = position();
  return scopes_.resolve(expect_name(), start);
}

Expression Parser::string_literal() {
  Expression literal{position(), String{std::move(token_.string)}};
  advance();
  return literal;
}

Expression Parser::name_as_string() {
  const Position start = position();
  return {start, String{std::string(expect_name())}};
}

Expression Parser::bracketed(TokenKind left, TokenKind right) {
  const Opener opener = open(left);
  const LineEnd outer = std::exchange(line_end_, LineEnd::kIgnored);
  Expression inner = expression();
  line_end_ = outer;
  close(right, opener);
  return inner;
}

Expression Parser::suffixed_expression() {
  const Position start = position();
  Expression result =
      at(kLeftParen) ? Expression{start, Parenthesized{boxed(bracketed(kLeftParen, kRightParen))}}
                     : name();
  while (!expression_ended()) {
    const Position suffix = position();
    Expression::Node node;
    if (accept(kDot)) {
      node = Index{boxed(std::move(result)), boxed(name_as_string())};
    } else if (at(kLeftBracket)) {
      node = Index{boxed(std::move(result)), boxed(bracketed(kLeftBracket, kRightBracket))};
    } else if (accept(kColon)) {
      node = MethodCall{boxed(std::move(result)), std::string(expect_name()), arguments()};
    } else if (at_arguments()) {
      node = Call{boxed(std::move(result)), arguments()};
    } else {
      break;
    }
    result = {suffix, std::move(node)};
    add_chain_link();
  }
  return result;
}

bool Parser::at_arguments() const {
  return at(kString) || at(kLeftBrace) || (at(kLeftParen) && !statement_ended());
}

ExpressionList Parser::arguments() {
  ExpressionList list;
  if (at(kString)) {
    list.push_back(string_literal());
  } else if (at(kLeftBrace)) {
    list.push_back(table());
  } else {
    const Opener opener = open(kLeftParen);
    const LineEnd outer = std::exchange(line_end_, LineEnd::kIgnored);
    if (!at(kRightParen)) list = expression_list();
    line_end_ = outer;
    close(kRightParen, opener);
  }
  return list;
}

Expression Parser::print_shorthand(LineEnd line_end) {
  const Position start = position();
  expect(kQuestion);
  Call call{boxed(scopes_.resolve("print", start)), {}};
  const LineEnd outer = std::exchange(line_end_, line_end);
  if (!statement_ended() && !at_block_end()) call.arguments = expression_list();
  line_end_ = outer;
  return {start, std::move(call)};
}

Expression Parser::table() {
  const Opener opener = open(kLeftBrace);
  const LineEnd outer = std::exchange(line_end_, LineEnd::kIgnored);
  Table node;
  while (!at(kRightBrace) && !at(kEndOfCode)) {
    node.fields.push_back(table_field());
    if (!accept(kComma) && !accept(kSemicolon)) break;
  }
  line_end_ = outer;
  close(kRightBrace, opener);
  return {opener.position, std::move(node)};
}

TableField Parser::table_field() {
  TableField field;
  if (at(kLeftBracket)) {
    field.key = boxed(bracketed(kLeftBracket, kRightBracket));
  } else if (at(kName) && Lexer(lexer_).next().kind == kAssign) {
    field.key = boxed(name_as_string());
  }
  if (field.key) expect(kAssign);
  field.value = boxed(expression());
  if (field.key && std::holds_alternative<String>(field.key->node)) {
    name_value(*field.value, *field.key);
  }
  return field;
}

std::unique_ptr<Function> Parser::function_body(Opener opener, bool is_method) {
  auto function = std::make_unique<Function>();
  function->position = opener.position;
  scopes_.enter_function(*function);
  if (is_method) function->parameters.push_back(scopes_.declare("self", opener.position));

  const Opener parenthesis = open(kLeftParen);
  if (!at(kRightParen)) {
    do {
      const Position name_position = position();
      function->is_vararg = accept(kEllipsis);
      if (function->is_vararg) break;
      function->parameters.push_back(scopes_.declare(expect_name(), name_position));
    } while (accept(kComma));
  }
  close(kRightParen, parenthesis);

  function->body = statements(LineEnd::kIgnored);
  function->end_position = position();
  close(kEnd, opener);
  scopes_.leave_function();
  link_jumps(function->body, lexer_.source());
  return function;
}

}  // namespace cw::syntax
