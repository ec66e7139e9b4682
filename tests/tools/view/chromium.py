"""Drives headless Chromium over its DevTools pipe, with nothing but the standard library."""

import base64
import json
import os
import select
import shutil
import subprocess
import tempfile
from pathlib import Path

FLAGS = """--headless --disable-gpu --enable-unsafe-swiftshader
    --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe""".split()
KEY_CODES = {"Backspace": 8, "Enter": 13, "Escape": 27, "Delete": 46}
MODIFIERS = {"Control": 2, "Shift": 8}


class Chromium:
    """The program is $CHROMIUM, or `chromium` on the PATH."""

    def __init__(self):
        self.errors = []  # What the page has thrown, and what the browser has refused it.
        self._profile = tempfile.mkdtemp()
        self.downloads = Path(self._profile, "downloads")
        self._pointer = {"x": 0, "y": 0, "button": "none"}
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
        self.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))
        self.new_window()

    def new_window(self):
        """Opens one and switches to it."""
        self._session = {}
        target = self.send("Target.createTarget", url="about:blank", newWindow=True)
        self._session = self.send("Target.attachToTarget", **target, flatten=True)
        self.send("Runtime.enable")
        self.send("Log.enable")

    def window(self):
        return self._session

    def switch_to(self, window):
        self._session = window

    def close_window(self):
        self.send("Page.close")

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.send("Emulation.setDeviceMetricsOverride", **size)

    def go(self, url):
        self.send("Page.navigate", url=url)

    def screenshot(self):
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])

    def close(self):
        self._process.terminate()
        self._process.communicate()
        shutil.rmtree(self._profile, ignore_errors=True)

    def send(self, method, **params):
        self._count += 1
        command = {"id": self._count, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(command).encode() + b"\0")
        while (message := self._read()).get("id") != self._count:
            entry = message.get("params", {}).get("entry", {})
            logged = entry.get("level") == "error" and entry["source"] != "network"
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

    def _mouse(self, kind, **more):
        self.send("Input.dispatchMouseEvent", type=kind, **self._pointer, **more)

    def point(self, pixel):
        self._pointer.update(x=pixel[0], y=pixel[1])
        self._mouse("mouseMoved")

    def press(self):
        self._pointer["button"] = "left"
        self._mouse("mousePressed", clickCount=1)

    def release(self):
        self._mouse("mouseReleased", clickCount=1)
        self._pointer["button"] = "none"

    def wheel(self, pixels):
        self._mouse("mouseWheel", deltaX=0, deltaY=pixels)

    def key(self, *chord):
        """Modifiers, then a letter or the name of a key."""
        *held, key = chord
        event = {"key": key, "modifiers": sum(MODIFIERS[name] for name in held)}
        if key in KEY_CODES:
            event["windowsVirtualKeyCode"] = KEY_CODES[key]
        elif not held:
            event["text"] = key
        self.send("Input.dispatchKeyEvent", type="keyDown", **event)
