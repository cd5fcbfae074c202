"""Quick PIN: dealt pegs, and both players threading them."""

from playwright.sync_api import expect

from support.browser import open_record, start_table
from support.browser_tables import from_menu, press
from support.pin_board import Hands, full_record

QUICK = {"placing": "dealt", "challenge": True}
PEGS = "[...document.querySelectorAll('[data-peg]')].map((peg) => peg.dataset.peg + peg.textContent).sort()"


def test_a_deal_is_one_line_waits_for_the_result_and_comes_again_after_a_takeback(page):
    start_table(page, "pin", [{"name": "Ada"}, {"bot": "easy"}], QUICK)
    expect(page.locator(".log li")).to_have_text(["20 pegs are dealt at random."])
    Hands(page).tap("a1")
    first = page.evaluate(PEGS)

    def give_up_and_go_on():
        press(page, "Give up this string")
        press(page, "Give up")
        expect(page.locator(".log")).to_contain_text("The best string of round 1")
        # The bot has anchored the next deal, and the round that has ended is still on show.
        expect(page.locator(".table")).to_have_attribute("data-can-play", "true")
        expect(page.locator(".table-title .round-label")).to_have_text("Round 1 of 2")
        expect(page.locator(".log")).not_to_contain_text("Round 2")
        assert set(first) <= set(page.evaluate(PEGS))
        press(page, "Next round")
        expect(page.locator(".pin-score")).to_have_text("0")
        expect(page.locator(".table-title .round-label")).to_have_text("Round 2 of 2")
        expect(page.locator(".log li").last).to_contain_text("Firmin anchors")
        return {peg for peg in page.evaluate(PEGS) if len(peg) == 3}

    press(page, "Take the challenge")
    expect(page.locator(".pin-role")).to_have_text(["Challenges", "Has threaded"])
    second = give_up_and_go_on()
    assert len(second) == 20
    assert not second <= set(first)
    press(page, "Take back")
    press(page, "Go on")
    expect(page.locator(".log")).not_to_contain_text("The best string")
    press(page, "Take the challenge")
    assert give_up_and_go_on() == second


def test_a_resignation_on_a_round_s_result_offers_no_next_round(page):
    open_record(page, full_record(then=["drop"]))
    expect(page.locator(".status")).to_contain_text("End of the round")
    from_menu(page, "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator(".status-title")).not_to_contain_text("End of the round")
    expect(page.locator(".table")).to_have_attribute("data-over", "true")
    expect(page.locator(".status")).not_to_contain_text("Go on")
