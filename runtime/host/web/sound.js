// Plays each tick's samples back to back, a little ahead of the speaker.
//
// Ticks follow the display's clock and the speaker has its own. To keep the lead steady, a block is
// stretched or squeezed by a few samples, which is less to hear than a gap.
class Sound {
  // These are in samples.
  static LEAD = Math.round(0.07 * SAMPLE_RATE);
  static LONGEST_LEAD = Math.round(0.25 * SAMPLE_RATE);
  static MOST_STRETCH = 6;
  static SHORTFALL_FOR_EACH_STRETCH = 128;
  // The speaker's clock moves in jumps, so the shortfall is averaged over about this many ticks.
  static TICKS_AVERAGED = 32;
  static FULL_SCALE = 32768;

  context = null;
  nextSample = 0;
  shortfall = 0;

  // Browsers allow no sound until the user presses something, and a phone call takes it away again.
  wake() {
    if (!window.AudioContext) return;  // A browser set up for privacy may have none.
    // At the console's own rate, blocks start on whole samples and join without a click.
    this.context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    if (this.context.state !== "running") this.context.resume().catch(console.warn);
  }

  // An iPhone's silent switch spares only "playback", which in turn stops the player's own music.
  suitSession(muted) {
    if (navigator.audioSession) navigator.audioSession.type = muted ? "ambient" : "playback";
  }

  play(samples) {
    if (this.context?.state !== "running" || samples.length === 0) return;
    const now = Math.ceil(this.context.currentTime * SAMPLE_RATE);
    if (this.nextSample <= now) this.nextSample = now + Sound.LEAD;
    const lead = this.nextSample - now;
    if (lead > Sound.LONGEST_LEAD) return;

    const length = samples.length + this.stretchFor(lead);
    const buffer = this.context.createBuffer(1, length, SAMPLE_RATE);
    Sound.resample(samples, buffer.getChannelData(0));
    const source = this.context.createBufferSource();
    source.buffer = buffer;
    source.connect(this.context.destination);
    source.start(this.nextSample / SAMPLE_RATE);
    this.nextSample += length;
  }

  stretchFor(lead) {
    this.shortfall += (Sound.LEAD - lead - this.shortfall) / Sound.TICKS_AVERAGED;
    const stretch = Math.trunc(this.shortfall / Sound.SHORTFALL_FOR_EACH_STRETCH);
    return Math.max(-Sound.MOST_STRETCH, Math.min(stretch, Sound.MOST_STRETCH));
  }

  static resample(samples, output) {
    const step = (samples.length - 1) / (output.length - 1);
    for (let index = 0; index < output.length; index++) {
      const place = index * step;
      const before = Math.floor(place);
      const rise = (samples[before + 1] ?? samples[before]) - samples[before];
      output[index] = (samples[before] + rise * (place - before)) / Sound.FULL_SCALE;
    }
  }
}
