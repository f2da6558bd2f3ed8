"""Games that are packed for Linux, and for Windows under Wine."""
import atexit
import functools
import json
import re
import shutil
import subprocess
import unittest
import wave

from common import ENGINE, ROOT, RUNS, WORK, ending, find_windows, on_screen, pack, record, run, wait_for, write_game
from media import MEDIA_SCRIPT_END, media_game


@functools.cache
def wine_settings():
    settings = on_screen(WINEPREFIX=str(WORK / "wine"), WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml=", LC_ALL="C.UTF-8")
    # Its services would otherwise hold the first test's pipes open.
    quietly = {"env": settings, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    (WORK / "wine").mkdir()
    subprocess.run(["wineserver", "--persistent"], check=True, **quietly)
    atexit.register(lambda: subprocess.run(["wineserver", "--kill"], **quietly))
    subprocess.run(["wineboot", "--init"], check=True, **quietly)
    return settings


class Desktop:
    """What holds on both. A subclass gives the target, and how to start a program for it."""

    def play(self, game, *options, status=0):
        return run(*self.launcher, pack(game, self.target), *options, status=status, env=self.settings())

    def start(self, game, *options):
        process = subprocess.Popen([*self.launcher, pack(game, self.target), *options], env=self.settings(),
                                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(lambda: (process.kill(), process.wait()))
        return process

    def write_game(self, name, update, **settings):
        return write_game(f"{name}-{self.target}", update, **settings)

    def test_recordings_from_linux_verify_and_end_in_the_same_picture(self):
        for game, test in RUNS:
            with self.subTest(f"{game}: {test}"):
                replay, expected = record(game, test)
                picture, stats = WORK / f"{self.target}.png", WORK / f"{self.target}.json"
                self.play(game, "--headless", "--replay", replay, "--stats", stats, "--renderer", "cpu", "--screenshot", picture)
                self.assertEqual(ending(stats.read_text()), expected)
                self.assertEqual(pixels_of(picture), pixels_of(replay.with_suffix(".png")))

    def test_it_plays_in_a_window_and_has_no_tools(self):
        game = self.write_game("window", "if input.pressed('go') then game.quit(7) end", title=f"Window on {self.target}",
                               actions={"go": ["key:G"]})
        process = self.start(game, "--save-dir", WORK / "unused")
        [window] = find_windows(f"Window on {self.target}", 1)
        run("xdotool", "windowfocus", window, "sleep", 1, "key", "F5", "F12", env=on_screen())  # F5 would pause engine-run.
        wait_for("it to quit", lambda: run("xdotool", "key", "g", env=on_screen()) or process.poll() is not None)
        self.assertEqual(process.returncode, 7)

    def test_a_fault_is_shown_and_leaves_a_log_and_a_replay(self):
        game = self.write_game("fault", "print('so far')\nif game.tick == 3 then error('oh no') end", title=f"Fault on {self.target}")
        saves = WORK / f"fault saves {self.target}"
        process = self.start(game, "--save-dir", saves)
        wait_for("the log", (saves / "log.txt").exists)
        message = max(find_windows(f"Fault on {self.target}", 2), key=int)  # The game's window is the older.
        self.assertIsNone(process.poll())
        run("xdotool", "windowfocus", message, env=on_screen())
        wait_for("it to close", lambda: run("xdotool", "key", "Escape", env=on_screen()) or process.poll() is not None)
        self.assertEqual(process.returncode, 1)
        self.assertIn("so far\ns.lua:4: oh no", (saves / "log.txt").read_text())
        self.assertIn("s.lua:4: error: oh no", run(ENGINE, game, "--headless", "--replay", saves / "fault.replay", status=1))

    def test_paths_need_not_be_ascii(self):
        game = self.write_game("paths", "local n = (save.read('con') or { 0 })[1] + 1\n"
                               "print(data.text('données/雪.txt'), n, save.write('con', { n }), #save.list())\ngame.quit()")
        (game / "données").mkdir()
        (game / "données/雪.txt").write_text("neige")
        folder = WORK / f"Игры 遊び {self.target}"
        folder.mkdir()
        program = shutil.copy(pack(game, self.target), folder / f"jeu é{pack(game, self.target).suffix}")
        for visit in (1, 2, 3):
            output = run(*self.launcher, program, "--headless", "--save-dir", "保存/ü", "--dump", "世界.json", cwd=folder, env=self.settings())
            self.assertEqual(output, f"neige\t{visit}\ttrue\t1\n")
        self.assertTrue((folder / "保存/ü/%63on.save").exists() and json.loads((folder / "世界.json").read_text()))

    def test_saves_go_in_the_usual_place(self):
        self.play(self.write_game("usual", "assert(save.write('a', {}))\ngame.quit()"), "--headless")
        self.assertEqual(len(list(WORK.glob(f"{self.data_folder}/engine-run/usual-{self.target}/a.save"))), 1)

    def test_endless_scripts_are_stopped(self):
        for name, code in (("loop", "while true do end"), ("search", "print(('a'):rep(60):find(('a?'):rep(60) .. ('a'):rep(61)))")):
            game = self.write_game(name, code, limits={"script_seconds": 0.3})
            self.assertIn("s.lua:3: error: scripts ran past the limit", self.play(game, "--headless", status=1))

    def test_every_kind_of_file_is_decoded(self):
        sound, pictures = WORK / "media.wav", [WORK / "media.png", WORK / "media shipped.png"]
        run(ENGINE, media_game(), "--headless", "--ticks", 150, "--screenshot", pictures[0])
        output = self.play(media_game(), "--headless", "--ticks", 150, "--audio-out", sound, "--screenshot", pictures[1])
        self.assertEqual(output, MEDIA_SCRIPT_END + "\n")
        self.assertLessEqual(max(abs(a - b) for a, b in zip(*map(pixels_of, pictures))), 8)  # Decoders of JPEG may differ a little.
        with wave.open(str(sound)) as heard:
            for _ in range(4):  # A sound begins in each half second.
                self.assertGreater(max(memoryview(heard.readframes(22050)).cast("h")), 1000)

    def test_it_carries_its_notices(self):
        notices = self.play("games/snake", "--licenses")
        for name in self.holds:
            self.assertRegex(notices, f"==== {name}")
        self.assertIn("Permission is hereby granted", notices)


def pixels_of(picture):
    return subprocess.run(["convert", picture, "-depth", "8", "rgba:-"], check=True, capture_output=True).stdout


class Linux(Desktop, unittest.TestCase):
    target, launcher, data_folder = "linux", [], "data"
    holds = ["Lua", "libexpat", "zlib", "libzstd", "libvorbis", "libogg"]

    def settings(self):
        return on_screen(XDG_DATA_HOME=str(WORK / "data"))

    def test_it_needs_the_libraries_that_the_manual_names(self):
        needed = re.findall(r"NEEDED +lib([A-Za-z0-9_]+)", run("objdump", "-p", pack("games/snake", "linux")))
        self.assertEqual(sorted(needed), ["SDL2", "SDL2_image", "SDL2_mixer", "SDL2_ttf", "c", "cjson", "m"])
        for name in set(needed) - {"c", "m"}:
            self.assertIn(f"lib{name.lower().replace('_', '-')}", (ROOT / "docs/shipping.md").read_text())


class Windows(Desktop, unittest.TestCase):
    target, launcher, data_folder = "windows", ["wine"], "wine/drive_c/users/*/AppData/Roaming"
    holds = ["SDL2 ", "SDL2_image", "SDL2_mixer", "SDL2_ttf", "FreeType", "Lua", "cJSON", "zlib", "Expat", "Zstandard",
             "libogg", "libvorbis"]

    def settings(self):
        return wine_settings()

    def test_it_needs_only_the_systems_libraries_and_no_console(self):
        headers = run("x86_64-w64-mingw32-objdump", "-p", pack("games/snake", "windows"))
        self.assertIn("(Windows GUI)", headers)
        system = {"advapi32", "gdi32", "imm32", "kernel32", "msvcrt", "ole32", "oleaut32", "setupapi", "shell32", "user32",
                  "version", "winmm"}
        self.assertLessEqual({name.lower() for name in re.findall(r"DLL Name: (\w+)\.dll", headers, re.I)}, system)

    def test_gl_draws_the_lit_game(self):
        stats = WORK / "gl.json"
        output = self.play("games/neon", "--scene", "scenes/arena.json", "--ticks", 10, "--stats", stats)
        self.assertEqual((output, json.loads(stats.read_text())["renderer"]), ("", "gl"))
