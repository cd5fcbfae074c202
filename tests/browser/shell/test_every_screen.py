"""What holds on every screen: nothing for axe to find, room for a finger, and no sideways scrolling."""

import json
import re
from itertools import pairwise

from playwright.sync_api import expect

from fildefer import pages, text
from support.browser import (
    DESKTOP,
    PHONE,
    PROJECTOR,
    SIDEWAYS,
    assert_accessible,
    assert_fits,
    needs_server,
    open_record,
    small_targets,
    start_table,
)
from support.browser_tables import HUT, HUT_GAME, ROLL, from_menu, hut_record, press

CROWD = ["Ada", "Marie-Clémentine de La Tour d’Auvergne", "Zoé", "Léo", "Gustave", "Berthe"]
CUT_SHORT = "nodes => nodes.filter((node) => node.scrollWidth > node.clientWidth).map((node) => node.title)"
TEXT_EDGES = """cells => cells.map((cell) => {
    const text = new Range();
    text.selectNodeContents(cell);
    const { left, right } = text.getBoundingClientRect();
    return [left, right];
})"""


def inspect(page, selector):
    expect(page.locator(selector).first).to_be_visible()
    assert_accessible(page)
    assert small_targets(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


def inspect_dialog(page, selector="h2"):
    inspect(page, f"dialog {selector}")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


def test_the_screens_before_a_game(phone):
    start_table(phone, "tour", [{"name": CROWD[1]}, {"open": True}, {"bot": "easy"}])
    inspect(phone, ".lobby")
    press(phone, "Change this seat: Firmin")
    inspect_dialog(phone)
    phone.goto("#/")
    inspect(phone, ".my-games li")
    press(phone, "Play against a bot")
    inspect_dialog(phone)
    press(phone, "Print")
    inspect_dialog(phone)
    press(phone, "Play with friends")
    press(phone, "Add a player")
    phone.get_by_text("Variants of the rules").click()
    inspect(phone, ".setup")
    press(phone, "Start the game")
    inspect_dialog(phone)
    phone.goto("#/join")
    inspect(phone, ".code-input")
    press(phone, "Settings")
    inspect_dialog(phone)
    phone.goto("#/nowhere")
    inspect(phone, ".failure")


def test_the_screens_of_a_guest(phone, site):
    table = site.create("tour", [{"name": "Ada"}, {"open": True}], board=HUT)
    phone.goto(f"#/table/{table.id}")
    inspect(phone, ".lobby form")
    press(phone, "Just watch")
    press(phone, "Sit down")
    inspect(phone, "dialog form")
    press(phone, "Sit down")
    expect(phone.locator("dialog")).to_have_count(0)
    for entry in ("Invite", "The board in words", "Resign"):
        from_menu(phone, entry)
        inspect_dialog(phone)
    from_menu(phone, "Players and seats")
    inspect(phone, "dialog .roster")
    press(phone, "Change this seat: Player 2")
    press(phone, "Continue on another device")
    inspect_dialog(phone, ".qr-frame img")


def test_the_screens_of_a_record(phone):
    phone.goto("")
    file = {
        "name": "game.json",
        "mimeType": "text/plain",
        "buffer": json.dumps(hut_record(HUT_GAME[:2])).encode(),
    }
    phone.locator("input[name=record]").set_input_files(file)
    inspect(phone, ".result-actions")
    press(phone, "Play on from here")
    inspect_dialog(phone)


def test_the_screens_at_a_table(phone):
    open_record(phone, hut_record(HUT_GAME[:5]), hints=True)
    press(phone, "Take back")
    inspect(phone, ".notice")
    press(phone, "Menu")
    inspect_dialog(phone)
    from_menu(phone, "Log")
    inspect_dialog(phone, ".log li")
    from_menu(phone, "Step through")
    inspect(phone, ".graph")


def test_the_screens_after_a_game(page):
    open_record(page, hut_record([*HUT_GAME[:5], "rivet", ROLL, "rivet", "build 4 1"]))
    inspect(page, ".result")
    press(page, "Review")
    page.locator(".advice").first.click()
    inspect(page, ".tip")
    press(page, "Rules")
    inspect_dialog(page, ".ruling")


def test_six_players_and_the_board_are_in_sight_at_every_size(page):
    open_record(page, hut_record([ROLL, "pool"], CROWD), hints=True)
    for is_stepping in (False, True):
        if is_stepping:
            press(page, "Step through")
            expect(page.get_by_role("slider")).to_be_visible()
        for width, height in (PHONE, SIDEWAYS, (1024, 600), DESKTOP, PROJECTOR):
            page.set_viewport_size({"width": width, "height": height})
            assert_fits(page)
            assert small_targets(page) == []
            board = page.locator(".game-area").bounding_box()
            assert board["width"] * board["height"] > 0.55 * width * height
            for control in page.locator(".table-panel button:visible, .table-foot button:visible").all():
                expect(control).to_be_in_viewport(ratio=0.99)
            expect(page.locator(".player").last).to_be_in_viewport(ratio=0.99)


def test_a_crowd_s_names_and_totals_can_be_read_on_a_phone_in_french(new_page):
    page = new_page(SIDEWAYS, lang="fr")
    moves = [ROLL, "build 4 1", "build 2 2", "rivet", "rivet", "rivet", "rivet"]
    record = hut_record(moves, CROWD) | {"options": {"start_rivets": [20] * 6}}
    open_record(page, record | {"moves": moves[:2]})
    expect(page.locator(".headline")).to_have_text("Marie-Clémentine A., à vous")
    assert page.locator(".player-name").evaluate_all(CUT_SHORT) == []

    open_record(page, record)
    for width, height in (SIDEWAYS, PHONE):
        page.set_viewport_size({"width": width, "height": height})
        totals = page.locator(".result tbody tr:first-child td").evaluate_all(TEXT_EDGES)
        assert min(after - before for (_, before), (after, _) in pairwise(totals)) >= 8


def test_the_theme_and_the_mute_are_remembered(new_page):
    page = new_page(lang="fr", dark=True)
    page.goto("#/join")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    press(page, "Réglages")
    page.get_by_role("radio", name="Clair").check()
    page.get_by_role("checkbox", name="Sons").uncheck()
    page.reload()
    press(page, "Réglages")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    expect(page.get_by_role("checkbox", name="Sons")).not_to_be_checked()


@needs_server
def test_the_first_page_is_light_and_all_our_own(new_page, site):
    page = new_page(lang="fr")
    page.goto("")
    expect(page.locator(".game-card")).to_have_count(2)
    loads = page.evaluate(
        """["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
            .map((load) => [load.name, load.transferSize, load.decodedBodySize])"""
    )
    addresses, sent, unpacked = zip(*loads, strict=True)
    print(f"{len(loads)} requests, {sum(sent)} bytes sent, {sum(unpacked)} unpacked")
    assert all(address.startswith(site.url) for address in addresses)
    assert min(sent) > 0
    assert sum(size for address, size, _ in loads if "/fonts/" not in address) < 150_000
    assert sum(sent) < 450_000


def test_every_sentence_that_the_pages_name_is_in_the_catalogue():
    sources = "".join(
        path.read_text(encoding="utf-8") for path in pages.list_files().values() if path.suffix == ".js"
    )
    keys = set(re.findall(r'\bt\("([\w.]+)"', sources))
    assert len(keys) > 100
    assert keys - set(text.browser_catalogue("en")) == set()
