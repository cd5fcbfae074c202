"""Backups, and storage that fails, on the site's home page."""

import json

from playwright.sync_api import expect

from support.browser import assert_accessible, start_table
from support.browser_tables import press, take_rivet
from support.device import Device
from support.released import BACKUP
from support.site_pages import AS_AN_IPAD, TWO_PEOPLE

FAILING_OPENS = """{
    const { open } = IDBFactory.prototype;
    window.failuresLeft = COUNT;
    IDBFactory.prototype.open = function (name, ...rest) {
        if (name === "fildefer" && failuresLeft-- > 0) throw new DOMException("", "UnknownError");
        return open.call(this, name, ...rest);
    };
}"""
AS_AN_APP = """{
    const match = matchMedia;
    window.matchMedia = (query) => match(query.replace("display-mode: standalone", "min-width: 0"));
}"""


def choose(page, name, content):
    page.locator(f'input[name="{name}"]').set_input_files(
        {"name": "f", "mimeType": "text/plain", "buffer": content}
    )


def save_backup(page):
    with page.expect_download() as saving:
        page.evaluate("async () => (await pageModule('local/backup.js')).saveBackup()")
    return json.loads(saving.value.path().read_bytes())


def test_every_game_can_be_reached_and_a_wrong_file_is_told_where_it_goes(page):
    own = start_table(page, "tour", TWO_PEOPLE)
    other = Device()
    for _ in range(130):
        other.ask("POST", "api/tables", {"game": "pin", "seats": TWO_PEOPLE})
    page.goto("#/")
    choose(page, "backup", other.backup())
    expect(page.locator(".toast")).to_contain_text("130 games restored")
    press(page, "Show all 131 games")
    expect(page.locator(f'.my-games a[href$="{own}"]')).to_be_visible()

    choose(page, "backup", b"%PDF-1.4\n")
    expect(page.locator(".toast.error")).to_contain_text("This is a PDF")
    choose(page, "record", BACKUP.read_bytes())
    expect(page.locator(".toast.error")).to_contain_text("Open it with “Restore”")


def test_a_database_that_does_not_open_hides_no_game_and_loses_none(page):
    start_table(page, "tour", TWO_PEOPLE)
    brief, long = page.context.new_page(), page.context.new_page()
    page.close()
    brief.add_init_script(FAILING_OPENS.replace("COUNT", "2"))
    brief.goto("#/")
    expect(brief.locator(".my-games li")).to_have_count(1)
    brief.close()

    long.add_init_script(FAILING_OPENS.replace("COUNT", "Infinity"))
    long.goto("#/")
    expect(long.locator(".my-games")).to_contain_text("They are not lost")
    refusal = "async () => (await pageModule('local/backup.js')).saveBackup().catch(({ code }) => code)"
    assert long.evaluate(refusal) == "storage_failed"
    start_table(long, "tour", TWO_PEOPLE)
    take_rivet(long)
    long.wait_for_selector('.table[data-ply="2"]')
    long.evaluate("failuresLeft = 0")
    assert sorted(len(row["progress"]["moves"]) for row in save_backup(long)["games"]) == [1, 2]


def test_an_app_on_an_ipads_home_screen_helps_to_carry_the_games_over(phone):
    phone.add_init_script(AS_AN_IPAD + AS_AN_APP)
    phone.goto("#/")
    offer = phone.get_by_text("This app starts without those games")
    expect(offer).to_be_in_viewport()
    assert_accessible(phone)
    choose(phone, "carried", BACKUP.read_bytes())
    expect(phone.locator(".my-games")).to_contain_text("Show all 5")
    expect(offer).to_have_count(0)

    safari = phone.context.new_page()
    safari.add_init_script(AS_AN_IPAD)
    safari.goto("#/")
    expect(safari.locator(".my-games")).to_contain_text("save a backup here, and restore it there")
