"""Games kept in a real browser's storage."""

import json

from playwright.sync_api import expect

from support.browser import assert_accessible, open_record, start_table
from support.browser_tables import HUT_GAME, ROLL, expect_ply, from_menu, hut_record, press, take_rivet
from support.fit import assert_fits_everywhere

TWO = [{"name": "Ada"}, {"name": "Léo"}]
# Both read the table before either can write to it.
TWO_MOVES_AT_ONCE = """async (id) => {
    const { request } = await pageModule("lib/api.js");
    const { keysOf } = await pageModule("lib/keyring.js");
    const { version, to_move } = await request("GET api/tables/{table_id}", { table_id: id });
    const token = keysOf(id).tokens[to_move];
    const route = "POST api/tables/{table_id}/moves";
    const play = (move) => request(route, { table_id: id, version, moves: [move] }, { token })
        .then(() => "played", (refusal) => refusal.code);
    return Promise.all([play("rivet"), play("pool")]);
}"""
FILL_THE_DISK = """() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    window.freeTheDisk = () => { IDBObjectStore.prototype.put = put; };
}"""


def test_a_game_outlives_two_tabs_a_killed_worker_a_full_disk_and_a_closed_tab(page):
    table = open_record(page, hut_record([ROLL], ["Ada", "Léo", "Zoé", "Max", "Inès"]))
    second = page.context.new_page()
    second.goto(page.url)
    expect_ply(second, 1)
    assert page.evaluate(TWO_MOVES_AT_ONCE, table) == ["played", "stale_version"]
    expect_ply(second, 2)

    second.workers[0].evaluate("setTimeout(() => close())")
    take_rivet(second)
    expect_ply(page, 3)

    page.evaluate(FILL_THE_DISK)
    take_rivet(page)
    expect(page.locator(".toast.error")).to_contain_text("no room left")
    expect_ply(page, 3)
    page.evaluate("freeTheDisk()")
    take_rivet(page)
    expect_ply(page, 4)

    # Even its tokens are found again.
    page.evaluate("localStorage.clear()")
    page.close()
    second.reload()
    take_rivet(second)
    expect_ply(second, 5)


def test_a_seat_goes_to_a_bot_and_comes_back_and_nothing_asks_for_a_second_device(page):
    start_table(page, "pin", TWO)
    press(page, "Menu")
    expect(page.get_by_role("dialog")).not_to_contain_text("Invite")
    page.keyboard.press("Escape")
    for action in ("Leave it to a bot", "Play this seat on this screen"):
        from_menu(page, "Players and seats")
        page.get_by_role("dialog").get_by_role("listitem").last.get_by_role("button").click()
        expect(page.get_by_role("dialog").last).not_to_contain_text("device")
        press(page, action)
        if action == "Leave it to a bot":
            press(page, "Confirm")
        else:
            page.get_by_label("I am Léo").check()
            press(page, "Sit down")
        expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator(".log")).to_contain_text("Léo")

    page.goto("#/new/tour")
    expect(page.locator(".seat-editor")).to_contain_text("Bot")
    expect(page.locator(".setup")).not_to_contain_text("by link", ignore_case=True)
    page.evaluate(
        "pageModule('lib/games.js').then(({ config }) => { config.server_url = 'https://s.test/'; })"
    )
    page.goto("#/")
    page.get_by_text("More", exact=True).click()
    expect(page.get_by_role("link", name="Go to the server")).to_have_attribute("href", "https://s.test/")
    expect(page.locator(".fold")).to_contain_text("needs a Fil de Fer server")
    expect(page.locator('a[href="#/join"], a[href="#/class"]')).to_have_count(0)
    for address, sentence in (
        ("#/class", "needs a Fil de Fer server"),
        ("#/table/" + "x" * 22, "not on this device"),
    ):
        page.goto(address)
        expect(page.locator(".failure")).to_contain_text(sentence)


def test_a_takeback_a_rematch_and_a_deletion_reach_the_other_tab(page):
    first = start_table(page, "tour", TWO)
    take_rivet(page)
    press(page, "Take back")
    press(page, "Agree")
    expect_ply(page, 1)
    from_menu(page, "Resign")
    press(page, "Resign")
    press(page, "Play again")
    expect(page.locator(".status-title")).to_contain_text("Léo")
    assert first not in page.url
    second = page.context.new_page()
    second.goto(page.url)
    take_rivet(second)
    expect_ply(page, 2)
    from_menu(page, "Delete the game")
    press(page, "Delete")
    expect(second.locator(".failure")).to_contain_text("This game has been deleted.")
    expect(page.locator(".my-games li")).to_have_count(1)


def test_a_backup_carries_games_and_stars_to_another_device(page, phone):
    def remember(device, stars):
        value = json.dumps({"format": 1, "value": stars})
        device.evaluate("(value) => localStorage.setItem('fildefer.pin.puzzles', value)", value)

    open_record(page, hut_record(HUT_GAME[:2]))
    remember(page, {"1": {"stars": 3}, "2": {"stars": 1}})
    page.goto("#/")
    page.get_by_text("More", exact=True).click()
    with page.expect_download() as saving:
        press(page, "Save a backup")

    phone.goto("#/")
    remember(phone, {"2": {"stars": 2}})
    phone.locator('input[name="backup"]').set_input_files(saving.value.path())
    expect(phone.locator(".toast")).to_contain_text("1 game restored")
    stars = json.loads(phone.evaluate("localStorage['fildefer.pin.puzzles']"))["value"]
    assert stars == {"1": {"stars": 3}, "2": {"stars": 2}}
    assert_accessible(phone)
    assert_fits_everywhere(page)
    phone.locator(".waiting .is-turn").click()
    take_rivet(phone)
    expect_ply(phone, 4)


def test_with_storage_blocked_a_game_is_played_after_a_warning(page):
    page.add_init_script(
        """const { open } = IDBFactory.prototype;
        IDBFactory.prototype.open = function (name, ...rest) {
            if (name === "fildefer") throw new DOMException("", "SecurityError");
            return open.call(this, name, ...rest);
        };"""
    )
    start_table(page, "tour", TWO)
    expect(page.get_by_text("will be lost when you close the tab")).to_be_visible()
    take_rivet(page)
    expect_ply(page, 2)
