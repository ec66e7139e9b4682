"""The server of `tusk view`. browser/ tests its page."""

import unittest

from command import ROOT
from viewer import MARKUP, ViewerTest, box

ACROSS = {"from": [2, 5], "to": [18, 5]}
TILED = """<map orientation="orthogonal" width="3" height="2" tilewidth="1" tileheight="1">
  <tileset firstgid="1" tilewidth="1" tileheight="1" tilecount="1"/>
  <layer name="Walls" width="3" height="2"><data encoding="csv">0,1,0,0,1,0</data></layer>
</map>"""


class View(ViewerTest):
    def route(self):
        return self.until(lambda: self.call("frame")["route"], lambda r: r and r["settled"])

    def route_after(self, name, **fields):
        self.call(name, **fields)
        return self.route()

    def test_serves_every_file_of_the_page_as_it_is(self):
        self.start()
        for file in (ROOT / "tools/view/page").iterdir():
            self.assertEqual(self.http("GET", "/" + file.name).text, file.read_text("utf-8"))
        page = self.http("GET", "/")
        self.assertIn("text/html", page.getheader("Content-Type"))
        self.assertIn("frame-ancestors 'none'", page.getheader("Content-Security-Policy"))
        self.assertEqual(self.http("GET", "/missing.js").status, 404)
        self.assertEqual(self.call("map")["features"][0]["name"], MARKUP)

    def test_the_route_follows_edits(self):
        self.start()
        self.assertAlmostEqual(self.route_after("route", **ACROSS)["length"], 16.649, 2)
        rock = self.call("map")["features"][0]["id"]
        self.assertEqual(self.route_after("enable", id=rock, enabled=False)["length"], 16)
        self.assertGreater(self.route_after("enable", id=rock, enabled=True)["length"], 16)
        self.assertEqual(self.route_after("move", id=rock, by=[0, 4])["length"], 16)
        self.assertEqual(self.call("map")["features"][0]["offset"], [0, 4])
        self.assertEqual(self.route_after("add", feature=box(9, 0, 10, 7))["status"], "unreachable")
        self.assertEqual(self.route_after("remove", id=rock)["status"], "found")
        self.assertIn("tusk_requests_total 6\n", self.http("GET", "/metrics").text)

    def test_bodies_profiles_and_rules_count(self):
        self.start(None, "--set", "profiles.viewer.allow=['gate']")
        self.call("add", feature=box(14, 0, 15, 10, tags=["gate"]))
        self.assertEqual(self.route_after("route", **ACROSS)["status"], "unreachable")
        keys = {**ACROSS, "profiles": ["viewer"]}
        self.assertEqual(self.route_after("route", **keys, radius=1.4)["status"], "found")
        self.assertEqual(self.route_after("route", **keys, radius=1.6)["status"], "unreachable")
        rules = [{"tag": MARKUP, "allow": True}]
        self.assertEqual(self.route_after("route", **keys, rules=rules)["length"], 16)

    def test_a_slow_search_shows_partial_paths_and_overlays(self):
        self.start(ROOT / "examples/town.geojson")
        self.call("speed", steps_per_second=60)
        self.call("route", **{"from": [4, 30], "to": [110, 52]}, radius=0.5)
        self.assertEqual(self.until(lambda: self.call("frame")["route"])["status"], "partial")
        self.assertEqual(self.route_after("speed", steps_per_second=0)["status"], "found")
        self.assertTrue(self.call("frame", visited=True)["visited"])
        overlays = self.call("overlays", show=["tiles"])
        self.assertTrue(overlays["tiles"] and overlays["gates"])

    def test_a_busy_route_leaves_shortcuts(self):
        self.start(ROOT / "examples/town.geojson")
        self.call("route", **{"from": [4, 30], "to": [110, 52]}, radius=0.5, repeat=True)
        shortcuts = lambda: self.call("frame") and self.call("overlays", show=["shortcuts"])["shortcuts"]
        self.assertGreaterEqual(len(self.until(shortcuts)[0]), 2)

    def test_asking_for_the_impossible_backs_off_a_cell(self):
        self.start()
        self.call("route", **{"from": [2, 5], "to": [10, 5]}, radius=0.5, repeat=True)
        self.until(lambda: self.call("frame")["route"], lambda r: r and r["status"] == "backed_off")
        [entry] = self.call("overlays", show=["backed_off"])["backed_off"]
        self.assertEqual(entry["cell"], [[8, 4], [12, 8]])

    def test_a_crowd_walks_to_the_goal(self):
        self.start()
        self.assertIn("start and a goal", self.call("release", 400, count=3)["error"])
        self.call("route", **ACROSS, radius=0.6)
        self.assertEqual(self.call("release", count=3)["released"], 3)
        walked = lambda crowd: [x > 14 for group in crowd for x, _ in group["points"]] == [True] * 3
        self.until(lambda: self.call("frame")["crowd"], walked)
        self.call("dismiss")
        self.assertEqual(self.call("frame")["crowd"], [])

    def test_a_tile_layer_is_made_of_features_that_can_be_removed(self):
        self.start(self.save("wall.tmx", TILED))
        ends = {"from": [0.5, 1], "to": [2.5, 1]}
        self.assertEqual(self.route_after("route", **ends)["status"], "unreachable")
        [wall] = self.call("map")["features"]
        self.assertEqual(self.route_after("remove", id=wall["id"])["length"], 2)

    def test_other_sites_are_refused(self):
        self.start()
        remove = '{"id": %d}' % self.call("map")["features"][0]["id"]
        for host in ["other.invalid", "localhost.other.invalid", "localhost:1@other.invalid", ""]:
            self.assertEqual(self.http("GET", "/metrics", Host=host).status, 403)
            self.assertEqual(self.http("POST", "/api/remove", remove, Host=host).status, 403)
        for origin in ["http://other.invalid", "null", f"http://127.0.0.1:{self.port + 1}"]:
            self.assertEqual(self.http("POST", "/api/remove", remove, Origin=origin).status, 403)
        form = self.http("POST", "/api/remove", remove, Content_Type="text/plain")
        self.assertEqual((form.status, form.getheader("Connection")), (415, "close"))
        self.assertEqual(self.http("GET", "/api/remove").status, 404)
        self.assertEqual(self.call("map")["version"], 0)
        own = {"Host": f"LocalHost:{self.port}", "Origin": f"http://localhost:{self.port}"}
        self.assertEqual(self.http("POST", "/api/remove", remove, **own).status, 200)

    def test_bad_calls_name_their_cause_and_change_nothing(self):
        self.start()
        for cause, name, fields in [
            ("no such call", "fly", {}),
            ("removed", "move", {"id": 999, "by": [1, 1]}),
            ("radius", "route", {**ACROSS, "radius": -1}),
            ("nobody", "route", {**ACROSS, "profiles": ["nobody"]}),
            ("mud", "route", {**ACROSS, "rules": [{"tag": "mud", "cost": 0}]}),
            ("two corners", "overlays", {"view": [[0, 0]]}),
            ("count", "release", {"count": 10**6}),
        ]:
            self.assertIn(cause, self.call(name, 400, **fields)["error"])
        self.assertEqual(self.http("POST", "/api/route", "{").status, 400)
        self.assertEqual(self.http("POST", "/api/route", " " * (2**20 + 1)).status, 413)
        self.assertEqual(self.call("frame"), {"version": 0, "route": None, "crowd": []})

    def test_a_port_that_is_taken_is_refused(self):
        self.start()
        town = ROOT / "examples/town.geojson"
        self.assert_refused("in use", "view", town, "--port", self.port)
        self.assert_refused("65535", "view", town, "--port", 70000)


if __name__ == "__main__":
    unittest.main()
