"""Small games and the gestures that tests of the screens round a board repeat."""

from playwright.sync_api import expect

from support.browser import start_table

ROLL = "roll 1 3 2 2 4 4 4 5 5 6 6 6"
# Two bars, so that a whole game takes two rounds.
HUT = {
    "format": 1,
    "game": "tour",
    "name": "hut",
    "bars": [{"from": [0, 0], "to": [0, 3], "size": 3}, {"from": [0, 3], "to": [2, 3], "size": 2}],
}
# Ada ends on 3 squares and 4 rivets, Léo on 2 squares and 1 rivet.
HUT_GAME = [ROLL, "pool", "rivet", ROLL, "build 2 2", "build 4 1"]


def hut_record(moves=HUT_GAME, players=("Ada", "Léo")):
    return {"format": 1, "game": "tour", "players": list(players), "board": HUT, "moves": list(moves)}


def press(page, name):
    """Click the button or link of this name, in the topmost dialog if one is open."""
    scope = page.locator("dialog[open]").last if page.locator("dialog[open]").count() else page
    scope.get_by_role("button", name=name, exact=True).or_(
        scope.get_by_role("link", name=name, exact=True)
    ).first.click()


def from_menu(page, entry):
    press(page, "Menu")
    press(page, entry)


def expect_ply(page, ply):
    expect(page.locator(".table")).to_have_attribute("data-ply", str(ply))


def take_rivet(page):
    expect(page.locator(".table")).to_have_attribute("data-can-play", "true")
    page.locator('.game-area [data-key="rivet"]').click()


def sit_down(page, address, name):
    page.goto(address)
    page.get_by_label("Your name").fill(name)
    press(page, "Sit down")
    expect(page.locator(".table")).to_be_visible()


def two_at_a_table(host, guest, name="Léo"):
    """A game of Tour between Ada, who created it and starts, and a guest. Gives the table's id."""
    table = start_table(host, "tour", [{"name": "Ada"}, {"open": True}])
    sit_down(guest, host.get_by_label("Link", exact=True).input_value(), name)
    expect(host.locator(".table")).to_be_visible()
    return table
