"""The engine as `cmake --install` and the Debian package leave it, used from outside the checkout."""
import json
import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from common import ENGINE, ROOT, WORK, run


class Installed:
    """A subclass installs it under `prefix`."""

    def engine(self, *words):
        return run(self.prefix / "bin/engine-run", *words, cwd=self.folder, env={"HOME": self.folder})

    def setUp(self):
        self.folder = tempfile.mkdtemp(dir=WORK)

    def test_it_plays_the_platformer_by_name(self):
        for name in ("platformer", "games/platformer", self.prefix / "share/engine-run/games/platformer"):
            stats = self.engine(name, "--headless", "--scene", "scenes/meadow.json", "--ticks", 60, "--stats", "/dev/stdout")
            self.assertGreater(json.loads(stats)["entities"], 100)

    def test_it_makes_tests_and_ships_a_new_game(self):
        self.engine("new", "mine", "--template", "platformer")
        self.assertRegex(self.engine("test", "mine"), r"\d+ passed, 0 failed")
        for target in ("linux", "windows", "web"):
            self.engine("pack", "mine", "--target", target, "-o", target)
        run("./linux", "--headless", "--ticks", 10, cwd=self.folder, env={})

    def test_nothing_in_it_leads_back_to_the_checkout(self):
        for program in ("bin/engine-run", "lib/engine-run/runtimes/linux/game"):
            self.assertNotIn(bytes(ROOT), (self.prefix / program).read_bytes())

    def test_it_has_a_manual_completion_schemas_and_templates(self):
        share = self.prefix / "share"
        self.assertIn("Report every fault", run("man", "--local-file", share / "man/man1/engine-run.1"))
        complete = f"source '{share}/bash-completion/completions/engine-run'; COMP_WORDS=(engine-run pack a --target w); COMP_CWORD=4"
        self.assertEqual(run("bash", "-c", complete + '; _engine_run; echo "${COMPREPLY[*]}"'), "windows web\n")
        self.assertIn("entities", next(share.glob("engine-run/schemas/scene*")).read_text())
        self.assertEqual({path.name for path in share.glob("engine-run/templates/*")}, {"empty", "platformer", "topdown"})

    def test_each_link_in_the_manual_and_the_examples_leads_to_something_installed(self):
        share = (self.prefix / "share").resolve()
        pages = [*share.glob("doc/engine-run/**/*.md"), *share.glob("engine-run/**/*.md")]
        targets = [page.parent / link for page in pages for link in re.findall(r"\]\(([^):#]+)[)#]", page.read_text())]
        self.assertGreater(len(targets), 100)
        self.assertEqual([path for path in targets if not (path.exists() and share in path.resolve().parents)], [])


class ByCMake(Installed, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        run("cmake", "--install", ROOT / "build", "--prefix", WORK / "first place")
        cls.prefix = shutil.move(WORK / "first place", WORK / "moved here")

    def test_the_manual_and_each_completion_have_every_option(self):
        words = set(re.findall(r"--([a-z-]+)|engine-run ([a-z]+) ", run(ENGINE, "--help")))
        for path in (ROOT / "runtime/install").glob("engine-run.*"):
            for option, command in words:
                self.assertRegex(path.read_text().replace("\\-", "-").replace("\\fB", " "), rf"[-( ']{option or command}\b", path.name)


class ByPackage(Installed, unittest.TestCase):
    """As root, and only in CI, it is truly installed and then removed. Otherwise it is only unpacked."""

    @classmethod
    def setUpClass(cls):
        cls.package = max(ROOT.glob("build/engine-run_*.deb"), key=os.path.getmtime)
        if os.environ.get("CI") and os.geteuid() == 0:
            run("dpkg", "--path-include=/usr/share/*", "--install", cls.package)
            cls.addClassCleanup(run, "dpkg", "--purge", "engine-run")
            cls.prefix = Path("/usr")
        else:
            run("dpkg-deb", "--extract", cls.package, WORK / "unpacked")
            cls.prefix = WORK / "unpacked/usr"

    def test_it_depends_on_what_it_loads(self):
        depends = run("dpkg-deb", "--field", self.package, "Depends")
        for name in ("libsdl2-2.0-0", "libsdl2-image", "libsdl2-mixer", "libsdl2-ttf", "libcjson1", "libexpat1", "libstb0"):
            self.assertIn(name, depends)
