"""The libretro core under a small frontend, and the example of a host written in C."""

import ctypes
from ctypes import CFUNCTYPE, POINTER, c_bool, c_char_p, c_int16, c_size_t, c_uint, c_uint32, c_void_p

from targets.test_targets import CART, TargetTest
from workspace import PROJECT

PROBE = PROJECT / "tests/cli/probe.p8"
GET_SAVE_DIRECTORY, SET_PIXEL_FORMAT, SET_SERIALIZATION_QUIRKS = 31, 10, 44
SINGLE_SESSION = 1 << 4
JOYPAD, JOYPAD_RIGHT = 1, 7
RED = 0xFF004D


class Frontend:
    def __init__(self, core: ctypes.CDLL, save_folder: str) -> None:
        self.save_folder = save_folder.encode()
        self.right_held = False
        self.quirks = 0
        self.picture: list[int] = []
        self.sound: list[int] = []
        self.callbacks = {
            "environment": CFUNCTYPE(c_bool, c_uint, POINTER(c_char_p))(self.environment),
            "video_refresh": CFUNCTYPE(None, POINTER(c_uint32), c_uint, c_uint, c_size_t)(self.video),
            "audio_sample_batch": CFUNCTYPE(c_size_t, POINTER(c_int16), c_size_t)(self.audio),
            "input_poll": CFUNCTYPE(None)(lambda: None),
            "input_state": CFUNCTYPE(c_int16, c_uint, c_uint, c_uint, c_uint)(self.input),
        }
        for name, callback in self.callbacks.items():
            core[f"retro_set_{name}"](callback)

    def environment(self, command: int, data: ctypes.Array[c_char_p]) -> bool:
        if command == GET_SAVE_DIRECTORY:
            data[0] = self.save_folder
        if command == SET_SERIALIZATION_QUIRKS:
            self.quirks = ctypes.cast(data, POINTER(ctypes.c_uint64))[0]
        return command in (GET_SAVE_DIRECTORY, SET_PIXEL_FORMAT)

    def video(self, pixels: ctypes.Array[c_uint32], width: int, height: int, _pitch: int) -> None:
        self.picture = pixels[: width * height]

    def audio(self, samples: ctypes.Array[c_int16], frames: int) -> int:
        self.sound += samples[: 2 * frames]
        return frames

    def input(self, port: int, device: int, _index: int, button: int) -> int:
        return self.right_held and (port, device, button) == (0, JOYPAD, JOYPAD_RIGHT)


class Hosts(TargetTest):
    def test_the_libretro_core_plays_and_saves(self) -> None:
        self.tool("build", PROBE, "--target", "libretro", "-o", "core.so")
        core = ctypes.CDLL(str(self.folder / "core.so"))
        core.retro_load_game.restype = c_bool
        frontend = Frontend(core, str(self.folder))
        core.retro_init()
        self.assertTrue(core.retro_load_game(c_void_p()))
        for tick in range(60):
            frontend.right_held = tick == 10
            core.retro_run()
        core.retro_unload_game()
        core.retro_deinit()

        self.assertEqual(frontend.picture.index(RED), 60 * 128 + 16)
        self.tool("run", PROBE, "--headless", "--ticks", 60, "--wav", "desktop.wav")
        desktop = memoryview((self.folder / "desktop.wav").read_bytes()[44:]).cast("h").tolist()
        self.assertGreater(max(desktop), 1000)
        self.assertEqual((frontend.sound[0::2], frontend.sound[1::2]), (desktop, desktop))
        self.assertTrue((self.folder / "cartwright/cdata/probe.p8d.txt").read_text().startswith("00010000"))

    def test_the_libretro_core_goes_back_to_a_state(self) -> None:
        self.tool("build", CART, "--target", "libretro", "-o", "core.so")
        core = ctypes.CDLL(str(self.folder / "core.so"))
        core.retro_serialize_size.restype = c_size_t
        core.retro_serialize.restype = core.retro_unserialize.restype = c_bool
        frontend = Frontend(core, str(self.folder))

        def play() -> tuple[list[list[int]], list[int]]:
            frontend.sound = []
            pictures = []
            for _ in range(31):
                core.retro_run()
                pictures.append(frontend.picture)
            return pictures, frontend.sound

        core.retro_init()
        core.retro_load_game(c_void_p())
        size = c_size_t(core.retro_serialize_size())
        state = ctypes.create_string_buffer(size.value)
        first = play()
        self.assertTrue(core.retro_serialize(state, size))
        second = play()
        self.assertNotEqual(first, second)
        core.retro_reset()
        self.assertTrue(core.retro_unserialize(state, size))
        self.assertTrue(play() == second)
        self.assertEqual(core.retro_serialize_size(), size.value)
        self.assertTrue(frontend.quirks & SINGLE_SESSION)
        core.retro_unload_game()
        core.retro_deinit()

    def test_a_libretro_state_knows_whether_the_cart_was_using_the_mouse(self) -> None:
        self.write("mouse.lua", "poke(0x5f2d,1) function _update60() end function _draw() cls() pset(stat(32),0,8) end")
        self.tool("build", "mouse.lua", "--target", "libretro", "-o", "core.so")
        core = ctypes.CDLL(str(self.folder / "core.so"))
        core.retro_serialize_size.restype = c_size_t
        frontend = Frontend(core, str(self.folder))

        def pointer_columns() -> list[int]:
            columns = []
            for _ in range(3):
                core.retro_run()
                columns.append(frontend.picture.index(RED))
            return columns

        core.retro_init()
        core.retro_load_game(c_void_p())
        size = c_size_t(core.retro_serialize_size())
        state = ctypes.create_string_buffer(size.value)
        core.retro_serialize(state, size)
        self.assertEqual(pointer_columns(), [0, 64, 64])
        core.retro_unserialize(state, size)
        self.assertEqual(pointer_columns(), [0, 64, 64])
        core.retro_unload_game()
        core.retro_deinit()

    def test_the_c_example_builds_and_runs(self) -> None:
        self.tool("emit", PROBE, "-o", "cart")
        self.call("cmake", "-G", "Ninja", "-S", PROJECT / "examples/embed", "-B", "embed",
                  "-DCMAKE_BUILD_TYPE=None", f"-DCART_DIR={self.folder / 'cart'}", "-DCART_NAME=probe")
        self.call("cmake", "--build", "embed")
        self.environment |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        self.assertEqual(self.call("embed/host", 10).stdout, "run 1\n")
