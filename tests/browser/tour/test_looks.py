import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP, PHONE, PROJECTOR, SIDEWAYS, assert_accessible, assert_fits
from support.tour_table import bar, board, control, middle_of, open_position, pile, tags

# Five groups and a pool: the most that the tray ever holds.
CROWDED_ROLL = "roll 1 2 2 2 3 3 4 4 5 5 6 6"

MISFITS = """() => {
    const area = document.querySelector(".game-area").getBoundingClientRect();
    const isOutside = (box) =>
        Math.max(area.left - box.left, box.right - area.right,
                 area.top - box.top, box.bottom - area.bottom) > 1;
    const faults = [];
    for (const node of document.querySelectorAll(".tour button, [data-bar], [data-tag], .tour-panel-text")) {
        const box = node.getBoundingClientRect();
        const name = node.ariaLabel ?? node.textContent;
        if (isOutside(box)) faults.push(`out of sight: ${name}`);
        if (node.matches("button") && Math.min(box.width, box.height) < 44) faults.push(`small: ${name}`);
        const overflow = Math.max(node.scrollWidth - node.clientWidth, node.scrollHeight - node.clientHeight);
        if (node.matches(".tour-panel *") && overflow > 2) faults.push(`clipped: ${name}`);
    }
    return faults;
}"""


def assert_in_reach(page, sizes):
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(MISFITS) == [], (width, height)
        assert_fits(page)


def test_every_choice_is_in_sight_and_a_finger_wide_with_six_players_in_french(new_page):
    page = new_page(PHONE, lang="fr")
    sizes = [SIDEWAYS, DESKTOP, PHONE]
    open_position(page, [20] * 6, roll=CROWDED_ROLL)
    assert_in_reach(page, [PROJECTOR, *sizes])
    control(page, "strike").click()
    assert_in_reach(page, sizes)
    pile(page, 2).click()
    assert_in_reach(page, sizes)
    for key in ("split", "next", "confirm"):
        control(page, key).click()
    expect(page.locator('.tour [aria-selected="true"]')).to_have_count(2)
    assert_in_reach(page, sizes)


def test_the_arrow_buttons_reach_every_lit_bar(phone):
    open_position(phone, [4, 0])
    pile(phone, 2).tap()
    lit = set(tags(phone))
    visited = control(phone, "next").evaluate(
        """(_, count) => Array.from({ length: count }, () => {
            document.querySelector('.tour [data-key="next"]').click();
            return Number(document.querySelector('.tour [aria-selected="true"]').dataset.bar);
        })""",
        len(lit),
    )
    assert len(lit) == 16
    assert set(visited) == lit


def test_magnified_the_thinnest_bars_are_a_finger_wide(phone):
    open_position(phone, [1, 0])
    pile(phone, 2).tap()
    control(phone, "zoom").tap()
    for number in (25, 26):
        bar(phone, number).evaluate("(bar) => bar.scrollIntoView({ block: 'center', inline: 'center' })")
        x, y = middle_of(phone, number)
        for across, down in ((21, 0), (-21, 0), (0, 21), (0, -21)):
            was_chosen = bar(phone, number).get_attribute("aria-selected")
            phone.touchscreen.tap(x + across, y + down)
            assert bar(phone, number).get_attribute("aria-selected") != was_chosen, (number, across, down)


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
    for key in ("next", "confirm"):
        control(phone, key).tap()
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
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    assert_accessible(phone)
