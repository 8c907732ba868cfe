"""Starts WebKit and Firefox through Selenium, since Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

_MINIBROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
PROGRAMS = {
    "webkit": (shutil.which("WebKitWebDriver"), _MINIBROWSER, shutil.which("Xvfb")),
    "firefox": (shutil.which("geckodriver"), shutil.which("firefox-esr") or shutil.which("firefox")),
}


@contextmanager
def webkit(folder):
    driver, browser, xvfb = PROGRAMS["webkit"]
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            settings = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(folder)}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(browser)
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(driver, env=os.environ | settings)
            with webdriver.WebKitGTK(options, service) as window:
                yield window
        finally:
            screen.terminate()


@contextmanager
def firefox(folder):
    driver, browser = PROGRAMS["firefox"]
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("--headless")
    # Nothing but loopback is looked up.
    options.set_preference("network.dns.disabled", True)
    service = webdriver.FirefoxService(driver, env=os.environ | {"HOME": str(folder)})
    with webdriver.Firefox(options, service) as window:
        yield window
