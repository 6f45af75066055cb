// The keyboard, gamepads, touch controls and mouse, passed on to the cart.
const LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, O = 16, X = 32, PAUSE = 64;
const PLAYERS = 8;

const KEYS_BY_PLAYER = [
  { ArrowLeft: LEFT, ArrowRight: RIGHT, ArrowUp: UP, ArrowDown: DOWN, KeyZ: O, KeyC: O, KeyN: O,
    KeyX: X, KeyV: X, KeyM: X, Enter: PAUSE, NumpadEnter: PAUSE, KeyP: PAUSE },
  { KeyS: LEFT, KeyF: RIGHT, KeyE: UP, KeyD: DOWN, ShiftLeft: O, Tab: O, KeyW: O, KeyQ: X, KeyA: X },
];

// By their numbers in the standard gamepad layout.
const PAD_BUTTONS = { 0: O, 3: O, 1: X, 2: X, 9: PAUSE, 12: UP, 13: DOWN, 14: LEFT, 15: RIGHT };
const DEAD_ZONE = 0.4;

const CONTROL_CHARACTERS = { Enter: "\r", Backspace: "\b", Tab: "\t" };

// USB usage numbers, which run on from the first of each list.
const SCANCODES = new Map(Object.entries({
  4: [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => "Key" + letter),
  30: [..."1234567890"].map((digit) => "Digit" + digit),
  40: ["Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equal", "BracketLeft",
       "BracketRight", "Backslash"],
  51: ["Semicolon", "Quote", "Backquote", "Comma", "Period", "Slash", "CapsLock"],
  73: ["Insert", "Home", "PageUp", "Delete", "End", "PageDown", "ArrowRight", "ArrowLeft",
       "ArrowDown", "ArrowUp"],
  224: ["ControlLeft", "ShiftLeft", "AltLeft", "MetaLeft", "ControlRight", "ShiftRight",
        "AltRight", "MetaRight"],
}).flatMap(([first, codes]) => codes.map((code, index) => [code, Number(first) + index])));

// The buttons for a stick or a thumb at (x, y), each from -1 to 1.
function directions(x, y, deadZone) {
  return (x < -deadZone ? LEFT : 0) | (x > deadZone ? RIGHT : 0) |
         (y < -deadZone ? UP : 0) | (y > deadZone ? DOWN : 0);
}

// Where a pointer is in an element: from 0 to 1 each way, inside it.
function placeIn(element, event) {
  const box = element.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}

function isForPage(event) {
  return event.target.matches?.("input, textarea, select, [contenteditable]");
}

class Controls {
  keys = new Set();
  touches = new Map();
  // Presses that may be over before the next tick.
  taps = new Array(PLAYERS).fill(0);
  wantsPointerLock = false;

  constructor(machine, canvas) {
    this.machine = machine;
    this.canvas = canvas;
    this.listenToKeys();
    this.listenToMouse();
    this.listenToPad("cross", (x, y) => directions(2 * x - 1, 2 * y - 1, 1 / 3));
    this.listenToPad("actions", (x, y) => (x > y ? X : O));
    document.getElementById("pause").addEventListener("click", () => (this.taps[0] |= PAUSE));
  }

  takeButtons() {
    const buttons = this.taps;
    this.taps = new Array(PLAYERS).fill(0);
    for (const code of this.keys) this.addKey(buttons, code);
    for (const touched of this.touches.values()) buttons[0] |= touched;
    this.gamepads().slice(0, PLAYERS).forEach((pad, player) => {
      buttons[player] |= directions(pad.axes[0], pad.axes[1], DEAD_ZONE);
      pad.buttons.forEach((button, number) => {
        if (button.pressed) buttons[player] |= PAD_BUTTONS[number] ?? 0;
      });
    });
    return buttons;
  }

  gamepads() {
    try {
      return navigator.getGamepads().filter(Boolean);
    } catch {
      return [];  // A page in a frame may be denied them.
    }
  }

  addKey(buttons, code) {
    KEYS_BY_PLAYER.forEach((keys, player) => (buttons[player] |= keys[code] ?? 0));
  }

  listenToKeys() {
    addEventListener("keydown", (event) => {
      if (isForPage(event)) return;
      this.machine.setKey(SCANCODES.get(event.code) ?? 0, true);
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (isShortcut || !SCANCODES.has(event.code)) return;
      event.preventDefault();
      this.machine.type(event.key.length === 1 ? event.key : CONTROL_CHARACTERS[event.key] ?? "");
      this.keys.add(event.code);
      if (!event.repeat) this.addKey(this.taps, event.code);
    });
    addEventListener("keyup", (event) => this.release(event.code));
    addEventListener("blur", () => SCANCODES.forEach((_, code) => this.release(code)));
    addEventListener("paste", (event) => {
      if (!isForPage(event)) this.machine.paste(event.clipboardData.getData("text"));
    });
  }

  release(code) {
    this.keys.delete(code);
    this.machine.setKey(SCANCODES.get(code) ?? 0, false);
  }

  listenToMouse() {
    const canvas = this.canvas;
    const follow = (event) => {
      const [x, y] = placeIn(canvas, event);
      this.machine.setMouse(Math.floor(x * canvas.width), Math.floor(y * canvas.height), event.buttons);
      this.machine.moveMouse(event.movementX, event.movementY, 0);
    };
    for (const type of ["pointerdown", "pointermove", "pointerup"]) {
      canvas.addEventListener(type, follow);
    }
    canvas.addEventListener("pointerdown", (event) => {
      if (this.wantsPointerLock) canvas.requestPointerLock();
      else if (!document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("wheel", (event) => {
      this.machine.moveMouse(0, 0, -Math.sign(event.deltaY));
    }, { passive: true });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  // A thumb keeps to the pad that it came down on, and may slide from one button to the next.
  listenToPad(id, buttonsAt) {
    const pad = document.getElementById(id);
    const follow = (event) => this.touches.set(event.pointerId, buttonsAt(...placeIn(pad, event)));
    pad.addEventListener("pointerdown", (event) => {
      pad.setPointerCapture(event.pointerId);
      follow(event);
      this.taps[0] |= this.touches.get(event.pointerId);
    });
    pad.addEventListener("pointermove", (event) => {
      if (this.touches.has(event.pointerId)) follow(event);
    });
    for (const type of ["pointerup", "pointercancel"]) {
      pad.addEventListener(type, (event) => this.touches.delete(event.pointerId));
    }
    pad.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  suitPointer(usesMouse, locksMouse) {
    this.canvas.style.cursor = usesMouse ? "none" : "";
    this.wantsPointerLock = locksMouse;
    if (!locksMouse && document.pointerLockElement) document.exitPointerLock();
  }
}
