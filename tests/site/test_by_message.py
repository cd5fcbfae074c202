"""Games between browsers that share nothing but links."""

import itertools
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import fildefer
from support.browser import Windows, assert_accessible
from support.browser_tables import HUT, from_menu, press, take_rivet
from support.fit import SMALL_PHONE, assert_in_reach
from support.messages import Player
from support.pin_board import Hands, board_of
from support.site import FileHost, built_site
from support.tour_table import Mouse
from support.webdriver import ENGINES, other_browser

SEATS = [{"name": "Ada"}, {"name": "Mamie", "by_message": True}]
PAIRS = [("chromium", "firefox"), ("firefox", "webkit"), ("webkit", "chromium")]
MY_TURN = '.table[data-can-play="true"]'
SHARE_SHEET = "navigator.share = async (what) => { window.shared = what; }"


@pytest.fixture(scope="module")
def site():
    with FileHost(built_site()) as serving:
        yield serving


@pytest.fixture(scope="module")
def windows(browser, site):
    opened = Windows(browser, site.url)
    yield opened
    opened.close()


@pytest.fixture(scope="module")
def engines(windows, site):
    with ExitStack() as stack:
        pages = {name: stack.enter_context(other_browser(name, site.url)) for name in ENGINES}
        yield pages | {"chromium": windows()}
        assert [page.errors() for page in pages.values()] == [[], []]


def copy_link(page):
    page.locator(".send .icon-only").click()
    page.wait_for_selector("dialog .qr-frame img")
    return page.evaluate("() => document.querySelector('dialog input').value")


def send(sender, reader, is_new=False):
    link = copy_link(sender)
    reader.goto(link)
    if is_new:
        reader.locator(".message .primary", has_text="I am Mamie").click()
    reader.wait_for_selector(f'.table[data-ply="{len(fildefer.Record.parse(link).moves)}"]')
    return link


def begin(page, **order):
    """Ada's browser takes up a game that has no move yet. Gives its link."""
    link = "#/open/" + Player(0).lay(*SEATS, **order).write()
    page.goto(link)
    page.locator(".message .primary", has_text="I am Ada").click()
    page.wait_for_selector(MY_TURN)
    return link


@pytest.mark.parametrize("names", PAIRS, ids="-".join)
def test_a_whole_game_of_tour(engines, names):
    pages, twins = [engines[name] for name in names], [Player(0), Player(1)]
    link = begin(pages[0], board=HUT, options={"start_rivets": [20, 20]})
    for turn in itertools.count():
        page, reader, twin = pages[turn % 2], pages[1 - turn % 2], twins[turn % 2]
        twin.read(link)
        while twin.seen["to_move"] == twin.seat:
            builds = [move for move in twin.seen["legal_moves"] if move.startswith("build")]
            move = next((move for move in builds if len(move.split()) == 3), "rivet")
            Mouse(page).play(move)
            twin.move(move)
        link = send(page, reader, is_new=turn == 0)
        assert fildefer.Record.parse(link).moves == fildefer.Record.parse(twin.write()).moves
        if twin.seen["is_over"]:
            break
    for page in pages:
        page.locator(".result").wait_for()


@pytest.mark.parametrize("names", PAIRS, ids="-".join)
def test_a_whole_game_of_pin(engines, names):
    ada, mamie = (engines[name] for name in names)
    begin(ada, game="pin", board=board_of(5, [4, 5], string_mm=300))

    def tap(page, hole, reader, is_new=False):
        page.wait_for_selector(MY_TURN)
        Hands(page).tap(hole)
        return send(page, reader, is_new)

    def thread(page, string):
        page.wait_for_selector(MY_TURN)
        Hands(page).tap_string(string)
        page.locator("button:enabled", has_text="Confirm").click()
        page.locator(".pin-headline").wait_for()

    tap(ada, "c2", mamie, is_new=True)
    tap(mamie, "d4", ada)
    tap(ada, "a1", mamie)
    thread(mamie, "a1 c2L d4L b5")
    mamie.locator(".pin-headline", has_text="the best possible").wait_for()
    mamie.locator("button", has_text="Next round").click()
    tap(mamie, "c2", ada)
    ada.locator(".pin-headline", has_text="the best possible").wait_for()
    ada.locator("button", has_text="Next round").click()
    tap(ada, "d4", mamie)
    tap(mamie, "a1", ada)
    thread(ada, "a1 c2L c5")
    assert fildefer.Record.parse(send(ada, mamie)).scores == (5, 9)
    mamie.locator(".result", has_text="win").wait_for(state="attached")


def test_a_family_on_phones_from_the_form_to_a_fork(windows):
    ada, mamie, tablet = (windows(SMALL_PHONE, touch=True) for _ in range(3))
    ada.add_init_script(SHARE_SHEET)
    ada.goto("#/new/tour")
    ada.get_by_label("Who plays seat 1").select_option(label="By message")
    for seat, name in enumerate(("Mamie", "<b>Ada")):
        ada.locator(f'[data-key="name-{seat}"]').fill(name)
    expect(ada.locator(".seat-editor")).to_contain_text("rests on trust")
    ada.locator(".launch button").click()
    take_rivet(ada)
    expect(ada.locator(".send")).to_be_visible()
    assert_in_reach(ada, ".send .primary", ".send .icon-only")
    ada.goto("#/")
    ada.locator(".turns").get_by_text("Send to Mamie").click()
    expect(ada.locator(".table")).to_contain_text("The game waits for your link.")
    press(ada, "Send to Mamie")
    expect(ada.locator(".send")).to_contain_text("Send again")
    first = ada.evaluate("shared.url")
    ada.reload()
    expect(ada.locator(".table")).to_contain_text("Mamie to play")

    mamie.goto("#/")
    mamie.get_by_label("Paste it here").fill(f"> À toi : ({first[:60]}\n> {first[60:]}).")
    press(mamie, "Open")
    expect(mamie.locator(".message .button")).to_have_text(["I am Mamie: my turn", "I am <b>Ada"])
    assert_accessible(mamie)
    press(mamie, "I am <b>Ada")
    from_menu(mamie, "I am not <b>Ada")
    press(mamie, "I am Mamie: my turn")
    expect(mamie.locator(".recap")).to_contain_text("<b>Ada takes")
    offered = fildefer.Record.parse(first).final.legal_moves()
    Mouse(mamie).play(next(move for move in offered if move != "rivet"))
    take_rivet(mamie)
    send(mamie, ada)

    ada.goto(first)
    expect(ada.locator(".toasts").first).to_contain_text("That is an old link")
    expect(ada.locator(MY_TURN)).to_be_visible()

    tablet.goto(first.replace("#/open/", "#%2Fopen%2F") + ".")
    press(tablet, "I am Mamie: my turn")
    Mouse(tablet).play("rivet")
    take_rivet(tablet)
    ada.goto(copy_link(tablet))
    expect(ada.locator("h1")).to_have_text("Two versions of one game")
    press(ada, "Open the one that I had")
    from_menu(ada, "Share this game")
    tablet.goto(ada.get_by_label("Link", exact=True).input_value())
    expect(tablet.locator(".table")).to_contain_text("Mamie")
    expect(tablet.locator(MY_TURN)).to_have_count(0)
    tablet.goto(first[:-5])
    expect(tablet.locator(".failure")).to_contain_text("cut short")
    ada.goto("#/")
    expect(ada.locator(".my-games li")).to_have_count(2)
