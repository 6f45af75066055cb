// The buttons on the page: the cross, O and X, and the toolbar's pause. Each takes any finger.
class TouchControls {
  static DEAD_ZONE = 1 / 3;
  static BUTTON_OF_KEY = { left: LEFT, right: RIGHT, up: UP, down: DOWN, o: O, x: X };

  buttonsOfPointer = new Map();
  // Presses that may be over before the next tick.
  tapped = 0;

  constructor(player) {
    this.player = player;
    this.listen(part("cross"), (x, y) => directions(2 * x - 1, 2 * y - 1, TouchControls.DEAD_ZONE));
    this.listen(part("actions"), (x, y) => (x > y ? X : O));
    this.listen(part("pause"), () => MENU);
    part("pause").addEventListener("click", (event) => {
      const isFromKeyboard = event.detail === 0;
      if (isFromKeyboard) this.tap(MENU);
    });
    addEventListener("blur", () => {
      this.buttonsOfPointer.clear();
      this.showHeld();
    });
    this.showWhenWanted();
  }

  takeButtons() {
    const buttons = this.held() | this.tapped;
    this.tapped = 0;
    return [buttons];
  }

  held() {
    return together([...this.buttonsOfPointer.values()]);
  }

  tap(buttons) {
    this.player.play();
    this.tapped |= buttons;
  }

  // A thumb keeps to the pad that it came down on, and may slide from one button to the next.
  listen(pad, buttonsAt) {
    const follow = (event) => {
      this.buttonsOfPointer.set(event.pointerId, buttonsAt(...placeIn(pad, event)));
      this.showHeld();
    };
    pad.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      follow(event);
      this.tap(this.buttonsOfPointer.get(event.pointerId));
      pad.setPointerCapture(event.pointerId);
    });
    pad.addEventListener("pointermove", (event) => {
      if (this.buttonsOfPointer.has(event.pointerId)) follow(event);
    });
    for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
      pad.addEventListener(type, (event) => {
        this.buttonsOfPointer.delete(event.pointerId);
        this.showHeld();
      });
    }
    // These would move the focus, open a menu, or zoom an iPhone at a double tap.
    for (const type of ["mousedown", "contextmenu", "touchstart"]) {
      pad.addEventListener(type, (event) => event.preventDefault());
    }
  }

  showHeld() {
    const held = this.held();
    for (const [key, button] of Object.entries(TouchControls.BUTTON_OF_KEY)) {
      part(`button-${key}`).classList.toggle("held", (held & button) !== 0);
    }
  }

  // A laptop may have a touch screen, and a tablet a keyboard.
  showWhenWanted() {
    const game = part("game");
    game.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
    game.addEventListener("pointerup", (event) => {
      if (event.pointerType === "touch") game.classList.add("touch");
    });
    game.addEventListener("keydown", (event) => {
      if (event.code.startsWith("Arrow")) game.classList.remove("touch");
    });
  }
}
