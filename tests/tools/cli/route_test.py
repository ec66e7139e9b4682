"""`tusk route`, and the frame that all subcommands share."""

import json
import math
import unittest
from xml.etree import ElementTree

from command import ROOT, CommandTest

FLOOR = "POLYGON ((-5 0, 20 0, 20 10, -5 10, -5 0),\n (8 2, 12 2, 12 7, 8 7, 8 2))\n"
ACROSS = ("--from", "2,5", "--to", "18,5")
SHORTEST = 4 + 2 * math.hypot(6, 2)
SVG = "{http://www.w3.org/2000/svg}"


def scene(*features):
    """Each feature is a type of geometry, its coordinates and its properties."""
    listed = [
        {"type": "Feature", "properties": properties, "geometry": {"type": kind, "coordinates": at}}
        for kind, at, properties in features
    ]
    return json.dumps({"type": "FeatureCollection", "bbox": [0, 0, 20, 10], "features": listed}, indent=1)


GATE = scene(("LineString", [[10, 0], [10, 10]], {"tags": ["gate"]}))


class Route(CommandTest):
    def setUp(self):
        super().setUp()
        self.floor = self.save("floor.wkt", FLOOR)

    def route(self, *args, on=None):
        (answer,) = self.json_lines("route", on or self.floor, "--json", *args)
        return answer

    def test_prints_for_people_by_default(self):
        lines = self.tusk("route", self.floor, *ACROSS).stdout.splitlines()
        self.assertRegex(lines[0], r"^found: length 16\.649, 4 points, in [\d.]+ ms$")
        self.assertEqual(lines[1:], ["  2,5", "  8,7", "  12,7", "  18,5"])

    def test_numbers_read_back_exactly_and_may_be_negative(self):
        x = -(0.1 + 0.2)
        for flags in ([f"--from={x!r},5"], ["--from", f"{x!r},5"]):
            answer = self.route(*flags, "--to", "1e0, 5")
            self.assertEqual(answer["points"], [[x, 5], [1, 5]])
            self.assertEqual(list(answer), ["status", "length", "cost", "points", "micros"])

    def test_every_flag_reaches_the_request(self):
        top = lambda *flags: max(y for _, y in self.route(*ACROSS, *flags)["points"])
        self.assertAlmostEqual(top("--radius", "0.5"), 7.5, delta=0.02)
        self.assertAlmostEqual(top("--body=-1,-0.25 1,-0.25 0,1"), 7.25, delta=0.02)
        self.assertAlmostEqual(top("--radius", "0.5", "--margin", "0.5"), 8, delta=0.05)
        self.assertAlmostEqual(self.route(*ACROSS, "--range", "2")["length"], SHORTEST - 2, delta=0.02)
        near = ("--from", "7,5", "--to", "13,5", "--range", "6.5")
        self.assertEqual(self.route(*near)["length"], 0)
        self.assertGreater(self.route(*near, "--clear-line")["length"], 2)
        inside = ("--from", "8.5,5", "--to", "2,5")
        self.assertEqual(self.route(*inside)["status"], "start_blocked")
        self.assertEqual(self.route(*inside, "--snap", "1")["status"], "found")

    def test_profiles_come_from_the_config_or_from_set(self):
        gate = self.save("gate.geojson", GATE)
        config = self.save("tusk.toml", '[profiles.guard]\nallow = ["gate"]\n')
        status = lambda *flags: self.route(*ACROSS, *flags, on=gate)["status"]
        self.assertEqual(status("--config", config), "unreachable")
        self.assertEqual(status("--config", config, "--profile", "guard"), "found")
        sets = ("--set", 'profiles.a.allow=["gate"]', "--set", 'profiles.b.forbid=["gate"]')
        self.assertEqual(status(*sets, "--profile", "a"), "found")
        self.assertEqual(status(*sets, "--profile", "a", "--profile", "b"), "unreachable")

    def test_a_bad_request_is_a_status_and_not_a_failure(self):
        answer = self.route(*ACROSS, "--radius", "-1")
        self.assertEqual(answer["status"], "invalid")
        self.assertIn("radius", answer["reason"])

    def test_links_are_marked(self):
        wall = ("LineString", [[10, 0], [10, 10]], {})
        link = ("LineString", [[9, 5], [11, 5]], {"role": "link", "cost": 1})
        answer = self.route(*ACROSS, on=self.save("link.geojson", scene(wall, link)))
        self.assertEqual(answer["links"], [1])
        self.assertAlmostEqual(answer["cost"], 15)

    def test_answers_queries_in_order(self):
        text = "# trips\nsx sy gx gy\n\n2 5 18 5 ignored\n2,5,3,5 # next door\n2;5;10;5\n"
        from_file = self.json_lines("route", self.floor, "--queries", self.save("q.tsv", text))
        from_pipe = self.json_lines("route", self.floor, "--queries", "-", stdin=text)
        for answers in (from_file, from_pipe):
            self.assertEqual([a["status"] for a in answers], ["found", "found", "unreachable"])
            self.assertEqual(answers[1]["length"], 1)

    def test_bad_input_is_named_and_exits_with_2(self):
        route = ("route", self.floor)
        for cause, args in [
            ("route", ()),
            ("rout", ("rout",)),
            ("MAP is required", ("route",)),
            ("--from and --to", (*route, "--from", "2,5")),
            ("--from and --to", (*route, *ACROSS, "--queries", "q")),
            ('--to needs X,Y or X,Y,Z, not "5"', (*route, "--from", "2,5", "--to", "5")),
            ("--radius needs a finite number", (*route, *ACROSS, "--radius", "0,5")),
            ("--radius needs a finite number", (*route, *ACROSS, "--radius", "nan")),
            ("--radius or --body", (*route, *ACROSS, "--radius", "1", "--body", "0,0 1,0 0,1")),
            ("--body needs corners", (*route, *ACROSS, "--body", "1 2 3")),
            ("--coords needs", (*route, *ACROSS, "--coords", "polar")),
            ("only a Tiled map has layers", (*route, *ACROSS, "--layer", "Walls")),
            ("workers", (*route, *ACROSS, "--set", "service.wrokers=1")),
            ("lost.toml: no such file", (*route, *ACROSS, "--config", "lost.toml")),
            ("lost.wkt: no such file", ("route", "lost.wkt", *ACROSS)),
            ("bad.wkt: line 1, column 14", ("route", self.save("bad.wkt", "POLYGON ((0 0"), *ACROSS)),
            ("a: line 2: too few columns", (*route, "--queries", self.save("a", "1 2 3 4\n1 2 3"))),
            ('found "1,5"', (*route, "--queries", self.save("b", "1,5 2,5 3,5 4,5"))),
            ('found ""', (*route, "--queries", self.save("c", "1,,2,3,4"))),
            ('found "#N/A"', (*route, "--queries", self.save("d", "#N/A 2 3 4"))),
        ]:
            with self.subTest(cause):
                self.assert_refused(cause, *args)

    def test_draws_the_band_that_the_body_sweeps(self):
        picture = self.folder / "out.svg"
        for body, attribute, value in [
            ("--radius=0.5", "stroke-width", "48"),  # 25 units are 1,200 pixels.
            ("--body=-1,-0.5 1,-0.5 0,1", "fill-rule", "nonzero"),
        ]:
            self.route(*ACROSS, body, "--svg", picture)
            (band,) = ElementTree.parse(picture).findall(f".//{SVG}path[@opacity]")
            self.assertEqual(band.get(attribute), value)
        failed = self.tusk("route", self.floor, *ACROSS, "--svg", self.folder / "no/out.svg", code=2)
        self.assertIn("cannot be written", failed.stderr)

    def test_a_users_text_stays_text(self):
        name, picture = '</text><script>"&\\', self.folder / "out.svg"
        self.assertIn(name, self.route(*ACROSS, "--profile", name, "--svg", picture)["reason"])
        self.assertIn(name, ElementTree.parse(picture).find(f"{SVG}text").text)

    def test_files_read_alike_however_they_were_saved(self):
        tmx = """<?xml version="1.0" encoding="UTF-8"?>
            <map orientation="orthogonal" width="2" height="1" tilewidth="10" tileheight="10">
            <objectgroup name="Walls"><object x="8" y="2" width="4" height="5"/></objectgroup></map>"""
        box = {"x": 8, "y": 2, "width": 4, "height": 5}
        tmj = {"width": 2, "height": 1, "tilewidth": 10, "tileheight": 10}
        tmj["layers"] = [{"type": "objectgroup", "name": "Walls", "objects": [box]}]
        rows = ["." * 8 + ("@" if 2 <= y < 7 else ".") * 4 + "." * 8 for y in range(10)]
        maps = {
            "m.wkt": FLOOR,
            "m.map": "\n".join(["type octile", "height 10", "width 20", "map", *rows]),
            "m.geojson": scene(("Polygon", [[[8, 2], [12, 2], [12, 7], [8, 7]]], {})),
            "m.tmx": tmx,
            "m.tmj": json.dumps(tmj, indent=1),
        }
        ways = {
            "CRLF and a BOM": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
            "UTF-16": lambda text: text.encode("utf-16"),
            "spacing": lambda text: text.replace(" ", " \t").replace("\n", " \n\n"),
            "capitals": lambda text: text.upper(),
        }
        for name, text in maps.items():
            for way, resave in ways.items():
                with self.subTest(f"{name}, {way}"):
                    config = "[service]\nworkers = 1\n"
                    config = self.save("c.toml", config if way == "capitals" else resave(config))
                    saved = self.save(name.upper(), resave(text))
                    answer = self.route(*ACROSS, "--config", config, on=saved)
                    self.assertAlmostEqual(answer["length"], SHORTEST, places=2)

    def test_degrees_go_in_and_come_out_with_lengths_in_metres(self):
        wall = {"type": "LineString", "coordinates": [[10, 44.9995], [10, 45.0001]]}
        street = {"type": "FeatureCollection", "bbox": [9.99, 44.99, 10.01, 45.01], "features": [wall]}
        saved = self.save("street.geojson", json.dumps(street))
        answer = self.route("--from", "9.999,45", "--to", "10.001,45", "--radius", "2", on=saved)
        self.assertEqual([answer["points"][0], answer["points"][-1]], [[9.999, 45], [10.001, 45]])
        self.assertAlmostEqual(answer["length"], 2 * math.hypot(78.847, 11.113 + 2), delta=0.1)
        self.assert_refused("not a longitude", "route", saved, "--from", "300,200", "--to", "10,45")

    def test_the_sample_town_has_a_way_across(self):
        town = ROOT / "examples/town.geojson"
        answer = self.route("--from", "4,30", "--to", "110,52", "--radius", "0.5", on=town)
        self.assertEqual(answer["status"], "found")


if __name__ == "__main__":
    unittest.main()
