"""What the tests of shipping share: packed games, and recordings of them that are made on Linux."""
import atexit
import functools
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ENGINE = ROOT / "build/engine-run"
_work = tempfile.TemporaryDirectory()
atexit.register(_work.cleanup)
WORK = Path(_work.name)

# A game, and the test of it that is recorded; or None, for its first ticks.
RUNS = [
    ("games/platformer", "the whole game"),
    ("games/neon", "three waves"),
    ("games/asteroids", "a bot starts from the title"),
    ("games/snake", "the snake eats"),
    ("games/playground", "the ragdoll"),
    ("games/playground", "the stacks"),
    ("games/playground", "the sprite scene"),
    ("tests/games/portable", None),
]


def run(*words, status=0, **options):
    """Gives all that the command prints, and fails unless it ends with this status."""
    done = subprocess.run([str(word) for word in words], stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          stdin=subprocess.DEVNULL, timeout=600, **options)
    output = done.stdout.decode(errors="replace")
    assert done.returncode == status, f"{words} ended with {done.returncode}:\n{output}"
    return output


def wait_for(what, condition, seconds=60):
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, f"waited in vain for {what}"
        time.sleep(0.05)
    return result


@functools.cache
def pack(game, target):
    out = WORK / target / (Path(game).name + (".exe" if target == "windows" else ""))
    run(ENGINE, "pack", ROOT / game, "--target", target, "-o", out)
    return out


@functools.cache
def record(game, test):
    """Gives the replay, and its last tick and the hash there. The last picture is beside it."""
    replay = WORK / f"{(test or 'start').replace(' ', '-')}.replay"
    run(ENGINE, *(["test", ROOT / game, test] if test else [ROOT / game, "--headless", "--ticks", 2]), "--record", replay)
    run(ENGINE, ROOT / game, "--headless", "--replay", replay, "--stats", WORK / "stats.json", "--renderer", "cpu",
        "--screenshot", replay.with_suffix(".png"))
    return replay, ending((WORK / "stats.json").read_text())


def ending(stats):
    return json.loads(stats)["ticks"], json.loads(stats)["hash"]


def write_game(name, update, **settings):
    """A game whose one script has this for its update."""
    folder = WORK / "games" / name
    folder.mkdir(parents=True)
    (folder / "game.json").write_text(json.dumps({"id": name, "start": "s.json", **settings}))
    (folder / "s.json").write_text(json.dumps({"background": "#246", "entities": [{"scripts": ["s.lua"]}]}))
    (folder / "s.lua").write_text(f"local S = {{}}\nfunction S:update()\n{update}\nend\nreturn S\n")
    return folder


@functools.cache
def display():
    """Starts an X server that lasts as long as the tests, and gives its name."""
    server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24"], stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL)
    atexit.register(lambda: (server.terminate(), server.wait()))
    with server.stdout:
        return f":{int(server.stdout.readline())}"


def on_screen(**more):
    return {**os.environ, "DISPLAY": display(), "SDL_AUDIODRIVER": "dummy", **more}


def find_windows(title, count):
    def search():
        found = subprocess.run(["xdotool", "search", "--onlyvisible", "--name", title], env=on_screen(), capture_output=True, text=True)
        return len(found.stdout.split()) == count and found.stdout.split()
    return wait_for(f"{count} windows called {title}", search)
