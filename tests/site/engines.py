"""Firefox and WebKit, which Playwright can't drive here, behind the same few calls."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, Request, build_opener

from marionette_driver.marionette import Marionette

from tests.conftest import missing

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's name for one
# Calls a function, which may be async, and hands back its result.
CALL = """const given = [...arguments], done = given.pop();
Promise.resolve(({})(...given)).then(done, (error) => done(`${{error}}`));"""
QUICKER = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # Xvfb has no graphics card
    "JSC_useOMGJIT": "0",  # optimising Python takes longer than a few cells do
}


def spare_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or missing(f"No {names[0]} on PATH. `.ci/run` says how to get it.")


class Firefox:
    def __init__(self, driver):
        self.driver, self.go = driver, driver.navigate

    def call(self, function, *arguments):
        script = CALL.format(function)
        return self.driver.execute_async_script(script, arguments, sandbox=None)

    def click(self, element):
        element.click()

    def type(self, element, keys):
        element.send_keys(keys)


@contextmanager
def firefox(folder):
    driver = Marionette(
        port=spare_port(),
        bin=program("firefox-esr", "firefox"),
        headless=True,
        prefs={"javascript.options.wasm_optimizingjit": False},  # as for WebKit
        workspace=str(folder),
        gecko_log=str(folder / "log"),
    )
    driver.start_session({"timeouts": {"script": 120_000}})
    driver.set_window_rect(width=1280, height=1000)
    yield Firefox(driver)
    instance, profile = driver.instance, driver.instance.profile
    driver.cleanup()
    # Or they tidy up again, noisily, as Python exits.
    profile.restore = instance.profile.restore = False


class WebKit:
    def __init__(self, port):
        self.address = f"http://127.0.0.1:{port}/session"
        wanted = {"alwaysMatch": {"timeouts": {"script": 120_000}}}
        self.address += "/" + self.post("", capabilities=wanted)["sessionId"]

    def post(self, path, **body):
        request = Request(self.address + path, json.dumps(body).encode())
        with build_opener(ProxyHandler({})).open(request, timeout=180) as reply:
            return json.load(reply)["value"]

    def go(self, url):
        self.post("/url", url=url)

    def call(self, function, *arguments):
        return self.post("/execute/async", script=CALL.format(function), args=arguments)

    def click(self, element):
        self.post(f"/element/{element[ELEMENT]}/click")

    def type(self, element, keys):
        self.post(f"/element/{element[ELEMENT]}/value", text=keys)


@contextmanager
def webkit(folder):
    port = spare_port()
    screen = [program("xvfb-run"), "-a", "-s", "-screen 0 1280x1000x24"]
    with (folder / "log").open("w") as log:
        driver = subprocess.Popen(
            [*screen, program("WebKitWebDriver"), f"--port={port}"],
            stdout=log,
            stderr=log,
            start_new_session=True,
            env=os.environ | QUICKER,
        )
    try:
        for _ in range(600):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield WebKit(port)
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait()
