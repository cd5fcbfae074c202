import re

from playwright.sync_api import expect

from support.browser import SCHOOL_HOST, needs_server, start_table
from support.browser_tables import expect_ply, from_menu, press, take_rivet, two_at_a_table
from support.nginx import documented_location, nginx
from support.server import Server, free_port

ZOE = "<b>Zoé</b>"

pytestmark = needs_server


def test_two_devices_play_by_link_each_in_its_own_language(page, phone):
    two_at_a_table(page, phone, ZOE)
    expect(page.locator(".player").nth(1)).to_contain_text(f"{ZOE}Online")
    expect(phone.locator(".table")).to_have_attribute("data-can-play", "false")
    expect(phone).to_have_title("La Tour Majestueuse · Fil de Fer")

    take_rivet(page)
    expect(phone).to_have_title(re.compile("^● Your turn"))
    expect(phone.locator("body > .voice")).to_contain_text("Ada takes one rivet.")
    expect(phone.locator(".last-line")).to_contain_text("Ada takes one rivet.")
    assert phone.evaluate("document.getAnimations().length") == 0, "motion was to be reduced"
    take_rivet(phone)
    expect(page.locator(".log")).to_contain_text(f"{ZOE} takes one rivet.")

    press(page, "Menu")
    page.get_by_role("radio", name="Français").check()
    expect(page.locator(".log")).to_contain_text(f"{ZOE} prend un rivet.")
    expect(page.locator(".log")).not_to_contain_text("takes")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(phone.locator(".log")).to_contain_text("Ada takes one rivet.")

    second_tab = phone.context.new_page()
    second_tab.goto(phone.url)
    phone.close()
    expect(second_tab.locator(".table")).to_have_attribute("data-can-play", "true")
    second_tab.close()
    expect(page.locator(".player").nth(1)).to_contain_text("Hors ligne")


def test_takeback_resignation_rematch_and_deletion_reach_both_players(page, phone):
    first = two_at_a_table(page, phone)
    take_rivet(page)
    press(page, "Take back")
    press(phone, "Refuse")
    expect(page.locator(".toast")).to_have_text("The move stands.")
    press(page, "Take back")
    press(phone, "Agree")
    expect_ply(page, 1)
    expect(phone.locator(".log li").last).to_have_text("Ada takes back a move.")
    expect(phone.locator(".log")).not_to_contain_text("takes one rivet")

    from_menu(page, "Resign")
    press(page, "Resign")
    expect(phone.locator(".result h2")).to_have_text("You win!")
    expect(page.locator(".result")).to_contain_text("Ada resigned.")

    press(page, "Play again")
    expect(phone.locator(".toast")).to_have_text("The table is laid for a rematch.")
    press(phone, "Join the rematch")
    expect(phone.locator(".status-title")).to_contain_text("Your turn")
    expect(page.locator(".status-title")).to_contain_text("Léo to play")
    assert first not in page.url

    from_menu(page, "Delete the game")
    press(page, "Delete")
    expect(phone.locator(".failure")).to_contain_text("This game has been deleted.")
    expect(page.locator(".my-games li")).to_have_count(1)


def test_a_seat_moves_is_reissued_and_goes_to_a_bot(page, phone, new_page):
    new_page.expect_errors("status of 403")
    table = two_at_a_table(page, phone)
    take_rivet(page)

    def open_seat(window):
        from_menu(window, "Players and seats")
        press(window, "Change this seat: Léo")

    open_seat(phone)
    press(phone, "Continue on another device")
    old_link = phone.get_by_label("Secret link").input_value()
    tablet = new_page()
    tablet.goto(old_link)
    expect(tablet.locator(".table")).to_have_attribute("data-can-play", "true")
    assert tablet.url.endswith(f"#/table/{table}")

    open_seat(page)
    press(page, "Make a new link for this seat")
    press(page, "Confirm")
    new_link = page.get_by_label("Secret link").input_value()
    expect(tablet.locator(".log")).to_contain_text("Léo’s seat has a new link.")
    for window in (phone, tablet):
        expect(window.locator(".table")).to_have_attribute("data-can-play", "false")
    phone.goto(old_link)
    expect(phone.locator(".toast")).to_contain_text("no longer works")

    tablet.goto(new_link)
    expect(tablet.locator(".table")).to_have_attribute("data-can-play", "true")
    open_seat(tablet)
    press(tablet, "Leave it to a bot")
    press(tablet, "Confirm")
    expect(page.locator(".log")).to_contain_text("A bot (Medium) now plays for Léo.")
    expect(page.locator(".player").nth(1)).to_contain_text("Bot · Medium")


def test_a_school_on_plain_http_behind_nginx_joins_by_code_watches_and_plays(new_page, tmp_path):
    port = free_port()
    url = f"http://{SCHOOL_HOST}:{port}/jeux/"
    with (
        Server(tmp_path, "--root-path", "/jeux", "--public-url", url) as server,
        nginx(tmp_path / "nginx", port, documented_location(server.port)),
        new_page(url=url) as host,
        new_page(url=url) as visitor,
    ):
        table = start_table(host, "tour", [{"name": "Ada"}, {"open": True}])
        assert host.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
        expect(host.get_by_label("Link", exact=True)).to_have_value(f"{url}#/table/{table}")
        host.locator(".qr-frame img").evaluate("image => image.decode()")
        press(host, "Copy")
        expect(host.locator(".toast")).to_have_text("Copied.")

        visitor.goto("#/join")
        visitor.get_by_label("Code").fill(host.locator(".table-code").inner_text())
        press(visitor, "Join")
        press(visitor, "Just watch")
        press(host, "Go to the table now")
        take_rivet(host)
        expect_ply(visitor, 2)
        expect(visitor.locator(".table-foot")).to_contain_text("Watching")
        expect(visitor.locator(".table")).to_have_attribute("data-can-play", "false")

        press(visitor, "Sit down")
        press(visitor, "Sit down")
        take_rivet(visitor)
        expect(host.locator(".log")).to_contain_text("Player 2 takes one rivet.")
