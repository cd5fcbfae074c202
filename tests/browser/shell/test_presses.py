"""One press does one thing, and deliberate quick presses all count."""

import pytest

from support.browser import DESKTOP, PHONE, double_press, open_bare_page, pressing_quickly
from support.browser_tables import press

# Each press is noted, and draws the next row of buttons over the last.
SHOW = """async (rows) => {
    const { button } = await pageModule("ui/controls.js");
    const { render } = await pageModule("lib/dom.js");
    window.presses = [];
    const pressed = (label) => draw(Math.min(presses.push(label), rows.length - 1));
    window.draw = (row) => render(
        document.querySelector("main"),
        rows[row].map(([label, more]) => button(label, () => pressed(label), more)),
    );
    draw(0);
}"""
SLOT = {"data-key": "slot"}


@pytest.fixture(params=["mouse", "finger"])
def show(request, new_page):
    page = new_page(PHONE, touch=True) if request.param == "finger" else new_page(DESKTOP)
    open_bare_page(page)

    def show(*rows):
        page.evaluate(SHOW, rows)
        return page

    return show


@pytest.mark.parametrize(
    ("rows", "counted"),
    [
        ([[["Strike", {}]], [["Confirm", {}]]], ["Strike"]),
        ([[["Strike", SLOT]], [["Confirm", SLOT]]], ["Strike"]),
        ([[["Strike", {}]]], ["Strike"]),
        ([[["Strike", {}]], [["Onward", {"data-repeats": True}]]], ["Strike"]),
        ([[["Onward", {"data-repeats": True}]]], ["Onward", "Onward"]),
    ],
    ids=["new button", "relabelled", "same button", "new stepper", "stepper"],
)
def test_a_double_press_counts_once_except_on_a_stepper(show, rows, counted):
    page = show(*rows)
    double_press(page.locator("main button"))
    assert page.evaluate("presses") == counted


def test_a_quick_press_on_a_neighbour_counts(show):
    page = show([["One", {}], ["Two", {}]])
    edge = page.get_by_role("button", name="Two").bounding_box()
    page.mouse.click(edge["x"] - 8, edge["y"] + 20)
    with pressing_quickly(page):
        page.mouse.click(edge["x"] + 8, edge["y"] + 20)
    assert page.evaluate("presses") == ["One", "Two"]


def test_a_press_after_a_pause_counts(show):
    page = show([["Strike", {}]], [["Confirm", {}]])
    page.locator("main button").click()
    page.locator("main button").click()
    assert page.evaluate("presses") == ["Strike", "Confirm"]


def test_a_key_that_is_held_or_pressed_twice_counts_once_except_on_a_stepper(page):
    open_bare_page(page)

    def counted(rows, *strokes):
        page.evaluate(SHOW, rows)
        page.locator("main button").first.focus()
        page.keyboard.press("Shift")
        with pressing_quickly(page):
            for stroke, key in strokes:
                getattr(page.keyboard, stroke)(key)
        return page.evaluate("presses")

    asked = [[["Strike", SLOT]], [["Confirm", SLOT]]]
    for key in ("Enter", "Space"):
        once = ("press", key)
        assert counted(asked, *[("down", key)] * 3, ("up", key)) == ["Strike"]
        assert counted(asked, once, once) == ["Strike"]
        assert counted([[["Onward", {"data-repeats": True}]]], once, once) == ["Onward", "Onward"]
        assert counted([[["One", {}], ["Two", {}]]], once, ("press", "Tab"), once) == ["One", "Two"]


def test_a_double_click_selects_a_word_in_a_dialog_and_spares_one_that_has_just_opened(page):
    page.goto("#/join")
    press(page, "Settings")
    page.locator("dialog h2").hover(position={"x": 20, "y": 10})
    page.mouse.down()
    page.mouse.up()
    with pressing_quickly(page):
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
    assert page.evaluate("getSelection().toString()").strip().lower() == "settings"
    press(page, "Close")
    double_press(page.get_by_role("button", name="Settings"), page.locator("dialog[open]").wait_for)
    assert page.locator("dialog[open]").count() == 1


@pytest.mark.parametrize(("row", "counted"), [(0, ["Go on"]), (1, [])], ids=["redrawn", "another button"])
def test_a_press_outlives_a_redraw_of_its_own_button(show, row, counted):
    page = show([["Go on", {}]], [["Give up", {}]])
    page.locator("main button").hover()
    page.mouse.down()
    page.evaluate("draw", row)
    page.mouse.up()
    assert page.evaluate("presses") == counted
