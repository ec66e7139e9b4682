"""The commands on 3D levels, and on maps with floors."""

import base64
import json
import math
import re
import struct
import unittest
from itertools import combinations
from xml.etree import ElementTree

from command import ROOT, CommandTest
from triangles import Triangles

LEVEL, BRIDGE = ROOT / "examples/storeys.obj", ROOT / "examples/bridge.geojson"
TRIANGLES = Triangles(LEVEL.read_text())
YARD, ROOF, HALL, UPSTAIRS = [21, 0, -35], [14, 6, -12], [10, 0, -7], [10, 3, -7.5]
UNDER_BRIDGE, ON_BRIDGE = [21, 0, -7.5], [21, 3, -7.5]
CUBE = "".join(f"v {x} {y} {z}\n" for x in (-1, 1) for y in (0, 2) for z in (-1, 1)) + "".join(
    f"f {face}\n" for face in ("1 2 4 3", "5 7 8 6", "1 5 6 2", "3 4 8 7", "1 3 7 5", "2 6 8 4")
)


def typed(point):
    return ",".join(map(str, point))


class LevelTest(CommandTest):
    def route(self, level, start, goal, *options):
        ends = f"--from={typed(start)}", f"--to={typed(goal)}"
        [path] = self.json_lines("route", level, *ends, "--radius=0.4", "--json", *options)
        return path

    def play(self, level, lines, *options):
        script = "".join(json.dumps(line) + "\n" for line in lines)
        return self.json_lines("replay", level, "--set=service.lockstep=true", *options, stdin=script)

    def assert_at(self, point, expected):
        self.assertLess(math.dist(point, expected), 0.1, point)


class Route(LevelTest):
    def test_the_sample_is_what_generate_writes(self):
        self.assertEqual(self.tusk("generate", "storeys").stdout, LEVEL.read_text())

    def test_the_judge_finds_walls_and_drops(self):
        self.assertIsNone(TRIANGLES.fault_of([YARD, UNDER_BRIDGE], 0.4))
        self.assertIn("hits", TRIANGLES.fault_of([HALL, UNDER_BRIDGE], 0.4))
        self.assertIn("no floor", TRIANGLES.fault_of([ON_BRIDGE, [21, 3, -12]], 0.4))

    def test_paths_between_all_floors_keep_to_the_triangles(self):
        trips = list(combinations([YARD, ROOF, HALL, UPSTAIRS, UNDER_BRIDGE, ON_BRIDGE], 2))
        table = "".join("\t".join(map(str, [*a, *b, "more"])) + "\n" for a, b in trips)
        for radius in 0.2, 0.6:
            paths = self.json_lines("route", LEVEL, "--queries", "-", "--radius", radius, stdin=table)
            for (start, goal), path in zip(trips, paths, strict=True):
                points = path["points"]
                self.assertEqual(path["status"], "found", (start, goal))
                self.assert_at(points[0], start)
                self.assert_at(points[-1], goal)
                self.assertIsNone(TRIANGLES.fault_of(points, radius))
                self.assertAlmostEqual(path["length"], sum(map(math.dist, points, points[1:])), 6)

    def test_the_walker_decides_which_ways_are_open(self):
        def length(*options):
            path = self.route(LEVEL, HALL, UPSTAIRS, *options)
            return path["length"] if path["status"] == "found" else math.inf

        self.assertLess(length(), 30)  # By the stairs.
        self.assertTrue(50 < length("--step=0.2") < 100)  # By the ramp and the bridge.
        self.assertEqual(length("--step=0.2", "--slope=10"), math.inf)
        self.assertEqual(length("--height=2.6"), math.inf)  # The doors are 2.5 high.

    def test_ranges_and_profiles_count(self):
        self.assertGreater(self.route(LEVEL, UNDER_BRIDGE, ON_BRIDGE, "--range=2")["length"], 10)
        self.assertEqual(self.route(LEVEL, UNDER_BRIDGE, ON_BRIDGE, "--range=4")["length"], 0)
        across = [10, 0, -23], [10, 0, -31]
        dry = self.route(LEVEL, *across, '--set=profiles.dry.forbid=["mud"]', "--profile=dry")
        self.assertAlmostEqual(self.route(LEVEL, *across)["length"], 8, 1)
        self.assertGreater(dry["length"], 24)

    def test_every_format_and_axis_gives_the_same_route(self):
        path = self.route(LEVEL, YARD, ROOF)

        def turned(point):
            return [point[0], -point[2], point[1]]

        obj = re.sub(r"(?m)^v (\S+) (\S+) (\S+)", lambda v: f"v {v[1]} {-float(v[3])} {v[2]}", LEVEL.read_text())
        z_up = self.route(self.save("z.OBJ", obj), turned(YARD), turned(ROOF), "--up", "z")
        self.assertEqual(z_up["points"], [turned(point) for point in path["points"]])

        corners = [turned(corner) for triangle in TRIANGLES.all for corner in triangle]
        data = b"".join(struct.pack("<3f", *corner) for corner in corners)
        uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
        gltf = {
            "asset": {"version": "2.0"},
            "nodes": [{"mesh": 0, "rotation": [-1, 0, 0, 1]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": len(corners)}],
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
            "buffers": [{"uri": uri, "byteLength": len(data)}],
        }
        again = self.route(self.save("level.gltf", json.dumps(gltf)), YARD, ROOF)
        self.assertAlmostEqual(again["length"], path["length"], delta=0.05)

    def test_the_picture_has_a_panel_for_each_storey(self):
        picture = self.folder / "route.svg"
        self.route(LEVEL, YARD, ROOF, "--svg", picture)
        texts = [text.text for text in ElementTree.parse(picture).iterfind(".//{*}text")]
        self.assertEqual([text.split()[2] for text in texts if text.startswith("floors")], ["0", "3", "6"])

    def test_slips_are_explained(self):
        ends = "--from=1,0,-1", "--to=2,0,-1"
        wall = self.save("wall.obj", "v 0 0 0\nv 9 0 0\nv 9 9 1\nf 1 2 3\n")
        self.assert_refused("there is no floor: with y up", "route", wall, *ends)
        self.assert_refused("three numbers", "route", LEVEL, "--from=1,1", "--to=2,2")
        self.assert_refused("--up needs y or z", "route", LEVEL, *ends, "--up=x")
        self.assert_refused("takes none of", "route", LEVEL, *ends, "--where=building")
        self.assert_refused("has no floors", "route", ROOT / "examples/town.geojson", *ends)
        self.assert_refused("ends in .obj", "route", self.save("level.json", b"glTF\2\0\0\0"), *ends)
        sunk = self.tusk("route", LEVEL, "--from=21,-3,-35", ends[1], "--radius=0.4")
        self.assertIn("the nearest place where it can is 21,0,-35", sunk.stderr)
        self.assertIn("step", self.route(LEVEL, YARD, ROOF, "--step=3")["reason"])

    def test_a_map_has_a_bridge_and_an_upstairs(self):
        self.assertAlmostEqual(self.route(BRIDGE, [29, 1], [29, 21])["length"], 20, 2)
        over = self.route(BRIDGE, [10, 8], [48, 8])
        self.assertAlmostEqual(over["length"], 18 + 2 * math.hypot(10, 3), delta=0.2)
        self.assertAlmostEqual(max(z for _, _, z in over["points"]), 3, 1)
        above_the_table = self.route(BRIDGE, [11, 21.5, 3], [17, 21.5, 3])
        self.assertAlmostEqual(above_the_table["length"], 6, 2)
        self.assertGreater(self.route(BRIDGE, [11, 21.5], [17, 21.5])["length"], 7)
        out_of_the_window = self.route(BRIDGE, [7, 22, 3], [1, 22])
        self.assertEqual(len(out_of_the_window["links"]), 1)


class Replay(LevelTest):
    def lengths(self, level, trip, edits, *options):
        ask = [{"op": "request", "id": 1, "from": trip[0], "to": trip[1]}, {"op": "wait"}]
        lines = ask + [line for edit in edits for line in (edit, *ask)]
        updates = self.play(level, lines, "--radius=0.4", *options)
        return [round(u["length"]) if u["status"] == "found" else None for u in updates if u["final"]]

    def test_a_mesh_blocks_only_the_floor_that_it_is_on(self):
        crate = {"op": "mesh", "id": "crate", "file": str(self.save("crate.obj", CUBE)), "at": UNDER_BRIDGE}
        edits = [crate, {"op": "move", "id": "crate", "by": [0, 3, 0]}, {"op": "remove", "id": "crate"}]
        free, below, blocked, again = self.lengths(LEVEL, ([14, 3, -7.5], [28, 3, -7.5]), edits)
        self.assertEqual((free, below, again), (14, 14, 14))
        self.assertGreater(blocked, 50)

    def test_features_are_given_in_the_levels_own_axes(self):
        def add(kind, coordinates, **properties):
            geometry = {"type": kind, "coordinates": coordinates}
            return {"op": "add", "id": "it", "feature": {"properties": properties, "geometry": geometry}}

        ramp = [[20, 0, -18.5], [22, 0, -18.5], [22, 3, -8.5], [20, 3, -8.5]]
        edits = [
            add("Polygon", [ramp], role="layer"),
            add("Polygon", [[[x, z] for x, _, z in ramp]], role="layer", height=0, slope=[0, 0.3]),
            add("LineString", [[21, 0, -20], ON_BRIDGE], role="link"),
            {"op": "mesh", "id": "it", "vertices": ramp, "indices": [0, 1, 2, 0, 2, 3]},
        ]
        far, *near = self.lengths(LEVEL, ([21, 0, -20], ON_BRIDGE), edits)
        self.assertGreater(far, 25)
        self.assertEqual(near, [13, 13, 0, 13])

    def test_a_flat_map_gains_floors_and_a_layer_can_be_switched_off(self):
        edits = [{"op": "enable", "id": "bridge", "enabled": False}, {"op": "enable", "shape": 10}]
        self.assertEqual(self.lengths(BRIDGE, ([10, 8], [48, 8]), edits), [39, None, 39])
        field = self.save("field.wkt", "POLYGON((0 0,9 0,9 9,0 9,0 0))")
        deck = {"type": "Polygon", "coordinates": [[[1, 1], [5, 1], [5, 5], [1, 5]]]}
        add = {"op": "add", "feature": {"properties": {"role": "layer", "height": 4}, "geometry": deck}}
        nearest = {"op": "nearest", "at": [3, 3, 4.5], "reach": 9}
        before, after = self.play(field, [nearest, add, nearest])
        self.assertEqual((before["point"], after["point"], after["floor"]), ([3, 3], [3, 3, 4], 4))

    def test_a_crowd_climbs_and_goes_on_from_a_save(self):
        save = self.folder / "game.tusk"
        start = [
            {"op": "spawn", "agent": "guard", "at": HALL, "speed": 3},
            {"op": "order", "agent": "guard", "to": ROOF},
            {"op": "advance", "seconds": 0.1, "count": 50},
            {"op": "save", "file": str(save)},
        ]
        rest = [
            {"op": "advance", "seconds": 0.1, "count": 200},
            {"op": "agents", "near": [14, 0, -12], "reach": 2},
            {"op": "request", "id": 1, "from": UNDER_BRIDGE, "to": ON_BRIDGE},
        ]
        printed = self.play(LEVEL, start + rest, "--radius=0.4", "--height=1.8")
        self.assertEqual(printed[0]["event"], "arrived")
        self.assert_at(printed[0]["at"], ROOF)
        self.assertEqual(printed[1]["agents"], [])
        self.assertEqual(self.play(save, rest), printed)


if __name__ == "__main__":
    unittest.main()
