"""A score to beat, sent from phone to phone by links alone."""

from playwright.sync_api import expect

from fildefer.core.slices import finish
from fildefer.pin import puzzles
from fildefer.pin.puzzles.obvious import obvious_string
from support.browser import assert_accessible
from support.fit import SMALL_PHONE, assert_in_reach
from support.pin_board import Hands


def confirm(page, string):
    hands = Hands(page, touch=True)
    page.locator(".pin-board.is-live").wait_for()
    hands.tap_string(string)
    hands.press("Confirm")
    return hands


def send(page, name=None):
    page.locator('[data-key="challenge"]').tap()
    if name:
        page.get_by_role("textbox", name="Your name").fill(name)
        page.get_by_role("button", name="Add my score").tap()
    page.get_by_role("button", name="Send the challenge").wait_for()
    return page.locator("dialog input[readonly]").input_value()


def test_a_challenge_goes_round_a_family_and_gathers_scores(new_page):
    puzzle = finish(puzzles.by_id_in_slices("1"))
    obvious = obvious_string(puzzle.layout).string
    leo, zoe, ada = (new_page(SMALL_PHONE, touch=True) for _ in range(3))
    leo.goto("#/pin/puzzles/1")
    confirm(leo, puzzle.best_string)
    first = send(leo, "<i>Léo")

    zoe.goto(first)
    expect(zoe.locator(".pin-dare")).to_have_text("<i>Léo scored 15. Can you match it?")
    expect(zoe.locator(".pin-string")).to_have_count(0)
    assert_in_reach(zoe, ".pin-board", ".pin-head > *", ".pin-panel button")
    hands = confirm(zoe, obvious)
    expect(zoe.locator(".pin-headline")).to_contain_text("<i>Léo still leads, 15 to 13.")
    assert_in_reach(zoe, ".pin-board", ".pin-head > *", ".pin-panel button")
    his = zoe.locator('.pin-string[data-key="rival"]')
    his.tap()
    hands.press("Cancel")
    expect(his).to_have_attribute("aria-pressed", "false")
    his.tap()
    hands.press("Show the hint")
    expect(his).to_have_attribute("aria-pressed", "true")
    hands.press("Try again")
    zoe.locator('[data-key="restart"]').tap()
    confirm(zoe, puzzle.best_string)
    expect(zoe.locator(".pin-headline .pin-stars")).to_have_accessible_name("2 stars out of 3")
    from_zoe = send(zoe, "Zoé")
    assert_accessible(zoe)

    ada.goto(first)
    confirm(ada, obvious)
    from_ada = send(ada, "Ada")

    for link, count in [(from_zoe, 2), (from_ada, 3), (first, 3)]:
        leo.goto("#/")
        leo.goto(link)
        expect(leo.locator('[data-key="scores"]')).to_have_text(f"{count} scores")
    expect(leo.locator(".pin-dare")).to_have_text("You match Zoé, with 15.")
    leo.locator('[data-key="scores"]').tap()
    expect(leo.locator(".pin-scores tr")).to_have_text(["<i>Léo 15", "Zoé with help15", "Ada 13"])
    expect(leo.locator(".pin-scores button")).to_have_count(0)
