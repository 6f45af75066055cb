#include "runtime/host/desktop/window/touch_pad.h"

#include <algorithm>
#include <utility>

#include "runtime/host/cartwright.h"
#include "runtime/machine/text/font.h"

namespace cw::host {
namespace {

// A button is a square of one unit, and this many units fit across the window's shorter side.
constexpr int kUnitsAcross = 7;
constexpr uint8_t kRestingAlpha = 90;
constexpr uint8_t kHeldAlpha = 200;

struct Face {
  uint8_t button;
  uint8_t glyph;  // Of the built-in font.
};

constexpr Face kFaces[] = {{CW_LEFT, 139}, {CW_RIGHT, 145}, {CW_UP, 148},   {CW_DOWN, 131},
                           {CW_O, 142},    {CW_X, 151},     {CW_PAUSE, 152}};
constexpr int kGlyphWidth = 7;
constexpr int kGlyphHeight = 5;

bool contains(SDL_Rect area, SDL_Point place) { return SDL_PointInRect(&place, &area) == SDL_TRUE; }

// A laptop's trackpad has fingers too, but only a touch screen's also move the mouse.
bool comes_from_touch_screen(const SDL_Event& event) {
  if (event.type == SDL_MOUSEMOTION) return event.motion.which == SDL_TOUCH_MOUSEID;
  return event.type == SDL_MOUSEBUTTONDOWN && event.button.which == SDL_TOUCH_MOUSEID;
}

}  // namespace

int TouchPad::unit() const { return std::min(size_.x, size_.y) / kUnitsAcross; }

SDL_Rect TouchPad::area_of(uint8_t button) const {
  const int side = unit();
  const int margin = side / 4;
  const auto from_left = [&](int column, int row) {
    return SDL_Rect{margin + column * side, size_.y - margin - (row + 1) * side, side, side};
  };
  const int last_column = size_.x - margin - side;
  switch (button) {
    case CW_LEFT:
      return from_left(0, 1);
    case CW_RIGHT:
      return from_left(2, 1);
    case CW_UP:
      return from_left(1, 2);
    case CW_DOWN:
      return from_left(1, 0);
    case CW_O:
      return {last_column - side - margin, size_.y - margin - 3 * side / 2, side, side};
    case CW_X:
      return {last_column, size_.y - margin - 5 * side / 2, side, side};
    default:
      return {last_column, margin, side, side};
  }
}

uint8_t TouchPad::buttons_at(SDL_Point place) const {
  uint8_t buttons = 0;
  for (const Face& face : kFaces) {
    SDL_Rect area = area_of(face.button);
    // Each arm of the cross reaches into the corners beside it, which are the diagonals.
    if ((face.button & (CW_LEFT | CW_RIGHT)) != 0)
      area = {area.x, area.y - area.h, area.w, 3 * area.h};
    if ((face.button & (CW_UP | CW_DOWN)) != 0)
      area = {area.x - area.w, area.y, 3 * area.w, area.h};
    if (contains(area, place)) buttons |= face.button;
  }
  return buttons;
}

void TouchPad::handle(const SDL_Event& event) {
  is_shown_ = is_shown_ || comes_from_touch_screen(event);
  if (event.type == SDL_FINGERUP) fingers_.erase(event.tfinger.fingerId);
  if (!is_shown_ || (event.type != SDL_FINGERDOWN && event.type != SDL_FINGERMOTION)) return;
  const uint8_t buttons =
      buttons_at({static_cast<int>(event.tfinger.x * static_cast<float>(size_.x)),
                  static_cast<int>(event.tfinger.y * static_cast<float>(size_.y))});
  fingers_[event.tfinger.fingerId] = buttons;
  taps_ |= buttons;
}

uint8_t TouchPad::held() const {
  uint8_t buttons = 0;
  for (const auto& [finger, under_it] : fingers_) {
    buttons |= under_it;
  }
  return buttons;
}

uint8_t TouchPad::take_buttons() { return std::exchange(taps_, 0) | held(); }

bool TouchPad::claims(const SDL_Event& event, SDL_Point place) const {
  return comes_from_touch_screen(event) && buttons_at(place) != 0;
}

void TouchPad::draw(SDL_Renderer* renderer) const {
  if (!is_shown_) return;
  sdl.SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
  const int dot = unit() / kGlyphWidth;
  for (const Face& face : kFaces) {
    const uint8_t alpha = (held() & face.button) != 0 ? kHeldAlpha : kRestingAlpha;
    sdl.SDL_SetRenderDrawColor(renderer, UINT8_MAX, UINT8_MAX, UINT8_MAX, alpha);
    const SDL_Rect area = area_of(face.button);
    const SDL_Point corner = {area.x + (area.w - kGlyphWidth * dot) / 2,
                              area.y + (area.h - kGlyphHeight * dot) / 2};
    for (int y = 0; y < kGlyphHeight; ++y) {
      for (int x = 0; x < kGlyphWidth; ++x) {
        const SDL_Rect square = {corner.x + x * dot, corner.y + y * dot, dot, dot};
        if (machine::text::is_lit(machine::text::builtin_bitmap(face.glyph), x, y))
          sdl.SDL_RenderFillRect(renderer, &square);
      }
    }
  }
}

}  // namespace cw::host
