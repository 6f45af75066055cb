#include "runtime/host/desktop/window/devkit_events.h"

#include <cstdio>
#include <string>

#include "runtime/host/cartwright.h"
#include "runtime/host/common/fault.h"
#include "runtime/host/common/png_file.h"
#include "runtime/host/files/file_system.h"

namespace cw::host {
namespace {

uint32_t mouse_button(uint8_t sdl_button) {
  if (sdl_button == SDL_BUTTON_LEFT) return CW_MOUSE_LEFT;
  if (sdl_button == SDL_BUTTON_RIGHT) return CW_MOUSE_RIGHT;
  return sdl_button == SDL_BUTTON_MIDDLE ? CW_MOUSE_MIDDLE : 0;
}

// SDL sends no text for these keys.
void type_control_character(SDL_Keycode key) {
  if (key == SDLK_RETURN || key == SDLK_KP_ENTER) cw_type("\r");
  if (key == SDLK_BACKSPACE) cw_type("\b");
  if (key == SDLK_TAB) cw_type("\t");
}

// An image is its width and height, 16 bits each, and then a colour for each pixel.
void drop_image(const std::string& path) {
  FittedImage image = read_png(path);
  const auto byte = [](int value) { return static_cast<uint8_t>(value); };
  image.colours.insert(image.colours.begin(), {byte(image.width), byte(image.width >> 8),
                                               byte(image.height), byte(image.height >> 8)});
  cw_drop(CW_DROP_IMAGE, image.colours.data(), image.colours.size());
}

void drop(const std::string& path) {
  try {
    std::string contents;
    if (!read_whole_file(path, contents)) throw Fault("cannot read " + describe_failure(path));
    if (contents.starts_with("\x89PNG")) {
      drop_image(path);
    } else {
      cw_drop(CW_DROP_FILE, contents.data(), contents.size());
    }
  } catch (const Fault& fault) {
    std::fprintf(stderr, "warning: %s\n", fault.what());
  }
}

}  // namespace

void DevkitEvents::handle(const SDL_Event& event, const Window& window) {
  switch (event.type) {
    case SDL_KEYDOWN:
      cw_set_key(event.key.keysym.scancode, 1);
      type_control_character(event.key.keysym.sym);
      return;
    case SDL_KEYUP:
      cw_set_key(event.key.keysym.scancode, 0);
      return;
    case SDL_TEXTINPUT:
      cw_type(event.text.text);
      return;
    case SDL_DROPFILE:
      drop(event.drop.file);
      sdl.SDL_free(event.drop.file);
      return;
    case SDL_DROPTEXT:
      sdl.SDL_free(event.drop.file);
      return;
    case SDL_MOUSEWHEEL:
      cw_move_mouse(0, 0, event.wheel.y);
      return;
    case SDL_MOUSEMOTION:
      pointer_ = window.screen_point(event.motion.x, event.motion.y);
      cw_move_mouse(event.motion.xrel, event.motion.yrel, 0);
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
  cw_set_mouse(pointer_.x, pointer_.y, mouse_buttons_);
}

}  // namespace cw::host
