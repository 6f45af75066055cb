// The canvas. Each of the cart's pixels covers the same whole number of the device's.
class Screen {
  canvas = part("screen");
  context = this.canvas.getContext("2d");
  image = new ImageData(SCREEN_SIDE, SCREEN_SIDE);

  constructor(palette) {
    const opaque = Uint8Array.from(palette.flatMap((rgb) => [...rgb, 0xff]));
    this.pixelOfColour = new Uint32Array(opaque.buffer);
    new ResizeObserver(() => this.fit()).observe(part("stage"));
    this.followPixelRatio();
  }

  // The ratio changes without the size when a window moves to another display.
  followPixelRatio() {
    this.fit();
    const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    ratio.addEventListener("change", () => this.followPixelRatio(), { once: true });
  }

  fit() {
    const stage = part("stage");
    const room = Math.min(stage.clientWidth, stage.clientHeight) * devicePixelRatio;
    const scale = Math.max(1, Math.floor(room / SCREEN_SIDE));
    part("game").style.setProperty("--side", `${scale * SCREEN_SIDE / devicePixelRatio}px`);
  }

  draw(picture) {
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let pixel = 0; pixel < SCREEN_PIXELS; pixel++) {
      pixels[pixel] = this.pixelOfColour[picture[pixel]];
    }
    this.context.putImageData(this.image, 0, 0);
  }

  drawLabel(label) {
    this.draw(label);
    if (part("icon").href === "data:,") part("icon").href = this.canvas.toDataURL();
  }

  // A promise of a PNG.
  photograph(scale) {
    const side = SCREEN_SIDE * scale;
    const copy = make("canvas", { width: side, height: side });
    const context = copy.getContext("2d");
    context.imageSmoothingEnabled = false;
    context.drawImage(this.canvas, 0, 0, side, side);
    return new Promise((resolve) => copy.toBlob(resolve));
  }
}
