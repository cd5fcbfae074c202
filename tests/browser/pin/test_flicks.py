"""Chromium takes a quick drag for a fling, and spends the next tap on stopping it. That tap must count."""

from playwright.sync_api import expect

from support.browser import open_record, start_table
from support.pin_board import BEST_STRING, Hands, expect_score, full_record, resting_end, way_along


def flick(hands, control, to):
    """From the middle of a control to a hole's place, with no pause before letting go."""
    box, origin = control.bounding_box(), hands.cell("a1").bounding_box()
    x = (box["x"] + box["width"] / 2 - origin["x"]) / origin["width"] - 0.5
    y = 0.5 - (box["y"] + box["height"] / 2 - origin["y"]) / origin["height"]
    hands.drag(*((x + (to[0] - x) * step / 5, y + (to[1] - y) * step / 5) for step in range(6)))


def test_a_string_is_confirmed_by_the_first_tap_after_a_quick_drag(phone):
    open_record(phone, full_record())
    phone.locator(".pin-board.is-live").wait_for()
    hands = Hands(phone, touch=True)
    hands.drag(resting_end("g1"), *way_along(BEST_STRING))
    expect_score(phone, 46)
    hands.press("Confirm")
    expect(phone.locator(".pin-headline")).to_contain_text("Léo scored 46")


def test_the_first_tap_counts_after_a_peg_is_flicked_from_the_tray(phone):
    start_table(phone, "pin", [{"name": "Ada"}, {"name": "Léo"}])
    phone.locator(".pin-board.is-live").wait_for()
    hands = Hands(phone, touch=True)
    flick(hands, phone.locator('.pin-compartment[data-value="3"]'), to=(3, 5))
    expect(hands.cell("d6")).to_have_accessible_name("d6, peg worth 3")
    hands.press("Menu")
    expect(phone.get_by_role("dialog")).to_be_visible()


def test_the_first_tap_counts_after_a_flick_along_the_graph(phone):
    open_record(phone, full_record())
    hands = Hands(phone, touch=True)
    hands.press("Menu")
    hands.press("Step through")
    slider = phone.get_by_role("slider")
    flick(hands, slider, to=(-3, -4))
    expect(slider).to_have_value("0")
    hands.press("Menu")
    expect(phone.get_by_role("dialog")).to_be_visible()
