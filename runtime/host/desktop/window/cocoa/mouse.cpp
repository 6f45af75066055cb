#ifdef __APPLE__

#include <cmath>
#include <utility>

#include "runtime/host/desktop/window/cocoa/parts.h"

namespace cw::host::cocoa {
namespace {

enum MouseEventType : uint8_t {
  kLeftDown = 1,
  kLeftUp = 2,
  kRightDown = 3,
  kRightUp = 4,
  kMoved = 5,
  kLeftDragged = 6,
  kRightDragged = 7,
  kWheel = 22,
  kOtherDown = 25,
  kOtherUp = 26,
  kOtherDragged = 27,
};

bool cart_draws_pointer = false;
bool is_locked = false;
bool is_over_picture = false;
bool is_hidden = false;

// AppKit hides the pointer everywhere, and counts the requests.
void suit_pointer() {
  const bool hides = is_locked || (cart_draws_pointer && is_over_picture);
  if (std::exchange(is_hidden, hides) == hides) return;
  send<void>(class_named("NSCursor"), hides ? "hide" : "unhide");
}

int whole_number(Object event, const char* property) {
  return static_cast<int>(std::lround(send<double>(event, property)));
}

void report_motion(Object event) {
  const auto place = send<Point>(shared.window, "mouseLocationOutsideOfEventStream");
  const Size size = content_size();
  is_over_picture = place.x >= 0 && place.x < size.width && place.y >= 0 && place.y < size.height;
  suit_pointer();
  SDL_MouseMotionEvent& report = new_event(SDL_MOUSEMOTION).motion;
  report.x = static_cast<int>(place.x);
  report.y = static_cast<int>(size.height - place.y);
  report.xrel = whole_number(event, "deltaX");
  report.yrel = whole_number(event, "deltaY");
}

void report_button(uint32_t type, Object event) {
  constexpr uint8_t kByNumber[] = {SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
  const auto number = send<uintptr_t>(event, "buttonNumber");
  if (number < std::size(kByNumber)) new_event(type).button.button = kByNumber[number];
}

// A wheel turned slowly moves by less than a whole step.
void report_wheel(Object event) {
  const auto distance = send<double>(event, "deltaY");
  const double steps = std::copysign(std::ceil(std::abs(distance)), distance);
  new_event(SDL_MOUSEWHEEL).wheel.y = static_cast<int>(steps);
}

int show_pointer(int toggle) {
  cart_draws_pointer = toggle == SDL_DISABLE;
  suit_pointer();
  return toggle;
}

int lock_pointer(SDL_bool locks) {
  is_locked = locks == SDL_TRUE;
  suit_pointer();
  return call<int32_t>("CGAssociateMouseAndMouseCursorPosition", is_locked ? 0 : 1);
}

}  // namespace

void note_mouse_event(Object event) {
  switch (send<uintptr_t>(event, "type")) {
    case kMoved:
    case kLeftDragged:
    case kRightDragged:
    case kOtherDragged:
      report_motion(event);
      return;
    case kLeftDown:
    case kRightDown:
    case kOtherDown:
      report_motion(event);
      if (is_over_picture || is_locked) report_button(SDL_MOUSEBUTTONDOWN, event);
      return;
    case kLeftUp:
    case kRightUp:
    case kOtherUp:
      report_button(SDL_MOUSEBUTTONUP, event);
      return;
    case kWheel:
      report_wheel(event);
      return;
    default:
      return;
  }
}

void provide_mouse(SdlFunctions& functions) {
  functions.SDL_ShowCursor = show_pointer;
  functions.SDL_SetRelativeMouseMode = lock_pointer;
}

}  // namespace cw::host::cocoa

#endif
