// The keyboard, as buttons, as the cart's own keys and as the player's shortcuts.
//
// The game takes keys while it has the focus, and none while another part of the page has it. If
// nothing has, it takes the focus at the first key that is no use for getting around a page.
const KEYS_BY_PLAYER = [
  { ArrowLeft: LEFT, ArrowRight: RIGHT, ArrowUp: UP, ArrowDown: DOWN, KeyZ: O, KeyC: O, KeyN: O,
    KeyX: X, KeyV: X, KeyM: X, Enter: PAUSE, NumpadEnter: PAUSE, KeyP: MENU, Escape: MENU },
  { KeyS: LEFT, KeyF: RIGHT, KeyE: UP, KeyD: DOWN, ShiftLeft: O, Tab: O, KeyW: O,
    KeyQ: X, KeyA: X },
];

const CONTROL_CHARACTERS = { Enter: "\r", Backspace: "\b", Tab: "\t" };
const MODIFIER_KEYS = ["Shift", "Control", "Alt", "AltGraph", "Meta"];
const NAVIGATION_KEYS = ["Tab", "Enter", " "];

// USB usage numbers, which run on from the first of each list.
const SCANCODES = new Map(Object.entries({
  4: [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => "Key" + letter),
  30: [..."1234567890"].map((digit) => "Digit" + digit),
  40: ["Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equal", "BracketLeft",
       "BracketRight", "Backslash"],
  51: ["Semicolon", "Quote", "Backquote", "Comma", "Period", "Slash", "CapsLock"],
  73: ["Insert", "Home", "PageUp", "Delete", "End", "PageDown", "ArrowRight", "ArrowLeft",
       "ArrowDown", "ArrowUp"],
  84: ["Divide", "Multiply", "Subtract", "Add", "Enter", ..."1234567890", "Decimal"]
    .map((name) => "Numpad" + name),
  100: ["IntlBackslash"],
  224: ["ControlLeft", "ShiftLeft", "AltLeft", "MetaLeft", "ControlRight", "ShiftRight",
        "AltRight", "MetaRight"],
}).flatMap(([first, codes]) => codes.map((code, index) => [code, Number(first) + index])));

// Such as "Ctrl-m". Letters go by what they type, and digits by their place.
function shortcutName(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const modifiers = { "Ctrl-": event.ctrlKey, "Alt-": event.altKey, "Shift-": event.shiftKey,
                      "Meta-": event.metaKey };
  const prefix = Object.keys(modifiers).filter((name) => modifiers[name]).join("");
  return prefix + (event.code.match(/^Digit(\d)$/)?.[1] ?? key);
}

// Windows reports AltGr, which types characters, as Ctrl and Alt.
function isCommand(event) {
  return (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
}

function belongsToPage(target) {
  const isUnclaimed = !(target instanceof Element) || target.matches("html, body");
  return !isUnclaimed && !part("game").contains(target);
}

class Keyboard {
  held = new Set();
  // Presses that may be over before the next tick.
  tapped = new Set();

  constructor(player) {
    this.player = player;
    this.machine = player.machine;
    addEventListener("keydown", (event) => {
      if (!belongsToPage(event.target) && !this.runShortcut(event)) this.press(event);
    });
    addEventListener("keyup", (event) => {
      // A Mac sends no keyup for keys that are let go while Command is down.
      if (event.key === "Meta") this.releaseAll();
      else this.release(event.code);
    });
    addEventListener("blur", () => this.releaseAll());
    addEventListener("paste", (event) => {
      if (!belongsToPage(event.target)) this.machine.paste(event.clipboardData.getData("text"));
    });
  }

  takeButtons() {
    const codes = [...this.held, ...this.tapped];
    this.tapped.clear();
    return KEYS_BY_PLAYER.map((keys) => together(codes.map((code) => keys[code])));
  }

  runShortcut(event) {
    const action = this.player.shortcuts.get(shortcutName(event));
    if (!action) return false;
    event.preventDefault();
    if (!event.repeat) action();
    return true;
  }

  press(event) {
    if (!SCANCODES.has(event.code) || this.isForGettingAround(event)) return;
    this.machine.setKey(SCANCODES.get(event.code), true);
    if (isCommand(event)) return;
    event.preventDefault();
    part("game").focus({ preventScroll: true });
    if (this.player.isWaiting) {
      if (event.repeat) return;
      this.player.play();
    } else {
      this.machine.type(event.key.length === 1 ? event.key : CONTROL_CHARACTERS[event.key] ?? "");
    }
    this.held.add(event.code);
    if (!event.repeat) this.tapped.add(event.code);
  }

  // Tab is a button too, so it leaves the game only while that is standing still.
  isForGettingAround(event) {
    const hasFocus = event.target === part("game");
    if (MODIFIER_KEYS.includes(event.key)) return !hasFocus || this.player.isWaiting;
    if (!hasFocus) return NAVIGATION_KEYS.includes(event.key);
    return event.key === "Tab" && (this.player.isWaiting || this.player.isPaused);
  }

  release(code) {
    this.held.delete(code);
    if (SCANCODES.has(code)) this.machine.setKey(SCANCODES.get(code), false);
  }

  releaseAll() {
    for (const code of SCANCODES.keys()) this.release(code);
  }
}
