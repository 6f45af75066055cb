#include "runtime/host/desktop/window/sdl.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include <cstdlib>
#include <string>

#include "runtime/host/common/fault.h"

namespace cw::host {
namespace {

constexpr const char* kAlternative = "; to run without one, use --headless";

#ifdef _WIN32

constexpr const char* kLibraryName = "SDL2.dll";
constexpr const char* kHowToGetIt = "put it beside this program";

void* open_library() { return LoadLibraryA(kLibraryName); }

void* find_symbol(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

#else

#ifdef __APPLE__
constexpr const char* kLibraryName = "libSDL2-2.0.0.dylib";
constexpr const char* kHowToGetIt = "brew install sdl2";
#else
constexpr const char* kLibraryName = "libSDL2-2.0.so.0";
constexpr const char* kHowToGetIt = "on Debian: sudo apt install libsdl2-2.0-0";
#endif

void* open_library() { return dlopen(kLibraryName, RTLD_NOW | RTLD_LOCAL); }

void* find_symbol(void* library, const char* name) { return dlsym(library, name); }

#endif

template <typename Function>
void bind(void* library, const char* name, Function& function) {
  function = reinterpret_cast<Function>(find_symbol(library, name));
  if (function == nullptr) throw Fault(std::string(kLibraryName) + " is too old: it lacks " + name);
}

// Where it finds no display, SDL falls back on a driver that shows nothing.
bool fell_back_on_invisible_driver() {
  const std::string driver = sdl.SDL_GetCurrentVideoDriver();
  return (driver == "offscreen" || driver == "dummy") && std::getenv("SDL_VIDEODRIVER") == nullptr;
}

}  // namespace

SdlLibrary::SdlLibrary() {
  void* library = open_library();
  if (library == nullptr) {
    throw Fault(std::string("a window needs ") + kLibraryName + " (" + kHowToGetIt + ")" +
                kAlternative);
  }
#define CW_BIND(name) bind(library, #name, sdl.name);
  CW_SDL_FUNCTIONS(CW_BIND)
#undef CW_BIND

  sdl.SDL_SetMainReady();
  if (sdl.SDL_InitSubSystem(SDL_INIT_VIDEO) != 0 || fell_back_on_invisible_driver()) {
    sdl.SDL_Quit();
    throw Fault(std::string("there is no display to open a window on") + kAlternative);
  }
}

}  // namespace cw::host
