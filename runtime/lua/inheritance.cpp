#include "runtime/lua/inheritance.h"

#include <algorithm>

#include "runtime/lua/operations.h"
#include "runtime/lua/table.h"

namespace cw::lua {
namespace {

// A longer chain is left to the generic `field`, which also detects loops.
constexpr int kLongestCachedChain = 16;

InheritanceState& cache = state.cart.inheritance;

}  // namespace

CW_SLOW_PATH Value inherit(Table* table, Name name, Frame frame) {
  bool can_cache = true;
  const Table* heir = table;
  for (int step = 0; step < kLongestCachedChain; ++step) {
    const Value handler = heir->metatable()->get(Name::kIndex);
    if (!handler.is_table()) break;
    Table* parent = handler.table();
    parent->note_inherited_from();
    const uint32_t slot = parent->slot_of(name);
    const Value value = parent->slot(slot);
    if (!value.is_nil() && can_cache) {
      inherited_slot(table->metatable(), name) = {inheritance_key(table->metatable(), name),
                                                  &parent->slot(slot)};
      cache.has_entries = true;
    }
    if (!value.is_nil() || parent->metatable() == nullptr) return value;
    can_cache = can_cache && slot == 0;
    heir = parent;
  }
  return field(table, name, frame);
}

CW_SLOW_PATH Value inherit_constant(Table* table, ClassConstant constant, Frame frame) {
  keep_registers();
  const Value value = inherit(table, constant, frame);
  if (!value.is_nil() && cache.constant_count < kMostClassConstants) {
    // Its slots may move if it gains a name, and the copy must not hold the value.
    table->metatable()->note_inherited_from();
    Value* const slot = &table->metatable()->inline_slot(constant.slot);
    cache.constants[cache.constant_count++] = slot;
    *slot = value;
  }
  return value;
}

void forget_inherited_slots() {
  while (cache.constant_count != 0) {
    *cache.constants[--cache.constant_count] = nil;
  }
  if (cache.has_entries) std::ranges::fill(cache.slots, InheritedSlot{});
  cache.has_entries = false;
}

}  // namespace cw::lua
