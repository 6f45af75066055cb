// The table of interned strings has open addressing with linear probing. Strings of one byte are
// not in it.
#include "runtime/lua/string.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include "runtime/lua/block.h"
#include "runtime/lua/chunk.h"

namespace cw::lua {
namespace {

// A string's address, plus four bits of its hash so that a probe seldom touches another string.
using Bucket = uintptr_t;

constexpr Bucket kFreeBucket = 0;
constexpr Bucket kHashBits = heap::kGranule - 1;
constexpr size_t kLeastBuckets = (kSmallMachine ? 1 : 2) * kPageSize / sizeof(Bucket);

PagedTable<Bucket>& table = state.cart.interned;

Bucket hash_bits(uint32_t hash) { return hash >> 27 & kHashBits; }
String* string_in(Bucket bucket) { return reinterpret_cast<String*>(bucket & ~kHashBits); }

size_t home_of(uint32_t hash) { return hash & (table.size - 1); }
size_t after(size_t at) { return (at + 1) & (table.size - 1); }

// The fewest buckets that hold this many strings well.
size_t buckets_needed(size_t count) { return kSmallMachine ? count + count / 3 + 1 : 2 * count; }
size_t size_for(size_t count) {
  return std::bit_ceil(std::max(buckets_needed(count), kLeastBuckets));
}

void add_at(size_t at, const String* string) {
  table.entries[at] = reinterpret_cast<Bucket>(string) | hash_bits(string->hash());
  ++table.count;
}

void add(const String* string) {
  size_t at = home_of(string->hash());
  while (table.entries[at] != kFreeBucket) {
    at = after(at);
  }
  add_at(at, string);
}

// Later entries that could have been placed in the gap move back, so no tombstone is needed.
void remove(const String* string) {
  const size_t mask = table.size - 1;
  size_t gap = home_of(string->hash());
  while (string_in(table.entries[gap]) != string) {
    gap = after(gap);
  }
  for (size_t at = after(gap); table.entries[at] != kFreeBucket; at = after(at)) {
    const size_t displacement = (at - home_of(string_in(table.entries[at])->hash())) & mask;
    if (displacement < ((at - gap) & mask)) continue;
    table.entries[gap] = table.entries[at];
    gap = at;
  }
  table.entries[gap] = kFreeBucket;
  --table.count;
}

// Visits, in memory order, the interned strings whose bit is set in `wanted` and clear in
// `unwanted`.
template <typename Visit>
void for_each_interned(heap::CellBits heap::Block::* wanted, heap::CellBits heap::Block::* unwanted,
                       Visit visit) {
  heap::for_each_block([&](heap::Block& block) {
    if (block.kind != CellKind::kString) return;
    const heap::CellBits skipped = unwanted == nullptr ? heap::CellBits() : block.*unwanted;
    (block.*wanted).for_each_not_in(skipped, [&](uint32_t index) {
      const auto* string = reinterpret_cast<const String*>(block.cell(index));
      if (!string->is_draft()) visit(string);
    });
  });
}

// Fills the table with the literals and the strings that have the given bit.
void rebuild(heap::CellBits heap::Block::* kept) {
  std::fill_n(table.entries, table.size, kFreeBucket);
  table.count = 0;
  for (const String* literal : running_chunk->strings) {
    if (literal->size() != 1) add(literal);
  }
  for_each_interned(kept, nullptr, add);
}

[[gnu::noinline]] void grow_for(size_t count) {
  const size_t size = size_for(count);
  std::byte* const memory = heap::take_pages(size * sizeof(Bucket), PageUse::kCart);
  if (memory == nullptr) {
    // The collection that was tried may have made room in the table itself.
    if (buckets_needed(table.count + 1) <= table.size) return;
    raise_out_of_pages();
  }
  pages::give_back(table.entries, table.size * sizeof(Bucket));
  table.entries = reinterpret_cast<Bucket*>(memory);
  table.size = size;
  rebuild(&heap::Block::in_use);
}

uint64_t word_at(std::string_view padded, size_t at) {
  uint64_t word = 0;
  std::memcpy(&word, padded.data() + at, sizeof word);
  return word;
}

// Most strings are so short that a call of `memcmp` would take longer than this.
bool are_equal(std::string_view padded, std::string_view other) {
  constexpr size_t kWord = sizeof(uint64_t);
  const size_t size = padded.size();
  if (size != other.size() || size - 1 >= 2 * kWord) return padded == other;
  const size_t last = (size - 1) / kWord * kWord;
  return word_at(padded, 0) == word_at(other, 0) && word_at(padded, last) == word_at(other, last);
}

}  // namespace

uint32_t String::hash_in_series(std::string_view padded) {
  uint64_t hash = padded.size();
  for (size_t at = 0; at < padded.size(); at += sizeof(uint64_t)) {
    hash = mix_hash(hash, word_at(padded, at));
  }
  return finish_hash(hash);
}

// Independent lanes let the multiplications overlap. The last block may overlap the one before.
uint32_t String::hash_of(std::string_view padded) {
  if (padded.size() < kLong) return hash_in_series(padded);
  uint64_t lanes[] = {padded.size(), 1, 2, 3, 4, 5};
  const auto mix_block = [&](size_t at) {
#pragma GCC unroll 6
    for (uint64_t& lane : lanes) {
      lane = mix_hash(lane, word_at(padded, at));
      at += sizeof(uint64_t);
    }
  };
  const size_t last = padded.size() - sizeof lanes;
  for (size_t at = 0; at < last; at += sizeof lanes) {
    mix_block(at);
  }
  mix_block(last);
  return finish_hash(std::accumulate(std::begin(lanes), std::end(lanes), uint64_t{0}, mix_hash));
}

String* String::intern() {
  if (size_ == 1) return from_byte(static_cast<uint8_t>(*bytes()));
  if (buckets_needed(table.count + 1) > table.size) grow_for(table.count + 1);
  const uint32_t hash = is_long() ? hash_of(text()) : hash_in_series(text());
  size_t at = home_of(hash);
  for (; table.entries[at] != kFreeBucket; at = after(at)) {
    if ((table.entries[at] & kHashBits) != hash_bits(hash)) continue;
    String* const known = string_in(table.entries[at]);
    if (known->hash_ == hash && are_equal(known->text(), text())) return known;
  }
  hash_ = hash;
  add_at(at, this);
  return this;
}

void String::trim(std::string_view kept) {
  const auto dropped = static_cast<uint32_t>(size_ - kept.size());
  std::memmove(bytes(), kept.data(), kept.size());
  if (constexpr size_t kWord = sizeof(uint64_t); dropped - 1 < kWord) {
    std::memset(bytes() + kept.size(), 0, kWord);  // One store, which may reach into the padding.
  } else {
    std::memset(bytes() + kept.size(), 0, dropped);
  }
  size_ -= dropped;
  hash_ += dropped;
}

String* String::from(std::string_view text) {
  if (text.size() == 1) return from_byte(static_cast<uint8_t>(text.front()));
  String* string = reserve(text.size());
  std::ranges::copy(text, string->bytes());
  return string->intern();
}

void String::intern_literals() { grow_for(running_chunk->strings.size() + 1); }

// Touching a bucket is a cache miss. So this either removes the dead strings or re-adds the living
// ones, whichever are fewer.
void String::forget_unmarked() {
  if (table.size == 0) return;
  size_t living = running_chunk->strings.size();
  heap::for_each_block([&](const heap::Block& block) {
    if (block.kind == CellKind::kString) living += block.marks.count();
  });
  if (2 * living > table.count) {
    for_each_interned(&heap::Block::in_use, &heap::Block::marks, remove);
    return;
  }
  // Room for as many as there were, garbage included: the next cycle will be similar.
  const size_t size = std::min(size_for(table.count + 1), table.size);
  pages::give_back(table.entries + size, (table.size - size) * sizeof(Bucket));
  table.size = size;
  rebuild(&heap::Block::marks);
}

}  // namespace cw::lua
