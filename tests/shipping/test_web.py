"""Games that are packed for the web, in Chromium."""
import gzip
import json
import shutil
import time
import unittest

from browser import Browser
from common import ENGINE, RUNS, WORK, ending, pack, record, run, wait_for, write_game
from media import MEDIA_SCRIPT_END, media_game

# Notes the loudest sample that the page has handed to its speakers.
LISTEN = """window.loudest = 0;
const create = AudioContext.prototype.createScriptProcessor;
AudioContext.prototype.createScriptProcessor = function (...given) {
  const node = create.apply(this, given);
  queueMicrotask(() => node.addEventListener("audioprocess", ({ outputBuffer }) => {
    window.loudest = Math.max(window.loudest, ...outputBuffer.getChannelData(0).map(Math.abs));
  }));
  return node;
};"""
PLUG_IN_PAD = """window.pad = { id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 1, axes: [0, 0, 0, 0],
  buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
navigator.getGamepads = () => [window.pad];"""
TELL_INPUT = """for _, name in ipairs({ "jump", "right", "click" }) do
  if input.pressed(name) then print(name, name == "click" and math.floor(input.mouse() / 20) or "") end
end
if game.tick % 10 == 0 then print("tick", game.tick) end"""
ACTIONS = {"jump": ["pad:a"], "right": ["pad:leftx+"], "click": ["mouse:left"]}


class Web(unittest.TestCase):
    def setUp(self):
        self.browser = Browser(WORK / "web")
        self.addCleanup(self.browser.close)

    def open(self, game, query=""):
        self.browser.open(f"{pack(game, 'web').name}/{query}")

    def finish(self, seconds=120):
        return int(self.browser.wait("document.body.dataset.status", seconds))

    def hears(self, line):
        wait_for(line, lambda: self.browser.ask("true") and line in self.browser.console)

    def hero_x(self):
        self.assertEqual(self.finish(), 0)
        return next(one for one in json.loads(self.browser.read("dump.json"))["entities"] if one.get("name") == "hero")["transform"]["x"]

    def test_recordings_from_linux_verify(self):
        for game, test in RUNS:
            with self.subTest(f"{game}: {test}"):
                replay, expected = record(game, test)
                shutil.copy(replay, pack(game, "web"))
                self.open(game, f"?headless&stats&replay={replay.name}")
                self.assertEqual((self.finish(600), self.browser.errors), (0, []))
                self.assertEqual(ending(self.browser.read("stats.json")), expected)

    def test_a_recording_that_diverges_is_caught(self):
        game = write_game("counter", "game.state.n = 1")
        run(ENGINE, game, "--headless", "--ticks", 5, "--record", WORK / "counter.replay")
        (game / "s.lua").write_text("return {}")
        shutil.copy(WORK / "counter.replay", pack(game, "web"))
        self.open(game, "?headless&replay=counter.replay")
        self.assertEqual(self.finish(), 1)
        self.assertIn("diverges at tick 1", self.browser.errors[0])

    def test_keys_move_the_hero_and_sound_is_mixed(self):
        self.browser.before_each_page(LISTEN)
        self.open("games/platformer", "?scene=scenes/meadow.json&ticks=30&dump")
        start = self.hero_x()
        self.open("games/platformer", "?scene=scenes/meadow.json&ticks=240&dump&stats")
        self.browser.frames(5)
        self.assertEqual(self.browser.ask("[engine.SDL2.audioContext.state, loudest]"), ["suspended", 0])
        self.browser.key("ArrowRight", True)
        self.browser.wait("loudest > 0.02")
        self.assertGreater(self.hero_x(), start + 50)
        self.assertEqual(json.loads(self.browser.read("stats.json"))["renderer"], "gl")
        self.assertEqual(self.browser.errors, [])

    def test_a_save_of_the_platformer_survives_a_reload(self):
        saves = "engine.FS.readdir('/engine-run/fletch').filter((name) => name.endsWith('.save'))"
        self.open("games/platformer", "?scene=scenes/title.json")
        self.assertEqual(self.browser.ask(saves), [])
        for code in ("ArrowDown", "Enter", "ArrowLeft", "Escape"):  # Turns the sound down in the options.
            self.browser.frames(30)
            self.browser.tap(code)
        name = self.browser.wait(f"{saves}[0]")
        contents = f"[...engine.FS.readFile('/engine-run/fletch/{name}')]"
        saved = self.browser.ask(contents)
        self.browser.wait("!engine.FS.lookupPath('/engine-run/fletch').node.mount.idbPersistState")
        self.open("games/platformer")
        self.assertEqual((self.browser.ask(contents), self.browser.errors), (saved, []))

    def test_a_script_reads_what_it_saved_before_a_reload(self):
        game = write_game("visits", "local n = (save.read('n') or { 0 })[1] + 1\nsave.write('n', { n })\nprint('visit', n)\ngame.quit()")
        for visit in (1, 2, 3):
            self.open(game)
            self.hears(f"visit\t{visit}")
            self.browser.wait("!engine.FS.lookupPath('/engine-run/visits').node.mount.idbPersistState")

    def test_the_lit_game_has_its_light(self):
        self.open("games/neon", "?scene=scenes/arena.json&ticks=20&stats")
        self.assertEqual((self.finish(), self.browser.errors), (0, []))
        self.assertEqual(json.loads(self.browser.read("stats.json"))["renderer"], "gl")
        self.assertEqual([line for line in self.browser.console if line.startswith("warning")], [])

    def test_without_webgl_the_cpu_draws(self):
        self.browser.before_each_page("""const get = HTMLCanvasElement.prototype.getContext;
            HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
                return kind === "2d" ? get.call(this, kind, ...rest) : null;
            };""")
        self.open(write_game("plain", ""))
        self.browser.frames(5)
        middle = "[...canvas.getContext('2d').getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data]"
        self.assertEqual(self.browser.ask(middle), [0x22, 0x44, 0x66, 255])

    def test_every_kind_of_file_is_decoded(self):
        self.browser.before_each_page(LISTEN)
        self.open(media_game())
        self.browser.tap("Space")
        self.hears(MEDIA_SCRIPT_END)
        self.assertEqual([line for line in self.browser.console + self.browser.errors if "warning" in line or "error" in line], [])

    def test_a_pad_a_touch_and_the_mouse_reach_the_game(self):
        self.browser.before_each_page(PLUG_IN_PAD)
        game = write_game("hands", TELL_INPUT, actions=ACTIONS, view={"scaling": "stretch"})
        self.open(game)
        self.browser.frames(5)
        self.browser.ask("pad.buttons[0] = { pressed: true, value: 1 }; pad.timestamp++")
        self.hears("jump\t")
        self.browser.click(*self.browser.place_of("canvas", 0.28, 0.5))
        self.hears("click\t4")

        self.open(game)
        self.browser.console.clear()
        self.browser.call("Emulation.setTouchEmulationEnabled", enabled=True)
        for place, line in ((("canvas", 0.53, 0.3), "click\t8"), (("#pad .a",), "jump\t"), (("#pad .stick", 0.95), "right\t")):
            self.browser.frames(5)
            self.browser.touch(self.browser.place_of(*place))
            self.hears(line)
            self.browser.touch()
        self.assertEqual(self.browser.errors, [])

    def test_the_canvas_fits_the_page_and_fills_the_screen(self):
        self.open("games/snake")
        self.browser.call("Emulation.setDeviceMetricsOverride", width=500, height=400, deviceScaleFactor=2, mobile=False)
        self.browser.wait("canvas.width === 1000 && canvas.height === 800 && canvas.clientWidth === 500")
        self.browser.click(*self.browser.place_of("#fullscreen"))
        self.browser.wait("!!document.fullscreenElement")

    def test_a_hidden_tab_is_paused(self):
        self.open(write_game("clock", TELL_INPUT, actions=ACTIONS))
        self.browser.tap("Space")
        self.browser.wait("engine.SDL2.audioContext.state === 'running'")
        self.browser.call("Target.activateTarget", targetId=self.browser.call("Target.createTarget", url="about:blank")["targetId"])
        self.browser.wait("document.hidden && engine.SDL2.audioContext.state === 'suspended'")
        heard = len(self.browser.console)
        time.sleep(1)
        self.assertEqual((self.browser.ask("document.hidden"), len(self.browser.console)), (True, heard))
        self.browser.call("Target.activateTarget", targetId=self.browser.tab)
        wait_for("more ticks", lambda: self.browser.ask("engine.SDL2.audioContext.state") == "running"
                 and len(self.browser.console) > heard)

    def test_a_fault_is_shown_as_text_with_a_log_and_a_replay(self):
        title = "<script>window.injected = 1</script> \"&' {{id}}"
        game = write_game("faulty", "print('so far')\nif game.tick == 3 then error('<b>no</b>') end", title=title)
        self.open(game)
        self.assertEqual(self.finish(), 1)
        shown = "[document.title, document.querySelector('h1').innerText, window.injected, fault.innerText, files.innerText]"
        self.assertEqual(self.browser.ask(shown), [title, title, None, "s.lua:4: <b>no</b> [in update of entity 1]",
                                                   "Its makers can see what happened from log.txt and fault.replay"])
        self.assertIn("so far\nso far\nso far\ns.lua:4", self.browser.read("/engine-run/faulty/log.txt"))
        replay = self.browser.ask("fetch(files.lastChild.href).then((got) => got.bytes()).then((bytes) => [...bytes])")
        (WORK / "web.replay").write_bytes(bytes(replay))
        self.assertIn("s.lua:4: error: <b>no</b>", run(ENGINE, game, "--headless", "--replay", WORK / "web.replay", status=1))

    def test_an_endless_loop_is_stopped(self):
        self.open(write_game("endless", "coroutine.wrap(function() while true do pcall(type) end end)()",
                             limits={"script_seconds": 0.3}))
        self.assertEqual(self.finish(), 1)
        self.assertIn("past the limit of 0.3 seconds", self.browser.ask("fault.innerText"))

    def test_a_damaged_pack_is_named(self):
        game = write_game("damaged", "")
        packed = pack(game, "web") / "game.pack"
        packed.write_bytes(packed.read_bytes()[:-40])
        self.open(game)
        self.assertIn("damaged or cut short", self.browser.wait("fault.innerText"))

    def test_the_page_is_small(self):
        files = [path for path in pack("games/snake", "web").iterdir() if path.suffix != ".replay"]
        size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in files)
        print(f"{size} bytes gzipped, with Snake", end=" ")
        self.assertLess(size, 1_200_000)
