// Fields that a table inherits through a chain of `__index` tables, with a cache that sees through
// the whole chain.
//
// An entry says, for a metatable and a name, in which slot the search ends. It holds the slot and
// not the value, so assigning the field changes nothing. The search passes over a table only if
// its shape lacks the name, so an entry goes stale in just four ways, each of which forgets all:
// a table on a chain gains a name or changes its metatable, an `__index` changes, or a collection.
#pragma once

#include "runtime/lua/error.h"
#include "runtime/lua/names.h"
#include "runtime/lua/slow_path.h"
#include "runtime/lua/state.h"
#include "runtime/lua/value.h"

namespace cw::lua {

// No address reaches the name's bits.
inline uint64_t inheritance_key(const Table* metatable, Name name) {
  return reinterpret_cast<uintptr_t>(metatable) ^ uint64_t { index_of(name) } << 52;
}

inline InheritedSlot& inherited_slot(const Table* metatable, Name name) {
  // The page's number counts too, since classes tend to stand at the same place in different pages.
  const auto address = reinterpret_cast<uintptr_t>(metatable);
  const uintptr_t spread = (address ^ address >> 9) / sizeof(InheritedSlot);
  return state.cart.inheritance.slots[(spread + index_of(name)) % kInheritedSlotCount];
}

// What a table that has a metatable, and lacks the field, inherits.
CW_SLOW_PATH Value inherit(Table* table, Name name, Frame frame);

void forget_inherited_slots();

}  // namespace cw::lua
