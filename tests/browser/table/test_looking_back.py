from playwright.sync_api import expect

from support.browser import open_record
from support.browser_tables import HUT_GAME, ROLL, expect_ply, hut_record, press, take_rivet


def test_the_last_move_brings_the_result_with_its_breakdown(phone):
    open_record(phone, hut_record([ROLL, "pool", "rivet", ROLL, "rivet", "build 4 1", ROLL, "build 2 2"]))
    expect(phone.locator(".result")).to_have_count(0)
    take_rivet(phone)
    # Ada has 5 squares and 3 rivets; Léo has 6 rivets.
    expect(phone.locator(".result h2")).to_have_text("Ada wins")
    expect(phone.locator(".result")).to_be_focused()
    expect(phone.locator(".result tfoot td")).to_have_text(["6.5", "3"])
    press(phone, "See the board")
    expect(phone.locator(".result")).to_be_hidden()

    press(phone, "Menu")
    phone.get_by_role("radio", name="Français").check()
    phone.keyboard.press("Escape")
    press(phone, "Résultat")
    expect(phone.locator(".result tfoot td")).to_have_text(["6,5", "3"])


def test_a_game_in_progress_is_stepped_through_by_keyboard(page):
    open_record(page, hut_record(HUT_GAME[:5]))
    press(page, "Step through")
    expect(page.get_by_role("slider")).to_be_focused()
    page.keyboard.press("Home")
    expect_ply(page, 0)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".status-text")).to_have_text("Ada takes the pool and gains 4 rivets.")
    expect(page.locator(".player-score")).to_have_text(["2.5", "0.5"])
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "Move 2 of 5. Ada 2.5, Léo 0.5")
    expect(page.locator(".table")).to_have_attribute("data-can-play", "false")

    press(page, "Resume")
    press(page, "Step through")
    expect(page.get_by_role("slider")).to_be_focused()
    page.keyboard.press("Escape")
    take_rivet(page)
    expect_ply(page, 7)


def test_the_review_goes_to_a_costly_decision_and_a_hint_is_logged(page):
    # Ada could have built the last bar and won; she takes a rivet and lets Léo have it.
    moves = [ROLL, "pool", "rivet", ROLL, "build 2 2", "rivet", ROLL, "rivet"]
    open_record(page, hut_record(moves), hints=True)
    press(page, "Hint")
    expect(page.locator(".toast")).to_contain_text("Hint: ")
    expect(page.locator(".log li").last).to_have_text("Léo takes a hint.")

    open_record(page, hut_record([*moves, "build 4 1"]))
    press(page, "Review")
    expect(page.get_by_label("Whose game").locator(":checked")).to_have_text("Ada")
    page.locator(".advice", has_text="Build when the dice are good").click()
    expect(page.locator(".tip")).to_contain_text("Here you could build 3 squares.")
    expect(page.locator(".tour-panel .tour-sketch .is-better .tour-die")).to_have_count(3)
    expect(page.locator(".status-text")).to_contain_text("This decision cost")
    assert moves[int(page.locator(".table").get_attribute("data-ply"))] == "rivet"


def test_the_log_keeps_its_last_line_in_view_when_the_window_shrinks(page):
    open_record(page, hut_record([ROLL, "rivet", "rivet"] * 6))
    expect(page.locator(".log li").last).to_be_in_viewport(ratio=0.9)
    page.set_viewport_size({"width": 1280, "height": 680})
    expect(page.locator(".log li").first).not_to_be_in_viewport()
    expect(page.locator(".log li").last).to_be_in_viewport(ratio=0.9)
