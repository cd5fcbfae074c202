"""A teacher's word list from the paste to the report, listening, and answering while waiting."""

import pypdfium2
from playwright.sync_api import expect

from support.browser import assert_accessible, needs_server, open_record, start_table
from support.browser_tables import ROLL, expect_ply, from_menu, hut_record, press, take_rivet, two_at_a_table
from support.fit import SMALL_PHONE, assert_in_reach, misfits
from support.practice import answer_prompt, attempt_on, give, press_in_prompt, prompt, tallies_on

QUIZLET = "the cat\tle chat\nthe dog\tle chien\n<i>x</i> summer\tl’été\nto be\têtre\nthe water\t"
VOICE = """{
    const voice = { name: "Thomas", voiceURI: "t", lang: "fr-FR", localService: true };
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    const speak = ({ text }) => { window.spoken = text; };
    const value = { getVoices: () => [voice], speak, cancel() {} };
    Object.defineProperty(window, "speechSynthesis", { value });
}"""


def set_french(page, step, **selects):
    from_menu(page, "Say it in French")
    page.get_by_role("radio", name=step).check()
    for label, option in selects.items():
        page.get_by_label(label.replace("_", " ")).select_option(label=option)
    page.locator(".speech-sentence").wait_for()
    press(page, "Done")


def test_a_list_is_pasted_edited_printed_and_asked_with_a_missed_item_first_in_the_next_game(new_page):
    page = new_page(SMALL_PHONE, touch=True)
    page.add_init_script("window.print = () => {}")
    page.goto("#/new/tour")
    page.get_by_text("French · Off").click()
    page.get_by_role("radio", name="Type").check()
    press(page, "New word list")
    page.get_by_label("Name of the list").fill("Week <1>")
    page.get_by_label("Paste or type your words").fill(QUIZLET)
    expect(page.locator("dialog")).to_contain_text("Row 5 has no French")
    assert misfits(page) == []
    assert_accessible(page)
    press(page, "Save the list")
    press(page, "Edit the list")
    words = page.get_by_label("Paste or type your words")
    words.fill(words.input_value() + "l’eau\tthe water")
    expect(page.locator("dialog").get_by_role("status")).to_have_text("5 items")
    press(page, "Save the list")
    press(page, "Print its cards")
    page.locator(".practice-cards").wait_for(state="attached")
    (sheet,) = pypdfium2.PdfDocument(page.pdf())
    assert "l’eau" in sheet.get_textpage().get_text_range()
    page.reload()
    expect(page.get_by_text("French · Type · Week <1>")).to_be_visible()

    start_table(page, "tour")
    take_rivet(page)
    missed = attempt_on(page)["prompt"]["question"]["meaning"]
    assert_in_reach(page, ".practice-field", '[data-key="check"]')
    answer_prompt(page, misses=2)
    answer_prompt(page)
    expect(prompt(page)).to_have_count(0)
    from_menu(page, "French report")
    expect(page.locator(".practice-sheet li")).to_contain_text(missed)
    press(page, "Close")
    start_table(page, "tour")
    take_rivet(page)
    expect(prompt(page).locator(".practice-meaning")).to_have_text(missed)


def test_a_move_is_heard_from_a_french_voice_or_else_from_a_partner(new_page):
    speaking, silent = new_page(SMALL_PHONE, touch=True), new_page(SMALL_PHONE, touch=True)
    speaking.add_init_script(VOICE)
    silent.add_init_script(VOICE.replace("fr-FR", "en-GB"))
    for page in (speaking, silent):
        open_record(page, hut_record([ROLL]))
        set_french(page, "Listen")
        take_rivet(page)
        spoken = attempt_on(page)["prompt"]["question"]["spoken"]
        expect(prompt(page)).not_to_contain_text(spoken)
        if page is silent:
            press(page, "A partner will read it")
            expect(prompt(page)).to_contain_text(spoken)
            press(page, "I’ve read it: hide it")
        assert page.evaluate("window.spoken") == (spoken if page is speaking else None)
        assert_accessible(page)
        answer_prompt(page)
        expect_ply(page, 2)
        assert tallies_on(page) == [(1, 1)]


def test_with_no_voice_and_no_partner_a_player_reads_and_is_asked_only_once(new_page):
    page = new_page(SMALL_PHONE, touch=True)
    page.add_init_script(VOICE.replace("fr-FR", "en-GB"))
    open_record(page, hut_record([ROLL]))
    set_french(page, "Listen")
    for ply in (2, 4):
        take_rivet(page)
        if ply == 2:
            press(page, "No partner: I’ll read it")
        expect(prompt(page).locator(".practice-model")).to_be_visible()
        answer_prompt(page)
        expect_ply(page, ply)
    assert tallies_on(page) == [(1, 1), (1, 1)]


def test_a_player_answers_while_waiting_and_is_called_to_their_turn(new_page):
    host, guest = new_page(), new_page(SMALL_PHONE, touch=True)
    two_at_a_table(host, guest)
    set_french(host, "Choose", What_is_asked="Scores and costs (numbers)", How_much="At least 25 a game")
    expect(prompt(guest)).to_contain_text("While you wait · 0/25")
    for _ in range(5):
        answer_prompt(guest)
    take_rivet(host)
    for _ in range(3):
        answer_prompt(host)
    expect(prompt(guest)).to_contain_text("Your turn!")
    give(guest)
    expect(prompt(guest)).to_have_count(0)
    assert tallies_on(guest) == [(6, 6)]
    # The host is behind, and may still put the question away.
    press_in_prompt(host, "back")
    press(host, "Answer while you wait")
    expect(prompt(host)).to_contain_text("3/25")


def test_a_move_is_played_when_its_question_cannot_be_fetched(new_page):
    page = new_page()
    new_page.expect_errors("ERR_FAILED")
    two_at_a_table(page, new_page())
    set_french(page, "Choose")
    page.route("**/french/prompt", lambda route: route.abort())
    take_rivet(page)
    expect_ply(page, 2)


@needs_server
def test_quick_changes_to_the_form_reach_the_table_in_order(new_page):
    page = new_page()
    open_record(page, hut_record([ROLL]))
    held = []
    page.route("**/french", lambda route: held.append(route), times=1)
    from_menu(page, "Say it in French")
    page.get_by_role("radio", name="Choose").check()
    page.get_by_label("What is asked").select_option(label="Scores and costs (numbers)")
    with page.expect_response(lambda response: "numbers" in (response.request.post_data or "")):
        held[0].continue_()
    press(page, "Done")
    take_rivet(page)
    assert attempt_on(page)["prompt"]["key"]["topic"] == "numbers"
