// The types of a list of values whose length may not be known: arguments, results or `...`.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "compiler/ir/type.h"

namespace cw::opt {

inline ir::Type unite(ir::ObjectSets& sets, ir::Type a, ir::Type b) {
  constexpr size_t kMostKnownStrings = 200;
  if (b.kinds == 0 || a == b) return a;
  ir::Type both = {static_cast<ir::Kinds>(a.kinds | b.kinds), sets.unite(a.tables, b.tables),
                   sets.unite(a.functions, b.functions)};
  if (!both.may_be(ir::kind::kString) || a.may_be_any_string() || b.may_be_any_string())
    return both;
  const ir::ObjectSets::Id strings = sets.unite(a.strings, b.strings);
  if (sets[strings].size() <= kMostKnownStrings) both.strings = strings;
  return both;
}

class ValueList {
 public:
  // The list of code that never runs.
  ValueList() = default;

  static ValueList exactly(std::vector<ir::Type> types);
  // Any prefix of `types` that has at least `least` values.
  static ValueList up_to(std::vector<ir::Type> types, size_t least = 0);
  static ValueList any_number_of(ir::Type type);

  bool occurs() const { return occurs_; }
  std::optional<size_t> exact_count() const;
  bool has_at_least(size_t count) const { return least_ >= count; }

  // What reading position `index` gives, which is nil where the list is too short.
  ir::Type at(size_t index) const;
  // Every value in it.
  ir::Type any(ir::ObjectSets& sets) const;

  ValueList after(std::vector<ir::Type> head) const;
  ValueList from(size_t index) const;

  // Widens this list to cover `other` too, and returns whether it changed.
  bool absorb(ir::ObjectSets& sets, const ValueList& other);

  friend bool operator==(const ValueList&, const ValueList&) = default;

 private:
  ir::Type present_at(size_t index) const { return index < types_.size() ? types_[index] : rest_; }

  bool occurs_ = false;
  size_t least_ = 0;
  std::vector<ir::Type> types_;
  ir::Type rest_;  // Of any number of further values.
};

}  // namespace cw::opt
