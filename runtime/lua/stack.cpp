#include "runtime/lua/stack.h"

namespace cw::lua {
namespace {

StackState& stack = state.cart.stack;

// What a check's own wrappers and the switch to a fresh segment may take.
constexpr size_t kCheckStack = kRuntimeStack / 4;

}  // namespace

[[gnu::noinline]] uintptr_t address_of_next_frame() {
  return reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
}

void run_on_fresh_segment(size_t frame_bytes, Job job) {
  // With room to spare, or the callee's own check would send it on to yet another segment.
  const size_t room = frame_bytes + stack.largest_frames[0] + kCheckStack;
  // The room is at least as large as the reserve, or deep recursion would waste most of its memory.
  Fiber::run_on_fresh_segment(std::max(room, state.cart.fibers.reserve), job);
}

Results enter_on_fresh_segment(const Frame* caller, Closure* self, uint32_t count, Value a, Value b,
                               Value c, Entry entry, size_t frame_bytes) {
  return call_on_fresh_segment(frame_bytes, entry, caller, self, count, a, b, c);
}

[[gnu::noinline]] void report_frame() {
  stack.measured_bytes = stack.measured_from - address_of_next_frame();
  Fiber::host().enter();
  __builtin_unreachable();
}

size_t measure(Job call) {
  Fiber::run_on(stack.measuring_room, call);
  return stack.measured_bytes;
}

void reserve_for_frame(uint32_t depth, size_t bytes) {
  stack.largest_frames[depth] = std::max(stack.largest_frames[depth], bytes);
}

bool prepare_stacks(void (*measure_frames)()) {
  Fiber::set_up(0);
  stack.measuring_room = pages::borrow_spare_room();
  const bool has_room = stack.measuring_room.size() >= 2 * kRuntimeStack;
  if (has_room) measure_frames();
  pages::return_spare_room(stack.measuring_room);

  // A checking function may allocate its frame before or after its check, so the largest such frame
  // counts twice.
  size_t reserve = kRuntimeStack + stack.largest_frames[0];
  for (const size_t frame : stack.largest_frames) {
    reserve += frame;
  }
  Fiber::set_up(reserve);
  return has_room;
}

}  // namespace cw::lua
