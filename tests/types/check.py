"""Holds the games and templates to the schemas and stubs that the engine writes: check.py ENGINE_RUN

Outside tools do the judging, as they would in an editor. `./dev types` installs them and runs this.
"""
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import cases
import json_files
import lua_files

ROOT = Path(__file__).resolve().parents[2]


def engine(*arguments):
    subprocess.run([sys.argv[1], *arguments], check=True, stdout=subprocess.DEVNULL)


def copy_game(source, game):
    # Tests pass wrong values on purpose, and the programs that make assets do not run in the engine.
    shutil.copytree(source, game, ignore=shutil.ignore_patterns("tests", "source"))
    shutil.copy(ROOT / "runtime/data/luarc.json", game / ".luarc.json")
    for form in ("lua", "schema"):
        engine("api", game, "--format", form, "-o", game / ".engine")


def check_game(name, game):
    (json_count, json_faults), (lua_count, lua_faults) = json_files.check(game), lua_files.check(game)
    return report(f"{name}: {json_count} JSON and {lua_count} Lua files", json_faults + lua_faults)


def check_cases(work):
    work.mkdir()
    (work / "game.json").write_text(json.dumps(cases.GAME))
    engine("api", "--format", "schema", "-o", work / "general")
    engine("api", work, "--format", "schema", "-o", work / "own")
    faults = []
    for folder in ("general", "own"):
        validators = {path.name.split(".")[0]: json_files.load_validator(path) for path in (work / folder).iterdir()}
        verdicts = (cases.ACCEPTED, True), (cases.REFUSED, False), (cases.REFUSED_BY_GAME, folder == "general")
        faults += [f"the {folder} {kind} schema {'refuses' if valid else 'accepts'} {json.dumps(document)}"
                   for documents, valid in verdicts for kind, document in documents
                   if validators[kind].is_valid(document) != valid]
    return report("the schemas accept and refuse what they should", faults)


def check_the_checks(game):
    """A check that has come to pass everything would otherwise go unnoticed."""
    engine("new", game)
    (game / "scenes/wrong.json").write_text('{ "entities": [{ "body": { "mas": 1, } }] } // Misspelt.')
    (game / "wrong.lua").write_text('world.spwan("a")\ninput.down(1)\nprint(world.spawn("a").body.mas)\n')
    found = "\n".join(json_files.check(game)[1] + lua_files.check(game)[1])
    wanted = "scenes/wrong.json: /entities/0/body:", "wrong.lua:1:", "wrong.lua:2:", "wrong.lua:3:"
    return report("both checks find planted mistakes", [f"missed {one}" for one in wanted if one not in found])


def report(title, faults):
    print("FAIL" if faults else "ok  ", title, flush=True)
    for fault in faults:
        print("    ", fault, flush=True)
    return not faults


def main(work):
    results = [check_cases(work / "cases"), check_the_checks(work / "wrong")]
    for settings in sorted(ROOT.glob("games/*/game.json")):
        name = settings.parent.relative_to(ROOT)
        copy_game(settings.parent, work / name)
        results.append(check_game(name, work / name))
    for settings in sorted(ROOT.glob("runtime/templates/*/game.json")):
        name = settings.parent.relative_to(ROOT)
        engine("new", work / name, "--template", name.name)
        shutil.rmtree(work / name / "tests", ignore_errors=True)
        results.append(check_game(name, work / name))
    return 0 if all(results) else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary).resolve()))
