// The keys of a table that are neither in its array part nor names (see names.h).
//
// Carts can see the order of number keys through `pairs`, and it is repeatable on the console. So
// this is Lua 5.2's scheme exactly: a chained scatter table with Brent's variation, whose free
// nodes are taken from the top down, and where a removed key keeps its node until the next rehash.
// Only a part whose order no cart sees has a quicker hash for numbers, which also spreads them
// better.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/lua/golden_ratio.h"
#include "runtime/lua/string.h"
#include "runtime/lua/value.h"

namespace cw::lua {

class HashPart {
 public:
  struct Node {
    Value key;
    Value value;
    uint64_t link;  // The next node's offset in the part, shifted up so that it is no pointer.
  };

  // With room for at least `count` keys; `count` is not zero.
  static HashPart* make(uint32_t count, bool may_have_any_order);
  // The same in a zeroed cell, for a size that is a power of two.
  static HashPart* make_in(void* cell, uint32_t size, bool may_have_any_order) {
    auto* const part = static_cast<HashPart*>(cell);
    part->last_free_ = uint64_t{size} << 32;
    part->size_ = part->last_free_ | (may_have_any_order ? kHasAnyOrder : 0);
    return part;
  }
  static size_t bytes_for(uint32_t size) { return sizeof(HashPart) + size * sizeof(Node); }

  std::span<Node> nodes() { return {reinterpret_cast<Node*>(this + 1), size()}; }

  bool has_any_order() const { return (size_ & kHasAnyOrder) != 0; }

  // The key's node, whose value is nil if the key was removed; or null.
  Node* find(Value key) { return search(main_position(key), key); }
  Node* find(Fixed key) { return search(main_position(key), key); }
  Node* find(String* key) { return search(main_position(key), key); }
  // The same with no call, but it may miss a long key.
  Node* find_if_short(String* key) { return search(&nodes()[key->hash() & (size() - 1)], key); }
  template <typename Key>
  Value get(Key key) {
    if (const Node* const node = find(key)) return node->value;
    return {};
  }
  // The key's node, or else a new one for it; or null if the part is full.
  template <typename Key>
  Node* find_or_insert(Key key) {
    Node* const home = main_position(key);
    Node* const found = search(home, key);
    return found != nullptr ? found : insert_at(home, key);
  }
  // The same, but null too if another key is in the way.
  template <typename Key>
  Node* find_or_take_home(Key key) {
    Node* const home = main_position(key);
    if (Node* const found = search(home, key)) return found;
    if (!home->value.is_nil()) return nullptr;
    home->key = key;
    return home;
  }
  // As `find_or_insert`, for a key that has no node.
  [[gnu::always_inline]] Node* insert(Value key) { return insert_at(main_position(key), key); }

 private:
  static constexpr uint64_t kHasAnyOrder = 1 << 4;  // In `size_`, above where a value has its tag.
  static constexpr int kHashBits = 31;
  // For each size 2^k: the multiplier that divides a hash by (2^k - 1) | 1, exactly.
  static constexpr std::array<uint64_t, 32> kReciprocals = [] {
    std::array<uint64_t, 32> reciprocals{};
    for (size_t k = 0; k < reciprocals.size(); ++k) {
      reciprocals[k] = (uint64_t{1} << (kHashBits + k)) / (((uint64_t{1} << k) - 1) | 1) + 1;
    }
    return reciprocals;
  }();

  uint32_t size() const { return static_cast<uint32_t>(size_ >> 32); }

  // hash % ((size - 1) | 1), as Lua has it, of the low 31 bits.
  uint32_t reduce(uint32_t hash) const {
    hash &= Fixed::kMaxRaw;
    const int power = std::countr_zero(size());
    const auto quotient = static_cast<uint32_t>(hash * kReciprocals[power] >> (kHashBits + power));
    return hash - quotient * ((size() - 1) | 1);
  }

  [[gnu::always_inline]] Node* main_position(Value key) {
    if (key.is_string() && !key.string()->is_long()) return main_position(key.string());
    return key.is_number() ? main_position(key.number()) : main_position_of_other(key);
  }
  Node* main_position(String* key) { return &nodes()[key->key_hash() & (size() - 1)]; }
  Node* main_position_of_other(Value key);
  Node* main_position(Fixed key) {
    if (!has_any_order()) return &nodes()[reduce((key.raw() < 0 ? -key : key).bits())];
    const uint32_t hash = std::rotl(key.bits(), Fixed::kFractionBits) * kGoldenRatio32;
    return &nodes()[static_cast<size_t>(uint64_t{hash} * size() >> 32)];
  }

  // The node must have a link.
  Node* next(const Node* node) {
    return reinterpret_cast<Node*>(reinterpret_cast<std::byte*>(this) + (node->link >> 32));
  }

  Node* search(Node* node, Value key) {
    while (node->key != key) {
      if (node->link == 0) return nullptr;
      node = next(node);
    }
    return node;
  }

  Node* insert_at(Node* home, Value key) {
    Node* const node = home->value.is_nil() ? home : make_room_at(home);
    if (node != nullptr) node->key = key;
    return node;
  }
  Node* make_room_at(Node* node);
  void set_next(Node* node, const Node* to);
  Node* take_free_node();

  // Both are shifted left by 32, so that the collector can trace the whole cell as values.
  uint64_t size_;
  uint64_t last_free_;
};

}  // namespace cw::lua
