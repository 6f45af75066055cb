#include "compiler/check/names.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "compiler/ir/symbols.h"
#include "compiler/syntax/walk.h"
#include "stdlib/globals.h"

namespace cw::check {
namespace {

using syntax::BinaryOperator;
using syntax::Expression;

// Bounds the search for a name's beginning and ending.
constexpr size_t kLongestPart = 64;

bool is_in_word(char c) {
  const bool is_glyph = static_cast<uint8_t>(c) >= lib::kFirstGlyphGlobal;
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         is_glyph;
}

bool is_nil(const Expression& expression) {
  return std::holds_alternative<syntax::Nil>(expression.node);
}

class NameSurvey : public syntax::Walker {
 public:
  explicit NameSurvey(const syntax::Chunk& chunk) : chunk_(chunk) {}

  Names run() && {
    visit(*chunk_.main);
    names_.globals_are_a_table =
        names_.read_locals.contains(chunk_.environment) || chunk_.environment->is_reassigned;
    return std::move(names_);
  }

  void visit(const syntax::Function& function) override {
    const syntax::Function* const outer = std::exchange(function_, &function);
    Walker::visit(function);
    function_ = outer;
  }

  void visit(const syntax::Statement& statement) override {
    const auto note_or_walk = [&](const auto& node) {
      if constexpr (requires { this->note(node); }) {
        note(node);
      } else {
        Walker::visit(statement);
      }
    };
    std::visit(note_or_walk, statement.node);
  }

  void visit(const Expression& expression) override { read(expression, Use::kPassed); }

 private:
  void note(const syntax::Assign& assign) {
    for (const Expression& target : assign.targets) {
      if (const auto* free = std::get_if<syntax::FreeName>(&target.node)) {
        // The main loop only ever clears a callback.
        if (!target.position.hidden) ++uses_of(*free).stores;
      } else if (const auto* index = std::get_if<syntax::Index>(&target.node)) {
        read(*index->object, Use::kNeeded);
        store_under(*index->key);
      }
    }
    visit_all(assign.values);
  }

  void note(const syntax::CompoundAssign& assign) {
    read(assign.target, Use::kNeeded);
    read(assign.value, Use::kNeeded);
  }

  void note(const syntax::If& choice) {
    for (const syntax::IfBranch& branch : choice.branches) {
      read(branch.condition, Use::kTested);
      visit_all(branch.body);
    }
    visit_all(choice.otherwise);
  }

  void note(const syntax::While& loop) {
    read(loop.condition, Use::kTested);
    visit_all(loop.body);
  }

  void note(const syntax::Repeat& loop) {
    visit_all(loop.body);
    read(loop.condition, Use::kTested);
  }

  void note(const syntax::NumericFor& loop) {
    read(loop.start, Use::kNeeded);
    read(loop.limit, Use::kNeeded);
    if (loop.step) read(*loop.step, Use::kNeeded);
    visit_all(loop.body);
  }

  void read(const Expression& expression, Use use) {
    const Read here = {expression.position, use, function_};
    const auto note_or_walk = [&](const auto& node) {
      if constexpr (requires { this->note(node, here); }) {
        note(node, here);
      } else {
        Walker::visit(expression);
      }
    };
    std::visit(note_or_walk, expression.node);
  }

  void note(const syntax::String& string, const Read& /*here*/) {
    names_.strings.add_words_of(string.value);
  }

  void note(const syntax::LocalName& local, const Read& /*here*/) {
    names_.read_locals.insert(local.variable);
  }

  void note(const syntax::FreeName& free, const Read& here) { uses_of(free).reads.push_back(here); }

  void note(const syntax::Index& index, const Read& here) {
    read(*index.object, Use::kNeeded);
    if (const auto* name = std::get_if<syntax::String>(&index.key->node)) {
      names_.fields[name->value].reads.push_back({index.key->position, here.use, function_});
    } else {
      visit(*index.key);
    }
  }

  void note(const syntax::Call& call, const Read& /*here*/) {
    read(*call.callee, Use::kNeeded);
    visit_all(call.arguments);
  }

  void note(const syntax::MethodCall& call, const Read& here) {
    read(*call.object, Use::kNeeded);
    names_.fields[call.method].reads.push_back({here.position, Use::kNeeded, function_});
    visit_all(call.arguments);
  }

  void note(const syntax::Unary& unary, const Read& /*here*/) {
    read(*unary.operand, unary.op == syntax::UnaryOperator::kNot ? Use::kTested : Use::kNeeded);
  }

  void note(const syntax::Binary& binary, const Read& here) {
    const Expression& left = *binary.left;
    const Expression& right = *binary.right;
    if (binary.op == BinaryOperator::kAnd || binary.op == BinaryOperator::kOr) {
      read(left, Use::kTested);
      read(right, here.use);
    } else if (binary.op == BinaryOperator::kEqual || binary.op == BinaryOperator::kNotEqual) {
      read(left, is_nil(right) ? Use::kTested : Use::kPassed);
      read(right, is_nil(left) ? Use::kTested : Use::kPassed);
    } else {
      if (binary.op == BinaryOperator::kConcat) note_parts(left, right);
      read(left, Use::kNeeded);
      read(right, Use::kNeeded);
    }
  }

  void note(const syntax::Parenthesized& wrapped, const Read& here) {
    read(*wrapped.inner, here.use);
  }

  void note(const syntax::Table& table, const Read& /*here*/) {
    for (const syntax::TableField& field : table.fields) {
      if (field.key) store_under(*field.key);
      visit(*field.value);
    }
  }

  void note_parts(const Expression& left, const Expression& right) {
    if (const auto* beginning = std::get_if<syntax::String>(&left.node)) {
      names_.strings.add_beginning(beginning->value);
    }
    if (const auto* ending = std::get_if<syntax::String>(&right.node)) {
      names_.strings.add_ending(ending->value);
    }
  }

  void store_under(const Expression& key) {
    if (const auto* name = std::get_if<syntax::String>(&key.node)) {
      ++names_.fields[name->value].stores;
    } else {
      visit(key);
    }
  }

  Uses& uses_of(const syntax::FreeName& free) {
    return (free.environment == chunk_.environment ? names_.globals : names_.members)[free.name];
  }

  const syntax::Chunk& chunk_;
  const syntax::Function* function_ = nullptr;
  Names names_;
};

}  // namespace

const Read* Uses::first(Use use) const {
  const auto found = std::ranges::find(reads, use, &Read::use);
  return found == reads.end() ? nullptr : &*found;
}

void Vocabulary::add_words_of(std::string_view text) {
  words_.insert(text);
  for (auto start = text.begin(); start != text.end();) {
    const auto end = std::find_if_not(start, text.end(), is_in_word);
    words_.emplace(start, end);
    start = std::find_if(end, text.end(), is_in_word);
  }
}

void Vocabulary::add_beginning(std::string_view text) { beginnings_.insert(text); }

void Vocabulary::add_ending(std::string_view text) { endings_.insert(text); }

bool Vocabulary::can_spell(std::string_view name) const {
  for (size_t size = 1; size < std::min(name.size(), kLongestPart); ++size) {
    if (beginnings_.contains(name.substr(0, size))) return true;
    if (endings_.contains(name.substr(name.size() - size))) return true;
  }
  return words_.contains(name);
}

bool Names::sets_global(std::string_view name) const {
  if (uses_in(globals, name).stores != 0 || name == lib::kPauseMenuGlobal) return true;
  if (ir::predefined_value(name).source != ir::Operand::Source::kNil) return true;
  return globals_are_a_table && uses_in(fields, name).stores + uses_in(members, name).stores != 0;
}

bool Names::sets_field(std::string_view name) const {
  if (uses_in(fields, name).stores + uses_in(members, name).stores != 0) return true;
  if (name == "n" && uses_in(globals, "pack").count() + uses_in(members, "pack").count() != 0) {
    return true;
  }
  return globals_are_a_table && sets_global(name);
}

const Uses& uses_in(const Names::Table& table, std::string_view name) {
  static const Uses kNone;
  const auto found = table.find(name);
  return found == table.end() ? kNone : found->second;
}

Names survey_names(const syntax::Chunk& chunk) { return NameSurvey(chunk).run(); }

std::string_view global_name(const Expression& expression) {
  if (const auto* free = std::get_if<syntax::FreeName>(&expression.node)) return free->name;
  const auto* local = std::get_if<syntax::LocalName>(&expression.node);
  if (local != nullptr && local->variable->origin == syntax::Variable::Origin::kBuiltin) {
    return local->variable->name;
  }
  return {};
}

}  // namespace cw::check
