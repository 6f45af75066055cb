// Tells AddressSanitizer about the runtime's own stacks. In other builds these do nothing.
#pragma once

#include <cstddef>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define CW_ADDRESS_SANITIZER
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define CW_ADDRESS_SANITIZER
#endif

#ifdef CW_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

namespace cw::lua::sanitizer {

#ifdef CW_ADDRESS_SANITIZER

inline constexpr bool kIsOn = true;
// Frames have red zones, and a report needs room to be written.
inline constexpr size_t kStackScale = 8;

inline void start_switch(const std::byte* stack, size_t size) {
  void* fake_stack = nullptr;
  __sanitizer_start_switch_fiber(&fake_stack, stack, size);
}

// Also gives the bounds of the stack that was left. That is how we learn those of the host's stack.
inline void finish_switch(std::byte*& stack, size_t& size) {
  const void* bottom = nullptr;
  __sanitizer_finish_switch_fiber(nullptr, &bottom, &size);
  stack = static_cast<std::byte*>(const_cast<void*>(bottom));
}

inline void forget_frames(const std::byte* stack, size_t size) {
  __asan_unpoison_memory_region(stack, size);
}

#else

inline constexpr bool kIsOn = false;
inline constexpr size_t kStackScale = 1;

inline void start_switch(const std::byte* /*stack*/, size_t /*size*/) {}
inline void finish_switch(std::byte*& /*stack*/, size_t& /*size*/) {}
inline void forget_frames(const std::byte* /*stack*/, size_t /*size*/) {}

#endif

}  // namespace cw::lua::sanitizer
