"""What needs Chromium's own driver or decoders."""

from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from targets.web.page import PATIENCE_SECONDS, SET_DEVKIT, source_of

# Noise, a change to some rows, and no change. Gives each frame's milliseconds, and whether it is right.
GIF_ROUND_TRIP = source_of("machine.js", "bytes.js", "gif.js") + """
const noise = Uint8Array.from({ length: SCREEN_PIXELS }, (_, pixel) => pixel ** 3 % 8191 % COLOURS);
const striped = noise.slice().fill(31, 1000, 3000);
const frames = [{ picture: noise, tick: 0 }, { picture: striped, tick: 3 }, { picture: striped, tick: 9 }];
const palette = Array.from({ length: COLOURS }, (_, colour) => [colour, 0, 0]);
const context = new OffscreenCanvas(SCREEN_SIDE, SCREEN_SIDE).getContext("2d");
return Gif.encode(frames, 69, palette, 1).then(async (gif) => {
    const decoder = new ImageDecoder({ type: gif.type, data: await gif.arrayBuffer() });
    const results = [];
    for (const [frameIndex, { picture }] of frames.entries()) {
        const { image } = await decoder.decode({ frameIndex });
        context.drawImage(image, 0, 0);
        const rgba = context.getImageData(0, 0, SCREEN_SIDE, SCREEN_SIDE).data;
        results.push([image.duration / 1000, picture.every((colour, pixel) => rgba[4 * pixel] == colour)]);
    }
    return results;
});
"""


class ChromiumOnly:
    def test_full_screen(self):
        self.play()
        self.press(Keys.ENTER, Keys.ALT)
        self.wait_for("document.fullscreenElement")
        self.let_frames_pass()
        self.find("#fullscreen").click()
        self.wait_for("!document.fullscreenElement")

    def turn_wheel(self, distance):
        event = {"type": "mouseWheel", "x": 200, "y": 200, "deltaX": 0, "deltaY": distance}
        self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)

    def test_the_page_around_a_frame_scrolls_only_if_the_cart_ignores_the_wheel(self):
        self.open_in_frame(self.reporter() + "?param=no saves")
        self.click_to_play()
        self.turn_wheel(70)
        self.wait_for_line("wheel -1")
        self.order(SET_DEVKIT, 0)
        self.turn_wheel(20)
        self.browser.switch_to.default_content()
        self.wait_for("scrollY == 20")

    def test_a_capture_is_downloaded(self):
        downloads = self.site.folder / "downloads"
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior",
                                     {"behavior": "allow", "downloadPath": str(downloads)})
        self.play()
        self.press(Keys.F6)
        self.wait_for_capture("_0.png")
        self.choose("Save")
        saved = WebDriverWait(self.browser, PATIENCE_SECONDS).until(lambda _: list(downloads.glob("*.png")))
        self.assertTrue(saved[0].read_bytes().startswith(b"\x89PNG"))

    def test_every_frame_of_a_gif_decodes(self):
        self.assertEqual(self.browser.execute_script(GIF_ROUND_TRIP), [[50, True], [100, True], [1000, True]])
