"""Pacing and sound, against displays and speakers whose clocks are made up."""

from targets.web.page import RECORD_SOUND, source_of

# The ticks at each refresh of a minute, after two seconds to settle.
PACE = source_of("machine.js", "pacer.js") + """
const [rate, grain, missEvery] = arguments;
const pacer = new Pacer();
const ticks = [];
for (let refresh = 1; refresh <= 62 * rate; refresh++) {
    if (refresh % missEvery == 0) continue;
    const due = pacer.ticksDue(Math.floor(refresh * 1000 / rate / grain) * grain);
    if (refresh > 2 * rate) ticks.push(due);
}
return ticks.join("");
"""

# Ten minutes of ticks, for a speaker whose clock runs at `speed` and moves in jumps of 512 samples.
DRIFT = source_of("machine.js", "sound.js") + """
const [speed] = arguments;
const seen = { blocks: 0, breaks: 0, longestLead: 0 };
let end = null;
const sound = new Sound();
sound.context = {
    state: "running",
    createBuffer: (_, length) => ({ length, getChannelData: () => [0, 0] }),
    createBufferSource: () => ({
        connect() {},
        start(time) {
            const start = Math.round(time * SAMPLE_RATE);
            if (start != (end ?? start)) seen.breaks++;
            end = start + this.buffer.length;
            seen.blocks++;
            seen.longestLead = Math.max(seen.longestLead, time - sound.context.currentTime);
        },
    }),
};
for (let tick = 0; tick < 36000; tick++) {
    sound.context.currentTime = Math.floor(tick * 367.5 * speed / 512) * 512 / SAMPLE_RATE;
    sound.play({ length: 367 + tick % 2 });
}
return seen;
"""

LISTEN = """<script>
var heard = false;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (time) {
    heard ||= this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.05);
    start.call(this, time);
};
</script>"""


class Clocks:
    def ticks(self, rate, grain=1, miss_every=None):
        return self.browser.execute_script(PACE, rate, grain, miss_every)

    def test_every_picture_stays_up_equally_long(self):
        for rate, pattern in [(60, "1"), (59.94, "1"), (60.3, "1"), (30, "2"), (120, "10"),
                              (119.88, "10"), (180, "100"), (240, "1000")]:
            for grain in [1, 0.1]:
                with self.subTest(rate=rate, grain=grain):
                    ticks = self.ticks(rate, grain)
                    self.assertTrue(ticks in pattern * len(ticks), ticks[:200])

    def test_other_displays_and_missed_refreshes_keep_the_speed(self):
        for rate, miss_every in [(50, None), (75, None), (90, None), (144, None), (165, None),
                                 (60, 7), (120, 11)]:
            with self.subTest(rate=rate):
                self.assertAlmostEqual(sum(map(int, self.ticks(rate, 1, miss_every))), 3600, delta=2)

    def test_sound_follows_a_speaker_that_drifts(self):
        for speed in [0.99, 0.999, 1, 1.001, 1.01]:
            with self.subTest(speed=speed):
                seen = self.browser.execute_script(DRIFT, speed)
                self.assertEqual((seen["blocks"], seen["breaks"]), (36000, 0))
                self.assertLess(seen["longestLead"], 0.13)

    def test_a_stretched_block_keeps_its_shape(self):
        script = source_of("machine.js", "sound.js") + """
            const output = new Float32Array(5);
            Sound.resample([0, 16384, -16384], output);
            return [...output];"""
        self.assertEqual(self.browser.execute_script(script), [0, 0.25, 0.5, 0, -0.5])

    def test_the_carts_sound_reaches_the_speaker(self):
        self.play(self.reporter(LISTEN))
        self.wait_for(f"(pico8_gpio[0] = {RECORD_SOUND}, heard)")
