"""The command on other people's maps, where they lie beside the checkout."""

import math
import sys
import unittest

from command import SHARED, CommandTest

ACROSS = ("--from", "2,5", "--to", "18,5")
SKIPPED = 77  # The exit code that CTest reports as a skipped test.


class RealMaps(CommandTest):
    def test_every_tiled_map_opens(self):
        folder = SHARED / "data/tiled"
        maps = [*folder.rglob("*.tm[xj]"), *folder.rglob("map.json")]
        self.assertGreater(len(maps), 20)
        for path in maps:
            with self.subTest(path.name):
                self.assertIn("note: took", self.tusk("route", path, *ACROSS).stderr)

    def test_published_scenarios_come_near_their_octile_lengths(self):
        for path in (SHARED / "data/grids").glob("*.scen"):
            lines = path.read_text().splitlines()[:60]
            queries = self.save("q.scen", "\n".join(lines))
            answers = self.json_lines("route", path.with_suffix(""), "--queries", queries)
            for line, answer in zip(lines[1:], answers, strict=True):
                self.assertEqual(answer["status"], "found")
                self.assertLess(answer["length"], 1.1 * float(line.split()[-1]) + 0.01)

    def test_nantes_is_routed_in_degrees(self):
        nantes = SHARED / "data/cities/nantes-buildings.geojson"
        ends = ("--from=-1.5625,47.2175", "--to=-1.5508,47.2253")
        (answer,) = self.json_lines("route", nantes, *ends, "--radius", "0.4", "--json")
        self.assertEqual(answer["status"], "found")
        straight = math.hypot(0.0117 * 75740, 0.0078 * 111175)
        self.assertTrue(1.01 * straight < answer["length"] < 1.4 * straight, answer["length"])


if __name__ == "__main__":
    if not (SHARED / "data").is_dir():
        print(f"needs {SHARED}")
        sys.exit(SKIPPED)
    unittest.main()
