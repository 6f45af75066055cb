"""Just enough of the WebDriver protocol to drive headless Chromium."""

import base64
import json
import os
import re
import subprocess
import time
import urllib.request
from pathlib import Path
from typing import Any

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update"]
PATIENCE_SECONDS = 60


class Browser:
    def __init__(self, phone: tuple[int, int] | None = None) -> None:
        flags = FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else [])
        options: dict[str, Any] = {"args": [*flags, "--window-size=1280,800"]}
        if phone:
            metrics = {"width": phone[0], "height": phone[1], "pixelRatio": 3, "touch": True}
            options["mobileEmulation"] = {"deviceMetrics": metrics}
        self.capabilities = {"goog:chromeOptions": options}

    def __enter__(self) -> "Browser":
        self.driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
        try:
            self.url = f"http://127.0.0.1:{self.read_port()}/session"
            session = self.send("", {"capabilities": {"alwaysMatch": self.capabilities}})
        except BaseException:
            self.stop_driver()
            raise
        self.url += "/" + session["sessionId"]
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.send("", method="DELETE")
        finally:
            self.stop_driver()

    def read_port(self) -> str:
        for line in self.driver.stdout or []:
            if started := re.search(r"successfully on port (\d+)", line):
                return started[1]
        raise RuntimeError("chromedriver did not start")

    def stop_driver(self) -> None:
        with self.driver:
            self.driver.terminate()

    def send(self, path: str, body: object = None, method: str | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, method=method)
        without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with without_proxy.open(request, timeout=2 * PATIENCE_SECONDS) as response:
            return json.load(response)["value"]

    def open(self, page: Path) -> None:
        self.send("/url", {"url": page.as_uri()})

    def evaluate(self, expression: str, *arguments: object) -> Any:
        """A promise is waited for."""
        return self.send("/execute/sync", {"script": f"return {expression}", "args": arguments})

    def wait_for(self, expression: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.evaluate(expression):
            if time.monotonic() > deadline:
                raise AssertionError(f"never true: {expression}")
            time.sleep(0.05)

    def press(self, key: str) -> None:
        steps = [{"type": "keyDown", "value": key}, {"type": "keyUp", "value": key}]
        self.send("/actions", {"actions": [{"type": "key", "id": "keys", "actions": steps}]})

    def tap(self, element: str, across: float, down: float) -> None:
        """Touches a point of the element, given from 0 to 1 each way."""
        box = self.evaluate("document.getElementById(arguments[0]).getBoundingClientRect()", element)
        x, y = round(box["x"] + across * box["width"]), round(box["y"] + down * box["height"])
        steps = [{"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0},
                 {"type": "pointerUp", "button": 0}]
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}}
        self.send("/actions", {"actions": [{**finger, "actions": steps}]})

    def screenshot(self) -> bytes:
        return base64.b64decode(self.send("/screenshot"))
