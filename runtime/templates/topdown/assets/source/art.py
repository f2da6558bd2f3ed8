"""Draws the pictures in the folder above, and the hero's sheet as Aseprite exports one: python3 art.py"""
import json
import math
import struct
import zlib
from pathlib import Path

ASSETS = Path(__file__).resolve().parents[1]
PALETTE = {
    ".": "00000000", "-": "1e2a4a48", "k": "2b2447", "w": "fff8e8",
    "1": "1f4a48", "2": "2b6b4c", "3": "3f9150", "4": "68b857", "5": "a5e05a",  # Leaves
    "G": "62ad55", "g": "7bc55e", "l": "98d86c",  # Grass
    "B": "6b4438", "b": "9c6644", "t": "d9a066", "D": "d3ae76", "d": "e8cb90",  # Wood and sand
    "Z": "4d4c70", "z": "737799", "S": "9aa2bd", "s": "c5ccdc",  # Stone
    "N": "3568ae", "n": "4590d2", "i": "7fc8ee", "I": "d4f0f7",  # Water
    "R": "c23b4a", "r": "f2634f", "Y": "e09a35", "y": "ffd45e", "f": "fdd3a8", "p": "f7a4cb",
}


class Picture:
    def __init__(self, width, height, paint=lambda x, y: "."):
        self.width, self.height = width, height
        self.rows = [[paint(x, y) for x in range(width)] for y in range(height)]

    def at(self, x, y):
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else "."

    def put(self, other, left=0, top=0):
        for y, row in enumerate(other.rows, top):
            for x, key in enumerate(row, left):
                if key != "." and 0 <= x < self.width and 0 <= y < self.height:
                    self.rows[y][x] = key
        return self

    def outlined(self, ink="k"):
        def paint(x, y):
            beside = any(self.at(x + dx, y + dy) != "." for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))
            return ink if self.at(x, y) == "." and beside else self.at(x, y)
        return Picture(self.width, self.height, paint)

    def shadowed(self, radius):
        """Over an oval at its foot."""
        def paint(x, y):
            inside = math.hypot((x + 0.5 - self.width / 2) / radius, (y + 3.5 - self.height) / 3) < 1
            return "-" if inside else "."
        return Picture(self.width, self.height, paint).put(self)

    def save(self, name):
        def chunk(kind, body):
            return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        lines = b"".join(b"\0" + bytes.fromhex("".join(PALETTE[key].ljust(8, "f") for key in row)) for row in self.rows)
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 6, 0, 0, 0)
        chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(lines, 9)) + chunk(b"IEND", b"")
        (ASSETS / name).write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


def grid(text):
    rows = text.split()
    return Picture(max(map(len, rows)), len(rows), lambda x, y: rows[y][x:x + 1] or ".")


def thing(text, shadow=0, width=16, height=16):
    """A drawing, outlined, standing in the middle of its frame."""
    drawn = grid(text)
    picture = Picture(width, height).put(drawn, (width - drawn.width) // 2, height - 3 - drawn.height).outlined()
    return picture.shadowed(shadow) if shadow else picture


def foliage(clumps, x, y):
    """The shade of the foremost round clump that covers a pixel, lit from above."""
    for cx, cy, radius in sorted(clumps, key=lambda clump: clump[1]):
        dx, dy = (x + 0.5 - cx) / radius, (y + 0.5 - cy) / radius
        if math.hypot(dx, dy) < 1:
            return math.hypot(dx + 0.15, dy + 0.4) + (x * 3 + y * 5) % 4 * 0.04
    return None


# Terrain. Each painter is told how far inside its patch a pixel is, and how far from its top and bottom.

HEDGE = [(x + 16 * i, y + 16 * j, 5.6) for x, y in ((4, 2), (12, 4), (0, 10), (8, 11)) for i in (-1, 0, 1)
         for j in (-1, 0, 1)]
BRICKS = grid("""
    ZZZZZZZZZZZZZZZZ zzzZzzzzzzzZzzzz SSzZSSSSSSzZSSSS ZZZZZZZZZZZZZZZZ sssssSSZssssssSZ SSSSSSzZSSSSSSzZ
    SSzSSzzZSSSSzzzZ ZZZZZZZZZZZZZZZZ SSzZsSSSSSzZssSS zzzZSz3zzzzZSzzz k3kkk343kkkkk3kk
""")
RIPPLES = Picture(16, 16).put(grid(".iii. i...i"), 2, 4).put(grid("NNN"), 10, 11)
PEBBLES = Picture(16, 16).put(grid("DD"), 3, 4).put(grid("w D"), 11, 8).put(grid("D"), 6, 13)


def wall(x, y, inside, _, from_bottom):
    face = 11 - from_bottom
    if face >= (1 if x % 8 in (2, 3, 4, 5) else 0):
        return "k" if inside < 1 and face < 10 else BRICKS.at(x, face)
    inside -= 0.5 + 0.7 * math.sin((x + y) * math.pi / 4)
    if inside < 0:
        return "g"
    shade = foliage(HEDGE, x, y) or 2
    return "1" if inside < 1 or face >= -1 or shade > 1.25 else "2" if shade > 0.8 else "3" if shade > 0.35 else "4"


def water(x, y, inside, from_top, _):
    if inside < 2:
        return "g" if inside < 1 else "3"
    if from_top < 7:
        return "b" if from_top < 4 else "B" if from_top < 5 else "N"
    return "I" if inside < 3 else "i" if inside < 4 + (x + y) % 2 * 0.8 else "n"


def path(x, y, inside, from_top, _):
    inside -= 0.8 * math.sin((x + y) * math.pi / 4) + 0.4 * math.sin((x - y) * math.pi / 8)
    if inside < 2.4:
        return "g" if inside < 1.4 else "G"
    return "D" if inside < 3.4 and from_top < 6 or inside < 2.9 else PEBBLES.at(x, y).replace(".", "d")


# The neighbours that each piece lacks. The rules in world.py mirror the western ones for the east.
PIECES = {
    "north_west": [(0, -1), (-1, 0)], "south_west": [(0, 1), (-1, 0)], "north": [(0, -1)], "south": [(0, 1)],
    "west": [(-1, 0)], "inner_north_west": [(-1, -1)], "inner_south_west": [(-1, 1)], "middle": [],
}


def piece(painter, lacking, rounding):
    def paint(x, y):
        west, north, south = x + 0.5, y + 0.5, 15.5 - y
        gaps = [math.hypot(west * dx, south if dy > 0 else north * dy) for dx, dy in lacking] or [99]
        inside = min(gaps)
        if len(gaps) == 2 and max(gaps) < rounding:
            inside = rounding - math.hypot(rounding - gaps[0], rounding - gaps[1])
        from_top = inside if lacking and lacking[0][1] < 0 and gaps[0] <= min(gaps) + 2 else 99
        if lacking == [(-1, -1)] and west > north:
            from_top = 99
        from_bottom = 15 - y if (0, 1) in lacking else 99
        if painter is wall and from_bottom < 99:
            inside = west if len(gaps) == 2 else 99
        return painter(x, y, inside, from_top, from_bottom)
    return Picture(16, 16, paint)


def tile(text, left, top, base="."):
    return Picture(16, 16, lambda x, y: base).put(grid(text), left, top)


def flowers(petal):
    flower = grid(".x. xyx .x. .3.".replace("x", petal))
    return Picture(16, 16).put(flower, 2, 2).put(flower, 10, 5).put(flower, 5, 10)


def paving(x, y):
    x = (x + y // 8 * 4) % 8
    return "z" if x == 7 or y % 8 == 7 else "s" if x == 0 or y % 8 == 0 else "S"


TILES = {f"{painter.__name__}_{name}": piece(painter, lacking, rounding)
         for painter, rounding in ((wall, 6), (water, 11), (path, 9)) for name, lacking in PIECES.items()}
TILES.update({
    "grass": tile("l", 5, 9, "g").put(grid("G"), 12, 3),
    "tufts": tile("l...l G.l.G .GGG.", 2, 3, "g").put(grid("l.l G.G"), 10, 11),
    "blades": tile(".l.l .G.G G..G", 8, 4, "g").put(grid("ll"), 2, 12),
    "ripples": Picture(16, 16, lambda x, y: "n").put(RIPPLES),
    "shade": Picture(16, 16, lambda x, y: "-" if y < 4 else "."),
    "daisies": flowers("w"),
    "poppies": flowers("r"),
    "lily": tile("..44p4.. .44pwp4. 4544p443 44444... 3444443. .33333N. ..NNNN..", 4, 5),
    "paving": Picture(16, 16, paving),
    "old_paving": Picture(16, 16, paving).put(grid("..z .z. .z. z.."), 2, 1).put(grid(".4.. 3434 .33."), 9, 6),
})


def tree():
    clumps = [(16, 8, 7), (9, 13, 6.5), (23, 13, 6.5), (16, 16, 7), (7, 20, 6), (25, 20, 6), (12, 24, 6), (20, 24, 6)]

    def paint(x, y):
        shade = foliage(clumps, x, y)
        return "." if shade is None else "54321"[min(4, int(shade * 2.6 + y / 26))]
    trunk = grid("..BBBBBB.. " * 3 + "..bBBBBB.. ..tbbBbB.. ..tbbbbB.. ..tbBbbB.. .ttbBbbBB. tb.bbbB.BB")
    return Picture(32, 48).put(trunk, 11, 36).put(Picture(32, 32, paint), 0, 8).outlined().shadowed(13)


def bush():
    def paint(x, y):
        shade = foliage([(8, 6, 4.6), (5, 9.5, 4), (11, 9.5, 4)], x, y)
        return "." if shade is None else "5432"[min(3, int(shade * 2.8))]
    return Picture(16, 16, paint).put(grid("...r.... ........ .......r r......."), 4, 5).outlined().shadowed(8)


def door(height):
    def paint(x, y):
        if y < 16 - height:
            return "."
        if y in (16 - height, 15) or x in (0, 31):
            return "k"
        if y - (16 - height) in (4, 11):
            return "s" if x % 5 == 3 else "Z"
        return "t" if y == 17 - height else "Btbbb"[x % 5]
    return Picture(32, 16, paint)


COINS = ["..yyyy.. .ywyyyY. ywyyYyyY ywyyYyyY yyyyYyyY yyyyYyyY .yyyyYY. ..YYYY.. .",
         "..yy.. .wyyY. ywyYyY ywyYyY yyyYyY yyyYyY .yyYY. ..YY.. .", "wy wY wY yY yY yY yY YY ."]
CHEST_BODY = " YyyyywyyyyyY YbbbbyYbbbbY YbbbbbbbbbbY YBBBBBBBBBBY YYYYYYYYYYYY"
# Each with its place in props.png.
PROPS = {
    "coin": (thing(COINS[0], 4), 0, 0), "coin_turning": (thing(COINS[1], 4), 16, 0),
    "coin_edge": (thing(COINS[2], 3), 32, 0),
    "switch": (thing("...rrrrrr... ..rwwrrrrr.. .srwrrrrrrs. ssrrrrrrrrss sSRrrrrrrRSs sSRRRRRRRRSs SSSRRRRRRSSS "
                     "zSSSSSSSSSSz .zzzzzzzzzz."), 48, 0),
    "switch_down": (thing(".ssssssssss. sssZZZZZZsss sSZ445544ZSs sSZ444444ZSs SSS333333SSS zSSSSSSSSSSz "
                          ".zzzzzzzzzz."), 64, 0),
    "chest": (thing(".YttttttttY. YttttttttttY YbbbbbbbbbbY YbbbbbbbbbbY YBBBByyBBBBY" + CHEST_BODY, 8), 80, 0),
    "chest_open": (thing(".YbbbbbbbbY. YBBBBBBBBBBY YBBBBwBBBBBY YkkyyyywykkY YkywyYyyyykY YyyYyyyYyyyY"
                         + CHEST_BODY, 8), 96, 0),
    "sign": (thing("dddddddddddt tttttttttttb tBBBtBBtBBtb tttttttttttb tBBtBBBBtttb tttttttttttb bbbbbbbbbbbb "
                   ".....BB..... .....tb..... .....tb..... .....tb.....", 6), 112, 0),
    "tree": (tree(), 0, 16),
    "pillar": (thing(".ssssssssss. sswwssssssSS ssssssssssSS SSSSSSSSSSzz .ZZZZZZZZZZ. " + "..ssSsSzSz.. " * 9
                     + "..ssSsSz3z.. ..4sSsS34z.. ..34SsSz3z.. ..3sSsSzSz.. .ssssssSSSz. sssssssSSSzz "
                     "SSSSSSSSzzzz zzzzzzzzzzZZ", 8, height=32), 32, 16),
    "bush": (bush(), 48, 16),
    "rock": (thing("...ssss..... ..swssssS... .sswsssSSS.. .ssssSSSSzS. sSsSSSSSzSSz SSSSSzSSzSzz zSS4Szzzzzzz "
                   ".z343zzzZZZ.", 8), 64, 16),
    "door": (door(16), 32, 48), "door_sinking": (door(9), 64, 48), "door_sunk": (door(3), 96, 48),
}

HAT = "....rrrr.... ...rwrrrr... ..rrrrrrrR.. ..yyyyyyYY.. rrrrrrrrrrRR .RRRRRRRRRR. "
BODIES = {
    "down": HAT + ".BBffffffBB. .BfkffffkfB. .BfkffffkfB. ..pffffffp.. ..nnwwwwnN.. .nnnnnnnnNN. .fnnnyynnNf. "
                  "..NNNNNNNN..",
    "up": HAT + ".BBBBBBBBBB. .BbbbbbbbBB. .BbbbbbbbBB. ..BBBBBBBB.. ..nttttttN.. .nntbyybtNN. .fntbbbbtNf. "
                "..NNBBBBNN..",
    "side": HAT + ".BBBBfffff.. .BbBBfffkf.. .BbBffffkff. ..BBffpfff.. .ttnnnwww... .tbnnNnnn... .tbnnfnny... "
                  "...NNNNNN...",
}
# Standing, and in each stride.
LEGS = {
    "down": ["...BB..BB... ...bb..bb...", "...BB..bb... ...BB....... ...bb.......",
             "...bb..BB... .......BB... .......bb..."],
    "side": ["....BBB..... ....bbbb....", "...BB.BBB... ..bB...BB.b. ..b.....bb..",
             "....BBBB.... ...BB..BB... ..bb...bbb.."],
}
LEGS["up"] = LEGS["down"]
HERO_WIDTH, HERO_HEIGHT = 16, 24


def hero():
    sheet, frames, tags = Picture(HERO_WIDTH * 5 * len(BODIES), HERO_HEIGHT), [], []
    size = {"w": HERO_WIDTH, "h": HERO_HEIGHT}
    for facing, body in BODIES.items():
        for name, poses, duration in (("idle", [0], 500), ("walk", [1, 0, 2, 0], 120)):
            tags.append({"name": f"{name}_{facing}", "from": len(frames), "to": len(frames) + len(poses) - 1,
                         "direction": "forward", "color": "#000000ff"})
            for pose in poses:
                left = len(frames) * HERO_WIDTH
                sheet.put(thing(f"{body} {LEGS[facing][pose]}", 6, HERO_WIDTH, HERO_HEIGHT), left)
                frames.append({"filename": f"hero {len(frames)}.aseprite", "frame": {"x": left, "y": 0, **size},
                               "rotated": False, "trimmed": False, "spriteSourceSize": {"x": 0, "y": 0, **size},
                               "sourceSize": size, "duration": duration})
    sheet.save("hero.png")
    meta = {"app": "https://www.aseprite.org/", "version": "1.3", "image": "hero.png", "format": "RGBA8888",
            "size": {"w": sheet.width, "h": sheet.height}, "scale": "1", "frameTags": tags,
            "layers": [{"name": "Hero", "opacity": 255, "blendMode": "normal"}], "slices": []}
    text = json.dumps({"frames": frames, "meta": meta})
    for start in ('{"filename"', '"meta"', '{"name"'):
        text = text.replace(" " + start, start).replace(start, "\n  " + start)
    (ASSETS / "hero.json").write_text(text + "\n")


TILES_SIZE, PROPS_SIZE, COLUMNS = (128, 80), (128, 64), 8

if __name__ == "__main__":
    tiles, props = Picture(*TILES_SIZE), Picture(*PROPS_SIZE)
    for index, one in enumerate(TILES.values()):
        tiles.put(one, index % COLUMNS * 16, index // COLUMNS * 16)
    for placed in PROPS.values():
        props.put(*placed)
    tiles.save("tiles.png")
    props.save("props.png")
    hero()
