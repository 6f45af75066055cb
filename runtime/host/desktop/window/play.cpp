#include "runtime/host/desktop/window/play.h"

#include <functional>
#include <numeric>
#include <optional>
#include <utility>

#include "runtime/host/common/fault.h"
#include "runtime/host/desktop/signals.h"
#include "runtime/host/desktop/window/controls.h"
#include "runtime/host/desktop/window/cpu_meter.h"
#include "runtime/host/desktop/window/devkit_events.h"
#include "runtime/host/desktop/window/error_screen.h"
#include "runtime/host/desktop/window/options_menu.h"
#include "runtime/host/desktop/window/pacer.h"
#include "runtime/host/desktop/window/sdl.h"
#include "runtime/host/desktop/window/shortcuts.h"
#include "runtime/host/desktop/window/speaker.h"
#include "runtime/host/desktop/window/window.h"

namespace cw::host {
namespace {

void paste(Player& player) {
  char* text = sdl.SDL_GetClipboardText();
  if (text != nullptr) player.send({InputEvent::Kind::kPaste, {}, text});
  sdl.SDL_free(text);
}

// A replay, or a run of a set length, may have no one at the window, and must not wait for an
// answer.
bool is_attended(const PlayerOptions& options) {
  return !options.frames && !options.ticks && options.input.empty();
}

Settings starting_settings(Player& player, const PlayerOptions& options) {
  Settings settings = parse_settings(player.read_own_file(kSettingsPath));
  settings.fullscreen = settings.fullscreen || options.fullscreen;
  return settings;
}

class WindowedRun {
 public:
  WindowedRun(Player& player, const PlayerOptions& options)
      : player_(player),
        settings_(starting_settings(player, options)),
        applied_(settings_),
        window_(options.scale, settings_.fullscreen),
        controls_(settings_.bindings) {
    player_.on_command = [this](std::string_view name, const char* argument) {
      if (name == "set_title") window_.set_title(argument);
      if (name == "set_clipboard") sdl.SDL_SetClipboardText(argument);
    };
    if (is_attended(options))
      player_.on_error = [this](const char* report) { error_.emplace(report); };
  }
  ~WindowedRun() {
    player_.on_command = nullptr;
    player_.on_error = nullptr;
  }

  void run() {
    Pacer pacer(Pacer::Clock::now());
    while (goes_on()) {
      const Pacer::Plan plan = pacer.plan(Pacer::Clock::now());
      sdl.SDL_Delay(std::chrono::duration_cast<std::chrono::milliseconds>(plan.sleep).count());
      handle_events();
      if (is_suspended_) continue;
      for (int count = 0; count < plan.ticks && goes_on(); ++count) {
        tick();
      }
      apply_settings();
      if (std::exchange(stale_, false)) present();
    }
  }

 private:
  bool goes_on() const { return !closed_ && (error_ ? !was_interrupted() : !player_.done()); }

  void tick() {
    const PlayerButtons buttons = controls_.take_buttons();
    const uint8_t held =
        std::accumulate(buttons.begin(), buttons.end(), uint8_t{0}, std::bit_or<uint8_t>());
    const uint8_t taps = held & ~std::exchange(held_, held);
    stale_ = stale_ || error_ || options_menu_ || controls_.touch_pad().is_shown();
    if (error_) {
      const ErrorScreen::Choice choice = error_->tick(taps);
      closed_ = closed_ || choice == ErrorScreen::Choice::kQuit;
      if (choice == ErrorScreen::Choice::kRestart) restart();
    } else if (options_menu_) {
      if (!options_menu_->tick(taps)) leave_own_screens();
      tick_cart({});
    } else {
      tick_cart(buttons);
    }
  }

  void tick_cart(const PlayerButtons& buttons) {
    const uint32_t flags = player_.tick(buttons);
    speaker_.play(player_.samples(), is_muted_ ? 0 : settings_.volume);
    window_.suit_input_to(flags);
    if ((flags & CW_WANTS_OPTIONS) != 0) options_menu_.emplace(settings_);
    if ((flags & CW_NEW_PICTURE) == 0) return;
    stale_ = true;
    if (meter_ && (flags & CW_PAUSED) == 0) meter_->add(cw_cpu_load());
  }

  void leave_own_screens() {
    error_.reset();
    options_menu_.reset();
    controls_.ignore_until_released();
  }

  // The tick tells the Player that a cart which had failed is running again.
  void restart() {
    const bool had_failed = error_.has_value();
    leave_own_screens();
    player_.send({InputEvent::Kind::kReset});
    if (had_failed) tick_cart({});
  }

  void apply_settings() {
    if (settings_ == applied_) return;
    if (settings_.fullscreen != applied_.fullscreen) window_.set_fullscreen(settings_.fullscreen);
    if (settings_.volume != applied_.volume) is_muted_ = false;
    player_.write_own_file(kSettingsPath, format_settings(settings_));
    applied_ = settings_;
  }

  void present() {
    Picture picture;
    cw_read_colours(picture.data());
    if (meter_) meter_->draw(picture);
    if (options_menu_) options_menu_->draw(picture);
    if (error_) error_->draw(picture);
    window_.present(picture, controls_.touch_pad());
  }

  void handle_events() {
    controls_.touch_pad().resize(window_.output_size());
    SDL_Event event;
    while (sdl.SDL_PollEvent(&event) != 0) {
      handle_system_event(event);
      if (const std::optional<Shortcut> shortcut = shortcut_for(event)) {
        obey(*shortcut);
        continue;
      }
      speaker_.handle(event);
      controls_.handle(event);
      offer_for_binding(event);
      if (!is_touch_on_a_button(event)) devkit_.handle(event, window_, player_);
    }
  }

  // A phone may end a program that is in the background, and give it no warning.
  void handle_system_event(const SDL_Event& event) {
    closed_ = closed_ || event.type == SDL_QUIT || event.type == SDL_APP_TERMINATING;
    stale_ = stale_ || event.type == SDL_WINDOWEVENT;
    if (event.type == SDL_RENDER_DEVICE_RESET) window_.make_texture();
    if (event.type == SDL_APP_WILLENTERBACKGROUND) {
      cw_flush_saves();
      is_suspended_ = true;
    } else if (event.type == SDL_APP_DIDENTERFOREGROUND) {
      is_suspended_ = false;
      stale_ = true;
    }
  }

  bool is_touch_on_a_button(const SDL_Event& event) {
    if (event.type != SDL_MOUSEMOTION && event.type != SDL_MOUSEBUTTONDOWN) return false;
    const SDL_Point place = event.type == SDL_MOUSEMOTION
                                ? SDL_Point{event.motion.x, event.motion.y}
                                : SDL_Point{event.button.x, event.button.y};
    return controls_.touch_pad().claims(event, window_.output_point(place));
  }

  void offer_for_binding(const SDL_Event& event) {
    if (!options_menu_) return;
    const std::optional<Device> device = options_menu_->awaited();
    if (!device) return;
    if (controls_.code_pressed(event, Device::kFirstKeys) == SDL_SCANCODE_ESCAPE) {
      options_menu_->stop_waiting();
    } else if (const std::optional<int> code = controls_.code_pressed(event, *device)) {
      options_menu_->bind(*code);
    } else {
      return;
    }
    controls_.ignore_until_released();
  }

  void obey(Shortcut shortcut) {
    switch (shortcut) {
      case Shortcut::kFullscreen:
        settings_.fullscreen = !settings_.fullscreen;
        break;
      case Shortcut::kQuit:
        closed_ = true;
        break;
      case Shortcut::kRestart:
        restart();
        break;
      case Shortcut::kMute:
        is_muted_ = !is_muted_;
        break;
      case Shortcut::kCpuMeter:
        meter_ = meter_ ? std::nullopt : std::optional(CpuMeter());
        stale_ = true;
        break;
      case Shortcut::kPaste:
        paste(player_);
        break;
      case Shortcut::kScreenshot:
        player_.command("screen", "");
        break;
      case Shortcut::kStartVideo:
        player_.command("rec", "");
        break;
      case Shortcut::kSaveVideo:
        player_.command("video", "");
        break;
      case Shortcut::kRepeat:
        break;
    }
  }

  Player& player_;
  Settings settings_;
  Settings applied_;
  Window window_;
  Speaker speaker_;
  Controls controls_;
  DevkitEvents devkit_;
  std::optional<OptionsMenu> options_menu_;
  std::optional<ErrorScreen> error_;
  std::optional<CpuMeter> meter_;
  uint8_t held_ = 0;  // By any player.
  bool is_muted_ = false;
  bool is_suspended_ = false;
  bool stale_ = true;
  bool closed_ = false;
};

}  // namespace

void play_in_window(Player& player, const PlayerOptions& options) {
  const SdlLibrary library;
  try {
    WindowedRun(player, options).run();
  } catch (const Fault& fault) {
    if (is_attended(options))
      sdl.SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, cw_title(), fault.what(), nullptr);
    throw;
  }
}

}  // namespace cw::host
