"""A window costs more than most of these tests, so each module keeps its own and opens a new table a test."""

import pytest

from support.browser import PHONE, Windows


@pytest.fixture(scope="module")
def windows(browser, site):
    opened = Windows(browser, site.url)
    yield opened
    opened.close()


@pytest.fixture(scope="module")
def page(windows):
    return windows()


@pytest.fixture(scope="module")
def phone(windows):
    return windows(PHONE, touch=True)
