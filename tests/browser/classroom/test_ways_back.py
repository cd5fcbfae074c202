"""A class's pages reopened, on a shared tablet, pressed twice, or once the class is gone."""

from playwright.sync_api import expect

from fildefer import text
from support.browser import PHONE, double_press
from support.browser_tables import press, take_rivet
from support.classes import LISTED, Class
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
    expect(phone.get_by_role("button", name="Join the class")).to_be_visible()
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


def test_the_projector_counts_who_is_connected_and_stays_itself_at_a_table_and_in_results(site, page, phone):
    room = Class.open(site, is_french=True, practice=LISTED)
    enter(phone, room)
    room.join()
    press(teach(page, room), "Projector view")
    expect(page.locator(".class-doing")).to_contain_text(text.say("fr", "class.connected", count=1, total=2))
    (table,) = room.play()
    missed = room.answer(table, 1 - room.places()[0].index(0), is_right=False)
    table.play("rivet")
    for go_back in (page.go_back, page.locator(f'a[href="#/class/{room.id}/projector"]').first.click):
        page.locator(".class-table a").click()
        expect(page.locator(".table")).to_be_visible()
        expect(page.locator("html")).to_have_attribute("lang", "fr")
        go_back()
        expect(page.locator(".class-projector .class-table")).to_be_visible()
    room.do("stop", at_once=True)
    press(page, "Résultats")
    expect(page.locator("dialog thead th")).to_have_text(["Élève", "Table", "Rang", "Score"])
    expect(page.locator("dialog")).not_to_contain_text(missed.french)


def test_homework_is_found_from_the_home_page_and_gives_way_to_a_seat_or_a_race(site, page, phone):
    room = Class.open(site, pupils=1)
    teacher, pupil = teach(page, room), enter(phone, room)
    room.play()
    number = room.assign(game="tour")
    homework = room.homework_table(room.devices[pupil])
    lead = phone.locator(".speech-lead b")
    phone.goto(f"#/class/{room.id}/homework/{number}")
    expect(lead).to_have_text("Homework")
    phone.goto("#/")
    expect(phone.locator(f'a[href="#/class/{room.id}"]')).to_contain_text("homework")
    phone.locator(f'a[href="#/table/{homework.id}"]').first.click()
    expect(lead).to_have_text("Homework")
    expect(teacher.locator(".class-tag", has_text="at homework")).to_have_count(1)

    room.do(f"pupils/{pupil}/place", table=None)
    expect(lead).to_have_text("Table 2")
    expect(phone.get_by_text("The lesson is starting.")).to_be_visible()
    phone.goto(f"#/class/{room.id}/homework/{number}")
    expect(lead).to_have_text("Homework")
    room.do("race", pegs=8)
    expect(phone.locator(".class-race-name")).to_be_visible()
    expect(teacher.get_by_text("at homework")).to_have_count(0)


def test_two_pupils_with_cards_share_a_tablet_or_have_a_tab_each(site, new_page):
    new_page.expect_errors("status of 403")
    room, tablet = Class.open(site), new_page(PHONE)
    room.do("names", names=["Inès", "Léo"])
    tabs = [tablet, tablet.context.new_page()]
    for tab, code, name in zip(tabs, room.cards().values(), ["Inès", "Léo"], strict=True):
        tab.goto(f"#/class/{room.id}/card/{code}")
        expect(tab.locator(".class-badge")).to_have_text(name)
    for name in ("Léo", "Inès"):
        press(tablet, "This isn’t me")
        press(tablet, f"I am {name}")
        expect(tablet.locator(".class-badge")).to_have_text(name)
    room.do("seating", game="tour", size=2)
    room.do("pupils/0/place", table=1, seat=0)
    room.do("start")
    for tab in tabs:
        tab.reload()
    for tab, other in (tabs, reversed(tabs)):
        expect(tab.locator('.table[data-can-play="true"]')).to_be_visible()
        expect(other.locator('.table[data-can-play="false"]')).to_be_visible()
        take_rivet(tab)
    room.do("pupils/1/card")
    expect(tabs[1].get_by_text("Your card has been replaced.")).to_be_visible()
    expect(tablet.locator(".table")).to_be_visible()
