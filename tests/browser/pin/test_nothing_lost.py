"""Strings, stars and layouts through reloads, takebacks, midnight, links and other tabs."""

import datetime
import json
from pathlib import Path

from playwright.sync_api import expect

from support.browser import open_record
from support.pin_board import FULL_LAYOUT, Hands, expect_score, in_line, resting_end, solve_puzzle

STORAGE_1 = json.loads(Path(__file__).with_name("storage-1.json").read_text(encoding="utf-8"))


def pegs(page):
    return page.locator(".pin-pegs > *")


def test_what_the_first_release_stored_still_opens(page):
    page.clock.set_fixed_time(datetime.datetime(2027, 3, 3, 12))
    page.goto("#/join")
    page.evaluate("(stored) => Object.assign(localStorage, stored)", STORAGE_1)
    open_record(page, in_line())
    expect_score(page, 6)

    page.goto("#/pin/editor")
    expect(pegs(page)).to_have_count(4)
    expect(page.locator(".pin-notice")).to_have_text("The string must end in a corner.")
    Hands(page).press("String")
    expect_score(page, 5)

    page.goto("#/pin/puzzles/1")
    expect_score(page, 15)
    Hands(page).press("All puzzles")
    expect(page.get_by_role("dialog")).to_contain_text("9 stars won. Your streak is 2 days")


def test_a_string_outlives_a_reload_in_mid_drag_and_a_takeback(page):
    open_record(page, in_line(challenge=True))
    page.locator(".pin-board.is-live").wait_for()
    hands = Hands(page)
    hands.drag(resting_end("a1"), (0.5, 2.7), (3.8, 2.5), (4.1, 1.1), let_go=False)
    expect_score(page, 3)
    page.reload()
    hands.let_go()
    expect_score(page, 3)
    hands.tap("e2")
    hands.press("Confirm")
    page.locator(".pin-strings").wait_for()
    hands.press("Take back")
    hands.press("Agree")
    expect_score(page, 3)
    page.reload()
    expect(hands.cell("e2")).to_have_accessible_name("e2, empty, the end is planted here")

    # A string that this browser never held.
    open_record(page, in_line(challenge=True, then=["wind b3R", "wind c3L", "wind d3R", "plant e1"]))
    hands.press("Take back")
    hands.press("Agree")
    expect_score(page, 8)


def test_a_puzzle_begun_before_midnight_counts_and_the_new_day_shows_itself(page, site):
    page.clock.set_fixed_time(datetime.datetime(2027, 3, 1, 23, 58))
    page.goto("#/pin/puzzles")
    page.locator(".pin-board.is-live").wait_for()
    anchor, first, *_ = site.http.get("/ui/pin/puzzles/2027-03-01").json()["string"].split()
    Hands(page).tap_string(f"{anchor} {first}")
    page.clock.set_fixed_time(datetime.datetime(2027, 3, 2, 0, 1))
    page.evaluate("dispatchEvent(new Event('focus'))")
    title = page.get_by_role("heading", level=1)
    expect(title).to_have_text("Puzzle of 1 March")
    page.reload()
    expect(title).to_have_text("Puzzle of 1 March")
    solve_puzzle(page, site, "2027-03-01")
    expect(page.locator(".pin-streak")).to_have_text("1-day streak")
    page.get_by_role("link", name="Today’s puzzle is ready").click()
    expect(title).to_have_text("Today’s puzzle")
    page.get_by_role("link", name="Rules").click()
    expect(page.locator(".pin-values")).to_be_visible()


def test_two_tabs_keep_each_other_s_stars_and_pegs(page, site):
    other = page.context.new_page()
    page.goto("#/pin/puzzles/1")
    other.goto("#/pin/puzzles/2")
    solve_puzzle(other, site, 2)
    solve_puzzle(page, site, 1)
    Hands(page).press("All puzzles")
    expect(page.get_by_role("dialog")).to_contain_text("6 stars won.")

    for tab in (page, other):
        tab.goto("#/pin/editor")
        tab.locator(".pin-tray").wait_for()
    Hands(page).tap("c3")
    expect(pegs(other)).to_have_count(1)
    Hands(other).tap("d3")
    expect(pegs(page)).to_have_count(2)


def test_a_friend_s_link_leaves_one_s_own_layout_alone(page):
    hands = Hands(page)
    page.goto("#/pin/editor")
    hands.tap("c3")
    page.goto("#/pin/editor?board=classic&plant=corner&layout=" + "0000000/" * 5 + "0123000/S000000")
    expect(page.locator(".pin-notice")).to_contain_text("The string must end in a corner.")
    hands.tap("f6")
    page.reload()
    expect(pegs(page)).to_have_count(5)
    page.get_by_role("link", name="Back to mine").click()
    expect(pegs(page)).to_have_count(1)
    expect(page.locator(".pin-notice")).to_have_count(0)


def test_pasting_replaces_the_layout_and_the_link_follows_the_box(new_page):
    new_page.expect_errors("422")
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    hands = Hands(page)

    def paste(text):
        page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        page.keyboard.press("Control+V")

    page.goto("#/pin/editor")
    page.locator(".pin-tray").wait_for()
    paste(FULL_LAYOUT)
    expect(pegs(page)).to_have_count(21)
    hands.tap("a2")
    expect(page.locator(".toast")).to_contain_text("Every peg is on the board.")
    hands.tap("c2")
    hands.tap("a2")
    expect(hands.cell("a2")).to_have_accessible_name("a2, peg worth 1")

    paste(FULL_LAYOUT.replace("S", "X"))
    expect(page.locator(".pin-fault")).to_contain_text("X")
    link = page.get_by_label("Link to this layout")
    expect(link).to_have_count(0)
    page.get_by_label("The layout, top row first").click()
    paste("\t\t\t\t\t\t\r\n" * 6 + "S\t4\t\t\t\t\t\r\n")
    at_once = link.input_value()
    expect(link).to_have_value(f"{at_once.partition('layout=')[0]}layout={'0000000/' * 6}S400000")
    page.goto(at_once)
    expect(pegs(page)).to_have_count(2)
