"""The network is cut in the browser, between the page and a real server."""

import pytest
from playwright.sync_api import expect

from support.browser import needs_server, open_record
from support.browser_tables import ROLL, expect_ply, hut_record, take_rivet
from support.server import Server, Table

MOVES = "**/api/tables/*/moves"
PAIR = hut_record([ROLL])

pytestmark = needs_server


@pytest.fixture(autouse=True)
def _failed_requests_are_expected(new_page):
    new_page.expect_errors("net::ERR_", "WebSocket connection", "status of 503", "status of 409")


def from_outside(page, server, table_id):
    """The same table and seats, played from somewhere else."""
    tokens = page.evaluate("async (id) => (await pageModule('lib/keyring.js')).keysOf(id).tokens", table_id)
    return Table(server, table_id, list(tokens.values()), None)


def test_a_move_made_while_the_server_is_down_is_played_once_it_is_back(new_page, tmp_path):
    with Server(tmp_path) as server:
        page = new_page(url=server.url)
        table = from_outside(page, server, open_record(page, PAIR))
        server.kill()
        expect(page.locator(".notice")).to_contain_text("Reconnecting")
        take_rivet(page)
        expect(page.locator(".notice")).to_contain_text("Your move is kept")
        expect_ply(page, 1)

        server.start()
        expect_ply(page, 2)
        expect(page.locator(".notice")).to_be_hidden()
        assert table.record()["moves"][1:] == ["rivet"]
        page.close()


def test_a_browser_that_was_cut_off_catches_up_with_what_it_missed(page, site):
    line = {"is_up": True, "sockets": []}

    def relay(socket):
        if line["is_up"]:
            line["sockets"].append(socket)
            socket.connect_to_server()
        else:
            socket.close(code=1012)

    page.route_web_socket("**/live", relay)
    table = from_outside(page, site, open_record(page, PAIR))
    table.play("pool")
    expect_ply(page, 2)

    line["is_up"] = False
    line["sockets"][-1].close(code=1012)
    expect(page.locator(".notice")).to_contain_text("Reconnecting")
    # The move that this browser saw is taken back, so its log cannot simply be added to.
    table.post("takeback", table.tokens[0], version=table.view()["version"]).raise_for_status()
    table.post("takeback/answer", table.tokens[1], accept=True).raise_for_status()
    for _ in range(3):
        table.play("rivet")

    line["is_up"] = True
    expect_ply(page, 5)
    expect(page.locator(".notice")).to_be_hidden()
    expect(page.locator(".log .is-move")).to_have_text(
        ["Ada takes one rivet.", "Léo takes one rivet.", "Léo takes one rivet."]
    )


def test_a_move_is_played_once_whatever_becomes_of_its_request(page, site):
    table = from_outside(page, site, open_record(page, PAIR))

    # The server cannot store it: it is refused, and not shown.
    page.route(MOVES, lambda route: route.fulfill(status=503, json={"code": "storage_unavailable"}), times=1)
    take_rivet(page)
    expect(page.locator(".toast.error")).to_be_visible()
    expect_ply(page, 1)

    # The server stores it, but the answer is lost.
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route(MOVES, lose_the_answer, times=1)
    with page.expect_response(MOVES) as repeat:
        take_rivet(page)
    assert repeat.value.status == 200
    assert table.record()["moves"][1:] == ["rivet"]

    # It never leaves, and the page is closed.
    page.route(MOVES, lambda route: route.abort())
    expect(page.locator(".notice")).to_be_hidden()
    take_rivet(page)
    expect(page.locator(".notice")).to_contain_text("Your move is kept")
    page.goto("about:blank")
    page.unroute(MOVES)
    page.go_back()
    expect(page.locator(".log .is-move")).to_have_text(["Ada takes one rivet.", "Léo takes one rivet."])


def test_a_turn_that_the_socket_has_shown_is_played_before_the_last_move_is_answered(page, site):
    held = []
    table = from_outside(page, site, open_record(page, PAIR))
    page.route(MOVES, lambda route: held.append((route, route.fetch())), times=1)
    take_rivet(page)
    expect_ply(page, 2)
    take_rivet(page)
    expect(page.locator(".log")).to_contain_text("Léo takes one rivet.")
    route, response = held[0]
    route.fulfill(response=response)
    page.reload()
    expect_ply(page, 4)
    assert table.record()["moves"][1:3] == ["rivet", "rivet"]
