#include "runtime/host/desktop/window/window.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "runtime/host/cartwright.h"
#include "runtime/host/common/fault.h"
#include "runtime/machine/bundle.h"

namespace cw::host {
namespace {

constexpr int kPitch = CW_SCREEN_SIDE * sizeof(uint32_t);
constexpr uint32_t kOpaque = 0xff000000;

// About two thirds of the display.
int default_scale() {
  SDL_Rect bounds = {};
  if (sdl.SDL_GetDisplayUsableBounds(0, &bounds) != 0) return 4;
  return std::max(1, std::min(bounds.w, bounds.h) * 2 / 3 / CW_SCREEN_SIDE);
}

template <typename Object>
Object* checked(Object* object) {
  if (object == nullptr) throw Fault(std::string("cannot open a window: ") + sdl.SDL_GetError());
  return object;
}

}  // namespace

Window::Window(int scale, bool fullscreen) {
  const int side = CW_SCREEN_SIDE * (scale == 0 ? default_scale() : scale);
  const uint32_t flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                         (fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  window_ = checked(sdl.SDL_CreateWindow(cw_title(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                         side, side, flags));
  renderer_ = checked(sdl.SDL_CreateRenderer(window_, -1, SDL_RENDERER_PRESENTVSYNC));
  make_texture();
  sdl.SDL_SetWindowMinimumSize(window_, CW_SCREEN_SIDE, CW_SCREEN_SIDE);
  sdl.SDL_StopTextInput();
  set_icon();
}

Window::~Window() {
  sdl.SDL_DestroyRenderer(renderer_);
  sdl.SDL_DestroyWindow(window_);
}

void Window::make_texture() {
  if (texture_ != nullptr) sdl.SDL_DestroyTexture(texture_);
  texture_ =
      checked(sdl.SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                    CW_SCREEN_SIDE, CW_SCREEN_SIDE));
}

void Window::set_icon() {
  const auto show = [this](const void* pixels, int side, SDL_PixelFormatEnum format) {
    SDL_Surface* const icon = sdl.SDL_CreateRGBSurfaceWithFormatFrom(
        const_cast<void*>(pixels), side, side, SDL_BITSPERPIXEL(format),
        side * SDL_BYTESPERPIXEL(format), format);
    sdl.SDL_SetWindowIcon(window_, icon);
    sdl.SDL_FreeSurface(icon);
  };
  if (const std::span icon = machine::bundle.identity.icon; !icon.empty()) {
    show(icon.data(), machine::kWindowIconSide, SDL_PIXELFORMAT_RGBA32);
  } else if (const uint8_t* const label = cw_label()) {
    std::vector<uint32_t> pixels(CW_SCREEN_PIXELS);
    std::transform(label, label + CW_SCREEN_PIXELS, pixels.begin(),
                   [](uint8_t colour) { return kOpaque | cw_colour_to_rgb(colour); });
    show(pixels.data(), CW_SCREEN_SIDE, SDL_PIXELFORMAT_ARGB8888);
  }
}

void Window::present(const Picture& picture, const TouchPad& touch_pad) {
  static uint32_t pixels[CW_SCREEN_PIXELS];
  std::transform(picture.begin(), picture.end(), pixels, cw_colour_to_rgb);
  const SDL_Rect area = picture_area();
  sdl.SDL_UpdateTexture(texture_, nullptr, pixels, kPitch);
  sdl.SDL_SetRenderDrawColor(renderer_, 0, 0, 0, SDL_ALPHA_OPAQUE);
  sdl.SDL_RenderClear(renderer_);
  sdl.SDL_RenderCopy(renderer_, texture_, nullptr, &area);
  touch_pad.draw(renderer_);
  sdl.SDL_RenderPresent(renderer_);
}

void Window::set_fullscreen(bool is_full) {
  sdl.SDL_SetWindowFullscreen(window_, is_full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Window::set_title(const char* title) { sdl.SDL_SetWindowTitle(window_, title); }

void Window::suit_input_to(uint32_t flags) {
  flags &= CW_USES_MOUSE | CW_LOCKS_MOUSE;
  if (flags == input_flags_) return;
  input_flags_ = flags;
  sdl.SDL_SetRelativeMouseMode((flags & CW_LOCKS_MOUSE) != 0 ? SDL_TRUE : SDL_FALSE);
  sdl.SDL_ShowCursor((flags & CW_USES_MOUSE) != 0 ? SDL_DISABLE : SDL_ENABLE);
  ((flags & CW_USES_MOUSE) != 0 ? sdl.SDL_StartTextInput : sdl.SDL_StopTextInput)();
}

SDL_Point Window::output_size() const {
  SDL_Point size = {};
  sdl.SDL_GetRendererOutputSize(renderer_, &size.x, &size.y);
  return size;
}

SDL_Rect Window::picture_area() const {
  const SDL_Point size = output_size();
  const int side = std::max(1, std::min(size.x, size.y) / CW_SCREEN_SIDE) * CW_SCREEN_SIDE;
  return {(size.x - side) / 2, (size.y - side) / 2, side, side};
}

SDL_Point Window::output_point(SDL_Point point) const {
  SDL_Point points = {};
  sdl.SDL_GetWindowSize(window_, &points.x, &points.y);
  const double density = static_cast<double>(output_size().x) / std::max(points.x, 1);
  return {static_cast<int>(std::floor(point.x * density)),
          static_cast<int>(std::floor(point.y * density))};
}

SDL_Point Window::screen_point(int x, int y) const {
  const SDL_Point point = output_point({x, y});
  const SDL_Rect area = picture_area();
  const auto to_screen = [&](double distance) {
    return static_cast<int>(std::floor(distance * int{CW_SCREEN_SIDE} / area.w));
  };
  return {to_screen(point.x - area.x), to_screen(point.y - area.y)};
}

}  // namespace cw::host
