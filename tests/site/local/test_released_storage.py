"""The site's IndexedDB, its other storage and a backup of both, as release 5d978a2 left them."""

import pytest
from playwright.sync_api import expect

from support.browser_tables import expect_ply, take_rivet
from support.released import BACKUP, SITE, assert_rivals_and_answers_are_whole, fill_storage

IDS = SITE["ids"]


@pytest.mark.parametrize("source", ["storage", "backup"])
def test_games_stars_rival_records_and_french_answers_open_whole(page, source):
    if source == "storage":
        fill_storage(page, SITE["local_storage"], SITE["indexed_db"])
    page.goto("#/")
    if source == "backup":
        page.locator('input[name="backup"]').set_input_files(BACKUP)
        expect(page.locator(".toast")).to_contain_text("5 games restored")
    expect(page.locator(".my-games")).to_contain_text("Show all 5")
    assert page.evaluate("async () => (await pageModule('pin/pages/puzzles/progress.js')).totalStars()") == 5
    assert_rivals_and_answers_are_whole(page, IDS)

    page.evaluate("localStorage.removeItem('fildefer.say_aloud')")
    page.goto(f"#/table/{IDS['pin']}")
    expect_ply(page, 2)
    page.goto(f"#/table/{IDS['taken_back']}")
    expect_ply(page, 1)
    take_rivet(page)
    page.wait_for_selector('.table[data-can-play="true"]:not([data-ply="1"])')
