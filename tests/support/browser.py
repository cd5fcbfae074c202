"""Real Chromium on our pages: windows of each size, tables to open in them, and checks of what they show."""

import json
import os
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from support.programs import require

PHONE = (360, 740)
SIDEWAYS = (740, 360)
DESKTOP = (1280, 800)
PROJECTOR = (1920, 1080)
# Long, for a busy machine. Set FILDEFER_TEST_PATIENCE, in seconds, to see a failure sooner.
PATIENCE_MS = 1000 * int(os.environ.get("FILDEFER_TEST_PATIENCE", 60))
# With FILDEFER_TEST_HOST=site, tests/browser runs on the static site, and skips what needs a server.
IS_ON_SITE = os.environ.get("FILDEFER_TEST_HOST") == "site"
needs_server = pytest.mark.skipif(IS_ON_SITE, reason="needs a server")
NO_BOT_PAUSE = """try { localStorage["fildefer.bot_pace"] ??= '{"format": 1, "value": 0}' } catch {}"""
# Resolves to this machine without being "localhost", so pages get none of a secure context's APIs.
SCHOOL_HOST = "salle.test"

_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {SCHOOL_HOST} 127.0.0.1",
]
_LOCALES = {"en": "en-GB", "fr": "fr-FR"}

# The page drops a second press that comes too soon in the same place. A test presses faster than a person,
# at a speed that depends on the machine, so each press is stamped `pressGap` ms after the last release.
PRESS_CLOCK = """{
    const real = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
    let shift = 0;
    let releasedAt = 0;
    for (const [kind, name] of [[PointerEvent, "pointer"], [KeyboardEvent, "key"]]) {
        Object.defineProperty(kind.prototype, "timeStamp", { get() { return real.call(this) + shift; } });
        addEventListener(`${name}down`, (event) => {
            shift += releasedAt + (window.pressGap ?? 1000) - event.timeStamp;
        }, true);
        addEventListener(`${name}up`, (event) => { releasedAt = event.timeStamp; }, true);
    }
}"""

# Tests reach the pages' modules by this alone, on either host: "lib/api.js", or "pin/pages/scene.js".
PAGE_MODULE = """window.pageModule = (path) => {
    const entry = document.querySelector("script[type=module][src]").src;
    return import(new URL(path.includes("/pages/") ? `../${path}` : path, entry));
}"""

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    path = require("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


class Windows:
    """Opens pages, each as another person's device, and collects every error in their consoles."""

    def __init__(self, browser, url):
        self._browser = browser
        self._url = url
        self._contexts = []
        self._errors = []
        self._expected = []

    def __call__(self, size=DESKTOP, touch=False, lang="en", dark=False, motion=False, url=None, **options):
        context = self._browser.new_context(
            base_url=(url or self._url).rstrip("/") + "/",
            viewport={"width": size[0], "height": size[1]},
            has_touch=touch,
            is_mobile=touch,
            locale=_LOCALES.get(lang, lang),
            color_scheme="dark" if dark else "light",
            reduced_motion="no-preference" if motion else "reduce",
            **options,
        )
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(PRESS_CLOCK)
        context.add_init_script(PAGE_MODULE)
        if IS_ON_SITE:
            context.add_init_script(NO_BOT_PAUSE)
        context.on("console", self._note)
        context.on("weberror", lambda failure: self._errors.append(failure.error.stack or str(failure.error)))
        self._contexts.append(context)
        return context.new_page()

    def _note(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} ({message.location['url']})")

    def expect_errors(self, *fragments):
        """Chromium reports each refused request as an error, so a test that provokes one names it."""
        self._expected += fragments

    def check_errors(self):
        errors = [error for error in self._errors if not any(part in error for part in self._expected)]
        self._errors, self._expected = [], []
        assert not errors, "\n".join(dict.fromkeys(errors))

    def close(self):
        try:
            self.check_errors()
        finally:
            for context in self._contexts:
                context.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(PHONE, touch=True)


@contextmanager
def browsing(url):
    """`Windows` on a browser of their own, outside pytest."""
    with chromium() as browser:
        windows = Windows(browser, url)
        try:
            yield windows
        finally:
            windows.close()


@contextmanager
def pressing_quickly(page):
    """Each press inside comes 120 ms after the one before, as the page sees it, however busy the machine."""
    page.evaluate("window.pressGap = 120")
    yield
    page.evaluate("delete window.pressGap")


def double_press(control, between=lambda: None, across=0.5):
    """Press a control, and at once the same spot again. Both count as a first click, as on iOS.

    `between` waits for whatever the first press brings up. `across` is the spot, from 0 at the left end to 1.
    """
    page = control.page
    control.hover()
    box = control.bounding_box()
    spot = (box["x"] + box["width"] * across, box["y"] + box["height"] / 2)
    press = page.touchscreen.tap if page.evaluate("navigator.maxTouchPoints") else page.mouse.click
    press(*spot)
    between()
    with pressing_quickly(page):
        press(*spot)


def open_bare_page(page):
    """A page that either host has, and that never redraws, for tests that draw their own controls."""
    page.goto("#/nowhere")
    page.locator("main .failure").wait_for()


def _enter(page, path, body):
    if IS_ON_SITE and any(seat.get("open") for seat in body["seats"]):
        pytest.skip("a guest needs a server")
    if not page.url.startswith("http"):
        page.goto("#/join")
    table = page.evaluate(
        """async ([path, body]) => {
            const { request } = await pageModule("lib/api.js");
            const { enterTable } = await pageModule("lib/keyring.js");
            const created = await request(`POST ${path}`, body);
            enterTable(created);
            return created.id;
        }""",
        [path, body],
    )
    page.locator(f'[data-table="{table}"] > *').wait_for()
    return table


def start_table(page, game, seats=({"name": "Ada"}, {"bot": "easy"}), options=None, board=None, hints=False):
    """Create a table as this browser and open it. Gives its id."""
    asked = {"game": game, "seats": list(seats), "options": options, "board": board, "hints": hints}
    return _enter(page, "api/tables", {name: value for name, value in asked.items() if value is not None})


def open_record(page, record, seats=None, hints=False):
    """Play on from a record, by default with every seat on this screen. Gives the table's id."""
    seats = seats or [{"name": name} for name in record["players"]]
    return _enter(page, "ui/tables", {"record": record, "seats": seats, "hints": hints})


@cache
def _axe_source():
    return Path(require("axe")).read_text(encoding="utf-8")


_AUDIT = """async () => {
    const root = document.documentElement;
    const theme = root.dataset.theme;
    const audit = async (options) => {
        for (const animation of document.getAnimations()) {
            if (animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
        }
        const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...options });
        return violations.flatMap(({ id, nodes }) =>
            nodes.map((node) => `${root.dataset.theme}: ${id} at ${node.target}: ${node.failureSummary}`));
    };
    const found = await audit({});
    // The themes differ only in colour.
    root.dataset.theme = theme === "dark" ? "light" : "dark";
    found.push(...(await audit({ runOnly: ["color-contrast", "link-in-text-block"] })));
    root.dataset.theme = theme;
    return found;
}"""


def assert_accessible(page):
    """axe-core finds nothing, in either theme. It is evaluated, as the policy bars added scripts."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_axe_source()} }}")
    found = page.evaluate(_AUDIT)
    assert not found, "\n".join(found)


def assert_fits(page):
    """The page does not scroll, and the board lies wholly in the window."""
    overflow = page.evaluate(
        """() => {
            const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
            const board = document.querySelector(".game-area")?.getBoundingClientRect() ?? new DOMRect();
            return {
                across: Math.max(scrollWidth, board.right) - clientWidth,
                down: Math.max(scrollHeight, board.bottom) - clientHeight,
            };
        }"""
    )
    assert max(overflow.values()) < 1, json.dumps(overflow)


def small_targets(page, within="body"):
    """The controls on show that a finger could miss. A label that holds a checkbox counts for it."""
    return page.evaluate(
        """(within) => [...document.querySelector(within).querySelectorAll("a, button, input, select")]
            .filter((control) => control.checkVisibility() && !control.closest(".game-area, p"))
            .map((control) => [control, (control.closest("label") ?? control).getBoundingClientRect()])
            .filter(([, box]) => Math.min(box.width, box.height) < 43.5)
            .map(([control, box]) => `${box.width} by ${box.height}: ${control.outerHTML.slice(0, 120)}`)""",
        within,
    )
