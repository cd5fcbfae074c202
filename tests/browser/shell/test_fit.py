"""The screens outside a game fit every window, in both languages and with large text."""

import pytest
from playwright.sync_api import expect

from fildefer import text
from support.browser import IS_ON_SITE, needs_server, open_bare_page
from support.fit import (
    SIZES,
    assert_fits_everywhere,
    assert_in_reach,
    assert_text_fits,
    forced_dark,
    large_text,
    misfits,
    out_of_reach,
)

FAULTY = """async () => {
    const { html, render } = await pageModule("lib/dom.js");
    const narrow = { width: "40px", "white-space": "nowrap" };
    render(document.querySelector("main"),
        html("p", { class: "cut", style: { ...narrow, overflow: "hidden" } }, "Gustave Eiffel"),
        html("p", { style: { height: "8px", overflow: "hidden" } }, "Low"),
        html("button", { style: narrow }, "Berthe Morisot"),
        html("button", { style: { "margin-left": "-20px" } }, "Over"),
        html("div", { style: { width: "3000px", height: "1px" } }));
}"""
UNREACHABLE = """async () => {
    const { html, render } = await pageModule("lib/dom.js");
    const large = { width: "60px", height: "44px" };
    const needed = (words, style) => html("p", { class: "needed", style }, words);
    render(document.querySelector("main"), html("div", null,
        needed("Fine"), needed("Folded", { display: "none" }), needed("Tiny", { "font-size": "11px" }),
        html("div", { style: { height: "8px", overflow: "auto" } }, needed("Scrolled")),
        needed("Under"),
        html("div", { style: { height: "30px", "margin-top": "-30px", position: "relative" } }),
        html("button", { style: { ...large, height: "30px" } }, "Small"),
        html("div", { style: { height: "9px", overflow: "hidden" } },
            html("button", { style: large }, "Sliver")),
        html("input", { style: large, value: "Marie-Clémentine" }),
        needed("Far", { "margin-top": "900px" })));
}"""


def test_the_check_sees_each_way_of_being_out_of_reach(page):
    open_bare_page(page)
    page.evaluate(UNREACHABLE)
    found = "\n".join(out_of_reach(page, ".needed", ".absent"))
    for kind in (
        ".absent is missing",
        "Folded is hidden",
        "Tiny has text too small",
        "Scrolled is cut by its container",
        "Under is covered",
        "Far is off the screen",
        "Small is too small to tap",
        "Sliver is cut by its container",
        "too narrow for “Marie-Clémentine”",
    ):
        assert kind in found
    assert "Fine" not in found


def test_the_check_sees_each_kind_of_misfit(page):
    open_bare_page(page)
    page.evaluate(FAULTY)
    found = "\n".join(misfits(page))
    for kind in ("Eiffel is cut at the side", "Low is cut above", "Morisot spills", "overlaps", "sideways"):
        assert kind in found
    assert "Eiffel" not in "\n".join(misfits(page, may_cut=".cut"))


@pytest.mark.parametrize("lang", text.LANGUAGES)
def test_the_screens_outside_a_game_fit(new_page, lang):
    page = new_page(lang=lang)

    def check(selector):
        expect(page.locator(selector).first).to_be_visible()
        assert_fits_everywhere(page)
        with large_text(page):
            assert_fits_everywhere(page, sizes=SIZES[::2])

    page.goto("")
    check(".game-card")
    for label in ("home.print", "settings.title"):
        page.get_by_role("button", name=text.say(lang, label)).first.click()
        check("dialog .segmented")
        page.keyboard.press("Escape")
    page.goto("#/nowhere")
    check(".failure")
    if not IS_ON_SITE:
        page.goto("#/join")
        check(".code-input")


@pytest.mark.parametrize("lang", text.LANGUAGES)
def test_a_small_phone_shows_what_a_family_came_for_and_folds_the_rest(new_page, lang):
    page = new_page((360, 550), touch=True, lang=lang)

    def button(key):
        return page.get_by_role("button", name=text.say(lang, key))

    page.goto("")
    page.locator(".game-card").first.wait_for()
    assert_in_reach(page, ".waiting-link", ".game-card:first-child .primary")
    expect(button("home.record.open")).to_be_hidden()
    page.locator(".home summary").tap()
    expect(button("home.record.open")).to_be_visible()
    for game in ("tour", "pin"):
        page.locator(f"[data-game={game}]").get_by_role("button", name=text.say(lang, "home.print")).tap()
        button("kit_dialog.download").wait_for()
        assert_in_reach(page, "dialog .primary", "dialog summary", ".print-format")
        expect(button("setup.upload")).to_be_hidden()
        page.keyboard.press("Escape")
    page.goto("#/new/tour")
    button("setup.add").tap()
    page.locator(".seat-editor input").first.fill("Marie-Clémentine Dumas")
    assert_in_reach(page, ".launch .button")
    expect(button("setup.upload")).to_be_hidden()


@needs_server
def test_text_is_set_in_our_own_font_which_blocks_no_paint(page):
    held = []
    page.route("**/fonts/*", lambda route: held.append(route))
    page.goto("", wait_until="commit")
    expect(page.locator(".game-card h2").first).to_be_visible()
    page.unroute("**/fonts/*")
    faces = page.evaluate(
        "document.fonts.ready.then((all) => [...all].map((face) => [face.display, face.status]))"
    )
    assert held
    assert faces == [["swap", "loaded"]] * 3


def test_a_browser_that_darkens_by_force_leaves_the_light_theme_alone(new_page):
    page = new_page(dark=True)
    page.goto("")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("radio", name="Light").check()
    page.keyboard.press("Escape")
    card = page.locator(".game-card").first
    assert_text_fits(page)
    usual = card.screenshot()
    with forced_dark(page):
        assert card.screenshot() == usual


@pytest.mark.parametrize("lack", ["delete Intl.Segmenter", "CSS.supports = () => false"])
def test_an_old_browser_is_told_so(page, lack):
    page.add_init_script(lack)
    page.goto("")
    expect(page.get_by_text("This browser is too old")).to_be_visible()
    expect(page.get_by_text("have not loaded yet")).to_be_hidden()
    expect(page.locator(".game-card")).to_have_count(0)
