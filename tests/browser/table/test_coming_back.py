"""Rivals, the top of the first page, and slow games by link."""

import re

from playwright.sync_api import expect

from support.browser import assert_accessible, open_record, start_table
from support.browser_tables import expect_ply, from_menu, hut_record, press, take_rivet, two_at_a_table
from support.fit import SIZES, assert_fits_everywhere, assert_text_fits

STORE = "async ([key, value]) => (await pageModule('lib/storage.js')).save(key, value)"
# Headless Chromium shows no notifications and has no share sheet, so these stand for both.
FAKES = """{
    window.told = [];
    window.Notification = class {
        static permission = "default";
        static async requestPermission() { return (Notification.permission = "granted"); }
        constructor(title, { body }) { told.push(`${title}: ${body}`); }
        close() {}
    };
    navigator.share = async ({ text, url }) => { told.push(`${text} ${url}`); };
    document.hasFocus = () => false;
}"""
AS_UNAIDED = """{
    const { json } = Response.prototype;
    Response.prototype.json = async function () {
        const answer = await json.call(this);
        if (answer?.steps && answer.view) answer.view.is_unaided = true;
        return answer;
    };
}"""
GROW_OLD = """async (id) => {
    const { hold, keysOf } = await pageModule("lib/keyring.js");
    hold(id, { watched: { ...keysOf(id).watched, at: 0 } });
}"""


def open_a_win(page):
    """Dice cannot promise a win, so this one comes from a record, and the page is told that it is unaided."""
    page.add_init_script(AS_UNAIDED)
    page.reload()
    open_record(page, hut_record(), [{"name": "Ada"}, {"bot": "easy"}])


def test_a_second_win_counts_once_and_brings_the_next_rival(phone):
    phone.goto("#/")
    phone.evaluate(STORE, ["rival.earlier", {"game": "tour", "level": "easy", "outcome": "won"}])
    open_a_win(phone)
    expect(phone.locator(".rival-result")).to_contain_text("Against Firmin: 2 wins.")
    phone.reload()
    expect(phone.locator(".rival-result")).to_contain_text("Against Firmin: 2 wins.")
    board, result = (phone.locator(part).bounding_box() for part in (".game-area", ".result"))
    assert board["height"] > phone.viewport_size["height"] / 3
    assert board["y"] + board["height"] <= result["y"] + 1
    assert_text_fits(phone)
    phone.get_by_role("button", name="Challenge Léonie").click()
    expect(phone.locator(".player").nth(1)).to_contain_text("Léonie")
    phone.goto("#/")
    expect(phone.locator(".waiting a")).to_contain_text(["Léonie", "Today’s puzzle"])
    press(phone, "Play against a bot")
    expect(phone.locator(".level:focus")).to_contain_text("Your next rival")
    expect(phone.locator(".level").first).to_contain_text("2 wins")
    assert_accessible(phone)


def test_alone_the_same_dice_come_again_and_the_game_is_not_counted(page, site):
    page.goto("#/")
    page.evaluate(STORE, ["pace", "quick"])
    table = start_table(page, "tour", [{"bot": "easy"}, {"name": "Ada"}])

    def played():
        take_rivet(page)
        expect(page.locator(".table-title")).to_contain_text("Round 2")
        moves = site.http.get(f"/api/tables/{table}/record").json()["moves"]
        return [move for move in moves if move.startswith("roll")][:2]

    rolls = played()
    press(page, "Take back")
    press(page, "Go on")
    expect(page.locator(".table-title")).to_contain_text("Round 1")
    assert played() == rolls
    assert site.http.get(f"/api/tables/{table}").json()["pace"] == "quick"
    from_menu(page, "Resign")
    press(page, "Resign")
    expect(page.locator(".rival-result")).to_have_text(
        "A game counts only if you play all of it, with no hint or takeback."
    )


def test_a_slow_game_reminds_notifies_and_recaps(new_page):
    host, guest = new_page(), new_page()
    host.add_init_script(FAKES)
    table = two_at_a_table(host, guest)
    icon = host.locator("link[rel=icon]")
    expect(icon).to_have_attribute("href", re.compile("icon-turn"))
    take_rivet(host)
    expect(icon).not_to_have_attribute("href", re.compile("icon-turn"))
    expect_ply(guest, 2)
    expect(host.get_by_role("button", name="Remind")).to_have_count(0)

    guest.goto("#/join")
    press(host, "Remind")
    press(host, "Notify me")
    expect(host.locator(".toast")).to_contain_text("You will be notified")
    guest.goto(f"#/table/{table}")
    take_rivet(guest)
    expect_ply(guest, 4)
    take_rivet(guest)
    expect(icon).to_have_attribute("href", re.compile("icon-turn"))
    assert host.evaluate("told") == [
        f"Léo, it’s your turn in La Tour Majestueuse! {host.url}",
        "Your turn: La Tour Majestueuse\nLéo takes one rivet.",
    ]

    expect_ply(guest, 5)
    guest.goto("#/join")
    guest.get_by_label("Code").wait_for()
    guest.evaluate(GROW_OLD, table)
    take_rivet(host)
    expect_ply(host, 7)
    take_rivet(host)
    expect_ply(host, 8)
    guest.goto(f"#/table/{table}")
    expect(guest.locator(".recap p")).to_have_text(
        "While you were away: Ada takes one rivet. Ada takes one rivet."
    )
    assert_fits_everywhere(guest, sizes=SIZES[:1])
    take_rivet(guest)
    expect(guest.locator(".recap")).to_have_count(0)


def test_a_puzzles_stars_show_at_the_top_and_are_shared_without_the_score(page):
    page.add_init_script(FAKES)
    page.goto("#/")
    today = page.evaluate("async () => (await pageModule('pin/pages/puzzles/progress.js')).dayName()")
    page.evaluate(STORE, ["pin.puzzles", {today: {"stars": 2, "isOnTheDay": True}, "1": {"stars": 2}}])
    page.reload()
    expect(page.locator(".waiting a")).to_contain_text("1-day streak")
    expect(page.locator(".waiting .is-won")).to_have_count(2)
    page.goto("#/pin/puzzles/1")
    press(page, "Share this puzzle")
    press(page, "Share my result")
    assert page.evaluate("told") == [f"PIN · Puzzle 1 · ★★☆ {page.url}"]
