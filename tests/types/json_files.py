"""Validates a game's JSON files against the schemas in its .engine folder."""
import json
import re

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

STRING = r'("(?:\\.|[^"\\])*")'
KIND_OF_FOLDER = {"scenes": "scene", "prefabs": "prefab", "tilesets": "tileset", "sheets": "sheet"}
KIND_NAMED_BY = {"start": "scene", "prefab": "prefab", "tileset": "tileset", "extends": "tileset", "sheet": "sheet"}
FOREIGN_KEYS = {"tiledversion", "tilewidth", "__header__", "jsonVersion"}  # Tiled's and LDtk's.


def parse(text):
    """Takes comments and trailing commas, as the engine does."""
    for extra in (r"//[^\n]*|/\*.*?\*/", r",(?=\s*[\]}])"):
        text = re.sub(f"{STRING}|{extra}", lambda match: match[1] or " ", text, flags=re.S)
    return json.loads(text)


def references(item):
    """Yields the path and kind of each file that `item` names."""
    if isinstance(item, dict):
        for key, part in item.items():
            if key in KIND_NAMED_BY and isinstance(part, str):
                yield part, KIND_NAMED_BY[key]
            elif key != "properties":
                yield from references(part)
    elif isinstance(item, list):
        for part in item:
            yield from references(part)


def kind_of(path, document, named):
    """None for plain data, and for the files of other programs."""
    keys = document.keys() if isinstance(document, dict) else set()
    if keys & FOREIGN_KEYS:
        return None
    if path in named:
        return named[path]
    for folder in path.split("/")[:-1]:
        if folder in KIND_OF_FOLDER:
            return KIND_OF_FOLDER[folder]
    # What is left is loaded by scripts alone.
    return "scene" if "entities" in keys else "sheet" if "clips" in keys else "tileset" if "tile_size" in keys else None


def load_validator(path):
    schema = json.loads(path.read_text(encoding="utf-8"))
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def check(game):
    """Returns how many files it validated, and their faults."""
    paths = (path.relative_to(game).as_posix() for path in sorted(game.rglob("*.json")))
    documents = {path: parse((game / path).read_text(encoding="utf-8-sig")) for path in paths if path[0] != "."}
    named = {"game.json": "game", **dict(references(list(documents.values())))}
    validators = {path.name.split(".")[0]: load_validator(path) for path in game.glob(".engine/*.schema.json")}
    count, faults = 0, []
    for path, document in documents.items():
        kind = kind_of(path, document, named)
        if kind:
            count += 1
            for error in validators[kind].iter_errors(document):
                error = best_match([error])
                faults.append(f"{path}: /{'/'.join(map(str, error.absolute_path))}: {error.message:.200}")
    return count, faults
