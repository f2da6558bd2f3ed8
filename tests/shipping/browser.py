"""Serves a folder on loopback, and drives headless Chromium through its debugging pipe."""
import base64
import fcntl
import functools
import http.server
import json
import os
import subprocess
import tempfile
import threading

from common import wait_for

FLAGS = ["--headless", "--remote-debugging-pipe", "--no-first-run", "--disable-quic", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--window-size=1280,860",
         "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required"]
KEY_CODES = {"Enter": 13, "Escape": 27, "Space": 32, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}


class Files(http.server.SimpleHTTPRequestHandler):
    """The plainest of hosts: it knows neither the type of a .wasm file nor any special header."""

    def guess_type(self, path):
        return "application/octet-stream" if path.endswith(".wasm") else super().guess_type(path)

    def log_message(self, *arguments):
        pass


class Browser:
    def __init__(self, folder):
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Files, directory=str(folder)))
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._start()
        self.last_id, self.session, self.received = 0, None, b""
        self.console, self.errors = [], []
        self.tab = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=self.tab, flatten=True)["sessionId"]
        for domain in ("Page", "Runtime", "Log"):
            self.call(f"{domain}.enable")

    def _start(self):
        """It reads commands from descriptor 3, and answers on 4."""
        (commands, self.commands), (self.answers, answers) = os.pipe(), os.pipe()
        theirs = [fcntl.fcntl(end, fcntl.F_DUPFD, 10) for end in (commands, answers)]
        flags = FLAGS + [f"--user-data-dir={self.profile.name}"] + (["--no-sandbox"] if os.geteuid() == 0 else [])
        self.process = subprocess.Popen(["bash", "-c", 'exec chromium "$@" 3<&{} 4>&{}'.format(*theirs), "chromium", *flags],
                                        pass_fds=theirs, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        for end in (commands, answers, *theirs):
            os.close(end)

    def close(self):
        os.close(self.commands)  # That ends it.
        os.close(self.answers)
        try:
            self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.process.kill()
        self.server.shutdown()
        self.server.server_close()
        self.profile.cleanup()

    def _note(self, method, event):
        if method == "Runtime.consoleAPICalled":
            text = " ".join(str(word.get("value", word.get("description"))) for word in event["args"])
            (self.errors if event["type"] == "error" else self.console).append(text)
        elif method == "Runtime.exceptionThrown":
            self.errors.append(event["exceptionDetails"].get("exception", {}).get("description", str(event)))
        elif method == "Log.entryAdded":
            is_error = event["entry"]["level"] == "error" or "GL_INVALID" in event["entry"]["text"] or "WebGL:" in event["entry"]["text"]
            (self.errors if is_error else self.console).append(event["entry"]["text"])

    def call(self, method, **parameters):
        self.last_id += 1
        session = {"sessionId": self.session} if self.session and not method.startswith("Target.") else {}
        os.write(self.commands, json.dumps({"id": self.last_id, "method": method, "params": parameters, **session}).encode() + b"\0")
        while True:
            while b"\0" not in self.received:
                more = os.read(self.answers, 1 << 20)
                assert more, "Chromium has ended"
                self.received += more
            text, self.received = self.received.split(b"\0", 1)
            message = json.loads(text)
            if message.get("id") == self.last_id:
                assert "error" not in message, f"{method}: {message}"
                return message["result"]
            self._note(message.get("method"), message.get("params"))

    def ask(self, expression):
        result = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in result, result
        return result["result"].get("value")

    def wait(self, expression, seconds=60):
        try:
            return wait_for(expression, lambda: self.ask(expression), seconds)
        except AssertionError as failure:
            raise AssertionError(f"{failure}\n{self.errors}\n{self.console[-10:]}") from None

    def before_each_page(self, script):
        self.call("Page.addScriptToEvaluateOnNewDocument", source=script)

    def open(self, path):
        """Returns once the game has begun, or has failed to."""
        self.ask("window.isOld = true")
        self.call("Page.navigate", url=f"http://127.0.0.1:{self.server.server_port}/{path}")
        self.wait("!window.isOld && (document.getElementById('notice')?.hidden || document.getElementById('bar')?.hidden)")

    def frames(self, count):
        self.ask(f"(async () => {{ for (let i = 0; i < {count}; i++) await new Promise(requestAnimationFrame); }})()")

    def key(self, code, down):
        number = KEY_CODES.get(code) or ord(code[-1])
        self.call("Input.dispatchKeyEvent", type="rawKeyDown" if down else "keyUp", code=code, key=code, windowsVirtualKeyCode=number)

    def tap(self, code):
        self.key(code, True)
        self.frames(2)
        self.key(code, False)
        self.frames(2)

    def click(self, x, y):
        for kind in ("mouseMoved", "mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="none" if kind == "mouseMoved" else "left", clickCount=1)

    def touch(self, *points):
        self.call("Input.dispatchTouchEvent", type="touchStart" if points else "touchEnd",
                  touchPoints=[{"x": x, "y": y} for x, y in points])

    def place_of(self, selector, across=0.5, down=0.5):
        box = self.ask(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")
        return box["x"] + box["width"] * across, box["y"] + box["height"] * down

    def read(self, path):
        """A file of the game's own, in the page."""
        return self.ask(f"engine.FS.readFile({json.dumps(path)}, {{ encoding: 'utf8' }})")

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
