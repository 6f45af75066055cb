// Contexts on Emscripten's fibers. WebAssembly's own stack cannot be switched, so Asyncify unwinds
// it into a buffer and later rewinds it. How much that takes is only known afterwards: every
// context unwinds into one large buffer, and the context that runs next moves the result out.
#ifdef __EMSCRIPTEN__

#include <emscripten/fiber.h>

#include <new>
#include <vector>

#include "runtime/lua/context.h"
#include "runtime/lua/pages.h"

namespace cw::lua {
namespace {

constexpr size_t kStackAlignment = 16;
// Browsers give WebAssembly about a megabyte of stack.
constexpr size_t kUnwindBytes = size_t{4} << 20;

alignas(kStackAlignment) std::byte unwind_buffer[kUnwindBytes];

}  // namespace

struct ContextBackend {
  static ContextBackend& of(const Context& context) {
    return *static_cast<ContextBackend*>(context.saved_);
  }

  static void begin(void* started) {
    departed->keep_locals();
    static_cast<Context*>(started)->entry_();
  }

  void keep_locals() {
    locals.assign(unwind_buffer, static_cast<std::byte*>(fiber.asyncify_data.stack_ptr));
    fiber.asyncify_data.stack_ptr = locals.data() + locals.size();
    fiber.asyncify_data.stack_limit = fiber.asyncify_data.stack_ptr;
  }

  static inline ContextBackend* departed = nullptr;

  emscripten_fiber_t fiber{};
  std::vector<std::byte> locals;
};

bool Context::allocate(size_t stack_bytes) {
  stack_ = static_cast<std::byte*>(allocate_pages(stack_bytes, kStackAlignment));
  size_ = stack_bytes;
  saved_ = new (std::nothrow) ContextBackend;
  if (stack_ != nullptr && saved_ != nullptr) return true;
  free();
  return false;
}

void Context::free() {
  free_pages(stack_, kStackAlignment);
  delete static_cast<ContextBackend*>(saved_);
}

void Context::restart(void (*entry)()) {
  ContextBackend& backend = ContextBackend::of(*this);
  entry_ = entry;
  backend.locals.clear();
  emscripten_fiber_init(&backend.fiber, ContextBackend::begin, this, stack_, size_, nullptr, 0);
}

void Context::switch_to(Context& target) {
  if (saved_ == nullptr) {
    saved_ = new ContextBackend;
    emscripten_fiber_init_from_current_context(&ContextBackend::of(*this).fiber, nullptr, 0);
  }
  ContextBackend& backend = ContextBackend::of(*this);
  backend.fiber.asyncify_data.stack_ptr = unwind_buffer;
  backend.fiber.asyncify_data.stack_limit = unwind_buffer + kUnwindBytes;
  ContextBackend::departed = &backend;
  emscripten_fiber_swap(&backend.fiber, &ContextBackend::of(target).fiber);
  ContextBackend::departed->keep_locals();
}

// Locals whose address is taken live in memory. The rest were unwound.
void Context::for_each_live_range(void (*visit)(std::span<const std::byte>)) const {
  const ContextBackend& backend = ContextBackend::of(*this);
  visit({static_cast<const std::byte*>(backend.fiber.stack_ptr), stack_ + size_});
  visit(backend.locals);
}

}  // namespace cw::lua

#endif
