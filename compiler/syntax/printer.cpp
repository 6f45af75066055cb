#include "compiler/syntax/printer.h"

#include <array>
#include <cstdio>
#include <string_view>
#include <unordered_map>
#include <variant>

#include "compiler/syntax/token.h"
#include "runtime/lua/p8scii.h"

namespace cw::syntax {
namespace {

class Printer {
 public:
  std::string print(const Chunk& chunk) {
    put(chunk.environment);
    for (const Variable* builtin : chunk.builtins) {
      put(builtin);
    }
    out_.clear();  // The predeclared variables are numbered, not shown.
    put_statements(chunk.main->body);
    return lua::p8scii_to_utf8(out_);
  }

 private:
  void put_all(const auto&... parts) { (put(parts), ...); }
  void put(const char* text) { out_ += text; }
  void put(std::string_view text) { out_ += text; }
  void put(const std::string& text) { out_ += text; }
  void put(const ExpressionPtr& expression) { put(*expression); }

  void put(const Expression& expression) {
    std::visit([this](const auto& node) { put_node(node); }, expression.node);
  }

  void put(const Variable* variable) {
    const auto [entry, is_new] = numbers_.try_emplace(variable);
    if (is_new) entry->second = ++declarations_[variable->name];
    put(variable->name);
    if (entry->second > 1) put_all("#", std::to_string(entry->second));
  }

  // With a space before each item.
  template <typename Item>
  void put(const std::vector<Item>& items) {
    for (const Item& item : items) {
      put_all(" ", item);
    }
  }

  void put(const TableField& field) {
    if (field.key) put_all(field.key, "=");
    put(field.value);
  }

  // The statements on lines of their own, up to where the closing keyword goes.
  void put(const Block& block) {
    put("\n");
    ++depth_;
    put_statements(block);
    --depth_;
    indent();
  }

  void put(const Function& function) {
    put("function");
    if (!function.name.empty()) put_all(" ", function.name);
    put_all(" (", function.parameters, function.is_vararg ? " ... )" : " )");
    if (!function.captures.empty()) put_all(" captures", function.captures);
    put_all(function.body, "end");
  }

  void indent() { out_.append(2 * depth_, ' '); }

  void put_statements(const Block& block) {
    for (const Statement& statement : block) {
      if (statement.position.hidden) continue;
      indent();
      std::visit([this](const auto& node) { put_node(node); }, statement.node);
      put("\n");
    }
  }

  void put_node(const Nil& /*node*/) { put("nil"); }
  void put_node(const Boolean& node) { put(node.value ? "true" : "false"); }
  void put_node(const Varargs& /*node*/) { put("..."); }
  void put_node(const LocalName& node) { put(node.variable); }
  void put_node(const Index& node) { put_all("(index ", node.object, " ", node.key, ")"); }
  void put_node(const Call& node) { put_all("(call ", node.callee, node.arguments, ")"); }
  void put_node(const Closure& node) { put(*node.function); }
  void put_node(const Unary& node) { put_all("(", spelling(node.op), " ", node.operand, ")"); }
  void put_node(const Parenthesized& node) { put_all("(one ", node.inner, ")"); }
  void put_node(const Table& node) { put_all("(table", node.fields, ")"); }

  void put_node(const Number& node) {
    if (node.value.is_whole()) {
      put(std::to_string(node.value.to_int()));
      return;
    }
    std::array<char, sizeof "0x0000.0000"> text{};
    std::snprintf(text.data(), text.size(), "0x%x.%04x", node.value.bits() >> Fixed::kFractionBits,
                  node.value.bits() & Fixed::kFractionMask);
    put(text.data());
  }

  void put_node(const String& node) {
    out_ += '"';
    for (const char c : node.value) {
      if (static_cast<uint8_t>(c) < ' ') {
        std::array<char, sizeof "\\000"> escape{};
        std::snprintf(escape.data(), escape.size(), "\\%03d", c);
        put(escape.data());
        continue;
      }
      if (c == '"' || c == '\\') out_ += '\\';
      out_ += c;
    }
    out_ += '"';
  }

  void put_node(const FreeName& node) {
    if (node.environment->origin != Variable::Origin::kEnvironment) put(node.environment);
    put_all("$", node.name);
  }

  void put_node(const MethodCall& node) {
    put_all("(call ", node.object, ":", node.method, node.arguments, ")");
  }

  void put_node(const Binary& node) {
    put_all("(", spelling(node.op), " ", node.left, " ", node.right, ")");
  }

  void put_node(const LocalFunction& node) {
    put_all("local ", node.variable, " ", *node.function);
  }
  void put_node(const Assign& node) { put_all("set", node.targets, " =", node.values); }
  void put_node(const CallStatement& node) { put(node.call); }
  void put_node(const Do& node) { put_all("do", node.body, "end"); }
  void put_node(const While& node) { put_all("while ", node.condition, node.body, "end"); }
  void put_node(const Repeat& node) { put_all("repeat", node.body, "until ", node.condition); }
  void put_node(const Return& node) { put_all("return", node.values); }
  void put_node(const Break& /*node*/) { put("break"); }
  void put_node(const Goto& node) { put_all("goto ", node.name, node.is_backward ? " back" : ""); }
  void put_node(const LabelStatement& node) { put_all("::", node.label->name, "::"); }

  void put_node(const Local& node) {
    put_all("local", node.variables);
    if (!node.values.empty()) put_all(" =", node.values);
  }

  void put_node(const CompoundAssign& node) {
    put_all("set ", node.target, " ", spelling(node.op), "= ", node.value);
  }

  void put_node(const If& node) {
    const char* keyword = "if ";
    for (const IfBranch& branch : node.branches) {
      put_all(keyword, branch.condition, branch.body);
      keyword = "elseif ";
    }
    if (!node.otherwise.empty()) put_all("else", node.otherwise);
    put("end");
  }

  void put_node(const NumericFor& node) {
    put_all("for ", node.variable, " = ", node.start, " ", node.limit);
    if (node.step) put_all(" ", *node.step);
    put_all(node.body, "end");
  }

  void put_node(const GenericFor& node) {
    put_all("for", node.variables, " in", node.values, node.body, "end");
  }

  std::string out_;
  size_t depth_ = 0;
  std::unordered_map<const Variable*, int> numbers_;
  std::unordered_map<std::string_view, int> declarations_;  // How many so far, by name.
};

}  // namespace

std::string print(const Chunk& chunk) { return Printer().print(chunk); }

}  // namespace cw::syntax
