// The compiled cart: web.cpp's exports and callbacks, in JavaScript's terms.
const NEW_PICTURE = 1, USES_MOUSE = 64, LOCKS_MOUSE = 128;
const FILE_FAILED = -1, FILE_MISSING = 0, FILE_OK = 1;
const SCREEN_SIDE = 128;
const GPIO_SIZE = 128;
const STORAGE_PREFIX = "cartwright/";

class Machine {
  // The callbacks are print(text), error(message) and command(name, argument).
  constructor(module, callbacks) {
    this.module = module;
    this.callbacks = callbacks;
    module.host = {
      print: (bytes, size) => this.callbacks.print(new TextDecoder().decode(this.bytes(bytes, size))),
      report: (isError, message) => {
        if (isError) this.callbacks.error(this.text(message));
        else console.warn(this.text(message));
      },
      command: (name, argument) => this.callbacks.command(this.text(name), this.text(argument)),
      readFile: (path) => this.readFile(this.text(path)),
      writeFile: (path, bytes, size, append) =>
        this.writeFile(this.text(path), this.bytes(bytes, size), append),
    };
  }

  // A view is good only until the next call, which may grow the memory.
  bytes(address, size) {
    return this.module.HEAPU8.subarray(address, address + size);
  }

  text(address) {
    const size = this.module.HEAPU8.indexOf(0, address) - address;
    return new TextDecoder().decode(this.bytes(address, size));
  }

  send(bytes) {
    const address = this.module._web_resize_mailbox(bytes.length);
    this.module.HEAPU8.set(bytes, address);
  }

  sendText(text) {
    this.send(new TextEncoder().encode(text));
  }

  // Local storage holds text, so a file is kept as one character for each byte.
  readFile(path) {
    try {
      const file = localStorage.getItem(STORAGE_PREFIX + path);
      if (file === null) return FILE_MISSING;
      this.send(Uint8Array.from(file, (character) => character.charCodeAt(0)));
      return FILE_OK;
    } catch {
      return FILE_FAILED;
    }
  }

  writeFile(path, bytes, append) {
    try {
      const key = STORAGE_PREFIX + path;
      const earlier = append ? localStorage.getItem(key) ?? "" : "";
      localStorage.setItem(key, earlier + Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
      return FILE_OK;
    } catch (error) {
      this.callbacks.error(`cannot save ${path}: ${error.message}`);
      return FILE_FAILED;
    }
  }

  start(parameter) {
    this.sendText(parameter);
    this.module._web_start(crypto.getRandomValues(new Uint32Array(1))[0]);
  }

  // Only the pins that the cart changed are written back, so a page may watch for writes.
  tick(buttons, gpio) {
    const module = this.module;
    const now = new Date();
    module._web_set_date(now.getTime() / 1000, -60 * now.getTimezoneOffset());
    buttons.forEach((held, player) => module._web_set_buttons(player, held));
    const pins = Uint8Array.from({ length: GPIO_SIZE }, (_, pin) => gpio[pin]);
    module.HEAPU8.set(pins, module._web_gpio());

    module._web_tick();

    this.bytes(module._web_gpio(), GPIO_SIZE).slice().forEach((value, pin) => {
      if (value !== pins[pin]) gpio[pin] = value;
    });
    return module._web_flags();
  }

  picture() {
    const pixels = this.bytes(this.module._web_read_pixels(), SCREEN_SIDE * SCREEN_SIDE * 4);
    return new ImageData(new Uint8ClampedArray(pixels), SCREEN_SIDE);
  }

  samples() {
    const at = this.module._web_read_samples() / 2;
    return this.module.HEAP16.subarray(at + 1, at + 1 + this.module.HEAP16[at]);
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

  flushSaves() { this.module._web_flush_saves(); }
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
}
