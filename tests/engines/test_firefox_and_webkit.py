"""A short set in the other engines: a game of each, a dragged string, a dialog, a class, a lost server."""

import pytest
from selenium.webdriver import Keys

from support.browser import open_record, start_table
from support.browser_tables import HUT_GAME, hut_record
from support.classes import Class
from support.fit import misfits
from support.pin_board import BEST_STRING, Hands, board_of, full_record, resting_end, way_along
from support.server import Server
from support.tour_table import Mouse
from support.webdriver import ENGINES, other_browser

TWO_PEOPLE = [{"name": "Ada"}, {"name": "Léo"}]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("engines")) as running:
        yield running


@pytest.fixture(scope="module", params=ENGINES)
def window(request, server):
    with other_browser(request.param, server.url) as opened:
        yield opened


@pytest.fixture
def page(window):
    window.goto("#/join")
    window.reload()
    window.wait_for_selector(".code-input")
    yield window
    assert window.errors() == []


def view_of(server, table):
    return server.http.get(f"/api/tables/{table}").json()


def reach_ply(page, ply):
    page.wait_for_selector(f'.table[data-ply="{ply}"][data-can-play="true"]')


def test_a_whole_game_of_tour(page, server):
    record = hut_record(HUT_GAME[:1]) | {"options": {"start_rivets": [9, 9]}}
    table = open_record(page, record)
    reach_ply(page, 1)
    for move in ("build 4 1", "build 2 2"):
        Mouse(page).play(move)
    page.locator(".result", has_text="Ada wins").wait_for()
    assert view_of(server, table)["scores"] == [7, 6]
    assert misfits(page) == []


def test_a_whole_game_of_pin(page, server):
    table = start_table(page, "pin", TWO_PEOPLE, board=board_of(5, [4, 5], string_mm=300))
    hands = Hands(page)
    for round_number, string in enumerate(("a1 c2L d4L b5", "a1 c2L c5")):
        first_ply = view_of(server, table)["ply"]
        for ply, hole in enumerate(("c2", "d4", "a1"), first_ply):
            reach_ply(page, ply)
            hands.tap(hole)
        reach_ply(page, first_ply + 3)
        hands.tap_string(string)
        page.locator("button:enabled", has_text="Confirm").click()
        if round_number == 0:
            page.locator(".pin-headline", has_text="the best possible").wait_for()
            page.locator("button", has_text="Next round").click()
    page.locator(".result", has_text="Léo wins").wait_for("attached")
    assert view_of(server, table)["scores"] == [5, 9]


def test_a_dragged_string_and_its_sum(page):
    open_record(page, full_record())
    reach_ply(page, 21)
    Hands(page).drag(resting_end("g1"), *way_along(BEST_STRING))
    page.locator(".pin-score", has_text="46").wait_for()
    page.driver.set_window_size(500, 800)
    page.locator(".pin-score").bounding_box()
    found = misfits(page)
    page.driver.set_window_size(1280, 800)
    assert found == []


def test_a_dialog_asks_before_a_game_is_deleted(page, server):
    table = start_table(page, "tour", TWO_PEOPLE)
    page.locator('[data-key="menu"]').click()
    page.locator("dialog button", has_text="Delete the game").click()
    page.locator("dialog", has_text="cannot be undone").wait_for()
    assert misfits(page) == []
    assert view_of(server, table)["id"] == table
    page.locator("dialog .actions button", has_text="Delete").click()
    page.wait_for_selector(".game-card")
    assert view_of(server, table)["code"] == "no_such_table"


def test_a_pupil_joins_a_class_by_its_code_and_is_seated(page, server):
    room = Class.open(server, pupils=1)
    page.driver.find_element("css selector", ".code-input").send_keys(room.view()["code"], Keys.ENTER)
    page.locator(".class-pupil .primary").click()
    page.wait_for_selector(".class-badge")
    room.play("tour")
    page.wait_for_selector(".table .tour")
    assert len(room.view()["pupils"]) == 2


def test_a_table_reconnects_to_a_server_that_was_restarted(page, server):
    table = server.create()
    page.goto(f"#/table/{table.id}")
    page.wait_for_selector('.table[data-ply="1"]')
    server.kill()
    page.wait_for_selector(".notice")
    server.start()
    table.play("rivet")
    page.wait_for_selector('.table[data-ply="2"]')
    page.locator(".notice").wait_for("detached")
