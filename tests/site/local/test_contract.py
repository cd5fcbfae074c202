"""The static site's back end answers as the server does."""

import json
from pathlib import Path

import pytest

import fildefer
from fildefer.site.local import routes
from support.device import Device
from support.server import bearer
from support.server_games import ADA, LEO, ROLL, ZOE, about_to_thread, record, serving, short_string

OWNER = "owner-of-the-whole-table"
# Times differ, and so does the sentence for a table that is missing.
UNSHARED = ("updated_at", "waiting_since", "message")
BOARD = (Path(fildefer.__file__).parent / "tour" / "boards" / "petite.toml").read_bytes()
LAYOUT = "\n".join(["......."] * 4 + ["..5....", ".3.....", "S......"])


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server"), "--bot-pace", "60") as running:
        yield running


def shared(data):
    if isinstance(data, dict):
        return {key: shared(value) for key, value in data.items() if key not in UNSHARED}
    return [shared(item) for item in data] if isinstance(data, list) else data


@pytest.fixture
def both(server):
    """Sends one request to both back ends, checks its status, and gives the answer that they agree on."""
    device = Device()

    def send(status, method, path, body=None, token=None):
        content = {"content": body} if isinstance(body, bytes) else {"json": body}
        headers = bearer(token) | {"Accept-Language": "fr"}
        remote = server.http.request(method, f"/{path}", headers=headers, **content)
        local_status, local = device.send(method, path, body, token, "fr")
        assert (local_status, remote.status_code) == (status, status), (path, local)
        assert shared(local) == shared(remote.json() if remote.content else None), path
        assert status in (200, 201, 204, 404) or local["message"] == remote.json()["message"]
        return local

    send.device = device
    return send


def test_a_game_with_all_that_can_happen_on_one_screen(both):
    asked = {"record": record(players=3), "seats": [ADA, LEO, ZOE], "owner_token": OWNER}
    made = both(201, "POST", "ui/tables", asked)
    api, ui, (ada, leo, zoe) = f"api/tables/{made['id']}", f"ui/tables/{made['id']}", made["tokens"]
    move = {"version": 0, "moves": ["pool"], "request_id": "1"}
    both(403, "POST", f"{api}/moves", move, leo)
    both(422, "POST", f"{api}/moves", move | {"moves": ["build 2 1"]}, ada)
    for _ in range(2):
        assert both(200, "POST", f"{api}/moves", move, ada)["ply"] == 2
    assert both(201, "POST", "ui/tables", asked) == made
    both(409, "POST", f"{api}/moves", move | {"request_id": "2"}, leo)
    both(403, "POST", f"{ui}/hint", {"version": 1}, leo)
    both(200, "POST", f"{ui}/takeback", {"version": 1}, ada)
    both(200, "POST", f"{ui}/takeback/answer", {"accept": True}, leo)
    assert both(200, "POST", f"{ui}/seats/2/bot", {"level": "easy"}, zoe)["ply"] == 1
    both(409, "POST", f"{ui}/seats/2/reissue", {"token": "y" * 22}, OWNER)
    both(200, "POST", f"{ui}/join", {"token": "y" * 22, "seat": 2, "is_back": True}, OWNER)
    both(200, "POST", f"{ui}/seats/2/reissue", {"token": "z" * 22}, OWNER)
    assert both.device.rows[made["id"]]["keys"] == {
        "tokens": {"0": ada, "1": leo, "2": "z" * 22},
        "owner": OWNER,
    }
    both(200, "POST", f"{ui}/seats/1/name", {"name": "Léa"}, leo)
    both(422, "POST", f"{ui}/seats/1/name", {"name": "x" * 41}, leo)
    both(200, "GET", f"{ui}/me", token=OWNER)
    both(403, "GET", f"{ui}/me", token=zoe)
    both(409, "POST", f"{ui}/rematch", token=ada)
    both(200, "POST", f"{ui}/resign", token=leo)
    assert both(200, "POST", f"{ui}/resign", token=ada)["winners"] == [2]
    for path in (api, f"{api}/record", f"{ui}/history", f"{ui}/scenes?since=1&until=1"):
        both(200, "GET", path)
    both(204, "DELETE", ui, token=OWNER)
    both(404, "GET", api)


def test_hints_reviews_puzzles_and_solutions(both):
    pegs = [{"colour": "red", "value": 3, "count": 2}]
    board = fildefer.new_game("pin").board.to_data() | {"pegs": pegs}
    position = record("pin", ["place 3 b2", "place 3 c4", "anchor a1"], board=board)
    made = both(
        201,
        "POST",
        "ui/tables",
        {"record": position, "seats": [ADA, LEO], "hints": True, "owner_token": OWNER},
    )
    both(200, "POST", f"ui/tables/{made['id']}/hint", {"version": 0}, made["tokens"][1])
    assert both(200, "GET", f"api/tables/{made['id']}")["notes"][0]["type"] == "hint"
    both(200, "GET", f"ui/tables/{made['id']}/review")
    dropped = position | {"moves": [*position["moves"], "drop"]}
    assert both(200, "POST", "ui/review", {"record": dropped})["findings"][0]["loss"] == 6
    assert both(200, "POST", "ui/pin/solve", {"layout": LAYOUT})["solutions"][0]["best"] == 8
    both(200, "GET", "ui/pin/puzzles/1")
    both(422, "GET", "ui/pin/puzzles/tomorrow")
    assert both(200, "POST", "ui/pin/puzzles/1/hint", {"wound": []})["keep"] == 0
    entry = {"name": "Léo", "string": both(200, "GET", "ui/pin/puzzles/1")["string"], "is_helped": False}
    sent = both(200, "POST", "ui/pin/puzzles/1/challenge", {"entries": [entry]})
    assert both(200, "POST", "ui/pin/challenge", {"code": sent["code"]})["scores"] == [entry | {"score": 15}]
    both(422, "POST", "ui/pin/challenge", {"code": sent["code"][:-3]})


def test_files(both):
    both(200, "POST", "ui/replay", {"record": record(moves=[ROLL, "pool"])})
    both(200, "POST", "ui/scenes", {"record": record(moves=[ROLL, "pool"]), "since": 1})
    both(422, "POST", "ui/replay", {"record": record(moves=[ROLL, "pool", "pool"])})
    both(200, "POST", "ui/records/check", json.dumps(record()).encode("utf-16"))
    both(422, "POST", "ui/records/check", b'{"format": 1')
    both(200, "POST", "ui/games/tour/board?players=3", BOARD)
    both(422, "POST", "ui/games/pin/board", BOARD)
    both(200, "POST", "ui/text", "é".encode("cp1252"))
    both(200, "POST", "ui/pin/layout", {"layout": LAYOUT})
    both(422, "POST", "ui/pin/layout", {"layout": LAYOUT[8:]})
    both(422, "POST", "api/tables", {"game": "pin", "seats": [ADA]})
    both(201, "POST", "api/tables", {"game": "pin", "seats": [ADA, LEO], "owner_token": OWNER})


def test_the_config_differs_only_in_where_it_runs(server):
    remote, local = (
        server.http.get("/ui/config").json(),
        json.loads(json.dumps(routes.config("https://s.test/"))),
    )
    different = {key for key in remote | local if remote.get(key) != local.get(key)}
    assert different == {"base_url", "is_shareable", "on_device", "server_url", "thinking_routes"}


def test_what_needs_a_second_device_says_so():
    assert Device().send("GET", "ui/codes/123456")[1]["code"] == "needs_server"


@pytest.mark.parametrize(
    ("path", "body", "code", "field"),
    [
        ("ui/tables", {}, "missing", "seats"),
        ("ui/tables", {"seats": [], "sets": 1}, "unknown", "sets"),
        ("ui/tables", {"seats": {}}, "not_list", "seats"),
        ("ui/tables", {"seats": [ADA] * 101}, "too_long", "seats"),
        ("ui/tables", {"seats": ["Ada"]}, "not_object", "seats.0"),
        ("ui/tables", {"seats": [ADA, {"name": 3}]}, "not_text", "seats.1.name"),
        ("ui/tables", {"seats": [{"bot": "x" * 201}]}, "too_long", "seats.0.bot"),
        ("ui/tables", {"seats": [{"opened": True}]}, "unknown", "seats.0.opened"),
        ("ui/tables", {"seats": [], "ply": True}, "not_integer", "ply"),
        ("ui/tables", {"seats": [], "ply": -1}, "invalid", "ply"),
        ("ui/tables", {"seats": [], "hints": "yes"}, "not_boolean", "hints"),
        ("ui/tables/any/seats/first/open", None, "not_integer", "seat"),
        ("ui/pin/solve", {"plant": "nowhere"}, "invalid", "plant"),
    ],
)
def test_arguments_are_checked_alike(both, path, body, code, field):
    refusal = both(422, "POST", path, body)
    assert (refusal["code"], refusal["field"]) == (f"request_field_{code}", field)


def test_a_game_goes_on_from_its_table_with_its_people_and_aids(both):
    asked = {"record": record(), "seats": [ADA, LEO], "own_dice": True, "hints": True, "owner_token": OWNER}
    made = both(201, "POST", "ui/tables", asked)
    first = both(200, "GET", f"api/tables/{made['id']}")
    asked = {"table_id": made["id"], "ply": 0, "seats": [ADA, LEO], "owner_token": OWNER}
    second = both(200, "GET", f"api/tables/{both(201, 'POST', 'ui/tables', asked)['id']}")
    assert [second[name] for name in ("ply", "own_dice", "hints")] == [0, True, True]
    assert [seat["person"] for seat in second["seats"]] == [seat["person"] for seat in first["seats"]]


def test_a_lost_seat_is_carried_to_a_table_that_the_others_may_follow_or_refuse(both):
    made = both(201, "POST", "ui/tables", {"record": record(), "seats": [LEO, ADA], "owner_token": OWNER})
    old, friend = f"ui/tables/{made['id']}", made["tokens"][0]
    carried = both(201, "POST", f"{old}/carry", {"seat": 1, "owner_token": "n" * 22})
    new = f"ui/tables/{carried['id']}"
    assert both(200, "GET", f"api/tables/{made['id']}")["moved_to"] == carried["id"]
    assert both(200, "GET", f"{new}/me", token=friend) == {"seat": 0, "is_owner": False}
    assert both(200, "GET", f"{new}/me", token=carried["tokens"][1]) == {"seat": 1, "is_owner": False}
    for token in (OWNER, made["tokens"][1]):
        both(403, "GET", f"{new}/me", token=token)
    both(403, "POST", f"{old}/stay", token=carried["tokens"][1])
    assert both(200, "POST", f"{old}/stay", token=friend)["moved_to"] is None


def test_bots_verdicts_and_the_rematch():
    device, position = Device(), about_to_thread()
    table_id = device.ask("POST", "ui/tables", {"record": position, "seats": [{"bot": "easy"}, LEO]})["id"]
    device.play(table_id, *short_string(position))
    device.work(table_id)
    assert device.view(table_id)["verdicts"][0]["proven"]
    device.play(table_id, "place 5 c4")
    owed = device.rows[table_id]["owed"]
    thought = device.ask("POST", f"device/tables/{table_id}/think", {"owed": owed, "pace": 50})
    assert 0 < thought["pause"] <= 50
    for _ in range(2):  # As when two tabs both think.
        device.ask("POST", f"device/tables/{table_id}/apply", {"owed": owed, "result": thought["result"]})
    assert [step["move"] for step in device.view(table_id)["latest"]] == thought["result"]
    assert device.send("POST", f"device/tables/{table_id}/think", {"owed": owed})[0] == 409

    token = device.rows[table_id]["keys"]["tokens"]["1"]
    device.ask("POST", f"ui/tables/{table_id}/resign", token=token)
    first, again = (device.ask("POST", f"ui/tables/{table_id}/rematch", token=token)["id"] for _ in range(2))
    assert (first, device.rows[first]["keys"]["tokens"]) == (again, {"0": token})
    device.ask("DELETE", f"ui/tables/{first}")
    assert (list(device.rows), device.view(table_id)["rematch"]) == ([table_id], None)
