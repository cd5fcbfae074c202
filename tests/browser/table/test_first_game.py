"""A child's first game on a small phone: choosing a rival, asking for help, losing, and learning why."""

import pytest
from playwright.sync_api import expect

from fildefer import text
from support.browser import assert_accessible, open_record
from support.browser_tables import ROLL, hut_record, press, take_rivet
from support.fit import SMALL_PHONE, assert_in_reach

SEATS = [{"name": "Ada"}, {"bot": "easy"}]
# Ada builds the whole hut, and her rival takes the pools.
RICH_ROLL = "roll 1 1 2 2 3 4 4 4 5 6 1 1"
HOARDED = [RICH_ROLL, "rivet", "pool", ROLL, "pool", "build 4 1", ROLL, "build 2 2", "pool"]


def view_of(site, page):
    return site.http.get(f"/api/tables/{page.url.rpartition('/')[2]}").json()


def test_the_short_board_is_offered_and_the_first_aid_warns_that_the_game_will_not_count(site, new_page):
    page = new_page(SMALL_PHONE, touch=True)
    page.goto("#/")
    press(page, "Play against a bot")
    page.get_by_role("radio", name="The ten-minute tower").check()
    assert_in_reach(page, "dialog .level", "dialog .segmented label")
    page.locator(".level").first.tap()
    expect(page.locator(".table")).to_have_attribute("data-can-play", "true")
    assert view_of(site, page)["board"]["name"] == "petite"

    page.get_by_role("button", name="Take back").dispatch_event("click")
    expect(page.locator(".toast")).to_have_text("You have not played a move yet.")
    page.locator(".toast").tap()
    press(page, "Hint")
    expect(page.get_by_role("dialog")).to_contain_text(
        "will not count in your wins and losses against Firmin"
    )
    press(page, "Cancel")
    take_rivet(page)
    press(page, "Take back")
    assert view_of(site, page)["is_unaided"]
    press(page, "Go on")
    page.locator(".toast", has_text="takes back").tap()
    press(page, "Hint")
    expect(page.locator(".toast")).to_contain_text("Hint: ")


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_builder_who_loses_is_told_why_advised_and_offered_builders_rules(site, new_page, lang):
    page = new_page(SMALL_PHONE, touch=True, lang=lang)
    open_record(page, hut_record(HOARDED), SEATS)
    expect(page.locator(".deciding")).to_have_text(
        text.say(lang, "tour.defeat.rivets.built_more", loser="Ada", winner="Léo", rivets=29, count=14.5)
    )
    assert_in_reach(page, ".deciding", ".result :is(h2, th, td:not(:empty), .button)")

    press(page, text.say(lang, "review.open"))
    expect(page.locator(".advice .tour-sketch").first).to_be_visible()
    assert_in_reach(page, ".advice", ".review-head select")
    assert_accessible(page)
    figures = page.locator(".review td").all_text_contents()
    *rows, total = (float(figure.replace("−", "-").replace(",", ".")) for figure in figures)
    assert sum(rows) == pytest.approx(total) and total < 0
    page.locator(".advice").first.tap()
    assert_in_reach(page, ".tip", ".stepper .button", ".tour-panel .tour-sketch", ".status-text")

    press(page, text.say(lang, "study.result"))
    page.get_by_role("button", name=text.say(lang, "preset.tour.builders.try")).tap()
    expect(page.locator(".table")).to_have_attribute("data-over", "false")
    view = view_of(site, page)
    assert (view["options"]["rivet_limit"], view["board"]["name"]) == (20, "hut")
    assert [seat["bot"] for seat in view["seats"]] == [None, "easy"]
