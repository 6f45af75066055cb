// A table's layout: which slot holds each name (a constant string key; see names.h).
//
// The compiler knows every name, so a shape is a plain array indexed by name. Finding a field is
// then two loads and no branch, however many layouts one access sees, so accesses need no inline
// cache. A name that the shape lacks maps to slot 0, which is always nil.
//
// Adding a name never moves another to a different slot, so a slot that a constructor gave a field
// is good for the table's whole life. A constructor's shape is a literal, which a small machine
// keeps in flash. Tables that gain the same names in the same order share shapes. One that is used
// as a dictionary gets a private shape, which changes in place and is collected with it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/lua/names.h"

namespace cw::lua {

class Shape {
 public:
  static constexpr const Shape* empty();
  // The shape of the table of globals, where a name's slot is the name's own number.
  static const Shape* with_every_name();

  // This shape with `name` in the next slot.
  const Shape* with(Name name) const;

  uint32_t slot_of(Name name) const { return entries()[index_of(name)]; }
  uint32_t last_slot() const { return last_slot_; }
  // The last slot that a table of this shape has room for.
  uint32_t capacity() const { return capacity_; }
  bool is_literal() const { return id_ < kFirstGrown; }

  // In ascending order, so that the order of `pairs` does not depend on the layout.
  std::span<const Name> names() const {
    return {reinterpret_cast<const Name*>(entries() + name_count_), size_};
  }

  // The collector calls these. A shared shape that it frees is made again when it is next needed.
  static void mark_shared();
  static void forget_unmarked();

 private:
  template <size_t kNames, size_t kSlots>
  friend struct ShapeLiteral;

  static constexpr uint32_t kFirstGrown = uint32_t{1} << 21;
  static constexpr uint32_t kPrivate = UINT32_MAX;

  static Shape* allocate(uint32_t capacity, uint32_t id);
  Shape* copy_with(Name name, uint32_t id) const;
  void append(Name name);

  // The slot of each name follows the header, and then the array that `names()` returns.
  const uint16_t* entries() const { return reinterpret_cast<const uint16_t*>(this + 1); }
  uint16_t* entries() { return reinterpret_cast<uint16_t*>(this + 1); }

  uint32_t id_ = 0;
  uint16_t last_slot_ = 0;
  uint16_t capacity_ = 0;
  uint16_t size_ = 0;  // How many names it has: `last_slot_`, less the gaps.
  uint16_t name_count_ = 0;
};

template <size_t kNames, size_t kSlots>
struct ShapeLiteral {
  constexpr ShapeLiteral() = default;

  // `layout[i]` gets slot i + 1, and Name::kNone leaves a gap. Each of a cart's literals has an id
  // of its own, from 1.
  constexpr ShapeLiteral(uint32_t id, const Name (&layout)[kSlots]) {
    shape.id_ = id;
    shape.capacity_ = kSlots;
    shape.name_count_ = kNames;
    for (const Name name : layout) {
      ++shape.last_slot_;
      if (name == Name::kNone) continue;
      slots[static_cast<size_t>(name)] = shape.last_slot_;
      size_t place = shape.size_++;
      for (; place > 0 && names[place - 1] > name; --place) {
        names[place] = names[place - 1];
      }
      names[place] = name;
    }
  }

  Shape shape;
  uint16_t slots[kNames] = {};
  Name names[kSlots] = {};
};

inline constexpr ShapeLiteral<kMaxNames, 1> kEmptyShape;

constexpr const Shape* Shape::empty() { return &kEmptyShape.shape; }

}  // namespace cw::lua
