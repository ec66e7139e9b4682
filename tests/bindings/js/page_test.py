"""The package in Chromium. `check` runs this in the folder where it has installed the package."""

import functools
import http.server
import subprocess
import sys
import threading
import time
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "tools/view"))
from chromium import Chromium

# The share of the crowd's blue that lies in the right half of the canvas, and the colour at a point.
SHARE_ON_THE_RIGHT = """{
  const {width, height} = document.querySelector('canvas');
  const {data} = document.querySelector('canvas').getContext('2d').getImageData(0, 0, width, height);
  const sides = [0, 0];
  for (let i = 0; i < width * height; i++) if (data[4 * i + 2] == 0xc0) sides[+(i % width > width / 2)]++;
  sides[1] / (sides[0] + sides[1]) }"""
COLOUR_AT = "[...document.querySelector('canvas').getContext('2d').getImageData(%d, %d, 1, 1).data]"
OUTPUT = "document.querySelector('output')?.textContent"


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Page(unittest.TestCase):
    def setUp(self):
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory="."))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.browser = Chromium()
        self.addCleanup(self.browser.close)
        self.browser.resize(1000, 700)
        address = f"http://127.0.0.1:{server.server_port}/node_modules/tusk-pathfinding/demo/"
        self.browser.go(address)
        self.wait_for(f"{OUTPUT}?.endsWith('have arrived')")

    def tearDown(self):
        self.assertEqual(self.browser.errors, [])

    def wait_for(self, condition):
        deadline = time.monotonic() + 120
        while not self.browser.js(condition):
            self.assertLess(time.monotonic(), deadline, f"{self.browser.js(OUTPUT)} {self.browser.errors}")
            time.sleep(0.2)

    def click(self, x, y, **more):
        """At a point of the map, which is 96 wide."""
        box = self.browser.js("document.querySelector('canvas').getBoundingClientRect().toJSON()")
        pixel = {"x": box["x"] + x * box["width"] / 96, "y": box["y"] + y * box["width"] / 96}
        for kind in ("mousePressed", "mouseReleased"):
            self.browser.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **pixel, **more)

    def test_the_crowd_crosses_the_map_and_takes_orders(self):
        self.assertFalse(self.browser.js("crossOriginIsolated"))
        self.assertEqual(self.browser.js(SHARE_ON_THE_RIGHT), 0)
        self.click(44, 18, modifiers=8)  # With Shift.
        self.wait_for(f"{COLOUR_AT % (44 * 20, 18 * 20)}[3] == 255")
        self.wait_for(f"{OUTPUT}.startsWith('200 of 200')")
        self.assertEqual(self.browser.js(SHARE_ON_THE_RIGHT), 1)
        self.click(10, 27)
        self.wait_for(f"{OUTPUT}.startsWith('0 of 200')")

    def test_a_lockstep_game_has_the_same_bits_as_under_node(self):
        play = "import('%s/lockstep_game.js').then((game) => game.play())"
        under_node = subprocess.check_output(["node", "-e", f"{play % '.'}.then(console.log)"], text=True)
        self.assertEqual(self.browser.js(play % ""), under_node.strip())


if __name__ == "__main__":
    unittest.main()
