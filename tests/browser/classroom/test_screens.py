"""The teacher's and the pupils' screens, through the mishaps of a lesson."""

from playwright.sync_api import expect

from fildefer.pin.thread import Thread
from support.browser import PHONE, assert_accessible, assert_fits
from support.browser_tables import press, take_rivet
from support.classes import Class, layout_of
from support.classroom import enter, from_pupil, teach
from support.pin_board import Hands

VOICES = """(() => {
    const voices = [{ lang: "en-GB", localService: true }, { lang: "fr-FR", localService: false }];
    window.installFrenchVoice = () => {
        voices.push({ lang: "fr-CA", localService: true });
        speechSynthesis.dispatchEvent(new Event("voiceschanged"));
    };
    window.spoken = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => voices;
    speechSynthesis.speak = ({ text, lang }) => spoken.push([text, lang]);
})()"""


def assert_sound(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)


def test_the_secret_link_opens_the_desk_and_is_never_shown(site, new_page):
    new_page.expect_errors("status of 404")
    room, teacher = Class.open(site), new_page(PHONE)
    teacher.goto(f"#/class/{room.id}/teacher")
    expect(teacher.get_by_text("Only the teacher’s secret link")).to_be_visible()
    with teacher.expect_request("**/ui/links/qr") as asked:
        teach(teacher, room)
    assert asked.value.headers["fildefer-class"] == room.id
    assert teacher.url.endswith(f"#/class/{room.id}/teacher")
    expect(teacher.get_by_text("is erased")).to_be_visible()
    assert_sound(teacher)
    teacher.goto(f"#/class/{room.id}/teacher/mangled")
    press(teacher, "Class settings")
    with teacher.expect_download() as download:
        press(teacher, "Save it as a file")
    assert f"#/class/{room.id}/teacher/{room.token}" in download.value.path().read_text("utf-8")
    assert room.token not in teacher.content() + teacher.url
    assert_sound(teacher)

    press(teacher, "Delete the class")
    press(teacher, "Delete for good")
    expect(teacher.get_by_role("heading", name="Open a class")).to_be_visible()
    expect(teacher.locator(".waiting-link")).to_have_count(0)
    assert room.get("", room.token).status_code == 404
    assert_sound(teacher)
    press(teacher, "Teacher’s guide")
    expect(teacher.get_by_role("heading", name="In five minutes")).to_be_visible()
    assert_sound(teacher)


def test_a_pupil_is_moved_removed_replaced_and_comes_back_on_a_new_device(site, page, new_page):
    new_page.expect_errors("status of 403")
    room, phone, name = Class.open(site, allows_names=True), new_page(PHONE, touch=True), "<b>Inès</b>"
    teacher = teach(page, room)
    phone.goto(f"#/class/{room.id}")
    phone.get_by_label("Your first name").fill(name)
    assert_sound(phone)
    enter(phone, room)
    expect(phone.locator(".class-badge")).to_have_text(name)
    room.join("Léo")
    teacher.get_by_role("radio", name="3", exact=True).check()
    press(teacher, "Seat everyone")
    expect(teacher.get_by_role("button", name="Start the games")).to_be_focused()
    for seat in (name, "Bot"):
        teacher.locator(".class-seat", has_text=seat).press("Enter")
    expect(phone.locator(".roster li").last).to_contain_text(name)
    assert_sound(teacher)
    room.do("pupils/1/place", table=1, seat=0)
    room.do("pupils/0/place", table=1, seat=0)
    press(teacher, "Start the games")
    can_play = '.table[data-can-play="true"]'
    expect(phone.locator(can_play)).to_be_visible()
    press(teacher, "Pause")
    expect(phone.locator(".notice")).to_contain_text("paused")

    from_pupil(teacher, name, "Let a bot play this seat")
    expect(phone.locator(".speech-strip")).to_contain_text("A bot is playing for you.")
    from_pupil(teacher, name, "Give the seat back")
    from_pupil(teacher, name, "Remove from the class")
    expect(phone.get_by_role("heading", name="You are out of the class")).to_be_visible()
    press(teacher, f"Bring back {name}")
    press(teacher, "Resume")
    expect(phone.locator(can_play)).to_be_visible()

    borrowed = new_page(PHONE, touch=True)
    borrowed.goto(f"#/class/{room.id}")
    press(borrowed, "I had already joined on another device")
    press(teacher, f"Who is number {borrowed.locator('.class-badge').inner_text()}?")
    teacher.locator("dialog .class-tag", has_text=name).click()
    take_rivet(borrowed)
    expect(phone.get_by_role("button", name="Join the class")).to_be_visible()
    expect(teacher.locator(".class-seat.is-awaited")).to_contain_text("Léo")
    press(teacher, "Time limit")
    press(teacher, "5\u00a0min")
    expect(borrowed.get_by_role("timer")).to_contain_text(":")
    assert_sound(teacher)


def test_a_move_is_said_in_french_and_read_out_only_by_a_local_voice(site, phone):
    room = Class.open(site)
    phone.add_init_script(VOICES)
    enter(phone, room)
    room.play()
    take_rivet(phone)
    expect(phone.locator(".speech-sentence")).to_have_text("Je prends un rivet.")
    expect(phone.get_by_role("button", name="Listen")).to_have_count(0)
    phone.evaluate("installFrenchVoice()")
    press(phone, "Listen")
    assert phone.evaluate("spoken") == [["Je prends un rivet.", "fr-CA"]]
    assert_fits(phone)
    assert_accessible(phone)
    press(phone, "prends")
    expect(phone.locator(".toast")).to_have_text("prendre (verb): to take")
    press(phone, "Sentences and glossary")
    expect(phone.locator("dialog")).to_contain_text("I take a rivet.")
    assert_accessible(phone)
    press(phone, "Close")

    room.do("settings", speaks=False, is_french=True)
    press(phone, "Lexique")
    expect(phone.locator(".speech-words li", has_text="faire grève")).to_contain_text("strike")
    expect(phone.locator(".speech-sentence")).to_have_count(0)
    phone.goto("#/")
    expect(phone.get_by_role("link", name="Open a class")).to_be_visible()


def test_a_race_shows_its_answer_only_at_the_end(site, page, phone):
    room = Class.open(site, pupils=1)
    teacher = teach(page, room)
    enter(phone, room)
    teacher.get_by_role("radio", name="PIN race").check()
    press(teacher, "Start the race")
    expect(phone.locator(".pin-board")).to_be_visible()
    layout = layout_of(room.view()["activity"]["puzzle"])
    start = Thread(layout, layout.anchor)
    wound = (start.wind(*stop) for stop in start.legal_winds())
    planted = (thread.plant(hole, "anywhere") for thread in wound for hole in thread.legal_plants("anywhere"))
    string = min((string for string in planted if string.score), key=lambda string: string.length_mm)
    hands = Hands(phone, touch=True)
    hands.tap_string(string.string)
    hands.press("Confirm")
    expect(phone.locator(".pin-headline")).to_contain_text(f"Handed in: {string.score} point")
    expect(teacher.locator(".class-doing")).to_contain_text("1 of 1 handed in")
    assert "best" not in (teacher.locator(".class-race").inner_text()).lower()
    assert_fits(phone)
    assert_accessible(phone)

    pegs = teacher.locator(".class-figures text")
    shown = pegs.count()
    press(teacher, "Pause")
    expect(phone.get_by_role("heading", name="Paused")).to_be_visible()
    expect(pegs).to_have_count(shown - len(layout.pegs))
    press(teacher, "End the race")
    press(teacher, "End the race")
    expect(phone.locator(".pin-headline")).to_have_text("You win the race!")
    captions = [
        f"wins with {string.score} point",
        f"best possible string: {room.results()[0]['best']} points",
    ]
    expect(teacher.locator("figcaption")).to_contain_text(captions)
    expect(teacher.locator(".class-ranking li")).to_have_count(1)
    assert_sound(teacher)
    press(teacher, "Next activity")
    expect(phone.get_by_text("Your teacher is choosing the game")).to_be_visible()
