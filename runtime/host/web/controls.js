// All the sources of buttons, put together and passed to the cart once a tick.
class Controls {
  static ACTIONS = O | X | PAUSE | MENU;

  gamepads = new Gamepads();
  ignored = noButtons();
  wasMenuDown = false;
  wasPolledDown = false;

  constructor(player) {
    this.machine = player.machine;
    this.keyboard = new Keyboard(player);
    this.touch = new TouchControls(player);
  }

  // Returns true if a MENU button has just gone down.
  sendButtons() {
    const sources = [this.keyboard.takeButtons(), this.touch.takeButtons(),
                     this.gamepads.buttons()];
    let isMenuDown = false;
    for (let player = 0; player < PLAYERS; player++) {
      const down = together(sources.map((source) => source[player]));
      this.ignored[player] &= down;
      const buttons = down & ~this.ignored[player];
      const pause = buttons & MENU ? PAUSE : 0;
      this.machine.setButtons(player, (buttons | pause | window.pico8_buttons[player]) & ~MENU);
      isMenuDown ||= pause !== 0;
    }
    const isNew = isMenuDown && !this.wasMenuDown;
    this.wasMenuDown = isMenuDown;
    return isNew;
  }

  // The press that starts the game must not also choose something in it.
  ignoreActionsUntilReleased() {
    this.ignored.fill(Controls.ACTIONS);
  }

  // Gamepads and the page's own script send no events. A pad counts only with the focus,
  // since it may be playing something in another window.
  pollForNewPress() {
    const padButtons = document.hasFocus() ? this.gamepads.buttons() : [];
    const isDown = [...padButtons, ...Object.values(window.pico8_buttons)].some(Boolean);
    const isNew = isDown && !this.wasPolledDown;
    this.wasPolledDown = isDown;
    return isNew;
  }
}
