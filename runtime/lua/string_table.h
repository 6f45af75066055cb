// The set of interned strings, apart from those of one byte.
//
// Its buckets come in groups, and each group has a word with a tag for each bucket: zero if it is
// free, or else some bits of its string's hash. A string is in the first group from its home that
// had room. So a search compares a whole group at once, seldom takes a branch that it did not take
// last time, and for a new string reads only the tags, which are few enough to stay in the cache.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "runtime/lua/state.h"
#include "runtime/lua/string.h"

namespace cw::lua::string_table {

inline PagedTable<String*>& table = state.cart.interned;

// A set of a group's buckets, as the top bit of the byte for each.
using Buckets = uintptr_t;

class Tags {
 public:
  static constexpr size_t kCount = sizeof(uintptr_t);

  Buckets taken() const { return bytes_ & kTopBits; }
  Buckets free() const { return ~bytes_ & kTopBits; }
  // It may have other taken buckets too.
  Buckets with_hash(uint32_t hash) const {
    const uintptr_t differences = bytes_ ^ kLowBits * tag_of(hash);
    return (differences - kLowBits) & ~differences & kTopBits;
  }

  void take(size_t place, uint32_t hash) { bytes_ |= tag_of(hash) << (place * kByteBits); }
  void release(size_t place) { bytes_ &= ~(uintptr_t{UINT8_MAX} << (place * kByteBits)); }

 private:
  static constexpr uintptr_t kTaken = 0x80;
  static constexpr uintptr_t kLowBits = UINTPTR_MAX / UINT8_MAX;
  static constexpr uintptr_t kTopBits = kLowBits * kTaken;

  static uintptr_t tag_of(uint32_t hash) { return (hash & UINT8_MAX) | kTaken; }

  uintptr_t bytes_ = 0;
};

inline size_t first_of(Buckets buckets) { return std::countr_zero(buckets) / kByteBits; }

inline size_t group_count() { return table.size / Tags::kCount; }
// The tags follow the buckets.
inline Tags& tags_of(size_t group) {
  return reinterpret_cast<Tags*>(table.entries + table.size)[group];
}
inline String*& bucket(size_t group, size_t place) {
  return table.entries[group * Tags::kCount + place];
}

// Every hash has its top bit set.
inline size_t home_of(uint32_t hash) {
  return static_cast<size_t>(uint64_t{hash << 1} * group_count() >> 32);
}
inline size_t after(size_t group) { return group + 1 == group_count() ? 0 : group + 1; }

// The string with this hash that `is_wanted` accepts, or null.
template <typename IsWanted>
[[gnu::always_inline]] inline String* find(uint32_t hash, IsWanted is_wanted) {
  for (size_t group = home_of(hash);; group = after(group)) {
    const Tags tags = tags_of(group);
    for (Buckets left = tags.with_hash(hash); left != 0; left &= left - 1) {
      if (String* const known = bucket(group, first_of(left)); is_wanted(*known)) return known;
    }
    if (tags.free() != 0) return nullptr;
  }
}

// The fewest buckets that hold this many strings well.
inline size_t buckets_needed(size_t count) { return count + count / (kSmallMachine ? 6 : 2) + 1; }

// This may collect.
void grow_for(size_t count);

inline void make_room_for_one() {
  if (buckets_needed(table.count + 1) > table.size) grow_for(table.count + 1);
}

inline void add(String* string) {
  size_t group = home_of(string->hash());
  while (tags_of(group).free() == 0) {
    group = after(group);
  }
  const size_t place = first_of(tags_of(group).free());
  tags_of(group).take(place, string->hash());
  bucket(group, place) = string;
  ++table.count;
}

// Starts the table with the running chunk's literals.
void add_literals();
// The collector calls this after marking.
void forget_unmarked();

}  // namespace cw::lua::string_table
