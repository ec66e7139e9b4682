"""Crowds and saves in `tusk replay`."""

import json
import unittest

from command import ROOT, CommandTest

TOWN = ROOT / "examples/town.geojson"
LOCKSTEP = ("--set", "service.lockstep=true")
CRATE = {
    "type": "Feature",
    "properties": {"radius": 1},
    "geometry": {"type": "Point", "coordinates": [30, 30]},
}
BEFORE = [
    *({"op": "spawn", "agent": i, "at": [4, 28 + i], "radius": 0.4, "speed": 4} for i in range(6)),
    {"op": "spawn", "agent": "guard", "at": [8, 30], "radius": 0.5, "holds_position": True},
    {"op": "order", "agents": list(range(6)), "to": [110, 52]},
    {"op": "add", "id": "crate", "feature": CRATE},
    {"op": "advance", "seconds": 0.05, "count": 100},
    {"op": "request", "id": "open", "from": [4, 30], "to": [110, 52], "radius": 0.5},
]
AFTER = [
    {"op": "remove", "id": "crate"},
    {"op": "advance", "seconds": 0.05, "count": 800},
    {"op": "agents"},
]


class Saves(CommandTest):
    def script(self, name, lines):
        return self.save(name, "".join(json.dumps(line) + "\n" for line in lines))

    def check_the_end(self, printed):
        self.assertEqual([line["status"] for line in printed if line.get("final")], ["found"])
        arrived = [line["agent"] for line in printed if line.get("event") == "arrived"]
        self.assertEqual(sorted(arrived), list(range(6)))
        *group, guard = printed[-1]["agents"]
        self.assertEqual((guard["agent"], guard["at"], guard["state"]), ("guard", [8, 30], "idle"))
        for agent in group:
            self.assertLess(abs(complex(*agent["at"]) - complex(110, 52)), 3)

    def test_a_loaded_game_prints_what_the_saved_one_did(self):
        save = self.save("game.tusk", "")
        whole = self.script("whole.jsonl", [*BEFORE, {"op": "save", "file": str(save)}, *AFTER])
        printed = self.json_lines("replay", TOWN, whole, *LOCKSTEP)
        self.check_the_end(printed)
        self.assertEqual(self.json_lines("replay", save, self.script("rest.jsonl", AFTER)), printed)

    def test_a_save_of_the_first_format_loads(self):
        save = ROOT / "tests/fixtures/version-1.tusk"
        self.check_the_end(self.json_lines("replay", save, self.script("rest.jsonl", AFTER)))

    def test_a_damaged_save_is_refused_with_the_cause(self):
        save = self.save("game.tusk", "")
        save.write_bytes((ROOT / "tests/fixtures/version-1.tusk").read_bytes()[:-5])
        self.assert_refused("cut short", "replay", save, self.script("rest.jsonl", AFTER))

    def test_a_save_does_not_replace_the_map(self):
        town = self.save("town.geojson", TOWN.read_text())
        script = self.script("save.jsonl", [{"op": "save", "file": str(town)}])
        self.assert_refused("would overwrite", "replay", town, script)
        self.assertEqual(town.read_text(), TOWN.read_text())

    def test_bad_crowd_lines_name_their_cause(self):
        for line, cause in [
            ({"op": "order", "agent": 9, "to": [1, 1]}, "there is no agent 9"),
            ({"op": "spawn", "agent": 0, "at": [1, 1]}, "already"),
            ({"op": "change", "agent": 0, "mass": -1}, "mass"),
            ({"op": "cross", "agent": 0}, "not waiting at a link"),
            ({"op": "advance"}, "seconds"),
        ]:
            self.assert_refused(cause, "replay", TOWN, self.script("bad.jsonl", [BEFORE[0], line]))


if __name__ == "__main__":
    unittest.main()
