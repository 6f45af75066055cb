#include "runtime/host/desktop/window/sdl.h"

#include <cstdlib>
#include <string>

#include "runtime/host/common/fault.h"
#include "runtime/host/desktop/window/cocoa/cocoa.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace cw::host {
namespace {

constexpr const char* kAlternative = "; to run without one, use --headless";

#ifdef CW_LINKED_SDL

void bind_functions() {
#define CW_BIND(name) sdl.name = ::name;
  CW_SDL_FUNCTIONS(CW_BIND)
#undef CW_BIND
}

#else

#ifdef _WIN32

constexpr const char* kLibraryName = "SDL2.dll";

void* open_library() { return LoadLibraryA(kLibraryName); }

void* find_symbol(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

#else

#ifdef __APPLE__
constexpr const char* kLibraryName = "libSDL2-2.0.0.dylib";
constexpr const char* kBesideProgram = "@executable_path/";
#else
constexpr const char* kLibraryName = "libSDL2-2.0.so.0";
constexpr const char* kBesideProgram = "$ORIGIN/";
#endif

// The system's comes first, since it was built for the system's display and sound.
void* open_library() {
  constexpr int kMode = RTLD_NOW | RTLD_LOCAL;
  void* const installed = dlopen(kLibraryName, kMode);
  return installed != nullptr ? installed
                              : dlopen((std::string(kBesideProgram) + kLibraryName).c_str(), kMode);
}

void* find_symbol(void* library, const char* name) { return dlsym(library, name); }

#endif

template <typename Function>
void bind(void* library, const char* name, Function& function) {
  function = reinterpret_cast<Function>(find_symbol(library, name));
  if (function == nullptr) throw Fault(std::string(kLibraryName) + " is too old: it lacks " + name);
}

void do_without_library() {
#ifdef __APPLE__
  cocoa::stand_in_for_sdl(sdl);
#else
  throw Fault(std::string("a window needs ") + kLibraryName +
              " (install SDL2, or put that file beside this program)" + kAlternative);
#endif
}

void bind_functions() {
  void* const library = open_library();
  if (library == nullptr) {
    do_without_library();
    return;
  }
#define CW_BIND(name) bind(library, #name, sdl.name);
  CW_SDL_FUNCTIONS(CW_BIND)
#undef CW_BIND
}

#endif

// Where it finds no display, SDL falls back on a driver that shows nothing.
bool fell_back_on_invisible_driver() {
  const std::string driver = sdl.SDL_GetCurrentVideoDriver();
  return (driver == "offscreen" || driver == "dummy") && std::getenv("SDL_VIDEODRIVER") == nullptr;
}

}  // namespace

SdlLibrary::SdlLibrary() {
  bind_functions();
  sdl.SDL_SetMainReady();
  if (sdl.SDL_InitSubSystem(SDL_INIT_VIDEO) != 0 || fell_back_on_invisible_driver()) {
    sdl.SDL_Quit();
    throw Fault(std::string("there is no display to open a window on") + kAlternative);
  }
}

}  // namespace cw::host
