// Contexts on Emscripten's fibers. WebAssembly's own stack cannot be switched, so Asyncify unwinds
// it into a buffer and later rewinds it. How much that takes is only known afterwards: every
// context unwinds into one large buffer, and the context that runs next moves the result out.
#ifdef __EMSCRIPTEN__

#include <algorithm>

#include "runtime/lua/context.h"
#include "runtime/lua/pages.h"

namespace cw::lua {
namespace {

// Browsers give WebAssembly about a megabyte of stack.
constexpr size_t kUnwindBytes = size_t{4} << 20;

alignas(16) std::byte unwind_buffer[kUnwindBytes];

}  // namespace

void Context::restart(std::span<std::byte> stack, void (*entry)()) {
  stack_ = stack.data();
  size_ = stack.size();
  is_initialised_ = true;
  const auto begin = [](void* function) { reinterpret_cast<void (*)()>(function)(); };
  emscripten_fiber_init(&fiber_, begin, reinterpret_cast<void*>(entry), stack_, size_, locals_, 0);
}

void Context::release() {
  pages::give_back(locals_, locals_capacity_);
  locals_ = nullptr;
  locals_capacity_ = 0;
}

void Context::switch_to(Context& target) {
  if (!is_initialised_) emscripten_fiber_init_from_current_context(&fiber_, nullptr, 0);
  is_initialised_ = true;
  fiber_.asyncify_data.stack_ptr = unwind_buffer;
  fiber_.asyncify_data.stack_limit = unwind_buffer + kUnwindBytes;
  target.came_from_ = this;
  emscripten_fiber_swap(&fiber_, &target.fiber_);
  arrive();
}

void Context::arrive() { came_from_->keep_locals(); }

void Context::keep_locals() {
  const auto size =
      static_cast<size_t>(static_cast<std::byte*>(fiber_.asyncify_data.stack_ptr) - unwind_buffer);
  if (size > locals_capacity_) {
    release();
    locals_ = pages::take(size, PageUse::kCart);
    // No error can be raised, since the context that would raise it has just been lost.
    if (locals_ == nullptr) __builtin_trap();
    locals_capacity_ = pages_for(size) * kPageSize;
  }
  fiber_.asyncify_data.stack_ptr = std::copy_n(unwind_buffer, size, locals_);
  fiber_.asyncify_data.stack_limit = fiber_.asyncify_data.stack_ptr;
}

// Locals whose address is taken are on the stack in memory. Asyncify saved the rest in `locals_`.
Context::Ranges Context::live_ranges() const {
  using Range = std::span<const std::byte>;
  return {Range(static_cast<std::byte*>(fiber_.stack_ptr), stack_ + size_),
          Range(locals_, static_cast<std::byte*>(fiber_.asyncify_data.stack_ptr))};
}

}  // namespace cw::lua

#endif
