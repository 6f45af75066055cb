#ifdef __APPLE__

#include <algorithm>
#include <bitset>
#include <cctype>
#include <cstdio>
#include <string_view>

#include "runtime/host/desktop/window/cocoa/parts.h"

namespace cw::host::cocoa {
namespace {

enum KeyEventType : uint8_t { kKeyDown = 10, kKeyUp = 11, kModifiersChanged = 12 };

constexpr uintptr_t kControl = 1 << 18;
constexpr uintptr_t kOption = 1 << 19;
constexpr uintptr_t kCommand = 1 << 20;

struct Key {
  uint16_t code;  // Apple's number for its place.
  SDL_Scancode scancode;
  const char* name;            // On an American keyboard.
  uintptr_t modifier_bit = 0;  // Set in an event's flags while this very key is down.
};

constexpr Key kKeys[] = {
    {0, SDL_SCANCODE_A, "a"},
    {1, SDL_SCANCODE_S, "s"},
    {2, SDL_SCANCODE_D, "d"},
    {3, SDL_SCANCODE_F, "f"},
    {4, SDL_SCANCODE_H, "h"},
    {5, SDL_SCANCODE_G, "g"},
    {6, SDL_SCANCODE_Z, "z"},
    {7, SDL_SCANCODE_X, "x"},
    {8, SDL_SCANCODE_C, "c"},
    {9, SDL_SCANCODE_V, "v"},
    {11, SDL_SCANCODE_B, "b"},
    {12, SDL_SCANCODE_Q, "q"},
    {13, SDL_SCANCODE_W, "w"},
    {14, SDL_SCANCODE_E, "e"},
    {15, SDL_SCANCODE_R, "r"},
    {16, SDL_SCANCODE_Y, "y"},
    {17, SDL_SCANCODE_T, "t"},
    {18, SDL_SCANCODE_1, "1"},
    {19, SDL_SCANCODE_2, "2"},
    {20, SDL_SCANCODE_3, "3"},
    {21, SDL_SCANCODE_4, "4"},
    {22, SDL_SCANCODE_6, "6"},
    {23, SDL_SCANCODE_5, "5"},
    {24, SDL_SCANCODE_EQUALS, "="},
    {25, SDL_SCANCODE_9, "9"},
    {26, SDL_SCANCODE_7, "7"},
    {27, SDL_SCANCODE_MINUS, "-"},
    {28, SDL_SCANCODE_8, "8"},
    {29, SDL_SCANCODE_0, "0"},
    {30, SDL_SCANCODE_RIGHTBRACKET, "]"},
    {31, SDL_SCANCODE_O, "o"},
    {32, SDL_SCANCODE_U, "u"},
    {33, SDL_SCANCODE_LEFTBRACKET, "["},
    {34, SDL_SCANCODE_I, "i"},
    {35, SDL_SCANCODE_P, "p"},
    {36, SDL_SCANCODE_RETURN, "return"},
    {37, SDL_SCANCODE_L, "l"},
    {38, SDL_SCANCODE_J, "j"},
    {39, SDL_SCANCODE_APOSTROPHE, "'"},
    {40, SDL_SCANCODE_K, "k"},
    {41, SDL_SCANCODE_SEMICOLON, ";"},
    {42, SDL_SCANCODE_BACKSLASH, "\\"},
    {43, SDL_SCANCODE_COMMA, ","},
    {44, SDL_SCANCODE_SLASH, "/"},
    {45, SDL_SCANCODE_N, "n"},
    {46, SDL_SCANCODE_M, "m"},
    {47, SDL_SCANCODE_PERIOD, "."},
    {48, SDL_SCANCODE_TAB, "tab"},
    {49, SDL_SCANCODE_SPACE, "space"},
    {50, SDL_SCANCODE_GRAVE, "`"},
    {51, SDL_SCANCODE_BACKSPACE, "backspace"},
    {53, SDL_SCANCODE_ESCAPE, "escape"},
    {54, SDL_SCANCODE_RGUI, "right command", 0x10},
    {55, SDL_SCANCODE_LGUI, "left command", 0x8},
    {56, SDL_SCANCODE_LSHIFT, "left shift", 0x2},
    {58, SDL_SCANCODE_LALT, "left option", 0x20},
    {59, SDL_SCANCODE_LCTRL, "left control", 0x1},
    {60, SDL_SCANCODE_RSHIFT, "right shift", 0x4},
    {61, SDL_SCANCODE_RALT, "right option", 0x40},
    {62, SDL_SCANCODE_RCTRL, "right control", 0x2000},
    {65, SDL_SCANCODE_KP_PERIOD, "keypad ."},
    {67, SDL_SCANCODE_KP_MULTIPLY, "keypad *"},
    {69, SDL_SCANCODE_KP_PLUS, "keypad +"},
    {75, SDL_SCANCODE_KP_DIVIDE, "keypad /"},
    {76, SDL_SCANCODE_KP_ENTER, "keypad enter"},
    {78, SDL_SCANCODE_KP_MINUS, "keypad -"},
    {82, SDL_SCANCODE_KP_0, "keypad 0"},
    {83, SDL_SCANCODE_KP_1, "keypad 1"},
    {84, SDL_SCANCODE_KP_2, "keypad 2"},
    {85, SDL_SCANCODE_KP_3, "keypad 3"},
    {86, SDL_SCANCODE_KP_4, "keypad 4"},
    {87, SDL_SCANCODE_KP_5, "keypad 5"},
    {88, SDL_SCANCODE_KP_6, "keypad 6"},
    {89, SDL_SCANCODE_KP_7, "keypad 7"},
    {91, SDL_SCANCODE_KP_8, "keypad 8"},
    {92, SDL_SCANCODE_KP_9, "keypad 9"},
    {96, SDL_SCANCODE_F5, "f5"},
    {97, SDL_SCANCODE_F6, "f6"},
    {98, SDL_SCANCODE_F7, "f7"},
    {99, SDL_SCANCODE_F3, "f3"},
    {100, SDL_SCANCODE_F8, "f8"},
    {101, SDL_SCANCODE_F9, "f9"},
    {103, SDL_SCANCODE_F11, "f11"},
    {109, SDL_SCANCODE_F10, "f10"},
    {111, SDL_SCANCODE_F12, "f12"},
    {115, SDL_SCANCODE_HOME, "home"},
    {116, SDL_SCANCODE_PAGEUP, "page up"},
    {117, SDL_SCANCODE_DELETE, "delete"},
    {118, SDL_SCANCODE_F4, "f4"},
    {119, SDL_SCANCODE_END, "end"},
    {120, SDL_SCANCODE_F2, "f2"},
    {121, SDL_SCANCODE_PAGEDOWN, "page down"},
    {122, SDL_SCANCODE_F1, "f1"},
    {123, SDL_SCANCODE_LEFT, "left"},
    {124, SDL_SCANCODE_RIGHT, "right"},
    {125, SDL_SCANCODE_DOWN, "down"},
    {126, SDL_SCANCODE_UP, "up"},
};

std::bitset<SDL_NUM_SCANCODES> keys_down;
bool takes_text = false;

// Shortcuts go by the letter on a key, wherever the layout puts it.
SDL_Keycode meaning_of(const Key& key, Object event) {
  const std::string_view typed = text_of(send(event, "charactersIgnoringModifiers"));
  if (key.scancode == SDL_SCANCODE_BACKSPACE) return SDLK_BACKSPACE;
  if (typed.size() != 1 || key.scancode == SDL_SCANCODE_KP_ENTER)
    return SDL_SCANCODE_TO_KEYCODE(key.scancode);
  return std::tolower(typed.front());
}

SDL_KeyboardEvent& report_key(SDL_Scancode scancode, bool is_down) {
  keys_down[scancode] = is_down;
  SDL_KeyboardEvent& report = new_event(is_down ? SDL_KEYDOWN : SDL_KEYUP).key;
  report.keysym.scancode = scancode;
  return report;
}

void report_press(const Key& key, Object event, uintptr_t flags) {
  SDL_KeyboardEvent& report = report_key(key.scancode, true);
  report.repeat = send<Bool>(event, "isARepeat");
  report.keysym.sym = meaning_of(key, event);
  if ((flags & kControl) != 0) report.keysym.mod |= KMOD_CTRL;
  if ((flags & kOption) != 0) report.keysym.mod |= KMOD_ALT;
  if ((flags & kCommand) != 0) report.keysym.mod |= KMOD_GUI;
}

void report_text(Object event) {
  // Arrows and function keys type characters from a private range, whose UTF-8 starts so.
  constexpr uint8_t kPrivateRange = 0xef;
  const char* const text = text_of(send(event, "characters"));
  const auto first = static_cast<uint8_t>(text[0]);
  if (first < ' ' || first == SDLK_DELETE || first == kPrivateRange) return;
  SDL_TextInputEvent& report = new_event(SDL_TEXTINPUT).text;
  std::snprintf(report.text, sizeof report.text, "%s", text);
}

const char* name_of(SDL_Keycode keycode) {
  const auto* const key = std::ranges::find(kKeys, keycode & ~SDLK_SCANCODE_MASK, &Key::scancode);
  return key == std::end(kKeys) ? "" : key->name;
}

}  // namespace

bool take_key_event(Object event) {
  const auto type = send<uintptr_t>(event, "type");
  if (type != kKeyDown && type != kKeyUp && type != kModifiersChanged) return false;
  const auto flags = send<uintptr_t>(event, "modifierFlags");
  if (type == kKeyDown && (flags & kCommand) != 0) {
    Object menu = send(shared.application, "mainMenu");
    if (send<Bool>(menu, "performKeyEquivalent:", event) != kNo) return true;
  }
  const auto* const key = std::ranges::find(kKeys, send<uint16_t>(event, "keyCode"), &Key::code);
  if (key != std::end(kKeys) && type == kKeyDown) {
    report_press(*key, event, flags);
  } else if (key != std::end(kKeys)) {
    report_key(key->scancode, (flags & key->modifier_bit) != 0);
  }
  if (type == kKeyDown && takes_text && (flags & (kCommand | kControl)) == 0) report_text(event);
  return true;
}

void release_all_keys() {
  for (const Key& key : kKeys) {
    if (keys_down[key.scancode]) report_key(key.scancode, false);
  }
}

void provide_keyboard(SdlFunctions& functions) {
  functions.SDL_StartTextInput = [] { takes_text = true; };
  functions.SDL_StopTextInput = [] { takes_text = false; };
  functions.SDL_GetKeyFromScancode = [](SDL_Scancode key) { return SDL_SCANCODE_TO_KEYCODE(key); };
  functions.SDL_GetKeyName = name_of;
}

}  // namespace cw::host::cocoa

#endif
