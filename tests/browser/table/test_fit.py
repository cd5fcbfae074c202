"""The table's screens with six long names: at each size, in both languages, and with large text."""

import pytest
from playwright.sync_api import expect

from fildefer import text
from support.browser import open_record, start_table
from support.browser_tables import ROLL, hut_record, press
from support.fit import SIZES, SMALL_PHONE, assert_fits_everywhere, at_every_size, large_text

CROWD = [
    "Marie-Clémentine de La Tour d’Auvergne",
    "Wolfeschlegelsteinhausen",
    "Gustave",
    "Jean-Baptiste",
    "Anne-Sophie Montmorency",
    "Maximilienne",
]
EVERY_SIZE = (*SIZES, SMALL_PHONE, (740, 360))
COVERED = """() => {
    const toast = document.querySelector(".toast").getBoundingClientRect();
    return [...document.querySelectorAll(".status, .player-score, .game-area")].filter((part) => {
        const { left, right, top, bottom } = part.getBoundingClientRect();
        return Math.min(right, toast.right) > Math.max(left, toast.left) + 1
            && Math.min(bottom, toast.bottom) > Math.max(top, toast.top) + 1;
    }).map((part) => part.className);
}"""
SHOW_TOAST = "async (sentence) => (await pageModule('ui/announce.js')).toast(sentence)"


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_every_screen_of_a_table_fits(new_page, lang):
    page = new_page(lang=lang)

    def say(key, **details):
        return text.say(lang, key, **details)

    def check(selector):
        expect(page.locator(selector).first).to_be_attached()
        # French is the longer, so English is checked only where room is shortest.
        assert_fits_everywhere(page, sizes=EVERY_SIZE if lang == "fr" else [SIZES[0], SIZES[2]])
        if lang == "fr":
            with large_text(page):
                assert_fits_everywhere(page, sizes=[SIZES[0], SIZES[2]])

    def check_dialog(entry, selector):
        press(page, say("table.menu"))
        press(page, say(entry))
        check(f"dialog {selector}")
        page.keyboard.press("Escape")

    seats = [{"name": name} for name in CROWD]
    start_table(page, "tour", [*seats[:4], {"name": CROWD[4], "bot": "master"}, {"open": True}])
    check(".lobby")

    moves = [ROLL, "build 4 1", "rivet", "pool", "rivet", "rivet", "rivet", ROLL]
    record = hut_record(moves, CROWD) | {"options": {"start_rivets": [20] * 6}}
    open_record(page, record | {"moves": moves[:2]}, hints=True)
    check(".table")
    with large_text(page):
        for _ in at_every_size(page, SIZES[:1]):
            bar, status = (page.locator(part).bounding_box() for part in (".table-bar", ".status"))
            assert status["y"] + status["height"] <= bar["y"] + bar["height"]
    for size in at_every_size(page, (*SIZES, SMALL_PHONE) if lang == "fr" else ()):
        page.evaluate(SHOW_TOAST, say("note.bot", name=CROWD[0], level=say("level.medium")))
        page.evaluate("document.getAnimations().forEach((animation) => animation.cancel())")
        assert page.evaluate(COVERED) == [], size
    press(page, say("table.takeback"))
    check(".notice")
    press(page, say("notice.takeback.refuse"))
    press(page, say("table.menu"))
    check("dialog .menu")
    page.keyboard.press("Escape")
    check_dialog("seats.title", ".roster")
    check_dialog("resign.title", "select")
    press(page, say("study.open"))
    check(".graph")

    open_record(page, record | {"moves": [*moves, "build 2 2", *["rivet"] * 5]})
    check(".result")
    press(page, say("review.open"))
    check(".review-head")
    page.goto("#/")
    check(".my-games li")
    page.goto("#/learn/tour")
    check(".tutorial")
