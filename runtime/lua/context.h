// A native stack whose execution can be suspended and resumed.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "runtime/lua/sanitizer.h"

#ifdef __EMSCRIPTEN__
#include <emscripten/fiber.h>
#endif

// stack_switch.cpp has these for the usual processors. A port to another defines them itself.
extern "C" {

// Pushes every register that a callee must keep, and stores the stack pointer in `*saved`. Then it
// makes `target` the stack pointer, pops that stack's registers, and returns on that stack.
void cw_switch_stack(void** saved, void* target);

// Returns a `target` that calls `entry`, which never returns, on an empty stack. That grows down
// from `top` toward `bottom`, and both are multiples of 16.
void* cw_prepare_stack(void* bottom, void* top, void (*entry)());
}

namespace cw::lua {

// A zeroed Context stands for the thread's own stack.
class Context {
 public:
#ifdef __EMSCRIPTEN__
  static constexpr bool kIsNative = false;
#else
  static constexpr bool kIsNative = true;
#endif

  // Forgets what was running here. The next switch to this context calls `entry`, which begins with
  // `arrive()` and never returns.
  void restart(std::span<std::byte> stack, void (*entry)());
  // Must be called before a context is discarded.
  void release();

  // Called on this context. Returns when something switches back to it.
  void switch_to(Context& target);
  void arrive();

  // All the memory where a context that is not running may keep pointers.
  using Ranges = std::array<std::span<const std::byte>, 2>;
  Ranges live_ranges() const;

 private:
  std::byte* stack_;
  size_t size_;
#ifdef __EMSCRIPTEN__
  void keep_locals();

  emscripten_fiber_t fiber_;
  bool is_initialised_;
  std::byte* locals_;
  size_t locals_capacity_;
  Context* came_from_;
#else
  void* saved_;
  [[maybe_unused]] Context* came_from_;
#endif
};

#ifndef __EMSCRIPTEN__

inline void Context::restart(std::span<std::byte> stack, void (*entry)()) {
  stack_ = stack.data();
  size_ = stack.size();
  sanitizer::forget_frames(stack_, size_);
  saved_ = cw_prepare_stack(stack_, stack_ + size_, entry);
}

inline void Context::release() {}

[[gnu::always_inline]] inline void Context::switch_to(Context& target) {
  if constexpr (sanitizer::kIsOn) target.came_from_ = this;
  sanitizer::start_switch(target.stack_, target.size_);
  cw_switch_stack(&saved_, target.saved_);
  arrive();
}

inline void Context::arrive() {
  if constexpr (sanitizer::kIsOn) sanitizer::finish_switch(came_from_->stack_, came_from_->size_);
}

// The switch pushed the registers, and `saved_` is the stack pointer after that.
inline Context::Ranges Context::live_ranges() const {
  return {std::span<const std::byte>(static_cast<std::byte*>(saved_), stack_ + size_), {}};
}

#endif

}  // namespace cw::lua
