"""What a class does to its tables: pausing them, stopping them, and keeping their seats."""

from dataclasses import replace

import pytest

from fildefer.core.errors import Refusal
from fildefer.record import Record
from fildefer.tables import laying, play, records, seating, views
from support.pure_tables import ADA, LEO, OWNER, ROLL, Sitting
from support.server_games import random_moves


def test_a_paused_table_refuses_moves_and_its_bots_wait():
    at = Sitting(ADA, LEO)
    at.do(play.pause, True)
    with pytest.raises(Refusal, match="paused"):
        at.play("rivet")
    table = at.do(seating.hand_to_bot, OWNER, 0, "easy")
    assert (table.has_work, play.pause(table, False).has_work) == (False, True)
    assert play.pause(table, True) is table


def test_a_tower_told_to_stop_finishes_its_round():
    at = Sitting(ADA, LEO)
    at.do(play.stop_soon)
    assert not at.play("pool").is_over
    kept = Record.from_data(records.record_of(at.play("rivet"), "en").to_data())
    assert (kept.moves, kept.cut_short, kept.winners) == ((ROLL, "pool", "rivet"), True, (0,))


def test_pin_told_to_stop_finishes_its_pair_of_rounds():
    moves = random_moves("pin", rounds=4)
    table = play.stop_soon(Sitting(ADA, LEO, game="pin", moves=moves[:1], options={"rounds": 4}).table)
    while not table.is_over:
        table = play.play(table, table.to_move, [moves[len(table.moves)]])
    assert (table.cut_short, len(table.state.finished), table.state.layout.pegs) == (True, 2, ())


def test_a_table_stops_at_once_if_told_to():
    table = play.stop_now(play.pause(Sitting(ADA, LEO, moves=[ROLL, "pool"]).table, True))
    view = views.view(table)
    assert (view["is_over"], view["winners"], view["version"], view["is_paused"]) == (True, [0], 1, False)
    assert play.stop_now(table) is table


def test_in_a_class_a_seat_is_the_teachers_to_change():
    at = Sitting(ADA, LEO)
    table, token = replace(at.table, class_id="c"), at.tokens[0]
    with pytest.raises(Refusal, match="wrong_token"):
        seating.rename(table, token, 0, "Zorro")
    with pytest.raises(Refusal, match="wrong_token"):
        laying.check_may_rematch(table, token)
    with pytest.raises(Refusal, match="class_forbids"):
        play.resign(table, token)
