// Runs the cart in the page. The game waits under its cover until the player is there to play it.
const FULL_VOLUME = 256;

// A script that talks to the cart needs it running, whether or not anyone has clicked.
function scriptUsesPins() {
  return Object.getOwnPropertyDescriptor(window, "pico8_gpio").get === undefined;
}

class Player {
  options = new URLSearchParams(location.search);
  notices = new Notices();
  pacer = new Pacer();
  sound = new Sound();
  saves = new Saves(this.notices, () => {
    this.switchOn();
    this.play();
  });
  isWaiting = true;
  hasPlayed = false;
  isMuted = Settings.muted;
  flags = 0;
  pictureCount = 0;

  constructor(module) {
    this.machine = new Machine(module, this.saves, {
      print: (text) => console.log(text.replace(/\n$/, "")),
      error: (message) => this.notices.tell("error", [message], { Restart: () => this.restart() }),
      command: (name, argument) => this.obey(name, argument),
    });
    const palette = this.machine.palette();
    const label = this.machine.label();
    this.screen = new Screen(palette);
    if (label) this.screen.drawLabel(label);
    this.captures = new Captures(this.screen, palette, this.notices);
    this.controls = new Controls(this);
    this.mouse = new Mouse(this.machine);
    this.toolbar = new Toolbar(this);
    this.cover = new Cover(this, label !== null);
    this.shortcuts = shortcutsFor(this);
    this.switchOn();
  }

  get isPaused() {
    return (this.flags & PAUSED) !== 0;
  }

  switchOn() {
    this.machine.start(this.options.get("param") ?? "", location.hostname);
    this.machine.setMuted(this.isMuted);
    this.sound.suitSession(this.isMuted);
    this.saves.forget();
    this.flags = 0;
  }

  play() {
    if (!this.isWaiting) return;
    if (this.flags & QUIT) this.machine.reset();
    this.isWaiting = false;
    this.hasPlayed = true;
    this.cover.hide();
    this.controls.ignoreActionsUntilReleased();
    this.saves.checkForOtherTab();
    this.sound.wake();
  }

  wait({ withAllKeys = false } = {}) {
    this.isWaiting = true;
    this.cover.show(withAllKeys);
    this.mouse.suit(0);
    this.machine.flushSaves();
  }

  restart() {
    this.machine.reset();
    this.play();
  }

  toggleHelp() {
    if (this.cover.showsAllKeys) this.play();
    else this.wait({ withAllKeys: true });
  }

  toggleMute() {
    this.isMuted = !this.isMuted;
    Settings.muted = this.isMuted;
    this.machine.setMuted(this.isMuted);
    this.sound.suitSession(this.isMuted);
  }

  obey(command, argument) {
    if (command === "set_title") document.title = argument;
    if (command === "set_clipboard") navigator.clipboard?.writeText(argument).catch(console.warn);
    this.captures.obey(command, argument);
  }

  refresh(time) {
    if (this.controls.pollForNewPress() || (!this.hasPlayed && scriptUsesPins())) this.play();
    for (let ticks = this.pacer.ticksDue(time); ticks > 0 && !this.isWaiting; ticks--) this.tick();
    this.showState();
  }

  tick() {
    const leavesMenu = this.controls.sendButtons() && this.isPaused;
    if (leavesMenu) this.machine.closeMenu();
    this.flags = this.machine.tick(window.pico8_gpio);

    const picture = leavesMenu || this.flags & NEW_PICTURE ? this.machine.picture() : null;
    const samples = this.machine.samples();
    if (picture) this.screen.draw(picture);
    if (picture && !this.isPaused) this.pictureCount++;
    this.sound.play(samples);
    this.captures.addTick(picture, samples);

    this.mouse.suit(this.flags);
    const isMutedInMenu = (this.flags & MUTED) !== 0;
    if (isMutedInMenu !== this.isMuted) this.toggleMute();
    if (!(this.flags & FAILED)) this.notices.close("error");
    if (this.flags & QUIT) this.wait();
  }

  showState() {
    const hasFocus = gameHasFocus();
    this.toolbar.show({ paused: this.isPaused, muted: this.isMuted });
    part("game").classList.toggle("unfocused", !hasFocus && !this.isWaiting);
    Object.assign(window.pico8_state, {
      frame_number: this.pictureCount,
      has_focus: Number(hasFocus),
      is_paused: Number(this.isPaused || this.isWaiting),
      request_pointer_lock: Number(this.mouse.wantsLock),
      shutdown_requested: Number((this.flags & QUIT) !== 0),
      sound_volume: this.isMuted ? 0 : FULL_VOLUME,
    });
  }

  replay(input, ticks) {
    const result = this.machine.replay(input, ticks);
    this.switchOn();
    return result;
  }
}
