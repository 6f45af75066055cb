// A call, a sum or any other operation that raises an error whenever it runs.
//
// Inference proves that no value which reaches it is of a type that it accepts. It cannot prove
// that it is reached, so the values that phantoms.h finds pass. A name that nothing sets is left to
// the warnings that can suggest a spelling.

#include <bit>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "compiler/cart/format.h"
#include "compiler/check/kinds.h"
#include "compiler/check/phantoms.h"
#include "runtime/lua/numerals.h"
#include "runtime/lua/p8scii.h"

namespace cw::check {
namespace {

using ir::Op;
namespace kind = ir::kind;

struct Demand {
  std::string_view operation;
  ir::Kinds accepted;
  size_t operand_count;  // It applies to this many, from the first.
};

std::optional<Demand> demand_of(const ir::Instruction& instruction) {
  const size_t all = instruction.operands.size();
  switch (instruction.op) {
    case Op::kCall:
      return Demand{"call", kind::kFunction, 1};
    case Op::kIterate:
      return Demand{"loop", kind::kFunction, 1};
    case Op::kForNumber:
      return Demand{"loop", kind::kNumeric, 1};
    case Op::kArithmetic:
      return Demand{"arithmetic", kind::kNumeric, all};
    case Op::kConcat:
      return Demand{"'..'", kind::kNumeric, all};
    case Op::kLess:
    case Op::kLessEqual:
      return Demand{"comparison", kind::kNumeric, all};
    case Op::kLength:
      return Demand{"'#'", kind::kTable | kind::kString, 1};
    case Op::kGetField:
    case Op::kGetIndex:
      return Demand{"look-up", kind::kTable | kind::kString, 1};
    case Op::kSetField:
    case Op::kSetIndex:
      return Demand{"assignment", kind::kTable, 1};
    default:
      return std::nullopt;
  }
}

// Such as "a table or nil".
std::string in_words(ir::Type type) {
  constexpr std::pair<ir::Kinds, std::string_view> kWords[] = {{kind::kBoolean, "a boolean"},
                                                               {kind::kNumber, "a number"},
                                                               {kind::kString, "a string"},
                                                               {kind::kTable, "a table"},
                                                               {kind::kFunction, "a function"},
                                                               {kind::kCoroutine, "a coroutine"},
                                                               {kind::kNil, "nil"}};
  std::string words;
  for (const auto& [kinds, word] : kWords) {
    if (type.may_be(kinds)) words += (words.empty() ? "" : " or ") + std::string(word);
  }
  return words;
}

// A value of many types has come through a place where inference lost track of it.
bool is_definite(ir::Type type) {
  const ir::Type set = type.without(kind::kNil);
  return set.is_within(kind::kBoolean) || set.is_within(kind::kNumber) ||
         std::has_single_bit(set.kinds);
}

bool is_comparison(const ir::Instruction& instruction) {
  return instruction.op == Op::kLess || instruction.op == Op::kLessEqual;
}

bool are_comparable(ir::Type a, ir::Type b) {
  return (a.may_be(kind::kNumber) && b.may_be(kind::kNumber)) ||
         (a.may_be(kind::kString) && b.may_be(kind::kString));
}

// The operand as a run-time error would name it, such as "global 'x'".
class Culprit {
 public:
  Culprit(const ir::Program& program, const ir::Instruction& instruction, size_t index)
      : text_(instruction.site_count() > 1 ? program.sites[instruction.site + index].operands[0]
                                           : program.sites[instruction.site].operands[index]) {}

  std::string_view text() const { return text_; }
  std::string in_utf8() const {
    return text_.empty() ? "the value" : cart::printable(lua::p8scii_to_utf8(text_));
  }
  bool is_global() const { return text_.starts_with("global"); }
  bool is_local() const { return text_.starts_with("local") || text_.starts_with("upvalue"); }

 private:
  std::string_view text_;
};

class FailureFinder {
 public:
  explicit FailureFinder(const Subject& cart)
      : cart_(cart), program_(cart.types.program()), phantoms_(program_) {}

  Warnings run() && {
    for (function_ = 0; function_ < program_.functions.size(); ++function_) {
      ir::for_each_instruction(program_.functions[function_], [&](const ir::Instruction& each) {
        examine(each);
        note_missing_field(each);
      });
    }
    // What fails on a misspelt name sets nothing, which leaves other globals and fields nil too.
    if (!fails_on_unset_name_) {
      warnings_.insert(warnings_.end(), possible_echoes_.begin(), possible_echoes_.end());
    }
    return std::move(warnings_);
  }

 private:
  void examine(const ir::Instruction& instruction) {
    const std::optional<Demand> demand = demand_of(instruction);
    const std::optional<uint32_t> offset = program_.sites[instruction.site].offset;
    if (!instruction.is_raw || !demand || !offset) return;
    const auto warning = [&](const std::string& fault) {
      return Warning{*offset, "this " + std::string(demand->operation) + " always fails: " + fault};
    };

    for (size_t i = 0; i < demand->operand_count; ++i) {
      const ir::Operand& operand = instruction.operands[i];
      if (instruction.op == Op::kArithmetic && is_text(operand)) {
        warnings_.push_back(warning("the string is not a number; to join strings, write '..'"));
        return;
      }
      if (operand.type.may_be(demand->accepted)) continue;
      const Culprit culprit(program_, instruction, i);
      if (is_unset_name(instruction, operand, culprit)) {
        fails_on_unset_name_ = true;
      } else if (is_credible(operand) && is_first_failure_of(culprit)) {
        const bool may_be_echo =
            operand.is_register() && operand.type.kinds == kind::kNil && !culprit.is_local();
        Warnings& list = may_be_echo ? possible_echoes_ : warnings_;
        list.push_back(warning(culprit.in_utf8() + " is " + in_words(operand.type)));
      }
      return;
    }
    if (compares_unlike_types(instruction)) {
      warnings_.push_back(warning("one side is a number and the other is a string"));
    }
  }

  bool compares_unlike_types(const ir::Instruction& instruction) const {
    if (!is_comparison(instruction)) return false;
    const ir::Operand& a = instruction.operands.front();
    const ir::Operand& b = instruction.operands.back();
    return !are_comparable(a.type, b.type) && is_credible(a) && is_credible(b);
  }

  bool is_text(const ir::Operand& operand) const {
    return operand.source == ir::Operand::Source::kString &&
           !lua::parse_number(program_.strings[operand.index]);
  }

  bool is_credible(const ir::Operand& operand) const {
    return operand.type.kinds != 0 && is_definite(operand.type) &&
           !phantoms_.may_hold(function_, operand);
  }

  void note_missing_field(const ir::Instruction& read) {
    if (read.op != Op::kGetField) return;
    const std::string& name = program_.names[lua::index_of(read.name)];
    if (!cart_.names.sets_field(name)) missing_fields_.emplace(function_, read.results.front());
  }

  bool is_unset_name(const ir::Instruction& instruction, const ir::Operand& operand,
                     const Culprit& culprit) const {
    if (operand.is_register()) return missing_fields_.contains({function_, operand.index});
    // A global that nothing sets is lowered to a constant. Loops and comparisons name no culprit.
    const bool is_nameless = is_comparison(instruction) || instruction.op == Op::kForNumber;
    return operand.source == ir::Operand::Source::kNil && (culprit.is_global() || is_nameless);
  }

  bool is_first_failure_of(const Culprit& culprit) {
    const ir::FunctionId scope = culprit.is_local() ? function_ : ir::kMain;
    return culprit.text().empty() || blamed_.emplace(scope, culprit.text()).second;
  }

  const Subject& cart_;
  const ir::Program& program_;
  Phantoms phantoms_;
  ir::FunctionId function_ = 0;
  std::set<std::pair<ir::FunctionId, ir::Register>> missing_fields_;  // Where they are read to.
  std::set<std::pair<ir::FunctionId, std::string_view>> blamed_;
  bool fails_on_unset_name_ = false;
  Warnings warnings_;
  Warnings possible_echoes_;
};

}  // namespace

Warnings find_failures(const Subject& cart) { return FailureFinder(cart).run(); }

}  // namespace cw::check
