#include "runtime/lua/traversal.h"

#include <algorithm>

namespace cw::lua {

bool Table::next(Entry& entry, uint32_t& hint) const { return advance(entry, hint); }

CW_SLOW_PATH uint32_t Table::position_after(Name name) const {
  const std::span<const Name> names = shape_->names();
  return static_cast<uint32_t>(std::ranges::upper_bound(names, name) - names.begin());
}

CW_SLOW_PATH uint32_t Table::position_after_node(Value key) const {
  const HashPart::Node* const node = hash_ == nullptr ? nullptr : hash_->find(key);
  return node == nullptr ? 0 : static_cast<uint32_t>(node - nodes().data()) + 1;
}

uint32_t Table::copy_any_entries(const Table& source) {
  uint32_t count = 0;
  expect_items(1, source.dense_length());
  for (uint32_t position = 0; position < source.array_size_; ++position) {
    if (source.array_[position].is_nil()) continue;
    set(Whole(static_cast<int32_t>(position) + 1), source.array_[position]);
    ++count;
  }
  for (const HashPart::Node& node : source.nodes()) {
    if (node.value.is_nil()) continue;
    set(node.key, node.value);
    ++count;
  }
  for (const Name name : source.shape_->names()) {
    if (source.get(name).is_nil()) continue;
    set(name, source.get(name));
    ++count;
  }
  return count;
}

// Usually there are only fields, and each has a slot waiting. Otherwise it does no harm to start
// again.
uint32_t Table::copy_entries(const Table& source) {
  const Shape& from = *source.shape_;
  if (source.array_size_ != 0 || source.hash_ != nullptr || from.slot_of(Name::kIndex) != 0)
    return copy_any_entries(source);
  const Shape& to = *shape_;
  const Value* const values = source.slots_;
  Value* const slots = slots_;
  uint32_t count = 0;
  if (&from == &to) {
    CW_SHORT_LOOP
    for (size_t slot = from.last_slot(); slot != 0; --slot) {
      if (values[slot].is_nil()) continue;
      slots[slot] = values[slot];
      ++count;
    }
    return count;
  }
  for (const Name name : from.names()) {
    const Value value = values[from.slot_of(name)];
    if (value.is_nil()) continue;
    const uint32_t slot = to.slot_of(name);
    if (slot == 0) return copy_any_entries(source);
    slots[slot] = value;
    ++count;
  }
  return count;
}

}  // namespace cw::lua
