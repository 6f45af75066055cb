// The window. The picture is the contents of a layer, which the system scales and draws.
#ifdef __APPLE__

#include "runtime/host/cartwright.h"
#include "runtime/host/desktop/window/cocoa/parts.h"

namespace cw::host::cocoa {
namespace {

constexpr uintptr_t kTitledClosableAndResizable = 0b1111;
constexpr uintptr_t kFullScreenStyle = 1 << 14;

Object picture_layer = nullptr;

double pixels_per_point() { return send<double>(shared.window, "backingScaleFactor"); }

int usable_bounds(int /*display*/, SDL_Rect* bounds) {
  Object screen = send(class_named("NSScreen"), "mainScreen");
  if (screen == nullptr) return -1;
  const Size size = send<Rect>(screen, "visibleFrame").size;
  *bounds = {0, 0, static_cast<int>(size.width), static_cast<int>(size.height)};
  return 0;
}

int set_fullscreen(SDL_Window* /*window*/, uint32_t flags) {
  const bool is_full = (send<uintptr_t>(shared.window, "styleMask") & kFullScreenStyle) != 0;
  if (is_full != (flags != 0)) send<void>(shared.window, "toggleFullScreen:", Object());
  return 0;
}

void set_title(SDL_Window* /*window*/, const char* title) {
  send<void>(shared.window, "setTitle:", string_object(title));
}

void make_layers() {
  Object background = send(class_named("CALayer"), "layer");
  Object view = send(shared.window, "contentView");
  send<void>(view, "setLayer:", background);
  send<void>(view, "setWantsLayer:", kYes);
  picture_layer = send(class_named("CALayer"), "new");
  send<void>(picture_layer, "setMagnificationFilter:", constant("kCAFilterNearest"));
  send<void>(background, "addSublayer:", picture_layer);
}

SDL_Window* create_window(const char* title, int /*x*/, int /*y*/, int width, int height,
                          uint32_t flags) {
  constexpr uintptr_t kBuffered = 2;
  constexpr uintptr_t kMayFillScreen = 1 << 7;
  const Rect content = {{0, 0}, {static_cast<double>(width), static_cast<double>(height)}};
  Object window = send(send(class_named("NSWindow"), "alloc"),
                       "initWithContentRect:styleMask:backing:defer:", content,
                       kTitledClosableAndResizable, kBuffered, kNo);
  if (window == nullptr) return nullptr;
  shared.window = window;
  send<void>(window, "setReleasedWhenClosed:", kNo);
  send<void>(window, "setDelegate:", shared.delegate);
  send<void>(window, "setCollectionBehavior:", kMayFillScreen);
  send<void>(window, "setAcceptsMouseMovedEvents:", kYes);
  send<void>(window, "setBackgroundColor:", send(class_named("NSColor"), "blackColor"));
  send<void>(window, "registerForDraggedTypes:",
             send(class_named("NSArray"), "arrayWithObject:", string_object("public.file-url")));
  set_title(nullptr, title);
  make_layers();
  send<void>(window, "center");
  send<void>(window, "makeKeyAndOrderFront:", Object());
  send<void>(shared.application, "activateIgnoringOtherApps:", kYes);
  set_fullscreen(nullptr, flags & SDL_WINDOW_FULLSCREEN_DESKTOP);
  return static_cast<SDL_Window*>(window);
}

void set_least_size(SDL_Window* /*window*/, int width, int height) {
  const Size size = {static_cast<double>(width), static_cast<double>(height)};
  send<void>(shared.window, "setContentMinSize:", size);
}

void measure(double scale, int* width, int* height) {
  const Size size = content_size();
  *width = static_cast<int>(size.width * scale);
  *height = static_cast<int>(size.height * scale);
}

// Without this, a layer would fade from each picture to the next.
template <typename Value>
void change_layer_at_once(const char* setter, Value value) {
  Object transaction = class_named("CATransaction");
  send<void>(transaction, "begin");
  send<void>(transaction, "setDisableActions:", kYes);
  send<void>(picture_layer, setter, value);
  send<void>(transaction, "commit");
}

int show_pixels(SDL_Texture* /*texture*/, const SDL_Rect* /*part*/, const void* pixels, int pitch) {
  constexpr size_t kSide = CW_SCREEN_SIDE;
  constexpr size_t kChannelBits = 8;
  constexpr size_t kPixelBits = 32;
  constexpr uint32_t kLittleEndianXrgb = 0x2006;
  constexpr int32_t kUsualColourMatching = 0;
  static void* const kColourSpace =
      call("CGColorSpaceCreateWithName", constant("kCGColorSpaceSRGB"));

  void* const copy = call("CFDataCreate", Object(), pixels, static_cast<intptr_t>(kSide * pitch));
  void* const provider = call("CGDataProviderCreateWithCFData", copy);
  void* const image = call("CGImageCreate", kSide, kSide, kChannelBits, kPixelBits,
                           static_cast<size_t>(pitch), kColourSpace, kLittleEndianXrgb, provider,
                           /*decode=*/Object(), /*smooths=*/false, kUsualColourMatching);
  change_layer_at_once("setContents:", image);
  for (void* const object : {image, provider, copy}) {
    call<void>("CFRelease", object);
  }
  return 0;
}

// AppKit measures in points, and upwards.
int place_picture(SDL_Renderer* /*renderer*/, SDL_Texture* /*texture*/, const SDL_Rect* /*part*/,
                  const SDL_Rect* area) {
  const double scale = pixels_per_point();
  const Point corner = {area->x / scale, content_size().height - (area->y + area->h) / scale};
  change_layer_at_once("setFrame:", Rect{corner, {area->w / scale, area->h / scale}});
  return 0;
}

}  // namespace

Size content_size() { return send<Rect>(send(shared.window, "contentView"), "bounds").size; }

void provide_screen(SdlFunctions& functions) {
  functions.SDL_GetDisplayUsableBounds = usable_bounds;
  functions.SDL_CreateWindow = create_window;
  functions.SDL_DestroyWindow = [](SDL_Window*) { send<void>(shared.window, "close"); };
  functions.SDL_SetWindowFullscreen = set_fullscreen;
  functions.SDL_SetWindowTitle = set_title;
  functions.SDL_SetWindowMinimumSize = set_least_size;
  functions.SDL_GetWindowSize = [](SDL_Window*, int* width, int* height) {
    measure(1, width, height);
  };
  functions.SDL_GetRendererOutputSize = [](SDL_Renderer*, int* width, int* height) {
    measure(pixels_per_point(), width, height);
    return 0;
  };

  // The player only hands these two back, and checks that they are not null.
  functions.SDL_CreateRenderer = [](SDL_Window*, int, uint32_t) {
    return static_cast<SDL_Renderer*>(shared.window);
  };
  functions.SDL_CreateTexture = [](SDL_Renderer*, uint32_t, int, int, int) {
    return static_cast<SDL_Texture*>(shared.window);
  };
  do_nothing(functions.SDL_DestroyRenderer);
  do_nothing(functions.SDL_DestroyTexture);
  functions.SDL_UpdateTexture = show_pixels;
  functions.SDL_RenderCopy = place_picture;
  functions.SDL_RenderPresent = [](SDL_Renderer*) {
    send<void>(class_named("CATransaction"), "flush");
  };

  // The window is black already, and a Mac has no touch buttons to draw.
  do_nothing(functions.SDL_RenderClear);
  do_nothing(functions.SDL_RenderFillRect);
  do_nothing(functions.SDL_SetRenderDrawBlendMode);
  do_nothing(functions.SDL_SetRenderDrawColor);
  // The Dock shows the app's own icon.
  do_nothing(functions.SDL_CreateRGBSurfaceWithFormatFrom);
  do_nothing(functions.SDL_SetWindowIcon);
  do_nothing(functions.SDL_FreeSurface);
}

}  // namespace cw::host::cocoa

#endif
