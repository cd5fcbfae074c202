"""One press does one thing, and deliberate quick presses all count."""

import pytest

from support.browser import DESKTOP, PHONE, double_press, pressing_quickly

# Each press is noted, and draws the next row of buttons over the last.
SHOW = """async (rows) => {
    const { button } = await import("./static/lib/controls.js");
    const { render } = await import("./static/lib/dom.js");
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
    page.goto("#/join")
    page.locator("main form").wait_for()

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


def test_a_held_enter_presses_once(show):
    page = show([["Strike", SLOT]], [["Confirm", SLOT]])
    page.locator("main button").focus()
    for _ in range(3):
        page.keyboard.down("Enter")
    assert page.evaluate("presses") == ["Strike"]


@pytest.mark.parametrize(("row", "counted"), [(0, ["Go on"]), (1, [])], ids=["redrawn", "another button"])
def test_a_press_outlives_a_redraw_of_its_own_button(show, row, counted):
    page = show([["Go on", {}]], [["Give up", {}]])
    page.locator("main button").hover()
    page.mouse.down()
    page.evaluate("draw", row)
    page.mouse.up()
    assert page.evaluate("presses") == counted
