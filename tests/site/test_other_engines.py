"""The site in Firefox and WebKit: its kernels, a game against a bot, and a second visit with no network."""

import pytest

from support import site_probes, vectors
from support.site_pages import probe, start_on_one_screen
from support.tour_table import Mouse
from support.webdriver import ENGINES, other_browser


@pytest.mark.parametrize("engine", ENGINES)
def test_it_plays_and_then_opens_with_no_network(engine, host):
    with other_browser(engine, host.url) as page:
        page.goto("")
        page.wait_for_selector('.site-footer[data-offline="ready"]')
        start_on_one_screen(page, seats=[{"name": "Ada"}, {"bot": "hard"}])
        assert page.errors() == []

        host.is_down = True
        page.reload()
        page.wait_for_selector('.table[data-can-play="true"]')
        Mouse(page).play("rivet")
        page.wait_for_selector('.table[data-can-play="true"]:not([data-ply="2"])')
        cases = vectors.load("pin_best")[:5]
        assert [found[:2] for found in probe(page, site_probes.solve, cases)] == [
            [c["best"], True] for c in cases
        ]
        assert page.errors() == []
