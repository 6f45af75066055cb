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

constexpr const char* kEntryParameters =
    "(const Frame* caller, Closure* closure, uint32_t count, Value a, Value b, Value c)";

std::string entry_argument(size_t index) {
  if (index < 3) return {static_cast<char>('a' + index)};
  return "(count > " + to_string(index) + " ? spilled(" + to_string(index) + ") : nil)";
}

}  // namespace

Signature::Signature(const ChunkData& data, ir::FunctionId id)
    : program_(data.program()),
      function_(program_.functions[id]),
      name_(data.function(id)),
      is_long_(ir::is_long(function_)) {}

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

std::string Signature::parameter_list() const {
  std::vector<std::string> parameters = {"const Frame* caller"};
  if (!function_.captures.empty()) parameters.emplace_back("Closure* closure");
  const std::vector<std::string> names = parameter_names();
  for (size_t i = 0; i < names.size(); ++i) {
    parameters.push_back(std::string(type_name(parameter(i))) + " " + names[i]);
  }
  if (function_.is_vararg) parameters.emplace_back("Args extra");
  return call_text("", parameters);
}

// Every segment keeps room for the frames of the other functions.
std::string Signature::stack_bytes() const { return is_long_ ? "frame_bytes::" + name_ : "0"; }

std::string Signature::stack_is_short() const {
  return "stack_is_short(" + (is_long_ ? stack_bytes() : "") + ")";
}

// The C++ compiler inlines any function that has one caller, however large, and takes more than
// linear time on the result. A call is nothing beside a loop or a long body.
std::string Signature::attributes() const {
  if (function_.is_merged) return "[[gnu::always_inline]] inline ";
  if (!program_.is_optimised) return is_long_ ? "[[gnu::noinline]] " : "";
  if (ir::is_too_big_to_optimise(function_)) return "[[gnu::noinline, clang::optnone]] ";
  const bool has_loop = ir::has_loop(function_);
  if (function_.runs_once && !has_loop) return "[[gnu::noinline, clang::minsize]] ";
  const bool is_long_running = function_.is_called_directly && has_loop;
  return function_.runs_once || is_long_ || is_long_running ? "[[gnu::noinline]] " : "";
}

std::string Signature::prototypes(const Unit& unit, bool is_copy) const {
  std::string text;
  const auto declare = [&](const std::string& name_space, const std::string& declaration) {
    text += "namespace " + name_space + " { " + declaration + "; }\n";
  };
  if (function_.results && function_.results->size() > 1) {
    std::string members;
    for (size_t i = 0; i < function_.results->size(); ++i) {
      members += std::string(type_name(representation_of((*function_.results)[i]))) + " value_" +
                 to_string(i) + "; ";
    }
    declare("returned", "struct " + name_ + " { " + members + "}");
  }
  if (is_long_) text += "namespace frame_bytes { " + unit.variable("size_t " + name_) + " }\n";
  const std::string declarator = result_type() + " " + name_ + parameter_list();
  const std::string measured = is_copy ? "[[gnu::gnu_inline]] extern inline " : "CW_MEASURED ";
  declare("body", (function_.is_merged ? "" : measured) + attributes() + declarator);
  if (has_checked_wrapper())
    declare("checked", measured + (unit.is_whole() ? "inline " : "") + declarator);
  if (function_.needs_entry) {
    declare("entry", "CW_MEASURED Results " + name_ + kEntryParameters);
    if (function_.bounces())
      declare("bouncing_entry", "CW_MEASURED Results " + name_ + kEntryParameters);
  }
  return text;
}

std::string Signature::body_opening() const {
  return result_type() + " body::" + name_ + parameter_list() + " {\n" +
         (function_.is_merged ? "" : "  reveal_frame(caller);\n");
}

// The body may have been inlined into one way in and not into the other.
std::string Signature::measurement() const {
  std::vector<std::string> sizes;
  if (function_.needs_entry) sizes.push_back("frame_size_of(entry::" + name_ + ")");
  if (function_.is_called_directly && !function_.is_merged) {
    sizes.push_back(call_text("frame_size_of", {direct_name()}));
  }
  if (sizes.empty()) return "";
  const std::string size = sizes.size() == 1 ? sizes.front() : call_text("std::max", sizes);
  if (is_long_) return stack_bytes() + " = " + size;
  return call_text("reserve_for_frame", {to_string(function_.unchecked_depth), size});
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
  std::string text = "Results " + name + kEntryParameters + " {\n";
  if (function_.checks_stack && !has_checked_wrapper()) {
    text += "  if (" + stack_is_short() +
            ") return enter_on_fresh_segment(caller, closure, count, a, b, c, " + name + ", " +
            stack_bytes() + ");\n";
  }
  Expressions values;
  for (size_t i = 0; i < function_.parameters.size(); ++i) {
    values.push_back(convert(atom(entry_argument(i), Representation::kValue), parameter(i)));
  }
  if (function_.is_vararg)
    values.push_back(atom("arguments(count, a, b, c).from(" + to_string(values.size()) + ")"));
  Expression called = call(atom("caller"), atom("closure"), std::move(values));
  if (function_.results && function_.results->size() != 1) {
    text +=
        (function_.results->empty() ? "  " : "  const auto returned = ") + print(called) + ";\n";
    called = atom("returned");
  }
  return text + "  return " + print(function_.results ? as_results(called) : called) + ";\n}\n\n";
}

std::string Signature::checked_wrapper() const {
  if (!has_checked_wrapper()) return "";
  std::vector<std::string> arguments = {"caller"};
  if (!function_.captures.empty()) arguments.emplace_back("closure");
  for (std::string& name : parameter_names()) {
    arguments.push_back(std::move(name));
  }
  if (function_.is_vararg) arguments.emplace_back("extra");
  std::string text = result_type() + " checked::" + name_ + parameter_list() + " {\n";
  text += "  if (" + stack_is_short() + ") return call_on_fresh_segment(" + stack_bytes() +
          ", checked::" + name_ + ", " + comma_separated(arguments) + ");\n";
  return text + "  return " + call_text("body::" + name_, arguments) + ";\n}\n\n";
}

std::string Signature::entries() const {
  if (!function_.needs_entry) return "";
  if (!function_.bounces()) return entry_definition("entry::" + name_);
  const std::string text = entry_definition("bouncing_entry::" + name_) +
                           "Results entry::" + name_ + kEntryParameters + " {\n";
  return text + "  return land(caller, bouncing_entry::" + name_ +
         "(caller, closure, count, a, b, c));\n}\n\n";
}

}  // namespace cw::emit
