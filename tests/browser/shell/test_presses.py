"""A mouse press counts once, even if news from the table redraws its button before the release."""

import pytest

REDRAW = """async (label) => {
    const { button } = await import("./static/lib/controls.js");
    window.presses ??= [];
    if (label !== null) window.shown = button(label, () => presses.push(label), { "data-key": "main" });
    document.querySelector("main").replaceChildren(shown);
}"""


@pytest.mark.parametrize(
    ("redraws", "counted"),
    [([], ["Go on"]), (["Go on"], ["Go on"]), ([None], ["Go on"]), (["Give up"], [])],
    ids=["untouched", "replaced", "put back", "another button"],
)
def test_a_press_outlives_a_redraw(new_page, redraws, counted):
    page = new_page()
    page.goto("#/join")
    page.locator("main form").wait_for()
    page.evaluate(REDRAW, "Go on")
    page.get_by_role("button", name="Go on").hover()
    page.mouse.down()
    for label in redraws:
        page.evaluate(REDRAW, label)
    page.mouse.up()
    assert page.evaluate("new Promise((done) => setTimeout(() => done(presses), 50))") == counted
