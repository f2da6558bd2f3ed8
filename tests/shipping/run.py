"""Tests shipped games and the installed engine: run.py [WORD]

`./dev shipping` builds what this needs, and runs it. WORD keeps the tests whose names hold it.
"""
import sys
import unittest
from pathlib import Path

loader = unittest.TestLoader()
loader.testNamePatterns = [f"*{word}*" for word in sys.argv[1:]] or None
result = unittest.TextTestRunner(stream=sys.stdout, verbosity=2).run(loader.discover(str(Path(__file__).parent)))
failed = len(result.failures) + len(result.errors)
print(f"{max(result.testsRun - failed, 0)} passed, {failed} failed")
sys.exit(1 if failed or result.testsRun == 0 else 0)
