#include "compiler/emit/signature.h"

#include <utility>

#include "compiler/emit/names.h"
#include "compiler/emit/printer.h"
#include "compiler/emit/spelling.h"
#include "compiler/ir/function_size.h"
#include "compiler/ir/loops.h"

namespace cw::emit {
namespace {

using std::to_string;

Document entry_declarator(const std::string& name) {
  return "Results " + name +
         in_parentheses({"const Frame* caller", "Closure* closure", "uint32_t count", "Value a",
                         "Value b", "Value c"});
}

Documents entry_arguments() { return {"caller", "closure", "count", "a", "b", "c"}; }

std::string entry_argument(size_t index) {
  if (index < 3) return {static_cast<char>('a' + index)};
  return "(count > " + to_string(index) + " ? spilled(" + to_string(index) + ") : nil)";
}

}  // namespace

std::string Prototypes::text() const {
  return in_namespace("returned", returned) + in_namespace("frame_bytes", frame_bytes) +
         in_namespace("body", body) + in_namespace("checked", checked) +
         in_namespace("entry", entry) + in_namespace("bouncing_entry", bouncing_entry);
}

Signature::Signature(const ChunkData& data, ir::FunctionId id, size_t columns)
    : program_(data.program()),
      function_(program_.functions[id]),
      name_(data.function(id)),
      is_long_(ir::is_long(function_)),
      columns_(columns) {}

Representation Signature::parameter(size_t index) const {
  return representation_of(function_.registers[function_.parameters[index]].kinds);
}

std::string Signature::result_type() const {
  if (!function_.results) return "Results";
  if (function_.results->empty()) return "void";
  if (function_.results->size() > 1) return "returned::" + name_;
  return std::string(type_name(representation_of(function_.results->front())));
}

Expression Signature::result(Expression returned, size_t index) const {
  const std::vector<ir::Kinds>& results = function_.results.value();
  if (index >= results.size()) return atom("nil", Representation::kValue);
  if (results.size() == 1) return returned;
  return member(std::move(returned), ".value_" + to_string(index),
                representation_of(results[index]));
}

Expression Signature::as_results(const Expression& returned) const {
  Expressions values;
  for (size_t i = 0; i < function_.results.value().size(); ++i) {
    values.push_back(convert(result(returned, i), Representation::kValue));
  }
  if (values.empty()) return atom("Results{}");
  return emit::call("results", std::move(values), Representation::kOther);
}

std::vector<std::string> Signature::parameter_names() const {
  Names names(Names::Use::kHidesRuntime);
  std::vector<std::string> claimed;
  claimed.reserve(function_.parameters.size());
  for (const ir::Register parameter : function_.parameters) {
    claimed.push_back(names.claim(function_.registers[parameter].name));
  }
  return claimed;
}

Document Signature::parameter_list() const {
  Documents parameters = {"const Frame* caller"};
  if (!function_.captures.empty()) parameters.emplace_back("Closure* closure");
  const std::vector<std::string> names = parameter_names();
  for (size_t i = 0; i < names.size(); ++i) {
    parameters.emplace_back(std::string(type_name(parameter(i))) + " " + names[i]);
  }
  if (function_.is_vararg) parameters.emplace_back("Args extra");
  return in_parentheses(parameters);
}

// Only a long function checks for its own frame. Every segment reserves room for the others'.
std::string Signature::stack_bytes() const { return is_long_ ? "frame_bytes::" + name_ : "0"; }

std::string Signature::stack_check(const Document& retry) const {
  const std::string test = "  if (stack_is_short(" + (is_long_ ? stack_bytes() : "") + ")) ";
  const Document statement = "return " + retry + ";";
  if (test.size() + statement.unbroken().size() <= columns_)
    return test + statement.unbroken() + "\n";
  return test + "{\n" + statement.lines(4, columns_) + "  }\n";
}

std::string Signature::opening(const Document& declarator) const {
  return (declarator + " {").lines(0, columns_);
}

// The C++ compiler inlines any function that has one caller, however large, and takes more than
// linear time on the result. So long functions and those with loops are kept out of line, where the
// call costs little by comparison.
std::string Signature::attributes() const {
  if (function_.is_merged) return "[[gnu::always_inline]] inline ";
  if (!program_.is_optimised) return is_long_ ? "[[gnu::noinline]] " : "";
  if (ir::is_too_big_to_optimise(function_)) return "[[gnu::noinline, clang::optnone]] ";
  const bool has_loop = ir::has_loop(function_);
  if ((function_.runs_once || function_.runs_seldom) && !has_loop)
    return "[[gnu::noinline, clang::minsize]] ";
  const bool is_long_running = function_.is_called_directly && has_loop;
  return function_.runs_once || is_long_ || is_long_running ? "[[gnu::noinline]] " : "";
}

std::string Signature::result_struct() const {
  const std::vector<ir::Kinds>& results = function_.results.value();
  std::string text = "struct " + name_ + " {\n";
  for (size_t i = 0; i < results.size(); ++i) {
    const std::string type(type_name(representation_of(results[i])));
    text += "  " + type + " value_" + to_string(i) + ";\n";
  }
  return text + "};\n";
}

void Signature::declare(Prototypes& prototypes, const Unit& unit, bool is_copy) const {
  if (function_.results && function_.results->size() > 1) prototypes.returned += result_struct();
  if (is_long_) prototypes.frame_bytes += unit.variable("size_t " + name_);
  const Document declarator = result_type() + " " + name_ + parameter_list() + ";";
  const std::string measured = is_copy ? "[[gnu::gnu_inline]] extern inline " : "CW_MEASURED ";
  prototypes.body += ((function_.is_merged ? "" : measured) + attributes() + declarator).lines();
  if (has_checked_wrapper())
    prototypes.checked += (measured + (unit.is_whole() ? "inline " : "") + declarator).lines();
  if (!function_.needs_entry) return;
  const std::string entry = ("CW_MEASURED " + entry_declarator(name_) + ";").lines();
  prototypes.entry += entry;
  if (function_.bounces()) prototypes.bouncing_entry += entry;
}

std::string Signature::body_opening() const {
  return opening(result_type() + " body::" + name_ + parameter_list()) +
         (function_.is_merged ? "" : "  reveal_frame(caller);\n");
}

// Both ways in are measured, since the body may be inlined into one and not into the other.
std::optional<Document> Signature::measurement() const {
  Documents sizes;
  if (function_.needs_entry) sizes.emplace_back("frame_size_of(entry::" + name_ + ")");
  if (function_.is_called_directly && !function_.is_merged)
    sizes.emplace_back("frame_size_of(" + direct_name() + ")");
  if (sizes.empty()) return std::nullopt;
  const Document size = sizes.size() == 1 ? sizes.front() : "std::max" + in_parentheses(sizes);
  if (is_long_) return hanging(stack_bytes() + " = ", size);
  return "reserve_for_frame" + in_parentheses({to_string(function_.unchecked_depth), size});
}

Expression Signature::call(Expression frame, Expression closure, Expressions values) const {
  if (!function_.captures.empty()) values.insert(values.begin(), std::move(closure));
  values.insert(values.begin(), std::move(frame));
  const bool returns_one = function_.results && function_.results->size() == 1;
  return emit::call(
      direct_name(), std::move(values),
      returns_one ? representation_of(function_.results->front()) : Representation::kOther);
}

std::string Signature::entry_definition(const std::string& name) const {
  std::string text = opening(entry_declarator(name));
  if (function_.checks_stack && !has_checked_wrapper()) {
    Documents arguments = entry_arguments();
    arguments.insert(arguments.end(), {name, stack_bytes()});
    text += stack_check("enter_on_fresh_segment" + in_parentheses(arguments));
  }
  Expressions values;
  for (size_t i = 0; i < function_.parameters.size(); ++i) {
    values.push_back(convert(atom(entry_argument(i), Representation::kValue), parameter(i)));
  }
  if (function_.is_vararg)
    values.push_back(atom("arguments(count, a, b, c).from(" + to_string(values.size()) + ")"));
  Expression called = call(atom("caller"), atom("closure"), std::move(values));
  if (function_.results && function_.results->size() != 1) {
    const Document statement = print(called) + ";";
    text +=
        line(function_.results->empty() ? statement : hanging("const auto returned = ", statement));
    called = atom("returned");
  }
  if (function_.results) called = as_results(called);
  return text + line("return " + print(called) + ";") + "}\n\n";
}

std::string Signature::checked_wrapper() const {
  if (!has_checked_wrapper()) return "";
  Documents arguments = {"caller"};
  if (!function_.captures.empty()) arguments.emplace_back("closure");
  for (std::string& name : parameter_names()) {
    arguments.emplace_back(std::move(name));
  }
  if (function_.is_vararg) arguments.emplace_back("extra");
  const Document direct = "return body::" + name_ + in_parentheses(arguments) + ";";
  arguments.insert(arguments.begin(), {stack_bytes(), "checked::" + name_});
  return opening(result_type() + " checked::" + name_ + parameter_list()) +
         stack_check("call_on_fresh_segment" + in_parentheses(arguments)) + line(direct) + "}\n\n";
}

std::string Signature::entries() const {
  if (!function_.needs_entry) return "";
  if (!function_.bounces()) return entry_definition("entry::" + name_);
  const std::string bouncing = "bouncing_entry::" + name_;
  const Document called = bouncing + in_parentheses(entry_arguments());
  return entry_definition(bouncing) + opening(entry_declarator("entry::" + name_)) +
         line("return land" + in_parentheses({"caller", called}) + ";") + "}\n\n";
}

}  // namespace cw::emit
