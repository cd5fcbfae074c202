"""A table when things go less smoothly: seats change hands, answers are lost, and fingers tap twice."""

import re

from playwright.sync_api import expect

from support.browser import double_press, needs_server, open_record, pressing_quickly, start_table
from support.browser_tables import (
    HUT_GAME,
    ROLL,
    expect_ply,
    from_menu,
    hut_record,
    press,
    sit_down,
    take_rivet,
    two_at_a_table,
)
from support.classes import Class
from support.classroom import enter
from support.server import bearer


def lose_the_answer(route):
    route.fetch()
    route.abort()


def test_a_chosen_player_resigns_a_bot_takes_over_and_they_rank_last(page):
    record = hut_record([ROLL, "rivet", "rivet"], ["Ada", "Léo", "Zoé"])
    open_record(page, record | {"options": {"start_rivets": [0, 20, 0]}})
    press(page, "Menu")
    dialog = page.locator("dialog[open]")
    double_press(page.get_by_role("button", name="Resign"), page.get_by_label("Who resigns?").wait_for)
    page.get_by_label("Who resigns?").select_option("Léo")
    expect(dialog).to_contain_text("Léo resigns and will rank last.")
    press(page, "Resign")
    expect(page.locator(".player-name")).to_have_text(["Ada", "Bot for Léo", "Zoé"])
    expect(page.locator(".log .is-note")).to_have_text(["Léo resigns.", "A bot (Medium) now plays for Léo."])
    expect(page.locator(".log .is-move")).to_have_text(["Ada takes one rivet.", "Léo takes one rivet."])

    # Léo's seat has by far the most points.
    from_menu(page, "Resign")
    page.get_by_label("Who resigns?").select_option("Ada")
    expect(dialog).to_contain_text("the game ends here")
    press(page, "Resign")
    expect(page.locator(".result h2")).to_have_text("Zoé wins")
    expect(page.locator(".result tbody th").first).to_contain_text("Zoé")
    expect(page.locator(".result tbody")).to_contain_text("Léo (resigned)")


def test_old_lines_keep_their_maker_and_a_guest_finds_the_way_back_to_a_seat(page, phone, site):
    table = site.create_from(hut_record([ROLL]))
    table.play("rivet")
    page.goto(f"#/table/{table.id}")
    press(page, "Watching Lost your seat?")
    expect(page.locator("dialog")).to_contain_text("Make a new link for this seat")
    page.keyboard.press("Escape")

    table.post("seats/0/bot", table.owner_token, level="easy").raise_for_status()
    table.post("seats/0/open", table.owner_token).raise_for_status()
    sit_down(phone, f"#/table/{table.id}", "Max")
    lines = ["Ada takes one rivet.", "A bot (Easy) now plays for Ada.", "Seat 1 is free again."]
    for _ in ("live", "reloaded"):
        expect(page.locator(".player-name")).to_have_text(["Max", "Léo"])
        expect(page.locator(".log :is(.is-move, .is-note)")).to_have_text(
            [*lines, "Max sits down at the table."]
        )
        page.reload()

    table.play("rivet")
    table.play("rivet")
    take_rivet(phone)
    table.wait_until(lambda view: view["ply"] > 5)
    table.post("resign", table.tokens[1]).raise_for_status()
    expect(page.locator(".result h2")).to_have_text("Max wins")
    expect(page.locator(".shared-seat")).to_contain_text("Ada made one move and Max made one move")
    press(page, "Review")
    expect(page.get_by_label("Whose game").locator("option")).to_contain_text(["Ada", "Max"])


def test_a_lost_answer_a_rematch_by_its_link_and_a_deleted_rematch_strand_nobody(page, phone, new_page):
    new_page.expect_errors("net::ERR_FAILED")
    phone.route("**/join", lose_the_answer)
    first = two_at_a_table(page, phone)
    take_rivet(page)
    expect(phone.locator(".table")).to_have_attribute("data-can-play", "true")

    from_menu(page, "Resign")
    press(page, "Resign")
    press(page, "Play again")
    expect(page.locator(".status-title")).to_contain_text("Léo to play")
    phone.goto(page.url)
    expect(phone.locator(".status-title")).to_contain_text("Your turn")

    press(page, "Menu")
    confirmation = page.get_by_role("button", name="Delete", exact=True)
    double_press(page.get_by_role("button", name="Delete the game"), confirmation.wait_for, across=0.8)
    confirmation.click()
    press(phone, "Back to the last game")
    expect(phone).to_have_url(re.compile(first))
    press(phone, "Play again")
    expect(phone.locator(".status-title")).to_contain_text("Your turn")


def test_stepping_through_is_quick_and_follows_the_game_and_its_takebacks(page, site):
    table = site.create_from(hut_record(HUT_GAME[:2]))
    page.goto(f"#/table/{table.id}")
    press(page, "Step through")
    headline = page.locator(".headline")
    expect(headline).to_have_text("Move 2 of 2")
    table.post("takeback", table.tokens[0], version=table.view()["version"]).raise_for_status()
    table.post("takeback/answer", table.tokens[1], accept=True).raise_for_status()
    expect(headline).to_have_text("Move 1 of 1")
    table.play("rivet")
    expect(page.locator(".status-text")).to_have_text("Ada takes one rivet.")

    with pressing_quickly(page):
        press(page, "Previous move")
        press(page, "Previous move")
    expect_ply(page, 0)
    table.play("pool")
    expect(headline).to_have_text("Start of the game")
    expect(page.get_by_role("slider")).to_have_attribute("max", "4")
    press(page, "Next move")
    press(page, "Next move")
    expect(page.locator(".player-score")).to_have_text(["1", "0.5"])


def test_a_string_whose_round_is_not_over_is_not_judged_yet(page):
    moves = ["place 5 c3", "place 1 e5", "anchor a1", "plant a7"]
    board = {"format": 1, "game": "pin", "name": "Two", "width_mm": 240, "holes_per_side": 7, "pitch_mm": 30}
    pegs = [{"colour": "red", "value": 5, "count": 1}, {"colour": "green", "value": 1, "count": 1}]
    board |= {"peg_diameter_mm": 8, "string_mm": 500, "pegs": pegs}
    record = hut_record(moves) | {"game": "pin", "board": board, "options": {"challenge": True}}
    open_record(page, record)
    from_menu(page, "Review")
    page.get_by_label("Whose game").select_option("Léo")
    expect(page.locator(".review")).to_contain_text("Not judged yet")
    expect(page.locator(".review")).not_to_contain_text("No clear mistake")


def test_playing_on_from_a_record_keeps_its_bots(page, site):
    table = start_table(page, "tour", [{"name": "Ada"}, {"name": "Gustave", "bot": "hard"}])
    record = site.http.get(f"/api/tables/{table}/record").content
    page.goto("#/")
    file = {"name": "game.json", "mimeType": "text/plain", "buffer": record}
    page.locator("input[name=record]").set_input_files(file)
    press(page, "Play on from here")
    press(page, "Start the game")
    expect(page.locator(".table")).to_have_attribute("data-mode", "live")
    expect(page.locator(".player").nth(1)).to_contain_text("GustaveBot · Hard")


@needs_server
def test_your_games_says_that_it_failed_and_tries_again(page, new_page):
    new_page.expect_errors("net::ERR_FAILED")
    start_table(page, "tour")
    page.add_init_script("Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer, Inc.'})")
    page.route("**/summaries", lambda route: route.abort())
    page.goto("")
    expect(page.locator(".my-games")).to_contain_text("could not be loaded")
    page.unroute("**/summaries")
    expect(page.locator(".my-games li")).to_contain_text("Your turn")
    expect(page.locator(".my-games")).not_to_contain_text("could not be loaded")
    expect(page.locator(".my-games")).to_contain_text("after seven days without a visit")


@needs_server
def test_a_past_class_game_opens_from_your_games_until_its_class_is_deleted(page, site, new_page):
    new_page.expect_errors("404")  # The home page asks after the class.
    room = Class.open(site, pupils=1)
    enter(page, room)
    (table,) = room.play()
    expect(page.locator(f'[data-table="{table.id}"] .table')).to_be_visible()
    room.do("stop", at_once=True)
    room.do("close")
    page.goto("#/")
    page.locator(".my-games a").click()
    expect(page.locator(".result h2")).to_have_text("No winner")
    expect(page.get_by_role("link", name="Leave the table")).to_have_attribute("href", f"#/class/{room.id}")
    assert page.url.endswith(table.id)

    page.goto("#/")
    expect(page.locator(".my-games li")).to_have_count(1)
    site.http.delete(f"/ui/classes/{room.id}", headers=bearer(room.token)).raise_for_status()
    page.reload()
    expect(page.locator(".game-card").first).to_be_visible()
    expect(page.locator(".my-games")).to_be_hidden()
