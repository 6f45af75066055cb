#include "runtime/host/desktop/window/devkit_events.h"

#include <cstdio>
#include <string>
#include <utility>

#include "runtime/host/cartwright.h"
#include "runtime/host/common/fault.h"
#include "runtime/host/common/png_file.h"
#include "runtime/host/files/file_system.h"

namespace cw::host {
namespace {

using Kind = InputEvent::Kind;

uint32_t mouse_button(uint8_t sdl_button) {
  if (sdl_button == SDL_BUTTON_LEFT) return CW_MOUSE_LEFT;
  if (sdl_button == SDL_BUTTON_RIGHT) return CW_MOUSE_RIGHT;
  return sdl_button == SDL_BUTTON_MIDDLE ? CW_MOUSE_MIDDLE : 0;
}

// SDL sends no text for these keys.
void type_control_character(SDL_Keycode key, Player& player) {
  if (key == SDLK_RETURN || key == SDLK_KP_ENTER) player.send({Kind::kType, {}, "\r"});
  if (key == SDLK_BACKSPACE) player.send({Kind::kType, {}, "\b"});
  if (key == SDLK_TAB) player.send({Kind::kType, {}, "\t"});
}

// An image is its width and height, 16 bits each, and then a colour for each pixel.
std::string image_bytes(const std::string& path) {
  FittedImage image = read_png(path);
  const auto byte = [](int value) { return static_cast<uint8_t>(value); };
  image.colours.insert(image.colours.begin(), {byte(image.width), byte(image.width >> 8),
                                               byte(image.height), byte(image.height >> 8)});
  return {image.colours.begin(), image.colours.end()};
}

void drop(const std::string& path, Player& player) {
  try {
    std::string contents;
    if (!read_whole_file(path, contents)) throw Fault("cannot read " + describe_failure(path));
    if (contents.starts_with("\x89PNG")) {
      player.send({Kind::kImage, {}, image_bytes(path)});
    } else {
      player.send({Kind::kFile, {}, std::move(contents)});
    }
  } catch (const Fault& fault) {
    std::fprintf(stderr, "warning: %s\n", fault.what());
  }
}

}  // namespace

void DevkitEvents::handle(const SDL_Event& event, const Window& window, Player& player) {
  switch (event.type) {
    case SDL_KEYDOWN:
      player.send({Kind::kKey, {event.key.keysym.scancode, 1}});
      type_control_character(event.key.keysym.sym, player);
      return;
    case SDL_KEYUP:
      player.send({Kind::kKey, {event.key.keysym.scancode, 0}});
      return;
    case SDL_TEXTINPUT:
      player.send({Kind::kType, {}, event.text.text});
      return;
    case SDL_DROPFILE:
      drop(event.drop.file, player);
      sdl.SDL_free(event.drop.file);
      return;
    case SDL_DROPTEXT:
      sdl.SDL_free(event.drop.file);
      return;
    case SDL_MOUSEWHEEL:
      player.send({Kind::kMove, {0, 0, event.wheel.y}});
      return;
    case SDL_MOUSEMOTION:
      pointer_ = window.screen_point(event.motion.x, event.motion.y);
      player.send({Kind::kMove, {event.motion.xrel, event.motion.yrel, 0}});
      break;
    case SDL_MOUSEBUTTONDOWN:
      mouse_buttons_ |= mouse_button(event.button.button);
      break;
    case SDL_MOUSEBUTTONUP:
      mouse_buttons_ &= ~mouse_button(event.button.button);
      break;
    default:
      return;
  }
  player.send({Kind::kMouse, {pointer_.x, pointer_.y, static_cast<int32_t>(mouse_buttons_)}});
}

}  // namespace cw::host
