// The recursive-descent parser behind parse(). Private to this folder: parser.cpp holds its
// plumbing, and statements.cpp and expressions.cpp one function for each rule.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "compiler/cart/source.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/hints.h"
#include "compiler/syntax/lexer.h"
#include "compiler/syntax/scopes.h"
#include "compiler/syntax/token.h"

namespace cw::syntax {

inline ExpressionPtr boxed(Expression expression) {
  return std::make_unique<Expression>(std::move(expression));
}

class Parser {
 public:
  Parser(Chunk& chunk, const Lexer& lexer);

  void parse_chunk(const cart::Source& suffix);

 private:
  // What the end of a line means. Lua ignores it; the shorthands do not.
  enum class LineEnd : uint8_t {
    kIgnored,
    kEndsStatement,   // Where the next line could be a statement: it is not a call's `(`, say.
    kEndsExpression,  // Always. The next line belongs to the code around a `?`.
  };

  // One level of nesting, with its own meaning for the end of a line.
  class Level {
   public:
    Level(Parser& parser, LineEnd line_end);
    explicit Level(Parser& parser) : Level(parser, parser.line_end_) {}
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level();

   private:
    Parser& parser_;
    LineEnd outer_line_end_;
    int outer_chain_length_;
  };

  // The keyword or bracket that began a construct, for the message if it is never closed.
  struct Opener {
    TokenKind kind;
    Position position;
  };

  // Of an `if` or a `while`. The body of a short one is the rest of the line.
  struct Condition {
    Expression test;
    bool is_short;
  };

  // parser.cpp
  Block top_level();
  Position position() const { return {token_.offset, hidden_}; }
  bool at(TokenKind kind) const { return token_.kind == kind; }
  bool statement_ended() const { return token_.starts_line && line_end_ != LineEnd::kIgnored; }
  bool expression_ended() const {
    return token_.starts_line && line_end_ == LineEnd::kEndsExpression;
  }
  void advance();
  bool accept(TokenKind kind);
  void expect(TokenKind kind);
  std::string_view expect_name();
  Opener open(TokenKind kind);
  void close(TokenKind kind, Opener opener);
  void add_chain_link();
  std::string describe_token() const;
  [[noreturn]] void fail(Position where, std::string_view message,
                         std::string_view hint = {}) const;
  [[noreturn]] void fail_expected(std::string_view what) const;

  // statements.cpp
  bool at_block_end() const;
  bool on_line(uint32_t line) const { return token_.line == line; }
  Block statements(LineEnd line_end);
  Block block();
  Block short_block();
  Statement::Node statement();
  Condition condition(TokenKind keyword);
  If if_statement();
  void short_if_tail(If& node, Expression test);
  While while_statement();
  Do do_statement();
  Repeat repeat_statement();
  Statement::Node for_statement();
  Block loop_body(const std::vector<Variable*>& variables, Opener opener);
  Assign function_statement();
  Statement::Node local_statement();
  std::vector<Variable*> new_variables();
  Return return_statement();
  LabelStatement label_statement();
  Statement::Node call_or_assignment();
  void mark_assigned(const Expression& target) const;

  // expressions.cpp
  Expression expression(int min_precedence = 0);
  Expression concatenation(Expression first);
  ExpressionList expression_list();
  Expression operand();
  Expression name();
  Expression string_literal();
  Expression name_as_string();
  Expression bracketed(TokenKind left, TokenKind right);
  Expression suffixed_expression();
  bool at_arguments() const;
  ExpressionList arguments();
  Expression print_shorthand(LineEnd line_end);
  Expression table();
  TableField table_field();
  std::unique_ptr<Function> function_body(Opener opener, bool is_method);

  Chunk& chunk_;
  Scopes scopes_;
  Lexer lexer_;
  EndTracker ends_;
  bool hidden_ = false;
  Token token_;  // The next one to be consumed.
  TokenKind previous_kind_ = TokenKind::kEndOfCode;
  uint32_t previous_line_ = 0;
  bool in_condition_ = false;  // Roughly: only hints depend on it.
  LineEnd line_end_ = LineEnd::kIgnored;
  int nesting_ = 0;
  int chain_length_ = 0;  // The longest chain within the current level. See kMaxChainLength.
};

// If `value` is a function or a table constructor, gives it `target`'s name, such as "player.draw".
void name_value(Expression& value, const Expression& target);
void name_value(Expression& value, std::string_view name);

}  // namespace cw::syntax
