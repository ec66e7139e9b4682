"""Drives headless Chromium over its DevTools pipe, with nothing but the standard library."""

import json
import os
import select
import shutil
import subprocess
import tempfile

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe""".split()


class Chromium:
    """One tab. The program is $CHROMIUM, or `chromium` on the PATH."""

    def __init__(self, width, height):
        self.errors = []  # What the page has thrown, and what the browser has refused it.
        self._profile = tempfile.mkdtemp()
        self._unread = b""
        self._count = 0
        self._session = {}
        flags = [*FLAGS, f"--user-data-dir={self._profile}"]
        flags.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        # It reads commands from descriptor 3, and answers on 4.
        script = 'exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
        self._process = subprocess.Popen(
            ["sh", "-c", script, os.environ.get("CHROMIUM", "chromium"), *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", **target, flatten=True)
        self.send("Runtime.enable")
        self.send("Log.enable")
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.send("Emulation.setDeviceMetricsOverride", **size)

    def close(self):
        self._process.terminate()
        self._process.communicate()
        shutil.rmtree(self._profile, ignore_errors=True)

    def send(self, method, **params):
        self._count += 1
        command = {"id": self._count, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(command).encode() + b"\0")
        while (message := self._read()).get("id") != self._count:
            logged = message.get("params", {}).get("entry", {}).get("level") == "error"
            if logged or message.get("method") == "Runtime.exceptionThrown":
                self.errors.append(message["params"])
        if "error" in message:
            raise RuntimeError(message["error"])
        return message["result"]

    def _read(self):
        pipe = self._process.stdout
        while b"\0" not in self._unread:
            if not select.select([pipe], [], [], 60)[0] or not (more := pipe.read(1 << 20)):
                raise RuntimeError("Chromium does not answer; is it installed?")
            self._unread += more
        message, self._unread = self._unread.split(b"\0", 1)
        return json.loads(message)

    def js(self, expression):
        answer = self.send(
            "Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True
        )
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["exceptionDetails"])
        return answer["result"].get("value")

    def mouse(self, kind, pixel, **more):
        self.send("Input.dispatchMouseEvent", type=kind, x=pixel[0], y=pixel[1], **more)

    def drag(self, *pixels):
        """With one pixel, a click."""
        self.mouse("mouseMoved", pixels[0])
        self.mouse("mousePressed", pixels[0], button="left", clickCount=1)
        for pixel in pixels[1:]:
            self.mouse("mouseMoved", pixel, button="left", buttons=1)
        self.mouse("mouseReleased", pixels[-1], button="left", clickCount=1)

    def key(self, key):
        self.send("Input.dispatchKeyEvent", type="keyDown", key=key)
