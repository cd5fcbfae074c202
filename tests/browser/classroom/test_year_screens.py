"""A year's class in the browser: its link, a list of names, cards, puzzles at home, and the lesson plan."""

import re

import pypdfium2
import pytest
from playwright.sync_api import expect

from fildefer import text
from fildefer.pin.puzzles.obvious import obvious_string
from support.browser import assert_accessible
from support.browser_tables import press
from support.classes import LISTED, Class, layout_of
from support.classroom import held
from support.fit import SMALL_PHONE, misfits
from support.pin_board import Hands

LONG_NAME = "Marie-Charlotte DE LA ROCHEFOUCAULD"
LIST = "Nom\tPrénom\tClasse\nDE LA ROCHEFOUCAULD\tMarie-Charlotte\t5B\n" + "".join(
    f"<b>{letter * 3}\tZoé\t5B\n" for letter in "ABCDEFGHIJK"
)


def printed(page, paper):
    document = pypdfium2.PdfDocument(page.pdf(format=paper))
    pages = [each.get_textpage().get_text_range() for each in document]
    document.close()
    return pages


def assert_sound(page):
    assert misfits(page) == []
    assert_accessible(page)


def test_a_year_s_class_is_opened_listed_given_cards_and_homework(site, new_page):
    new_page.expect_errors("status of 403")
    teacher, home = (
        new_page(SMALL_PHONE, timezone_id="Europe/Paris"),
        new_page(SMALL_PHONE, timezone_id="UTC"),
    )
    teacher.add_init_script("window.print = () => document.body.toggleAttribute('data-printed', true)")
    teacher.goto("#/class")
    teacher.get_by_role("radio", name="365 days").check()
    press(teacher, "Open the class")
    expect(teacher.get_by_role("button", name="Go to the class")).to_be_disabled()
    teacher.reload()
    with teacher.expect_download():
        press(teacher, "Save it as a file")
    teacher.get_by_label("I have put it where").check()
    assert_sound(teacher)
    press(teacher, "Go to the class")
    class_id = teacher.url.split("/")[-2]
    room = Class(site, class_id, held(teacher, class_id, "teacher"), [])

    press(teacher, "Names and cards")
    teacher.get_by_label("Paste your class list").fill(LIST)
    expect(teacher.get_by_label("Name 1", exact=True)).to_have_value(LONG_NAME)
    teacher.get_by_label("Name 12").fill("")
    assert room.view()["pupils"] == []
    assert_sound(teacher)
    press(teacher, "Add these pupils")
    press(teacher, "Print the cards")
    expect(teacher.locator("body[data-printed] .class-card")).to_have_count(11)
    code = "-".join(re.findall("....", room.cards()[0]))
    expect(teacher.get_by_text(code)).to_be_hidden()
    for paper in ("Letter", "A4"):
        pages = printed(teacher, paper)
        assert ([page.count("Your private code") for page in pages], code in pages[0] + pages[1]) == (
            [10, 1],
            True,
        )
    press(teacher, "Close")
    expect(teacher.locator(".class-card")).to_have_count(0)

    press(teacher, "Homework")
    press(teacher, "New homework")
    assert_sound(teacher)
    for choice in ("PIN puzzles", "1", "6 pegs"):
        teacher.locator("dialog").get_by_role("radio", name=choice, exact=True).check()
    teacher.get_by_label("By", exact=True).fill("08:17")
    press(teacher, "Give this homework")
    expect(teacher.locator(".class-homework")).to_contain_text("8:17")
    press(teacher, "0 of 11 done")

    # A lesson is under way without this pupil, who must not be given a seat in it.
    room.do("seating", game="tour", size=2, absent=list(range(10)))
    room.do("start")
    home.goto(f"#/class/{room.id}")
    for typed in ("0000", code.lower()):
        home.get_by_label("Le code personnel").fill(typed)
        press(home, "Entrer avec ma carte")
        expect(home.get_by_text("Aucune carte" if typed == "0000" else LONG_NAME).first).to_be_visible()
    expect(home.locator(".class-homework")).to_contain_text(re.compile("[67]:17"))
    assert_sound(home)
    press(home, "Commencer")
    card = held(home, room.id, "pupil")
    layout = layout_of(room.get("homework/1/puzzles", card).json()["puzzles"][0])
    hands = Hands(home)
    hands.tap_string(obvious_string(layout).string)
    hands.press(text.say("fr", "pin.string.confirm"))
    expect(home.locator(".pin-headline")).to_contain_text("Votre devoir est rendu")
    assert misfits(home) == []
    expect(teacher.locator('tr[data-status="on_time"]')).to_contain_text(LONG_NAME)
    assert_sound(teacher)
    assert room.places() == [[10, None]]

    home.go_back()
    press(home, "Rejoindre le cours")
    expect(home.locator(".table")).to_be_visible()
    (table,) = room.tables()
    room.do("settings", practice=LISTED)
    table.tokens[1] = card
    missed = room.answer(table, 1, is_right=False)
    for _ in range(2):
        teacher.keyboard.press("Escape")
    press(teacher, "Show each pupil")
    expect(teacher.locator("dialog tr", has_text=LONG_NAME)).to_contain_text(missed.french)
    with teacher.expect_response("**/pupils/0/practice"):
        teacher.get_by_label(f"{LONG_NAME}: own step").select_option(label="Read")
    assert room.get("", card).json()["view"]["practice"]["step"] == "read"
    assert_sound(teacher)
    teacher.goto(f"#/class/{room.id}/projector")
    teacher.locator(".class-projector .class-seat").first.click()
    expect(teacher.get_by_role("button", name="Renommer")).to_be_visible()
    assert not re.search("une barre|Niveau personnel|carte", teacher.locator("body").inner_text())


@pytest.mark.parametrize("lang", text.LANGUAGES)
def test_each_lesson_plan_is_one_page_and_names_buttons_that_exist(new_page, lang):
    page = new_page(SMALL_PHONE, lang=lang, dark=True)
    page.goto("#/lesson")
    for version in ("server", "shared"):
        page.get_by_role("radio", name=text.say(lang, f"lesson.version.{version}")).check()
        assert misfits(page) == []
        for paper in ("A4", "Letter"):
            (sheet,) = printed(page, paper)
            assert text.say(lang, "lesson.title") in sheet
    catalogue = text.catalogue(lang)
    steps = (entry for key, entry in catalogue.items() if re.match(r"lesson\.(before|routine|\w+\.2)", key))
    named = {name for entry in steps for name in re.findall(r"\*\*(.+?)\*\*", entry)}
    assert len(named) > 10
    assert [name for name in named if name not in catalogue.values()] == []
