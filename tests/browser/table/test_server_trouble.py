"""What a table and the first page show when the server is warming up, or cannot read a table."""

import json

from playwright.sync_api import expect

from support.browser import needs_server, start_table
from support.browser_tables import press

pytestmark = needs_server


def test_a_warming_server_and_a_damaged_table_are_explained(page):
    sockets = []
    page.route_web_socket("**/live", lambda socket: sockets.append(socket))
    table = start_table(page, "pin")
    while not sockets:
        page.wait_for_timeout(20)
    presence = {"type": "presence", "seats": [0], "spectators": 0}
    sockets[-1].send(json.dumps(presence | {"warming_up": True}))
    expect(page.locator(".warming-up")).to_contain_text("The server is warming up")
    sockets[-1].send(json.dumps(presence))
    expect(page.locator(".warming-up")).to_have_count(0)

    sockets[-1].send(json.dumps({"type": "error", "code": "table_damaged"}))
    expect(page.locator("main")).to_contain_text("damaged")
    page.route(
        "**/summaries", lambda route: route.fulfill(json={"tables": [{"id": table, "is_damaged": True}]})
    )
    page.goto("#/")
    expect(page.locator(".my-games li")).to_contain_text("This game is damaged and cannot be opened.")
    press(page, "Delete the game")
    press(page, "Delete")
    expect(page.locator(".my-games")).to_be_hidden()
