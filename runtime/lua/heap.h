// Allocation from a heap that is marked and swept, and never moves an object.
//
// A cell is taken by bumping a pointer through a run of free cells of its kind and size. Most kinds
// come zeroed.
//
// Allocating asks for a collection at the next poll, and collects at once only if no page is left.
// That collection keeps all that the stacks, `spill` and weak tables refer to. So an object in a
// C++ local needs no rooting, but one that only a field of `state` points to may be freed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "runtime/lua/cells.h"
#include "runtime/lua/state.h"
#include "runtime/lua/value.h"

namespace cw::lua {
namespace heap {

// A constructor writes most of its table at once, so it is quicker for it to zero the rest itself.
// That takes more code.
constexpr bool comes_zeroed(CellKind kind) { return kSmallMachine || kind != CellKind::kTable; }

[[gnu::returns_nonnull, gnu::assume_aligned(kGranule)]] void* allocate_slowly(CellKind kind,
                                                                              size_t bytes);

// A cell of up to kLargestQuickCell bytes from the run that is in use, or null if that is spent.
inline void* take_free_cell(CellKind kind, size_t bytes) {
  const size_t granules = (bytes + kGranule - 1) / kGranule;
  FreeRun& run = state.cart.heap.free_runs[static_cast<size_t>(kind)][granules - 1];
  if (run.next == run.end) [[unlikely]] {
    return nullptr;
  }
  std::byte* const cell = std::exchange(run.next, run.next + granules * kGranule);
  if (cell == nullptr) __builtin_unreachable();
  return __builtin_assume_aligned(cell, kGranule);
}

// `bytes` is not zero. Raises "out of memory" rather than fail.
inline void* allocate(CellKind kind, size_t bytes) {
  void* const cell = bytes <= kLargestQuickCell ? take_free_cell(kind, bytes) : nullptr;
  if (cell != nullptr) [[likely]] {
    return cell;
  }
  return allocate_slowly(kind, bytes);
}

inline Value* allocate_values(size_t count) {
  return static_cast<Value*>(allocate(CellKind::kValues, count * sizeof(Value)));
}

// Enlarges a cell to `bytes`, and zeroes what is new. False unless the cell has pages to itself,
// and those after them are free.
bool grow_in_place(void* cell, size_t bytes);

// As `pages::take`, but it collects before it gives up.
std::byte* take_pages(size_t bytes, PageUse use);

// The cart's objects, garbage included. Stacks count toward the limit, but not here.
size_t bytes_in_use();

// Collects now. The calling builtin must hold its objects on the stack, and none in `spill`.
void collect();

}  // namespace heap

// Numbers an object when it is first hashed or printed, so that nothing depends on an address.
uint32_t serial_number(Value object);

}  // namespace cw::lua
