"""A double press does one thing, quick play stays quick, and keys work from anywhere."""

from playwright.sync_api import expect

from support.browser import double_press, open_record, pressing_quickly
from support.pin_board import Hands, expect_score, in_line, record_of


def ready(page, record):
    open_record(page, record)
    page.locator(".pin-board.is-live").wait_for()
    return Hands(page, touch=True)


def test_a_double_tap_on_the_board_or_its_panel_does_one_thing(phone):
    def button(name):
        return phone.get_by_role("button", name=name, exact=True)

    hands = ready(phone, record_of({}))
    hands.tap_at((2.4, 3))
    phone.locator('.table[data-ply="1"][data-can-play="true"]').wait_for()
    with pressing_quickly(phone):
        # The finger comes down again just inside the next hole.
        hands.tap_at((2.6, 3))
        hands.tap("c5")
    expect(hands.cell("c5")).to_have_accessible_name("c5, peg worth 5")
    expect(hands.cell("d4")).to_have_accessible_name("d4, empty")

    hands = ready(phone, in_line(challenge=True))
    hands.tap_at((1, 2.15))
    double_press(button("Turn right round b3"))
    expect(phone.locator(".pin-tip.is-loose")).to_be_visible()
    with pressing_quickly(phone):
        hands.tap_string("b3 c3L d3R")
        hands.tap_string("c3 d3R e1")
    expect_score(phone, 8)

    double_press(button("Confirm"), between=button("Take the challenge").wait_for)
    double_press(button("Take the challenge"), between=button("Confirm").wait_for, across=0.1)
    expect(phone.get_by_role("dialog")).to_have_count(0)
    button("Give up this string").tap()
    double_press(button("Cancel"), between=lambda: expect(phone.get_by_role("dialog")).to_have_count(0))
    expect_score(phone, 0)
    expect(phone.locator(".toast, .pin-side")).to_have_count(0)
    expect(phone.locator(".pin-tip.is-loose")).to_be_visible()


def test_keys_and_a_screen_reader_s_click_work_before_the_board_has_the_focus(page):
    open_record(page, record_of({}))
    page.locator(".pin-board.is-live").wait_for()
    page.evaluate(
        "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'é', code: 'Digit2', bubbles: true}))"
    )
    page.keyboard.press("ArrowUp")
    expect(Hands(page).cell("d4")).to_be_focused()
    Hands(page).cell("c2").evaluate("(cell) => cell.click()")
    expect(Hands(page).cell("c2")).to_have_accessible_name("c2, peg worth 2")
