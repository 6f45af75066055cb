// What kind of machine the runtime is being built for. Sizes depend on it, and results never do.
#pragma once

#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32) || defined(__EMSCRIPTEN__)
#define CW_HAS_OPERATING_SYSTEM
#endif

// Says that a variable is defined in this library. Position-independent code would otherwise have
// to fetch its address before each use.
#ifdef __ELF__
#define CW_NEARBY [[gnu::visibility("hidden")]]
#else
#define CW_NEARBY
#endif

namespace cw {

// True on a microcontroller, where kilobytes matter more than the last few per cent of speed.
#ifdef CW_HAS_OPERATING_SYSTEM
inline constexpr bool kSmallMachine = false;
#else
inline constexpr bool kSmallMachine = sizeof(void*) == 4;
#endif

}  // namespace cw
