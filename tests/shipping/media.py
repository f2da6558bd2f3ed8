"""A game with a file of each kind that a runtime must decode with libraries of its own."""
import base64
import functools
import json
import shutil
import struct
import zlib
from pathlib import Path

from common import ROOT, run, write_game

MEDIA_SCRIPT_END = "played them all"
SCRIPT = f"""local sounds = {{ "wav", "ogg", "mp3", "flac" }}
local kind = game.tick % 30 == 1 and sounds[game.tick // 30 + 1]
if kind then audio.play("beep." .. kind) end
if game.tick == 130 then print("{MEDIA_SCRIPT_END}") end"""
MAP = """<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="4" columns="2"><image source="a.png" width="32" height="32"/></tileset>
<layer id="1" name="a" width="2" height="1"><data encoding="base64" compression="{}">{}</data></layer></map>"""


@functools.cache
def media_game():
    game = write_game("media", SCRIPT)
    entities = [{"scripts": ["s.lua"]}]
    for kind in ("wav", "ogg", "mp3", "flac"):
        shutil.copy(ROOT / f"tests/games/engine/assets/beep.{kind}", game)
    for i, kind in enumerate(("png", "jpg", "gif", "bmp")):
        run("convert", "-size", "32x32", "gradient:red-blue", "-depth", 8, "-sampling-factor", "1x1", game / f"a.{kind}")
        entities.append({"sprite": {"image": f"a.{kind}"}, "transform": {"x": 20 + 40 * i, "y": 20}})
    run("convert", "-size", "32x32", "radial-gradient:lime-none", "-colors", 8, f"PNG8:{game}/few.png")
    entities.append({"sprite": {"image": "few.png"}, "transform": {"x": 200, "y": 20}})
    cells = struct.pack("<2I", 1, 3)
    in_zstd = b"\x28\xb5\x2f\xfd\x20\x08\x41\x00\x00" + cells  # A frame of one plain block.
    for i, (name, packed) in enumerate((("zlib", zlib.compress(cells)), ("zstd", in_zstd))):
        (game / f"{name}.tmx").write_text(MAP.format(name, base64.b64encode(packed).decode()))
        entities.append({"tilemap": {"map": f"{name}.tmx"}, "transform": {"x": 40 * i, "y": 60}})
    shutil.copy(Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"), game / "a.ttf")
    entities.append({"text": {"text": "Façade", "font": "a.ttf", "size": 30}, "transform": {"x": 10, "y": 100}})
    (game / "s.json").write_text(json.dumps({"entities": entities}))
    return game
