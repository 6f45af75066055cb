#include "compiler/emit/printer.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

namespace cw::emit {
namespace {

using enum Representation;

// How tightly an operator binds, loosest first.
enum class Binding : uint8_t {
  kAssignment,
  kChoice,
  kOr,
  kAnd,
  kBits,
  kEquality,
  kOrder,
  kSum,
  kProduct,
  kPrefix,
  kNumeral,
  kPostfix,
};

Binding binding_of_infix(std::string_view op) {
  if (op == "=") return Binding::kAssignment;
  if (op == "||") return Binding::kOr;
  if (op == "&&") return Binding::kAnd;
  if (op == "&" || op == "|" || op == "^") return Binding::kBits;
  if (op == "==" || op == "!=") return Binding::kEquality;
  if (op == "+" || op == "-") return Binding::kSum;
  return op.front() == '<' || op.front() == '>' ? Binding::kOrder : Binding::kProduct;
}

Binding just_above(Binding binding) { return static_cast<Binding>(static_cast<int>(binding) + 1); }

class ExpressionPrinter {
 public:
  ExpressionPrinter(const Variables& variables, Document& text)
      : variables_(variables), text_(text) {}

  // In parentheses, unless it binds at least as tightly as `least`.
  void print(const Expression& expression, Binding least = Binding::kAssignment) {
    if (is_left_to_the_compiler(expression)) return print(expression.operands.front(), least);
    const bool is_wrapped = binding_of(expression) < least;
    if (is_wrapped) text_.append("(");
    print_bare(expression);
    if (is_wrapped) text_.append(")");
  }

 private:
  using Form = Expression::Form;
  using Group = Document::Group;

  static bool is_left_to_the_compiler(const Expression& expression) {
    return expression.form == Form::kConversion && expression.is_implicit &&
           converts_unasked(expression.operands.front().representation, expression.representation);
  }

  static Binding binding_of(const Expression& expression) {
    switch (expression.form) {
      case Form::kNumeral:
        return Binding::kNumeral;
      case Form::kPrefix:
        return Binding::kPrefix;
      case Form::kInfix:
        return binding_of_infix(expression.text);
      case Form::kChoice:
        return Binding::kChoice;
      default:
        return Binding::kPostfix;
    }
  }

  void separate(std::string_view separator) {
    text_.append(separator);
    text_.allow_break();
  }

  void print_list(std::string_view open, std::span<const Expression> items,
                  std::string_view close) {
    text_.append(open);
    if (!items.empty()) text_.open(Group::kList);
    for (const Expression& item : items) {
      if (&item != &items.front()) separate(", ");
      print(item);
    }
    if (!items.empty()) text_.close();
    text_.append(close);
  }

  void print_bare(const Expression& expression) {
    const std::span<const Expression> operands = expression.operands;
    switch (expression.form) {
      case Form::kAtom:
      case Form::kNumeral:
        text_.append(expression.text);
        break;
      case Form::kVariable:
        text_.append(variables_[expression.variable].name);
        break;
      case Form::kCall:
      case Form::kSequence:
        text_.append(expression.text);
        print_list("(", operands, ")");
        break;
      case Form::kMember:
        print(operands.front(), Binding::kPostfix);
        text_.append(expression.text);
        break;
      case Form::kMethod:
        print_method(expression);
        break;
      case Form::kList:
        print_list("{", operands, "}");
        break;
      case Form::kPrefix:
        text_.append(expression.text);
        print(operands.front(), Binding::kNumeral);
        break;
      case Form::kInfix:
        print_infix(expression);
        break;
      case Form::kChoice:
        print_choice(operands);
        break;
      case Form::kConversion:
        print_conversion(operands.front(), expression.representation);
        break;
    }
  }

  // A line is broken before the method's name only if the object is long.
  void print_method(const Expression& expression) {
    constexpr size_t kLongObject = 32;
    const std::span<const Expression> operands = expression.operands;
    const size_t start = text_.unbroken().size();
    text_.open(Group::kIndented);
    print(operands.front(), Binding::kPostfix);
    if (text_.unbroken().size() - start >= kLongObject) text_.allow_break();
    text_.append(expression.text);
    print_list("(", operands.subspan(1), ")");
    text_.close();
  }

  void print_choice(std::span<const Expression> operands) {
    text_.open(Group::kStack);
    print(operands[0], Binding::kOr);
    separate(" ");
    text_.append("? ");
    print(operands[1], Binding::kOr);
    separate(" ");
    text_.append(": ");
    print(operands[2], Binding::kChoice);
    text_.close();
  }

  void print_infix(const Expression& expression) {
    const Binding own = binding_of_infix(expression.text);
    if (own == Binding::kAssignment) {
      print(expression.operands.front());
      text_.append(" = ");
      text_.open(Group::kList);
      print(expression.operands.back(), just_above(own));
    } else {
      const bool lists_terms = own == Binding::kOr || own == Binding::kAnd || own == Binding::kSum;
      text_.open(lists_terms ? Group::kAligned : Group::kIndented);
      print_chain(expression);
    }
    text_.close();
  }

  // Prints `a + b - c` as the items of one group. It adds the parentheses that compilers ask for
  // where the precedence is easy to get wrong.
  void print_chain(const Expression& expression) {
    const Binding own = binding_of_infix(expression.text);
    const auto print_operand = [&](const Expression& operand, Binding least) {
      if (own == Binding::kEquality || own == Binding::kOrder) least = Binding::kSum;
      if (own == Binding::kBits || (own == Binding::kOr && operand.is_infix("&&")))
        least = Binding::kPrefix;
      if (least == own && binding_of(operand) == own) return print_chain(operand);
      print(operand, least);
    };
    const bool is_associative = own == Binding::kOr || own == Binding::kAnd;
    print_operand(expression.operands.front(), own);
    separate(" " + expression.text + " ");
    print_operand(expression.operands.back(), is_associative ? own : just_above(own));
  }

  void print_conversion(const Expression& operand, Representation wanted) {
    const Representation from = operand.representation;
    const bool is_constructed =
        wanted == kValue || from == kOther || (is_number(from) && is_number(wanted));
    if (is_constructed) {
      text_.append(type_name(wanted));
      return print_list("(", {&operand, 1}, ")");
    }
    if (from == kValue) {
      print(operand, Binding::kPostfix);
    } else {
      print_conversion(operand, kValue);
    }
    constexpr std::string_view kReaders[] = {"", ".whole()", ".number()", ".is_truthy()",
                                             ".table()"};
    text_.append(kReaders[static_cast<size_t>(wanted)]);
  }

  const Variables& variables_;
  Document& text_;
};

class StatementPrinter {
 public:
  StatementPrinter(const Variables& variables, const Annotator& annotate, size_t columns)
      : variables_(variables), annotate_(annotate), columns_(columns) {}

  std::string print_body(const Statements& body) {
    for_each_statement(body, [this](const Statement& each) {
      if (each.form == Form::kLabel) labels_.emplace(each.number, labels_.size() + 1);
    });
    print_block(body);
    return std::move(text_);
  }

 private:
  using Form = Statement::Form;

  static bool is_jump(const Statement& statement) {
    return statement.form == Form::kBreak || statement.form == Form::kContinue ||
           statement.form == Form::kGoto;
  }

  // A #line holds for one line only, so it is repeated.
  void line(const Document& code) { text_.append(directive_) += code.lines(2 * depth_, columns_); }

  // "KEYWORD (CLAUSE)". Further lines are indented from the parenthesis, to stand out from the
  // body.
  static Document heading(Document keyword, const Document& clause) {
    keyword.append(" (");
    keyword.open(Document::Group::kAligned);
    keyword += clause;
    keyword.close();
    return std::move(keyword) + ")";
  }

  void annotate(const Statement& statement) {
    Annotation annotation = annotate_(statement.origin);
    for (const std::string& comment : annotation.comments) {
      text_.append(2 * depth_, ' ').append(comment) += '\n';
    }
    if (!annotation.line_directive.empty()) directive_ = std::move(annotation.line_directive);
  }

  void print_block(const Statements& statements) {
    ++depth_;
    for (const Statement& statement : statements) {
      annotate(statement);
      print_statement(statement);
    }
    --depth_;
  }

  Document value_of(const Statement& statement) const {
    return print(statement.value.value(), variables_);
  }

  std::string label(const Statement& statement) const {
    return "label_" + std::to_string(labels_.at(statement.number));
  }

  std::string declarator(VariableId id, bool is_constant) const {
    const Variable& variable = variables_[id];
    const bool is_pointer = variable.representation == Representation::kTable;
    std::string text =
        variable.type.empty() ? std::string(type_name(variable.representation)) : variable.type;
    if (is_constant) text = is_pointer ? text + " const" : "const " + text;
    return text + " " + variable.name;
  }

  std::string loop_declarator(const std::vector<VariableId>& bound) const {
    const auto is_constant = [this](VariableId id) { return variables_[id].writes <= 1; };
    const auto is_unused = [this](VariableId id) { return variables_[id].reads == 0; };
    const std::string attribute = std::ranges::all_of(bound, is_unused) ? "[[maybe_unused]] " : "";
    if (bound.size() == 1) return attribute + declarator(bound.front(), is_constant(bound.front()));
    return attribute + (std::ranges::all_of(bound, is_constant) ? "const auto [" : "auto [") +
           variables_[bound.front()].name + ", " + variables_[bound.back()].name + "]";
  }

  // Of a statement that holds no others.
  Document simple_text(const Statement& statement) const {
    switch (statement.form) {
      case Form::kCharge:
        return "charge(" + std::to_string(statement.number) + ");";
      case Form::kAssign: {
        const VariableId id = statement.variables.front();
        const std::string target =
            statement.declares ? declarator(id, variables_[id].writes == 1) : variables_[id].name;
        return hanging(target + " = ", value_of(statement)) + ";";
      }
      case Form::kDeclare:
        return declarator(statement.variables.front(), false) + "{};";
      case Form::kReturn:
        return statement.value ? "return " + value_of(statement) + ";" : "return;";
      case Form::kBreak:
        return "break;";
      case Form::kContinue:
        return "continue;";
      case Form::kGoto:
        return "goto " + label(statement) + ";";
      case Form::kLabel:
        return label(statement) + ":;";
      default:
        return value_of(statement) + ";";
    }
  }

  void print_statement(const Statement& statement) {
    if (statement.form == Form::kIf) return print_if(statement);
    if (statement.form == Form::kWhile) {
      line(heading("while", statement.value ? value_of(statement) : "true") + " {");
    } else if (statement.form == Form::kFor) {
      const std::string bound = loop_declarator(statement.variables);
      line(heading("for", hanging(bound + " : ", value_of(statement))) + " {");
    } else {
      return line(simple_text(statement));
    }
    print_block(statement.body);
    line("}");
  }

  void print_if(const Statement& first) {
    const Document test = heading("if", value_of(first)) + " ";
    if (first.otherwise.empty() && first.body.size() == 1 && is_jump(first.body.front()))
      return line(test + simple_text(first.body.front()));
    line(test + "{");
    print_block(first.body);
    const Statement* link = &first;
    while (link->otherwise.size() == 1 && link->otherwise.front().form == Form::kIf) {
      link = &link->otherwise.front();
      annotate(*link);
      line(heading("} else if", value_of(*link)) + " {");
      print_block(link->body);
    }
    if (!link->otherwise.empty()) {
      line("} else {");
      print_block(link->otherwise);
    }
    line("}");
  }

  const Variables& variables_;
  const Annotator& annotate_;
  size_t columns_;
  std::map<int32_t, size_t> labels_;  // Numbered in the order of the text.
  std::string directive_;
  size_t depth_ = 0;
  std::string text_;
};

}  // namespace

Document print(const Expression& expression, const Variables& variables) {
  Document text;
  ExpressionPrinter(variables, text).print(expression);
  return text;
}

std::string print(const Statements& body, const Variables& variables, const Annotator& annotate,
                  size_t columns) {
  return StatementPrinter(variables, annotate, columns).print_body(body);
}

}  // namespace cw::emit
