"""Say it to play it, at a table outside a class."""

import re

import pypdfium2
import pytest
from playwright.sync_api import expect

from support.browser import PHONE, assert_accessible, double_press, open_record, small_targets
from support.browser_tables import ROLL, expect_ply, from_menu, hut_record, press, take_rivet, two_at_a_table
from support.fit import SIZES, assert_fits_everywhere, assert_text_fits, large_text
from support.pin_board import BEST_STRING, Hands, expect_score, full_record, record_of
from support.practice import answer_prompt, attempt_on, give, press_in_prompt, prompt, solve, tallies_on
from support.tour_table import control, played

STEPS = ["none", "read", "listen", "choose", "build", "type"]
LONG_NAME = "Marie-Bernadette de Saint-Ex"


def set_steps(page, *steps, entry="Say it in French"):
    """One step for each player at this screen."""
    from_menu(page, entry)
    for index, step in enumerate(steps):
        own = page.locator("dialog .practice-own select").nth(index)
        own.select_option(index=1 + STEPS.index(step))
        expect(own).to_have_attribute("data-step", step)
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


def wait_for_strip(page):
    """The board makes room for it, so a tap that was aimed earlier would miss."""
    expect(page.locator(".speech-sentence")).to_be_visible()


def feedback(page):
    return prompt(page).locator(".practice-feedback")


def test_four_pupils_share_a_screen_and_each_has_a_report(site, page):
    names = ["Ada", "<b>Léo</b>", "Inès", "Zoé"]
    table = open_record(page, hut_record([ROLL], names))
    set_steps(page, "read", "choose", "build", "type")
    for ply, misses in enumerate((0, 1, 2, 1), 1):
        expect_ply(page, ply)
        take_rivet(page)
        expect(prompt(page)).to_contain_text(f"Say it, {names[ply - 1]}!")
        assert len(played(site, table)) == ply - 1
        assert_accessible(page)
        answer_prompt(page, misses)
    expect_ply(page, 6)
    assert played(site, table) == ["rivet"] * 4
    take_rivet(page)
    answer_prompt(page)
    expect_ply(page, 7)

    # The game ends under an open prompt, whose miss has been counted.
    take_rivet(page)
    give(page, miss=0)
    tokens = page.evaluate("async (id) => (await pageModule('lib/keyring.js')).keysOf(id).tokens", table)
    other = page.context.new_page()
    other.goto(page.url)
    expect(feedback(other)).to_contain_text("Try again")
    other.close()
    for seat in "013":
        site.http.post(
            f"/ui/tables/{table}/resign", headers={"Authorization": f"Bearer {tokens[seat]}"}
        ).raise_for_status()
    expect(prompt(page)).to_have_count(0)

    press(page, "French report")
    sheets = page.locator("dialog .practice-sheet")
    expect(sheets.locator("h3")).to_have_text(names)
    expect(sheets.locator("td")).to_have_text(
        [
            *("Read", "1", "not marked"),
            *("Choose", "2", "1 of 2 (50%)"),
            *("Build", "2", "0 of 2 (0%)"),
            *("Type", "1", "0 of 1 (0%)"),
        ]
    )
    expect(sheets.last).to_contain_text("prendre = to take")
    assert_accessible(page)
    assert_fits_everywhere(page)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save", exact=True).nth(1).click()
    assert re.fullmatch(r"fildefer-b-Léo-b-[\d-]+\.html", saved.value.suggested_filename)
    report = saved.value.path().read_text(encoding="utf-8")
    assert re.findall("<h3>(.*?)</h3>", report) == ["&lt;b&gt;Léo&lt;/b&gt;"]
    assert "1 of 2 (50%)" in report
    page.evaluate("window.print = () => {}")
    press(page, "Print all")
    printed = [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf())]
    assert [words.splitlines()[0] for words in printed] == names


def test_going_back_a_reload_and_a_takeback_lose_nothing_and_count_once(site, page):
    table = open_record(page, hut_record([ROLL]))
    set_steps(page, "type", "choose")
    control(page, "pool").click()
    expect(prompt(page).locator("textarea")).to_be_focused()
    page.keyboard.type("je prend les dés seuls et je gagne quatre rivets")
    # Safari's Enter that confirms a composed letter.
    prompt(page).locator("textarea").dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    assert tallies_on(page) == []
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(feedback(page)).to_contain_text(re.compile("prend.* Try again."))
    expect(prompt(page).locator(".voice")).to_contain_text("prend")
    page.keyboard.type(" ")
    press(page, "é")
    page.reload()
    expect(prompt(page).locator("textarea")).to_have_value(re.compile("^je prend .* rivets é$"))
    expect(feedback(page)).to_contain_text("Try again")

    page.keyboard.press("Escape")
    take_rivet(page)
    answer_prompt(page)
    expect_ply(page, 2)
    press(page, "Take back")
    press(page, "Agree")
    expect_ply(page, 1)
    control(page, "pool").click()
    prompt(page).locator("textarea").fill("JE PRENDS LES DES SEULS ET JE GAGNE QUATRE RIVETS")
    press_in_prompt(page, "check")
    expect(feedback(page)).to_contain_text(re.compile("Right! .*dés"))
    press_in_prompt(page, "play")
    expect_ply(page, 2)
    assert (played(site, table), tallies_on(page)) == (["pool"], [(1, 0)])

    double_press(control(page, "rivet"), between=lambda: expect(prompt(page)).to_be_visible())
    assert tallies_on(page) == [(1, 0)]
    choices = [choice["text"] for choice in attempt_on(page)["prompt"]["question"]["choices"]]
    right = prompt(page).locator(".practice-choice").nth(choices.index(solve(page)))
    double_press(right, between=lambda: expect_ply(page, 4))
    expect(prompt(page)).to_have_count(0)
    assert (played(site, table), tallies_on(page)) == (["pool", "rivet"], [(1, 0), (1, 1)])


def test_a_prompt_waits_while_a_takeback_is_answered(new_page):
    host, guest = new_page(), new_page()
    two_at_a_table(host, guest)
    set_steps(guest, "build")
    take_rivet(host)
    take_rivet(guest)
    tile = prompt(guest).locator(".practice-tile").first
    tile.click()
    laid = tile.text_content()
    press(host, "Take back")
    expect(prompt(guest)).to_have_count(0)
    press(guest, "Refuse")
    expect(prompt(guest).locator(".practice-line")).to_have_text(laid)


def test_pin_asks_for_some_pegs_and_once_for_a_string(site, phone):
    hands = Hands(phone, touch=True)
    open_record(phone, record_of({"b2": 1}))
    set_steps(phone, "choose", "choose")
    wait_for_strip(phone)
    hands.tap("c4")
    expect(prompt(phone)).to_contain_text(re.compile("red peg.* c4"))
    # The tap that opens a prompt does not answer it too, whatever comes up under the finger.
    for hole in ("c1", "d2", "e3", "f7"):
        press_in_prompt(phone, "back")
        hands.tap(hole)
        expect(prompt(phone)).to_contain_text(hole)
    assert tallies_on(phone) == []
    answer_prompt(phone)
    expect_ply(phone, 2)
    hands.tap("d5")
    expect_ply(phone, 3)

    table = open_record(phone, full_record())
    set_steps(phone, "choose", "choose")
    wait_for_strip(phone)
    hands.tap_string(BEST_STRING)
    score = phone.locator(".pin-score").text_content()
    hands.press("Confirm")
    press_in_prompt(phone, "back")
    expect_score(phone, score)
    hands.press("Confirm")
    expect(prompt(phone)).to_contain_text(f"{score} points")
    answer_prompt(phone, misses=2)
    expect_ply(phone, 21 + len(BEST_STRING.split()) - 1)
    assert (played(site, table)[-1], tallies_on(phone)) == ("plant b2", [(1, 0)])


def test_a_browser_that_only_had_the_sentences_on_is_asked_nothing(page):
    open_record(page, hut_record([ROLL]))
    page.evaluate("""localStorage.setItem("fildefer.say_aloud", '{"format":1,"value":true}')""")
    page.reload()
    take_rivet(page)
    expect(page.locator(".speech-sentence")).to_have_text("Je prends un rivet.")
    expect(prompt(page)).to_have_count(0)


# Stores a move as chosen, which the board does in several presses.
CHOOSE_MOVE = """async ([id, moves]) => {
    const { Session } = await pageModule("table/session.js");
    const { practiceHooks } = await pageModule("practice/own-table.js");
    const { signal } = new AbortController();
    await practiceHooks(signal).beforePlay(await Session.fetch(id, signal), moves);
}"""


@pytest.mark.parametrize(("lang", "entry"), [("en", "Say it in French"), ("fr", "Le dire en français")])
def test_the_longest_sentence_fits_at_every_step_and_size(new_page, lang, entry):
    page = new_page(PHONE, touch=True, lang=lang)
    record = hut_record([ROLL], [LONG_NAME, "Léo"]) | {"options": {"start_rivets": [20, 0]}}
    table = open_record(page, record)
    from_menu(page, entry)
    page.locator('dialog [data-key="choice-type"]').check()
    expect(page.locator("dialog select")).to_have_count(4)
    assert_fits_everywhere(page)
    page.keyboard.press("Escape")
    for step in ("read", "choose", "build", "type"):
        set_steps(page, step, entry=entry)
        page.evaluate(CHOOSE_MOVE, [table, ["build 4 1 2"]])
        page.reload()
        expect(prompt(page)).to_be_visible()
        if step != "read":
            give(page, miss=0)
        assert_fits_everywhere(page, sizes=[*SIZES, (740, 360)])
        assert small_targets(page, "dialog.practice") == []
        with large_text(page):
            assert_text_fits(page)
        # The smallest phone, and for typing what its keyboard leaves.
        page.set_viewport_size({"width": 360, "height": 320 if step == "type" else 550})
        expect(prompt(page).locator(".practice-actions")).to_be_in_viewport(ratio=0.95)
        if step == "type":
            expect(prompt(page).locator(".practice-meaning")).to_be_in_viewport(ratio=0.95)
            expect(prompt(page).locator(".practice-accents")).to_be_in_viewport(ratio=0.95)
        press_in_prompt(page, "back")
        page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
