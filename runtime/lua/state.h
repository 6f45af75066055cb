// All the mutable state of the Lua runtime, apart from its pages and the running chunk's globals.
//
// It is one plain value at a fixed address, and starts as all zeros. So starting afresh cannot miss
// a field, a snapshot is a copy, and compiled code reaches a field with no pointer to follow. No
// other file here or in stdlib/ may keep anything from one call to the next, except for the list of
// regions in pages.cpp. Each part is explained in the header that is named above it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "runtime/lua/cells.h"
#include "runtime/lua/fiber.h"
#include "runtime/lua/pages.h"
#include "runtime/lua/target.h"
#include "runtime/lua/value.h"

namespace cw::lua {

struct Chunk;
struct Frame;
struct KnownSeed;
struct SingleBytes;
struct Transition;

// cycles.h
struct CycleState {
  // Distinct types, so that the C++ compiler knows that a store into a table cannot alias them.
  enum class Counter : intptr_t {};
  enum class Total : int64_t {};

  Counter left;
  bool safepoint_requested;
  Total system;
  int64_t spent_at_zero;
  int64_t deadline;
};

// call.h
inline constexpr uint32_t kShortList = 32;

struct CallState {
  Value spill[kShortList];
  Value* long_list;
  uint32_t long_list_capacity;
  Closure* pending_callee;
  // The values in transit between two coroutines.
  uint32_t passed_count;
  Value passed_first;
  alignas(heap::kGranule) std::byte stand_in_tables[2][3 * heap::kGranule];
};

// inheritance.h
struct InheritedSlot {
  uint64_t key;
  const Value* slot;
};

inline constexpr uint32_t kInheritedSlotCount = kSmallMachine ? 128 : 512;
inline constexpr uint32_t kMostClassConstants = 64;

struct InheritanceState {
  bool has_entries;
  InheritedSlot slots[kInheritedSlotCount];
  uint32_t constant_count;
  Value* constants[kMostClassConstants];  // The slots that hold one.
};

// memo.h
struct Memo {
  using Operands = std::array<Value, 3>;

  Operands operands;
  Value result;
};

inline constexpr uint32_t kMemoCount = kSmallMachine ? 1 : 1024;

struct MemoState {
  bool has_entries;
  Memo places[kMemoCount];
};

// stdlib/seeds.cpp
struct SeedState {
  uint32_t uses;
  KnownSeed* known;
};

// heap.h and block.h
struct HeapState {
  heap::FreeRun free_runs[heap::kKindCount][heap::kSizeClassCount];
  heap::Block* blocks_with_room[heap::kKindCount][heap::kSizeClassCount];
  size_t object_bytes;
  size_t stack_bytes;
  size_t next_collection;
  size_t limit;
  uint64_t collected_bytes;  // The total heap size over all collections.
  uint32_t last_serial;
  bool is_reporting_shortage;
};

// An open-addressed table in pages of its own.
template <typename Entry>
struct PagedTable {
  Entry* entries;
  size_t size;
  size_t count;
};

// stack.h
struct StackState {
  size_t largest_frames[kDeepestUnchecked + 1];
  std::span<std::byte> measuring_room;
  uintptr_t measured_from;
  size_t measured_bytes;
};

// execution.h
enum class Stop : uint8_t { kFinished, kFailed, kOutOfCycles, kSuspended };

struct ExecutionState {
  Fiber cart_fiber;
  Fiber* paused_fiber;
  Job host_job;
  Stop last_stop;
  const char* failure_report;
  char short_report[256];  // Used if no page is free for the full report.
};

// Values that the runtime and the builtins keep alive.
enum class Root : uint8_t {
  kOutOfMemoryMessage,
  kBuiltinValues,
  kNextFunction,
  kInextFunction,
  kLastMenuSlot,
  kMenuCallbacks,  // The first of kMenuCallbackCount.
};

inline constexpr size_t kMenuCallbackCount = 5;

// What lasts as long as one run of one cart.
struct CartState {
  const Frame* builtin_frame;
  const Chunk* chunk;
  const SingleBytes* single_bytes;
  Coroutine* running_coroutine;
  Coroutine* started_coroutines;
  uint32_t next_hint;
  FiberState fibers;
  CallState calls;
  HeapState heap;
  PagedTable<String*> interned;
  PagedTable<Transition> transitions;
  StackState stack;
  ExecutionState execution;
  Value roots[static_cast<size_t>(Root::kMenuCallbacks) + kMenuCallbackCount];
  InheritanceState inheritance;
  MemoState memos;
  SeedState seeds;
};

// For the profiler.
struct History {
  uint64_t collections;
  uint64_t freed_bytes;
};

struct State {
  CycleState cycles;
  CartState cart;
  PageState pages;
  History history;
};

static_assert(std::is_trivially_copyable_v<State>);

CW_NEARBY extern constinit State state;

inline Value& root(Root which, size_t offset = 0) {
  return state.cart.roots[static_cast<size_t>(which) + offset];
}

}  // namespace cw::lua
