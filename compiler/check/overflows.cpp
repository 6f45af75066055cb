// A numeral that is too large, and wraps around.
//
// One up to 65535 wraps to a negative number with the same bits, which is all that an address or a
// fill pattern needs. So it passes if it is used as bits, or if the name that it is given to is.
// 32768 is also a short way to write the least number, and passes unless it is a bound.

#include <algorithm>
#include <array>
#include <charconv>
#include <set>
#include <string>
#include <utility>
#include <variant>

#include "compiler/check/kinds.h"
#include "compiler/syntax/walk.h"

namespace cw::check {
namespace {

using syntax::BinaryOperator;
using syntax::Expression;

constexpr uint32_t kLargestNumber = 0x7fff;
constexpr uint32_t kLargestBitPattern = 0xffff;

struct WholePart {
  int base = 10;
  uint32_t value = 0;  // It stops at the most that the type holds.
};

// Of the numeral that `text` starts with.
WholePart whole_part(std::string_view text) {
  WholePart whole;
  if (text.starts_with("0x") || text.starts_with("0X")) whole.base = 16;
  if (text.starts_with("0b") || text.starts_with("0B")) whole.base = 2;
  if (whole.base != 10) text.remove_prefix(2);
  const auto read =
      std::from_chars(text.data(), text.data() + text.size(), whole.value, whole.base);
  if (read.ec == std::errc::result_out_of_range) whole.value = UINT32_MAX;
  return whole;
}

bool takes_bits(std::string_view builtin) {
  constexpr std::array<std::string_view, 22> kBuiltins = {
      "peek",   "peek2",  "peek4",  "poke",  "poke2", "poke4", "memcpy", "memset",
      "reload", "cstore", "serial", "fillp", "srand", "band",  "bor",    "bxor",
      "bnot",   "shl",    "shr",    "lshr",  "rotl",  "rotr"};
  return std::ranges::count(kBuiltins, builtin) != 0;
}

bool takes_bits(BinaryOperator op) {
  return op >= BinaryOperator::kBitAnd && op <= BinaryOperator::kRotateRight;
}

bool takes_bits(const Expression& expression) {
  if (const auto* call = std::get_if<syntax::Call>(&expression.node)) {
    return takes_bits(global_name(*call->callee));
  }
  if (const auto* unary = std::get_if<syntax::Unary>(&expression.node)) {
    return unary->op >= syntax::UnaryOperator::kBitNot;
  }
  const auto* binary = std::get_if<syntax::Binary>(&expression.node);
  return binary != nullptr && takes_bits(binary->op);
}

// Of a variable or a field, or else nothing.
std::string_view last_name(const Expression& expression) {
  if (const auto* local = std::get_if<syntax::LocalName>(&expression.node)) {
    return local->variable->name;
  }
  if (const auto* index = std::get_if<syntax::Index>(&expression.node)) {
    const auto* field = std::get_if<syntax::String>(&index->key->node);
    return field != nullptr ? field->value : last_name(*index->object);
  }
  return global_name(expression);
}

class OverflowFinder : private syntax::Walker {
 public:
  explicit OverflowFinder(const Subject& cart) : cart_(cart) {}

  Warnings run() && {
    visit(*cart_.chunk.main);
    for (const Doubt& doubt : doubts_) {
      if (!names_of_bits_.contains(doubt.holder)) warnings_.push_back(doubt.warning);
    }
    return std::move(warnings_);
  }

 private:
  // What the expressions that are being visited are for.
  struct Purpose {
    std::string_view holder = {};  // The name that they are given to.
    bool is_bits = false;
    bool is_bound = false;  // The end of a loop, or one side of `<`.
  };

  // A warning that stands unless its holder turns out to be used as bits.
  struct Doubt {
    std::string_view holder;
    Warning warning;
  };

  using Walker::visit;

  void visit(const syntax::Statement& statement) override {
    const Purpose outer = std::exchange(purpose_, {});
    if (const auto* assign = std::get_if<syntax::Assign>(&statement.node)) {
      visit_all(assign->targets);
      for (size_t i = 0; i < assign->values.size(); ++i) {
        const Expression& target = assign->targets[std::min(i, assign->targets.size() - 1)];
        visit_for({.holder = last_name(target)}, assign->values[i]);
      }
    } else if (const auto* local = std::get_if<syntax::Local>(&statement.node)) {
      for (size_t i = 0; i < local->values.size(); ++i) {
        const syntax::Variable& target =
            *local->variables[std::min(i, local->variables.size() - 1)];
        visit_for({.holder = target.name}, local->values[i]);
      }
    } else if (const auto* loop = std::get_if<syntax::NumericFor>(&statement.node)) {
      visit_loop(*loop);
    } else {
      const auto* compound = std::get_if<syntax::CompoundAssign>(&statement.node);
      purpose_.is_bits = compound != nullptr && takes_bits(compound->op);
      Walker::visit(statement);
    }
    purpose_ = outer;
  }

  // A loop over high addresses works, as long as both of its ends have wrapped.
  void visit_loop(const syntax::NumericFor& loop) {
    const auto* start = std::get_if<syntax::Number>(&loop.start.node);
    const bool starts_low = start != nullptr && start->value >= Fixed();
    const Purpose counting = {.holder = loop.variable->name};
    visit_for(counting, loop.start);
    visit_for(starts_low ? Purpose{.is_bound = true} : counting, loop.limit);
    if (loop.step) visit(*loop.step);
    visit_all(loop.body);
  }

  void visit_for(Purpose purpose, const Expression& expression) {
    const Purpose outer = std::exchange(purpose_, purpose);
    visit(expression);
    purpose_ = outer;
  }

  void visit(const Expression& expression) override {
    if (expression.position.hidden) return;
    if (const auto* number = std::get_if<syntax::Number>(&expression.node)) {
      examine(*number, expression.position.offset);
    }
    if (purpose_.is_bits && !last_name(expression).empty()) {
      names_of_bits_.insert(last_name(expression));
    }
    if (const auto* table = std::get_if<syntax::Table>(&expression.node)) {
      visit_fields(*table);
      return;
    }
    const auto* binary = std::get_if<syntax::Binary>(&expression.node);
    const Purpose outer = purpose_;
    purpose_.is_bits = outer.is_bits || takes_bits(expression);
    purpose_.is_bound = binary != nullptr && binary->op >= BinaryOperator::kLess &&
                        binary->op <= BinaryOperator::kGreaterEqual;
    Walker::visit(expression);
    purpose_ = outer;
  }

  // The items of a list are data, which may be anything.
  void visit_fields(const syntax::Table& table) {
    for (const syntax::TableField& field : table.fields) {
      const auto* name = field.key ? std::get_if<syntax::String>(&field.key->node) : nullptr;
      if (field.key) visit_for({.is_bits = true}, *field.key);
      visit_for(name != nullptr ? Purpose{.holder = name->value} : Purpose{.is_bits = true},
                *field.value);
    }
  }

  void examine(const syntax::Number& number, uint32_t offset) {
    const WholePart whole = whole_part(cart_.source.text().substr(offset));
    if (whole.value <= kLargestNumber) return;
    const Warning warning = {offset, "this number is over 32767, and wraps around to " +
                                         std::to_string(number.value.to_int())};
    if (whole.value > kLargestBitPattern || (whole.base == 10 && purpose_.is_bound)) {
      warnings_.push_back(warning);
    } else if (whole.base == 10 && whole.value != kLargestNumber + 1 && !purpose_.is_bits) {
      doubts_.push_back({purpose_.holder, warning});
    }
  }

  const Subject& cart_;
  Purpose purpose_;
  std::set<std::string_view> names_of_bits_;
  std::vector<Doubt> doubts_;
  Warnings warnings_;
};

}  // namespace

Warnings find_overflows(const Subject& cart) { return OverflowFinder(cart).run(); }

}  // namespace cw::check
