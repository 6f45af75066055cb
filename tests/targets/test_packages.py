"""What `cartwright package` writes, unzipped as a player would and played where that can be done."""

import base64
import ctypes
import hashlib
import os
import plistlib
import re
import shutil
import struct
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

from targets import signatures
from targets.test_hosts import RED, Frontend
from targets.test_targets import CART, TargetTest
from workspace import CARTWRIGHT, PROJECT, Workspace, p8

TITLE = 'Café <&> "run": 2/3'
PLATFORMS = ["windows", "macos", "linux", "linux-arm64", "linux-armhf", "web"]
RELEASE = PROJECT / "tests/releases/0.1.0"


@unittest.skipUnless(shutil.which("zig"), "there is no Zig")
class Clashes(Workspace):
    def test_an_extra_with_one_of_the_games_names_is_refused_before_any_build(self):
        self.write("game.p8", p8("print(1)"))
        for path in ["GAME.EXE", "My Game.app/notes.txt", "game", "game_libretro.so", "game.png", "Index.html",
                     "licenses.txt"]:
            with self.subTest(path):
                self.write(f"extras/{path}", "")
                result = self.tool("package", "game.p8", "-o", "dist", "--title", "My Game",
                                   "--extra", Path("extras", Path(path).parts[0]), code=2)
                self.assertIn(f"cannot add {path}: the zip already has", result.stderr)
                self.assertNotIn("dist", self.files())
                self.assertEqual(list(self.cache_home.iterdir()), [])


@unittest.skipUnless(shutil.which("zig"), "there is no Zig")
class Packages(TargetTest):
    @classmethod
    def setUpClass(cls):
        cls.dist = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (cls.dist / "manual.txt").write_text("how to play")
        (cls.dist / "pins #1.js").touch()
        cls.options = ["--title", TITLE, "--game-version", "1.2", "--extra", cls.dist / "manual.txt",
                       "--extra", cls.dist / "pins #1.js"]
        subprocess.run([CARTWRIGHT, "package", CART, "-o", cls.dist, *cls.options], check=True)

    def unzip(self, zip_file):
        folder = self.folder / "jeux d'été" / Path(zip_file).stem
        folder.mkdir(parents=True)
        self.call("unzip", "-q", zip_file, "-d", folder)
        return folder

    def unpack(self, platform):
        return self.unzip(self.dist / f"workout-{platform}.zip")

    def package_for_linux(self, cart, *options):
        self.tool("package", cart, "-O0", "-o", ".", "--target", "linux", *options)
        return self.unzip(self.folder / f"{Path(cart).stem}-linux.zip") / Path(cart).stem

    def test_every_zip_has_the_notices_and_the_extra_file(self):
        for platform in PLATFORMS:
            with self.subTest(platform), zipfile.ZipFile(self.dist / f"workout-{platform}.zip") as files:
                self.assertEqual(files.read("manual.txt"), b"how to play")
                notices = files.read("LICENSES.txt").decode()
                self.assertIn("The Cartwright authors", notices)
                self.assertIn("Emscripten Authors" if platform == "web" else "PNG Reference Library", notices)
                for name in files.namelist():
                    self.assertNotIn(bytes(PROJECT), files.read(name))

    def test_the_same_input_gives_the_same_bytes(self):
        """Each run has its own copy of the cache, and so compiles and links the cart afresh."""
        caches = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
        cart = self.write("again.p8", p8("print(1)"))
        systems = ["windows", "macos", "linux", "web"]
        runs = []
        for zone in ("UTC", "Asia/Tokyo"):
            folder = self.folder / zone
            shutil.copytree(caches / "cartwright", folder / "cartwright", copy_function=os.symlink)
            self.environment |= {"XDG_CACHE_HOME": str(folder), "ZIG_GLOBAL_CACHE_DIR": str(caches / "zig"),
                                 "TZ": zone}
            self.tool("package", cart, "-O0", "-o", folder / "dist", *(f"--target={name}" for name in systems))
            runs.append({file.name: hashlib.sha256(file.read_bytes()).hexdigest()
                         for file in (folder / "dist").iterdir()})
        self.assertEqual(len(runs[0]), len(systems))
        self.assertEqual(*runs)

    def test_linux_programs_ask_only_for_an_old_glibc(self):
        emulators = {"linux": [], "linux-arm64": ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
                     "linux-armhf": ["qemu-arm", "-L", "/usr/arm-linux-gnueabihf"]}
        for platform, emulator in emulators.items():
            with self.subTest(platform):
                folder = self.unpack(platform)
                self.assert_plays_as_desktop(*emulator, folder / "workout")
                for file in ("workout", "workout_libretro.so"):
                    needs = self.call("llvm-readelf-19", "--version-info", "--dynamic", folder / file).stdout
                    self.assertLessEqual(max(map(int, re.findall(r"GLIBC_2\.(\d+)", needs))), 17)
                    for library in re.findall(r"Shared library: \[(.*)\]", needs):
                        self.assertRegex(library, r"^(ld-linux.*|lib(c|m|dl|pthread)\.so)")

    def test_linux_takes_the_sdl_beside_it_only_where_the_system_has_none(self):
        program = self.unpack("linux-arm64") / "workout"
        command = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", program]
        self.assertIn("put that file beside this program", self.call(*command, code=2).stderr)
        self.call("clang-19", "--target=aarch64-linux-gnu", "-fuse-ld=lld", "-shared", "-nostdlib",
                  self.write("empty.c", ""), "-o", program.with_name("libSDL2-2.0.so.0"))
        self.assertIn("is too old", self.call(*command, code=2).stderr)

        program = self.unpack("linux") / "workout"
        self.call("clang-19", "-shared", "empty.c", "-o", program.with_name("libSDL2-2.0.so.0"))
        self.environment |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        self.call(program, "--frames", 2, "--data-dir", "data")

    def test_the_core_has_the_games_name_and_finds_saves_under_its_old_one(self):
        cart = self.write("game.p8", p8('-- old name\ncartdata"saver" cls(dget(0)==1.5 and 8) dset(0,2)'))
        shutil.copytree(RELEASE / "data", self.folder / "saves/old name/cartwright")
        program = self.package_for_linux(cart, "--title", "The Saver")
        core = ctypes.CDLL(f"{program}_libretro.so")
        information = (ctypes.c_char_p * 4)()
        core.retro_get_system_info(information)
        self.assertEqual(information[0], b"The Saver")
        frontend = Frontend(core, str(self.folder / "saves/The Saver"))
        core.retro_init()
        core.retro_load_game(ctypes.c_void_p())
        core.retro_run()
        core.retro_deinit()
        self.assertEqual(set(frontend.picture), {RED})
        saved = self.folder / "saves/The Saver/cartwright/games/The Saver/cdata/saver.p8d.txt"
        self.assertTrue(saved.read_text().startswith("00020000"))

    def test_each_game_saves_apart_and_finds_what_it_saved_before(self):
        self.environment |= {"XDG_DATA_HOME": str(self.folder / "home"), "SDL_VIDEODRIVER": "dummy",
                             "SDL_AUDIODRIVER": "dummy"}
        shutil.copytree(RELEASE / "data", self.folder / "home/cartwright")
        code = 'reload(0,0,1,"slot.p8") printh(@0) poke(0,@0+{}) cstore(0,0,1,"slot.p8") flip()'
        first, second = (self.package_for_linux(self.write(f"{name}.p8", p8(code.format(step))))
                         for name, step in (("first", 1), ("second", 10)))
        printed = [self.call(game, "--frames", 1).stdout for game in (first, second, first, second)]
        self.assertEqual(printed, ["0\n", "0\n", "1\n", "10\n"])
        self.assertTrue((self.folder / "home/cartwright/games/first/cstore/slot.p8.rom").exists())

        saver = self.package_for_linux(RELEASE / "saver.p8")
        self.assertEqual(self.call(saver, "--frames", 1).stdout.splitlines()[0], "200 255 1.5 -2")

    def test_windows_plays_in_a_window(self):
        program = self.unpack("windows") / "workout.exe"
        headers = self.call("llvm-readobj-19", "--file-headers", "--coff-resources", program).stdout
        for part in ("WINDOWS_GUI", "GROUP_ICON", "VERSIONINFO", "MANIFEST"):
            self.assertIn(part, headers)
        self.assertIn(TITLE.encode("utf-16-le"), program.read_bytes())

        self.use_wine()
        self.assert_plays_as_desktop("wine", program)
        self.open_display()
        self.call("wine", program, "--frames", 5, "--screenshot", "写真 é.png", "--gif", "film.gif", "--scale", 1)
        self.call("./desktop", "--headless", "--frames", 5, "--gif", "wanted.gif", "--scale", 1)
        self.assertTrue((self.folder / "写真 é.png").read_bytes().startswith(b"\x89PNG"))
        self.assertTrue((self.folder / "film.gif").read_bytes().startswith(b"GIF89a"))

    def test_the_mac_app_is_universal_sealed_and_self_contained(self):
        contents = self.unpack("macos") / "Café _&_ _run__ 2_3.app/Contents"
        information = plistlib.loads((contents / "Info.plist").read_bytes())
        self.assertEqual((information["CFBundleName"], information["CFBundleVersion"]), (TITLE, "1.2.0"))
        program = contents / "MacOS" / information["CFBundleExecutable"]
        self.assertTrue(os.access(program, os.X_OK))
        self.assertEqual(self.call("llvm-lipo-19", "-archs", program).stdout.split(), ["x86_64", "arm64"])
        libraries = self.call("llvm-objdump-19", "--macho", "--arch=all", "--dylibs-used", program).stdout
        self.assertEqual(re.findall(r"^\t(\S+)", libraries, re.MULTILINE), ["/usr/lib/libSystem.B.dylib"] * 2)

        def digest(path):
            return hashlib.sha256((contents / path).read_bytes()).digest()

        for thin in signatures.programs_in(program.read_bytes()):
            signature = signatures.verify(thin)
            self.assertEqual(signature.identifier, information["CFBundleIdentifier"])
            self.assertEqual(signature.sealed[signatures.INFO_PLIST], digest("Info.plist"))
            self.assertEqual(signature.sealed[signatures.RESOURCES], digest("_CodeSignature/CodeResources"))
        listed = plistlib.loads((contents / "_CodeSignature/CodeResources").read_bytes())["files2"]
        resources = [f"Resources/{file.name}" for file in (contents / "Resources").iterdir()]
        self.assertEqual(listed, {path: {"hash2": digest(path)} for path in resources})
        icon = (contents / "Resources" / information["CFBundleIconFile"]).read_bytes()
        self.assertEqual(struct.unpack_from(">4sI", icon), (b"icns", len(icon)))

    def test_the_page_has_the_title_the_icon_and_the_extra_script(self):
        page = (self.unpack("web") / "index.html").read_text(encoding="utf-8")
        self.assertIn("<title>Café &lt;&amp;&gt; &quot;run&quot;: 2/3</title>", page)
        self.assertIn('<script src="./pins%20%231.js"></script>', page)
        icon = base64.b64decode(re.search(r'href="data:image/png;base64,([^"]+)"', page)[1])
        self.assertEqual(struct.unpack_from(">2I", icon, 16), (64, 64))
