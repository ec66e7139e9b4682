"""Starts `tusk view` on a port of its own, for tests."""

import http.client
import json
import os
import subprocess
import time
from urllib.parse import urlsplit

from command import ON_WINDOWS, ROOT, TUSK, CommandTest

MARKUP = '<img src=x onerror="window.injected=1"></script>&amp;'


def box(x0, y0, x1, y1, **properties):
    ring = [[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]]
    geometry = {"type": "Polygon", "coordinates": [ring]}
    return {"type": "Feature", "properties": properties, "geometry": geometry}


YARD = {
    "type": "FeatureCollection",
    "bbox": [0, 0, 20, 10],
    "features": [box(8, 2, 12, 7, name=MARKUP, tags=[MARKUP])],
}
TOWN = ROOT / "examples/town.geojson"
BRIDGE = ROOT / "examples/bridge.geojson"
STOREYS = ROOT / "examples/storeys.obj"


class ViewerTest(CommandTest):
    def start(self, path=None, *args):
        self.path = path or self.save("&amp;yard.geojson" if ON_WINDOWS else "<b>yard.geojson", json.dumps(YARD))
        self.server = subprocess.Popen(
            [TUSK, "view", self.path, *map(str, args)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env={**os.environ, "TMPDIR": str(self.folder)},
        )
        self.addCleanup(self.server.communicate)
        self.addCleanup(self.server.kill)
        self.url = self.server.stdout.readline().strip()
        self.assertRegex(self.url, r"^http://127\.0\.0\.1:\d+/$")
        self.port = urlsplit(self.url).port

    def stop(self):
        """Ends the server as a user would, and returns its notes."""
        self.server.terminate()
        notes = self.server.communicate(timeout=30)[1]
        self.assertEqual(self.server.returncode, 0, notes)
        return notes

    def http(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        self.addCleanup(connection.close)
        headers = {"Content_Type": "application/json", **headers}
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        response = connection.getresponse()
        response.text = response.read().decode()
        return response

    def call(self, name, status=200, **fields):
        response = self.http("POST", "/api/" + name, json.dumps(fields))
        self.assertEqual(response.status, status, response.text)
        return json.loads(response.text)

    def until(self, get, holds=bool):
        """Calls `get` until what it gives holds, and returns that."""
        deadline = time.monotonic() + 30
        while not holds(value := get()):
            self.assertLess(time.monotonic(), deadline, f"still {value}")
            time.sleep(0.01)
        return value

    def route(self):
        return self.until(lambda: self.call("frame")["route"], lambda r: r and r["settled"])

    def route_after(self, name, **fields):
        self.call(name, **fields)
        return self.route()

    def routed(self, path, *args):
        [found] = self.json_lines("route", path, "--json", *args)
        return found
