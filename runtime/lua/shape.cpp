#include "runtime/lua/shape.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "runtime/lua/block.h"
#include "runtime/lua/chunk.h"

namespace cw::lua {

struct Transition {
  uint32_t key;  // The id of the shape that it leads from, and the added name. Zero if unused.
  uint32_t id;  // The id of the shape that it leads to. It is kept even if that shape is collected.
  const Shape* to;
};

namespace {

// Transitions are never removed, so their number is capped.
constexpr uint32_t kMaxTransitions = 1024;
constexpr uint32_t kMaxSharedSlots = 96;
constexpr size_t kLeastTransitions = std::bit_floor(kPageSize / sizeof(Transition));

// A hash table, which is kept at most half full. Its size is a power of two, or zero.
PagedTable<Transition>& transitions = state.cart.transitions;

std::span<Transition> all_transitions() { return {transitions.entries, transitions.size}; }

Transition& find_transition(uint32_t key) {
  const size_t mask = transitions.size - 1;
  size_t at = (key * uint32_t{0x9e3779b1} >> 16) & mask;
  while (transitions.entries[at].key != key && transitions.entries[at].key != 0) {
    at = (at + 1) & mask;
  }
  return transitions.entries[at];
}

[[gnu::noinline]] void grow_transitions() {
  const size_t size = std::max(2 * transitions.size, kLeastTransitions);
  std::byte* const memory = heap::take_pages(size * sizeof(Transition), PageUse::kCart);
  if (memory == nullptr) raise_out_of_pages();
  const std::span<Transition> old = all_transitions();
  transitions.entries = reinterpret_cast<Transition*>(memory);
  transitions.size = size;
  std::ranges::fill(all_transitions(), Transition{});
  for (const Transition& transition : old) {
    if (transition.key != 0) find_transition(transition.key) = transition;
  }
  pages::give_back(old.data(), old.size_bytes());
}

}  // namespace

Shape* Shape::allocate(uint32_t capacity, uint32_t id) {
  const uint32_t name_count = running_chunk->name_count;
  const size_t bytes = sizeof(Shape) + (name_count + capacity) * sizeof(uint16_t);
  auto* shape = static_cast<Shape*>(heap::allocate(CellKind::kBytes, bytes));
  shape->id_ = id;
  shape->capacity_ = static_cast<uint16_t>(capacity);
  shape->name_count_ = static_cast<uint16_t>(name_count);
  return shape;
}

const Shape* Shape::with_every_name() {
  Shape* shape = allocate(running_chunk->name_count - 1, kPrivate);
  for (uint32_t name = 1; name < running_chunk->name_count; ++name) {
    shape->append(static_cast<Name>(name));
  }
  return shape;
}

void Shape::append(Name name) {
  entries()[index_of(name)] = ++last_slot_;
  auto* sorted = reinterpret_cast<Name*>(entries() + name_count_);
  Name* place = std::upper_bound(sorted, sorted + size_, name);
  std::copy_backward(place, sorted + size_, sorted + size_ + 1);
  *place = name;
  ++size_;
}

Shape* Shape::copy_with(Name name, uint32_t id) const {
  Shape* copy = allocate(last_slot_ < capacity_ ? capacity_ : 2 * capacity_ + 3, id);
  copy->last_slot_ = last_slot_;
  copy->size_ = size_;
  std::memcpy(copy->entries(), entries(), (name_count_ + size_) * sizeof(uint16_t));
  copy->append(name);
  return copy;
}

const Shape* Shape::with(Name name) const {
  if (id_ == kPrivate) {
    if (last_slot_ == capacity_) return copy_with(name, kPrivate);
    const_cast<Shape*>(this)->append(name);
    return this;
  }
  if (2 * transitions.count >= transitions.size && transitions.count < kMaxTransitions) {
    grow_transitions();
  }
  const uint32_t key = id_ * kMaxNames + index_of(name);
  Transition& transition = find_transition(key);
  if (transition.to != nullptr) return transition.to;
  if (transition.key == 0) {
    const bool is_shared = transitions.count < kMaxTransitions && last_slot_ < kMaxSharedSlots;
    if (!is_shared) return copy_with(name, kPrivate);
    transition = {key, kFirstGrown + static_cast<uint32_t>(transitions.count++), nullptr};
  }
  transition.to = copy_with(name, transition.id);
  return transition.to;
}

void Shape::mark_shared() {
  for (const Transition& transition : all_transitions()) {
    if (transition.to != nullptr) heap::mark(transition.to);
  }
}

void Shape::forget_unmarked() {
  for (Transition& transition : all_transitions()) {
    if (transition.to != nullptr && !heap::is_marked(transition.to)) transition.to = nullptr;
  }
}

}  // namespace cw::lua
