// Gamepads. Each takes the first free player when it is first used, and keeps it until unplugged.
//
// The browser's own numbering is no guide: it has gaps, and counts some mice and headsets as pads.
class Gamepads {
  // By their numbers in the standard layout.
  static BUTTONS = { 0: O, 3: O, 1: X, 2: X, 9: MENU, 12: UP, 13: DOWN, 14: LEFT, 15: RIGHT };
  static DEAD_ZONE = 0.4;

  // The browser's number for each player's pad.
  seats = new Array(PLAYERS).fill(null);
  firstReadings = new Map();

  buttons() {
    const pads = Gamepads.connected();
    this.seats = this.seats.map((slot) => (pads[slot] ? slot : null));
    pads.forEach((pad, slot) => {
      if (!pad) this.firstReadings.delete(slot);
      else if (this.isInUse(pad, slot)) this.seat(slot);
    });
    // A pad that is left alone plays as player 0, until another joins it.
    const taken = this.seats.filter((slot) => slot !== null);
    const seats = taken.length === 1 ? taken : this.seats;
    return seats.map((slot) => (slot === null ? 0 : Gamepads.read(pads[slot])));
  }

  // A device of unknown layout may rest with an axis at one end.
  isInUse(pad, slot) {
    const reading = Gamepads.read(pad);
    if (!this.firstReadings.has(slot)) this.firstReadings.set(slot, reading);
    return reading !== (pad.mapping === "" ? this.firstReadings.get(slot) : 0);
  }

  seat(slot) {
    const free = this.seats.indexOf(null);
    if (free >= 0 && !this.seats.includes(slot)) this.seats[free] = slot;
  }

  static read(pad) {
    let buttons = directions(pad.axes[0], pad.axes[1], Gamepads.DEAD_ZONE);
    pad.buttons.forEach((button, number) => {
      if (button.pressed) buttons |= Gamepads.BUTTONS[number] ?? 0;
    });
    return buttons;
  }

  static connected() {
    try {
      return navigator.getGamepads();
    } catch {
      return [];  // A page in a frame may be denied them.
    }
  }
}
