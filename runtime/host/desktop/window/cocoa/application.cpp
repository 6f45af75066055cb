#ifdef __APPLE__

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <thread>
#include <utility>

#include "runtime/host/cartwright.h"
#include "runtime/host/desktop/window/cocoa/cocoa.h"
#include "runtime/host/desktop/window/cocoa/parts.h"

namespace cw::host::cocoa {
namespace {

constexpr const char* kPlainText = "public.utf8-plain-text";

Object release_pool = nullptr;

// Frees the objects that the frameworks have handed out since the last call.
void renew_release_pool() {
  send<void>(release_pool, "release");
  release_pool = send(class_named("NSAutoreleasePool"), "new");
}

// The player closes the window itself, once the game is saved. So both requests are refused.
uintptr_t on_quit(Object /*self*/, void* /*selector*/, Object /*sender*/) {
  new_event(SDL_QUIT);
  return 0;
}

void on_window_changed(Object /*self*/, void* /*selector*/, Object /*notice*/) {
  new_event(SDL_WINDOWEVENT);
}

void on_focus_lost(Object /*self*/, void* /*selector*/, Object /*notice*/) { release_all_keys(); }

uintptr_t on_drag(Object /*self*/, void* /*selector*/, Object /*drag*/) {
  constexpr uintptr_t kCopy = 1;
  return kCopy;
}

Bool on_drop(Object /*self*/, void* /*selector*/, Object drag) {
  Object url = send(class_named("NSURL"), "URLFromPasteboard:", send(drag, "draggingPasteboard"));
  if (url == nullptr) return kNo;
  new_event(SDL_DROPFILE).drop.file = strdup(text_of(send(url, "path")));
  return kYes;
}

Object make_delegate() {
  Object type =
      call("objc_allocateClassPair", class_named("NSObject"), "CartwrightDelegate", size_t{0});
  // The letters stand for the types of the result and the three arguments.
  const auto add = [&](const char* method, auto* function, const char* types) {
    call<Bool>("class_addMethod", type, selector(method), function, types);
  };
  add("applicationShouldTerminate:", on_quit, "Q@:@");
  add("windowShouldClose:", on_quit, "c@:@");
  add("windowDidResize:", on_window_changed, "v@:@");
  add("windowDidChangeBackingProperties:", on_window_changed, "v@:@");
  add("windowDidResignKey:", on_focus_lost, "v@:@");
  add("draggingEntered:", on_drag, "Q@:@");
  add("performDragOperation:", on_drop, "c@:@");
  call<void>("objc_registerClassPair", type);
  return send(type, "new");
}

void make_menu() {
  const auto add = [](Object menu, const std::string& label, void* action, const char* key) {
    return send(menu, "addItemWithTitle:action:keyEquivalent:", string_object(label.c_str()),
                action, string_object(key));
  };
  Object bar = send(class_named("NSMenu"), "new");
  Object menu = send(class_named("NSMenu"), "new");
  add(menu, std::string("Hide ") + cw_title(), selector("hide:"), "h");
  add(menu, std::string("Quit ") + cw_title(), selector("terminate:"), "q");
  send<void>(add(bar, "", nullptr, ""), "setSubmenu:", menu);
  send<void>(shared.application, "setMainMenu:", bar);
}

void start_application() {
  constexpr intptr_t kOrdinaryApplication = 0;
  renew_release_pool();
  shared.application = send(class_named("NSApplication"), "sharedApplication");
  shared.delegate = make_delegate();
  send<Bool>(shared.application, "setActivationPolicy:", kOrdinaryApplication);
  send<void>(shared.application, "setDelegate:", shared.delegate);
  make_menu();
  send<void>(shared.application, "finishLaunching");
}

void gather_events() {
  renew_release_pool();
  while (Object event = send(
             shared.application, "nextEventMatchingMask:untilDate:inMode:dequeue:", UINTPTR_MAX,
             send(class_named("NSDate"), "distantPast"), constant("NSDefaultRunLoopMode"), kYes)) {
    if (take_key_event(event)) continue;
    note_mouse_event(event);
    send<void>(shared.application, "sendEvent:", event);
  }
  poll_gamepads();
}

int poll_event(SDL_Event* event) {
  if (shared.events.empty()) gather_events();
  if (shared.events.empty()) return 0;
  *event = shared.events.front();
  shared.events.pop_front();
  return 1;
}

Object clipboard() { return send(class_named("NSPasteboard"), "generalPasteboard"); }

char* read_clipboard() {
  return strdup(text_of(send(clipboard(), "stringForType:", string_object(kPlainText))));
}

int write_clipboard(const char* text) {
  send<intptr_t>(clipboard(), "clearContents");
  send<Bool>(clipboard(), "setString:forType:", string_object(text), string_object(kPlainText));
  return 0;
}

int show_message(uint32_t /*flags*/, const char* title, const char* message,
                 SDL_Window* /*owner*/) {
  Object alert = send(send(class_named("NSAlert"), "new"), "autorelease");
  send<void>(alert, "setMessageText:", string_object(title));
  send<void>(alert, "setInformativeText:", string_object(message));
  send<intptr_t>(alert, "runModal");
  return 0;
}

}  // namespace

void stand_in_for_sdl(SdlFunctions& functions) {
  for (const char* framework : {"AppKit", "QuartzCore", "AudioToolbox", "GameController"}) {
    load_framework(framework);
  }
  start_application();

  do_nothing(functions.SDL_SetMainReady);
  do_nothing(functions.SDL_InitSubSystem);
  do_nothing(functions.SDL_Quit);
  functions.SDL_GetCurrentVideoDriver = [] { return "cocoa"; };
  functions.SDL_GetError = [] { return "AppKit refused"; };
  functions.SDL_free = std::free;
  functions.SDL_Delay = [](uint32_t time) {
    std::this_thread::sleep_for(std::chrono::milliseconds(time));
  };
  functions.SDL_PollEvent = poll_event;
  functions.SDL_GetClipboardText = read_clipboard;
  functions.SDL_SetClipboardText = write_clipboard;
  functions.SDL_ShowSimpleMessageBox = show_message;
  provide_screen(functions);
  provide_keyboard(functions);
  provide_mouse(functions);
  provide_sound(functions);
  provide_gamepads(functions);
}

}  // namespace cw::host::cocoa

#endif
