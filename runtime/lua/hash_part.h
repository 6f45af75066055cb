// The keys of a table that are neither in its array part nor names.
//
// Carts can see the order of number keys through `pairs`, and it is repeatable on the console. So
// this is Lua 5.2's scheme exactly: a chained scatter table with Brent's variation, whose free
// nodes are taken from the top down, and where a removed key keeps its node until the next rehash.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/lua/value.h"

namespace cw::lua {

class HashPart {
 public:
  struct Node {
    Value key;
    Value value;
    uint64_t link;  // The next node's index plus one, in the high half: it reads as no object.
  };

  // With room for at least `count` keys; `count` is not zero.
  static HashPart* make(uint32_t count);

  std::span<Node> nodes() { return {reinterpret_cast<Node*>(this + 1), size()}; }

  // The key's node, whose value is nil if the key was removed; or null.
  Node* find(Value key);
  // The node for a key that has none, or null if the part is full.
  Node* insert(Value key);

 private:
  uint32_t size() const { return static_cast<uint32_t>(size_ >> 32); }
  Node* main_position(Value key);
  Node* next(const Node* node);
  void set_next(Node* node, const Node* to);
  Node* take_free_node();

  // Both in the high half, so that the whole cell can be traced as values.
  uint64_t size_;
  uint64_t last_free_;
};

}  // namespace cw::lua
