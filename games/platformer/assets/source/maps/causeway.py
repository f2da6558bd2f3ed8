"""Writes the causeway and its two tilesets into assets/maps, as Tiled saves them: python3 causeway.py

Running this replaces whatever was changed in Tiled.
"""
import itertools
import json
import re
from pathlib import Path

OUT = Path(__file__).resolve().parents[2] / "maps"
TILE, HEIGHT, FIRST_ROW = 16, 18, 3
HIGH_WATER_ROW, EBB, SECONDS = 12, 64, 4.5

# Rows 3 to 15 of each stretch; the last of them runs on to the bottom. The characters are those of
# assets/tilesets/common.json, and M is masonry, S a sign, r a raft, t a target and g its gate.
STRETCHES = [
    # A first dip, short enough for any ebb.
    """
    ..............................
    ..............................
    ..............................
    ..............................
    ..............................
    ..............................
    .P............................
    ,I........................P...
    ##,.@.*.S.*..............,I.,*
    ###########34..........12#####
    #############34.ccc..12#######
    ###############>....<#########
    ##############################
    """,
    # Flats that take two tides, with a jetty to wait on.
    """
    ..............................................
    ..............................................
    ..............................................
    ..............................................
    ..............................................
    ....................?$........................
    ..............................................
    ...........................c...............P..
    .[]S*......................................I,.
    #####>.............T==T.....c........<########
    ######>.....c......H..H.....c.......<#########
    #######>.cc.^..ccc.H..H..,..^^..cc.<##########
    ##############################################
    """,
    # Rafts: high water lifts them to the stack, and low water takes them under the arch.
    """
    .............................cc.............
    ............................####............
    ............................####............
    ............................####............
    ...................ccc......####............
    ............c...............####.........P..
    ...........c.c......*.S.....####....,F.*.I..
    ...................#####.....##....#########
    .F.S.*.............#####.....##....#########
    ######...r.....r...#####...r....r..#########
    ######.............#####.....cc....#########
    ######.............#####...........#########
    ######.............#####...........#########
    """,
    # A sea cave, with one pocket of air.
    """
    ........................,.ccc.*.[].,....................
    ......................12##############34................
    ....................12##################>...............
    ..................##########|.|..f########..............
    ..................#########........#######..............
    ..................#########..ccc...#######..............
    #...k..#.S........#########.h......#######..............
    ###########>......#########........#######..........P...
    ############>.....#########===T===########........*.I.F.
    #############>....|.|...B.|...H....|..|.|.......<#######
    ##############>.........B.....H......c.........<########
    ###############>..ccc...B.,c..H...,..^..cccc..<#########
    ########################################################
    """,
    # The gate, whose target lies under the bridge that leads to it.
    """
    .............................MMMM.........
    .............................MMMM.........
    .............................MMMM.........
    .............................MMMM.........
    .............................MMMM.........
    ....!........................MMMM.........
    ..............................|...........
    ...........................P..g.......P...
    #.b..b.#.S............ccc..I.*...*..F.IS..
    ###########>......=T=MMMMMMMMMMMMMMMMMMMMM
    ############>......H.|..|..MMMMMMMMMMMMMMM
    #############>.cc..H..cc..tMMMMMMMMMMMMMMM
    #####################MMMMMMMMMMMMMMMMMMMMM
    """,
    # The Warden's sea wall, to be climbed on arrows ahead of the tide.
    """
    ........................................
    ........................................
    ........................................
    ........................P............P..
    ...............c....,.*.I..k..,.*..G.I..
    ...............cMMMMMMMMMMMMMMMMMMMMMMMM
    ...............cMMMMMMMMMMMMMMMMMMMMMMMM
    ................MMMMMMMMMMMMMMMMMMMMMMMM
    ................MMMMMMMMMMMMMMMMMMMMMMMM
    M>..............MMMMMMMMMMMMMMMMMMMMMMMM
    MM>.............MMMMMMMMMMMMMMMMMMMMMMMM
    MMM>.ccc..,.....MMMMMMMMMMMMMMMMMMMMMMMM
    MMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMM
    """,
]
SIGNS = [
    "You cannot swim. Follow the tide out, and run!",
    "Too far for one tide? Wait on the jetty.",
    "Rafts rise with the sea.",
    "Low water opens a way under the rock.",
    "There is air halfway through the cave.",
    "The gate's target lies under the bridge.",
    "Arrows make steps. Climb faster than the sea!",
]

# Tiles, as assets/source/art/tiles.lua lays them out.
TILE_COUNT = 96
FIRST_GID = {"meadow": 1, "keep": 1 + TILE_COUNT}
SLOPES = {"<": (48, 0, 16), ">": (49, 16, 0), "1": (50, 0, 8), "2": (51, 8, 16), "3": (52, 16, 8), "4": (53, 8, 0)}
INTERIOR = [46] * 7 + [47, 47, 54, 55]
PLANK, LADDER, LADDER_TOP, BRICK, SPIKES, SURFACE, DEEP, BACK_WALL = 56, 60, 61, 62, 64, 66, 70, 71
FIXTURES = {"H": LADDER, "T": LADDER_TOP, "B": BRICK, "^": SPIKES}
SCENERY = {"*": [72], ",": [76, 76, 77, 78, 79], "|": [80, 81], "[": [82], "]": [83], "P": [84], "I": [85]}
AROUND = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]

# Class, width, height and properties. Each stands on the bottom of its cell.
THINGS = {
    "@": ("Hero", 16, 16, {}), "c": ("Coin", 16, 16, {}), "h": ("Heart", 16, 16, {}), "S": ("Sign", 16, 16, {}),
    "?": ("Block", 16, 16, {}), "!": ("Block", 16, 16, {"prize": "heart"}), "$": ("Block", 16, 16, {"count": 5}),
    "b": ("Beetle", 14, 10, {}), "k": ("Knight", 12, 18, {}), "f": ("Bat", 16, 16, {}),
    "F": ("Checkpoint", 16, 32, {}), "G": ("Goal", 32, 48, {}), "t": ("Target", 16, 16, {}), "g": ("Gate", 16, 48, {}),
    "r": ("Platform", 48, 8, {"dy": EBB, "seconds": SECONDS}),
}
RAISED = {"r": 10, "g": -TILE}  # A raft floats at the top of its cell, and a gate is marked at its middle.

DRAWN = ["".join(parts) for parts in zip(*(stretch.split() for stretch in STRETCHES))]
WIDTH = len(DRAWN[0])
assert all(len(row) == WIDTH for row in DRAWN), "a stretch has rows of different lengths"
ROWS = ["." * WIDTH] * FIRST_ROW + DRAWN + DRAWN[-1:] * (HEIGHT - FIRST_ROW - len(DRAWN))
CELLS = [(col, row) for row in range(HEIGHT) for col in range(WIDTH)]


def at(col, row):
    return ROWS[min(max(row, 0), HEIGHT - 1)][min(max(col, 0), WIDTH - 1)]


def is_ground(col, row):
    return at(col, row) in "#M" or at(col, row) in SLOPES


def pick(choices, col, row):
    return choices[(col * 73856093 ^ row * 19349663) % 1009 % len(choices)]


def without_loose_corners(mask):
    for corner in (1, 3, 5, 7):
        if not (mask >> corner - 1 & 1 and mask >> (corner + 1) % 8 & 1):
            mask &= ~(1 << corner)
    return mask


BLOBS = sorted({without_loose_corners(mask) for mask in range(256)})


def gid(tile, col, row):
    """The tile in the style of the nearest ground at or below the cell."""
    below = next((at(col, y) for y in range(row, HEIGHT) if at(col, y) in "#M"), "#")
    return FIRST_GID["keep" if below == "M" else "meadow"] + tile


def ground(col, row):
    char = at(col, row)
    if char in "#M":
        mask = without_loose_corners(sum(is_ground(col + x, row + y) << bit for bit, (x, y) in enumerate(AROUND)))
        return gid(pick(INTERIOR, col, row) if mask == 255 else BLOBS.index(mask), col, row)
    if char in SLOPES:
        return gid(SLOPES[char][0], col, row)
    if char == "=":
        left, right = (at(col + side, row) in "=T#M" for side in (-1, 1))
        return FIRST_GID["meadow"] + PLANK + [[0, 1], [3, 2]][left][right]
    return FIRST_GID["meadow"] + FIXTURES[char] if char in FIXTURES else 0


def back_wall(col, row):
    """Under any roof, and behind the ragged edges of the rock that faces only such places."""
    beside = [(col + x, row + y) for x, y in AROUND[::2]] if is_ground(col, row) else [(col, row)]
    roofs = [(x, next((above for above in range(y - 1, -1, -1) if at(x, above) in "#M"), None))
             for x, y in beside if not is_ground(x, y)]
    return gid(BACK_WALL, *roofs[0]) if roofs and all(y is not None for _, y in roofs) else 0


def scenery(col, row):
    return gid(pick(SCENERY[at(col, row)], col, row), col, row) if at(col, row) in SCENERY else 0


def sea(_, row):
    return 0 if row < HIGH_WATER_ROW else FIRST_GID["meadow"] + (SURFACE if row == HIGH_WATER_ROW else DEEP)


def properties(values):
    kinds = {str: "string", int: "int", float: "float"}
    listed = [{"name": name, "type": "object" if name == "gate" else kinds[type(value)], "value": value}
              for name, value in sorted(values.items())]
    return {"properties": listed} if listed else {}


def shape(number, x, y, width=0, height=0, **more):
    return {"id": number, "name": "", "type": "", "x": x, "y": y, "width": width, "height": height,
            "rotation": 0, "visible": True, **more}


def things():
    places = sorted(cell for cell in CELLS if at(*cell) in THINGS)
    gate = 1 + [at(*cell) for cell in places].index("g")
    signs = iter(SIGNS)
    for number, (col, row) in enumerate(places, 1):
        char = at(col, row)
        kind, width, height, values = THINGS[char]
        values = {"words": next(signs)} if char == "S" else {"gate": gate} if char == "t" else values
        x, y = col * TILE + (TILE - width) // 2, (row + 1) * TILE - height - RAISED.get(char, 0)
        yield shape(number, x, y, width, height, type=kind, **properties(values))


layer_ids = itertools.count(1)


def layer(name, kind, **more):
    return {"id": next(layer_ids), "name": name, "type": kind, "x": 0, "y": 0, "opacity": 1, "visible": True, **more}


def tile_layer(name, choose, **more):
    return layer(name, "tilelayer", width=WIDTH, height=HEIGHT, **more, data=[choose(*cell) for cell in CELLS])


def tiled_map():
    objects = list(things())
    layers = [
        tile_layer("Caves", back_wall, **properties({"z": -4})),  # Behind the arrows and the gate.
        tile_layer("Scenery", scenery, tintcolor="#ffdcc8", **properties({"z": -3})),
        tile_layer("Ground", ground, tintcolor="#ffdcc8"),
        layer("Things", "objectgroup", draworder="topdown", objects=objects),
        layer("Tide", "group", **properties({"ebb": EBB, "seconds": SECONDS}), layers=[
            tile_layer("Sea", sea, opacity=0.7, **properties({"z": -2})),
            tile_layer("Wash", sea, opacity=0.3),  # In front of everything, so that it shows on its way up.
        ]),
    ]
    return {
        "type": "map", "version": "1.8", "tiledversion": "1.8.2", "orientation": "orthogonal",
        "renderorder": "right-down", "infinite": False, "compressionlevel": -1,
        "width": WIDTH, "height": HEIGHT, "tilewidth": TILE, "tileheight": TILE,
        "nextlayerid": next(layer_ids), "nextobjectid": len(objects) + 1,
        "tilesets": [{"firstgid": first, "source": f"{name}.tsj"} for name, first in FIRST_GID.items()],
        "layers": layers,
    }


def collides(one):
    return {"objectgroup": layer("", "objectgroup", id=2, draworder="index", objects=[one])}


def cycles(first, milliseconds):
    return {"animation": [{"tileid": first + frame, "duration": milliseconds} for frame in range(4)]}


def tileset(name):
    whole = collides(shape(1, 0, 0, TILE, TILE))
    tiles = {tile: {"type": "soft", **whole} for tile in [*range(len(BLOBS)), *INTERIOR]}
    for tile, left, right in SLOPES.values():
        corners = dict.fromkeys([(0, TILE - left), (TILE, TILE - right), (TILE, TILE), (0, TILE)])
        tiles[tile] = collides(shape(1, 0, 0, polygon=[{"x": x, "y": y} for x, y in corners]))
    tiles.update({PLANK + piece: {"type": "plank"} for piece in range(4)})
    tiles[LADDER] = tiles[LADDER_TOP] = {"type": "ladder"}
    tiles[BRICK] = {"type": "brick", **whole}
    tiles[SPIKES] = {"type": "spikes", **collides(shape(1, 3, 10, 10, 6))}
    tiles[SURFACE] = {"type": "deadly", **collides(shape(1, 0, 10, TILE, 6)), **cycles(SURFACE, 200)}
    tiles[DEEP] = {"type": "deadly"}
    tiles[SCENERY["*"][0]] = cycles(SCENERY["*"][0], 167)
    return {
        "type": "tileset", "version": "1.8", "tiledversion": "1.8.2", "name": name,
        "image": f"../images/tiles_{name}.png", "imagewidth": 256, "imageheight": 96,
        "tilewidth": TILE, "tileheight": TILE, "margin": 0, "spacing": 0, "columns": 16, "tilecount": TILE_COUNT,
        "tiles": [{"id": tile, **tiles[tile]} for tile in sorted(tiles)],
    }


def write(name, document):
    """With a line for each layer, object, tile and row of cells, so that a change makes a small diff."""
    text = json.dumps(document, separators=(",", ":"))
    text = re.sub(r'(?<=[,[])(?=\{"id":\d+,"(?!name":"","type":"",))', "\n", text)
    text = re.sub(r"((?:\d+,){%d})" % WIDTH, "\\1\n", text.replace('"data":[', '"data":[\n'))
    (OUT / name).write_text(text + "\n")


if __name__ == "__main__":
    write("causeway.tmj", tiled_map())
    for land in FIRST_GID:
        write(f"{land}.tsj", tileset(land))
