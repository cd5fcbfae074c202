import pytest

from support.browser import Windows, chromium
from support.site import FileHost, built_site


# Not kept for the session: Playwright holds an event loop open, which would break asyncio.run in other tests.
@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def host():
    with FileHost(built_site()) as serving:
        yield serving


@pytest.fixture
def new_page(browser, host):
    """Opens the site as another device. Any console error fails the test."""
    windows = Windows(browser, host.url)
    yield windows
    windows.close()
