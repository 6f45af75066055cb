// Contexts on Windows fibers, which make their own stacks and cannot be restarted. So each is
// entered once to learn where its stack is, and a restart jumps back to that first frame.
#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <csetjmp>
#include <new>

#include "runtime/lua/context.h"

namespace cw::lua {
namespace {

// For the system's guard pages and the fiber's first frames.
constexpr size_t kSystemStackBytes = size_t{64} << 10;

void* current_fiber() {
  return IsThreadAFiber() ? GetCurrentFiber() : ConvertThreadToFiber(nullptr);
}

}  // namespace

struct ContextBackend {
  static ContextBackend& of(const Context& context) {
    return *static_cast<ContextBackend*>(context.saved_);
  }

  static void WINAPI begin(void* started) {
    Context& context = *static_cast<Context*>(started);
    ContextBackend& self = of(context);
    context.stack_ = static_cast<std::byte*>(__builtin_frame_address(0)) - context.size_;
    if (setjmp(self.first_frame) == 0) {
      // With no frame to unwind to, longjmp() just drops frames. Cart code has no unwind tables.
      reinterpret_cast<_JUMP_BUFFER*>(self.first_frame)->Frame = 0;
      self.leave_for(self.creator);
    }
    self.is_restarting = false;
    context.entry_();
  }

  // The system saves registers out of the collector's sight, so they go on the stack as well.
  [[gnu::noinline]] void spill_and_leave_for(void* other_fiber) {
    __builtin_unwind_init();
    leave_for(other_fiber);
    asm volatile("");  // Keeps this frame in place: no tail call.
  }

  [[gnu::noinline]] void leave_for(void* other_fiber) {
    alignas(void*) std::byte here{};
    top_of_stack = &here;
    SwitchToFiber(other_fiber);
    if (is_restarting) std::longjmp(first_frame, 1);
  }

  const std::byte* top_of_stack = nullptr;
  void* fiber = nullptr;
  void* creator = nullptr;
  bool is_restarting = false;
  std::jmp_buf first_frame{};
};

bool Context::allocate(size_t stack_bytes) {
  auto* backend = new (std::nothrow) ContextBackend;
  if (backend == nullptr) return false;
  backend->creator = current_fiber();
  backend->fiber =
      CreateFiberEx(stack_bytes, stack_bytes + kSystemStackBytes, 0, ContextBackend::begin, this);
  if (backend->fiber == nullptr) {
    delete backend;
    return false;
  }
  saved_ = backend;
  size_ = stack_bytes;
  SwitchToFiber(backend->fiber);
  return true;
}

void Context::free() {
  DeleteFiber(ContextBackend::of(*this).fiber);
  delete &ContextBackend::of(*this);
}

void Context::restart(void (*entry)()) {
  entry_ = entry;
  ContextBackend::of(*this).top_of_stack = stack_ + size_;
  ContextBackend::of(*this).is_restarting = true;
}

void Context::switch_to(Context& target) {
  if (stack_ == nullptr) {
    static ContextBackend thread;
    thread.fiber = current_fiber();
    saved_ = &thread;
  }
  ContextBackend::of(*this).spill_and_leave_for(ContextBackend::of(target).fiber);
}

void Context::for_each_live_range(void (*visit)(std::span<const std::byte>)) const {
  visit({ContextBackend::of(*this).top_of_stack, stack_ + size_});
}

}  // namespace cw::lua

#endif
