"""Uses the page of `tusk view` as a person would, for tests."""

import json
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))

# The tests take these from here.
from viewer import BRIDGE, MARKUP, STOREYS, TOWN, YARD, ViewerTest, box

SIZE = (1000, 640)


class PageTest(ViewerTest):
    Browser = None

    @classmethod
    def setUpClass(cls):
        cls.browser = cls.Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        errors, self.browser.errors = self.browser.errors, []
        self.assertEqual(errors, [])

    def open(self, *args, size=SIZE):
        self.start(*args)
        self.addCleanup(self.browser.go, "about:blank")
        self.load(size)

    def load(self, size=SIZE):
        self.browser.resize(*size)
        self.browser.js("window.app = undefined")
        self.browser.go(self.url)
        self.until_js("window.app?.state.overlays !== undefined")

    def until_js(self, expression):
        def value():
            try:
                return self.browser.js(expression)
            except RuntimeError:  # The page is between two loads.
                return None

        return self.until(value)

    def catch_up(self):
        """Waits until the page has sent all that was done, and has been told the result."""
        for _ in range(2):
            self.browser.js("void (window.last = window.app.state.frame)")
            self.until_js("window.last !== window.app.state.frame")

    # The map. Points are its own.

    def pixel(self, point):
        x, y = self.browser.js(f"window.app.camera.toScreen({list(point)})")
        left, top = self.on("#stage", "[it.offsetLeft, it.offsetTop]")
        return x + left, y + top

    def begin_drag(self, first, *rest):
        self.browser.point(self.pixel(first))
        self.browser.press()
        for point in rest:
            self.browser.point(self.pixel(point))

    def drag(self, *points):
        """With one point, a click."""
        self.begin_drag(*points)
        self.browser.release()

    def use(self, tool, *points):
        self.click(f"#tools [value={tool}]")
        self.drag(*points)

    def set_ends(self, start, goal):
        self.use("route", start)
        self.drag(goal)
        self.expect("#status", "")

    def expect_colour(self, canvas, point, holds):
        at = f"...window.app.camera.toScreen({list(point)})"
        read = f"Array.from(it.getContext('2d').getImageData({at}, 1, 1).data)"
        self.until(lambda: self.on(canvas, read), holds)

    def features(self):
        """The server's. The page has them too by the time that this returns, and has drawn them."""
        features = self.call("map")["features"]
        self.catch_up()
        self.browser.js("void (window.app.camera.tilt > 0 && window.app.solid?.update())")
        return features

    # The controls.

    def on(self, selector, script):
        found = f"document.querySelector({json.dumps(selector)})"
        return self.browser.js(f"((it) => {script})({found})")

    def click(self, selector):
        self.on(selector, "it.scrollIntoView({block: 'nearest'})")
        x, y, width, height = self.on(
            selector, "Object.values(it.getBoundingClientRect().toJSON())"
        )[:4]
        self.browser.point((x + min(width / 2, 12), y + height / 2))
        self.browser.press()
        self.browser.release()

    def type(self, selector, text):
        self.on(selector, "(it.focus(), it.select())")
        for key in str(text) or ["Backspace"]:
            self.browser.key(key)

    def set(self, selector, value):
        """For lists and sliders."""
        tell = "['input', 'change'].forEach((name) => it.dispatchEvent(new Event(name)))"
        self.on(selector, f"{{ it.value = {json.dumps(value)}; {tell}; }}")

    def expect(self, selector, text):
        shown = "it?.checkVisibility() ? it.textContent : null"
        self.until(lambda: self.on(selector, shown), lambda now: now is not None and text in now)

    def expect_route(self, holds):
        """Returns the server's route, once it holds and the page shows it."""
        route = self.until(self.route, holds)
        self.expect("#result", f"length {route['length']:.5g}")
        return route

    def panel(self):
        return self.on(
            "aside", "[...it.querySelectorAll('input, select')].map((f) => [f.value, f.checked])"
        )

    def download(self, button, name):
        file = self.browser.downloads / name
        self.click(button)
        self.until(
            lambda: file.exists() and file.stat().st_size and len(list(file.parent.iterdir())) == 1
        )
        moved = self.save(name, file.read_bytes())
        file.unlink()
        return moved
