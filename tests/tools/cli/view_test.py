"""The server of `tusk view`. ../view/ tests its page."""

import unittest

from command import ROOT
from viewer import MARKUP, TOWN, ViewerTest, box

ACROSS = {"from": [2, 5], "to": [18, 5]}
ACROSS_TOWN = {"from": [4, 30], "to": [110, 52]}
TILED = """<map orientation="orthogonal" width="3" height="2" tilewidth="1" tileheight="1">
  <tileset firstgid="1" tilewidth="1" tileheight="1" tilecount="1"/>
  <layer name="Walls" width="3" height="2"><data encoding="csv">0,1,0,0,1,0</data></layer>
</map>"""


class View(ViewerTest):
    def test_serves_every_file_of_the_page_as_it_is(self):
        self.start()
        folder = ROOT / "tools/view/page"
        for file in set(folder.rglob("*.*")) - set(folder.rglob("*.d.ts")):
            path = "/" + file.relative_to(folder).as_posix()
            self.assertEqual(self.http("GET", path).text, file.read_text("utf-8"))
        page = self.http("GET", "/")
        self.assertIn("text/html", page.getheader("Content-Type"))
        self.assertIn("frame-ancestors 'none'", page.getheader("Content-Security-Policy"))
        self.assertEqual(self.http("GET", "/missing.js").status, 404)
        self.assertEqual(self.call("map")["features"][0]["name"], MARKUP)

    def test_the_route_follows_edits(self):
        self.start()
        self.assertAlmostEqual(
            self.route_after("controls", **ACROSS, radius=0)["length"], 16.649, 2
        )
        rock = self.call("map")["features"][0]["id"]
        self.assertEqual(self.route_after("place", id=rock, enabled=False)["length"], 16)
        self.assertGreater(self.route_after("place", id=rock, enabled=True)["length"], 16)
        self.assertEqual(self.route_after("place", id=rock, offset=[0, 4])["length"], 16)
        self.assertEqual(self.call("map")["features"][0]["offset"], [0, 4])
        self.assertEqual(self.route_after("add", feature=box(9, 0, 10, 7))["status"], "unreachable")
        self.assertEqual(self.route_after("place", id=rock, present=False)["status"], "found")
        self.assertIn("tusk_requests_total 6\n", self.http("GET", "/metrics").text)

    def test_a_gesture_is_undone_as_one_and_an_abandoned_one_leaves_no_trace(self):
        self.start()
        offset = lambda: self.call("map")["features"][0]["offset"]
        for x in (1, 2, 3):
            self.call("place", id=0, offset=[x, 0], gesture="first")
        self.call("undo")
        self.assertEqual(offset(), [0, 0])
        self.call("place", id=0, offset=[0, 1], gesture="second")
        self.call("abandon", gesture="first")
        self.assertEqual(offset(), [0, 1])
        self.call("abandon", gesture="second")
        self.assertEqual((offset(), self.call("frame")["can_undo"]), ([0, 0], False))
        self.call("redo")
        self.assertEqual(offset(), [3, 0])

    def test_bodies_profiles_and_rules_count(self):
        self.start(None, "--set", "profiles.viewer.allow=['gate']")
        self.call("add", feature=box(14, 0, 15, 10, tags=["gate"]))
        self.assertEqual(self.route_after("controls", **ACROSS)["status"], "unreachable")
        keys = {**ACROSS, "profiles": ["viewer"]}
        self.assertEqual(self.route_after("controls", **keys, radius=1.4)["status"], "found")
        self.assertEqual(self.route_after("controls", **keys, radius=1.6)["status"], "unreachable")
        rules = [{"tag": MARKUP, "allow": True}]
        self.assertEqual(self.route_after("controls", **keys, rules=rules)["length"], 16)

    def test_a_slow_search_shows_partial_paths_and_overlays(self):
        self.start(TOWN)
        self.call("controls", steps_per_second=60)
        self.call("controls", **ACROSS_TOWN, radius=0.5)
        self.until(lambda: self.call("frame")["route"], lambda r: r and r["status"] == "partial")
        self.assertEqual(self.route_after("controls", steps_per_second=0)["status"], "found")
        self.assertTrue(self.call("frame", visited=True)["visited"])
        self.call("controls", overlays=["tiles"])
        overlays = self.call("overlays")
        self.assertTrue(overlays["tiles"] and overlays["portals"])

    def test_an_answer_to_an_old_question_is_not_shown_as_the_answer(self):
        self.start(TOWN)
        self.call("controls", **ACROSS_TOWN, steps_per_second=1)
        status = lambda: (self.call("frame")["route"] or {}).get("status")
        self.until(status, lambda now: now == "partial")
        self.call("add", feature=box(12, 20, 13, 40))
        self.until(status, lambda now: now == "searching")

    def test_a_busy_route_leaves_shortcuts(self):
        self.start(TOWN)
        self.call("controls", **ACROSS_TOWN, radius=0.5, repeat=True, overlays=["shortcuts"])
        shortcuts = lambda: self.call("frame") and self.call("overlays")["shortcuts"]
        self.assertGreaterEqual(len(self.until(shortcuts)[0]), 2)

    def test_asking_for_the_impossible_backs_off_a_cell(self):
        self.start()
        self.call("controls", **{"from": [2, 5], "to": [10, 5]}, radius=0.5, repeat=True)
        self.until(lambda: self.call("frame")["route"], lambda r: r and r["status"] == "backed_off")
        [entry] = self.call("overlays")["backed_off"]
        self.assertEqual(entry["cell"], [[8, 4], [12, 8]])

    def test_a_crowd_walks_to_the_goal(self):
        self.start()
        self.assertIn("start and a goal", self.call("release", 400)["error"])
        self.call("controls", **ACROSS, radius=0.6, crowd_size=3)
        self.assertEqual(self.call("release")["released"], 3)
        walked = lambda crowd: [x > 14 for group in crowd for x, _ in group["points"]] == [True] * 3
        self.until(lambda: self.call("frame")["crowd"], walked)
        self.call("dismiss")
        self.assertEqual(self.call("frame")["crowd"], [])

    def test_a_tile_layer_is_made_of_features_that_can_be_removed(self):
        self.start(self.save("wall.tmx", TILED))
        ends = {"from": [0.5, 1], "to": [2.5, 1]}
        self.assertEqual(self.route_after("controls", **ends)["status"], "unreachable")
        [wall] = self.call("map")["features"]
        self.assertEqual(self.route_after("place", id=wall["id"], present=False)["length"], 2)

    def test_other_sites_are_refused(self):
        self.start()
        remove = '{"id": %d, "present": false}' % self.call("map")["features"][0]["id"]
        for host in ["other.invalid", "localhost.other.invalid", "localhost:1@other.invalid", ""]:
            self.assertEqual(self.http("GET", "/metrics", Host=host).status, 403)
            self.assertEqual(self.http("POST", "/api/place", remove, Host=host).status, 403)
        for origin in ["http://other.invalid", "null", f"http://127.0.0.1:{self.port + 1}"]:
            self.assertEqual(self.http("POST", "/api/place", remove, Origin=origin).status, 403)
        form = self.http("POST", "/api/place", remove, Content_Type="text/plain")
        self.assertEqual((form.status, form.getheader("Connection")), (415, "close"))
        self.assertEqual(self.http("GET", "/api/place").status, 404)
        self.assertEqual(self.call("map")["version"], 0)
        own = {"Host": f"LocalHost:{self.port}", "Origin": f"http://localhost:{self.port}"}
        self.assertEqual(self.http("POST", "/api/place", remove, **own).status, 200)

    def test_bad_calls_name_their_cause_and_change_nothing(self):
        self.start()
        before = self.call("frame")
        for cause, name, fields in [
            ("no such call", "fly", {}),
            ("no such feature", "place", {"id": 999, "offset": [1, 1]}),
            ("0.01 to 1000", "paint", {"line": [[1, 1]], "radius": 1, "cost": 0}),
            ("nothing to undo", "undo", {}),
            ("not a crowd scene", "play", {}),
            ("negative", "controls", {**ACROSS, "margin": -1}),
            ("radius", "controls", {**ACROSS, "radius": -1}),
            ("nobody", "controls", {**ACROSS, "profiles": ["nobody"]}),
            ("mud", "controls", {**ACROSS, "rules": [{"tag": "mud", "cost": 0}]}),
            ("two corners", "overlays", {"view": [[0, 0]]}),
            ("crowd_size", "controls", {"crowd_size": 10**12}),
        ]:
            self.assertIn(cause, self.call(name, 400, **fields)["error"])
        self.assertEqual(self.http("POST", "/api/controls", "{").status, 400)
        self.assertEqual(self.http("POST", "/api/controls", " " * (2**20 + 1)).status, 413)
        self.assertEqual(self.call("frame"), before)
        self.assertEqual(self.http("POST", "/api/frame?scene=nowhere", "{}").status, 404)

    def test_a_port_that_is_taken_is_refused(self):
        self.start()
        self.assert_refused("in use", "view", TOWN, "--port", self.port)
        self.assert_refused("65535", "view", TOWN, "--port", 70000)


if __name__ == "__main__":
    unittest.main()
