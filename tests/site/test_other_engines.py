"""The site in Firefox and WebKit: a bot that needs the kernels, and a second visit with no network."""

import pytest

from support.tour_table import Mouse
from support.webdriver import ENGINES, other_browser

MY_TURN = '.table[data-can-play="true"]'


@pytest.mark.parametrize("engine", ENGINES)
def test_it_plays_and_then_opens_with_no_network(engine, host):
    with other_browser(engine, host.url) as page:
        page.goto("")
        page.wait_for_selector('.site-footer[data-offline="ready"]')
        page.locator('[data-game="tour"] .primary').click()
        page.locator('.level[value="hard"]').click()
        page.wait_for_selector(MY_TURN)
        assert page.errors() == []

        host.is_down = True
        # WebDriver's own reload goes round Firefox's service worker.
        table = page.url
        page.driver.get("about:blank")
        page.goto(table)
        ply = page.get_attribute(MY_TURN, "data-ply")
        Mouse(page).play("rivet")
        page.wait_for_selector(f'{MY_TURN}:not([data-ply="{ply}"]):not([data-ply="{int(ply) + 1}"])')
        assert page.errors() == []
