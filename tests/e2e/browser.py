"""Headless Chromium, driven over the pipe of its DevTools protocol."""

import base64
import json
import os
import select
import shutil
import subprocess
import tempfile
from pathlib import Path

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-extensions", "--disable-dev-shm-usage",
         "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe"]
PATIENCE = 120
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}


class Browser:
    """One tab. `errors` collects what its scripts throw or its policy blocks, and `requests` what it fetches."""

    def __init__(self, width=1280, height=900):
        self.home = tempfile.TemporaryDirectory(prefix="rtldsig-browser-", ignore_cleanup_errors=True)
        flags = [*FLAGS, f"--user-data-dir={self.home.name}", *["--no-sandbox"] * (os.geteuid() == 0)]
        # Chromium reads commands from descriptor 3, and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh", CHROMIUM, *flags, "about:blank"], bufsize=0,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env={**os.environ, "HOME": self.home.name})
        self.unread, self.serial, self.session = b"", 0, {}
        self.errors, self.requests, self.loads = [], [], 0
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in "Page", "Runtime", "Log", "Network":
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(width, height)

    def close(self):
        self.process.stdin.close()
        self.process.wait(PATIENCE)
        self.process.stdout.close()
        self.home.cleanup()

    def receive(self):
        while b"\0" not in self.unread:
            more = select.select([self.process.stdout], [], [], PATIENCE)[0] and self.process.stdout.read(1 << 20)
            assert more, "Chromium does not answer"
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        event, details = message.get("method"), message.get("params")
        if event == "Runtime.exceptionThrown" or event == "Log.entryAdded" and details["entry"]["level"] == "error":
            self.errors.append(details)
        if event == "Network.requestWillBeSent":
            self.requests.append(details["request"]["url"])
        self.loads += event == "Page.loadEventFired"
        return message

    def call(self, method, **parameters):
        self.serial += 1
        self.process.stdin.write(json.dumps({"id": self.serial, "method": method, "params": parameters, **self.session}).encode() + b"\0")
        while (message := self.receive()).get("id") != self.serial:
            pass
        assert "error" not in message, message
        return message["result"]

    def value(self, expression):
        result = self.call("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in result, result
        return result["result"].get("value")

    def settle(self):
        """Waits until the page has drawn what its address asks for."""
        self.value("""(async () => {
            do await new Promise(requestAnimationFrame); while (document.body.dataset.shows !== location.hash);
        })()""")

    def navigate(self, url):
        loads = self.loads
        if "loaderId" in self.call("Page.navigate", url=url):
            while self.loads == loads:
                self.receive()

    def open(self, path, fragment=""):
        self.navigate("about:blank")
        self.navigate(Path(path).resolve(strict=True).as_uri() + fragment)
        self.settle()

    def back(self):
        self.value("new Promise(done => { addEventListener('hashchange', done, {once: true}); history.back(); }).then(() => 0)")
        self.settle()

    def texts(self, selector):
        return self.value(f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.textContent)")

    def text(self, selector):
        return "\n".join(self.texts(selector))

    def rows(self, selector):
        """The cells of a table's body."""
        return self.value(f"[...document.querySelectorAll({json.dumps(selector + ' tbody tr')})].map(row => [...row.cells].map(e => e.textContent))")

    @staticmethod
    def element(selector, text=""):
        return f"[...document.querySelectorAll({json.dumps(selector)})].find(e => e.textContent.startsWith({json.dumps(text)}))"

    def click(self, selector, text=""):
        """With the mouse, on the first such element that starts with the text."""
        x, y = self.value(f"""(e => {{
            e.scrollIntoView({{block: "nearest"}});
            const box = e.getBoundingClientRect();
            return [box.x + Math.min(box.width / 2, 8), box.y + box.height / 2];
        }})({self.element(selector, text)})""")
        for kind in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
        self.settle()

    def press(self, *keys):
        for key in keys:
            text = "\r" if key == "Enter" else key if len(key) == 1 else ""
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key, text=text, windowsVirtualKeyCode=KEY_CODES.get(key, 0))
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=KEY_CODES.get(key, 0))
            self.settle()

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def prefer(self, scheme):
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
