import pytest

from support.browser import Windows
from support.site import FileHost, built_site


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
