"""Files that users keep must work in every later release. graph_files_test.cc has packed stars."""

import json
import unittest

from command import ROOT, CommandTest

SCENE, CONFIG, SCRIPT = (
    ROOT / f"tests/fixtures/version-1.{kind}" for kind in ("geojson", "toml", "jsonl")
)


class VersionOne(CommandTest):
    def test_every_key_of_the_config_keeps_its_value(self):
        printed = self.tusk("config", "--config", CONFIG).stdout.replace('"', "")
        lines = {line.split("#")[0].strip() for line in printed.splitlines()}
        for line in CONFIG.read_text().replace('"', "").splitlines()[1:]:
            self.assertIn(line, lines)

    def play(self, scene, path, *args):
        printed = self.json_lines("replay", scene, path, *args)
        last = {line.get("id", line.get("for", line.get("op"))): line for line in printed}
        script = [json.loads(line) for line in path.read_text().splitlines() if line[0] != "#"]
        for line in script:
            for field, value in line.get("expect", {}).items():
                self.assertAlmostEqual(last[line["id"]][field], value, delta=0.01, msg=line)
        self.assertTrue(last["reload"]["ok"])
        return printed

    def test_the_script_gets_its_answers_on_the_scene(self):
        self.assertEqual(self.play(SCENE, SCRIPT, "--config", CONFIG)[-1]["requests"], 10)

    def test_the_script_with_cost_grids_gets_its_answers(self):
        self.play(SCENE, ROOT / "tests/fixtures/costs-1.jsonl")

    def test_the_script_with_floors_gets_its_answers(self):
        self.play(*(ROOT / f"tests/fixtures/floors-1.{kind}" for kind in ("geojson", "jsonl")))

    def test_the_saved_map_keeps_its_route_rules_paint_and_open_door(self):
        [found] = self.json_lines("route", ROOT / "tests/fixtures/saved-map-1.geojson", "--json")
        self.assertEqual((found["points"][0], found["points"][-1]), ([2, 5], [18, 5]))
        self.assertAlmostEqual(found["length"], 17.24, delta=0.1)
        self.assertAlmostEqual(found["cost"], 23.21, delta=0.1)


if __name__ == "__main__":
    unittest.main()
