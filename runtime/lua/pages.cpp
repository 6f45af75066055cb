#include "runtime/lua/pages.h"

#include <algorithm>
#include <bit>

#include "runtime/lua/golden_ratio.h"
#include "runtime/lua/sanitizer.h"
#include "runtime/lua/state.h"
#include "runtime/lua/system_memory.h"
#include "runtime/lua/transfer.h"

namespace cw::lua::pages {
namespace {

// A PageUse. For each later page of a block, its distance from the block's first page is added.
using Tag = uint32_t;

constexpr Tag kFree = static_cast<Tag>(PageUse::kFree);
constexpr Tag kBlockStart = static_cast<Tag>(PageUse::kBlock);

constexpr size_t kLeastRegion = size_t{2} << 20;
// The size of `borrow_spare_room`. Untouched pages cost nothing, except under WebAssembly.
constexpr size_t kSpareRoom = sizeof(void*) == 8 ? size_t{64} << 20 : size_t{4} << 20;

struct Region {
  std::byte* memory;  // The start, before alignment.
  Tag* tags;
  std::byte* first_page;
  uint32_t page_count;

  std::byte* page(size_t index) const { return first_page + index * kPageSize; }
  size_t index_of(uintptr_t address) const {
    return (address - reinterpret_cast<uintptr_t>(first_page)) / kPageSize;
  }
};

// This belongs to the process and not to the console, so no snapshot holds it.
struct Regions {
  Region list[kMostRegions];
  uint32_t count;
  bool is_pinned;
} system_regions, arena_region;

Regions* regions = &system_regions;

PageState& books = state.pages;

std::byte* align_up(std::byte* address, size_t alignment) {
  return address + (0 - reinterpret_cast<uintptr_t>(address)) % alignment;
}

Region lay_out(std::span<std::byte> memory) {
  const size_t most = std::min<size_t>(memory.size() / (kPageSize + sizeof(Tag)), INT32_MAX);
  if (most < 2) return {};
  std::byte* const tags = align_up(memory.data(), alignof(Tag));
  std::byte* const first_page = align_up(tags + most * sizeof(Tag), kPageSize);
  const size_t fitting =
      static_cast<size_t>(memory.data() + memory.size() - first_page) / kPageSize;
  return {memory.data(), reinterpret_cast<Tag*>(tags), first_page,
          static_cast<uint32_t>(std::min(most, fitting))};
}

size_t total_pages() {
  size_t total = 0;
  for (uint32_t region = 0; region < regions->count; ++region) {
    total += regions->list[region].page_count;
  }
  return total;
}

// Each is half as large as all those before it, so that there are few.
bool add_region(size_t bytes) {
  if (!kHasSystemMemory || has_arena() || regions->count == kMostRegions) return false;
  for (const size_t wanted :
       {std::max({bytes, kLeastRegion, total_pages() / 2 * kPageSize}), bytes}) {
    const size_t size = arena_size_for(wanted);
    auto* memory = static_cast<std::byte*>(take_system_memory(size));
    if (memory == nullptr) continue;
    regions->list[regions->count++] = lay_out({memory, size});
    return true;
  }
  return false;
}

void free_system_regions() {
  for (uint32_t region = 0; region < system_regions.count; ++region) {
    give_back_system_memory(system_regions.list[region].memory);
  }
  system_regions = {};
}

#if defined(CW_HAS_OPERATING_SYSTEM) && !defined(CW_ARENA_ONLY) && !defined(__APPLE__)
// A libretro core may be unloaded while its frontend lives on. This is left out on Apple's systems,
// where it would need `atexit` and the library is never unloaded.
[[gnu::destructor]] void free_pinned_regions() {
  if (books.used == 0) free_system_regions();
}
#endif

// Moves `place` on to the first run of `count` free pages. False if there is none.
bool find_run(PagePlace& place, uint32_t count) {
  for (; place.region < regions->count; place = {place.region + 1, 0}) {
    const Region& region = regions->list[place.region];
    const uint32_t frontier = books.frontiers[place.region];
    uint32_t end = place.page;
    while (end < frontier && end - place.page < count) {
      if (region.tags[end++] != kFree) place.page = end;
    }
    if (count <= region.page_count - place.page) return true;
  }
  return false;
}

[[gnu::always_inline]] inline std::byte* claim(PagePlace place, uint32_t count, PageUse use) {
  const Region& region = regions->list[place.region];
  for (uint32_t i = 0; i < count; ++i) {
    region.tags[place.page + i] = static_cast<Tag>(use) + (use == PageUse::kBlock ? i : 0);
  }
  books.frontiers[place.region] = std::max(books.frontiers[place.region], place.page + count);
  books.used += count;
  sanitizer::forget_frames(region.page(place.page), count * kPageSize);
  return region.page(place.page);
}

// The region with a tag for the address, or null.
const Region* region_around(uintptr_t address) {
  for (uint32_t number = regions->count; number-- > 0;) {
    const Region& region = regions->list[number];
    if (region.index_of(address) < books.frontiers[number]) return &region;
  }
  return nullptr;
}

std::span<std::byte> longest_free_run() {
  const Region& region = arena_region.list[0];
  std::span<std::byte> longest;
  size_t start = 0;
  for (size_t page = 0; page <= books.frontiers[0]; ++page) {
    const bool is_last = page == books.frontiers[0];
    if (!is_last && region.tags[page] == kFree) continue;
    const std::span<std::byte> run(region.page(start),
                                   region.page(is_last ? region.page_count : page));
    if (run.size() > longest.size()) longest = run;
    start = page + 1;
  }
  return longest;
}

// A fingerprint of the first `count` regions: a hash of their places and sizes, with the count in
// its low byte.
uint64_t describe_regions(uint32_t count) {
  uint64_t hash = has_arena() ? 1 : 0;
  for (const Region& region : std::span(regions->list, count)) {
    hash = (std::rotl(hash, 29) ^ reinterpret_cast<uintptr_t>(region.tags)) * kGoldenRatio64;
    hash = (std::rotl(hash, 29) ^ region.page_count) * kGoldenRatio64;
  }
  return (hash & ~uint64_t{UINT8_MAX}) | count;
}

}  // namespace

bool system_has_memory() { return kHasSystemMemory; }
bool has_arena() { return regions == &arena_region; }

size_t arena_size_for(size_t bytes) { return (pages_for(bytes) + 2) * (kPageSize + sizeof(Tag)); }

void open(std::span<std::byte> arena) {
  books = {};
  regions = arena.data() == nullptr ? &system_regions : &arena_region;
  arena_region.list[0] = lay_out(arena);
  arena_region.count = 1;
}

void close() {
  for (uint32_t region = 0; region < regions->count; ++region) {
    sanitizer::forget_frames(regions->list[region].first_page, books.frontiers[region] * kPageSize);
  }
  if (!system_regions.is_pinned) free_system_regions();
  regions = &system_regions;
  books = {};
}

std::byte* take(size_t bytes, PageUse use) {
  constexpr uint64_t kLargest = std::min<uint64_t>(SIZE_MAX / 2, uint64_t{1} << 40);
  if (bytes > kLargest) return nullptr;
  const auto count = static_cast<uint32_t>(pages_for(bytes));
  const size_t band = std::min<size_t>(std::bit_width(count), std::size(books.cursors)) - 1;
  PagePlace& cursor = books.cursors[band];
  if (!find_run(cursor, count)) {
    cursor = {};
    if (!find_run(cursor, count) && !(add_region(bytes) && find_run(cursor, count))) return nullptr;
  }
  return claim(cursor, count, use);
}

std::byte* take_one(PageUse use) {
  PagePlace& cursor = books.cursors[0];
  if (cursor.region < regions->count) {
    const Region& region = regions->list[cursor.region];
    for (uint32_t page = cursor.page; page < books.frontiers[cursor.region]; ++page) {
      if (region.tags[page] != kFree) continue;
      cursor.page = page + 1;
      return claim({cursor.region, page}, 1, use);
    }
  }
  return take(kPageSize, use);
}

bool extend_block(void* start, size_t bytes, size_t new_bytes) {
  const auto address = reinterpret_cast<uintptr_t>(start);
  const Region& region = *region_around(address);
  const PagePlace place = {static_cast<uint32_t>(&region - regions->list),
                           static_cast<uint32_t>(region.index_of(address))};
  const size_t end = place.page + pages_for(new_bytes);
  if (end > region.page_count) return false;
  const size_t tagged_end = std::min<size_t>(end, books.frontiers[place.region]);
  for (size_t page = place.page + pages_for(bytes); page < tagged_end; ++page) {
    if (region.tags[page] != kFree) return false;
  }
  books.used -= pages_for(bytes);
  claim(place, static_cast<uint32_t>(pages_for(new_bytes)), PageUse::kBlock);
  return true;
}

void give_back(void* start, size_t bytes) {
  if (bytes == 0) return;
  const auto address = reinterpret_cast<uintptr_t>(start);
  const Region& region = *region_around(address);
  Tag* const tags = region.tags + region.index_of(address);
  tags[0] = kFree;
  if (bytes > kPageSize) std::fill_n(tags, pages_for(bytes), kFree);
  books.used -= pages_for(bytes);
}

void give_back_carts_pages() {
  for (uint32_t region = 0; region < regions->count; ++region) {
    for (Tag& tag : std::span(regions->list[region].tags, books.frontiers[region])) {
      if (tag <= static_cast<Tag>(PageUse::kLasting)) continue;
      tag = kFree;
      --books.used;
    }
  }
  rewind_search();
}

size_t free_bytes() { return has_arena() ? (total_pages() - books.used) * kPageSize : SIZE_MAX; }
size_t used_bytes() { return books.used * kPageSize; }

std::byte* block_around(uintptr_t address) {
  const Region* region = region_around(address);
  if (region == nullptr) return nullptr;
  const size_t index = region->index_of(address);
  const Tag tag = region->tags[index];
  return tag < kBlockStart ? nullptr : region->page(index - (tag - kBlockStart));
}

void for_each_block(void (*visit)(std::byte* block, void* context), void* context) {
  for (uint32_t number = 0; number < regions->count; ++number) {
    const Region& region = regions->list[number];
    for (uint32_t page = 0; page < books.frontiers[number]; ++page) {
      if (region.tags[page] == kBlockStart) visit(region.page(page), context);
    }
  }
}

void rewind_search() { std::ranges::fill(books.cursors, PagePlace{}); }

std::span<std::byte> borrow_spare_room() {
  if (has_arena()) return longest_free_run();
  auto* room = static_cast<std::byte*>(take_system_memory(kSpareRoom));
  return {room, room == nullptr ? 0 : kSpareRoom};
}

void return_spare_room(std::span<std::byte> room) {
  if (!has_arena()) give_back_system_memory(room.data());
}

uint64_t pin_regions() {
  regions->is_pinned = true;
  return describe_regions(regions->count);
}

bool still_has_regions(uint64_t pinned) {
  const auto count = static_cast<uint8_t>(pinned);
  return count <= regions->count && describe_regions(count) == pinned;
}

// The frontiers have been transferred already, with the rest of the state.
void transfer(Transfer& transfer) {
  for (uint32_t number = 0; number < regions->count; ++number) {
    const Region& region = regions->list[number];
    const std::span<Tag> tags(region.tags, books.frontiers[number]);
    transfer.objects(tags);
    sanitizer::forget_frames(region.first_page, tags.size() * kPageSize);
    for (size_t page = 0; page < tags.size(); ++page) {
      if (tags[page] != kFree) transfer.bytes(region.page(page), kPageSize);
    }
  }
}

}  // namespace cw::lua::pages
