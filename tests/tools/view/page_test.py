"""The page of `tusk view`: all of it in headless Chromium, and the main parts in Firefox."""

import json
import math
import unittest

from chromium import Chromium
from firefox import Firefox
from page import BRIDGE, MARKUP, STOREYS, TOWN, YARD, PageTest, box

START, GOAL = (4, 30), (110, 52)  # In the town.


def rule(tag, field):
    return f"#tags [title='{tag}'] {field}"


def is_straight(route):
    return route["status"] == "found" and len(route["points"]) == 2


class MainTests:
    def test_the_downloads_hold_all_that_was_drawn_and_set(self):
        self.open(TOWN)
        self.set_ends(START, GOAL)
        self.set("#body-shape", "square")
        self.type("#radius", 0.6)
        self.use("box", (8, 24), (10, 31))
        self.set("#role", "area")
        self.type("#shape-tags", "bog")
        self.use("circle", START, (8, 30))
        self.expect("#tags", "bog")
        self.type(rule("bog", "input"), 3)
        self.click("#tools [value=link]")
        self.type("#link-cost", 2)
        self.drag((15, 28), (103, 52))
        self.use("paint", (106, 52), (114, 52))
        self.use("move", (58, 25))  # Switches the church off.
        self.expect("#tags", "painted")
        self.until(self.features, lambda features: not all(f["enabled"] for f in features))
        shown = self.expect_route(lambda r: r.get("links") and r["cost"] > r["length"] + 15)
        panel = self.panel()

        script = self.download("#script", "town.jsonl")
        played = [line for line in self.json_lines("replay", TOWN, script) if "status" in line][-1]
        saved = self.download("#save", "town-edited.geojson")
        self.open(saved)
        self.assertEqual(self.panel(), panel)
        self.assertEqual(sum(not feature["enabled"] for feature in self.features()), 1)
        for found in (played, self.routed(saved), self.expect_route(bool)):
            self.assertAlmostEqual(found["cost"], shown["cost"], delta=0.05)

    def test_every_edit_is_undone_and_redone(self):
        self.open()
        state = lambda: self.browser.js(
            "JSON.stringify([window.app.world.paint, [...window.app.world.features.values()]"
            ".sort((a, b) => a.id - b.id)])"
        )
        states = [state()]
        for tool, *points in [
            ("move", (10, 4), (10, 5), (10, 6)),
            ("move", (10, 6)),
            ("erase", (10, 6)),
            ("wall", (14, 1), (16, 3)),
            ("link", (1, 1), (5, 1)),
            ("paint", (2, 8), (4, 8), (6, 8)),
        ]:
            self.use(tool, *points)
            self.catch_up()
            self.assertNotIn(state(), states)
            states.append(state())
        for expected in states[-2::-1]:
            self.browser.key("Control", "z")
            self.until(state, lambda now: now == expected)
        self.until(lambda: self.on("#undo", "it.disabled"))
        self.expect_colour("#map-canvas", (10, 3), lambda rgba: rgba[0] < 128)
        for number, expected in enumerate(states[1:]):
            self.browser.key("Control", "Shift", "z") if number % 2 else self.click("#redo")
            self.until(state, lambda now: now == expected)

    def test_the_reason_for_a_refusal_is_shown(self):
        self.open()
        self.click("#release")
        self.expect("#problem", "a start and a goal first")
        self.type("#crowd-size", 5000)
        self.click("#roam")
        self.expect("#problem", "at most 2000 agents")
        self.server.kill()
        self.expect("#problem", "does not answer")

    def test_a_reload_keeps_the_panel_and_the_route(self):
        self.open(TOWN)
        self.set_ends(START, GOAL)
        plain, defaults = self.expect_route(bool), self.panel()
        self.set("#body-shape", "square")
        self.type("#radius", 0.8)
        self.type(rule("road", "input"), 5)
        self.click("#overlays [value=tiles]")
        self.until(lambda: "tiles" in self.call("map")["controls"]["overlays"])
        route = self.expect_route(lambda r: r["cost"] > plain["cost"] + 10)
        panel = self.panel()
        self.assertNotEqual(panel, defaults)
        self.load()
        self.assertEqual(self.panel(), panel)
        self.assertEqual(self.expect_route(bool), route)

    def test_escape_cancels_a_drag(self):
        self.open()
        self.set_ends((2, 5), (18, 5))
        before = self.call("map")
        for tool, points, has_begun in [
            ("wall", [(14, 1), (16, 9)], "state.draft"),
            ("move", [(10, 4), (10, 8)], "state.frame.can_undo"),
            ("paint", [(4, 1), (4, 9)], "world.paint"),
            ("route", [(18, 5), (15, 8)], "settings.values.to[1] > 7"),
        ]:
            self.click(f"#tools [value={tool}]")
            self.begin_drag(*points)
            self.until_js(f"Boolean(window.app.{has_begun})")
            self.browser.key("Escape")
            self.browser.point(self.pixel((5, 5)))
            self.browser.release()
            self.until_js(f"!(window.app.{has_begun})")
        self.until(lambda: self.call("map")["controls"] == before["controls"])
        self.assertEqual(self.features(), before["features"])
        self.assertFalse(self.call("frame")["can_redo"])

    def test_agents_are_selected_ordered_and_told_to_hold(self):
        self.open()
        self.set_ends((3, 5), (3, 6))
        self.type("#radius", 0.4)
        self.type("#crowd-size", 4)
        self.click("#release")
        self.expect("#crowd-text", "4 agents, 4 arrived")
        self.use("agents", (0.5, 0.5), (7, 9.5))
        self.expect("#selection", "4 selected")
        self.drag((6, 2))
        places = lambda: [p for group in self.call("frame")["crowd"] for p in group["points"]]
        self.until(places, lambda now: all(x > 4.5 and y < 3.5 for x, y in now))
        self.expect("#crowd-text", "4 arrived")
        self.browser.key("Escape")
        self.drag(places()[0])
        self.expect("#selection", "1 selected")
        self.browser.key("h")
        self.expect("#crowd-text", "3 arrived, 1 holding")
        self.click("#remove")
        self.expect("#crowd-text", "3 agents")
        self.expect("#selection", "0 selected")

    def test_a_bridge_is_routed_over_and_under(self):
        self.open(BRIDGE)
        self.expect_colour("#map-canvas", (29, 8), lambda rgba: rgba[2] > rgba[0])
        self.set_ends((40, 20), (29, 8))
        self.assertAlmostEqual(self.expect_route(bool)["points"][-1][2], 3, delta=0.1)
        self.set("#cut", 0.5)
        self.expect_colour("#map-canvas", (29, 8), lambda rgba: rgba[2] < rgba[0])
        self.browser.key("Escape")
        self.set_ends((29, 20), (29, 8))
        self.expect_route(lambda route: is_straight(route) and route["points"][-1][2] == 0)
        self.use("wall", (24, 9), (34, 9))
        self.expect("#status", "unreachable")
        self.assertEqual(self.features()[-1]["heights"], [0, 2])

    def test_zoom_keeps_the_point_under_the_pointer_and_a_drag_pans(self):
        self.open()
        pixel, scale = self.pixel((5, 5)), self.browser.js("window.app.camera.scale")
        self.browser.point(pixel)
        self.browser.wheel(-300)
        self.until_js(f"window.app.camera.scale > {scale * 1.5}")
        self.browser.press()
        self.browser.point((pixel[0] + 100, pixel[1]))
        self.browser.release()
        self.assertAlmostEqual(self.pixel((5, 5))[0], pixel[0] + 100, delta=2)


class InFirefox(MainTests, PageTest):
    Browser = Firefox


class InChromium(MainTests, PageTest):
    Browser = Chromium

    def test_paths_follow_what_is_drawn_dragged_and_deleted(self):
        self.open()
        self.type("#radius", 0)
        self.set_ends((2, 5), (18, 5))
        self.expect("#result", "length 16.6")
        self.expect_colour("#live-canvas", (10, 7), lambda rgba: rgba[0] > 200 and rgba[3] > 200)
        self.browser.key("m")
        self.drag((10, 4), (10, 6), (10, 8))
        self.expect_route(is_straight)
        self.expect_colour("#map-canvas", (10, 3), lambda rgba: rgba[0] > 200)
        self.browser.key("b")
        self.drag((9, -0.3), (11, 7))
        self.expect("#result", "unreachable")
        self.use("erase", (10, 1))
        self.expect("#result", "found")
        self.expect("#counters", "Requests")
        self.browser.key("p")
        for corner in [(3, 3), (6, 5), (3, 8), (3, 3)]:
            self.drag(corner)
        self.expect_route(lambda route: route["length"] > 17)

    def test_two_tabs_agree(self):
        self.open(TOWN)
        self.set_ends(START, GOAL)
        self.set("#body-shape", "square")
        self.type("#radius", 0.8)
        self.type(rule("road", "input"), 5)
        route = self.expect_route(lambda route: route["cost"] > route["length"] + 10)
        first, panel = self.browser.window(), self.panel()
        self.browser.new_window()
        self.addCleanup(self.browser.switch_to, first)
        self.load()
        self.assertEqual((self.panel(), self.expect_route(bool)), (panel, route))
        self.set("#body-shape", "disc")
        self.use("box", (8, 24), (10, 31))
        count = len(self.until(self.features, lambda features: not features[-1]["tags"]))
        route, panel = self.expect_route(bool), self.panel()
        self.browser.close_window()
        self.browser.switch_to(first)
        self.until(self.panel, lambda now: now == panel)
        self.until_js(f"app.world.features.size == {count}")
        self.assertEqual(self.expect_route(bool), route)

    def test_a_new_server_on_the_same_port_brings_its_own_map(self):
        self.open()
        self.set_ends((2, 5), (18, 5))
        self.stop()
        moved = {**YARD, "features": [box(3, 2, 5, 7, tags=["moved"])]}
        self.start(self.save("<b>yard.geojson", json.dumps(moved)), "--port", self.port)
        self.until_js("window.app?.world.map.features[0].tags[0] == 'moved'")
        self.expect_colour("#map-canvas", (10, 3), lambda rgba: rgba[0] > 200)
        self.assertTrue(self.on("#result", "it.hidden"))

    def test_a_slow_search_says_that_it_is_searching(self):
        self.open(TOWN)
        self.set_ends(START, GOAL)
        self.click("#release")
        self.expect("#crowd-text", "100 agents")
        self.expect("#status", "found")
        self.set("#speed", 0)
        self.expect("#speed-text", "15 steps")
        # Notes the status after each frame, once the wall stands.
        self.browser.js(
            """void setInterval(() => {
            const {frame} = app.state;
            window.seen ??= new Map();
            if (frame.can_undo) seen.set(frame, document.querySelector('#status').textContent);
        }, 5)"""
        )
        self.use("wall", (12, 20), (12, 40))
        seen = self.until_js("window.seen?.size > 40 && [...seen.values()]")
        self.assertLessEqual(set(seen[12:]), {"searching", "partial"})
        self.expect("#result", "searching")
        self.set("#speed", 8)
        self.expect("#status", "found")

    def test_a_bad_radius_gets_a_message_and_is_not_taken(self):
        self.open()
        for bad in (-1, ""):
            self.type("#radius", 2)
            self.until(lambda: self.on("#problem", "it.hidden"))
            self.type("#radius", bad)
            self.expect("#problem", "Radius must be a number of 0 or more")
            self.click("#repeat")
            self.until(lambda: self.call("map")["controls"]["repeat"] == bool(bad))
            self.assertEqual(self.call("map")["controls"]["radius"], 2)

    def test_a_price_on_an_obstacle_allows_it_too(self):
        self.open()
        self.set_ends((2, 5), (18, 5))
        self.type("#tags input", 1.1)
        route = self.expect_route(lambda route: route["cost"] > route["length"] + 0.3)
        self.assertAlmostEqual(route["cost"], 16.4, delta=0.05)
        self.assertEqual(self.on("#tags select", "it.value"), "allow")
        self.set("#tags select", "as it is")
        self.expect_route(lambda route: route["length"] > 16.6)

    def test_in_a_small_window_every_tag_and_button_is_in_sight(self):
        self.open(TOWN, size=(760, 600))
        self.assertEqual(self.on("#tags", "it.children.length"), 14)
        stage = self.pixel((0, 0))
        for tool in ("box", "link", "paint", "agents"):
            self.click(f"#tools [value={tool}]")
            covered = self.browser.js(
                """
                [...document.querySelectorAll('header button, #tags span, nav button, #options *')]
                .filter((it) => it.checkVisibility() && !it.disabled && !it.matches('option, div'))
                .filter((it) => {
                    const {left, right, top, bottom} = it.getBoundingClientRect();
                    const corners = [[left + 3, top + 3], [right - 3, bottom - 3]];
                    return corners.some((at) => !it.contains(document.elementFromPoint(...at)));
                }).map((it) => it.outerHTML)"""
            )
            self.assertEqual((covered, self.pixel((0, 0))), ([], stage))

    def test_painted_costs_bend_the_route_and_can_be_wiped(self):
        self.open(self.save("open.geojson", json.dumps({**YARD, "features": []})))
        self.set_ends((2, 5), (18, 5))
        self.use("paint", (10, 3), (10, 6))
        self.expect_route(lambda route: route["length"] > 16.2)
        self.expect_colour("#live-canvas", (10, 3), lambda rgba: rgba[0] > 200 and rgba[3] > 80)
        self.expect_colour("#live-canvas", (10, 9), lambda rgba: rgba[3] == 0)
        self.type("#paint-cost", 1)
        self.set("#brush", 60)
        self.drag((10, 3), (10, 6))
        self.expect_route(is_straight)
        self.until_js("app.world.paint === null")

    def test_refinement_shows_the_quick_answer_and_then_the_gain(self):
        self.open(TOWN)
        self.set_ends(START, GOAL)
        self.expect_route(bool)
        self.set("#speed", 6)
        self.click("#refine")
        self.expect("#status", "refining")
        self.set("#speed", 8)
        route = self.expect_route(lambda route: "quick" in route)
        self.assertLessEqual(route["cost"], route["quick"]["cost"])
        self.expect("#result", "the quick answer")

    def test_a_scene_plays_and_the_map_waits_as_it_was(self):
        self.open()
        self.use("erase", (10, 5))
        self.until(lambda: not self.features())
        self.set("#scene", "guarded-gate")
        first = self.until_js("window.app?.state.frame.crowd.find((g) => g.mood == 'walking')")
        self.expect("#crowd-text", "13 agents")
        place = "app.state.frame.crowd.find((g) => g.mood == 'walking')?.points[0][0]"
        self.until_js(f"{place} > {first['points'][0][0] + 1}")
        self.click("#play")
        self.until_js(f"{place} < {first['points'][0][0] + 1}")
        self.set("#scene", "")
        self.until_js("window.app?.world.features.size === 0 && app.state.frame.can_undo")

    def test_overlays_are_drawn(self):
        self.open(TOWN)
        self.set_ends(START, GOAL)
        for name in ("tiles", "portals", "visited"):
            self.click(f"#overlays [value={name}]")
        self.until_js("app.state.frame.visited?.length > 0")
        [portal, *_] = self.until_js("app.state.overlays.portals")
        self.expect_colour("#live-canvas", portal, lambda rgba: rgba[3] > 100)

    def expect_solid_colour(self, point, holds):
        # WebGL's picture can be read only in the task that draws it.
        read = f"""{{
            app.world.revision++;
            app.solid.update();
            const copy = new OffscreenCanvas(it.width, it.height).getContext('2d');
            copy.drawImage(it, 0, 0);
            return [...copy.getImageData(...app.camera.toScreen({list(point)}), 1, 1).data];
        }}"""
        self.until(lambda: self.on("#solid-canvas", read), holds)

    def test_a_level_is_seen_routed_and_edited_in_3d(self):
        self.open(STOREYS, "--step", 0.4, size=(900, 600))
        self.assertEqual(self.on("#walker-step", "it.value"), "0.4")
        yard, roof, terrace = (30, 30, 0), (8, 11, 6), (29, 7, 3)
        self.expect_solid_colour(yard, lambda rgba: rgba[1] > rgba[0] + 40)
        self.expect_solid_colour((6, 3.7, 4), lambda rgba: abs(rgba[1] - rgba[0]) < 12 < rgba[0])
        self.set_ends(yard, roof)
        route = self.expect_route(lambda route: route["status"] == "found")
        for end, clicked in [(route["points"][0], yard), (route["points"][-1], roof)]:
            self.assertLess(math.dist(end, clicked), 0.5)
        self.expect_solid_colour(yard, lambda rgba: rgba[0] > rgba[1] + 80)
        self.set("#cut", 0.3)
        self.drag((14, 7.5, 0))
        self.expect_route(lambda route: route["points"][-1][2] < 0.5)
        self.set("#cut", 1)

        before = self.pixel(terrace)
        self.drag((38, 20, 0), (38, 15, 0))
        self.assertGreater(math.dist(self.pixel(terrace), before), 5)
        self.use("box", terrace, (31, 9, 3))
        [crate] = self.until(self.features)
        self.assertAlmostEqual(crate["heights"][0], 3, delta=0.1)
        self.use("erase", (30, 8, 5))
        self.until(lambda: not self.features())
        self.use("link", terrace, yard)
        [link] = self.until(self.features)
        self.assertEqual([round(end[2]) for end in link["lines"][0]], [3, 0])
        self.use("paint", (36, 36, 0))
        self.expect_solid_colour((36, 36, 0), lambda rgba: rgba[2] < 130)
        self.expect_solid_colour((36, 20, 0), lambda rgba: rgba[2] > 150)

        strips = self.browser.js("app.world.floors.strips.length")
        self.type("#walker-slope", 5)
        self.until_js(f"app.world.floors.strips.length < {strips}")
        self.click("#tilt")
        self.expect_colour("#map-canvas", roof, lambda rgba: rgba[0] > rgba[2] + 20)

    def test_a_number_that_is_refused_half_typed_can_be_finished(self):
        self.open(BRIDGE)
        self.type("#walker-height", 0)
        self.expect("#problem", "height")
        for key in ".8":
            self.browser.key(key)
        self.until(lambda: self.call("map")["controls"]["height"] == 0.8)
        self.until(lambda: self.on("#problem", "it.hidden"))

    def test_text_from_the_map_stays_text(self):
        self.open(None, "--set", 'profiles."<u>cop".cost.mud=2')
        self.browser.point(self.pixel((10, 5)))
        self.expect("#hover", MARKUP)
        self.expect("#tags", MARKUP)
        self.expect("#map-name", "<b>yard")
        self.expect("#profiles", "<u>cop")
        self.assertIsNone(self.browser.js("document.querySelector('img[src=x], aside b, u')"))


if __name__ == "__main__":
    unittest.main()
