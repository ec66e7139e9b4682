"""Runs the built command, whose path is in the environment as TUSK, for tests."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
SHARED = ROOT.parent / "shared"
TUSK = Path(os.environ.get("TUSK", ROOT / "build/release/bin/tusk"))
ON_WINDOWS = os.environ.get("TUSK_SYSTEM") == "Windows"


class CommandTest(unittest.TestCase):
    """Gives each test a folder of its own, with a name that no one code page can spell."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="tusk é ü 地図 ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def save(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def tusk(self, *args, code=0, stdin=None):
        done = subprocess.run(
            [TUSK, *map(str, args)], input=stdin, capture_output=True, encoding="utf-8", timeout=120
        )
        self.assertEqual(done.returncode, code, done.stderr)
        return done

    def json_lines(self, *args, stdin=None):
        return [json.loads(line) for line in self.tusk(*args, stdin=stdin).stdout.splitlines()]

    def assert_refused(self, cause, *args):
        done = self.tusk(*args, code=2)
        self.assertIn(cause, done.stderr)
        self.assertEqual(done.stdout, "")
