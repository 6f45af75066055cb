// Memory from the operating system, for a host that gives no arena. It is the library's only use of
// `malloc`, and is left out where there is no such system, or if CW_ARENA_ONLY is defined.
#pragma once

#include <cstddef>

#include "runtime/lua/target.h"

#if defined(CW_HAS_OPERATING_SYSTEM) && !defined(CW_ARENA_ONLY)

namespace cw::lua {

inline constexpr bool kHasSystemMemory = true;

inline void* take_system_memory(size_t bytes) { return __builtin_malloc(bytes); }
inline void give_back_system_memory(void* memory) { __builtin_free(memory); }

}  // namespace cw::lua

#else

namespace cw::lua {

inline constexpr bool kHasSystemMemory = false;

inline void* take_system_memory(size_t /*bytes*/) { return nullptr; }
inline void give_back_system_memory(void* /*memory*/) {}

}  // namespace cw::lua

#endif
