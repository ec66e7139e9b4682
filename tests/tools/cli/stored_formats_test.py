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


if __name__ == "__main__":
    unittest.main()
