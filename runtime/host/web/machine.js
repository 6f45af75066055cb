// The compiled cart: web.cpp's exports and callbacks, in JavaScript's terms.
const NEW_PICTURE = 1, PAUSED = 4, FAILED = 16, QUIT = 32;
const USES_MOUSE = 64, LOCKS_MOUSE = 128, MUTED = 256;
const FILE_FAILED = -1, FILE_MISSING = 0, FILE_OK = 1;
const SCREEN_SIDE = 128;
const SCREEN_PIXELS = SCREEN_SIDE * SCREEN_SIDE;
const TICK_RATE = 60;
const SAMPLE_RATE = 22050;
const GPIO_SIZE = 128;

// A picture numbers the console's colours 0-15 and 128-143 as 0-31.
const ORDINARY_COLOURS = 16, COLOURS = 32;
const GAP_IN_COLOURS = 128 - ORDINARY_COLOURS;

class Machine {
  // The callbacks are print(text), error(message) and command(name, argument).
  constructor(module, saves, callbacks) {
    this.module = module;
    this.callbacks = callbacks;
    module.host = {
      print: (bytes, size) => this.callbacks.print(this.text(bytes, size)),
      report: (isError, message) => {
        if (isError) this.callbacks.error(this.text(message));
        else console.warn(this.text(message));
      },
      command: (name, argument) => this.callbacks.command(this.text(name), this.text(argument)),
      readFile: (path) => {
        const file = saves.read(this.text(path));
        if (file) this.send(file);
        return file ? FILE_OK : FILE_MISSING;
      },
      writeFile: (path, bytes, size, append) =>
        saves.write(this.text(path), this.bytes(bytes, size), append) ? FILE_OK : FILE_FAILED,
    };
  }

  // A view is good only until the next call, which may grow the memory.
  bytes(address, size) {
    return this.module.HEAPU8.subarray(address, address + size);
  }

  text(address, size = this.module.HEAPU8.indexOf(0, address) - address) {
    return new TextDecoder().decode(this.bytes(address, size));
  }

  send(bytes) {
    const address = this.module._web_resize_mailbox(bytes.length);
    this.module.HEAPU8.set(bytes, address);
  }

  sendText(text) {
    this.send(new TextEncoder().encode(text));
  }

  start(parameter, site) {
    this.sendText(site);
    this.module._web_set_site();
    this.sendText(parameter);
    this.module._web_start(crypto.getRandomValues(new Uint32Array(1))[0]);
  }

  // Only the pins that the cart changed are written back, so a page may watch for writes.
  tick(gpio) {
    const module = this.module;
    const now = new Date();
    module._web_set_date(now.getTime() / 1000, -60 * now.getTimezoneOffset());
    const pins = Uint8Array.from({ length: GPIO_SIZE }, (_, pin) => gpio[pin]);
    module.HEAPU8.set(pins, module._web_gpio());

    module._web_tick();

    this.bytes(module._web_gpio(), GPIO_SIZE).slice().forEach((value, pin) => {
      if (value !== pins[pin]) gpio[pin] = value;
    });
    return module._web_flags();
  }

  // Red, green and blue for each of a picture's colours.
  palette() {
    return Array.from({ length: COLOURS }, (_, index) => {
      const colour = index < ORDINARY_COLOURS ? index : index + GAP_IN_COLOURS;
      const rgb = this.module._web_colour_to_rgb(colour);
      return [rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff];
    });
  }

  pictureAt(address) {
    const picture = this.bytes(address, SCREEN_PIXELS).slice();
    for (let pixel = 0; pixel < SCREEN_PIXELS; pixel++) {
      if (picture[pixel] >= ORDINARY_COLOURS) picture[pixel] -= GAP_IN_COLOURS;
    }
    return picture;
  }

  picture() {
    return this.pictureAt(this.module._web_read_colours());
  }

  label() {
    const address = this.module._web_label();
    return address ? this.pictureAt(address) : null;
  }

  samples() {
    const at = this.module._web_read_samples() / 2;
    return this.module.HEAP16.slice(at + 1, at + 1 + this.module.HEAP16[at]);
  }

  replay(input, ticks) {
    const callbacks = this.callbacks;
    const result = { hashes: "", output: "", error: "" };
    this.flushSaves();
    this.callbacks = {
      print: (text) => (result.output += text),
      error: (message) => (result.error = message),
    };
    this.sendText(input);
    this.module._web_replay(ticks);
    result.hashes = this.text(this.module._web_mailbox());
    this.callbacks = callbacks;
    return result;
  }

  reset() { this.module._web_reset(); }
  closeMenu() { this.module._web_close_menu(); }
  flushSaves() { this.module._web_flush_saves(); }
  setMuted(muted) { this.module._web_set_muted(muted); }
  setButtons(player, buttons) { this.module._web_set_buttons(player, buttons); }
  setMouse(x, y, buttons) { this.module._web_set_mouse(x, y, buttons); }
  moveMouse(right, down, wheel) { this.module._web_move_mouse(right, down, wheel); }
  setKey(scancode, down) { this.module._web_set_key(scancode, down); }

  type(text) {
    this.sendText(text);
    this.module._web_type();
  }

  paste(text) {
    this.sendText(text);
    this.module._web_paste();
  }

  drop(channel, bytes) {
    this.send(bytes);
    this.module._web_drop(channel);
  }
}
