"""Seats change hands, games move to other tables, and the screen says only what happened."""

import json

from playwright.sync_api import expect

from support.browser import open_record, start_table
from support.browser_tables import ROLL, expect_ply, from_menu, hut_record, press, take_rivet, two_at_a_table
from support.fit import assert_in_reach


def change_seat(page, name, action):
    from_menu(page, "Players and seats")
    press(page, f"Change this seat: {name}")
    press(page, action)


def test_whoever_is_given_a_bots_seat_says_who_they_are(page, phone, new_page):
    new_page.expect_errors("403")  # Léo's page finds that his token has died.
    two_at_a_table(page, phone)
    take_rivet(page)
    take_rivet(phone)
    change_seat(phone, "Léo", "Leave it to a bot")
    press(phone, "Confirm")
    change_seat(page, "Bot for Léo", "Give the seat to a person")
    link = page.get_by_label("Link", exact=True).input_value()

    guest = new_page((360, 550), touch=True)
    guest.goto(link)
    is_back = guest.get_by_label("I am Léo, who had this seat before")
    guest.get_by_label("Your name").press_sequentially("léo")
    expect(is_back).to_be_checked()
    guest.get_by_label("Your name").press_sequentially("nie")
    expect(is_back).not_to_be_checked()
    press(guest, "Sit down")
    expect(guest.locator(".player-name")).to_have_text(["Ada", "léonie"])
    expect(page.locator(".log")).to_contain_text("Léo takes one rivet.")


def test_a_guest_goes_on_typing_while_another_sits_down(page, phone, new_page):
    table = start_table(page, "tour", [{"name": "Ada"}, {"open": True}, {"open": True}])
    phone.goto(f"#/table/{table}")
    phone.get_by_label("Your name").press_sequentially("Lé")
    other = new_page((360, 550))
    other.goto(f"#/table/{table}")
    other.get_by_label("Your name").fill("Zoé")
    press(other, "Sit down")
    expect(phone.locator(".roster")).to_contain_text("Zoé")
    phone.keyboard.type("o")
    expect(phone.get_by_label("Your name")).to_have_value("Léo")


def test_a_lost_creator_carries_the_game_and_the_friend_follows(page, phone, new_page):
    table = two_at_a_table(page, phone)
    take_rivet(page)
    expect_ply(phone, 2)
    page.context.close()
    expect(phone.locator(".player").first).to_contain_text("Offline")

    lost = new_page((360, 550), touch=True)
    lost.goto(f"#/table/{table}")
    expect(lost.locator(".player").nth(1)).to_contain_text("Online")
    press(lost, "Watching Lost your seat?")
    expect(lost.get_by_role("button", name="I am ")).to_have_text(["I am Ada"])
    press(lost, "I am Ada")

    expect(phone.locator(".notice")).to_contain_text("Ada has lost their seat")
    expect(phone.locator(".table")).to_have_attribute("data-can-play", "false")
    assert_in_reach(phone, ".notice .button")
    phone.goto("#/")
    expect(phone.locator(".my-games .standing")).to_have_text("Moved to a new table")
    phone.go_back()
    press(phone, "Go there")
    take_rivet(phone)
    expect(lost.locator(".log")).to_contain_text("Léo takes one rivet.")
    take_rivet(phone)
    expect(lost.locator(".table")).to_have_attribute("data-can-play", "true")


def test_a_roll_is_corrected_after_saying_what_else_it_undoes(phone):
    aids = {"type": "laid", "ply": 0, "hints": True, "own_dice": True}
    open_record(phone, hut_record([ROLL, "rivet"]) | {"notes": [aids]})
    from_menu(phone, "Correct the roll")
    expect(phone.locator(".notice p")).to_have_text(
        "Correct the roll? That also undoes what Ada played since."
    )
    assert_in_reach(phone, ".notice .button")
    press(phone, "Agree")
    expect_ply(phone, 0)
    expect(phone.locator(".log")).to_contain_text("The roll is taken back, to be corrected.")


def test_resigning_before_the_guest_arrives_gives_nobody_the_win(phone):
    start_table(phone, "tour", [{"name": "Ada"}, {"open": True}])
    press(phone, "Go to the table now")
    from_menu(phone, "Resign")
    press(phone, "Resign")
    expect(phone.locator(".result h2")).to_have_text("No winner")
    phone.goto("#/")
    expect(phone.locator(".my-games .standing")).to_have_text("Ada resigned. No winner")


def test_a_leader_who_resigns_is_said_to_have_done_so_in_your_games(phone):
    open_record(phone, hut_record([ROLL, "pool", "rivet"]))
    from_menu(phone, "Resign")
    phone.get_by_label("Who resigns?").select_option(label="Ada")
    press(phone, "Resign")
    expect(phone.locator(".result h2")).to_have_text("Léo wins")
    phone.goto("#/")
    expect(phone.locator(".my-games .who b")).to_have_text(["3", "1.5"])
    expect(phone.locator(".my-games .standing")).to_have_text("Ada resigned. Léo wins")


def test_a_game_that_idle_rounds_ended_says_so(phone):
    open_record(phone, hut_record([ROLL, "rivet", "rivet"] * 8))
    expect(phone.locator(".deciding")).to_contain_text("Nobody was building any more, so the game ended.")


def test_playing_on_from_a_record_keeps_its_typed_dice_and_its_hints(phone):
    aids = {"type": "laid", "ply": 0, "hints": True, "own_dice": True}
    record = json.dumps(hut_record([ROLL, "rivet"]) | {"notes": [aids]}).encode()
    phone.goto("#/")
    file = {"name": "game.json", "mimeType": "text/plain", "buffer": record}
    phone.locator("input[name=record]").set_input_files(file)
    press(phone, "Play on from here")
    expect(phone.get_by_role("checkbox", checked=True)).to_have_count(2)
    press(phone, "Start the game")
    expect(phone.get_by_role("button", name="Hint")).to_be_visible()
    take_rivet(phone)
    expect(phone.locator(".tour-keys")).to_be_visible()
