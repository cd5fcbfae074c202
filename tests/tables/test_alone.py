"""What changes when one person plays against bots: takebacks past chance, the pace, and unaided games."""

import json
import random
from dataclasses import replace

import pytest

from fildefer.core.errors import BadInput, Refusal
from fildefer.tables import laying, play, records, seating, stored, takebacks, views, work
from support.pure_tables import ADA, BOT, LEO, NEWCOMER, OWNER, ROLL, Sitting
from support.table_stories import POCKET


def take_back(at, seat=0):
    return at.do(takebacks.ask, at.tokens[seat], at.table.version)


def restarted(table):
    progress = json.loads(views.compact_json(stored.progress_of(table)))
    return stored.restore(table.id, stored.setup_of(table), progress, revision=0, updated_at=0)


def rolls(table):
    return [move for move in table.moves if move.startswith("roll")]


def test_the_same_dice_come_again_after_a_restart_and_are_shown_to_nobody():
    at = Sitting(ADA, BOT)
    seen = rolls(at.play(*["rivet"] * 6))
    while takebacks.can_take_back(at.table, 0):
        take_back(at)
    assert (at.table.moves, at.table.to_move) == ((ROLL,), 0)
    shown = [views.view(at.table), views.summary(at.table), records.record_of(at.table, "en").to_data()]
    told = views.compact_json(shown) + views.history(at.table)
    assert [roll for roll in seen[1:] if roll in told] == []
    at.do(restarted)
    assert rolls(at.play(*["rivet"] * 6)) == seen
    assert len(seen) == 4
    assert at.table.chance_to_come == ()


def test_a_strike_goes_back_with_its_move_across_a_roll():
    at = Sitting(BOT, ADA, options={"start_rivets": [0, 9]})
    at.play("rivet", "strike 0", "rivet")
    assert take_back(at, 1).moves == (ROLL, "rivet")


def test_a_long_game_goes_back_to_what_storage_would_give():
    at, rng = Sitting(ADA, BOT, game="pin", options={"rounds": 8}), random.Random(1)
    while len(at.table.moves) < 130:
        at.table = replace(at.play(rng.choice(at.table.state.legal_moves())), verdicts_due=())
    while takebacks.can_take_back(at.table, 0):
        table, read = take_back(at), restarted(at.table)
        assert (table.recent, table.checkpoints, table.movers) == (read.recent, read.checkpoints, read.movers)
    assert at.table.moves == ()


def test_dealt_pegs_come_again_and_the_verdict_is_given_anew():
    laid, made = laying.lay(
        {"game": "pin", "board": POCKET, "options": {"placing": "dealt"}, "seats": [BOT, ADA]}
    )
    at = Sitting(BOT, ADA)
    at.table, at.tokens = laid, made["tokens"]
    dealt = at.play("anchor a1", "drop").moves
    assert not takebacks.can_take_back(at.table, 1)
    (verdict,) = at.do(work.with_verdict, 4, {"round": 0, "best": 6}).verdicts
    table = take_back(at, 1)
    assert (table.moves, table.verdicts, table.verdicts_due) == (dealt[:3], [], ())
    assert table.notes[-1]["number"] > verdict["number"]
    assert (at.play("drop").moves, at.table.verdicts_due) == (dealt, (4,))


def test_a_class_or_a_second_person_keeps_the_dice_final():
    at = Sitting(ADA, BOT, BOT)
    at.play("rivet", "rivet", "rivet")
    assert takebacks.can_take_back(at.table, 0)
    assert not takebacks.can_take_back(replace(at.table, class_id="class"), 0)
    assert not takebacks.can_take_back(seating.reopen(at.table, OWNER, 2), 0)
    take_back(at)
    at.table = replace(at.table, chance_to_come=(ROLL, ROLL))
    at.do(seating.join, NEWCOMER, "Max", 2, False, OWNER)
    at.tokens[2] = NEWCOMER
    assert at.play("rivet", "rivet", "rivet").chance_to_come == ()


def test_the_pace_is_the_players_to_set_and_is_stored():
    at = Sitting(ADA, BOT)
    usual = work.pause_left(at.play("rivet"), 1, 0)
    assert work.pause_left(restarted(at.do(work.with_pace, at.tokens[0], "slow")), 1, 0) == 2 * usual
    assert work.pause_left(at.do(work.with_pace, OWNER, "quick"), 1, 0) < usual
    with pytest.raises(Refusal, match="wrong_token"):
        work.with_pace(at.table, NEWCOMER, "slow")
    with pytest.raises(BadInput, match="unknown_pace"):
        work.with_pace(at.table, OWNER, "brisk")


def test_help_of_any_kind_is_told_in_the_summary():
    table, made = laying.lay({"game": "tour", "seats": [ADA, BOT], "hints": True})
    token, owner = made["tokens"][0], made["owner_token"]
    moved = play.submit(table, token, 0, ["rivet"], None)
    helped = [
        play.with_hint(table, token, 0),
        takebacks.ask(moved, token, 1),
        seating.hand_to_bot(moved, owner, 1, "master"),
        seating.join(seating.hand_to_bot(table, token, 0, "master"), NEWCOMER, "", 0, True, owner),
        Sitting(ADA, LEO).table,
    ]
    assert [views.summary(restarted(each))["is_unaided"] for each in helped] == [False] * 5
    assert views.summary(play.resign(moved, token))["is_unaided"]
