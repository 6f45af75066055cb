#include "runtime/lua/string_table.h"

#include <algorithm>

#include "runtime/lua/block.h"
#include "runtime/lua/chunk.h"

namespace cw::lua::string_table {
namespace {

constexpr size_t kLeastPages = kSmallMachine ? 1 : 2;
constexpr size_t kGroupBytes = sizeof(Tags) + Tags::kCount * sizeof(String*);

size_t buckets_in(size_t pages) { return pages * kPageSize / kGroupBytes * Tags::kCount; }
size_t pages_in_use() { return pages_for(group_count() * kGroupBytes); }

size_t pages_to_hold(size_t count) {
  size_t pages = kLeastPages;
  while (buckets_in(pages) < buckets_needed(count)) {
    pages += (pages + 1) / 2;
  }
  return pages;
}

size_t distance(size_t from, size_t to) { return to - from + (to < from ? group_count() : 0); }

struct Place {
  size_t group;
  size_t in_group;
};

Place place_of(const String* string) {
  for (size_t group = home_of(string->hash());; group = after(group)) {
    for (Buckets left = tags_of(group).with_hash(string->hash()); left != 0; left &= left - 1) {
      if (bucket(group, first_of(left)) == string) return {group, first_of(left)};
    }
  }
}

// A later string that went past the gap moves back to it, so no tombstone is needed.
void remove(const String* string) {
  Place gap = place_of(string);
  for (size_t group = gap.group; tags_of(group).free() == 0;) {
    group = after(group);
    for (Buckets left = tags_of(group).taken(); left != 0; left &= left - 1) {
      String* const later = bucket(group, first_of(left));
      if (distance(home_of(later->hash()), group) < distance(gap.group, group)) continue;
      bucket(gap.group, gap.in_group) = later;
      tags_of(gap.group).release(gap.in_group);
      tags_of(gap.group).take(gap.in_group, later->hash());
      gap = {group, first_of(left)};
      break;
    }
  }
  tags_of(gap.group).release(gap.in_group);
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
      auto* const string = reinterpret_cast<String*>(block.cell(index));
      if (!string->is_draft()) visit(string);
    });
  });
}

// Fills the table with the literals and the strings that have the given bit.
void rebuild(size_t pages, heap::CellBits heap::Block::* kept) {
  table.size = buckets_in(pages);
  table.count = 0;
  std::fill_n(&tags_of(0), group_count(), Tags());
  for (const String* literal : running_chunk->strings) {
    if (literal->size() != 1) add(value_of(*literal).string());
  }
  for_each_interned(kept, nullptr, add);
}

}  // namespace

void grow_for(size_t count) {
  const size_t pages = pages_to_hold(count);
  std::byte* const memory = heap::take_pages(pages * kPageSize, PageUse::kCart);
  if (memory == nullptr) {
    // The collection that was tried may have made room in the table itself.
    if (buckets_needed(table.count + 1) <= table.size) return;
    raise_out_of_pages();
  }
  pages::give_back(static_cast<void*>(table.entries), pages_in_use() * kPageSize);
  table.entries = reinterpret_cast<String**>(memory);
  rebuild(pages, &heap::Block::in_use);
}

void add_literals() { grow_for(running_chunk->strings.size() + 1); }

// Touching a bucket is a cache miss. So this either removes the dead strings or re-adds the living
// ones, whichever are fewer.
void forget_unmarked() {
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
  const size_t kept = std::min(pages_to_hold(table.count + 1), pages_in_use());
  pages::give_back(reinterpret_cast<std::byte*>(table.entries) + kept * kPageSize,
                   (pages_in_use() - kept) * kPageSize);
  rebuild(kept, &heap::Block::marks);
}

}  // namespace cw::lua::string_table
