// Plays each tick's samples back to back. Browsers allow no sound until the user presses something.
class Sound {
  static RATE = 22050;
  // How far ahead of the speaker to be, in seconds.
  static LEAD = 0.06;
  static LONGEST_LEAD = 0.25;

  context = null;
  nextSample = 0;

  constructor() {
    for (const type of ["keydown", "pointerdown", "pointerup"]) {
      addEventListener(type, () => this.wake());
    }
  }

  wake() {
    // At the console's own rate, blocks start on whole samples and join without a click.
    this.context ??= new AudioContext({ sampleRate: Sound.RATE });
    if (this.context.state !== "running") this.context.resume();
  }

  get playing() {
    return this.context?.state === "running";
  }

  play(samples) {
    const now = Math.ceil(this.context.currentTime * Sound.RATE);
    if (this.nextSample < now) this.nextSample = now + Math.round(Sound.LEAD * Sound.RATE);
    if (this.nextSample > now + Sound.LONGEST_LEAD * Sound.RATE) return;

    const buffer = this.context.createBuffer(1, samples.length, Sound.RATE);
    buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => sample / 32768));
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.context.destination);
    source.start(this.nextSample / Sound.RATE);
    this.nextSample += samples.length;
  }
}
