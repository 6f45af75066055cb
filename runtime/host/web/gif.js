// Pictures as a looping GIF, which no browser can write by itself.
class Gif {
  static BITS_IN_COLOUR = 5;
  static CLEAR_CODE = COLOURS;
  static END_CODE = COLOURS + 1;
  static CODES = 4096;
  static LONGEST_BLOCK = 255;
  // In hundredths of a second. Viewers slow down anything shorter.
  static SHORTEST_DELAY = 2;

  static HAS_PALETTE = 0xf0;
  static LOOP_FOR_EVER = [0x21, 0xff, 11, ...ascii("NETSCAPE2.0"), 3, 1, 0, 0, 0];
  static CONTROL_BLOCK = [0x21, 0xf9, 4];
  static KEEP_LAST_FRAME = 4;
  static IMAGE_BLOCK = 0x2c;
  static TRAILER = 0x3b;

  // Each frame is {picture, tick}, and the last lasts until `endTick`. Returns a promise of a Blob.
  static async encode(frames, endTick, palette, scale) {
    const hundredthsAt = (tick) => Math.floor(tick * 100 / TICK_RATE);
    const parts = [Gif.header(palette, scale)];
    for (const [index, { picture, tick }] of frames.entries()) {
      const delay = hundredthsAt(frames[index + 1]?.tick ?? endTick) - hundredthsAt(tick);
      parts.push(Gif.frame(picture, frames[index - 1]?.picture, delay, scale));
      await new Promise((resolve) => setTimeout(resolve));  // The game goes on meanwhile.
    }
    return new Blob([...parts, Uint8Array.of(Gif.TRAILER)], { type: "image/gif" });
  }

  static header(palette, scale) {
    const side = littleEndian(SCREEN_SIDE * scale, 2);
    const paletteKind = Gif.HAS_PALETTE | (Gif.BITS_IN_COLOUR - 1);
    return Uint8Array.of(...ascii("GIF89a"), ...side, ...side, paletteKind, 0, 0,
                         ...palette.flat(), ...Gif.LOOP_FOR_EVER);
  }

  // Only the rows from the first change to the last are written.
  static frame(picture, before, delay, scale) {
    const differs = (colour, pixel) => colour !== before?.[pixel];
    const rowOf = (pixel) => Math.floor(Math.max(pixel, 0) / SCREEN_SIDE);
    const top = rowOf(picture.findIndex(differs));
    const rows = rowOf(picture.findLastIndex(differs)) + 1 - top;
    const box = [0, top, SCREEN_SIDE, rows].flatMap((length) => littleEndian(length * scale, 2));
    const bytes = [...Gif.CONTROL_BLOCK, Gif.KEEP_LAST_FRAME,
                   ...littleEndian(Math.max(delay, Gif.SHORTEST_DELAY), 2), 0, 0,
                   Gif.IMAGE_BLOCK, ...box, 0, Gif.BITS_IN_COLOUR];
    const data = Gif.compress(Gif.enlarge(picture, top, rows, scale));
    for (let start = 0; start < data.length; start += Gif.LONGEST_BLOCK) {
      const block = data.slice(start, start + Gif.LONGEST_BLOCK);
      bytes.push(block.length, ...block);
    }
    bytes.push(0);
    return Uint8Array.from(bytes);
  }

  static enlarge(picture, top, rows, scale) {
    const width = SCREEN_SIDE * scale;
    const pixels = new Uint8Array(width * rows * scale);
    for (let y = 0; y < rows * scale; y++) {
      const rowStart = (top + Math.floor(y / scale)) * SCREEN_SIDE;
      for (let x = 0; x < width; x++) {
        pixels[y * width + x] = picture[rowStart + Math.floor(x / scale)];
      }
    }
    return pixels;
  }

  // LZW. A code stands for a run of colours, and `longer` gives the code of a run with one more.
  static compress(pixels) {
    const longer = new Uint16Array(Gif.CODES * COLOURS);
    const bytes = [];
    let bits = 0;
    let bitCount = 0;
    let lastCode = Gif.END_CODE;
    const put = (code) => {
      bits |= code << bitCount;
      bitCount += 32 - Math.clz32(lastCode);
      for (; bitCount >= 8; bitCount -= 8) {
        bytes.push(bits & 0xff);
        bits >>= 8;
      }
    };

    put(Gif.CLEAR_CODE);
    let run = pixels[0];
    for (let index = 1; index < pixels.length; index++) {
      const entry = run * COLOURS + pixels[index];
      if (longer[entry]) {
        run = longer[entry];
        continue;
      }
      put(run);
      run = pixels[index];
      longer[entry] = ++lastCode;
      if (lastCode === Gif.CODES - 1) {
        put(Gif.CLEAR_CODE);
        longer.fill(0);
        lastCode = Gif.END_CODE;
      }
    }
    put(run);
    lastCode++;  // A reader counts a new code after this run too.
    put(Gif.END_CODE);
    if (bitCount > 0) bytes.push(bits);
    return bytes;
  }
}
