"""Starts `tusk view` on a port of its own, for tests."""

import http.client
import json
import subprocess
import time
from urllib.parse import urlsplit

from command import TUSK, CommandTest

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


class ViewerTest(CommandTest):
    def start(self, path=None, *args):
        path = path or self.save("<b>yard.geojson", json.dumps(YARD))
        server = subprocess.Popen(
            [TUSK, "view", path, *args], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        self.url = server.stdout.readline().strip()
        self.assertRegex(self.url, r"^http://127\.0\.0\.1:\d+/$")
        self.port = urlsplit(self.url).port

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
