"""The files that commands read and write: queries, notes on tags, and outputs."""

import json
import math
import resource
import subprocess
import unittest

from command import ON_WINDOWS, ROOT, TUSK, CommandTest

ROOM = "POLYGON ((0 0, 20 0, 20 10, 0 10))"
KEEP = ROOT / "examples/keep.csv"
CLUSTER = ROOT / "examples/cluster.csv"
ACROSS = ("--from", "1,5", "--to", "15,5")


def collection(bbox, kind, coordinates, **properties):
    feature = {"properties": properties, "geometry": {"type": kind, "coordinates": coordinates}}
    return json.dumps({"type": "FeatureCollection", "bbox": bbox, "features": [feature]})


class Queries(CommandTest):
    def trips(self, text):
        answers = self.json_lines("route", self.save("m.wkt", ROOM), "--queries", self.save("q", text))
        return [answer["points"] for answer in answers]

    def test_numbers_read_alike_however_the_table_was_saved(self):
        for text in [
            "1.5 2 3 4.25\n5 6 7 8\n",
            "1.5,2 3,4.25 # two points\n5, 6, 7, 8,,\n",
            "sep=;\n1,5;2;3;4,25\n5;6;7;8\n",
            "sep=:\nsx:sy:gx:gy\n1.5:2:3:4.25\n5:6:7:8\n",
            "Trips to check, May 2024\n\n1,5\t2\t3\t4,25\n5\t6\t7\t8\n",
            'Trips\n;;;\nNote;GX (m);GY (m);SX (m);SY (m)\n"two\nlines";3;4,25;1,5;2\n;7;8;5;6\n',
            'sx,sy,gx,gy\n"1,5",2,3,"4,25"\nsx,sy,gx,gy\n5,6,7,8\n',
            '"1.5,2,3,4.25"\n"5,6,7,8"\n',
            '"1.5";"2";"3";"4.25" # quoted\n"5" "6" "7" "8";\n',
            '#sx\tsy\tgx\tgy\n#9 9 9 9\n1.5 2 3 4.25 "open\n5 6 7 8\n',
        ]:
            with self.subTest(text):
                self.assertEqual(self.trips(text), [[[1.5, 2], [3, 4.25]], [[5, 6], [7, 8]]])

    def test_a_bad_row_is_neither_skipped_as_a_title_nor_guessed_at(self):
        route = ("route", self.save("m.wkt", ROOM), "--queries")
        self.assert_refused('found "l"', *route, self.save("q", "l 2 3 4\n5 6 7 8\n"))
        self.assert_refused("line 1: too few columns", *route, self.save("q", "some text\n"))
        self.assert_refused("line 2", *route, self.save("q", "1,5\t2\t3\t4\n1,5\t2,5\t3\n"))
        self.assert_refused('found "1,234"', *route, self.save("q", '"1,234",2,3,4\n'))

    def test_a_scenario_runs_between_the_centres_of_cells(self):
        for text in ["version 1\n0\tmy room.map\t20\t10\t0\t0\t3\t2\t5\n", "version 1.0\r\n0 m 20 10 0 0 3 2 5"]:
            self.assertEqual(self.trips(text), [[[0.5, 0.5], [3.5, 2.5]]])

    def test_names_may_stand_under_a_title(self):
        for text in [
            "Routes to check\nfrom,to\ngate,treasury\n",
            "Routes from here to there\nfrom to\ngate treasury\n",
            "sep=;\ngate;treasury\n",
        ]:
            (answer,) = self.json_lines("rooms", "route", KEEP, "--queries", self.save("q", text))
            self.assertEqual((answer["stops"][0], answer["stops"][-1]), ("gate", "treasury"))


class Notes(CommandTest):
    def test_tags_that_a_profile_and_the_map_disagree_about(self):
        pool = [[[5, 0], [9, 0], [9, 10], [5, 10]]]
        for tags, note in [
            (["Lava"], 'the map has the tag "Lava" and no "lava"'),
            (["lava "], 'the map has the tag "lava " and no "lava"'),
            (["lava", "LAVA"], '"LAVA" as well as "lava"'),
            (["magma"], 'a profile names "lava", but nothing on the map has that tag; it has "magma"'),
            (["lava"], ""),
        ]:
            path = self.save("m.geojson", collection([0, 0, 20, 10], "Polygon", pool, role="area", tags=tags))
            rule = ("--set", "profiles.p.forbid=lava")
            for args in [("route", path, *ACROSS, "--profile=p"), ("replay", path)]:
                done = self.tusk(*args, *rule, stdin="")
                self.assertIn(note, done.stderr)
                self.assertEqual(done.stderr.count("note:"), 1 if note else 0)
        trip = ("--from=gate", "--to=treasury", "--set=profiles.p.forbid=lava", "--profile=p")
        self.assertIn('names "lava"', self.tusk("rooms", "route", KEEP, *trip).stderr)

    def test_where_leaves_roads_out(self):
        road = json.loads(collection([0, 0, 20, 10], "LineString", [[10, 0], [10, 10]], highway="path"))
        road["features"] += json.loads(collection([], "LineString", [[3, 0], [3, 1]], building="hut"))["features"]
        route = ("route", self.save("m.geojson", json.dumps(road)), *ACROSS)
        self.assertIn("--where", self.tusk(*route).stderr)
        self.assertEqual(self.json_lines(*route, "--json", "--where", "building")[0]["length"], 14)


class Degrees(CommandTest):
    def test_a_path_goes_round_a_long_wall_and_its_printed_legs_stay_on_their_side(self):
        wall = self.save("m.geojson", collection([9.9, 59.9, 10.3, 60.1], "LineString", [[9.9, 60], [10.3, 60]]))
        trip = ("--coords=degrees", "--from=10.1,60.0001", "--to=10.1,59.99", "--radius=0.5", "--json")
        (answer,) = self.json_lines("route", wall, *trip)
        self.assertEqual(answer["status"], "found")
        self.assertAlmostEqual(answer["length"], 11160 + math.hypot(11160, 1114), delta=30)
        for a, b in zip(answer["points"], answer["points"][1:]):
            self.assertLess(math.dist(a, b), 0.0061)
            if (a[1] > 60) != (b[1] > 60):
                self.assertGreater(abs(a[0] + (b[0] - a[0]) * (60 - a[1]) / (b[1] - a[1]) - 10.1), 0.2)


class Outputs(CommandTest):
    def test_no_output_overwrites_an_input(self):
        room, queries = self.save("m.wkt", ROOM), self.save("q", "1 1 2 2\n")
        config, script = self.save("c.toml", "# mine\n"), self.save("s.jsonl", "# mine\n")
        stars, image = self.save("s.csv", CLUSTER.read_text()), self.save("m.pgm", "P2 1 1 1 1")
        tileset = self.save("t.tsx", "<tileset/>")
        tiled = self.save("m.tmx", "<map width='1' height='1' tilewidth='1' tileheight='1'><tileset source='t.tsx'/></map>")
        ros = self.save("m.yaml", "image: m.pgm\nresolution: 1\norigin: [0, 0, 0]")
        (self.folder / "soft").symlink_to(room)
        (self.folder / "hard").hardlink_to(room)
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        for args in [
            *(("route", room, *ACROSS, "--svg", self.folder / name) for name in ("m.wkt", "soft", "hard")),
            ("route", room, "--queries", queries, "--svg", queries),
            ("route", room, *ACROSS, "--config", config, "--svg", config),
            ("route", tiled, *ACROSS, "--svg", tileset),
            ("route", ros, *ACROSS, "--svg", image),
            ("replay", room, script, "--metrics", script),
            ("replay", room, script, "--metrics", room),
            ("stars", "route", stars, "--from=1", "--to=2", "--jump=9", "--svg", stars),
            ("generate", "door", "--config", config, "--out", config),
        ]:
            self.assert_refused("would overwrite the input", *args)
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)

    @unittest.skipIf(ON_WINDOWS, "it has no limit on the size of a file")
    def test_a_failed_write_leaves_the_old_file_and_exits_with_1(self):
        room, script = self.save("m.wkt", ROOM), self.save("s", "")
        out, table = self.save("out", "precious"), self.save("out.csv", "precious")
        for args in [
            ("route", room, *ACROSS, "--svg", out),
            ("replay", room, script, "--metrics", out),
            ("generate", "maze", "--out", out),
            ("stars", "route", CLUSTER, "--from=1", "--to=2", "--jump=9", "--svg", out),
            ("stars", "pack", CLUSTER, out),
            ("stars", "generate", table, "--stars=100"),
        ]:
            cap = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
            done = subprocess.run([TUSK, *args], capture_output=True, encoding="utf-8", preexec_fn=cap)
            self.assertEqual(done.returncode, 1, args)
            self.assertIn("cannot be written: File too large", done.stderr)
            self.assertEqual((out.read_text(), table.read_text()), ("precious", "precious"))
            self.assertEqual(len(list(self.folder.iterdir())), 4)

    @unittest.skipIf(ON_WINDOWS, "it has neither these permissions nor /dev")
    def test_a_replaced_file_keeps_its_permissions_and_a_stream_is_written_directly(self):
        route = ("route", self.save("m.wkt", ROOM), *ACROSS, "--svg")
        out = self.save("out", "old")
        out.chmod(0o600)
        self.tusk(*route, out)
        self.assertEqual((out.read_text()[:4], out.stat().st_mode & 0o777), ("<svg", 0o600))
        self.assertIn("</svg>", self.tusk(*route, "/dev/stdout").stdout)


if __name__ == "__main__":
    unittest.main()
