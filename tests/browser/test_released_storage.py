"""Four browsers and their server's database, as release 5d978a2 left them."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from support.browser import needs_server
from support.browser_tables import expect_ply, press, take_rivet
from support.classes import Class
from support.classroom import held
from support.released import FOLDER, SERVER, assert_rivals_and_answers_are_whole, fill_storage
from support.server import Server, wait_for

pytestmark = needs_server

IDS = SERVER["ids"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with closing(sqlite3.connect(folder / "games.db")) as database:
        database.executescript((FOLDER / "5d978a2-server.sql").read_text("utf-8"))
    with Server(folder) as server:
        yield server


@pytest.fixture
def browser_of(new_page):
    return lambda name: fill_storage(new_page(), SERVER["local_storage"][name])


def test_seats_rival_records_and_french_answers_open_whole(browser_of):
    host, guest = browser_of("host"), browser_of("guest")
    host.goto("#/")
    expect(host.locator(".my-games li")).to_have_count(4)
    assert_rivals_and_answers_are_whole(host, IDS)
    host.evaluate("localStorage.removeItem('fildefer.say_aloud')")
    for ply, page in enumerate((host, guest), 1):
        page.goto(f"#/table/{IDS['by_link']}")
        expect_ply(page, ply)
        take_rivet(page)
    expect_ply(host, 4)


def test_a_teachers_key_two_pupils_keys_and_an_unsent_answer_still_work(site, browser_of):
    teacher, tablet = browser_of("teacher"), browser_of("tablet")
    teacher.goto("#/class")
    teacher.locator(f'a[href*="{IDS["class"]}"]').first.click()
    # The class has been made to last, and this browser has never saved its link.
    with teacher.expect_download():
        press(teacher, "Save it as a file")
    teacher.get_by_label("I have put it where").check()
    press(teacher, "Go to the class")
    expect(teacher.locator(".class-dashboard")).to_contain_text(SERVER["pupils"][1])
    room = Class(site, IDS["class"], held(teacher, IDS["class"], "teacher"), [])

    tablet.goto(f"#/class/{room.id}")
    tablet.wait_for_selector('.table[data-can-play="true"]')
    # The server had the first answer, which was wrong. The second was still on the tablet.
    wait_for(lambda: room.evidence()["pupils"][1]["sentences"] == 2)
    assert room.evidence()["pupils"][1]["right"] == 1

    _, earlier = held(tablet, room.id, "others")
    assert room.get("", earlier).json()["view"]["you"]["name"] == SERVER["pupils"][0]
