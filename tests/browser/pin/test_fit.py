"""Every screen of PIN at every size, in both languages, and under people's own settings."""

import datetime
import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from fildefer import text
from support.browser import open_record
from support.fit import SIZES, SMALL_PHONE, at_every_size, forced_dark, large_text, misfits, out_of_reach
from support.pin_board import BEST_STRING, FULL_LAYOUT, Hands, board_of, full_record, record_of, resting_end

ALL_SIZES = (SMALL_PHONE, *SIZES, (740, 360))
LONG_NAMES = ["Marie-Wilhelmine Dumas", "MAXIMILIENWOLFGANGMOM"]
BEST_MOVES = [f"wind {stop}" for stop in BEST_STRING.split()[1:-1]]
FULL_PICTURE = "/".join(row.replace(" ", "") for row in FULL_LAYOUT.strip().splitlines())

# Painting the wood at each size would take most of the time, and it holds no text that is measured.
_HIDE_PICTURE = """document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync(".pin-canvas { display: none } body { background: none }")"""
_HIDDEN_PIXELS = """() => Math.max(...[...document.querySelectorAll(".pin-screen, .pin-panel")]
    .filter((box) => getComputedStyle(box).overflowY === "auto")
    .map((box) => box.scrollHeight - box.clientHeight), 0)"""


def table_screens(page):
    """Opens each screen in turn, and gives its name and what a player needs to see there."""
    ended = [*BEST_MOVES, "plant b2"]
    winding = {f"{column}{row}": 1 + (row + ord(column)) % 9 for column in "bd" for row in range(2, 14)}
    large = board_of(26, list(winding.values()), string_mm=3000)
    zigzag = [f"wind {hole}{'LR'[hole[0] == 'b']}" for hole in sorted(winding, key=lambda h: int(h[1:]))]
    for name, record, last in [
        ("tray", record_of({}), ".pin-tray"),
        ("large tray", record_of({}, board=large), ".pin-tray"),
        ("twelve pegs", full_record(then=BEST_MOVES), ".pin-string-controls"),
        ("no corner in reach", full_record(plant="corner", then=BEST_MOVES), ".pin-string-controls"),
        ("twenty pegs", record_of(winding, "a1", large, then=zigzag[:20]), ".pin-string-controls"),
        ("challenge", full_record(challenge=True, then=ended), ".pin-strings"),
        ("both strings", full_record(challenge=True, then=ended * 2), ".pin-strings"),
    ]:
        open_record(page, record | {"players": LONG_NAMES})
        page.locator(last).wait_for()
        yield name, [".pin-board", ".pin-panel button", ".pin-note, .pin-headline"]


def other_screens(page):
    page.clock.set_fixed_time(datetime.datetime(2027, 9, 29, 12))
    page.goto("#/pin/puzzles/2027-09-22")
    page.locator(".pin-board.is-live").wait_for()
    board = [".pin-board", ".pin-head > *", ".pin-panel button", ".pin-note, .pin-headline"]
    yield "first puzzle", [*board, ".pin-goals li", ".pin-welcome"]
    Hands(page).tap(page.locator(".pin-grid [aria-label*=plant]").first.get_attribute("data-hole"))
    page.locator(".pin-confirm").click()
    page.locator(".pin-strings").wait_for()
    yield "puzzle's result", board
    page.locator('[data-key="picker"]').click()
    yield "picker", []
    page.goto(f"#/pin/editor?plant=corner&layout={FULL_PICTURE.replace('S', '.')}")
    page.locator(".pin-tray").wait_for()
    yield "editor", board
    page.locator(".pin-paste").click()
    yield "editor's text", []
    page.keyboard.press("Escape")
    page.locator('[data-key="solve"]').click()
    page.locator(".pin-strings").wait_for()
    yield "editor's solutions", board
    page.goto("#/rules/pin")
    page.locator(".pin-values").wait_for()
    yield "rules", []


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_every_screen_fits_without_scrolling_and_under_large_text(new_page, lang):
    page = new_page(lang=lang)
    page.add_init_script(_HIDE_PICTURE)
    found = []

    # What stands round the board at a table is checked with the table's own screens.
    around = ".table > :not(.game-area) *"

    for screens in (table_screens, other_screens):
        for name, needed in screens(page):
            for size in at_every_size(page, ALL_SIZES):
                found += [
                    f"{name} at {size}: {fault}" for fault in out_of_reach(page, *needed, may_cut=around)
                ]
                if page.evaluate(_HIDDEN_PIXELS) > 1:
                    found.append(f"{name} at {size}: it scrolls")
            if lang == "fr":
                with large_text(page):
                    for size in at_every_size(page, SIZES[::2]):
                        found += [f"{name} at {size}, large text: {fault}" for fault in misfits(page, around)]
                        for board in page.locator(".pin-board").all():
                            assert board.bounding_box()["width"] >= 200, name
    assert not found, "\n".join(found)


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_no_instruction_moves_the_board_under_a_finger(new_page, lang):
    page = new_page(SMALL_PHONE, touch=True, lang=lang)
    open_record(page, full_record())
    page.locator(".pin-board.is-live").wait_for()
    notes = [words for key, words in text.catalogue(lang).items() if key.startswith("pin.note.")]
    widths = page.evaluate(
        """(notes) => document.fonts.ready.then(() => notes.map((words) => {
            document.querySelector(".pin-note").textContent = words;
            return [words, document.querySelector(".pin-board").offsetWidth];
        }))""",
        notes,
    )
    assert dict(widths) == dict.fromkeys(notes, widths[0][1])
    assert widths[0][1] >= 260


def test_the_loose_peg_stays_whole_above_the_top_row(page):
    open_record(page, record_of({"d2": 1}, "a7", board_of(7, [1])))
    page.locator(".pin-board.is-live").wait_for()
    Hands(page).drag(resting_end("a7"), (2.5, 6.6), let_go=False)
    expect(page.locator(".pin-board.is-dragging")).to_be_visible()
    board, peg = (page.locator(part).bounding_box() for part in (".pin-board", ".pin-grip"))
    assert board["y"] <= peg["y"] < board["y"] + 10


def test_forced_dark_leaves_the_white_peg_its_dark_value(page):
    open_record(page, record_of({"c3": 1}))
    for value in (".pin-pegs text", '[data-value="1"] text'):
        box = page.locator(value).first.bounding_box()
        middle = {"x": box["x"], "y": box["y"] + box["height"] / 3, "width": box["width"], "height": 4}
        with forced_dark(page):
            darkest, lightest = Image.open(io.BytesIO(page.screenshot(clip=middle))).convert("L").getextrema()
        assert darkest < 80 < 200 < lightest


def test_forced_colours_leave_the_pegs_and_the_choices_plain_to_see(new_page):
    page = new_page(forced_colors="active")

    def style(selector, name):
        return page.locator(selector).first.evaluate("(each, name) => getComputedStyle(each)[name]", name)

    open_record(page, record_of({"c3": 4}))
    pegs = ".pin-compartment[aria-pressed="
    assert style(f"{pegs}true]", "backgroundColor") != style(f"{pegs}false]", "backgroundColor")
    assert style(".pin-pegs text", "fill") == "rgb(255, 253, 246)"
    open_record(page, full_record(challenge=True, then=[*BEST_MOVES, "plant b2", "drop"]))
    strings = ".pin-string[aria-pressed="
    assert style(f"{strings}true]", "borderTopWidth") != style(f"{strings}false]", "borderTopWidth")
