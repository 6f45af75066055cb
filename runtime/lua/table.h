// Lua tables, with raw access only: metamethods are in operations.h.
//
// A table has three parts. Names (the cart's constant string keys; see names.h) live in slots,
// found through the shape. The keys 1..n live in the array part, which is sized as Lua 5.2 sizes
// it, because `#t` and `pairs` show the difference. Every other key lives in the hash part. In all
// three, nil means absent.
//
// A constructor allocates once: its slots and items follow the header in the same cell, and move
// out to a buffer only if they grow.
//
// A table that is about to be filled may start with "spare items": an array part that is larger
// than Lua's would be. It keeps them only while items are added in order, since no cart can tell
// the difference until then. Any other change first cuts the array part back to Lua's size.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "runtime/lua/call.h"
#include "runtime/lua/chunk.h"
#include "runtime/lua/hash_part.h"
#include "runtime/lua/heap.h"
#include "runtime/lua/inheritance.h"
#include "runtime/lua/names.h"
#include "runtime/lua/shape.h"
#include "runtime/lua/slow_path.h"
#include "runtime/lua/target.h"
#include "runtime/lua/value.h"

namespace cw::lua {

class alignas(Value) Table {
 public:
  static constexpr uint32_t kMaxIndex = 0x7fff;
  static constexpr uint32_t kMaxInlineItems = 16;

  // `capacity` must be the shape's capacity. If `items` is not zero, the caller must `fill` them.
  static Table* make(const Shape* shape, uint32_t capacity, uint32_t items) {
    const uint32_t slots = capacity == 0 ? 0 : capacity + 1;
    const size_t bytes = sizeof(Table) + (slots + items) * sizeof(Value);
    auto* table = static_cast<Table*>(heap::allocate(CellKind::kTable, bytes));
    if (!heap::comes_zeroed(CellKind::kTable)) {
      *table = {};
      std::fill_n(&table->inline_slot(0), slots, nil);
    }
    table->shape_ = shape;
    table->slots_ = capacity == 0 ? no_slots() : &table->inline_slot(0);
    if (items != 0) table->array_ = &table->inline_slot(slots);
    return table;
  }
  static Table* make() { return make(Shape::empty(), 0, 0); }
  // An empty table with spare items.
  static Table* make_for_items(const Shape* shape, uint32_t capacity) {
    Table* const table = make_with_nils(shape, capacity, kSpareItems);
    table->has_spare_items_ = kSpareItems != 0;
    return table;
  }
  // The same for a table that will allow holes, and so never has to give its room up.
  static Table* make_for_keys(const Shape* shape, uint32_t capacity) {
    return make_with_nils(shape, capacity, 2 * kSpareItems);
  }
  // The first `field_count` values go in the first slots. The rest, which are few, are list items.
  static Table* make_from(const Shape* shape, uint32_t field_count, Args values);
  // An empty table, with an array part and a hash part as a constructor would size them.
  static Table* make_with_room(const Shape* shape, uint32_t items, uint32_t hashed_keys);
  static Table* make_list(const Shape* shape, Args items);
  // For a table that has only an array part.
  Table* copy_of_list() const;
  // The table of globals. It has a slot for every name, and `slots` is their storage.
  static Table* make_environment(std::span<Value> slots);

  // An empty table outside the heap, with the given metatable or nil. It replaces an operand that
  // the optimiser has unboxed, where only the metatable is read and no reference is kept. `which`
  // is 0 or 1, so that both operands can have one.
  static Table* stand_in(uint32_t which, Value metatable) {
    static_assert(sizeof(Table) <= sizeof state.cart.calls.stand_in_tables[0]);
    auto* table = reinterpret_cast<Table*>(state.cart.calls.stand_in_tables[which]);
    table->shape_ = Shape::empty();
    table->slots_ = no_slots();
    table->metatable_ = metatable.is_nil() ? nullptr : metatable.table();
    return table;
  }

  // For a constructor: gives a table from `make` the items that it left room for.
  template <typename... Items>
  void fill(Items... items) {
    Value* item = array_;
    ((*item++ = items), ...);
    array_size_ = sizeof...(Items);
    dense_length_ = (Value(items).is_nil() || ...) ? kNotDense : sizeof...(Items);
  }
  // For a constructor: makes room for keys to come, as Lua does, and stores items from `first` on.
  void reserve(uint32_t items, uint32_t hashed_keys);
  void set_items(uint32_t first, Args items);
  // Makes room for keys that are about to be stored in order. No cart can tell.
  void expect_items(int32_t first, int32_t last) {
    if (!kSmallMachine && last > array_size_) make_room_for_items(first, last);
  }

  // For a table whose length and order the cart never observes. Its array part may then be sparse.
  void allow_holes() {
    allows_holes_ = true;
    dense_length_ = kNotDense;
  }
  // The same, but it keeps its dense length for `has_items`, so `set_in_lookup` must not be used.
  void allow_holes_but_count() { allows_holes_ = true; }

  Table* metatable() const { return metatable_; }
  void set_metatable(Table* metatable) {
    if (metatable_ != nullptr && is_inherited_from_) forget_inherited_slots();
    metatable_ = metatable;
  }
  void note_inherited_from() { is_inherited_from_ = true; }

  // Access by slot, where the compiler knows the slot. `inline_slot` is valid only if the table
  // never gains a name, since that may move the slots. `__index` is never stored this way.
  uint32_t slot_of(Name name) const { return shape_->slot_of(name); }
  bool has_slots() const { return shape_->last_slot() != 0; }
  Value& slot(uint32_t index) { return slots_[index]; }
  Value& inline_slot(uint32_t index) { return reinterpret_cast<Value*>(this + 1)[index]; }

  // For an index that is known to be in the array part. A store must not fill or make a hole.
  Value& item(uint32_t index) { return array_[index - 1]; }
  // The same for a table that was made with no slots, and whose array part has never grown.
  Value& inline_item(uint32_t index) { return inline_slot(index - 1); }

  Value get(Name name) const { return slots_[shape_->slot_of(name)]; }
  void set(Name name, Value value) {
    const uint32_t index = shape_->slot_of(name);
    if (name == Name::kIndex && slots_[index] != value) forget_inherited_slots();
    if (index == 0) [[unlikely]] {
      add_name(name, value);
      return;
    }
    slots_[index] = value;
  }

  Value get(Whole key) const { return get_number(position_of(key)); }
  Value get(Fixed key) const { return get_number(position_of(key)); }
  Value get(Value key) const {
    if (const size_t position = position_of(key); position < array_size_) [[likely]] {
      return array_[position];
    }
    return kSmallMachine ? get_other(tagged(), key) : get_by_string(key);
  }
  // For a key that is likely to be a string, and is not in the array part.
  Value get_by_string(Value key) const {
    if (!key.is_string() || (kSmallMachine && hash_ != nullptr)) [[unlikely]] {
      return get_other(tagged(), key);
    }
    if (hash_ != nullptr) {
      if (const HashPart::Node* const node = hash_->find_if_short(key.string())) return node->value;
      if (key.string()->is_long()) [[unlikely]] {
        return get_other(tagged(), key);
      }
    }
    return get(key.string()->name());
  }

  void set(Whole key, Value value) { set_number(position_of(key), value); }
  void set(Fixed key, Value value) { set_number(position_of(key), value); }
  // For a table that does not keep `dense_length_` (see `allow_holes`).
  void set_in_lookup(Whole key, Value value) { set_untracked(position_of(key), value); }
  void set_in_lookup(Fixed key, Value value) { set_untracked(position_of(key), value); }
  // The key is not nil.
  void set(Value key, Value value);
  void set_by_string(Value key, Value value) {
    if (!kSmallMachine && hash_ != nullptr) {
      if (HashPart::Node* const node = hash_->find_if_short(key.string())) {
        node->value = value;
        return;
      }
    }
    const uint32_t index = shape_->slot_of(key.string()->name());
    if (index == 0 || key.string()->name() == Name::kIndex) {
      set_by_string_slowly(key.string(), value);
    } else {
      slots_[index] = value;
    }
  }

  // A border, and the one that Lua 5.2 would find.
  int32_t length() const {
    // If the array part is full, the list may go on in the hash part.
    if (dense_length_ < array_size_ + (hash_ == nullptr ? 1 : 0)) [[likely]] {
      return dense_length_;
    }
    return search_for_border();
  }

  // The keys from 1 to this are in the array part, and none is nil. It is negative if not known.
  int32_t dense_length() const { return static_cast<int16_t>(dense_length_); }

  // A quick test that the number keys are exactly 1..`last`. It may miss, and return false.
  bool ends_at(uint32_t last) const { return dense_length_ == last && hash_ == nullptr; }

  // Whether the array part has an item for each key of a range, which must not be empty. It goes on
  // having them until one is set to nil.
  bool has_items(int32_t first, int32_t last) const {
    if (first < 1 || last < first) return false;
    return last <= dense_length() || has_no_hole(first, last);
  }

  // t[#t + 1] = value
  void append(Value value) {
    if (dense_length_ < array_size_ && dense_length_ < kMaxIndex && !value.is_nil()) [[likely]] {
      array_[dense_length_++] = value;
    } else {
      append_slowly(value);
    }
  }
  // Both shift the later items. `index` is in 1..#t+1 for `insert`, and in 1..#t for `remove`.
  void insert(int32_t index, Value value);
  Value remove(int32_t index) {
    if (has_spare_items_ || length() != dense_length_) [[unlikely]] {
      return remove_slowly(index);
    }
    return remove_from_dense(index);
  }
  // The fast path of remove(#t). Returns nil, and does nothing, where it does not apply.
  Value pop() {
    if (dense_length_ == 0 || dense_length_ == kNotDense || hash_ != nullptr || has_spare_items_)
      return nil;
    return std::exchange(array_[--dense_length_], nil);
  }

  // The keys from 1 that are in the array part. Some may be nil.
  std::span<const Value> array() const { return {array_, array_size_}; }

  struct Entry {
    Value key;  // Nil after the last.
    Value value;
  };
  // Advances to the entry after `entry.key`, or to the first if that is nil. False if the table
  // never had the key. `hint` may be any number, but passing back the one from the previous step
  // saves a search. It is the position after the entry's, among the nodes or among the names.
  bool next(Entry& entry, uint32_t& hint) const;
  // The same, inline. It is defined in traversal.h.
  inline bool advance(Entry& entry, uint32_t& hint) const;
  // The first entry with a name, from `position` in the shape's names on. That is moved past it.
  Entry next_field(uint32_t& position) const {
    const std::span<const Name> names = shape_->names();
    for (size_t at = position; at < names.size(); ++at) {
      const Value value = get(names[at]);
      if (value.is_nil()) continue;
      position = static_cast<uint32_t>(at) + 1;
      return {string_of(names[at]), value};
    }
    return {};
  }
  // Whether `next_field` gives what `next` would after `key`, which is nil or a string.
  bool resumes_fields_at(uint32_t position, Value key) const {
    if (key.is_nil()) return position == 0 && array_size_ == 0 && hash_ == nullptr;
    return is_after_name(position, key.string()->name());
  }
  // Stores each entry of `source` here, in the order of `next`. Returns how many there are, which
  // is at most `source.room_for_entries()`.
  uint32_t copy_entries(const Table& source);
  size_t room_for_entries() const { return array_size_ + nodes().size() + shape_->names().size(); }

 private:
  friend class Collector;
  friend uint32_t serial_number(Value object);

  static constexpr uint16_t kNotDense = UINT16_MAX;

  static constexpr uint32_t kSpareItems = kSmallMachine ? 0 : 4;

  static Table* make_with_nils(const Shape* shape, uint32_t capacity, uint32_t items) {
    Table* const table = make(shape, capacity, items);
    if (!heap::comes_zeroed(CellKind::kTable)) std::fill_n(table->array_, items, nil);
    table->array_size_ = static_cast<uint16_t>(items);
    return table;
  }

  static Table* make_any_list(const Shape* shape, Args items);

  // Slot 0 is never written.
  static Value* no_slots() { return const_cast<Value*>(&nil); }

  // The key's index in the array part. A fraction is rotated into the top bits, so any key that is
  // not a positive whole number is out of range.
  static uint32_t position_of(Fixed key) { return rotate_bits(key - Fixed(1), 16).bits(); }
  static uint16_t position_of(Whole key) { return static_cast<uint16_t>(key.to_int() - 1); }
  // The tag is rotated up too, so no other type of key is in range.
  static size_t position_of(Value key) {
    if (sizeof(size_t) < sizeof key) return key.is_number() ? position_of(key.number()) : SIZE_MAX;
    return static_cast<size_t>(std::rotl(key.bits() - Value(Whole(1)).bits(), 16));
  }

  static Fixed key_at(uint32_t position) {
    return rotate_bits(Fixed::from_raw(position), 16) + Fixed(1);
  }

  // The slow paths take the table as a Value, since most tables come from one, and the key as a
  // position. The fast path then keeps nothing in a register for their sake.
  Value tagged() const { return const_cast<Table*>(this); }

  template <typename Position>
  Value get_number(Position position) const {
    if (position < array_size_) [[likely]] {
      return array_[position];
    }
    return get_hashed(tagged(), position);
  }

  template <typename Position>
  void set_number(Position position, Value value) {
    if (position >= array_size_ || value.is_nil() ||
        (array_[position].is_nil() && !fills_plainly(position))) [[unlikely]] {
      set_number_slowly(tagged(), position, value);
      return;
    }
    array_[position] = value;
  }

  // Notes that a nil is being replaced. False, with nothing done, if that makes the first hole.
  bool fills_plainly(uint32_t position) {
    if (position != dense_length_) return dense_length_ == kNotDense;
    ++dense_length_;
    return true;
  }

  template <typename Position>
  void set_untracked(Position position, Value value) {
    if (position >= array_size_) [[unlikely]] {
      set_number_slowly(tagged(), position, value);
      return;
    }
    array_[position] = value;
  }

  // The size of Lua's array part, once a table that was empty has been given this many in order.
  static uint16_t size_for_items(uint32_t count) {
    return static_cast<uint16_t>(count == 0 ? 0 : std::min(std::bit_ceil(count), kMaxIndex));
  }

  void fill_from(Args items);
  void make_room_for_items(int32_t first, int32_t last);
  void drop_spare_items() {
    if (!has_spare_items_) return;
    has_spare_items_ = false;
    array_size_ = size_for_items(dense_length_);
    if (array_size_ == 0) array_ = nullptr;
  }

  [[gnu::pure]] CW_SLOW_PATH static Value get_hashed(Value table, uint32_t position);
  [[gnu::pure]] CW_SLOW_PATH static Value get_ordered(Value table, Fixed key);
  // For a key that is not in the array part.
  [[gnu::pure]] CW_SLOW_PATH static Value get_other(Value table, Value key);
  [[gnu::pure]] CW_SLOW_PATH Value get_rare(Value key) const;
  [[gnu::pure]] CW_SLOW_PATH int32_t search_for_border() const;
  [[gnu::pure]] bool has_no_hole(int32_t first, int32_t last) const;
  CW_SLOW_PATH static void set_number_slowly(Value table, uint32_t position, Value value);
  CW_SLOW_PATH void set_any_number(Fixed key, Value value);
  bool extends_short_list(Value value);
  CW_SLOW_PATH void append_to_any(Value value);
  bool starts_hash_part();
  CW_SLOW_PATH void set_by_string_slowly(String* key, Value value);
  CW_SLOW_PATH void set_any_string(String* key, Value value);
  template <typename Key>
  void set_hashed(Key key, Value value);
  bool is_full_list() const {
    return hash_ == nullptr && dense_length_ == array_size_ && array_size_ < kMaxIndex;
  }
  bool has_array_buffer() const;
  bool is_being_filled_in_order(uint32_t position) const;
  void extend_full_list(Value value);
  void add_name(Name name, Value value);
  CW_SLOW_PATH void append_slowly(Value value);
  Value remove_from_dense(int32_t index) {
    Value* const gap = array_ + index - 1;
    Value* const last = array_ + --dense_length_;
    const Value removed = *gap;
    std::copy(gap + 1, last + 1, gap);
    *last = nil;
    return removed;
  }
  Value remove_slowly(int32_t index);
  void set_in_array(uint32_t position, Value value);
  void place(Value key, Value value);
  void rehash(Value new_key);
  void grow_array(uint32_t size);
  void resize(uint32_t array_size, uint32_t hashed_keys);
  std::span<HashPart::Node> nodes() const {
    return hash_ == nullptr ? std::span<HashPart::Node>() : hash_->nodes();
  }
  void measure_density();
  bool is_after_name(uint32_t position, Name name) const {
    return position - 1 < shape_->names().size() && shape_->names()[position - 1] == name;
  }
  [[gnu::pure]] CW_SLOW_PATH uint32_t position_after(Name name) const;
  // Zero if the key has no node.
  [[gnu::pure]] CW_SLOW_PATH uint32_t position_after_node(Value key) const;
  // These give the first entry from a position on, in that part or a later one.
  inline Entry next_item(size_t position, uint32_t& hint) const;
  inline Entry next_node(size_t position, uint32_t& hint) const;
  [[gnu::noinline]] uint32_t copy_any_entries(const Table& source);

  const Shape* shape_;
  Value* slots_;
  Table* metatable_;
  Value* array_;
  HashPart* hash_;
  uint16_t array_size_;
  // The array part is this many values and then only nils. It is kNotDense if that is not known.
  uint16_t dense_length_;
  uint32_t serial_ : 29;
  uint32_t has_spare_items_ : 1;
  uint32_t allows_holes_ : 1;
  uint32_t is_inherited_from_ : 1;
};

inline Value metamethod(const Table* table, Name event) {
  return table->metatable() == nullptr ? nil : table->metatable()->get(event);
}

inline bool is_table_without_metatable(Value value) {
  return value.is_table() && value.table()->metatable() == nullptr;
}

inline Value metamethod(Value value, Name event) {
  return value.is_table() ? metamethod(value.table(), event) : nil;
}

inline Value either_metamethod(Value a, Value b, Name event) {
  const Value handler = metamethod(a, event);
  return handler.is_nil() ? metamethod(b, event) : handler;
}

inline Value operator_handler(Name event, Value a, Value b, Frame frame) {
  const Value handler = either_metamethod(a, b, event);
  if (handler.is_nil()) raise_arithmetic(frame, a, b);
  return handler;
}

}  // namespace cw::lua
