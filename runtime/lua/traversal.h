// The order in which `next` and `pairs` visit a table's keys: the array part, then the hash part,
// then the names. A key itself tells which part it is in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/lua/table.h"

namespace cw::lua {

[[gnu::always_inline]] inline Table::Entry Table::next_node(size_t position, uint32_t& hint) const {
  for (const std::span<const HashPart::Node> all = nodes(); position < all.size();) {
    const HashPart::Node& node = all[position++];
    if (node.value.is_nil()) continue;
    hint = static_cast<uint32_t>(position);
    return {node.key, node.value};
  }
  hint = 0;
  return next_field(hint);
}

[[gnu::always_inline]] inline Table::Entry Table::next_item(size_t position, uint32_t& hint) const {
  while (position < array_size_ && position < dense_length_) {
    const Value item = array_[position++];
    if (!item.is_nil()) return {Whole(static_cast<int32_t>(position)), item};
  }
  return next_node(0, hint);
}

[[gnu::always_inline]] inline bool Table::advance(Entry& entry, uint32_t& hint) const {
  const Value key = entry.key;
  if (const Name name = key.is_string() ? key.string()->name() : Name::kNone; name != Name::kNone) {
    if (!is_after_name(hint, name)) hint = position_after(name);
    entry = next_field(hint);
  } else if (key.is_nil() || position_of(key) < array_size_) {
    entry = next_item(key.is_nil() ? 0 : position_of(key) + 1, hint);
  } else {
    const bool is_hinted = hint - 1 < nodes().size() && nodes()[hint - 1].key == key;
    const uint32_t position = is_hinted ? hint : position_after_node(key);
    if (position == 0) return false;
    entry = next_node(position, hint);
  }
  return true;
}

}  // namespace cw::lua
