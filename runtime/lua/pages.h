// All the memory that the console takes: the heap, the stacks and the machine's buffers.
//
// It comes from the host's arena or, without one, from regions that the system hands out as they
// are needed. A region is a run of pages with a tag for each, so a page's use can be found from any
// address. Nothing moves, and a region is kept until the power goes off, so a snapshot can be put
// back just where it was taken from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/lua/target.h"

namespace cw::lua {

class Transfer;

inline constexpr size_t kPageSize = kSmallMachine ? 1024 : 4096;
inline constexpr size_t kMostRegions = kSmallMachine ? 1 : 40;

constexpr size_t pages_for(size_t bytes) { return (bytes + kPageSize - 1) / kPageSize; }

enum class PageUse : uint8_t {
  kFree,
  kLasting,  // Until the power goes off.
  kCart,     // Until another cart starts, as is the next.
  kBlock,
};

struct PagePlace {
  uint32_t region;
  uint32_t page;
};

struct PageState {
  // In each region, the pages from here on have never been used and have no tags yet.
  uint32_t frontiers[kMostRegions];
  // Where the search goes on, for runs of 1 page, 2 or 3, 4 to 7, and so on.
  PagePlace cursors[8];
  size_t used;
};

namespace pages {

// Whether `open` may be given no arena.
bool system_has_memory();
// The smallest arena that holds this many bytes of pages, wherever it starts.
size_t arena_size_for(size_t bytes);

// Begins with every page free. Until then, and after `close`, there is no arena.
void open(std::span<std::byte> arena);
void close();
bool has_arena();

// Whole pages, not zeroed; or null. It never collects.
std::byte* take(size_t bytes, PageUse use);
// Any part of what was taken may go back.
void give_back(void* start, size_t bytes);
void give_back_carts_pages();

// What is left of the arena, or SIZE_MAX without one.
size_t free_bytes();
size_t used_bytes();

// The start of the block that holds an address, or null. Any number may be given.
std::byte* block_around(uintptr_t address);
// Visits the blocks in the order of their memory. Each may be given back as it is visited.
void for_each_block(void (*visit)(std::byte* block, void* context), void* context);
// Has later searches begin with the lowest page, which keeps the high ones free for long runs.
void rewind_search();

// Room for a stack that is only used before anything else is taken: all that can be had, in reason.
std::span<std::byte> borrow_spare_room();
void return_spare_room(std::span<std::byte> room);

// For snapshots. From the first call on, the regions outlast `close`, so that their addresses stay
// ours. The number returned stands for them, and `still_has_regions` checks it.
uint64_t pin_regions();
bool still_has_regions(uint64_t pinned);
void transfer(Transfer& transfer);

}  // namespace pages
}  // namespace cw::lua
