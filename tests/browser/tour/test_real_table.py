from playwright.sync_api import expect

from support.browser import assert_accessible, needs_server, open_record, pressing_quickly
from support.browser_tables import expect_ply, hut_record, press
from support.fit import assert_fits_everywhere, assert_in_reach, assert_text_fits, large_text
from support.tour_table import Finger, control, expect_refusal, open_position, pile


def test_dice_are_tapped_in_shown_as_typed_and_corrected(site, phone):
    phone.goto("#/new/tour")
    phone.get_by_label("Who plays seat 2").select_option(label="Bot · Easy")
    phone.get_by_role("checkbox", name="Our own dice").check()
    press(phone, "Start the game")
    phone.locator(".tour-climbers button").first.tap()
    expect(phone.locator(".status-title")).to_contain_text("Time to roll")
    with pressing_quickly(phone):
        for face in "66655444321":
            Finger(phone).press(f'[data-key="face-{face}"]')
    expect_refusal(phone, control(phone, "confirm"), "One die is missing.")
    assert_fits_everywhere(phone)
    assert_accessible(phone)

    for key in ("face-3", "confirm"):
        control(phone, key).tap()
    expect(pile(phone, 3)).to_contain_text("two 3s")
    expect(phone.locator(".tour-own-dice")).to_have_text("Dice typed in")

    press(phone, "Correct the roll")
    expect(phone.locator(".tour-tray .tour-die")).to_have_count(12)
    assert_in_reach(phone, ".tour-pile", ".status-text")
    phone.get_by_role("button", name="Remove a 3, of 2").tap()
    expect(control(phone, "confirm")).to_have_text("11 dice of 12")
    for key in ("5", "Backspace", "2", "Enter"):
        phone.keyboard.press(key)
    expect_ply(phone, 1)
    Finger(phone).play("pool")
    expect(control(phone, "confirm")).to_have_text("0 dice of 12")
    moves = site.http.get(f"/api/tables/{phone.url.rpartition('/')[2]}/record").json()["moves"]
    assert (moves[:2], len(moves)) == (["roll 1 2 2 3 4 4 4 5 5 6 6 6", "pool"], 3)


@needs_server
def test_a_spectator_waits_for_the_typed_dice(phone, page):
    aids = {"type": "laid", "ply": 0, "hints": False, "own_dice": True}
    open_record(phone, hut_record([]) | {"notes": [aids]})
    page.goto(phone.url)
    expect(page.locator(".status-text")).to_have_text("The players are typing in their dice.")
    expect(page.locator(".tour-keys")).to_have_count(0)
    for key in (*"666554443213", "Enter"):
        phone.keyboard.press(key)
    expect(pile(page, 3)).to_contain_text("two 3s")
    expect(page.locator(".tour-own-dice")).to_have_text("Dice typed in")


def test_the_limits_show_before_and_after_a_move(page):
    open_position(
        page, [17, 5], "strike 1", "pool", "roll 1 1 1 1 2 3 4 5 6 6 6 6", rivet_limit=20, strike_limit=1
    )
    expect(page.locator(".log")).to_contain_text("call a strike on Léo. No strike left.")
    expect(control(page, "strike")).to_contain_text("1 left")
    expect(control(page, "pool")).to_have_accessible_name("The pool: gain 13 rivets, 5 lost")
    control(page, "pool").click()
    expect(page.locator(".log")).to_contain_text("gains 13 rivets. 5 rivets past the limit are lost.")
    expect(page.get_by_role("img", name="20 rivets, of 20 at most")).to_have_count(1)
    expect_refusal(page, control(page, "strike"), "You have called all the strikes that this game allows.")


def test_the_score_pad_adds_up_rolls_and_survives_a_reload(phone):
    phone.goto("#/tour/pad")
    phone.get_by_label("Name of player 1").press_sequentially("Marie-Clémentine")
    squares = phone.get_by_label("Squares: Marie-Clémentine")
    squares.press_sequentially("12")
    press(phone, "Add a bar")
    phone.keyboard.press("6")
    expect(squares).to_have_value("12+6")
    phone.get_by_label("Rivets: Player 2", exact=True).fill("11")
    press(phone, "Most bars: Marie-Clémentine")
    press(phone, "Most rivets: Marie-Clémentine")
    expect(phone.locator(".toast")).to_contain_text("whoever has the most rivets")
    press(phone, "Roll the dice")
    phone.locator(".tour-pile").first.tap()
    rolled = phone.locator(".tour-tray").text_content()

    phone.reload()
    totals = phone.locator(".tour-ledger output")
    expect(totals).to_have_text(["In the lead:22", "7.5"])
    expect(phone.locator(".tour-tray")).to_have_text(rolled)
    expect(phone.locator(".tour-tray .tour-die")).to_have_count(12)
    assert_accessible(phone)
    assert_in_reach(phone, ".tour-ledger-head > *", ".tour-ledger :is(input, output)", ".tour-pad .button")
    for _ in range(4):
        press(phone, "Add a player")
    assert_in_reach(phone)
    assert_fits_everywhere(phone)
    with large_text(phone):
        assert_text_fits(phone)
    press(phone, "New game")
    press(phone, "Erase")
    expect(totals).to_have_text(["0"] * 6)
    expect(phone.get_by_label("Name of player 1")).to_have_value("Marie-Clémentine")
