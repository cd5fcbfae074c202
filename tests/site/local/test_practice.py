"""Say it to play it, on the static site."""

from playwright.sync_api import expect

from support.browser import open_record
from support.browser_tables import HUT_GAME, from_menu, hut_record, press
from support.practice import answer_prompt, give, prompt
from support.tour_table import control


def test_a_prompt_outlives_a_reload_and_the_game_ends_with_a_report(page):
    open_record(page, hut_record(HUT_GAME[:-1]))
    from_menu(page, "Say it in French")
    page.get_by_role("radio", name="Choose").check()
    page.locator(".speech-sentence").wait_for()
    press(page, "Done")
    control(page, "rivet").click()
    give(page, miss=0)
    page.reload()
    expect(prompt(page)).to_contain_text("Try again.")
    answer_prompt(page)
    from_menu(page, "Resign")
    press(page, "Resign")
    press(page, "French report")
    expect(page.locator(".practice-sheet td")).to_have_text(["Choose", "1", "0 of 1 (0%)"])
