#include "compiler/ir/print.h"

#include <string_view>
#include <utility>

#include "runtime/lua/numerals.h"
#include "runtime/lua/p8scii.h"

namespace cw::ir {
namespace {

// Wider kinds first, so that they are named instead of their parts.
constexpr std::pair<Kinds, std::string_view> kKindNames[] = {
    {kind::kAny, "any"},           {kind::kNumber, "number"},    {kind::kWhole, "whole"},
    {kind::kFraction, "number"},   {kind::kString, "string"},    {kind::kTable, "table"},
    {kind::kFunction, "function"}, {kind::kCoroutine, "thread"}, {kind::kBox, "box"},
    {kind::kBoolean, "boolean"},   {kind::kTrue, "true"},        {kind::kFalse, "false"},
    {kind::kNil, "nil"},
};

std::string kinds_text(Kinds kinds) {
  std::string text;
  for (const auto& [some, name] : kKindNames) {
    if ((kinds & some) != some) continue;
    text += text.empty() ? "" : "|";
    text += name;
    kinds &= ~some;
  }
  return text.empty() ? "never" : text;
}

class Printer {
 public:
  Printer(const Program& program, const Function& function)
      : program_(program), function_(function) {}

  std::string print(const Instruction& instruction) {
    add(instruction);
    return lua::p8scii_to_utf8(text_);
  }

  std::string print_heading() {
    add_heading();
    return lua::p8scii_to_utf8(text_);
  }

  std::string print() {
    add_heading();
    text_ += "\n";
    for (const Block& block : function_.blocks) {
      text_ += "L" + std::to_string(block.label) + ":\n";
      for (const Instruction& instruction : block.instructions) {
        text_ += "  ";
        add(instruction);
        text_ += "\n";
      }
    }
    return lua::p8scii_to_utf8(text_);
  }

 private:
  void add_heading() {
    text_ = "function " + function_.name + "(";
    list(function_.parameters, [this](Register reg) { return definition(reg); });
    if (function_.is_vararg) text_ += function_.parameters.empty() ? "..." : ", ...";
    text_ += ")";
    if (function_.results) {
      text_ += " -> (";
      list(*function_.results, kinds_text);
      text_ += ")";
    }
    if (!function_.needs_entry) text_ += " [no entry]";
    if (function_.checks_stack) text_ += " [checks stack]";
    if (function_.runs_once) text_ += " [once]";
    if (function_.runs_seldom) text_ += " [seldom]";
  }

  template <typename Items, typename Show>
  void list(const Items& items, Show show) {
    for (const auto& item : items) {
      if (&item != &items.front()) text_ += ", ";
      text_ += show(item);
    }
  }

  std::string name(Register reg) const {
    return function_.registers[reg].name + "%" + std::to_string(reg);
  }

  std::string definition(Register reg) const {
    const Kinds kinds = function_.registers[reg].kinds;
    return name(reg) + (kinds == kind::kAny ? "" : ":" + kinds_text(kinds));
  }

  std::string operand_text(const Operand& operand) const {
    switch (operand.source) {
      case Operand::Source::kRegister:
        return name(operand.index);
      case Operand::Source::kNil:
      case Operand::Source::kBoolean:
        return kinds_text(operand.type.kinds);
      case Operand::Source::kNumber:
        return std::string(lua::Numeral(Fixed::from_raw(operand.index)).text());
      case Operand::Source::kString:
        return '"' + program_.strings[operand.index] + '"';
      case Operand::Source::kBuiltin:
        return object_text({Object::Origin::kBuiltin, operand.index});
      case Operand::Source::kFunction:
        return object_text({Object::Origin::kFunction, operand.index});
      case Operand::Source::kSelf:
        return "self";
      case Operand::Source::kEnvironment:
        break;
    }
    return "_ENV";
  }

  std::string object_text(Object function) const {
    if (function.origin == Object::Origin::kBuiltin)
      return "@" + std::string(builtins()[function.index].name);
    return "@" + program_.functions[function.index].name;
  }

  std::string subject(const Instruction& instruction) const {
    switch (instruction.info().subject) {
      case Subject::kName:
        return program_.names[lua::index_of(instruction.name)];
      case Subject::kCycles:
        return std::to_string(instruction.cycles);
      case Subject::kNumber:
        return std::to_string(instruction.index);
      case Subject::kGlobal:
        return program_.globals[instruction.index].name;
      case Subject::kFunction:
        return object_text({Object::Origin::kFunction, instruction.index});
      case Subject::kNone:
      case Subject::kBox:
      case Subject::kConstructor:
        break;
    }
    return {};
  }

  void add(const Instruction& instruction) {
    list(instruction.results, [this](Register reg) { return definition(reg); });
    if (instruction.gives_open) text_ += "...";
    if (instruction.gives_open || !instruction.results.empty()) text_ += " = ";
    text_ += instruction.info().name;
    if (const std::string about = subject(instruction); !about.empty()) text_ += " " + about;
    if (!instruction.operands.empty()) text_ += " ";
    list(instruction.operands, [this](const Operand& operand) { return operand_text(operand); });
    if (instruction.takes_open) text_ += " ...";
    for (const Label target : instruction.targets) {
      text_ += " L" + std::to_string(target);
    }
    add_facts(instruction);
  }

  void add_facts(const Instruction& instruction) {
    if (instruction.tail == Tail::kBounces) text_ += " [bounces]";
    if (instruction.tail == Tail::kFrameless) text_ += " [frameless]";
    if (instruction.guard != Guard::kNone)
      text_ += " [guard " + std::string(name_of(instruction.guard)) + "]";
    if (instruction.callee) text_ += " [direct " + object_text(*instruction.callee) + "]";
    if (instruction.is_raw && instruction.info().has_metamethod) text_ += " [raw]";
    if (instruction.only_reads) text_ += " [only reads]";
    if (instruction.is_tentative) text_ += " [tentative]";
    if (instruction.is_initialised) text_ += " [initialised]";
    if (instruction.is_in_array) text_ += " [in array]";
    if (instruction.item_is_inline) text_ += " [inline item]";
    if (instruction.is_lookup) text_ += " [lookup]";
    if (instruction.is_never_own) text_ += " [never own]";
    if (instruction.class_slot != 0)
      text_ += " [class slot " + std::to_string(instruction.class_slot) + "]";
    if (instruction.is_plain) text_ += " [plain]";
    if (instruction.interns) text_ += " [interns]";
    if (instruction.borrows_draft) text_ += " [borrows draft]";
    if (instruction.op == Op::kNewTable) add_facts(program_.constructors[instruction.index]);
    if (instruction.slot != 0) {
      text_ += instruction.slot_is_inline ? " [inline slot " : " [slot ";
      text_ += std::to_string(instruction.slot) + "]";
    }
  }

  void add_facts(const Constructor& constructor) {
    if (constructor.is_only_looked_up) text_ += " [only looked up]";
    if (constructor.counts_items) text_ += " [counts items]";
    if (constructor.has_spare_items) text_ += " [spare items]";
    if (constructor.has_early_metatable) text_ += " [early metatable]";
    for (const Name field : constructor.early_fields) {
      text_ += " [early " + program_.names[lua::index_of(field)] + "]";
    }
  }

  const Program& program_;
  const Function& function_;
  std::string text_;
};

}  // namespace

std::string_view name_of(Guard guard) {
  constexpr std::string_view kNames[] = {"none",     "callee", "handler", "own_field",
                                         "deadline", "list",   "type",    "items"};
  return kNames[static_cast<size_t>(guard)];
}

std::string print(const Program& program, const Function& function,
                  const Instruction& instruction) {
  return Printer(program, function).print(instruction);
}

std::string print(const Program& program, const Function& function) {
  return Printer(program, function).print();
}

std::string print_heading(const Program& program, const Function& function) {
  return Printer(program, function).print_heading();
}

std::string print(const Program& program) {
  std::string text;
  for (const Function& function : program.functions) {
    text += print(program, function) + "\n";
  }
  return text;
}

}  // namespace cw::ir
