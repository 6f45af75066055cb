#include "compiler/ir/type.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace cw::ir {

ObjectSets::Id ObjectSets::intern(std::vector<Object> objects) {
  const auto [entry, is_new] = ids_.try_emplace(std::move(objects), sets_.size());
  if (is_new) sets_.push_back(&entry->first);
  return entry->second;
}

ObjectSets::Id ObjectSets::only(Object object) {
  const auto [entry, is_new] = singletons_.try_emplace(object);
  if (is_new) entry->second = intern({object});
  return entry->second;
}

bool ObjectSets::overlap(Id a, Id b) const {
  return std::ranges::any_of(
      *sets_[a], [&](Object object) { return std::ranges::binary_search(*sets_[b], object); });
}

ObjectSets::Id ObjectSets::unite_distinct(Id a, Id b) {
  if (a > b) std::swap(a, b);

  const auto [entry, is_new] = unions_.try_emplace(uint64_t{a} << 32 | b);
  if (is_new) {
    std::vector<Object> both;
    std::ranges::set_union(*sets_[a], *sets_[b], std::back_inserter(both));
    entry->second = intern(std::move(both));
  }
  return entry->second;
}

}  // namespace cw::ir
