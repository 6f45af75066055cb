// Screenshots, GIFs and sound recordings, by the names of the `extcmd` calls that ask for them.
//
// A capture is shown in a notice and downloaded only from there, so a cart cannot fill a folder.
class Captures {
  static DEFAULT_SCALE = 3;
  static LARGEST_SCALE = 8;
  static LONGEST_NAME = 96;
  // These are in ticks.
  static SHORTEST_FRAME = 2;
  static LONGEST_VIDEO = 16 * TICK_RATE;
  static LONGEST_VIDEO_FROM_START_POINT = 120 * TICK_RATE;
  static LONGEST_SOUND = 8 * 60 * TICK_RATE;

  tick = 0;
  frames = [];
  longestVideo = Captures.LONGEST_VIDEO;
  soundBlocks = null;
  screenshotScale = null;
  isEncoding = false;
  namePattern = "";
  count = 0;
  address = null;

  constructor(screen, palette, notices) {
    this.screen = screen;
    this.palette = palette;
    this.notices = notices;
  }

  obey(command, argument = "") {
    const asked = parseInt(argument);
    const scale = asked > 0 ? Math.min(asked, Captures.LARGEST_SCALE) : Captures.DEFAULT_SCALE;
    if (command === "set_filename") this.namePattern = argument;
    if (command === "screen") this.screenshotScale = scale;
    if (command === "rec" || command === "rec_frames") this.startVideo();
    if (command === "video") this.offerVideo(scale);
    if (command === "audio_rec") this.soundBlocks = [];
    if (command === "audio_end" && this.soundBlocks) {
      this.offer(encodeWav(this.soundBlocks), this.nextName("wav"));
      this.soundBlocks = null;
    }
  }

  // `picture` is null if the tick showed none.
  addTick(picture, samples) {
    if (this.soundBlocks?.length < Captures.LONGEST_SOUND) this.soundBlocks.push(samples);
    if (picture) {
      this.addFrame(picture);
      if (this.screenshotScale) this.offerScreenshot(this.screenshotScale);
      this.screenshotScale = null;
    }
    this.tick++;
  }

  addFrame(picture) {
    const isTooSoon = this.tick - this.frames.at(-1)?.tick < Captures.SHORTEST_FRAME;
    const tick = isTooSoon ? this.frames.pop().tick : this.tick;
    this.frames.push({ picture, tick });
    while (tick - this.frames[0].tick > this.longestVideo) this.frames.shift();
  }

  startVideo() {
    this.frames = this.frames.slice(-1).map(({ picture }) => ({ picture, tick: this.tick }));
    this.longestVideo = Captures.LONGEST_VIDEO_FROM_START_POINT;
  }

  async offerScreenshot(scale = Captures.DEFAULT_SCALE) {
    const name = this.nextName("png");
    this.offer(await this.screen.photograph(scale), name);
  }

  async offerVideo(scale = Captures.DEFAULT_SCALE) {
    if (this.isEncoding || this.frames.length === 0) return;
    const name = this.nextName("gif");
    this.isEncoding = true;
    this.notices.tell("capture", [`Making ${name}…`]);
    this.offer(await Gif.encode([...this.frames], this.tick, this.palette, scale), name);
    this.isEncoding = false;
  }

  nextName(extension) {
    const name = (this.namePattern || `${document.title}_%d`).replace("%d", this.count++);
    const tamed = name.toLowerCase().replace(/[^a-z0-9.-]/g, "_");
    return `${tamed.slice(-Captures.LONGEST_NAME)}.${extension}`;
  }

  // Where a frame may not download, the browser's own menu can still save the preview.
  offer(file, name) {
    if (this.address) URL.revokeObjectURL(this.address);
    this.address = URL.createObjectURL(file);
    const isImage = file.type.startsWith("image/");
    const preview = isImage ? make("img", { src: this.address, alt: "" }) : "";
    const link = make("a", { href: this.address, download: name }, preview, name);
    this.notices.tell("capture", [link], { Save: () => link.click() });
  }
}
