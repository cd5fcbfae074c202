"""PIN away from a table: the tutorial, the rules, lots, puzzles and the editor."""

import datetime

from playwright.sync_api import expect

from fildefer.pin.board import fills
from fildefer.pin.game import PIN
from support.browser import assert_accessible, assert_fits
from support.fit import assert_in_reach
from support.pin_board import FULL_LAYOUT, Hands, expect_score, marked, resting_end, solve_puzzle


def test_the_tutorial_by_hand(new_page):
    phone = new_page((360, 550), touch=True)
    hands = Hands(phone, touch=True)

    def at_step(number):
        phone.locator(f'.tutorial[data-step="{number}"][aria-busy="false"]').wait_for()
        assert_in_reach(phone, ".pin-board", ".pin-panel button", ".tutorial")
        assert phone.locator(".pin-board").bounding_box()["width"] >= 210

    phone.goto("#/learn/pin")
    hands.press("Next")
    at_step(1)
    hands.tap("b2")
    expect(phone.locator(".toast")).to_contain_text("Choose the red 5")
    at_step(1)
    hands.tap("c3")
    at_step(2)
    hands.drag(resting_end("a1", 5), (0.5, 2.4), (2, 3))
    at_step(3)
    hands.drag((2, 3), (3.6, 2.5), (4, 2))
    at_step(4)
    expect(marked(phone, "grazed")).to_have_attribute("data-peg", "c3")
    assert_accessible(phone)
    assert "pin.drafts" not in phone.evaluate("Object.keys(localStorage).join()")
    hands.press("Show me")
    at_step(5)
    hands.tap_string("d3 d2R c2")
    expect_score(phone, 14)
    hands.press("Confirm")
    at_step(6)
    expect(phone.locator(".pin-headline")).to_have_text("You scored 14.")


def test_the_rules_show_their_figures_in_the_board_s_own_colours(new_page):
    page = new_page(lang="fr")
    page.goto("#/rules/pin")
    figures = page.locator(".pin-figure")
    expect(figures).to_have_count(5)
    counts = [
        [figure.locator(f".is-{state}").count() for state in ("linked", "grazed")] for figure in figures.all()
    ]
    assert counts == [[10, 0], [2, 1], [3, 0], [1, 0], [2, 0]]
    colours = page.evaluate("pageModule('pin/pages/art/pieces.js').then((art) => art.STANDARD_FILLS)")
    assert colours == {str(value): fill for value, fill in fills(PIN.board("classic")).items()}
    assert_accessible(page)


def test_whoever_draws_the_short_end_sets_first(page):
    page.goto("#/new/pin")
    hands = Hands(page)
    page.get_by_label("Name of player 1").fill("Ada")
    page.get_by_label("Name of player 2").fill("Léo")
    hands.press("Start the game")
    hands.press("Draw")
    starter = page.locator(".pin-lots-outcome").inner_text().split()[0]
    assert_accessible(page)
    hands.press("Play")
    expect(page.locator(".status-title")).to_contain_text(f"{starter}, your turn")


def test_daily_puzzles_make_a_streak_that_a_missed_day_ends(phone, site):
    def open_on(day):
        phone.clock.set_fixed_time(datetime.datetime(2027, 3, day, 12))
        phone.goto("#/join")
        phone.goto("#/pin/puzzles")
        expect(phone.get_by_role("heading", level=1)).to_have_text("Today’s puzzle")

    for day in (1, 2):
        open_on(day)
        hands = solve_puzzle(phone, site, f"2027-03-0{day}")
        expect(phone.locator(".pin-streak")).to_have_text(f"{day}-day streak")
    assert_fits(phone)
    assert_accessible(phone)
    hands.press("Share this puzzle")
    expect(phone.get_by_role("textbox")).to_have_value(f"{site.url}/#/pin/puzzles/2027-03-02")
    open_on(3)
    expect(phone.locator(".pin-streak")).to_have_text("2-day streak")
    open_on(4)
    expect(phone.locator(".pin-streak")).to_have_count(0)


def test_the_series_keeps_its_stars_but_gives_none_once_the_answer_is_seen(phone, site):
    phone.goto("#/pin/puzzles/1")
    hands = solve_puzzle(phone, site, 1)
    expect(phone.locator(".pin-headline .pin-stars")).to_have_accessible_name("3 stars out of 3")
    phone.get_by_role("link", name="Next puzzle").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Puzzle 2")
    hands.tap(phone.locator('[aria-label*="can be planted"]').first.get_attribute("data-hole"))
    hands.press("Confirm")
    hands.press("Show the best string")
    hands.press("Show it")
    expect(phone.locator(".pin-string.is-best")).to_have_attribute("aria-pressed", "true")
    hands.press("Try again")
    solve_puzzle(phone, site, 2)
    expect(phone.locator(".pin-headline")).to_contain_text("the stars do not count")
    expect(phone.locator(".pin-headline .pin-stars")).to_have_count(0)
    hands.press("All puzzles")
    expect(phone.get_by_role("link", name="1 3 stars out of 3", exact=True)).to_be_visible()
    expect(phone.get_by_role("link", name="2 0 stars out of 3", exact=True)).to_be_visible()
    assert_accessible(phone)


def test_a_first_puzzle_offers_the_first_of_the_series_where_hints_win_two_stars(new_page):
    page = new_page((360, 550), touch=True)
    hands, note = Hands(page, touch=True), page.locator(".pin-note")
    page.goto("#/pin/puzzles/2027-03-01")
    page.get_by_role("link", name="Start with an easy one").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Puzzle 1")
    expect(page.locator(".pin-goals li")).to_have_text(["13 points", "14 points", "15 points"])
    hands.press("Hint")
    hands.press("Cancel")
    expect(page.locator(".pin-goals .is-lost")).to_have_count(0)
    hands.tap_string("a7 d4L f7L")
    hands.press("Hint")
    hands.press("Show the hint")
    expect(note).to_contain_text("No best string goes this way. Unwind")
    expect(page.locator(".pin-goals .is-lost")).to_have_text("15 points")
    assert_in_reach(page, ".pin-note", ".pin-panel button", ".pin-goals li")
    hands.press("Follow the hint")
    expect(note).to_contain_text("Next, turn")
    hands.press("Follow the hint")
    page.reload()
    while page.locator(".pin-confirm").get_attribute("aria-disabled") == "true":
        hands.press("Hint")
        hands.press("Follow the hint")
    expect(note).to_contain_text("No string scores more")
    hands.press("Confirm")
    expect(page.locator(".pin-headline .pin-stars")).to_have_accessible_name("2 stars out of 3")


def test_a_layout_is_tapped_in_tried_and_solved(page):
    hands = Hands(page)
    page.goto("#/pin/editor")
    page.locator('.pin-compartment[data-value="2"]').click()
    for hole in ["b3", "c3", "d3", "f6", "f6"]:
        hands.tap(hole)
    hands.press("Solve")
    expect(page.locator(".pin-string")).to_have_text(["a1 6", "g1 6", "a7 6", "g7 6"])
    hands.press("Pegs")
    hands.tap("a1")
    page.reload()
    hands.press("String")
    hands.tap_string("a1 b3R d3R e1")
    expect_score(page, 4)
    hands.press("Solve")
    expect(page.locator(".pin-string")).to_have_text(["Your string 4", "Show the best 6"])
    assert_accessible(page)


def test_a_pasted_layout_is_kept_when_refused_and_can_be_shared(page, new_page):
    new_page.expect_errors("422")
    hands = Hands(page)
    page.goto("#/pin/editor")
    hands.press("Paste or share")
    text = page.get_by_label("The layout, top row first")
    text.fill(FULL_LAYOUT.replace("3 3 1", "3 <b> 1"))
    hands.press("Use this layout")
    expect(page.locator(".pin-fault")).to_contain_text("<b>")
    assert "<b>" in text.input_value()
    assert_accessible(page)
    saved = {"name": "board.csv", "mimeType": "text/csv", "buffer": FULL_LAYOUT.encode("utf-16")}
    page.locator('input[name="layout"]').set_input_files(saved)
    expect(page.locator(".pin-pegs > *")).to_have_count(21)
    hands.press("Empty the board")
    hands.press("Undo")
    hands.press("Paste or share")

    friend = new_page()
    friend.goto(page.get_by_label("Link to this layout").input_value())
    Hands(friend).press("Solve")
    expect(friend.locator(".pin-headline")).to_have_text("The best string from g1 scores 46 points.")
