// The heap's internals, which the allocator and the collector share.
//
// A block is a page of cells of one kind and one size, so masking an object's address finds its
// mark bit and its kind. An object too big to share a block has one to itself, of as many pages as
// it needs. Sweeping is lazy: the allocator finds runs of free cells from the `in_use` bits, and a
// dead object is not touched until its cell is handed out again.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "runtime/lua/heap.h"

namespace cw::lua::heap {

class CellBits {
 public:
  using Word = uintptr_t;
  static constexpr uint32_t kWordBits = 8 * sizeof(Word);
  static constexpr uint32_t kWordCount = kPageSize / kGranule / kWordBits;

  static CellBits below(uint32_t end) {
    CellBits bits;
    for (uint32_t word = 0; word < kWordCount; ++word) {
      const Word if_last = word == end / kWordBits ? bit(end) - 1 : 0;
      bits.words_[word] = word < end / kWordBits ? ~Word{0} : if_last;
    }
    return bits;
  }

  bool test(uint32_t cell) const { return (words_[cell / kWordBits] & bit(cell)) != 0; }
  void set(uint32_t cell) { words_[cell / kWordBits] |= bit(cell); }
  void clear(uint32_t cell) { words_[cell / kWordBits] &= ~bit(cell); }
  void set_range(uint32_t from, uint32_t to);
  // The first cell in [from, to) whose bit is `wanted`, or `to`.
  uint32_t find(bool wanted, uint32_t from, uint32_t to) const;
  uint32_t count() const;

  // Visits the cells that are set here and not in `others`, reading each word once.
  template <typename Visit>
  [[gnu::always_inline]] void for_each_not_in(const CellBits& others, Visit visit) const {
    for (uint32_t word = 0; word < kWordCount; ++word) {
      for (Word left = words_[word] & ~others.words_[word]; left != 0; left &= left - 1) {
        visit(word * kWordBits + static_cast<uint32_t>(std::countr_zero(left)));
      }
    }
  }

 private:
  static Word bit(uint32_t cell) { return Word{1} << (cell % kWordBits); }

  Word words_[kWordCount] = {};
};

struct alignas(kGranule) Block {
  CellKind kind = CellKind::kBytes;
  uint8_t cell_count = 0;
  // The allocator has handed out every free cell below this index.
  uint8_t searched = 0;
  // Only the collector uses these two.
  bool is_listed : 1 = false;
  bool has_weak_table : 1 = false;
  uint32_t cell_reciprocal = 0;  // 2^kReciprocalBits / cell_size, rounded up; zero for one cell.
  size_t cell_size = 0;
  Block* next = nullptr;
  CellBits marks = {};
  CellBits in_use = {};

  // Enough to divide any offset in a page exactly, and few enough for a 32-bit product.
  static constexpr int kReciprocalBits = 23;

  static Block* of(const void* object) {
    return reinterpret_cast<Block*>(reinterpret_cast<uintptr_t>(object) & ~(kPageSize - 1));
  }

  std::byte* cell(uint32_t index) {
    return reinterpret_cast<std::byte*>(this + 1) + index * cell_size;
  }

  uint32_t index_of(const void* inside) const {
    const auto offset = reinterpret_cast<uintptr_t>(inside) - reinterpret_cast<uintptr_t>(this + 1);
    return static_cast<uint32_t>(offset) * cell_reciprocal >> kReciprocalBits;
  }
};

template <typename Visit>
void for_each_block(Visit visit) {
  pages::for_each_block(
      [](std::byte* block, void* context) {
        (*static_cast<Visit*>(context))(*reinterpret_cast<Block*>(block));
      },
      &visit);
}

inline bool is_marked(const void* object) {
  const Block* block = Block::of(object);
  return block->marks.test(block->index_of(object));
}

// Marks a cell without tracing it, so the cell must refer to no other.
inline void mark(const void* object) {
  Block* block = Block::of(object);
  block->marks.set(block->index_of(object));
}

// Call this before marking. The cells that are left in a run count as live, so a stray word on a
// stack may have one traced.
void zero_free_runs();
// The live cell that holds `address`, or null. It takes any word found on a stack.
void* find_cell(uintptr_t address);
// Frees the cells not marked, and clears the marks.
void sweep();

// The cap on objects and stacks together.
void set_limit(size_t limit);
// Call this before allocating `bytes` more. It asks for a collection if one is due, and raises an
// error if the heap would be far past its limit.
void admit(size_t bytes);
size_t bytes_with_stacks();
bool collection_wanted();
bool over_limit();

}  // namespace cw::lua::heap
