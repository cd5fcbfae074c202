"""The browser tests' fixtures, with the static site in place of a server."""

from collections import defaultdict
from contextlib import closing

import httpx
import pytest

from support.browser import PHONE, Windows
from support.site import FileHost, built_site

NO_BOT_PAUSE = """try { localStorage["fildefer.bot_pace"] ??= '{"format": 1, "value": 0}' } catch {}"""
_WIPE = """() => new Promise((resolve) => {
    localStorage.clear();
    indexedDB.deleteDatabase("fildefer").onsuccess = () => resolve();
})"""
_GET = """async (path) => {
    const { transport } = await pageModule("lib/api.js");
    const response = await transport.send("GET", path, {});
    return [response.status, await response.text()];
}"""


class StaticSite:
    """Opens pages as `Windows` does, and has a test server's `url` and `http.get`.

    Python's first start on a device takes seconds, so devices are wiped and used again by the next test.
    """

    def __init__(self, host, browser):
        self.url = host.url.rstrip("/")
        self.http = self
        self.windows = Windows(browser, host.url)
        self._idle = defaultdict(list)
        self._in_use = []

    def __call__(self, *arguments, **options):
        kind = repr((arguments, options))
        if self._idle[kind]:
            page = self._idle[kind].pop().new_page()
        else:
            page = self.windows(*arguments, **options)
            page.context.add_init_script(NO_BOT_PAUSE)
        self._in_use.append((kind, page))
        return page

    def wipe(self):
        while self._in_use:
            kind, used = self._in_use.pop()
            for page in used.context.pages:
                page.close()
            with closing(used.context.new_page()) as page:
                page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body=""))
                page.goto("/blank")
                page.evaluate(_WIPE)
            self._idle[kind].append(used.context)

    def expect_errors(self, *fragments):
        self.windows.expect_errors(*fragments)

    def get(self, path):
        status, text = self._in_use[0][1].evaluate(_GET, path.removeprefix("/"))
        return httpx.Response(status, text=text)


@pytest.fixture(scope="session")
def host():
    with FileHost(built_site()) as running:
        yield running


@pytest.fixture(scope="module")
def site(host, browser):
    opened = StaticSite(host, browser)
    yield opened
    opened.windows.close()


@pytest.fixture
def new_page(site):
    """Opens a page as another device. Any console error fails the module."""
    yield site
    site.wipe()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(PHONE, touch=True)
