// SDL2, loaded when a window is first wanted: a headless run needs none of its many libraries.
// With CW_LINKED_SDL it is part of the program, and on a Mac that lacks it, cocoa/ stands in.
//
// Call `sdl.SDL_Delay(1)` where a linked program would call `SDL_Delay(1)`.
#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>

namespace cw::host {

// All of these are in SDL 2.0.5.
#define CW_SDL_FUNCTIONS(X)               \
  X(SDL_ClearQueuedAudio)                 \
  X(SDL_CloseAudioDevice)                 \
  X(SDL_CreateRGBSurfaceWithFormatFrom)   \
  X(SDL_CreateRenderer)                   \
  X(SDL_CreateTexture)                    \
  X(SDL_CreateWindow)                     \
  X(SDL_Delay)                            \
  X(SDL_DestroyRenderer)                  \
  X(SDL_DestroyTexture)                   \
  X(SDL_DestroyWindow)                    \
  X(SDL_FreeSurface)                      \
  X(SDL_GameControllerAddMappingsFromRW)  \
  X(SDL_GameControllerClose)              \
  X(SDL_GameControllerGetAxis)            \
  X(SDL_GameControllerGetButton)          \
  X(SDL_GameControllerGetStringForButton) \
  X(SDL_GameControllerOpen)               \
  X(SDL_GetBasePath)                      \
  X(SDL_GetClipboardText)                 \
  X(SDL_GetCurrentVideoDriver)            \
  X(SDL_GetDisplayUsableBounds)           \
  X(SDL_GetError)                         \
  X(SDL_GetKeyFromScancode)               \
  X(SDL_GetKeyName)                       \
  X(SDL_GetQueuedAudioSize)               \
  X(SDL_GetRendererOutputSize)            \
  X(SDL_GetWindowSize)                    \
  X(SDL_InitSubSystem)                    \
  X(SDL_JoystickClose)                    \
  X(SDL_JoystickGetAxis)                  \
  X(SDL_JoystickGetButton)                \
  X(SDL_JoystickGetHat)                   \
  X(SDL_JoystickInstanceID)               \
  X(SDL_JoystickNumButtons)               \
  X(SDL_JoystickOpen)                     \
  X(SDL_OpenAudioDevice)                  \
  X(SDL_PauseAudioDevice)                 \
  X(SDL_PollEvent)                        \
  X(SDL_QueueAudio)                       \
  X(SDL_Quit)                             \
  X(SDL_RWFromFile)                       \
  X(SDL_RenderClear)                      \
  X(SDL_RenderCopy)                       \
  X(SDL_RenderFillRect)                   \
  X(SDL_RenderPresent)                    \
  X(SDL_SetClipboardText)                 \
  X(SDL_SetMainReady)                     \
  X(SDL_SetRelativeMouseMode)             \
  X(SDL_SetRenderDrawBlendMode)           \
  X(SDL_SetRenderDrawColor)               \
  X(SDL_SetWindowFullscreen)              \
  X(SDL_SetWindowIcon)                    \
  X(SDL_SetWindowMinimumSize)             \
  X(SDL_SetWindowTitle)                   \
  X(SDL_ShowCursor)                       \
  X(SDL_ShowSimpleMessageBox)             \
  X(SDL_StartTextInput)                   \
  X(SDL_StopTextInput)                    \
  X(SDL_UpdateTexture)                    \
  X(SDL_free)

struct SdlFunctions {
#define CW_DECLARE(name) decltype(&::name) name = nullptr;
  CW_SDL_FUNCTIONS(CW_DECLARE)
#undef CW_DECLARE
};

inline SdlFunctions sdl;

// Loads SDL and starts its video, for as long as it lives. Throws Fault without SDL or a display.
class SdlLibrary {
 public:
  SdlLibrary();
  SdlLibrary(const SdlLibrary&) = delete;
  SdlLibrary& operator=(const SdlLibrary&) = delete;
  ~SdlLibrary() { sdl.SDL_Quit(); }
};

}  // namespace cw::host
