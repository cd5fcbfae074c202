import pytest

from support.browser import IS_ON_SITE, Windows, page, phone  # noqa: F401
from support.server import Server

if IS_ON_SITE:
    from support.static_site import host, new_page, site  # noqa: F401

    collect_ignore = ["classroom"]
else:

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
