"""Holds the engine to interface.txt, which may grow and never shrink: interface.py ENGINE_RUN [--grow]

Each line is one thing that a user may rely on, worded so that a harmless addition only adds lines.
"""
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
LISTING = HERE / "interface.txt"


def engine(*arguments):
    return subprocess.run([sys.argv[1], *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def function_lines(name, parameters, results):
    required = max((i + 1 for i, (word, _) in enumerate(parameters) if not word.endswith("?") and word != "..."), default=0)
    for count in range(required, len(parameters) + 1):
        yield f"function {name} takes {count}"
    for number, (_, kinds) in enumerate(parameters, 1):
        for kind in kinds.split("|"):
            yield f"function {name} argument {number} {kind}"
    for number, kind in enumerate(results, 1):
        yield f"function {name} result {number} {kind}"


def stub_lines(stubs):
    owner, parameters, results = None, [], []
    for line in stubs.splitlines():
        if found := re.match(r"---@class ([\w.]+)", line):
            owner = found[1]
        elif found := re.match(r"---@field (?:public )?(\w+)\?? (.*?)(?: #|$)", line):
            yield from (f"field {owner}.{found[1]} {kind}" for kind in found[2].split("|"))
        elif found := re.match(r"---@param (\S+) (.*)", line):
            parameters.append((found[1], found[2]))
        elif found := re.match(r"---@return (.*)", line):
            results.append(found[1])
        elif found := re.match(r"function ([\w.:]+)\(", line):
            yield from function_lines(found[1].replace("_component:", ":"), parameters, results)
            parameters, results = [], []


def schema_lines(node, path):
    if "default" in node:
        yield f"key {path} default {json.dumps(node['default'])}"
    for choice in node.get("enum", []):
        yield f"key {path} may be {json.dumps(choice)}"
    for key, inner in node.get("properties", {}).items():
        yield f"key {path}.{key}"
        yield from schema_lines(inner, f"{path}.{key}")
    for inner in node.get("anyOf", []) + node.get("oneOf", []) + [node[word] for word in ("then", "else") if word in node]:
        yield from schema_lines(inner, path)
    for word in ("items", "additionalProperties"):
        if isinstance(node.get(word), dict):
            yield from schema_lines(node[word], f"{path}.*")


def command_lines():
    usage = engine("--help")
    yield from (f"command {name}" for name in re.findall(r"^  engine-run ([a-z]+)", usage, re.M))
    for flag, choices in re.findall(r"(?<!\S)(--?[a-z][a-z-]*)(?: ([a-z]+(?:\|[a-z]+)+))?", usage.replace("[", " ")):
        yield f"flag {flag}"
        yield from (f"flag {flag} {choice}" for choice in choices.split("|") if choice)


def probed_lines(stubs, kept):
    """What no table declares: Lua's globals, the keys of option tables, and those of --stats."""
    with tempfile.TemporaryDirectory() as folder:
        game = Path(shutil.copytree(HERE / "format1/game", Path(folder) / "game"))
        shutil.copy(HERE / "probe.lua", game)
        (game / "probe.json").write_text('{ "entities": [{ "scripts": ["probe.lua"] }] }')
        words = set(re.findall(r"[a-z_]+", stubs + " ".join(kept)))
        words |= {f"{way}_{word}" for way in ("in", "out", "in_out") for word in words}
        (game / "words.json").write_text(json.dumps(sorted(words)))
        yield from engine(game, "--headless", "--ticks", "1", "--scene", "probe.json", "--stats", game / "stats.json").splitlines()
        stats = json.loads((game / "stats.json").read_text())
        yield from (f"stats {key}" for key in [*stats, *(f"ms.{key}" for key in stats["ms"])])


def present_lines(kept):
    stubs = engine("api", "--format", "lua")
    lines = {*stub_lines(stubs), *command_lines(), *probed_lines(stubs, kept)}
    for name, node in json.loads(engine("api", "--format", "schema"))["$defs"].items():
        lines.update(schema_lines(node, name))
    return lines


def main():
    kept = set(LISTING.read_text().splitlines())
    present = present_lines(kept)
    if "--grow" in sys.argv:
        kept |= present
        LISTING.write_text("".join(f"{line}\n" for line in sorted(kept)))
    for line in sorted(kept - present):
        print(f"error: games may rely on this, and it has gone: {line}")
    for line in sorted(present - kept):
        print(f"error: this is new; to keep it for good, run ./dev interface --grow: {line}")
    print(f"The public interface has {len(present)} entries")
    return present != kept


if __name__ == "__main__":
    sys.exit(main())
