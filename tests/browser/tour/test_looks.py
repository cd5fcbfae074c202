import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from fildefer.tour.game import TOUR
from support.browser import PHONE, SIDEWAYS, assert_accessible, assert_fits
from support.fit import (
    SIZES,
    SMALL_PHONE,
    assert_fits_everywhere,
    assert_text_fits,
    at_every_size,
    forced_dark,
    large_text,
)
from support.tour_table import bar, board, control, marked, middle_of, open_position, pile

LONG_NAMES = [f"Marie-Christine de la Rochefoucauld {end}" for end in ("I", "II", "III", "IV", "V", "VI")]
# The table's own panels may shorten a name; nothing on Tour's board may.
OUTSIDE_THE_BOARD = ":not(.tour, .tour *, :has(.tour))"
# Five groups and a pool: the most that the tray ever holds.
CROWDED_ROLL = "roll 1 2 2 2 3 3 4 4 5 5 6 6"

MISFITS = """() => {
    const area = document.querySelector(".game-area").getBoundingClientRect();
    const isOutside = (box) =>
        Math.max(area.left - box.left, box.right - area.right,
                 area.top - box.top, box.bottom - area.bottom) > 1;
    const faults = [];
    for (const node of document.querySelectorAll(".tour button, [data-bar], .tour-cards, .tour-note")) {
        if (!node.checkVisibility()) continue;
        const box = node.getBoundingClientRect();
        const name = node.ariaLabel ?? node.textContent;
        if (isOutside(box)) faults.push(`out of sight: ${name}`);
        if (node.matches("button") && Math.min(box.width, box.height) < 44) faults.push(`small: ${name}`);
        const overflow = Math.max(node.scrollWidth - node.clientWidth, node.scrollHeight - node.clientHeight);
        if (node.matches(".tour-panel :not(.tour-cards)") && overflow > 2) faults.push(`clipped: ${name}`);
    }
    return faults;
}"""


def open_crowded_table(page):
    """Six long names, each with rivets to spend, before a crowded roll and the tower's last six bars."""
    state = TOUR.start(6, {"start_rivets": [20] * 6}).play(CROWDED_ROLL)
    moves = []
    while state.owners.count(None) > 6 or state.turns_done > 0:
        can_spend = not state.is_chance and state.rivets[state.to_move] > 22 and state.owners.count(None) > 6
        builds = [move for move in state.legal_moves() if can_spend and move.startswith("build")]
        moves.append(CROWDED_ROLL if state.is_chance else (builds or ["rivet"])[0])
        state = state.play(moves[-1])
    open_position(page, [20] * 6, *moves, roll=CROWDED_ROLL, names=LONG_NAMES)


def each_choice(page):
    """Brings up each state of the action panel in turn."""
    yield "resting"
    control(page, "strike").click()
    yield "rivals"
    page.locator(".tour-rival").last.click()
    yield "strike"
    control(page, "cancel").click()
    pile(page, 2).click()
    control(page, "more").click()
    page.locator("dialog .tour-card", has=page.locator(".tour-bar + .tour-bar")).first.click()
    expect(page.locator('.tour [aria-selected="true"]')).to_have_count(2)
    yield "split"
    control(page, "cancel").click()


@pytest.mark.parametrize("lang", ["fr", "en"])
def test_every_choice_is_whole_in_sight_and_a_finger_wide(new_page, lang):
    page = new_page(PHONE, lang=lang)
    open_crowded_table(page)
    for choice in each_choice(page):
        for size in at_every_size(page, [*SIZES, SMALL_PHONE, SIDEWAYS, (1024, 600)]):
            assert_text_fits(page, OUTSIDE_THE_BOARD)
            assert page.evaluate(MISFITS) == [], (choice, size)
            assert_fits(page)


def test_the_sentence_to_say_leaves_strike_in_sight_on_a_small_phone(new_page):
    page = new_page(SMALL_PHONE, lang="fr")
    open_crowded_table(page)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("dialog").get_by_text("Le dire en français").click()
    page.get_by_role("radio", name="Lire").check()
    page.get_by_role("button", name="C’est parti").click()
    expect(page.locator(".speech-strip.has-sentence")).to_be_visible()
    for choice in each_choice(page):
        assert page.evaluate(MISFITS) == [], choice


def test_every_choice_can_be_read_and_pressed_with_text_at_twice_its_size(new_page):
    page = new_page(PHONE, lang="fr")
    open_crowded_table(page)
    with large_text(page):
        for _ in each_choice(page):
            assert_fits_everywhere(page, OUTSIDE_THE_BOARD, [SIZES[0], SIZES[2]])


def picture_of(page, selector):
    return Image.open(io.BytesIO(page.locator(selector).first.screenshot())).convert("RGB")


def test_pips_and_owners_keep_their_colours_when_the_browser_forces_its_own(new_page):
    page = new_page()
    open_position(page, [9, 9, 9], "build 4 8", "build 6 9")
    first_seat, second_seat = (169, 58, 40), (31, 92, 150)

    def check():
        # The middle third of a 5 holds its central pip, and ivory round it.
        five = picture_of(page, '[data-pile="5"] .tour-die').convert("L")
        darkest, lightest = five.crop(
            [size * third // 3 for third in (1, 2) for size in five.size]
        ).getextrema()
        assert darkest < 80 and lightest > 220
        colours = {colour for _, colour in picture_of(page, ".tour-sheet").getcolors(1 << 24)}
        assert {first_seat, second_seat} <= colours

    with forced_dark(page):
        check()
    page.emulate_media(forced_colors="active")
    check()


def test_magnified_the_thinnest_bars_are_a_finger_wide(phone):
    open_position(phone, [1, 0])
    pile(phone, 2).tap()
    control(phone, "zoom").tap()
    for across, down in ((21, 0), (-21, 0), (0, 21), (0, -21)):
        for number in (25, 26):
            bar(phone, number).evaluate("(bar) => bar.scrollIntoView({ block: 'center', inline: 'center' })")
            x, y = middle_of(phone, number)
            phone.touchscreen.tap(x + across, y + down)
            assert marked(phone) == [number], (across, down)


ODD_BOARDS = {
    "one flat bar": board(((0, 0), (0.001, 0), 2)),
    "one mast": board(((9000, -10000), (9000, 10000), 2)),
    "crossing bars": board(((0, 0), (1, 1), 2), ((0, 0), (2, 2), 20), ((0, 1), (1, 0), 1)),
    "a hundred bars": board(
        *(((n % 10, n // 10), (n % 10 + n % 2, n // 10 + 1 - n % 2), 2 + n % 5) for n in range(100))
    ),
}


@pytest.mark.parametrize("name", ODD_BOARDS)
def test_any_board_is_drawn_whole_and_can_be_built_on(phone, name):
    sheet = ODD_BOARDS[name]
    open_position(phone, [1, 0], sheet=sheet)
    expect(phone.get_by_role("option")).to_have_count(len(sheet["bars"]))
    pile(phone, 2).tap()
    assert phone.evaluate(MISFITS) == []
    phone.locator(".tour-card").first.tap()
    control(phone, "confirm").tap()
    expect(phone.locator(".tour .girder-emblem")).to_have_count(2)


def test_the_standard_sheet_is_dressed_as_the_eiffel_tower(phone):
    open_position(phone, [1, 0])
    # Lattice fills both legs, both sides of the next two stages, two stages of the shaft, and the roof.
    expect(phone.locator(".iron-rivets")).to_have_count(9)
    expect(phone.locator(".iron-lamp")).to_have_count(1)
    # Bar 18 butts against the middle square of bar 19, which a joint's plate must not hide.
    on_top = phone.evaluate(
        "([x, y]) => document.elementFromPoint(x, y).closest('[data-bar]')?.dataset.bar", middle_of(phone, 19)
    )
    assert on_top == "19"


def test_the_rules_are_illustrated_credited_and_accessible(phone):
    phone.goto("#/rules/tour")
    expect(phone.locator(".tour-figure")).to_have_count(6)
    expect(phone.locator("main")).to_contain_text(
        "Games 4 French, the archive of a course taught by Sébastien Dubreil"
    )
    assert_accessible(phone)
    assert_fits_everywhere(phone)


def test_the_french_rules_fit_even_in_large_text(new_page):
    page = new_page(PHONE, lang="fr")
    page.goto("#/rules/tour")
    expect(page.locator(".tour-figure")).to_have_count(6)
    assert_fits_everywhere(page)
    with large_text(page):
        assert_text_fits(page)
