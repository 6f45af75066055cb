// Fields that a table inherits through a chain of `__index` tables, with a cache that skips the
// whole chain.
//
// An entry maps a metatable and a name to the slot where the search ends. It holds the slot and not
// the value, so assigning to the field leaves it valid. A search is cached only if the shapes of
// the tables that it passed lack the name. So just four events can make an entry stale, and each
// clears the whole cache: a table on a chain gains a name, such a table changes its metatable, an
// `__index` changes, or the collector runs.
//
// A "class constant" is an inherited field that the compiler has proved is never assigned. Its
// value is cached in the metatable itself, in a slot that has no name, and the same events clear
// it.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "runtime/lua/error.h"
#include "runtime/lua/golden_ratio.h"
#include "runtime/lua/names.h"
#include "runtime/lua/slow_path.h"
#include "runtime/lua/state.h"
#include "runtime/lua/value.h"

namespace cw::lua {

// A metatable's entries are a run of the cache that is indexed by name, and the runs overlap. A
// name's number is a constant, so it folds into the address.
inline constexpr uint32_t kInheritedRunLength = kInheritedSlotCount / 2;

inline InheritedSlot& inherited_slot(const Table* metatable, Name name) {
  const auto address = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(metatable));
  const size_t start = address * kGoldenRatio32 >> (32 - std::countr_zero(kInheritedRunLength));
  return state.cart.inheritance.slots[start + index_of(name) % kInheritedRunLength];
}

// What an entry's place does not tell of its name goes in the top bits, which no address uses.
inline uint64_t inheritance_key(const Table* metatable, Name name) {
  const uint64_t lap = index_of(name) / kInheritedRunLength;
  return reinterpret_cast<uintptr_t>(metatable) ^ lap << 52;
}

// Looks a field up through `__index`. The table has a metatable, and lacks the field itself.
CW_SLOW_PATH Value inherit(Table* table, Name name, Frame frame);

struct ClassConstant {
  Name name;
  uint32_t slot;

  constexpr operator Name() const { return name; }
};

constexpr ClassConstant class_constant(Name name, uint32_t slot) { return {name, slot}; }

CW_SLOW_PATH Value inherit_constant(Table* table, ClassConstant constant, Frame frame);

void forget_inherited_slots();

}  // namespace cw::lua
