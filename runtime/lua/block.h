// The inside of the heap, which the allocator and the collector share.
//
// A block is aligned to its size and holds cells of one kind and one size, so masking an object's
// address finds its mark bit and its kind. An object too big to share a block has one to itself,
// as long as it needs. Sweeping is lazy: the allocator takes its runs from the `in_use` bits, and a
// dead object is not touched until its cell is handed out again.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/lua/heap.h"

namespace cw::lua::heap {

inline constexpr size_t kBlockSize = size_t{16} << 10;

class CellBits {
 public:
  bool test(uint32_t cell) const { return (words_[cell / 64] >> (cell % 64) & 1) != 0; }
  void set(uint32_t cell) { words_[cell / 64] |= uint64_t{1} << (cell % 64); }
  void set_range(uint32_t from, uint32_t to);
  // The first cell in [from, to) whose bit is `wanted`, or `to`.
  uint32_t find(bool wanted, uint32_t from, uint32_t to) const;
  uint32_t count() const;

 private:
  std::array<uint64_t, kBlockSize / kGranule / 64> words_{};
};

struct alignas(64) Block {
  CellKind kind = CellKind::kBytes;
  uint8_t size_class = 0;
  uint32_t cell_count = 0;       // Zero while the block is free.
  uint32_t cell_reciprocal = 0;  // 2^32 / cell_size, rounded up; zero for a block of one cell.
  uint32_t searched = 0;         // The allocator has handed out all the free cells below this.
  size_t cell_size = 0;
  Block* next = nullptr;
  CellBits in_use;
  CellBits marks;

  static Block* of(const void* object) {
    return reinterpret_cast<Block*>(reinterpret_cast<uintptr_t>(object) & ~(kBlockSize - 1));
  }

  std::byte* cell(uint32_t index) {
    return reinterpret_cast<std::byte*>(this + 1) + index * cell_size;
  }

  uint32_t index_of(const void* inside) const {
    const auto offset = reinterpret_cast<uintptr_t>(inside) - reinterpret_cast<uintptr_t>(this + 1);
    return static_cast<uint32_t>(uint64_t{offset} * cell_reciprocal >> 32);
  }
};

inline bool is_marked(const void* object) {
  const Block* block = Block::of(object);
  return block->marks.test(block->index_of(object));
}

// Whether the cell was not marked before.
inline bool mark(const void* object) {
  Block* block = Block::of(object);
  const uint32_t index = block->index_of(object);
  if (block->marks.test(index)) return false;
  block->marks.set(index);
  return true;
}

// Readies `find_cell` for the blocks that there are now.
void index_blocks();
// The cell in use that any word of a stack may point into, or null.
void* find_cell(uintptr_t address);
// Frees the cells not marked, and clears the marks.
void sweep();

// Frees everything, and sets the cap on objects and stacks together.
void reset(size_t limit);
// Stacks are not cells, but they count toward the limit and bring the next collection nearer.
void account_for_stack(ptrdiff_t bytes);
size_t bytes_with_stacks();
bool collection_wanted();
bool over_limit();

// Since the process started, for the profiler.
struct History {
  uint64_t collections = 0;
  uint64_t freed_bytes = 0;
};

inline History history;

}  // namespace cw::lua::heap
