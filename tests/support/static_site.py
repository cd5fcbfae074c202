"""The browser tests' fixtures, with the static site in place of a server."""

from collections import defaultdict
from contextlib import closing
from functools import lru_cache, partialmethod

import httpx
import pytest

from support.browser import NO_BOT_PAUSE, Windows
from support.site import FileHost, built_site

_WIPE = """() => new Promise((resolve) => {
    localStorage.clear();
    indexedDB.deleteDatabase("fildefer").onsuccess = () => resolve();
})"""
_SEND = """async ([method, path, body, token]) => {
    const { transport } = await pageModule("lib/api.js");
    const { config } = await pageModule("lib/games.js");
    while (!config.on_device) await new Promise((resolve) => setTimeout(resolve, 20));
    const response = await transport.send(method, path, { body: body ?? undefined, token });
    return [response.status, await response.text()];
}"""


class StaticSite:
    """Opens pages as `Windows` does, and has a test server's `url`, `http.get` and `http.post`.

    Python's first start on a device takes seconds, so devices are wiped and used again by the next test.
    """

    def __init__(self, host, browser):
        self.url = host.url.rstrip("/")
        self.http = self
        self._browser = browser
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

    def _send(self, method, path, json=None, headers=None):
        """Asks each device that has the site open, since a game is on only one of them."""
        tabs = (tab for device in self._browser.contexts for tab in device.pages[:1])
        if not (pages := [tab for tab in tabs if tab.url.startswith(self.url)]):
            pages = [self()]
            pages[0].goto("#/")
        token = headers and headers["Authorization"].removeprefix("Bearer ")
        for page in pages:
            status, text = page.evaluate(_SEND, [method, path.removeprefix("/"), json, token])
            if status != 404:
                break
        if '"needs_server"' in text:
            pytest.skip(f"{path} needs a server")
        return httpx.Response(status, text=text, request=httpx.Request(method, self.url + path))

    get = partialmethod(_send, "GET")
    post = partialmethod(_send, "POST")

    def create(self, *_, **__):
        pytest.skip("a table that is laid from outside needs a server")

    create_from = create


@pytest.fixture(scope="session")
def host():
    with FileHost(built_site()) as running:
        yield running


_open_site = lru_cache(1)(StaticSite)


@pytest.fixture(scope="module")
def site(host, browser):
    """Its devices last as long as the browser does, from one module to the next."""
    opened = _open_site(host, browser)
    yield opened
    opened.windows.check_errors()


@pytest.fixture
def new_page(site):
    """Opens a page as another device. Any console error fails the module."""
    yield site
    site.wipe()
