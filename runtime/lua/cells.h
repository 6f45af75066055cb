// The kinds and sizes of the heap's cells.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/lua/pages.h"

namespace cw::lua {

// The kind tells the collector how to trace a cell.
enum class CellKind : uint8_t { kBytes, kString, kValues, kTable, kClosure, kCoroutine };

namespace heap {

struct Block;

inline constexpr size_t kKindCount = static_cast<size_t>(CellKind::kCoroutine) + 1;
inline constexpr size_t kGranule = 16;

// A "quick" cell is small enough for the inline allocator, and has a size class for each multiple
// of the granule. Larger cells have a class for each number of them that fits in a page, down to
// two.
inline constexpr size_t kLargestQuickCell = 256;
inline constexpr size_t kQuickClassCount = kLargestQuickCell / kGranule;
inline constexpr size_t kSizeClassCount = kQuickClassCount + kPageSize / kLargestQuickCell - 2;

struct FreeRun {
  std::byte* next;
  std::byte* end;
};

}  // namespace heap
}  // namespace cw::lua
