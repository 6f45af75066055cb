#include "runtime/host/desktop/window/play.h"

#include "runtime/host/desktop/window/controls.h"
#include "runtime/host/desktop/window/devkit_events.h"
#include "runtime/host/desktop/window/pacer.h"
#include "runtime/host/desktop/window/sdl.h"
#include "runtime/host/desktop/window/speaker.h"
#include "runtime/host/desktop/window/window.h"

namespace cw::host {
namespace {

void paste() {
  char* text = sdl.SDL_GetClipboardText();
  if (text != nullptr) cw_paste(text);
  sdl.SDL_free(text);
}

class WindowedRun {
 public:
  WindowedRun(Player& player, const PlayerOptions& options)
      : player_(player), window_(options.scale, options.fullscreen) {
    player_.on_command = [this](std::string_view name, const char* argument) {
      if (name == "set_title") window_.set_title(argument);
      if (name == "set_clipboard") sdl.SDL_SetClipboardText(argument);
    };
  }
  ~WindowedRun() { player_.on_command = nullptr; }

  void run() {
    Pacer pacer(Pacer::Clock::now());
    while (!closed_ && !player_.done()) {
      const Pacer::Plan plan = pacer.plan(Pacer::Clock::now());
      sdl.SDL_Delay(std::chrono::duration_cast<std::chrono::milliseconds>(plan.sleep).count());
      handle_events();
      for (int count = 0; count < plan.ticks && !player_.done(); ++count) {
        tick();
      }
      if (stale_) window_.present();
      stale_ = false;
    }
  }

 private:
  void tick() {
    const uint32_t flags = player_.tick(controls_.take_buttons());
    speaker_.play(player_.samples());
    window_.suit_pointer_to(flags);
    stale_ |= (flags & CW_NEW_PICTURE) != 0;
  }

  void handle_events() {
    SDL_Event event;
    while (sdl.SDL_PollEvent(&event) != 0) {
      closed_ |= event.type == SDL_QUIT;
      stale_ |= event.type == SDL_WINDOWEVENT;
      if (event.type == SDL_KEYDOWN && handle_shortcut(event.key)) continue;
      if (event.type == SDL_RENDER_DEVICE_RESET) window_.make_texture();
      speaker_.handle(event);
      controls_.handle(event);
      devkit_.handle(event, window_);
    }
  }

  // True if the key is the player's, and not the cart's.
  bool handle_shortcut(const SDL_KeyboardEvent& event) {
    const SDL_Keycode key = event.keysym.sym;
    const bool alt = (event.keysym.mod & KMOD_ALT) != 0;
    // Windows may report AltGr as Ctrl and Alt, and AltGr-Q types '@' on a German keyboard.
    const bool control = (event.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0 && !alt;
    if (event.repeat != 0) return control || alt;

    if (key == SDLK_F11 || (alt && key == SDLK_RETURN)) {
      window_.toggle_fullscreen();
    } else if (control && key == SDLK_q) {
      closed_ = true;
    } else if (control && key == SDLK_r) {
      cw_reset();
    } else if (control && key == SDLK_m) {
      speaker_.muted = !speaker_.muted;
    } else if (control && key == SDLK_v) {
      paste();
    } else if (key == SDLK_F6) {
      player_.command("screen", "");
    } else if (key == SDLK_F8) {
      player_.command("rec", "");
    } else if (key == SDLK_F9) {
      player_.command("video", "");
    } else {
      return false;
    }
    return true;
  }

  Player& player_;
  SdlLibrary library_;
  Window window_;
  Speaker speaker_;
  Controls controls_;
  DevkitEvents devkit_;
  bool stale_ = true;
  bool closed_ = false;
};

}  // namespace

void play_in_window(Player& player, const PlayerOptions& options) {
  WindowedRun(player, options).run();
}

}  // namespace cw::host
