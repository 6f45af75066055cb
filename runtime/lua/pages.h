// All the memory that the console takes: the heap, the stacks and the machine's buffers.
//
// It comes from the host's arena or, without one, from regions that the system hands out as they
// are needed. A region is a run of pages with a tag for each, so a page's use can be found from any
// address. Nothing moves, and a region is kept until the console is switched off, so a snapshot can
// be restored at the addresses that it was taken from.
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
  kLasting,  // Kept until the console is switched off.
  kCart,     // This and kBlock are kept until another cart starts.
  kBlock,
};

struct PagePlace {
  uint32_t region;
  uint32_t page;
};

struct PageState {
  // In each region, the pages from here on have never been used and have no tags yet.
  uint32_t frontiers[kMostRegions];
  // Where the next search starts, for runs of 1 page, 2 or 3, 4 to 7, and so on.
  PagePlace cursors[8];
  size_t used;
};

namespace pages {

// Whether `open` may be given no arena.
bool system_has_memory();
// The smallest arena that holds this many bytes of pages, wherever it starts.
size_t arena_size_for(size_t bytes);

// Starts with every page free. `arena` may be empty, if the system has memory.
void open(std::span<std::byte> arena);
void close();
bool has_arena();

// Whole pages, not zeroed; or null. It never collects.
std::byte* take(size_t bytes, PageUse use);
// The same for one page, but quicker.
std::byte* take_one(PageUse use);
// Takes the pages after a block as well, so that it has `new_bytes`. False if they are not free.
bool extend_block(void* start, size_t bytes, size_t new_bytes);
// Any pages of an earlier `take` may be given back, not only all of them.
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

// A large temporary stack. In an arena it is the longest free run, so nothing may be taken until it
// is returned.
std::span<std::byte> borrow_spare_room();
void return_spare_room(std::span<std::byte> room);

// Makes the regions outlast `close`, so that a snapshot's addresses stay valid. Returns a
// fingerprint of the regions, which `still_has_regions` checks.
uint64_t pin_regions();
bool still_has_regions(uint64_t pinned);
void transfer(Transfer& transfer);

}  // namespace pages
}  // namespace cw::lua
