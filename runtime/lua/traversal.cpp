// The order in which `next` and `pairs` visit a table's keys.
#include <algorithm>

#include "runtime/lua/table.h"

namespace cw::lua {
namespace {

Name name_of(Value key) { return key.is_string() ? key.string()->name() : Name::kNone; }

}  // namespace

// A position counts through the array part, then the hash part, then the names.
[[gnu::always_inline]] inline bool Table::is_key_at(uint32_t position, Value key) const {
  if (position < array_size_) return key == Value(Fixed(static_cast<int32_t>(position) + 1));
  position -= array_size_;
  if (position < nodes().size()) return key == nodes()[position].key;
  position -= static_cast<uint32_t>(nodes().size());
  return position < shape_->names().size() && name_of(key) == shape_->names()[position];
}

// The first entry at or after `position` that is not nil. `position` is moved on to it.
[[gnu::always_inline]] inline Table::Entry Table::entry_from(uint32_t& position) const {
  size_t start = 0;
  size_t at = position;
  const auto found = [&](Value key, Value value) {
    position = static_cast<uint32_t>(at);
    return Entry{key, value};
  };
  for (; at < array_size_; ++at) {
    if (!array_[at].is_nil()) return found(Fixed(static_cast<int32_t>(at) + 1), array_[at]);
  }
  start += array_size_;
  for (const HashPart::Node& node : nodes().subspan(std::min(at - start, nodes().size()))) {
    if (!node.value.is_nil()) return found(node.key, node.value);
    ++at;
  }
  start += nodes().size();
  for (const Name name : shape_->names().subspan(at - start)) {
    if (!get(name).is_nil()) return found(string_of(name), get(name));
    ++at;
  }
  return {};
}

// Finds the first position after the key's.
[[gnu::noinline]] bool Table::find_position(Value key, uint32_t& position) const {
  const std::span<HashPart::Node> nodes = this->nodes();
  if (key.is_number() && position_of(key.number()) < array_size_) {
    position = position_of(key.number()) + 1;
  } else if (const Name name = name_of(key); name != Name::kNone) {
    const std::span<const Name> names = shape_->names();
    const auto before = std::ranges::upper_bound(names, name) - names.begin();
    position = static_cast<uint32_t>(array_size_ + nodes.size() + before);
  } else {
    const HashPart::Node* node = hash_ == nullptr ? nullptr : hash_->find(key);
    if (node == nullptr) return false;
    position = array_size_ + static_cast<uint32_t>(node - nodes.data()) + 1;
  }
  return true;
}

bool Table::next(Entry& entry, uint32_t& hint) const {
  if (entry.key.is_nil()) {
    hint = 0;
  } else if (!is_key_at(hint - 1, entry.key) && !find_position(entry.key, hint)) {
    return false;
  }
  uint32_t position = hint;
  entry = entry_from(position);
  hint = position + 1;
  return true;
}

}  // namespace cw::lua
