"""Firefox and WebKit over WebDriver, behind the few calls of Playwright's page that our gestures use."""

import os
import subprocess
from contextlib import ExitStack, contextmanager

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from support.browser import DESKTOP, PAGE_MODULE, PATIENCE_MS, PRESS_CLOCK
from support.programs import require
from support.server import wait_for

ENGINES = ("firefox", "webkit")

_WATCH_ERRORS = """{
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(`${event.reason} ${event.reason.stack}`));
}"""
_EVALUATE = """const done = arguments[1];
    Promise.resolve().then(() => (FUNCTION)(arguments[0]))
        .then((value) => done({ value }), (error) => done({ error: `${error}` }));"""
_BOXES = """([selector, text]) => [...document.querySelectorAll(selector)]
    .filter((element) => element.textContent.includes(text))
    .map((element) => element.getBoundingClientRect().toJSON())"""


def _firefox(stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = str(require("firefox"))
    options.add_argument("-headless")
    preferences = {"intl.accept_languages": "en-GB", "ui.prefersReducedMotion": 1, "network.proxy.type": 0}
    for name, value in (preferences | {"dom.ipc.processPrelaunch.enabled": False}).items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(str(require("geckodriver"))))


def _webkit(stack):
    """WebKitGTK has no headless mode, so it gets a display of its own."""
    command = [require("xvfb"), "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp"]
    display = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(display.terminate)
    variables = {
        "DISPLAY": f":{display.stdout.readline().strip()}",
        "LC_ALL": "C.UTF-8",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        "NO_AT_BRIDGE": "1",
    }
    service = WebKitService(str(require("webkit")), env=os.environ | variables)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@contextmanager
def other_browser(engine, url):
    """A page in one of `ENGINES`, whose addresses are relative to `url`."""
    with ExitStack() as stack:
        driver = {"firefox": _firefox, "webkit": _webkit}[engine](stack)
        stack.callback(driver.quit)
        driver.set_script_timeout(PATIENCE_MS / 1000)
        driver.set_window_size(*DESKTOP)
        yield Page(driver, url.rstrip("/") + "/")


class Page:
    def __init__(self, driver, base_url):
        self.driver = driver
        self.base_url = base_url
        self.mouse = Mouse(driver)

    @property
    def url(self):
        return self.driver.current_url

    def goto(self, address):
        self.driver.get(address if "://" in address else self.base_url + address)
        self._prepare()

    def reload(self):
        self.driver.refresh()
        self._prepare()

    def _prepare(self):
        self.evaluate(f"() => {{ if (!window.errors) {{ {_WATCH_ERRORS} {PRESS_CLOCK} {PAGE_MODULE} }} }}")

    def evaluate(self, function, argument=None):
        answer = self.driver.execute_async_script(_EVALUATE.replace("FUNCTION", function), argument)
        assert "error" not in answer, answer["error"]
        return answer.get("value")

    def errors(self):
        """What the page has thrown since it was loaded."""
        return self.evaluate("() => window.errors ?? []")

    def locator(self, selector, has_text=""):
        return Locator(self, selector, has_text)

    def wait_for_selector(self, selector, state="visible"):
        self.locator(selector).wait_for(state)

    def get_attribute(self, selector, name):
        self.wait_for_selector(selector, "attached")
        return self.evaluate(
            "([at, name]) => document.querySelector(at).getAttribute(name)", [selector, name]
        )


class Locator:
    """The first element on show that matches a CSS selector and holds some text."""

    def __init__(self, page, selector, text):
        self._page = page
        self._query = [selector, text]
        self.first = self

    def _boxes(self):
        return self._page.evaluate(_BOXES, self._query)

    def count(self):
        return len(self._boxes())

    def wait_for(self, state="visible"):
        condition = {
            "attached": self.count,
            "detached": lambda: not self.count(),
            "visible": lambda: next((box for box in self._boxes() if box["width"] and box["height"]), None),
        }[state]
        try:
            return wait_for(condition, PATIENCE_MS / 1000)
        except AssertionError:
            shown = self._page.evaluate("() => [document.body.innerText, window.errors]")
            raise AssertionError(f"{self._query} was never {state}. The page: {shown}") from None

    def bounding_box(self):
        """Once it has stopped moving."""
        boxes = [None, self.wait_for()]
        while boxes[-1] != boxes[-2]:
            self._page.evaluate("() => new Promise(requestAnimationFrame)")
            boxes.append(self.wait_for())
        return boxes[-1]

    def click(self):
        box = self.bounding_box()
        self._page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


class Mouse:
    def __init__(self, driver):
        self._driver = driver

    def _perform(self, act):
        actions = ActionBuilder(self._driver, duration=0)
        act(actions.pointer_action)
        actions.perform()

    def move(self, x, y):
        self._perform(lambda pointer: pointer.move_to_location(round(x), round(y)))

    def down(self):
        self._perform(lambda pointer: pointer.pointer_down())

    def up(self):
        self._perform(lambda pointer: pointer.pointer_up())

    def click(self, x, y):
        self._perform(
            lambda pointer: pointer.move_to_location(round(x), round(y)).pointer_down().pointer_up()
        )
