"""Bots, verdicts, hints and reviews, which all think in worker processes."""

import json
import re

import psutil
import pytest

from fildefer import pin
from fildefer.record import Record
from support.server import wait_for
from support.server_forked import has_ended
from support.server_games import (
    ADA,
    LEO,
    ROLL,
    about_to_thread,
    bot,
    random_moves,
    record,
    refusal,
    serving,
    short_string,
)


@pytest.fixture(scope="module")
def odd_bots_server(tmp_path_factory):
    bots = ["chatty", "cheating", "raising", "dying", "hanging"]
    with serving(tmp_path_factory.mktemp("bots"), bots=bots) as server:
        yield server


@pytest.mark.parametrize("game", ["tour", "pin"])
def test_two_bots_play_a_whole_game(server, game):
    table = server.create(game, [{"bot": "easy"}, {"bot": "medium"}])
    table.wait_until(lambda view: view["is_over"])
    kept = Record.from_data(table.record())
    assert min(kept.scores) > 0
    assert {note["type"] for note in kept.notes} <= {"verdict"}


def test_a_bots_whole_string_is_one_change(server):
    table = server.create_from(about_to_thread(challenge=True), [ADA, {"bot": "easy"}])
    view = table.wait_until(lambda view: view["to_move"] == 0)
    assert view["version"] == 1
    assert {step["move"].split()[0] for step in view["latest"]} == {"wind", "plant"}


def test_a_bot_pauses_before_it_moves(tmp_path):
    with serving(tmp_path, "--bot-pace", "0.5", bots=["first"]) as server:
        table = server.create("pin", [ADA, bot("first")])
        played = table.play("place 5 c4")
        assert table.wait_until(lambda view: view["ply"] == 2)["updated_at"] - played["updated_at"] > 0.49


def test_a_bot_may_print_and_read(odd_bots_server):
    table = odd_bots_server.create("pin", [bot("chatty"), ADA])
    assert table.wait_until(lambda view: view["to_move"] == 1)["notes"] == []


@pytest.mark.parametrize(
    ("name", "cause"),
    [("cheating", "build 9 99"), ("raising", "ZeroDivisionError"), ("dying", "process ended")],
)
def test_a_bot_that_fails_plays_a_simple_move_and_is_reported_with_the_position(odd_bots_server, name, cause):
    logged = len(odd_bots_server.log)
    table = odd_bots_server.create_from(record(), [bot(name), ADA])
    view = table.wait_until(lambda view: view["to_move"] == 1)
    assert [(note["type"], note["ply"], note["seat"]) for note in view["notes"]] == [("bot_failed", 1, 0)]
    report = odd_bots_server.log[logged:]
    assert name in report and cause in report and "Ada" not in report
    assert Record.from_data(json.loads(re.search("The position: (.*)", report)[1])).moves == (ROLL,)


def hanging_worker(server):
    mark = server.folder / "hanging"
    return psutil.Process(int(wait_for(lambda: mark.exists() and mark.read_text())))


def test_a_late_bot_is_stopped_and_the_game_goes_on(tmp_path):
    with serving(tmp_path, "--bot-timeout", "1", bots=["hanging"]) as server:
        table = server.create_from(about_to_thread(challenge=True), [ADA, bot("hanging")])
        view = table.wait_until(lambda view: view["to_move"] == 0)
        assert (view["notes"][0]["type"], view["scores"][1] > 0) == ("bot_failed", True)
        assert psutil.Process(server.process.pid).children() == []


@pytest.mark.parametrize("ending", ["kill", "stop"])
def test_a_thinking_worker_never_outlives_the_server(tmp_path, ending):
    with serving(tmp_path, bots=["hanging"]) as server:
        server.create("tour", [bot("hanging"), ADA])
        worker = hanging_worker(server)
        getattr(server, ending)()
        wait_for(lambda: has_ended(worker))
    assert "Traceback" not in server.log


def test_a_bot_that_is_no_longer_offered_is_not_loaded(tmp_path):
    with serving(tmp_path, bots=["counted"]) as server:
        table = server.create("pin", [ADA, bot("counted")])
        server.flags = []
        server.restart()
        table.play("place 5 c4")
        assert table.wait_until(lambda view: view["ply"] == 2)["notes"][0]["type"] == "bot_failed"
    assert not (tmp_path / "thoughts").exists()


def test_the_best_string_is_told_once_the_round_is_over(server):
    position = about_to_thread(challenge=True)
    table, string = server.create_from(position), short_string(position)
    assert table.play(*string)["verdicts"] == []
    played = table.play(*string)
    view = table.wait_until(lambda view: view["verdicts"])
    (verdict,) = view["verdicts"]
    layout = Record.from_data(position).final.layout
    assert pin.judge(layout, verdict["string"]).score == verdict["best"] > max(view["scores"])
    assert (view["version"], verdict["ply"], verdict["proven"]) == (played["version"], played["ply"], True)
    (note,) = table.record()["notes"]
    assert (note["type"], note["string"]) == ("verdict", verdict["string"])


def test_a_hint_is_legal_logged_and_only_for_tables_made_with_them_or_alone_against_bots(server):
    alone = server.create(seats=[ADA, {"bot": "easy"}])
    assert alone.post("hint", alone.tokens[0], version=0).json()["moves"][0] in alone.view()["legal_moves"]
    plain = server.create()
    assert refusal(plain.post("hint", plain.tokens[0], version=0)) == (403, "no_hints")
    table = server.create_from(about_to_thread(challenge=True), [ADA, LEO], hints=True)
    assert refusal(table.post("hint", table.tokens[1], version=3)) == (409, "stale_version")
    hints = [table.post("hint", table.tokens[1], version=0).json()["moves"] for _ in range(2)]
    assert [(note["type"], note["ply"], note["seat"]) for note in table.view()["notes"]] == [("hint", 21, 1)]
    assert table.play(*hints[0])["scores"][1] > 30


def test_a_review_says_nothing_of_a_string_still_to_be_threaded(server):
    position = about_to_thread(challenge=True)
    table = server.create_from(position)
    table.play("drop")
    for review in (table.get("review"), server.http.post("/ui/review", json={"record": table.record()})):
        assert (review.json()["ply"], review.json()["findings"]) == (0, [])
        assert review.json()["unjudged"] == [{"seat": 1, "kind": "string"}]
    ply = table.play("drop")["ply"]
    table.play("place 5 c4")
    review = table.get("review").json()
    assert (review["ply"], review["unjudged"]) == (ply, [])
    assert {finding["seat"] for finding in review["findings"] if finding["kind"] == "string"} == {0, 1}


def test_a_review_stops_at_the_last_roll(server):
    moves = random_moves("tour", lambda state: state.round == 2 and state.turns_done == 1)
    review = server.http.post("/ui/review", json={"record": record(moves=moves)}).json()
    assert review["ply"] == len(moves) - 1
    assert len(review["luck"]) == len(review["choices"]) == 2


def test_the_web_process_loads_no_kernel(server):
    server.create_from(about_to_thread(), [ADA, {"bot": "master"}]).wait_until(lambda view: view["verdicts"])
    server.http.get("/ui/config").raise_for_status()
    process = psutil.Process(server.process.pid)
    if not hasattr(process, "memory_maps"):
        pytest.skip("this system does not list a process's libraries")
    assert [area.path for area in process.memory_maps() if re.search("numpy|numba|llvmlite", area.path)] == []
