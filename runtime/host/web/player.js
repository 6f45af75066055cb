// Runs the cart in the page, 60 ticks a second whatever the display's rate.
const TICK_MS = 1000 / 60;
// After a longer stall, such as a hidden tab, the game carries on from where it was.
const MOST_TICKS_TO_CATCH_UP = 4;

function showMessage(text) {
  const message = document.getElementById("message");
  message.textContent = text;
  message.hidden = false;
}

// Each of the cart's pixels covers the same whole number of the device's.
function keepCanvasCrisp(canvas) {
  const stage = canvas.parentElement;
  const fit = () => {
    const room = Math.min(stage.clientWidth, stage.clientHeight) * devicePixelRatio;
    const side = Math.max(1, Math.floor(room / SCREEN_SIDE)) * SCREEN_SIDE / devicePixelRatio;
    canvas.style.width = canvas.style.height = `${side}px`;
  };
  new ResizeObserver(fit).observe(stage);
}

function offerFullScreen() {
  const button = document.getElementById("fullscreen");
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });
}

function obey(command, argument) {
  if (command === "set_title") document.title = argument;
  if (command === "set_clipboard") navigator.clipboard?.writeText(argument).catch(console.warn);
}

class Player {
  sound = new Sound();
  lastTime = null;
  owedMs = 0;

  constructor(module, canvas) {
    this.machine = new Machine(module, {
      print: (text) => console.log(text.replace(/\n$/, "")),
      error: showMessage,
      command: obey,
    });
    this.controls = new Controls(this.machine, canvas);
    this.context = canvas.getContext("2d", { alpha: false });
    addEventListener("pagehide", () => this.machine.flushSaves());
    document.addEventListener("visibilitychange", () => this.machine.flushSaves());
  }

  start() {
    this.machine.start(new URLSearchParams(location.search).get("param") ?? "");
  }

  // On a display close to 60 Hz, each refresh is exactly one tick.
  ticksDue(time) {
    const elapsed = time - (this.lastTime ?? time - TICK_MS);
    this.lastTime = time;
    this.owedMs += Math.abs(elapsed - TICK_MS) < TICK_MS / 50 ? TICK_MS : elapsed;
    const ticks = Math.max(0, Math.round(this.owedMs / TICK_MS));
    this.owedMs -= ticks * TICK_MS;
    return Math.min(ticks, MOST_TICKS_TO_CATCH_UP);
  }

  refresh(time) {
    let stale = false;
    for (let ticks = this.ticksDue(time); ticks > 0; ticks--) {
      const flags = this.machine.tick(this.controls.takeButtons(), window.pico8_gpio);
      if (this.sound.playing) this.sound.play(this.machine.samples());
      this.controls.suitPointer(flags & USES_MOUSE, flags & LOCKS_MOUSE);
      stale ||= flags & NEW_PICTURE;
    }
    if (stale) this.context.putImageData(this.machine.picture(), 0, 0);
    requestAnimationFrame((next) => this.refresh(next));
  }

  replay(input, ticks) {
    const result = this.machine.replay(input, ticks);
    this.start();
    return result;
  }
}

async function play() {
  const canvas = document.getElementById("screen");
  keepCanvasCrisp(canvas);
  offerFullScreen();
  const player = new Player(await createCart(), canvas);
  player.start();
  requestAnimationFrame((time) => player.refresh(time));
  return { replay: (input, ticks) => player.replay(input, ticks) };
}

addEventListener("error", (event) => showMessage(event.message));
window.cartwright = play();
window.cartwright.catch((error) => showMessage(`cannot start: ${error}`));
