// The stacks that the cart and its coroutines run on.
//
// A fiber is a chain of small, pooled segments. A call that finds too little room in its segment
// continues on a fresh one, so a coroutine is cheap and yet recursion is limited only by memory.
// There is no guard page: stack.h describes the checks.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/lua/context.h"
#include "runtime/lua/target.h"

namespace cw::lua {

// The longest chain of nested calls with no stack check.
inline constexpr uint32_t kDeepestUnchecked = 5;

inline constexpr size_t kCacheLine = 64;

// A reference to a callable, to be run on another stack. It does not own the callable.
class Job {
 public:
  constexpr Job() = default;
  constexpr explicit Job(void (*run)(void*)) : run_(run) {}
  template <typename Callable>
  explicit Job(Callable* callable)
      : run_([](void* data) { (*static_cast<Callable*>(data))(); }), data_(callable) {}

  explicit operator bool() const { return run_ != nullptr; }
  void operator()() const { run_(data_); }

 private:
  void (*run_)(void*) = nullptr;
  void* data_ = nullptr;
};

// A segment's header, which lies at the top of the segment's memory, above the stack.
struct alignas(16) Segment {
  Context context;
  uintptr_t limit;  // A stack check fails below this address.
  // What the next resume read, the last time that this segment was resumed. It may be stale.
  std::array<const void*, kSmallMachine ? 0 : 4> needed_next;
  Segment* below;  // The next in its fiber, or in the pool.
  std::byte* memory;
  uint32_t doublings;  // Its size is the smallest size << doublings.
  Job job;
};

// A zeroed Fiber has no stack.
class Fiber {
 public:
  // Must be called before any other use. Every segment will keep `reserve` bytes below its limit.
  static void set_up(size_t reserve);
  // The size of a segment with this much room above that reserve.
  static size_t segment_size(size_t reserve, size_t room);

  // The next `enter` runs `job`, which must leave by entering another fiber. False if there is no
  // memory even after a collection.
  [[nodiscard]] bool prepare(Job job, size_t room);
  // Leaves the running fiber for this one, and returns when that is entered again.
  void enter();
  // Gives back the stack of a fiber that is not running.
  void release();

  Segment* top() const { return top_; }

  // Runs `job` on the running fiber, but on a segment with at least this much room.
  static void run_on_fresh_segment(size_t room, Job job);
  // Called on the host's stack. Runs `job` with `memory` as its stack, and no stack limit, until
  // the job enters the host's fiber.
  static void run_on(std::span<std::byte> memory, Job job);

  static Fiber& host();
  static Fiber& running();
  static void free_pool();

 private:
  Segment* top_;
};

struct FiberState {
  uintptr_t stack_limit;  // The running segment's.
  Fiber* running;
  Segment* running_segment;
  Segment* last_resumed;
  Fiber host;
  size_t reserve;
  Segment* pool[4];  // By doublings. Larger segments are not kept.
  Segment host_segment;
};

}  // namespace cw::lua
