"""Files that leave the page as captures, and that are dropped on it."""

import io
import wave

from selenium.webdriver import Keys

from targets.web.page import DRAW_NOISE, END_SOUND, RECORD_SOUND, TAKE_SCREENSHOT

DROP = """(async (file) => {
    const drop = new Event("drop", { bubbles: true, cancelable: true });
    drop.dataTransfer = { files: [new File([await file], "<i>.png")] };
    document.getElementById("screen").dispatchEvent(drop);
})"""
NEARLY_RED_THEN_CLEAR = """new Promise((resolve) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 1 });
    const context = canvas.getContext("2d");
    context.fillStyle = "#f01050";
    context.fillRect(0, 0, 1, 1);
    canvas.toBlob(resolve);
})"""
# The preview's width, and whether it matches the screen below the count of frames.
COMPARE_PREVIEW = """(async () => {
    const image = document.querySelector(".capture img");
    await image.decode();
    const side = image.naturalWidth;
    const pixelsOf = (source) => {
        const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
        const context = canvas.getContext("2d");
        context.imageSmoothingEnabled = false;
        context.drawImage(source, 0, 0, side, side);
        return context.getImageData(0, side / 8, side, side * 7 / 8).data;
    };
    const screen = pixelsOf(document.getElementById("screen"));
    return [side, pixelsOf(image).every((value, index) => value == screen[index])];
})()"""
CAPTURED_BYTES = """fetch(document.querySelector(".capture a").href)
    .then((response) => response.arrayBuffer()).then((buffer) => [...new Uint8Array(buffer)])"""


class Files:
    def wait_for_capture(self, name):
        self.wait_for("document.querySelector('.capture a')?.download.endsWith(arguments[0])", name)

    def test_screenshots_and_gifs_show_the_screen(self):
        self.play()
        self.order(DRAW_NOISE)
        self.let_frames_pass()
        self.press(Keys.F6)
        self.wait_for_capture("_0.png")
        self.assertEqual(self.evaluate(COMPARE_PREVIEW), [384, True])
        self.press(Keys.F8)
        self.press(Keys.F9)
        self.wait_for_capture("_1.gif")
        self.assertEqual(self.evaluate(COMPARE_PREVIEW), [384, True])
        self.order(TAKE_SCREENSHOT)
        self.wait_for_capture(".._shot.png")
        self.assertEqual(self.evaluate(COMPARE_PREVIEW), [256, True])

    def test_a_cart_can_record_its_sound(self):
        self.play()
        self.order(RECORD_SOUND)
        self.let_frames_pass()
        self.order(END_SOUND)
        self.wait_for_capture(".wav")
        with wave.open(io.BytesIO(bytes(self.evaluate(CAPTURED_BYTES)))) as sound:
            self.assertEqual(sound.getparams()[:3], (1, 2, 22050))
            self.assertTrue(any(sound.readframes(sound.getnframes())))

    def test_dropped_files_reach_the_cart(self):
        self.play()
        self.evaluate(f"{DROP}(Uint8Array.of(1, 0, 255))")
        self.wait_for_line("dropped 0x0800.0000 1 0 255")
        self.evaluate(f"{DROP}({NEARLY_RED_THEN_CLEAR})")
        self.wait_for_line("dropped 0x0802.0000 2 0 1 0 8 0")
        self.evaluate(f"{DROP}(Uint8Array.of(0x89, 0x50, 0x4e, 0x47))")
        self.wait_for_text("Cannot read <i>.png")
