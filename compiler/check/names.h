// Where a cart sets and reads each global, field and local, and which words its strings hold.
//
// This goes by spelling alone, over all the code whether it runs or not, and so it is there even
// when inference gives up. Fields of one name count as one, whatever their table. All the views
// point into the syntax tree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "compiler/syntax/ast.h"

namespace cw::check {

// What becomes of a value that is read, and so what it means if the value is nil.
enum class Use : uint8_t {
  kNeeded,  // It is called, indexed or computed with, which fails.
  kTested,  // It is a condition, or is compared with nil: the author expects that it may be.
  kPassed,  // It is handed on, stored or compared.
};

struct Read {
  syntax::Position position;
  Use use;
  const syntax::Function* function;
};

struct Uses {
  std::vector<Read> reads;
  size_t stores = 0;  // `x+=1` is only a read, since it cannot give `x` its first value.

  size_t count() const { return reads.size() + stores; }
  const Read* first(Use use) const;
};

// The words in a cart's strings, from which it may make keys as it runs.
class Vocabulary {
 public:
  void add_words_of(std::string_view text);
  // For a string that stands to the left of `..`, and for one to its right.
  void add_beginning(std::string_view text);
  void add_ending(std::string_view text);

  bool can_spell(std::string_view name) const;

 private:
  std::unordered_set<std::string_view> words_;
  std::unordered_set<std::string_view> beginnings_;
  std::unordered_set<std::string_view> endings_;
};

struct Names {
  using Table = std::map<std::string_view, Uses>;

  Table globals;
  Table fields;
  // Those written as globals, but under an `_ENV` that the cart declares. They may be either.
  Table members;
  std::unordered_set<const syntax::Variable*> read_locals;
  Vocabulary strings;
  bool globals_are_a_table = false;  // The outermost `_ENV` is used as a value.

  // Whether any code, or the console, gives a value to what a read of that sort would find.
  bool sets_global(std::string_view name) const;
  bool sets_field(std::string_view name) const;
  bool sets_member(std::string_view name) const { return sets_global(name) || sets_field(name); }
};

// An empty one for a name that is not in the table.
const Uses& uses_in(const Names::Table& table, std::string_view name);

Names survey_names(const syntax::Chunk& chunk);

// The name of the global or builtin that the expression is, or else nothing.
std::string_view global_name(const syntax::Expression& expression);

}  // namespace cw::check
