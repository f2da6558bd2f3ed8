"""Runs lua-language-server over a game's scripts, with its .luarc.json and the stubs that it names."""
import json
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import unquote, urlparse


def check(game):
    """Returns how many files it checked, and their warnings."""
    with tempfile.TemporaryDirectory() as work:
        report = Path(work, "report.json")
        run = subprocess.run(
            ["lua-language-server", f"--check={game}", "--checklevel=Warning", "--check_format=json",
             f"--check_out_path={report}", f"--logpath={work}/log", f"--metapath={work}/meta"],
            capture_output=True, text=True, check=False)
        found = json.loads(report.read_text(encoding="utf-8")) if report.exists() else None
    faults = [
        f"{Path(unquote(urlparse(uri).path)).relative_to(game)}:{warning['range']['start']['line'] + 1}: "
        f"{warning['message'].splitlines()[0]} [{warning['code']}]"
        for uri, warnings in sorted((found or {}).items()) for warning in warnings
    ]
    if run.returncode != 0 and not faults:
        faults.append(f"lua-language-server failed:\n{run.stdout}{run.stderr}")
    return sum(1 for path in game.rglob("*.lua") if path.parent.name != ".engine"), faults
