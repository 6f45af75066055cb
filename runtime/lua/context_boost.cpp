// Contexts on Boost.Context's raw calls, which only swap registers.
#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)

#include <boost/context/detail/fcontext.hpp>
#include <cstdint>

#include "runtime/lua/context.h"
#include "runtime/lua/pages.h"
#include "runtime/lua/sanitizer.h"

namespace cw::lua {
namespace {

namespace boost_context = boost::context::detail;

constexpr size_t kCacheLine = 64;

Context* arriving_at = nullptr;

}  // namespace

struct ContextBackend {
  static void arrive(boost_context::transfer_t transfer) {
    auto* left = static_cast<Context*>(transfer.data);
    left->saved_ = transfer.fctx;
    sanitizer::finish_switch(left->stack_, left->size_);
  }

  static void begin(boost_context::transfer_t transfer) {
    arrive(transfer);
    arriving_at->entry_();
  }
};

bool Context::allocate(size_t stack_bytes) {
  // Stacks of one size would otherwise keep their busy tops in the same few cache sets.
  static size_t colour = 0;
  colour = (colour + 5 * kCacheLine) % (64 * kCacheLine);
  stack_ = static_cast<std::byte*>(allocate_pages(stack_bytes + colour, kCacheLine));
  size_ = stack_bytes + colour;
  return stack_ != nullptr;
}

void Context::free() {
  sanitizer::forget_frames(stack_, size_);
  free_pages(stack_, kCacheLine);
}

void Context::restart(void (*entry)()) {
  sanitizer::forget_frames(stack_, size_);
  entry_ = entry;
  saved_ = boost_context::make_fcontext(stack_ + size_, size_, ContextBackend::begin);
}

void Context::switch_to(Context& target) {
  arriving_at = &target;
  sanitizer::start_switch(target.stack_, target.size_);
  ContextBackend::arrive(boost_context::jump_fcontext(target.saved_, this));
}

// The switch pushed the registers, and `saved_` is the stack pointer after that.
void Context::for_each_live_range(void (*visit)(std::span<const std::byte>)) const {
  visit({static_cast<const std::byte*>(saved_), stack_ + size_});
}

}  // namespace cw::lua

#endif
