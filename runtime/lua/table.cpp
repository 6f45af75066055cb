#include "runtime/lua/table.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "runtime/lua/block.h"
#include "runtime/lua/chunk.h"
#include "runtime/lua/hash_part.h"
#include "runtime/lua/key_census.h"
#include "runtime/lua/string.h"
#include "runtime/lua/target.h"

namespace cw::lua {
namespace {

// An array part that has grown has at least this much room, whatever its size.
constexpr uint32_t kLeastArrayCapacity = 4;
// Twice this many items still fit in a quick cell.
constexpr uint32_t kLongestShortList = heap::kLargestQuickCell / sizeof(Value) / 2;
// Lua sizes a hash part with no room to spare, so adding and removing keys can rehash it at every
// step. Past this size we leave slack, even though `pairs` may then differ from the console.
constexpr size_t kLargestTightHashPart = 1024;

// The next constants are for a "free" table, whose length and order the cart never observes (see
// `allow_holes`). Its array part may have this many slots for each key, or any number if it is
// small.
constexpr uint32_t kMostSlotsForAKey = kSmallMachine ? 4 : 8;
// While keys come and go, a hash part fills up with removed ones and is rehashed again and again.
constexpr uint32_t kMostSlotsForAPassingKey = kSmallMachine ? 4 : 64;
constexpr uint32_t kLargestFreeArray = kSmallMachine ? 8 : 128;
constexpr uint32_t kLeastFreeArray = kSmallMachine ? 4 : 8;
// A hash part with room to spare has shorter chains, and is rehashed half as often.
constexpr uint32_t kRoomInFreeHashPart = kSmallMachine ? 1 : 2;
// A table with one key that is not a number usually gets more.
constexpr uint32_t kLeastFreeHashPart = kSmallMachine ? 1 : 4;

}  // namespace

[[gnu::always_inline]] inline void Table::fill_from(Args items) {
  bool has_hole = false;
  Value* place = array_;
  CW_SHORT_LOOP
  for (const Value item : items) {
    *place++ = item;
    has_hole |= item.is_nil();
  }
  array_size_ = static_cast<uint16_t>(items.size());
  dense_length_ = has_hole ? kNotDense : array_size_;
}

Table* Table::make_from(const Shape* shape, uint32_t field_count, Args values) {
  const Args items = values.from(field_count);
  Table* table = make(shape, shape->capacity(), items.size());
  std::copy_n(values.begin(), field_count, table->slots_ + 1);
  table->fill_from(items);
  return table;
}

Table* Table::make_list(const Shape* shape, Args items) {
  if (!kSmallMachine && shape == Shape::empty() && items.size() <= kMaxInlineItems) [[likely]] {
    Table* const list = make(Shape::empty(), 0, items.size());
    list->fill_from(items);
    return list;
  }
  return make_any_list(shape, items);
}

[[gnu::noinline]] Table* Table::make_any_list(const Shape* shape, Args items) {
  if (items.size() <= kMaxInlineItems) return make_from(shape, 0, items);
  Table* table = make(shape, shape->capacity(), 0);
  table->set_items(1, items);
  return table;
}

Table* Table::make_with_room(const Shape* shape, uint32_t items, uint32_t hashed_keys) {
  const uint32_t inline_items = items <= kMaxInlineItems ? items : 0;
  Table* table = make_with_nils(shape, shape->capacity(), inline_items);
  if (items != inline_items || hashed_keys != 0) table->reserve(items, hashed_keys);
  return table;
}

Table* Table::copy_of_list() const {
  Table* copy = make_with_room(Shape::empty(), array_size_, 0);
  std::copy_n(array_, array_size_, copy->array_);
  copy->dense_length_ = dense_length_;
  copy->has_spare_items_ = has_spare_items_;
  return copy;
}

Table* Table::make_environment(std::span<Value> slots) {
  Table* table = make(Shape::with_every_name(), 0, 0);
  table->slots_ = slots.data();
  return table;
}

// The only other place for the array part is in the table's own cell.
[[gnu::always_inline]] inline bool Table::has_array_buffer() const {
  return array_ != nullptr && heap::Block::of(array_)->kind == CellKind::kValues;
}

[[gnu::always_inline]] inline void Table::grow_array(uint32_t size) {
  // The key after kMaxIndex wraps round to a negative one, so the array part must end there.
  size = std::min(size, kMaxIndex);
  const bool is_short = array_size_ <= kLongestShortList;
  const bool has_room =
      has_array_buffer() &&
      (is_short ? size <= kLeastArrayCapacity : heap::grow_in_place(array_, size * sizeof(Value)));
  if (!has_room) {
    Value* grown = heap::allocate_values(std::max(size, kLeastArrayCapacity));
    if (is_short) {
      copy_few(array(), grown);
    } else {
      std::copy_n(array_, array_size_, grown);
    }
    array_ = grown;
  }
  array_size_ = static_cast<uint16_t>(size);
}

void Table::reserve(uint32_t items, uint32_t hashed_keys) {
  drop_spare_items();
  resize(std::min(items, kMaxIndex), hashed_keys);
}

void Table::make_room_for_items(int32_t first, int32_t last) {
  if (hash_ != nullptr || first < 1 || last < first) return;
  if (allows_holes_) {
    if (static_cast<uint32_t>(first) > array_size_ + kLeastFreeArray) return;
  } else {
    const bool is_as_if_filled = has_spare_items_ || array_size_ == size_for_items(dense_length_);
    if (dense_length_ == kNotDense || first > dense_length_ + 1 || !is_as_if_filled) return;
    has_spare_items_ = true;
  }
  grow_array(size_for_items(static_cast<uint32_t>(last)));
}

void Table::set_items(uint32_t first, Args items) {
  drop_spare_items();
  const uint32_t last = std::min(first - 1 + items.size(), kMaxIndex);
  if (last > array_size_) resize(last, static_cast<uint32_t>(nodes().size()));
  if (first == dense_length_ + 1U && first - 1 + items.size() <= array_size_ &&
      std::ranges::find(items, nil) == items.end()) {
    std::ranges::copy(items, array_ + dense_length_);
    dense_length_ += items.size();
    return;
  }
  for (const Value item : items) {
    set(Value(Fixed(static_cast<int32_t>(first++))), item);
  }
}

// The slow paths have two stages. The first calls nothing but the second, so it has few registers
// to save.

CW_SLOW_PATH Value Table::get_hashed(Value table, uint32_t position) {
  keep_registers();
  const Fixed key = key_at(position);
  HashPart* const hash = table.table()->hash_;
  if (hash == nullptr) return nil;
  return kSmallMachine || hash->has_any_order() ? hash->get(key) : get_ordered(table, key);
}

[[gnu::noinline]] CW_SLOW_PATH Value Table::get_ordered(Value table, Fixed key) {
  return table.table()->hash_->get(key);
}

CW_SLOW_PATH Value Table::get_other(Value table, Value key) {
  keep_registers();
  const Table& self = *table.table();
  if (key.is_string() && key.string()->name() != Name::kNone) return self.get(key.string()->name());
  if (self.hash_ == nullptr) return nil;
  const bool is_short_string = key.is_string() && !key.string()->is_long();
  return is_short_string ? self.hash_->get(key.string()) : self.get_rare(key);
}

[[gnu::noinline]] CW_SLOW_PATH Value Table::get_rare(Value key) const {
  return key.is_nil() ? nil : hash_->get(key);
}

void Table::set(Value key, Value value) {
  if (key.is_number()) {
    set(key.number(), value);
  } else if (key.is_string()) {
    set_by_string(key, value);
  } else {
    set_hashed(key, value);
  }
}

// Does what `extend_full_list` would, if that needs no long copy and no new run of cells.
[[gnu::always_inline]] inline bool Table::extends_short_list(Value value) {
  // A table that allows holes may gain a hash part without a rehash, so it must have no spare
  // items.
  if (array_size_ > kLongestShortList || !is_full_list() || value.is_nil() || allows_holes_)
    return false;
  const uint32_t size = std::bit_ceil(array_size_ + 1U);
  const uint32_t capacity = std::max(size, kLeastArrayCapacity);
  if (size > kLeastArrayCapacity || !has_array_buffer()) {
    auto* const grown =
        static_cast<Value*>(heap::take_free_cell(CellKind::kValues, capacity * sizeof(Value)));
    if (grown == nullptr) return false;
    copy_few(array(), grown);
    array_ = grown;
  }
  // The rest of a list's first buffer is spare, so that the next few items need no call.
  has_spare_items_ = array_size_ == 0;
  array_size_ = static_cast<uint16_t>(has_spare_items_ ? capacity : size);
  array_[dense_length_++] = value;
  return true;
}

CW_SLOW_PATH void Table::set_number_slowly(Value table, uint32_t position, Value value) {
  Table& self = *table.table();
  const Fixed key = key_at(position);
  if (self.hash_ == nullptr) {
    self.drop_spare_items();
    if (position == self.array_size_ && self.extends_short_list(value)) return;
  } else if (!kSmallMachine && position >= self.array_size_) {
    if (HashPart::Node* const node = self.hash_->find_or_take_home(key)) {
      node->value = value;
      return;
    }
  }
  self.set_any_number(key, value);
}

// Whether the array part is worth doubling for this position, judged with no count of its keys.
bool Table::is_being_filled_in_order(uint32_t position) const {
  if (kSmallMachine || position != array_size_ || position >= kMaxIndex) return false;
  const std::span<const Value> latest = array().last(kLargestFreeArray);
  return std::ranges::find(latest, nil) == latest.end();
}

[[gnu::noinline]] CW_SLOW_PATH void Table::set_any_number(Fixed key, Value value) {
  const uint32_t position = position_of(key);
  if (position < array_size_) {
    set_in_array(position, value);
  } else if (allows_holes_ && hash_ == nullptr &&
             (position < kLargestFreeArray || is_being_filled_in_order(position))) {
    grow_array(std::max(std::bit_ceil(position + 1), kLeastFreeArray));
    set_in_array(position, value);
  } else if (position == array_size_ && is_full_list()) {
    extend_full_list(value);
  } else {
    set_hashed(key, value);
  }
}

// Does what `set_any_string` would for a table's first key, if that needs no new run of cells.
[[gnu::always_inline]] inline bool Table::starts_hash_part() {
  if (kSmallMachine || !allows_holes_) return false;
  void* const cell =
      heap::take_free_cell(CellKind::kValues, HashPart::bytes_for(kLeastFreeHashPart));
  if (cell == nullptr) return false;
  hash_ = HashPart::make_in(cell, kLeastFreeHashPart, allows_holes_);
  return true;
}

CW_SLOW_PATH void Table::set_by_string_slowly(String* key, Value value) {
  const bool is_hashed =
      key->name() == Name::kNone && !key->is_long() && (hash_ != nullptr || starts_hash_part());
  if (HashPart::Node* const node = is_hashed ? hash_->find_or_take_home(key) : nullptr) {
    node->value = value;
  } else {
    set_any_string(key, value);
  }
}

[[gnu::noinline]] CW_SLOW_PATH void Table::set_any_string(String* key, Value value) {
  if (key->name() != Name::kNone) {
    set(key->name(), value);
    return;
  }
  if (allows_holes_ && hash_ == nullptr) hash_ = HashPart::make(kLeastFreeHashPart, allows_holes_);
  set_hashed(key, value);
}

// For a key that the table lacks, and has room for.
void Table::place(Value key, Value value) {
  if (position_of(key) < array_size_) {
    set_in_array(static_cast<uint32_t>(position_of(key)), value);
  } else {
    hash_->insert(key)->value = value;
  }
}

template <typename Key>
void Table::set_hashed(Key key, Value value) {
  if (HashPart::Node* node = hash_ == nullptr ? nullptr : hash_->find_or_insert(key)) {
    node->value = value;
  } else {
    rehash(key);
    place(key, value);
  }
}

// Gives the same result as a rehash for the key #t+1, without counting the keys.
[[gnu::always_inline]] inline void Table::extend_full_list(Value value) {
  grow_array(std::bit_ceil(array_size_ + 1U));
  if (!value.is_nil()) array_[dense_length_++] = value;
}

void Table::set_in_array(uint32_t position, Value value) {
  if (array_[position].is_nil() && !value.is_nil() && !fills_plainly(position))
    dense_length_ = kNotDense;
  if (!array_[position].is_nil() && value.is_nil())
    dense_length_ = position + 1 == dense_length_ ? static_cast<uint16_t>(position) : kNotDense;
  array_[position] = value;
}

void Table::add_name(Name name, Value value) {
  if (value.is_nil()) return;
  if (is_inherited_from_) forget_inherited_slots();
  const uint32_t capacity = shape_->capacity();
  const Shape* grown = shape_->with(name);
  if (grown->capacity() > capacity) {
    Value* slots = heap::allocate_values(grown->capacity() + 1);
    std::copy_n(slots_, capacity + 1, slots);
    slots_ = slots;
  }
  shape_ = grown;
  slots_[grown->last_slot()] = value;
}

void Table::rehash(Value new_key) {
  drop_spare_items();
  // A first key that cannot go in the array part needs no census.
  const bool may_be_item =
      allows_holes_ ? is_index(new_key) : array_size_ != 0 || new_key == Whole(1);
  if (hash_ == nullptr && !may_be_item) {
    const bool expects_more = allows_holes_ && !new_key.is_number();
    hash_ = HashPart::make(expects_more ? kLeastFreeHashPart : 1, allows_holes_);
    return;
  }
  KeyCensus keys;
  keys.count(new_key);
  keys.count_nodes(nodes());
  uint32_t size = 0;
  if (!allows_holes_) {
    const bool is_dense = dense_length_ != kNotDense;
    keys.count_array(array(), is_dense ? std::optional<size_t>(dense_length_) : std::nullopt);
    size = keys.best_array_size(2);
  } else if (keys.has_indices()) {
    KeyCensus all = keys;
    all.count_array(array(), std::nullopt);
    const uint32_t free_slots =
        keys.has_removed_keys() ? kMostSlotsForAPassingKey : kMostSlotsForAKey;
    size = all.best_array_size(free_slots, kLargestFreeArray);
  }
  uint32_t hashed_keys = keys.keys_beyond(size);
  const bool may_have_slack = allows_holes_ || hashed_keys > kLargestTightHashPart;
  if (may_have_slack && keys.has_removed_keys()) hashed_keys += hashed_keys / 4;
  if (allows_holes_ && hashed_keys > 1) hashed_keys *= kRoomInFreeHashPart;
  // Unlike Lua's, the console's array part never shrinks.
  resize(std::max<uint32_t>(size, array_size_), hashed_keys);
}

void Table::resize(uint32_t array_size, uint32_t hashed_keys) {
  const std::span<HashPart::Node> old_nodes = nodes();
  HashPart* hash = hashed_keys == 0 ? nullptr : HashPart::make(hashed_keys, allows_holes_);
  if (array_size > array_size_) grow_array(array_size);
  hash_ = hash;
  for (size_t left = old_nodes.size(); left > 0; --left) {
    const HashPart::Node& node = old_nodes[left - 1];
    if (!node.value.is_nil()) place(node.key, node.value);
  }
  if (dense_length_ == kNotDense && !allows_holes_) measure_density();
}

void Table::measure_density() {
  const std::span<const Value> items = array();
  const auto hole = std::ranges::find(items, nil);
  const bool is_dense = std::all_of(hole, items.end(), [](Value item) { return item.is_nil(); });
  dense_length_ = is_dense ? static_cast<uint16_t>(hole - items.begin()) : kNotDense;
}

CW_SLOW_PATH int32_t Table::search_for_border() const {
  keep_registers();
  const auto has = [this](uint32_t index) {
    return index <= kMaxIndex && !get(Whole(static_cast<int32_t>(index))).is_nil();
  };
  uint32_t present = 0;
  uint32_t absent = array_size_;
  if (array_size_ == 0 || has(array_size_)) {
    present = array_size_;
    for (absent = present + 1; has(absent); absent *= 2) {
      present = absent;
    }
  }
  while (absent - present > 1) {
    const uint32_t middle = (present + absent) / 2;
    (has(middle) ? present : absent) = middle;
  }
  return static_cast<int32_t>(present);
}

bool Table::has_no_hole(int32_t first, int32_t last) const {
  if (dense_length_ != kNotDense || last > array_size_) return false;
  // There is seldom a hole, and a loop with no exit is vectorised.
  uint32_t holes = 0;
  for (const Value item : array().subspan(first - 1, last - first + 1)) {
    holes += item.tag() == Tag::kNil ? 1 : 0;
  }
  return holes == 0;
}

CW_SLOW_PATH void Table::append_slowly(Value value) {
  drop_spare_items();
  if (!extends_short_list(value)) append_to_any(value);
}

[[gnu::noinline]] CW_SLOW_PATH void Table::append_to_any(Value value) {
  if (is_full_list()) {
    extend_full_list(value);
  } else {
    set(Value(Fixed(length() + 1)), value);
  }
}

void Table::insert(int32_t index, Value value) {
  const int32_t last = length();
  if (last == dense_length_ && last < array_size_ && !value.is_nil()) {
    std::copy_backward(array_ + index - 1, array_ + last, array_ + last + 1);
    array_[index - 1] = value;
    ++dense_length_;
    return;
  }
  for (int32_t from = last; from >= index; --from) {
    set(Whole(from + 1), get(Whole(from)));
  }
  set(Whole(index), value);
}

Value Table::remove_slowly(int32_t index) {
  drop_spare_items();
  const int32_t last = length();
  if (last == dense_length_) return remove_from_dense(index);
  const Value removed = get(Whole(index));
  for (int32_t to = index; to < last; ++to) {
    set(Whole(to), get(Whole(to + 1)));
  }
  set(Whole(last), nil);
  if (dense_length_ == kNotDense && 4 * (last - index) >= array_size_) measure_density();
  return removed;
}

}  // namespace cw::lua
