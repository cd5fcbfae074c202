"""Every screen of a class of 35 with long names, at every size, in both languages and with large text."""

import pytest
from playwright.sync_api import expect

from fildefer import text
from fildefer.pin.puzzles.obvious import obvious_string
from support.browser_tables import press, take_rivet
from support.classes import Class, layout_of, new_device
from support.classroom import enter, teach
from support.fit import SIZES, SMALL_PHONE, at_every_size, large_text, misfits

FIRST_NAMES = ("Marie-Charlotte", "Jean-Baptiste", "Mohammed-Amine", "Anne-Sophie", "Maximilien")
LAST_NAMES = (
    "de La Rochefoucauld",
    "Wojciechowski",
    "Ramanathan",
    "Nguyen",
    "Ben Abdallah",
    "Roux",
    "Vandenberghe",
)
# The one line over a race's board.
MAY_CUT = ".class-race-name .class-name"


def assert_fits(page, only=""):
    """`only` keeps the faults that mention it: a table and a board have tests of their own."""
    # A dialog has a largest width, so only a phone is tight.
    sizes = SIZES[:1] if page.locator("dialog").count() else SIZES
    found = [f"{size}: {fault}" for size in at_every_size(page, sizes) for fault in misfits(page, MAY_CUT)]
    # French has the longer words.
    if page.locator("html").get_attribute("lang") == "fr":
        with large_text(page):
            found += [f"200%: {fault}" for fault in misfits(page, MAY_CUT)]
    assert not [fault for fault in found if only in fault]


@pytest.mark.parametrize(("lang", "game", "size"), [("fr", "tour", 6), ("en", "pin", 2)])
def test_every_screen_of_a_lesson_fits(site, new_page, lang, game, size):
    def say(key, **params):
        return text.say(lang, key, **params)

    def check_dialog(page, button):
        press(page, button)
        expect(page.locator("dialog")).to_be_visible()
        assert_fits(page)
        press(page, say("common.close"))

    def check_teacher(selector):
        for part, screen in [("projector", ".class-projector"), ("teacher", ".class-dashboard")]:
            teacher.goto(f"#/class/{room.id}/{part}")
            expect(teacher.locator(f"{screen} {selector}").last).to_be_visible()
            assert_fits(teacher)

    room, teacher, pupil = (
        Class.open(site, allows_names=True),
        new_page(SIZES[0], lang=lang),
        new_page(SIZES[0], lang=lang),
    )
    names = [f"{first} {last}" for first in FIRST_NAMES for last in LAST_NAMES]
    pupil.goto(f"#/class/{room.id}")
    expect(pupil.locator(".class-pupil form")).to_be_visible()
    assert_fits(pupil)
    room.do(f"pupils/{enter(pupil, room)}/name", name=names[0])
    for name in names[1:]:
        room.join(name)
    room.do("pupils/7/removed", on=True)
    expect(pupil.locator(".class-badge")).to_have_text(names[0])
    assert_fits(pupil)
    check_dialog(pupil, say("class.not_me"))
    check_dialog(pupil, say("speech.glossary"))

    teach(teacher, room)
    check_teacher(".class-tag")
    claim = room.do("claim", new_device())["claim"]
    for button in (say("class.claim.who", number=claim), say("class.settings"), say("class.guide.short")):
        check_dialog(teacher, button)
    room.do(f"claims/{claim}")

    room.do("seating", game=game, size=size)
    room.do("pupils/0/place", table=1, seat=0)
    check_teacher(".class-seat")
    assert_fits(pupil)
    room.do("start")
    room.do("limit", seconds=3600)
    room.do(f"pupils/{room.places()[1][1]}/bot", on=True)
    check_teacher(".class-table:last-child > svg")
    for button in ("class.limit", "class.end", "class.invite.show"):
        check_dialog(teacher, say(button))
    teacher.locator(".class-tag").first.click()
    assert_fits(teacher)
    press(teacher, say("common.close"))
    if game == "tour":
        take_rivet(pupil)
    expect(pupil.locator(".speech-sentence")).to_be_visible()
    assert_fits(pupil, only="speech-")
    pupil.set_viewport_size(dict(zip(("width", "height"), SMALL_PHONE, strict=True)))
    assert pupil.locator(".speech-strip").bounding_box()["height"] <= 75
    check_dialog(pupil, say("speech.book"))

    puzzle = room.do("race", pegs=8, seconds=3600)["activity"]["puzzle"]
    string = obvious_string(layout_of(puzzle)).string
    for device in room.devices[:7] + room.devices[8:]:
        room.do("string", device, number=2, string=string)
    check_teacher(".class-race .class-tag")
    expect(pupil.locator(".class-race-name")).to_be_visible()
    assert_fits(pupil, only="class-")
    room.do("stop")
    check_teacher(".class-ranking li")
    check_dialog(pupil, say("class.race.ranking"))
    press(teacher, say("class.results"))
    teacher.locator("dialog summary").last.click()
    assert_fits(teacher)
    teacher.goto("#/class")
    expect(teacher.locator(".class-opening .waiting-link")).to_be_visible()
    assert_fits(teacher)
