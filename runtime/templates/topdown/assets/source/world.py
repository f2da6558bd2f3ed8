"""Writes maps/world.ldtk as LDtk 1.5.3 saves a project: python3 -B world.py

The rules use no chance, so the tiles that are laid here follow from the rules alone.
"""
import itertools
import json
import re
import uuid

import art

GRID, COLS, ROWS = 16, 20, 12
BACKGROUND = "#1F4A48"

# Terrain: # wall, ~ water, : path. Details: * % flowers, & lily, _ = paving. The rest are in LEGEND.
ROOMS = {
    "Garden": (0, 1, ["Welcome! The shrine lies east, and then north.\nPick up the coins on your way."], """
        ####################
        ####################
        #.....%....####....#
        #.T....T...####.cT.#
        #..*.c...b.......*.#
        #....s.*....c.c.c...
        #.::::::::::::::::::
        #.:H::::::::::::::::
        #.::::...~~~~..%....
        #%......~~~&~~...b.#
        #.c.T.r.~~~~~~.T.c.#
        ####################
    """),
    "Pond": (1, 1, ["This gate answers to the button on the island."], """
        #####::#############
        #####D:#############
        #.%..::s..*....c..b#
        #.T..::..~~~~~~~~..#
        #..*.::.~~&~~~~~~~.#
        .....::.~~~...%~~~c#
        :::::::.~~~.o.T~&~.#
        :::::::.~&~*..c~~~c#
        ......%.~~~~..~~~~.#
        #.b.T....~~~..~~~..#
        #.c...*r.........*r#
        ####################
    """),
    "Shrine": (1, 0, [], """
        ####################
        ####################
        #.*..........%.....#
        #.T.~~~..P=_____P.T#
        #..~~&~~.___=X___..#
        #c.~~~~~._=_____=.c#
        #...~~~..P______P..#
        #.%......*..::...*.#
        #.T..:::::::::.b...#
        #c.b.::C:C:C::...T.#
        #....::..r....%.c..#
        #####::#############
    """),
}
LEGEND = {"H": "Hero", "c": "Coin", "C": "Coin", "s": "Sign", "o": "Switch", "D": "Door", "X": "Chest",
          "T": "Tree", "P": "Pillar", "b": "Bush", "r": "Rock"}
WALL, WATER, PATH = 1, 2, 3
VALUES = {"#": WALL, "~": WATER, "&": WATER, ":": PATH, "H": PATH, "C": PATH, "D": PATH}
DETAILS = {"*": "daisies", "%": "poppies", "&": "lily", "_": "paving", "=": "old_paving", "P": "paving", "X": "paving"}
TILE_IDS = {name: index for index, name in enumerate(art.TILES)}

uids = itertools.count(1)


def iid(*names):
    return str(uuid.uuid5(uuid.NAMESPACE_OID, "/".join(map(str, ("topdown", *names)))))


def tileset(name, width, height):
    return {
        "__cWid": width // GRID, "__cHei": height // GRID, "identifier": name, "uid": next(uids),
        "relPath": f"../assets/{name.lower()}.png", "embedAtlas": None, "pxWid": width, "pxHei": height,
        "tileGridSize": GRID, "spacing": 0, "padding": 0, "tags": [], "tagsSourceEnumUid": None, "enumTags": [],
        "customData": [], "savedSelections": [], "cachedPixelData": None,
    }


TILES, PROPS = tileset("Tiles", *art.TILES_SIZE), tileset("Props", *art.PROPS_SIZE)
HERO = tileset("Hero", art.HERO_WIDTH * 15, art.HERO_HEIGHT)
HERO["__cHei"] = 2  # LDtk counts a part of a cell as one.


def rule(tile, wanted, outside=None, **more):
    """`wanted` has a value for each neighbour that must hold it, or its negative for one that must not."""
    reach = max((max(map(abs, offset)) for offset in wanted), default=0)
    span = range(-reach, reach + 1)
    return {
        "uid": next(uids), "active": True, "size": len(span), "tileRectsIds": [[TILE_IDS[tile]]], "alpha": 1,
        "chance": 1, "breakOnMatch": True, "pattern": [wanted.get((x, y), 0) for y in span for x in span],
        "flipX": False, "flipY": False, "xModulo": 1, "yModulo": 1, "xOffset": 0, "yOffset": 0,
        "tileXOffset": 0, "tileYOffset": 0, "tileRandomXMin": 0, "tileRandomXMax": 0, "tileRandomYMin": 0,
        "tileRandomYMax": 0, "checker": "None", "tileMode": "Single", "pivotX": 0, "pivotY": 0,
        "outOfBoundsValue": outside, "invalidated": False, "perlinActive": False, "perlinSeed": 0,
        "perlinScale": 0.2, "perlinOctaves": 2, **more,
    }


def group(name, rules):
    return {"uid": next(uids), "name": name, "color": None, "icon": None, "active": True, "isOptional": False,
            "rules": rules, "usesWizard": False, "requiredBiomeValues": [], "biomeRequirementMode": 0}


def patch(name, value):
    return [rule(f"{name}_{piece}", {(0, 0): value, **dict.fromkeys(lacking, -value)}, value, flipX="west" in piece)
            for piece, lacking in art.PIECES.items()]


def scatter(tile, wanted, *lattices):
    return [rule(tile, wanted, xModulo=across, yModulo=down, xOffset=x, yOffset=y) for across, down, x, y in lattices]


*SHORES, OPEN_WATER = patch("water", WATER)
RULE_GROUPS = [
    group("Walls", patch("wall", WALL)),
    group("Shade", [rule("shade", {(0, 0): -WALL, (0, -1): WALL}, breakOnMatch=False)]),
    group("Water", SHORES + scatter("ripples", {(0, 0): WATER}, (2, 1, 0, 0)) + [OPEN_WATER]),
    group("Paths", patch("path", PATH)),
    group("Grass", scatter("tufts", {}, (5, 3, 1, 0), (7, 4, 3, 2)) + scatter("blades", {}, (3, 5, 2, 2), (4, 3, 0, 1))
          + [rule("grass", {})]),
]


def layer_def(name, kind, **more):
    return {
        "__type": kind, "identifier": name, "type": kind, "uid": next(uids), "doc": None, "uiColor": None,
        "gridSize": GRID, "guideGridWid": 0, "guideGridHei": 0, "displayOpacity": 1, "inactiveOpacity": 1,
        "hideInList": False, "hideFieldsWhenInactive": False, "canSelectWhenInactive": True,
        "renderInWorldView": True, "pxOffsetX": 0, "pxOffsetY": 0, "parallaxFactorX": 0, "parallaxFactorY": 0,
        "parallaxScaling": True, "requiredTags": [], "excludedTags": [], "autoTilesKilledByOtherLayerUid": None,
        "uiFilterTags": [], "useAsyncRender": False, "intGridValues": [], "intGridValuesGroups": [],
        "autoRuleGroups": [], "autoSourceLayerDefUid": None, "tilesetDefUid": None, "tilePivotX": 0,
        "tilePivotY": 0, "biomeFieldUid": None, **more,
    }


LAYERS = [
    layer_def("Things", "Entities"),
    layer_def("Details", "Tiles", tilesetDefUid=TILES["uid"]),
    layer_def("Terrain", "IntGrid", tilesetDefUid=TILES["uid"], autoRuleGroups=RULE_GROUPS, intGridValues=[
        {"value": value, "identifier": name, "color": color, "tile": None, "groupUid": 0}
        for value, name, color in ((WALL, "wall", "#2B6B4C"), (WATER, "water", "#4590D2"), (PATH, "path", "#E8CB90"))
    ]),
]


def field_def(name, kind, inner_kind, **more):
    return {
        "identifier": name, "doc": None, "__type": kind, "uid": next(uids), "type": inner_kind, "isArray": False,
        "canBeNull": True, "arrayMinLength": None, "arrayMaxLength": None, "editorDisplayMode": "ValueOnly",
        "editorDisplayScale": 1, "editorDisplayPos": "Above", "editorLinkStyle": "CurvedArrow",
        "editorDisplayColor": None, "editorAlwaysShow": False, "editorShowInWorld": True,
        "editorCutLongValues": True, "editorTextSuffix": None, "editorTextPrefix": None, "useForSmartColor": False,
        "exportToToc": False, "searchable": False, "min": None, "max": None, "regex": None, "acceptFileTypes": None,
        "defaultOverride": None, "textLanguageMode": None, "symmetricalRef": False, "autoChainRef": False,
        "allowOutOfLevelRef": False, "allowedRefs": "Any", "allowedRefsEntityUid": None, "allowedRefTags": [],
        "tilesetUid": None, **more,
    }


def entity_def(name, color, fields=(), **more):
    """Its box is the ground that it stands on, and a taller picture rises out of that."""
    if name == "Hero":
        rect = {"tilesetUid": HERO["uid"], "x": 0, "y": 0, "w": art.HERO_WIDTH, "h": art.HERO_HEIGHT}
    else:
        picture, x, y = art.PROPS[name.lower()]
        rect = {"tilesetUid": PROPS["uid"], "x": x, "y": y, "w": picture.width, "h": picture.height}
    return {
        "identifier": name, "uid": next(uids), "tags": [], "exportToToc": False, "allowOutOfBounds": False,
        "doc": None, "width": GRID, "height": GRID, "resizableX": False, "resizableY": False, "minWidth": None,
        "maxWidth": None, "minHeight": None, "maxHeight": None, "keepAspectRatio": False, "tileOpacity": 1,
        "fillOpacity": 0.08, "lineOpacity": 0, "hollow": False, "color": color, "renderMode": "Tile",
        "showName": False, "tilesetId": rect["tilesetUid"], "tileRenderMode": "FullSizeUncropped", "tileRect": rect,
        "uiTileRect": None, "nineSliceBorders": [], "maxCount": 0, "limitScope": "PerLevel",
        "limitBehavior": "MoveLastOne", "pivotX": 0.5, "pivotY": 1, "fieldDefs": list(fields), **more,
    }


DOOR = entity_def("Door", "#9C6644", width=2 * GRID, pivotX=0)
ENTITIES = {one["identifier"]: one for one in [
    entity_def("Hero", "#F2634F", maxCount=1, limitScope="PerWorld"),
    entity_def("Coin", "#FFD45E"),
    entity_def("Sign", "#D9A066", [field_def("words", "Multilines", "F_Text")]),
    entity_def("Switch", "#C23B4A", [field_def(
        "door", "EntityRef", "F_EntityRef", editorDisplayMode="RefLinkBetweenCenters",
        allowedRefs="OnlySpecificEntity", allowedRefsEntityUid=DOOR["uid"])]),
    DOOR,
    entity_def("Chest", "#E09A35"),
    entity_def("Tree", "#3F9150"), entity_def("Bush", "#68B857"),
    entity_def("Pillar", "#C5CCDC"), entity_def("Rock", "#9AA2BD"),
]}
CELLS = [(col, row) for row in range(ROWS) for col in range(COLS)]


def placed_tile(tile, col, row, flip, editor_data):
    source = [tile % art.COLUMNS * GRID, tile // art.COLUMNS * GRID]
    return {"px": [col * GRID, row * GRID], "src": source, "f": flip, "t": tile, "d": editor_data, "a": 1}


def matches(one, values, col, row, mirror):
    if (col - one["xOffset"]) % one["xModulo"] or (row - one["yOffset"]) % one["yModulo"]:
        return False
    size = one["size"]
    for index, wanted in enumerate(one["pattern"]):
        cell = col + (index % size - size // 2) * mirror, row + index // size - size // 2
        value = values.get(cell, one["outOfBoundsValue"])
        if wanted and (value is None or (value == abs(wanted)) != (wanted > 0)):
            return False
    return True


def auto_tiles(values):
    """The first rule lies on top, so its tiles come last."""
    tiles, finished = [], set()
    for one in (one for rules in RULE_GROUPS for one in rules["rules"]):
        laid = []
        for index, cell in enumerate(CELLS):
            for flip in range(1 + one["flipX"]):
                if cell not in finished and matches(one, values, *cell, 1 - 2 * flip):
                    laid.append(placed_tile(one["tileRectsIds"][0][0], *cell, flip, [one["uid"], index]))
                    if one["breakOnMatch"]:
                        finished.add(cell)
        tiles = laid + tiles
    return tiles


def entities(room, chars):
    room_x, room_y, signs, _ = ROOMS[room]
    signs = iter(signs)

    def field(definition):
        if definition["__type"] == "EntityRef":
            typed = iid(room, *next(cell for cell in CELLS if chars[cell] == "D"))
            value = {"entityIid": typed, "layerIid": iid(room, "Things"), "levelIid": iid(room),
                     "worldIid": iid("world")}
        else:
            typed = value = next(signs)
        return {"__identifier": definition["identifier"], "__type": definition["__type"], "__value": value,
                "__tile": None, "defUid": definition["uid"],
                "realEditorValues": [{"id": "V_String", "params": [typed]}]}

    for col, row in (cell for cell in CELLS if chars[cell] in LEGEND):
        kind = ENTITIES[LEGEND[chars[col, row]]]
        x, y = int((col + kind["pivotX"]) * GRID), (row + 1) * GRID
        yield {
            "__identifier": kind["identifier"], "__grid": [col, row], "__pivot": [kind["pivotX"], 1], "__tags": [],
            "__tile": kind["tileRect"], "__smartColor": kind["color"], "iid": iid(room, col, row),
            "width": kind["width"], "height": kind["height"], "defUid": kind["uid"], "px": [x, y],
            "fieldInstances": [field(one) for one in kind["fieldDefs"]],
            "__worldX": room_x * COLS * GRID + x, "__worldY": room_y * ROWS * GRID + y,
        }


def neighbours(room):
    for other, (x, y, *_) in ROOMS.items():
        dx, dy = x - ROOMS[room][0], y - ROOMS[room][1]
        if max(abs(dx), abs(dy)) == 1:
            yield {"levelIid": iid(other), "dir": ["n", "", "s"][dy + 1] + ["w", "", "e"][dx + 1]}


def level(room):
    room_x, room_y, _, drawing = ROOMS[room]
    assert [len(line) for line in drawing.split()] == [COLS] * ROWS, f"{room} is not {COLS} by {ROWS}"
    chars = dict(zip(CELLS, "".join(drawing.split())))
    values = {cell: VALUES.get(char, 0) for cell, char in chars.items()}
    uid = next(uids)
    contents = {
        "Things": {"entityInstances": list(entities(room, chars))},
        "Details": {"gridTiles": [placed_tile(TILE_IDS[DETAILS[chars[cell]]], *cell, 0, [index])
                                  for index, cell in enumerate(CELLS) if chars[cell] in DETAILS]},
        "Terrain": {"intGridCsv": list(values.values()), "autoLayerTiles": auto_tiles(values)},
    }
    layers = [{
        "__identifier": one["identifier"], "__type": one["type"], "__cWid": COLS, "__cHei": ROWS, "__gridSize": GRID,
        "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "__tilesetDefUid": one["tilesetDefUid"],
        "__tilesetRelPath": one["tilesetDefUid"] and TILES["relPath"], "iid": iid(room, one["identifier"]),
        "levelId": uid, "layerDefUid": one["uid"], "pxOffsetX": 0, "pxOffsetY": 0, "visible": True,
        "optionalRules": [], "intGridCsv": [], "autoLayerTiles": [], "seed": uid, "overrideTilesetUid": None,
        "gridTiles": [], "entityInstances": [], **contents[one["identifier"]],
    } for one in LAYERS]
    return {
        "identifier": room, "iid": iid(room), "uid": uid, "worldX": room_x * COLS * GRID,
        "worldY": room_y * ROWS * GRID, "worldDepth": 0, "pxWid": COLS * GRID, "pxHei": ROWS * GRID,
        "__bgColor": BACKGROUND, "bgColor": None, "useAutoIdentifier": False, "bgRelPath": None, "bgPos": None,
        "bgPivotX": 0.5, "bgPivotY": 0.5, "__smartColor": "#849B9A", "__bgPos": None, "externalRelPath": None,
        "fieldInstances": [], "layerInstances": layers, "__neighbours": list(neighbours(room)),
    }


def project():
    levels = [level(room) for room in ROOMS]
    return {
        "__header__": {
            "fileType": "LDtk Project JSON", "app": "LDtk", "doc": "https://ldtk.io/json",
            "schema": "https://ldtk.io/files/JSON_SCHEMA.json", "appAuthor": "Sebastien 'deepnight' Benard",
            "appVersion": "1.5.3", "url": "https://ldtk.io",
        },
        "iid": iid("project"), "jsonVersion": "1.5.3", "appBuildId": 473702, "nextUid": next(uids),
        "identifierStyle": "Capitalize", "toc": [], "worldLayout": "GridVania", "worldGridWidth": COLS * GRID,
        "worldGridHeight": ROWS * GRID, "defaultLevelWidth": COLS * GRID, "defaultLevelHeight": ROWS * GRID,
        "defaultPivotX": 0.5, "defaultPivotY": 1, "defaultGridSize": GRID, "defaultEntityWidth": GRID,
        "defaultEntityHeight": GRID, "bgColor": "#2B2447", "defaultLevelBgColor": BACKGROUND, "minifyJson": False,
        "externalLevels": False, "exportTiled": False, "simplifiedExport": False, "imageExportMode": "None",
        "exportLevelBg": True, "pngFilePattern": None, "backupOnSave": False, "backupLimit": 10,
        "backupRelPath": None, "levelNamePattern": "Level_%idx", "tutorialDesc": None, "customCommands": [],
        "flags": ["UseMultilinesType"],
        "defs": {"layers": LAYERS, "entities": list(ENTITIES.values()), "tilesets": [TILES, PROPS, HERO],
                 "enums": [], "externalEnums": [], "levelFields": []},
        "levels": levels, "worlds": [], "dummyWorldIid": iid("world"),
    }


if __name__ == "__main__":
    # A line for each definition, rule, entity and tile, so that a change makes a small diff.
    text = json.dumps(project(), separators=(",", ":"))
    text = re.sub(r'(?=\{"(?:px|uid|identifier|__identifier|__type|__cWid)":)', "\n", text)
    (art.ASSETS.parent / "maps/world.ldtk").write_text(text + "\n")
