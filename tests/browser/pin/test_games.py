"""Whole games of PIN, by mouse, by touch and by keyboard alone."""

import pytest
from playwright.sync_api import expect

from fildefer import pin
from fildefer.pin.game import PIN
from fildefer.pin.scene import layout_scene
from support.browser import assert_accessible, assert_fits, needs_server, start_table
from support.pin_board import (
    BEST_STRING,
    FULL_LAYOUT,
    Hands,
    board_of,
    expect_score,
    place_of,
    resting_end,
    way_along,
)

TWO_PEOPLE = [{"name": "Ada"}, {"name": "Léo"}]
SMALL = board_of(5, [2, 3, 4, 5], string_mm=300)


def reach_ply(page, ply):
    page.locator(f'.table[data-ply="{ply}"][data-can-play="true"]').wait_for()


def view_of(site, table):
    return site.http.get(f"/api/tables/{table}").json()


def test_a_whole_game_by_mouse(page, site):
    table = start_table(page, "pin", TWO_PEOPLE)
    hands = Hands(page)
    # The tray offers the highest peg left, so only the first of these needs choosing.
    pegs = sorted(layout_scene(pin.Layout.parse(FULL_LAYOUT))["pegs"].items(), key=lambda peg: -peg[1])

    def set_out(first_ply):
        for ply, (hole, _) in enumerate([*pegs, ("g1", 0)], first_ply):
            reach_ply(page, ply)
            hands.tap(hole)
        reach_ply(page, first_ply + 21)

    set_out(0)
    hands.drag(resting_end("g1"), *way_along(BEST_STRING))
    expect_score(page, 46)
    hands.press("Confirm")
    expect(page.locator(".pin-headline")).to_have_text("Léo scored 46: the best possible!")
    hands.press("Next round")

    set_out(view_of(site, table)["ply"])
    hands.tap_string("g1 g2L e3R f5L d4")
    hands.press("Confirm")
    expect(page.locator(".pin-headline")).to_have_text("Ada scored 13; the best was 46.")
    expect(page.locator(".log")).to_contain_text("Ada links 3 pegs: 5 + 3 + 5 = 13 points.")
    expect(page.locator(".result")).to_contain_text("Round 2 (best: 46)")
    view = view_of(site, table)
    assert (view["scores"], view["winners"]) == ([13, 46], [1])
    assert [past["pegs"] for past in view["scene"]["finished"]] == [dict(pegs)] * 2


def test_a_whole_game_by_touch_against_a_bot_with_the_challenge(phone, site):
    table = start_table(phone, "pin", board=SMALL, options={"challenge": True})
    hands = Hands(phone, touch=True)
    turn = phone.locator('.table[data-can-play="true"], .table[data-over="true"]')
    threaded = []
    while True:
        turn.wait_for()
        view = view_of(site, table)
        if view["is_over"]:
            break
        reach_ply(phone, view["ply"])
        assert_fits(phone)
        for going_on in phone.locator("[data-main-action]").all():
            going_on.tap()
        if view["scene"]["phase"] == "thread":
            state = PIN.start(2, view["options"], PIN.board(SMALL))
            for move in site.http.get(f"/api/tables/{table}/record").json()["moves"]:
                state = state.play(move)
            string = " ".join([view["scene"]["anchor"], *(move.split()[1] for move in PIN.hint(state))])
            threaded.append(pin.judge(state.layout, string).score)
            hands.tap_string(string)
            expect_score(phone, threaded[-1])
            hands.press("Confirm")
        else:
            verb, *value, hole = view["legal_moves"][len(view["legal_moves"]) // 2].split()
            phone.locator(f'.pin-compartment[data-value="{value[0] if verb == "place" else 0}"]').tap()
            hands.tap(hole)
        phone.locator(f'.table:not([data-ply="{view["ply"]}"])').wait_for()
    assert len(threaded) == 2
    assert view["scores"][0] == sum(threaded) > 0


def focused(page):
    return page.locator(":focus")


def walk_to(page, hole):
    (column, row), (to_column, to_row) = place_of(focused(page).get_attribute("data-hole")), place_of(hole)
    across, up = to_column - column, to_row - row
    for key in ["Right"] * across + ["Left"] * -across + ["Up"] * up + ["Down"] * -up:
        page.keyboard.press(f"Arrow{key}")


def tab_to(page, selector):
    for _ in range(30):
        if page.locator(f"{selector}:focus").count():
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {selector}.")


def test_a_whole_game_by_keyboard_alone_ending_in_corners(page, site):
    table = start_table(page, "pin", TWO_PEOPLE, options={"plant": "corner"}, board=SMALL)
    press = page.keyboard.press

    def set_out(first_ply):
        moves = [("2", "b3"), ("5", "c3"), ("3", "d3"), ("4", "c5"), ("0", "a1")]
        for ply, (value, hole) in enumerate(moves, first_ply):
            reach_ply(page, ply)
            walk_to(page, hole)
            press(value)
            press("Enter")
        reach_ply(page, first_ply + 5)

    tab_to(page, "[data-hole]")
    assert_accessible(page)
    set_out(0)
    walk_to(page, "b3")
    expect(focused(page)).to_have_accessible_name("b3, peg worth 2, within reach on both sides")
    press("Enter")
    press("ArrowRight")
    expect(focused(page)).to_have_accessible_name("Turn right round b3")
    assert_accessible(page)
    press("Enter")
    walk_to(page, "d3")
    press("r")
    expect(page.locator(".voice")).to_contain_text("Right round d3. 5 points;")
    walk_to(page, "c3")
    expect(focused(page)).to_have_accessible_name("c3, peg worth 5, only grazed, within reach on both sides")
    for key in ["Backspace", "l", "ArrowRight", "r", "ArrowRight", "Enter"]:
        press(key)
    expect(page.locator(".toast")).to_have_text("The free end must go in a corner, and e3 is not one.")
    walk_to(page, "e1")
    press("Enter")
    expect(focused(page)).to_have_text("Confirm")
    press("Enter")
    expect(focused(page)).to_have_text("Next round")
    assert_accessible(page)
    press("Enter")

    set_out(9)
    tab_to(page, '[data-key="drop"]')
    press("Enter")
    tab_to(page, "dialog .primary")
    press("Enter")
    expect(page.locator(".result")).to_contain_text("gave up")
    assert view_of(site, table)["scores"] == [0, 10]


@needs_server
def test_a_peg_is_carried_from_the_tray_to_its_hole_while_a_watcher_arrives(page, new_page):
    table = start_table(page, "pin", TWO_PEOPLE)
    reach_ply(page, 0)
    hands = Hands(page)
    page.locator('.pin-compartment[data-value="3"]').hover()
    page.mouse.down()
    page.mouse.move(*hands.pixels([place_of("d2")])[0])
    watcher = new_page()
    watcher.goto(f"#/table/{table}")
    watcher.locator(".pin-board").wait_for()
    page.mouse.move(*hands.pixels([place_of("d6")])[0], steps=10)
    hands.let_go()
    expect(hands.cell("d6")).to_have_accessible_name("d6, peg worth 3")
