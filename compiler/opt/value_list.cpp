#include "compiler/opt/value_list.h"

#include <algorithm>
#include <utility>

namespace cw::opt {
namespace {

// Recursion can lengthen a list without end, so a stored list tells only this many positions apart.
constexpr size_t kLongestStored = 24;

}  // namespace

ValueList ValueList::exactly(std::vector<ir::Type> types) {
  const size_t count = types.size();
  return up_to(std::move(types), count);
}

ValueList ValueList::up_to(std::vector<ir::Type> types, size_t least) {
  ValueList list;
  list.occurs_ = true;
  list.least_ = least;
  list.types_ = std::move(types);
  return list;
}

ValueList ValueList::any_number_of(ir::Type type) {
  ValueList list = up_to({});
  list.rest_ = type;
  return list;
}

std::optional<size_t> ValueList::exact_count() const {
  if (!occurs_ || rest_.kinds != 0 || least_ != types_.size()) return std::nullopt;
  return least_;
}

ir::Type ValueList::at(size_t index) const {
  ir::Type type = present_at(index);
  if (occurs_ && index >= least_) type.kinds |= ir::kind::kNil;
  return type;
}

ir::Type ValueList::any(ir::ObjectSets& sets) const {
  ir::Type all = rest_;
  for (const ir::Type type : types_) {
    all = unite(sets, all, type);
  }
  return all;
}

ValueList ValueList::after(std::vector<ir::Type> head) const {
  if (!occurs_) return {};
  ValueList list = *this;
  list.least_ += head.size();
  list.types_.insert(list.types_.begin(), head.begin(), head.end());
  return list;
}

ValueList ValueList::from(size_t index) const {
  ValueList list = *this;
  list.least_ -= std::min(index, least_);
  list.types_.erase(list.types_.begin(),
                    list.types_.begin() + static_cast<ptrdiff_t>(std::min(index, types_.size())));
  return list;
}

bool ValueList::absorb(ir::ObjectSets& sets, const ValueList& other) {
  if (!other.occurs_) return false;
  bool grew = !occurs_;
  const auto widen = [&](ir::Type& cell, ir::Type type) {
    const ir::Type wider = unite(sets, cell, type);
    grew = std::exchange(cell, wider) != wider || grew;
  };
  const size_t least = std::min({occurs_ ? least_ : other.least_, other.least_, kLongestStored});
  const size_t longest = std::max(types_.size(), other.types_.size());
  const size_t stored = std::min(longest, kLongestStored);
  grew = grew || least != least_ || stored != types_.size();

  ir::Type rest = other.rest_;
  for (size_t i = stored; i < longest; ++i) {
    rest = unite(sets, rest, unite(sets, present_at(i), other.present_at(i)));
    rest.kinds |= ir::kind::kNil;  // Even with no type yet, the length becomes unknown.
  }
  occurs_ = true;
  least_ = least;
  types_.resize(stored, rest_);
  for (size_t i = 0; i < stored; ++i) {
    widen(types_[i], other.present_at(i));
  }
  widen(rest_, rest);
  return grew;
}

}  // namespace cw::opt
