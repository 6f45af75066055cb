"""Starts Chromium, Firefox and WebKit under Selenium, with their own use of the network turned off."""

import os
import shutil
import subprocess
import unittest
from collections.abc import Iterator
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromiumService
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.webkitgtk.options import Options as WebKitOptions
from selenium.webdriver.webkitgtk.service import Service as WebKitService

WIDTH, HEIGHT = 1000, 800
PHONE = {"width": 390, "height": 844, "pixelRatio": 3, "touch": True}

CHROMIUM_FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
                  "--disable-background-networking", "--disable-component-update",
                  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                  f"--window-size={WIDTH},{HEIGHT}"]
FIREFOX_PREFERENCES = {"network.dns.disabled": True, "network.captive-portal-service.enabled": False,
                       "network.connectivity-service.enabled": False}


def program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise FileNotFoundError(f"there is no {name}; run scripts/install-packages ci")
    return path


def chromium(phone: bool = False) -> WebDriver:
    options = webdriver.ChromeOptions()
    for flag in CHROMIUM_FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    if phone:
        # With that cache, imitated touches stop at the first navigation after two fingers.
        options.add_argument("--disable-features=BackForwardCache")
        options.add_experimental_option("mobileEmulation", {"deviceMetrics": PHONE})
    return webdriver.Chrome(options=options, service=ChromiumService(program("chromedriver")))


def firefox() -> WebDriver:
    if not shutil.which("geckodriver") and not shutil.which("micromamba"):
        raise unittest.SkipTest("Debian has no geckodriver; put it or micromamba on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    for flag in ["--headless", f"--width={WIDTH}", f"--height={HEIGHT}"]:
        options.add_argument(flag)
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    service = FirefoxService(program("geckodriver"), log_path=os.devnull)
    return webdriver.Firefox(options=options, service=service)


@contextmanager
def virtual_display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()


@contextmanager
def webkit() -> Iterator[WebDriver]:
    """It has no headless mode."""
    options = WebKitOptions()
    options.capabilities.pop("platform", None)  # Selenium warns about its own default.
    with virtual_display() as display:
        service = WebKitService(program("WebKitWebDriver"), log_path=os.devnull)
        service.env = {**os.environ, "DISPLAY": display, "GDK_BACKEND": "x11"}
        service.start()
        try:
            with webdriver.Remote(service.service_url, options=options) as driver:
                yield driver
        finally:
            service.stop()
