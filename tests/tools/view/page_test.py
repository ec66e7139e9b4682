"""The page of `tusk view`, used as a person would use it, in headless Chromium."""

import json
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))

from chromium import Chromium
from viewer import MARKUP, ViewerTest


class PageTest(ViewerTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Chromium(1280, 800)
        cls.addClassCleanup(cls.browser.close)

    def open(self, *args):
        self.start(*args)
        self.addCleanup(self.browser.send, "Page.navigate", url="about:blank")
        self.browser.send("Page.navigate", url=self.url)
        self.until(lambda: self.browser.js("document.querySelector('#counters dd') !== null"))
        self.browser.js("import('./main.js').then((main) => { window.app = main; })")
        self.browser.errors.clear()

    def tearDown(self):
        self.assertEqual(self.browser.errors, [])

    def pixel(self, point):
        x, y = self.browser.js(f"app.camera.toScreen({list(point)})")
        return x + self.browser.js("document.querySelector('main').offsetLeft"), y

    def drag(self, *points):
        self.browser.drag(*map(self.pixel, points))

    def on(self, selector, script):
        found = f"document.querySelector({json.dumps(selector)})"
        return self.browser.js(f"((it) => {script})({found})")

    def set(self, selector, value):
        changed = "it.dispatchEvent(new Event('input', {bubbles: true}))"
        self.on(selector, f"{{ it.value = {json.dumps(value)}; {changed}; }}")

    def expect(self, selector, text):
        self.until(lambda: self.on(selector, "it.textContent"), lambda shown: text in shown)

    def expect_paint(self, canvas, point, holds):
        at = f"...app.camera.toScreen({list(point)})"
        read = f"[...it.getContext('2d').getImageData({at}, 1, 1).data]"
        self.until(lambda: self.on(canvas, read), holds)

    def route(self, start, goal):
        self.drag(start)
        self.drag(goal)


class Page(PageTest):
    def test_paths_follow_what_is_drawn_dragged_and_deleted(self):
        self.open()
        self.set("#radius", 0)
        self.route((2, 5), (18, 5))
        self.expect("#result", "length 16.6")
        self.expect_paint("#live-canvas", (10, 7), lambda rgba: rgba[0] > 200 and rgba[3] > 200)
        self.expect_paint("#map-canvas", (10, 3), lambda rgba: rgba[0] < 128)

        self.browser.key("m")
        self.drag((10, 4), (10, 6), (10, 8))
        self.expect("#result", "2 points")
        self.expect_paint("#map-canvas", (10, 3), lambda rgba: rgba[0] > 200)
        self.browser.key("b")
        self.drag((9, -0.3), (11, 7))
        self.expect("#result", "unreachable")
        self.browser.key("e")
        self.drag((10, 1))
        self.expect("#result", "found")
        self.expect("#counters", "Requests")

        for key, points in [("c", [(5, 2), (6, 2)]), ("w", [(14, 1), (16, 3)])]:
            self.browser.key(key)
            self.drag(*points)
        self.browser.key("p")
        for corner in [(2, 7), (5, 7), (3, 9), (2, 7)]:
            self.drag(corner)
        self.until(lambda: len(self.call("map")["features"]), lambda count: count == 4)

    def test_zoom_keeps_the_point_under_the_pointer_and_a_drag_pans(self):
        self.open()
        pixel, scale = self.pixel((5, 5)), self.browser.js("app.camera.scale")
        self.browser.mouse("mouseWheel", pixel, deltaX=0, deltaY=-300)
        self.until(lambda: self.browser.js("app.camera.scale") > scale * 1.5)
        self.browser.drag(pixel, (pixel[0] + 100, pixel[1]))
        self.assertAlmostEqual(self.pixel((5, 5))[0], pixel[0] + 100, delta=2)

    def test_the_panel_sets_the_body_the_rules_the_speed_and_the_crowd(self):
        self.open()
        self.route((2, 5), (18, 5))
        self.set("#radius", 1.6)
        self.expect("#result", "unreachable")
        self.set("#tags select", "allow")
        self.expect("#result", "2 points")
        self.set("#tags select", "as it is")
        self.set("#body-shape", "square")
        self.set("#speed", 0)
        self.set("#radius", 0.5)
        self.expect("#result", "partial")
        self.set("#speed", 8)
        self.expect("#result", "found")
        self.browser.js("document.querySelectorAll('#overlays :not(:checked)[value]')"
                        ".forEach((box) => box.click())")
        self.until(lambda: self.browser.js("app.state.overlays.tiles?.length"))
        self.set("#crowd-size", 3)
        self.on("#release", "it.click()")
        self.expect("#crowd-text", "3 agents, 3 arrived")

    def test_text_from_the_map_stays_text(self):
        self.open(None, "--set", 'profiles."<u>cop".cost.mud=2')
        self.browser.mouse("mouseMoved", self.pixel((10, 5)))
        self.expect("#hover", MARKUP)
        self.expect("#tags", MARKUP)
        self.expect("#map-name", "<b>yard")
        self.expect("#profiles", "<u>cop")
        self.assertIsNone(self.browser.js("document.querySelector('img[src=x], aside b, u')"))


if __name__ == "__main__":
    unittest.main()
