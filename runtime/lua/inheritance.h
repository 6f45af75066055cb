// Fields that a table inherits through a chain of `__index` tables, with a cache that skips the
// whole chain.
//
// An entry maps a metatable and a name to the slot where the search ends. It holds the slot and not
// the value, so assigning to the field leaves it valid. A search is cached only if the shapes of
// the tables that it passed lack the name. So just four events can make an entry stale, and each
// clears the whole cache: a table on a chain gains a name, such a table changes its metatable, an
// `__index` changes, or the collector runs.
#pragma once

#include "runtime/lua/error.h"
#include "runtime/lua/names.h"
#include "runtime/lua/slow_path.h"
#include "runtime/lua/state.h"
#include "runtime/lua/value.h"

namespace cw::lua {

// The name goes in the top bits, which no address uses.
inline uint64_t inheritance_key(const Table* metatable, Name name) {
  return reinterpret_cast<uintptr_t>(metatable) ^ uint64_t { index_of(name) } << 52;
}

inline InheritedSlot& inherited_slot(const Table* metatable, Name name) {
  // The page number is mixed in, since classes tend to have the same offset in different pages.
  const auto address = reinterpret_cast<uintptr_t>(metatable);
  const uintptr_t spread = (address ^ address >> 9) / sizeof(InheritedSlot);
  return state.cart.inheritance.slots[(spread + index_of(name)) % kInheritedSlotCount];
}

// Looks a field up through `__index`. The table has a metatable, and lacks the field itself.
CW_SLOW_PATH Value inherit(Table* table, Name name, Frame frame);

void forget_inherited_slots();

}  // namespace cw::lua
