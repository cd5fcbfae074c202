import pytest

from support.browser import PHONE, Windows
from support.server import Server


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as server:
        yield server


@pytest.fixture
def new_page(browser, site):
    """Opens a page as another device. Any console error fails the test."""
    windows = Windows(browser, site.url)
    yield windows
    windows.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(PHONE, touch=True)
