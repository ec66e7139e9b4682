"""The files that `tusk view` gives: the saved map, and the script of what was done."""

import json
import random
import re
import unittest
from pathlib import Path

from command import ON_WINDOWS, ROOT
from viewer import BRIDGE, STOREYS, TOWN, YARD, ViewerTest, box

ACROSS = {"from": [2, 5], "to": [18, 5]}
COURT = "POLYGON((0 0,20 0,20 10,0 10,0 0),(8 2,12 2,12 7,8 7,8 2))"
GRID = (
    "type octile\nheight 10\nwidth 20\nmap\n"
    + ("." * 20 + "\n") * 3
    + ("........@@@@........\n" * 4 + ("." * 20 + "\n") * 3)
)


class Files(ViewerTest):
    def download(self, call):
        name = {"save": "saved.geojson", "script": "done.jsonl"}[call]
        return self.save(name, self.http("POST", "/api/" + call, "{}").text)

    def assert_same_path(self, found, shown):
        self.assertEqual(found["status"], shown["status"])
        self.assertAlmostEqual(found["cost"], shown["cost"], delta=1e-3 * shown["cost"])

    def assert_files_hold_the_route(self, *args):
        """In `route`, in `replay` and in a new viewer, which is left running."""
        shown, before = self.route(), self.call("map")
        saved = self.download("save")
        self.assert_same_path(self.routed(saved), shown)
        printed = self.json_lines("replay", self.path, self.download("script"), *args)
        self.assert_same_path([line for line in printed if "status" in line][-1], shown)
        self.start(saved)
        self.assert_same_path(self.route(), shown)
        after = self.call("map")
        for field in ("bounds", "y_down", "in_metres", "profiles"):
            self.assertEqual(after[field], before[field])
        self.assertEqual(len(after["features"]), len(before["features"]))
        self.assertEqual(bool(after["floor"]), bool(before["floor"]))
        return shown

    def test_random_edits_are_saved_recorded_and_undone(self):
        self.start(TOWN, "--set", "profiles.tidy.cost.mud=5", "--set", "cache.enabled=false")
        rules = [{"tag": "bog", "cost": 3}, {"tag": "house", "allow": True, "cost": 9}]
        ends = {"from": [4, 30], "to": [110, 52]}
        self.call("controls", **ends, radius=0.4, profiles=["tidy"], rules=rules, refine=True)
        first = self.download("save").read_text("utf-8")
        pick = random.Random(1)
        for _ in range(60):
            x, y, size = pick.uniform(10, 100), pick.uniform(5, 60), pick.uniform(1, 6)
            piece = pick.choice(self.call("map")["features"])["id"]
            bog = box(x, y, x + size, y + size, role="area", tags=["bog"])
            name, fields = pick.choice(
                [
                    ("add", {"feature": box(x, y, x + size, y + 1)}),
                    ("add", {"feature": bog}),
                    ("place", {"id": piece, "offset": [size, -1]}),
                    ("place", {"id": piece, "enabled": False}),
                    ("place", {"id": piece, "present": False}),
                    ("paint", {"line": [[x, y], [x + 9, y]], "radius": size, "cost": 1.1 + size}),
                ]
            )
            self.call(name, **fields)
            if pick.random() < 0.3:
                self.call("undo")
                self.call("redo")
        last = self.download("save").read_text("utf-8")
        for name, expected in [("undo", first), ("redo", last)]:
            while self.call("frame")["can_" + name]:
                self.call(name)
            self.assertEqual(self.download("save").read_text("utf-8"), expected)
        controls = self.call("map")["controls"]
        self.assert_files_hold_the_route()
        self.assertEqual(self.call("map")["controls"], controls)
        self.assertEqual(self.download("save").read_text("utf-8"), last)

    def test_a_floor_is_kept_and_is_solid_outside_to_any_reader(self):
        for name, text in [("court.wkt", COURT), ("court.map", GRID)]:
            self.start(self.save(name, text))
            self.call("controls", **ACROSS, radius=0.5)
            self.call("add", feature=box(9, 6, 10, 10))
            shown = self.assert_files_hold_the_route()
            self.assertGreater(shown["length"], 16.9)
            plain = json.loads(self.path.read_text())
            del plain["tusk"]
            plain = self.save("plain.geojson", json.dumps(plain))
            self.assert_same_path(
                self.routed(plain, "--from=2,5", "--to=18,5", "--radius=.5"), shown
            )

    def test_a_map_in_degrees_stays_in_degrees(self):
        block = {"type": "FeatureCollection", "features": [box(11.93, 48.46, 11.931, 48.4605)]}
        block["features"].append(box(11.929, 48.459, 11.9291, 48.4591))
        self.start(self.save("block.geojson", json.dumps(block)))
        self.call("controls", **{"from": [-60, 50], "to": [60, -20]}, radius=1)
        self.call("add", feature=box(-30, 0, -25, 70))
        self.call("paint", line=[[20, -90], [20, 90]], radius=5, cost=4)
        shown = self.assert_files_hold_the_route()
        self.assertGreater(shown["cost"], shown["length"] + 20)
        self.assertAlmostEqual(self.routed(self.path)["points"][0][1], 48.46, delta=0.001)

    def test_a_planar_map_that_looks_like_degrees_stays_planar(self):
        small = {"type": "FeatureCollection", "bbox": [10, 10, 10.2, 10.1], "features": []}
        self.start(self.save("small.geojson", json.dumps(small)), "--coords", "planar")
        self.call("controls", **{"from": [10.02, 10.05], "to": [10.18, 10.05]})
        self.assert_files_hold_the_route("--coords", "planar")

    def test_layers_and_heights_are_kept(self):
        self.start(BRIDGE, "--from=48,26", "--to=14,21,3", "--radius=0.4", "--step=0.3")
        floors = self.call("map")["floors"]
        self.assertEqual(len(floors["layers"]), 5)
        self.call("add", feature=box(28, 5, 29, 11, heights=[0, 2]))  # Under the bridge.
        self.assertEqual(self.route()["status"], "found")
        self.assertEqual(
            self.route_after("add", feature=box(28, 5, 29, 11, heights=[3, 5]))["status"],
            "unreachable",
        )
        self.call("undo")
        self.assertAlmostEqual(self.assert_files_hold_the_route()["points"][-1][2], 3, delta=0.1)
        self.assertEqual(self.call("map")["floors"], floors)
        self.assertEqual(self.call("map")["controls"]["step"], 0.3)

    def test_a_level_keeps_its_walker_and_all_that_is_drawn_in_it(self):
        self.start(STOREYS, "--from=30,0,-30", "--to=10,6,-10", "--height=1.8", "--slope=40")
        plain = self.route()
        self.assertAlmostEqual(plain["points"][-1][2], 6, delta=0.3)
        self.call("add", feature=box(27, 25, 36, 26, heights=[0, 2]))
        self.call("place", id=0, offset=[0, 1])
        self.call("paint", line=[[20, 0], [20, 40]], radius=1, cost=3)
        self.call("paint", line=[[0, 30], [40, 30]], radius=2, cost=2)
        self.call("controls", body=[[-0.3, -0.2], [0.3, -0.2], [0, 0.4]], step=0.4)
        controls = self.call("map")["controls"]
        self.assertGreater(self.assert_files_hold_the_route()["cost"], plain["cost"] + 4)
        self.assertEqual(self.call("map")["controls"], controls)
        self.assertEqual((controls["height"], controls["slope"]), (1.8, 40))
        self.assertEqual(self.routed(self.path)["points"][0][::2], [30, -30])

    def test_a_level_keeps_the_tags_that_it_was_opened_with_and_no_more(self):
        ends = ("--from=10,0,-35", "--to=25,0,-20")  # Across the mud and the road.
        self.start(STOREYS, *ends, "--set", "profiles.fast.cost.road=0.5")
        self.call("controls", profiles=["fast"], rules=[{"tag": "mud", "cost": 9}])
        shown = self.assert_files_hold_the_route("--set", "profiles.fast.cost.road=0.5")
        self.assertLess(shown["cost"], shown["length"] - 2)

    def test_a_saved_map_finds_its_level_beside_it_or_says_that_it_is_gone(self):
        level = self.save("house.obj", STOREYS.read_bytes())
        self.start(level, "--from=30,0,-30", "--to=10,6,-10")
        saved = self.download("save")
        (self.folder / "sent").mkdir()
        level.rename(self.folder / "sent/house.obj")
        self.assert_refused("house.obj is not there", "route", saved)
        sent = saved.rename(self.folder / "sent/saved.geojson")
        self.assertEqual(self.routed(sent)["status"], "found")

    def test_a_level_that_the_first_such_release_saved_still_opens(self):
        found = self.routed(ROOT / "tests/fixtures/saved-level-1.geojson")
        self.assertEqual((found["status"], found["points"][0][::2]), ("found", [2, -2]))
        self.assertAlmostEqual(found["length"], 13.1, delta=0.3)

    def test_a_crowd_on_floors_keeps_its_heights(self):
        self.start(BRIDGE, "--from=28,8,3", "--to=31,8,3")
        self.call("controls", crowd_size=3)
        self.call("release")
        crowd = lambda: self.call("frame")["crowd"]
        on_bridge = (
            lambda now: [(g["mood"], round(z)) for g in now for *_, z in g["points"]]
            == [("arrived", 3)] * 3
        )
        self.until(crowd, on_bridge)
        agents = self.json_lines("replay", BRIDGE, self.download("script"))[-1]["agents"]
        self.assertEqual([round(agent["at"][2]) for agent in agents], [3] * 3)
        self.start(self.download("save"))
        self.until(crowd, on_bridge)
        self.call("dismiss")
        self.call("controls", crowd_size=60)
        self.call("release", roam=[[24, 6], [34, 10]], heights=[0, 5])
        self.assertEqual({round(z) for group in crowd() for *_, z in group["points"]}, {0, 3})

    def test_options_of_route_win_over_what_is_saved(self):
        self.start()
        self.call("controls", **ACROSS, radius=1.6, range=1)
        saved = self.download("save")
        self.assertEqual(self.routed(saved)["status"], "unreachable")
        self.assertAlmostEqual(self.routed(saved, "--radius=0", "--range=0")["length"], 16.649, 2)
        self.assertAlmostEqual(self.routed(saved, "--to=5,5")["length"], 2, 3)
        lattice = self.save("other.toml", "[search]\nsteps = 'lattice'\n")
        self.assertEqual(self.routed(saved, "--to=5,5", "--config", lattice)["status"], "found")

    def test_agents_and_their_orders_are_saved_and_recorded(self):
        self.start()
        self.call("controls", **ACROSS, radius=0.4, crowd_size=4)
        self.call("release")
        ids = self.call("frame")["crowd"][0]["ids"]
        self.call("stop", agents=ids[:1], hold=True)
        self.call("dismiss", agents=ids[1:2])
        self.call("send", agents=ids[2:], to=[5, 8])
        saved = self.download("save")
        moods = lambda: {group["mood"]: len(group["ids"]) for group in self.call("frame")["crowd"]}
        self.until(moods, lambda now: now == {"holding": 1, "arrived": 2})
        agents = self.json_lines("replay", self.path, self.download("script"))[-1]["agents"]
        self.assertEqual([agent["at"][1] > 6.5 for agent in agents], [False, True, True])
        self.start(saved)
        self.until(moods, lambda now: now == {"holding": 1, "arrived": 2})

    def test_a_map_that_the_first_such_release_saved_still_opens(self):
        self.start(ROOT / "tests/fixtures/saved-map-1.geojson")
        controls = self.call("map")["controls"]
        self.assertEqual(controls["rules"], [{"tag": "hedge", "allow": True, "cost": 4}])
        self.assertEqual((controls["profiles"], controls["overlays"]), (["shy"], ["tiles"]))
        self.assertEqual(
            [feature["enabled"] for feature in self.call("map")["features"]], [1, 1, 0]
        )
        self.assertEqual(sum(len(group["ids"]) for group in self.call("frame")["crowd"]), 2)
        self.assertAlmostEqual(self.route()["cost"], 23.21, delta=0.1)

    def test_the_script_of_a_scene_plays_on_its_name(self):
        self.start("crowd:guarded-gate")
        self.call("play")
        self.assertEqual(
            len(self.json_lines("replay", self.path, self.download("script"))[-1]["agents"]), 13
        )

    @unittest.skipIf(ON_WINDOWS, "a signal from outside ends Wine itself")
    def test_stopping_keeps_the_edits_that_were_not_downloaded(self):
        self.start()
        self.call("controls", **ACROSS)
        self.call("place", id=0, present=False)
        [kept] = re.findall("not downloaded are in (.*)", self.stop())
        self.assertEqual(self.routed(Path(kept))["length"], 16)
        self.start()
        self.call("place", id=0, present=False)
        self.download("save")
        self.assertNotIn("not downloaded", self.stop())

    def test_a_damaged_member_is_refused_with_its_cause(self):
        grid = {"id": "g", "min": [0, 0], "max": [1, 1], "width": 2, "height": 1, "tags": []}
        for cause, member in [
            ("later release", {"version": 2, "new": 1}),
            ('"route": "from" must be a point', {"route": {"from": 3}}),
            ("'cache'", {"config": "[cash]"}),
            ("2 cells", {"cost_grids": [{**grid, "multipliers": [1]}]}),
            ("switched_off", {"switched_off": [{}]}),
            ('"at" is missing', {"viewer": {"agents": [{}]}}),
        ]:
            damaged = self.save("damaged.geojson", json.dumps({**YARD, "tusk": member}))
            self.assert_refused(cause, "view", damaged)


if __name__ == "__main__":
    unittest.main()
