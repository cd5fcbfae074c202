"""The public routes, as another program sees them."""

import random
import re
from pathlib import Path

import pytest

from fildefer.record import Record
from support.server_games import ADA, LEO, OPEN, ROLL, about_to_thread, bot, record, refusal, short_string


def test_only_named_seats_get_a_token(either_server):
    table = either_server.create("tour", [ADA, bot("first") | {"name": "Gustave"}, OPEN, {"name": ""}])
    assert [token is not None for token in table.tokens] == [True, False, False, True]
    assert len({table.id, table.owner_token, table.tokens[0], table.tokens[3]}) == 4
    assert [seat["name"] for seat in table.view()["seats"]] == ["Ada", "Gustave", None, ""]


@pytest.mark.parametrize("game", ["tour", "pin"])
def test_a_whole_game_is_played_and_its_record_replays(either_server, game):
    table, rng = either_server.create(game), random.Random(1)
    view = table.view()
    while not view["is_over"]:
        answer = table.send(table.tokens[view["to_move"]], view["version"], [rng.choice(view["legal_moves"])])
        assert answer.json()["version"] == view["version"] + 1
        view = answer.json()
    replayed = Record.from_data(table.record())
    assert (list(replayed.scores), list(replayed.winners)) == (view["scores"], view["winners"])
    assert (view["to_move"], view["legal_moves"], replayed.players) == (None, [], ("Ada", "Léo"))
    assert refusal(table.send(table.tokens[0], view["version"], ["rivet"])) == (422, "game_over")


def test_options_and_a_whole_board_are_kept(server):
    board = server.create().record()["board"]
    board |= {"name": "<i>mine</i>", "bars": board["bars"][:3]}
    kept = server.create(options={"sabotage": "instead"}, board=board).record()
    assert kept["board"] == board
    assert kept["options"] == {"sabotage": "instead", "spare_dice": False, "start_rivets": [0, 0]}


def test_no_one_moves_for_another_seat(either_server):
    table, other = either_server.create(), either_server.create()
    before = table.view()
    for token in (None, "nonsense", table.tokens[1], table.owner_token, other.tokens[0]):
        assert table.send(token, before["version"], ["rivet"]).status_code == 403
    assert table.view() == before


def test_a_stale_version_is_told_the_present_one(either_server):
    table = either_server.create()
    table.play("rivet")
    answer = table.send(table.tokens[1], 0, ["rivet"])
    assert (*refusal(answer), answer.json()["version"]) == (409, "stale_version", 1)


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        (["build 6 1"], "not_enough_rivets"),
        (["dance"], "bad_notation"),
        ([ROLL], "no_roll_due"),
        (["rivet", "rivet"], "moves_past_turn"),
    ],
)
def test_an_illegal_move_changes_nothing(server, moves, code):
    table = server.create_from(record())
    before = table.view()
    assert refusal(table.send(table.tokens[0], 0, moves)) == (422, code)
    assert table.view() == before


def test_only_the_server_rolls(server):
    table = server.create_from(record(moves=[ROLL, "rivet"]))
    assert refusal(table.send(table.tokens[1], 0, ["rivet", ROLL])) == (422, "moves_past_turn")
    # Seat 1 also opens the next round, but has not seen its dice.
    assert refusal(table.send(table.tokens[1], 0, ["rivet", "rivet"])) == (422, "moves_past_turn")
    view = table.play("rivet")
    assert [step["seat"] for step in view["latest"]] == [1, None]
    assert view["to_move"] == 1


def test_consecutive_moves_are_one_change_all_or_none(server):
    position = about_to_thread(challenge=True)
    table, (wind, plant) = server.create_from(position), short_string(position)
    assert table.send(table.tokens[1], 0, [wind, "plant a1"]).status_code == 422
    assert table.record()["moves"] == position["moves"]
    assert table.play(wind.upper(), f" {plant} ")["version"] == 1
    assert table.record()["moves"][-2:] == [wind, plant]


def test_a_refusal_speaks_the_language_of_the_request(server):
    answer = server.http.get("/api/tables/nothing", headers={"Accept-Language": "de, fr-CA;q=0.8, en;q=0.5"})
    assert refusal(answer) == (404, "no_such_table")
    assert answer.json()["message"].startswith("Cette partie est introuvable")


def test_a_record_names_its_bots_and_downloads_as_a_file(server):
    table = server.create("tour", [{"name": "<b>Zoé</b>"}, {"bot": "easy"}, OPEN])
    answer = server.http.get(
        f"/api/tables/{table.id}/record?download=true", headers={"Accept-Language": "fr"}
    )
    assert answer.json()["players"] == ["<b>Zoé</b>", "Robot (Facile)", "Place 3"]
    assert answer.headers["content-disposition"].startswith('attachment; filename="tour-')


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_program_need_not_name_its_content_type_or_send_utf8(server, encoding):
    body = '{"game": "pin", "seats": [{"name": "Zoé"}, {"name": "B"}]}'.encode(encoding)
    made = server.http.post("/api/tables", content=body).json()
    assert server.http.get(f"/api/tables/{made['id']}").json()["seats"][0]["name"] == "Zoé"


def test_a_monitor_may_ask_for_health_with_head(server):
    assert server.http.head("/healthz").status_code == 200


def test_openapi_describes_the_public_routes_and_no_others(server):
    schema = server.http.get("/openapi.json").json()
    table = "/api/tables/{id}"
    assert set(schema["paths"]) == {"/healthz", "/api/tables", table, f"{table}/moves", f"{table}/record"}
    assert set(schema["paths"][f"{table}/moves"]["post"]["responses"]) >= {"200", "403", "409", "422"}
    shapes = schema["components"]["schemas"]
    created = server.create("tour", [ADA, LEO])
    assert set(shapes["View"]["required"]) <= set(created.view())
    assert set(shapes["GameRecord"]["required"]) <= set(created.record())
    assert "HTTPValidationError" not in shapes
    assert server.http.get("/docs").status_code == server.http.get("/redoc").status_code == 404


def test_the_example_in_the_docs_runs(server, capsys):
    page = (Path(__file__).parents[2] / "docs" / "http.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    exec(example.replace("http://127.0.0.1:1889", server.url), {})
    assert f"# {capsys.readouterr().out}" in example
