#include "runtime/lua/hash_part.h"

#include <bit>

#include "runtime/lua/heap.h"

namespace cw::lua {

HashPart* HashPart::make(uint32_t count, bool may_have_any_order) {
  const uint32_t size = std::bit_ceil(count);
  return make_in(heap::allocate(CellKind::kValues, bytes_for(size)), size, may_have_any_order);
}

[[gnu::noinline]] HashPart::Node* HashPart::main_position_of_other(Value key) {
  if (key.is_string()) return main_position(key.string());
  if (key.is_object()) return &nodes()[reduce(serial_number(key))];
  return &nodes()[key.is_truthy() ? 1 & (size() - 1) : 0];
}

void HashPart::set_next(Node* node, const Node* to) {
  const uint64_t offset = reinterpret_cast<uintptr_t>(to) - reinterpret_cast<uintptr_t>(this);
  node->link = offset << 32;
}

HashPart::Node* HashPart::take_free_node() {
  while (last_free_ != 0) {
    last_free_ -= uint64_t{1} << 32;
    Node* node = &nodes()[static_cast<size_t>(last_free_ >> 32)];
    if (node->key.is_nil()) return node;
  }
  return nullptr;
}

// The node for a new key whose main position is taken.
HashPart::Node* HashPart::make_room_at(Node* node) {
  Node* const free = take_free_node();
  if (free == nullptr) return nullptr;
  Node* home = main_position(node->key);
  if (home == node) {
    free->link = node->link;
    set_next(node, free);
    return free;
  }
  // The occupant is not in its own main position, so it moves to the free node.
  while (next(home) != node) {
    home = next(home);
  }
  set_next(home, free);
  *free = *node;
  *node = {};
  return node;
}

}  // namespace cw::lua
