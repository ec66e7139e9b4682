"""The first release's examples still build and run, unchanged. c.old_* run its C test."""

import hashlib
import subprocess
import unittest

from command import ROOT, TUSK

# The start of each one's SHA-256 at that release, and something that it prints. To change an
# example, keep the original in tests/fixtures/release-1/ and build that too.
EXAMPLES = {
    "first_path": ("69f1e316c2de", "^found, "),
    "game_loop": ("c70af5e2884b", "arrived at "),
    "metrics": ("cf9a7f89dd7d", 'status="found"} 2'),
    "room_route": ("9dce74911238", "cost 4: down up"),
    "star_route": ("989c585a6d6a", "^found: 0 .* 99$"),
    "zone_server": ("be93865ccc97", "takes the stairs"),
}


class FirstRelease(unittest.TestCase):
    def test_its_examples_are_unchanged_and_run(self):
        for name, (digest, expected) in EXAMPLES.items():
            with self.subTest(name):
                source = (ROOT / f"examples/{name}.cc").read_text("utf-8")
                self.assertEqual(hashlib.sha256(source.encode()).hexdigest()[:12], digest)
                program = TUSK.with_stem(f"{name}_example")
                self.assertRegex(subprocess.check_output(program, text=True, timeout=60), expected)


if __name__ == "__main__":
    unittest.main()
