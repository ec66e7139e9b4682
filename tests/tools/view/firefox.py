"""Drives headless Firefox over Marionette, its WebDriver protocol, with the standard library."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

PREFERENCES = {
    "marionette.port": 0,  # Any free one, which it writes into the profile.
    "network.dns.disabled": True,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
}
KEYS = {"Backspace": 0xE003, "Enter": 0xE007, "Shift": 0xE008, "Control": 0xE009}
KEYS |= {"Escape": 0xE00C, "Delete": 0xE017}


class Firefox:
    """As Chromium, with one window. The program is $FIREFOX, or `firefox-esr` on the PATH."""

    def __init__(self):
        self.errors = []  # Marionette does not report them.
        self._profile = Path(tempfile.mkdtemp())
        self.downloads = self._profile / "downloads"
        self.downloads.mkdir()
        preferences = {**PREFERENCES, "browser.download.dir": str(self.downloads)}
        lines = [f'user_pref("{key}", {json.dumps(value)});' for key, value in preferences.items()]
        (self._profile / "user.js").write_text("\n".join(lines))
        program = os.environ.get("FIREFOX", "firefox-esr")
        self._process = subprocess.Popen(
            [program, "--headless", "--marionette", "--no-remote", "--profile", self._profile],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "HOME": str(self._profile)},
        )
        self._socket = socket.create_connection(("127.0.0.1", self._wait_for_port()), timeout=60)
        self._answers = self._socket.makefile("rb")
        self._read()  # Its greeting.
        self.send("NewSession")

    def _wait_for_port(self):
        file, deadline = self._profile / "MarionetteActivePort", time.monotonic() + 60
        while not (file.exists() and file.read_text()):
            if self._process.poll() is not None or time.monotonic() > deadline:
                self._process.kill()
                raise RuntimeError("Firefox does not start")
            time.sleep(0.05)
        return int(file.read_text())

    def close(self):
        self._answers.close()
        self._socket.close()
        self._process.terminate()
        self._process.wait()
        shutil.rmtree(self._profile, ignore_errors=True)

    def send(self, command, **params):
        message = json.dumps([0, 1, "WebDriver:" + command, params]).encode()
        self._socket.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = self._read()
        if error:
            raise RuntimeError(error["message"])
        return result

    def _read(self):
        length = b""
        while (digit := self._answers.read(1)).isdigit():
            length += digit
        return json.loads(self._answers.read(int(length)))

    def resize(self, width, height):
        frame = self.js("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.send("SetWindowRect", width=width + frame[0], height=height + frame[1])

    def go(self, url):
        self.send("Navigate", url=url)

    def js(self, expression):
        return self.send("ExecuteScript", script=f"return {expression}", args=[])["value"]

    def _act(self, kind, *actions):
        self.send("PerformActions", actions=[{"type": kind, "id": kind, "actions": actions}])

    def point(self, pixel):
        self._pixel = {"x": round(pixel[0]), "y": round(pixel[1])}
        self._act("pointer", {"type": "pointerMove", **self._pixel})

    def press(self):
        self._act("pointer", {"type": "pointerDown", "button": 0})

    def release(self):
        self._act("pointer", {"type": "pointerUp", "button": 0})

    def wheel(self, pixels):
        self._act("wheel", {"type": "scroll", **self._pixel, "deltaX": 0, "deltaY": pixels})

    def key(self, *chord):
        values = [chr(KEYS[key]) if key in KEYS else key for key in chord]
        down = [{"type": "keyDown", "value": value} for value in values]
        self._act("key", *down, *({"type": "keyUp", "value": value} for value in values[::-1]))
