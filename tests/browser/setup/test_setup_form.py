from pathlib import Path

import pytest
from playwright.sync_api import expect

from fildefer.tour.game import TOUR
from support.browser import double_press, needs_server
from support.browser_tables import press
from support.classes import Class
from support.classroom import teach
from support.fit import SIZES, assert_fits_everywhere, assert_text_fits, large_text

BUILDERS = TOUR.presets[1].options
HUT_FILE = """format = 1
game = "tour"
name = "<i>Cabane</i>"
bars = [{ from = [0, 0], to = [0, 3], size = 3 }, { from = [0, 3], to = [2, 3], size = %d }]
"""


def upload(page, text):
    file = {"name": "board.toml", "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("input[type=file][name=board]").set_input_files(file)


def view_of(page, site):
    expect(page.locator(".table")).to_be_visible()
    return site.http.get(f"/api/tables/{page.url.rpartition('/')[2]}").json()


def name_players(page, *names):
    for number, name in enumerate(names, 1):
        if number > 2:
            page.locator(".seat-editor > button").click()
        page.locator(f'[data-key="name-{number - 1}"]').fill(name)


def test_a_handicap_follows_its_player_and_the_fair_start_its_seat(page, site):
    page.goto("#/new/tour")
    name_players(page, "Ada", "Léo", "Inès", "Zoé")
    page.get_by_role("radio", name="Builders’ rules").check()
    page.get_by_text("Variants of the rules").click()
    expect(page.get_by_role("checkbox", name="Fair start")).to_be_checked()
    page.get_by_role("combobox", name="Inès").select_option("10")
    press(page, "Remove player 1")
    expect(page.get_by_label("Name of player 1")).to_have_value("Léo")
    expect(page.get_by_role("combobox", name="Inès")).to_have_value("10")
    press(page, "Start the game")
    press(page, "Zoé")

    view = view_of(page, site)
    first, second, third = TOUR.fair_start(3, BUILDERS)["start_rivets"]
    assert [seat["name"] for seat in view["seats"]] == ["Zoé", "Léo", "Inès"]
    assert view["options"]["start_rivets"] == [first, second, third + 10]
    assert view["options"].items() >= BUILDERS.items()


def test_a_reload_a_change_of_language_and_back_lose_nothing(page, site):
    page.goto("#/new/tour")
    upload(page, HUT_FILE % 2)
    expect(page.get_by_role("img", name="Preview: <i>Cabane</i>")).to_be_visible()
    page.get_by_role("checkbox", name="Hints").check()
    page.get_by_text("Variants of the rules").click()
    page.get_by_role("radio", name="Instead of your move").check()
    name_players(page, "Ada", "", "")
    page.get_by_label("Who plays seat 3").select_option(label="Bot · Hard")
    page.get_by_role("combobox", name="Ada").select_option("4")
    page.get_by_label("Name of player 2").fill("<b>Zoé</b>")

    page.reload()
    expect(page.get_by_role("radio", name="Instead of your move")).to_be_visible()
    press(page, "Français")
    press(page, "Commencer la partie")
    press(page, "<b>Zoé</b>")

    view = view_of(page, site)
    seats = [(seat["name"], seat["bot"]) for seat in view["seats"]]
    assert seats == [("<b>Zoé</b>", None), ("Barnabé", "hard"), ("Ada", None)]
    assert (view["board"]["name"], view["hints"]) == ("<i>Cabane</i>", True)
    assert (view["options"]["sabotage"], view["options"]["start_rivets"]) == ("instead", [0, 0, 4])

    page.go_back()
    expect(page.get_by_label("Nom du joueur 2")).to_have_value("<b>Zoé</b>")
    expect(page.get_by_role("combobox", name="Ada")).to_have_value("4")


@pytest.mark.parametrize("game", ["tour", "pin"])
def test_a_boards_error_stays_until_the_sample_file_replaces_it(page, new_page, game):
    new_page.expect_errors("status of 422")
    page.goto(f"#/new/{game}")
    error = page.locator(".board-error")
    upload(page, " " * 1_100_000)
    expect(error).to_contain_text("1 MB")
    upload(page, "size = = 3")
    expect(error).to_contain_text("line 1")
    page.get_by_role("checkbox", name="Hints").check()
    page.get_by_text("More", exact=True).click()
    with page.expect_download() as download:
        press(page, "Sample file")
    expect(error).to_contain_text("line 1")

    upload(page, Path(download.value.path()).read_text("utf-8"))
    expect(error).to_have_count(0)
    expect(page.locator(".toast")).to_have_count(0)


def test_a_class_has_a_tables_defaults_and_fields_and_keeps_them_through_a_reload(page, site):
    room = Class.open(site, pupils=2)
    teach(page, room)
    page.get_by_text("Board, bots and options").click()
    expect(page.get_by_role("radio", name="As well as your move")).to_be_checked()
    expect(page.get_by_role("checkbox", name="Fair start")).not_to_be_checked()
    page.get_by_role("radio", name="3", exact=True).check()
    page.get_by_role("radio", name="Builders’ rules").check()
    page.get_by_role("radio", name="Instead of your move").check()

    page.reload()
    expect(page.get_by_role("radio", name="Instead of your move")).to_be_visible()
    with page.expect_response("**/seating") as answer:
        press(page, "Seat everyone")
    assert answer.value.ok
    asked = answer.value.request.post_data_json
    assert asked["size"] == 3
    assert asked["options"] == TOUR.all_options(
        TOUR.start(3, {"sabotage": "instead", **BUILDERS, **TOUR.fair_start(3, BUILDERS)})
    )


@needs_server
def test_double_taps_and_a_slow_page_make_one_table(phone):
    created, loading = [], []
    phone.on("request", lambda request: request.url.endswith("/api/tables") and created.append(request))
    phone.route("**/screens/table.js", lambda route: loading.append(route))
    phone.goto("#/new/tour")
    start, dialog = phone.get_by_role("button", name="Start the game"), phone.get_by_role("dialog")
    double_press(start, lambda: expect(dialog).to_be_visible())
    expect(dialog).to_have_count(1)
    with phone.expect_request("**/screens/table.js"):
        double_press(dialog.get_by_role("button", name="Player 2"))
    start.tap()
    expect(dialog).to_have_count(0)
    loading[0].continue_()
    expect(phone.locator(".table")).to_be_visible()
    assert len(created) == 1


@needs_server
def test_pressing_two_levels_makes_one_table_with_the_preset_and_a_starter_drawn_by_lot(page):
    held = []
    page.route("**/api/tables", lambda route: held.append(route))
    page.goto("")
    page.evaluate("() => { Math.random = () => 0.9; }")
    page.locator("[data-game=tour]").get_by_role("button", name="Play against a bot").click()
    page.get_by_role("radio", name="Builders’ rules").check()
    with page.expect_request("**/api/tables"):
        page.get_by_role("button", name="Easy").click()
    page.get_by_role("button", name="Medium").click()
    held[0].continue_()
    expect(page.locator(".table")).to_be_visible()
    [asked] = [route.request.post_data_json for route in held]
    assert [seat.get("bot") for seat in asked["seats"]] == ["easy", None]
    assert asked["options"].items() >= (BUILDERS | TOUR.fair_start(2, BUILDERS)).items()


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_forms_and_their_dialogs_fit_with_long_names_and_large_text(new_page, lang):
    page = new_page(SIZES[0], lang=lang)

    def assert_fits():
        assert_fits_everywhere(page)
        with large_text(page):
            assert_text_fits(page)

    for game, players in (("tour", 6), ("pin", 2)):
        page.goto(f"#/new/{game}")
        expect(page.locator(".setup h1")).to_contain_text(game, ignore_case=True)
        name_players(page, *(f"Marie-Christine de la Rochefoucauld {number}" for number in range(players)))
        page.locator("summary").first.click()
        # The sticky Start bar lies over whatever scrolls beneath it, on purpose.
        page.locator(".launch").evaluate("bar => { bar.style.position = 'static'; }")
        assert_fits()
        page.locator(".launch button").click()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert_fits()
    page.goto("")
    page.locator("[data-game=tour] button.primary").click()
    expect(page.locator(".levels")).to_be_visible()
    assert_fits()
