// Allocation from a heap that is marked and swept, and never moves an object.
//
// A cell comes zeroed, by bumping a pointer through a run of free cells of its kind and size.
// Allocating never collects: it asks for a collection at the next poll. So the runtime may hold
// objects anywhere, unrooted, until it next polls, flips or calls Lua code, and even then the
// fiber's own stack is a root.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/lua/value.h"

namespace cw::lua {

// Says how the collector traces a cell.
enum class CellKind : uint8_t { kBytes, kValues, kTable, kClosure, kCoroutine };

namespace heap {

inline constexpr size_t kKindCount = 5;
inline constexpr size_t kGranule = 16;
inline constexpr size_t kLargestQuickCell = 256;
inline constexpr size_t kSizeClassCount = 32;

struct FreeRun {
  std::byte* next;
  std::byte* end;
};

inline FreeRun free_runs[kKindCount][kSizeClassCount];

[[gnu::returns_nonnull]] void* allocate_slowly(CellKind kind, size_t bytes);

// `bytes` is not zero. Raises "out of memory" rather than fail.
inline void* allocate(CellKind kind, size_t bytes) {
  if (bytes <= kLargestQuickCell) [[likely]] {
    const size_t granules = (bytes + kGranule - 1) / kGranule;
    FreeRun& run = free_runs[static_cast<size_t>(kind)][granules - 1];
    if (run.next != run.end) [[likely]] {
      std::byte* cell = run.next;
      run.next += granules * kGranule;
      return cell;
    }
  }
  return allocate_slowly(kind, bytes);
}

inline Value* allocate_values(size_t count) {
  return static_cast<Value*>(allocate(CellKind::kValues, count * sizeof(Value)));
}

// The cart's objects, garbage included. Stacks count toward the limit, but not here.
size_t bytes_in_use();

// A full collection, now. Only for a builtin that holds no object but on its own stack.
void collect();

}  // namespace heap

// Keeps one value alive from static storage. It is nil again when another chunk starts.
class Root {
 public:
  Root() noexcept : next_(first_) { first_ = this; }
  Root(const Root&) = delete;
  Root& operator=(const Root&) = delete;

  Value get() const { return value_; }
  void set(Value value) { value_ = value; }

  static Root* first() { return first_; }
  Root* next() const { return next_; }

 private:
  static inline Root* first_ = nullptr;
  Root* next_;
  Value value_;
};

// Numbers an object when it is first hashed or printed, so that nothing depends on an address.
uint32_t serial_number(Value object);

}  // namespace cw::lua
