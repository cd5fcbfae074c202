"""A class's pages reopened, on a shared tablet, pressed twice, or once the class is gone."""

from playwright.sync_api import expect

from support.browser import double_press
from support.browser_tables import press, take_rivet
from support.classes import Class
from support.classroom import enter, teach
from support.server import bearer


def test_a_class_fixed_to_french_opens_again_in_an_english_browser(site, page, phone):
    room = Class.open(site, is_french=True)
    teacher = teach(page, room)
    for _ in range(2):
        press(teacher, "Projector view")
        press(teacher, "Page du professeur")
    enter(phone, room)
    room.play()
    for _ in range(2):
        phone.goto("#/")
        expect(phone.get_by_role("link", name="Open a class")).to_be_visible()
        phone.goto(f"#/class/{room.id}")
        expect(phone.locator(".speech-lead")).to_contain_text("À dire")


def test_pupils_share_a_tablet_and_one_who_joined_twice_gets_the_old_place(site, page, new_page, phone):
    new_page.expect_errors("status of 403")
    room = Class.open(site, allows_names=True)
    room.join("Léo")
    teacher = teach(page, room)
    first = room.view(enter(phone, room))["you"]["name"]
    press(phone, "This isn’t me")
    press(phone, "Another pupil, sharing this device")
    phone.get_by_label("Your first name").fill("Zoé")
    room.do("settings", speaks=False)
    room.do("settings", speaks=True)
    press(phone, "Join the class")
    expect(phone.locator(".class-badge")).to_have_text("Zoé")
    press(phone, "This isn’t me")
    press(phone, f"I am {first}")
    expect(phone.locator(".class-badge")).to_have_text(first)

    room.do("seating", game="tour", size=3)
    room.do("pupils/0/place", table=1, seat=0)
    double_press(
        teacher.get_by_role("button", name="Start the games"), teacher.locator(".class-clock").wait_for
    )
    double_press(
        teacher.get_by_role("button", name="Pause"), teacher.get_by_role("button", name="Resume").wait_for
    )
    expect(teacher.locator("dialog")).to_have_count(0)
    press(teacher, "Resume")
    waiting_since = teacher.locator(".class-clock").get_attribute("data-since")

    press(phone, "This isn’t me")
    press(phone, "I joined twice: I had a place on another device")
    press(teacher, f"Who is number {phone.locator('.class-badge').inner_text()}?")
    expect(teacher.locator("dialog")).to_contain_text(f"they get all the work of {first}")
    teacher.locator("dialog .class-tag", has_text="Léo").click()
    expect(teacher.locator(".class-tag", has_text=first)).to_have_count(0)
    expect(phone.locator('.table[data-can-play="true"]')).to_be_visible()
    teacher.reload()
    expect(teacher.locator(".class-clock")).to_have_attribute("data-since", waiting_since)
    take_rivet(phone)

    (table,) = room.tables()
    room.do("close")
    expect(phone.locator(".class-badge")).to_have_text("Léo")
    phone.goto("#/")
    phone.locator(f'.my-games a[href="#/table/{table.id}"]').click()
    expect(phone.locator(".result")).to_contain_text("stopped before its end")


def test_safari_is_warned_and_a_class_deleted_elsewhere_is_unlisted(site, page, new_page):
    new_page.expect_errors("status of 404")
    page.add_init_script('Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." })')
    rooms = [Class.open(site, days=30) for _ in range(2)]
    for room in rooms:
        teach(page, room)
        expect(page.locator("h1")).to_contain_text(room.view()["code"][:3])
    expect(page.locator(".class-foot")).to_contain_text("after seven days")
    page.goto("#/class")
    expect(page.locator(".waiting-link")).to_have_count(2)
    teach(page, room)
    for room in rooms:
        site.http.delete(f"/ui/classes/{room.id}", headers=bearer(room.token)).raise_for_status()
    press(page, "Another class")
    expect(page.get_by_role("heading", name="Open a class")).to_be_visible()
    expect(page.locator(".waiting-link")).to_have_count(0)
