#include "runtime/host/desktop/window/shortcuts.h"

namespace cw::host {

std::optional<Shortcut> shortcut_for(const SDL_Event& event) {
  if (event.type != SDL_KEYDOWN) return std::nullopt;
  const SDL_Keysym& pressed = event.key.keysym;
  const SDL_Keycode key = pressed.sym;
  const bool alt = (pressed.mod & KMOD_ALT) != 0;
  // Windows may report AltGr as Ctrl and Alt, and AltGr-Q types '@' on a German keyboard.
  const bool control = (pressed.mod & (KMOD_CTRL | KMOD_GUI)) != 0 && !alt;
  if (event.key.repeat != 0) {
    return control || alt ? std::optional(Shortcut::kRepeat) : std::nullopt;
  }
  // By place, since a French keyboard needs Shift for its digits.
  const auto is_digit = [&](SDL_Scancode digit) { return control && pressed.scancode == digit; };

  if (key == SDLK_F11 || (alt && key == SDLK_RETURN)) return Shortcut::kFullscreen;
  if (control && key == SDLK_q) return Shortcut::kQuit;
  if (control && key == SDLK_r) return Shortcut::kRestart;
  if (control && key == SDLK_m) return Shortcut::kMute;
  if (control && key == SDLK_p) return Shortcut::kCpuMeter;
  if (control && key == SDLK_v) return Shortcut::kPaste;
  if (key == SDLK_F6 || is_digit(SDL_SCANCODE_6)) return Shortcut::kScreenshot;
  if (key == SDLK_F8 || is_digit(SDL_SCANCODE_8)) return Shortcut::kStartVideo;
  if (key == SDLK_F9 || is_digit(SDL_SCANCODE_9)) return Shortcut::kSaveVideo;
  return std::nullopt;
}

}  // namespace cw::host
