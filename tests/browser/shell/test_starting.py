import json
from pathlib import Path

from playwright.sync_api import expect

from support.browser import double_press, needs_server, open_bare_page, start_table
from support.browser_tables import HUT_GAME, expect_ply, from_menu, hut_record, press, take_rivet


def upload(page, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator(f"input[type=file][name={name}]").set_input_files(file)


def view_of(page, site):
    expect(page.locator(".table")).to_be_visible()
    return site.http.get(f"/api/tables/{page.url.rpartition('/')[2]}").json()


def test_two_clicks_start_a_bot_game_that_home_then_lists(page, site):
    page.goto("")
    page.evaluate("() => { Math.random = () => 0.1; }")
    page.locator("[data-game=tour]").get_by_role("button", name="Play against a bot").click()
    page.get_by_role("button", name="Easy").click()
    view = view_of(page, site)
    assert [seat["bot"] for seat in view["seats"]] == [None, "easy"]
    expect(page).to_have_title("● Your turn · La Tour Majestueuse · Fil de Fer")

    press(page, "Leave the table")
    expect(page.locator(".my-games li")).to_contain_text("Your turn")
    page.reload()
    page.locator(".waiting").get_by_role("link", name="Your turn").click()
    expect(page.locator(".table")).to_have_attribute("data-can-play", "true")

    page.go_back()
    press(page, "Delete the game")
    press(page, "Delete")
    expect(page.locator(".my-games")).to_be_hidden()
    assert site.http.get(f"/api/tables/{view['id']}").status_code == 404


def test_the_second_half_of_a_double_click_presses_nothing_that_the_first_brought_up(page):
    page.goto("#/learn/tour")
    double_press(page.get_by_role("button", name="Menu"))
    expect(page.locator("dialog[open]")).to_be_visible()
    page.keyboard.press("Escape")

    second_step = page.locator('.tutorial[data-step="1"][aria-busy="false"]')
    double_press(page.get_by_role("button", name="Next", exact=True), second_step.wait_for)
    take_rivet(page)
    expect(page.locator(".toast.error")).to_contain_text("Take the pool")
    press(page, "Show me")
    expect(page.locator(".tutorial")).to_have_attribute("data-step", "2")
    assert page.locator(".toast.error").count() == 0, "the refusal outlived its step"


def test_a_record_is_opened_played_on_from_and_downloaded(page, new_page):
    new_page.expect_errors("status of 422")
    page.goto("")
    upload(page, "record", json.dumps(hut_record() | {"format": 2}))
    expect(page.locator(".toast")).to_contain_text("format")
    upload(page, "record", " " * 1_100_000)
    expect(page.locator(".toast")).to_contain_text("1 MB")
    upload(page, "record", json.dumps(hut_record()))
    expect(page.locator(".result h2")).to_have_text("Ada wins")

    press(page, "Step through")
    page.get_by_role("slider").fill("2")
    press(page, "Play on from here")
    press(page, "Start the game")
    take_rivet(page)
    expect_ply(page, 4)
    with page.expect_download() as download:
        from_menu(page, "Download the record")
    assert json.loads(Path(download.value.path()).read_bytes())["moves"][1:3] == HUT_GAME[1:3]


@needs_server
def test_the_print_dialog_asks_for_the_chosen_kit(new_page):
    page = new_page(lang="en-US")
    page.goto("")
    page.locator("[data-game=tour]").get_by_role("button", name="Print").click()
    page.get_by_role("radio", name="Français").check()
    page.get_by_role("dialog").get_by_text("More", exact=True).click()
    page.get_by_role("checkbox", name="Save ink").check()
    page.get_by_role("radio", name="Builders’ rules").check()
    page.get_by_role("radio", name="Yes: spare dice are lost").check()
    with page.expect_download() as download, page.expect_request("**/ui/print/**") as asked:
        press(page, "Download the PDF")
    assert "tour?paper=letter&lang=fr&ink_saving=true" in asked.value.url
    assert asked.value.url.endswith("&preset=builders&option=spare_dice%3Dtrue&fair_start=true")
    assert Path(download.value.path()).read_bytes().startswith(b"%PDF")
    name = "fildefer-tour-fr-letter-ink-saving-builders-house-rules.pdf"
    assert download.value.suggested_filename == name
    assert name in asked.value.response().headers["content-disposition"]


def test_a_browser_that_blocks_storage_can_still_play(page):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException(); } })"
    )
    start_table(page, "tour", [{"name": "Ada"}, {"name": "Léo"}])
    expect(page.locator(".toast")).to_contain_text("stores nothing")
    take_rivet(page)
    expect(page.locator(".status-title")).to_contain_text("Léo, your turn")
    press(page, "Leave the table")
    expect(page.locator(".my-games li")).to_have_count(1)


def test_wrong_addresses_are_explained(page, new_page):
    new_page.expect_errors("status of 404")
    for address in ["#/nowhere", "#/rules/chess", "#/pin/constructor", "#/%", "#/table/unknown", "#/record"]:
        page.goto(address)
        expect(page.locator(".failure p")).to_contain_text("no ", ignore_case=True)
        page.goto("#/")
        page.locator(".game-card").first.wait_for()


@needs_server
def test_a_wrong_code_is_explained(page, new_page):
    new_page.expect_errors("status of 404")
    page.goto("#/join")
    page.get_by_label("Code").fill("000 00")
    page.keyboard.press("Enter")
    expect(page.locator(".toast")).to_contain_text("code")


def test_a_notice_in_a_dialog_replaces_the_one_behind_it(page):
    open_bare_page(page)
    shown = page.evaluate(
        """async () => {
            const { toast } = await pageModule("ui/announce.js");
            const { confirmDialog } = await pageModule("ui/dialog.js");
            toast("Behind");
            confirmDialog({ title: "Leave", text: "Really?", action: "Yes" });
            toast("In front");
            return [...document.querySelectorAll(".toast")].map((note) => note.textContent);
        }"""
    )
    assert shown == ["In front"]
