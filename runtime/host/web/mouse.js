// The mouse, or one finger on the screen, for a cart that reads it.
class Mouse {
  canvas = part("screen");
  place = [0, 0];
  // The pointer that went down on the screen. It is followed anywhere until it is let go.
  draggingId = null;
  isRead = false;
  wantsLock = false;

  constructor(machine) {
    this.machine = machine;
    this.canvas.addEventListener("pointerdown", (event) => this.press(event));
    addEventListener("pointermove", (event) => {
      if (event.pointerId === this.draggingId) this.follow(event, event.buttons);
      else if (this.draggingId === null && event.target === this.canvas) this.follow(event, 0);
    });
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (event) => {
        if (event.pointerId === this.draggingId) this.release();
      });
    }
    addEventListener("blur", () => this.release());
    this.canvas.addEventListener("wheel", (event) => this.turnWheel(event), { passive: false });
    this.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    // The middle button would start the browser's own scrolling.
    this.canvas.addEventListener("mousedown", (event) => {
      if (this.isRead && event.button !== 0) event.preventDefault();
    });
  }

  suit(flags) {
    this.isRead = (flags & USES_MOUSE) !== 0;
    this.wantsLock = (flags & LOCKS_MOUSE) !== 0;
    this.canvas.classList.toggle("own-pointer", this.isRead);
    if (!this.wantsLock && this.isLocked) document.exitPointerLock();
  }

  get isLocked() {
    return document.pointerLockElement === this.canvas;
  }

  press(event) {
    this.draggingId = event.pointerId;
    this.follow(event, event.buttons);
    if (this.isLocked) return;
    // Captured even if a lock is wanted, since a frame may be refused one.
    this.canvas.setPointerCapture(event.pointerId);
    if (this.wantsLock) this.canvas.requestPointerLock?.()?.catch(console.warn);
  }

  follow(event, buttons) {
    this.place = placeIn(this.canvas, event).map((share) => Math.floor(share * SCREEN_SIDE));
    this.machine.setMouse(...this.place, buttons);
    this.machine.moveMouse(event.movementX, event.movementY, 0);
    if (buttons === 0) this.draggingId = null;
  }

  release() {
    this.draggingId = null;
    this.machine.setMouse(...this.place, 0);
  }

  turnWheel(event) {
    const isZoom = event.ctrlKey;
    if (!this.isRead || isZoom) return;
    event.preventDefault();
    this.machine.moveMouse(0, 0, -Math.sign(event.deltaY));
  }
}
