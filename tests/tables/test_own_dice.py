import json
from dataclasses import replace

import pytest

from fildefer.core.errors import BadInput, Refusal
from fildefer.record import Record
from fildefer.tables import laying, play, records, stored, takebacks, views, work
from support.pure_tables import ADA, BOT, LEO, ROLL, ZOE, Sitting

OTHER_ROLL = "roll 1 1 2 2 3 3 4 4 5 5 6 6"


def send(at, seat, *moves):
    return at.do(play.submit, at.tokens[seat], at.table.version, moves, None)


def take_back(at, seat=0, is_roll=False):
    return at.do(takebacks.ask, at.tokens[seat], at.table.version, is_roll)


def reloaded(table, without=None):
    progress = json.loads(json.dumps(stored.progress_of(table)))
    progress.pop(without, None)
    return stored.restore(table.id, stored.setup_of(table), progress, revision=0, updated_at=0)


def test_the_table_waits_for_a_roll_from_any_seat_and_so_does_its_bot():
    table, made = laying.lay({"game": "tour", "seats": [BOT, ADA, LEO], "own_dice": True, "hints": True})
    shown = views.view(table)
    assert [shown[name] for name in ("ply", "to_move", "is_over", "own_dice")] == [0, None, False, True]
    assert work.find_due(table) is None
    token = made["tokens"][2]
    for move, code in (("rivet", "roll_due"), ("roll 1 2 3", "bad_roll"), (ROLL + "6", "bad_roll")):
        with pytest.raises(Refusal, match=code):
            play.submit(table, token, 0, [move], None)
    with pytest.raises(Refusal, match="roll_due"):
        play.with_hint(table, token, 0)

    table = play.submit(table, token, 0, ["roll 6 6 6 5 5 4 4 4 3 2 2 1"], None)
    assert table.moves == (ROLL,)
    assert work.find_due(table) == work.BotTurn(0, "easy", 1)
    with pytest.raises(Refusal, match="stale_version"):
        play.submit(table, made["tokens"][1], 0, [OTHER_ROLL], None)


def test_a_roll_is_taken_only_when_due_and_only_with_own_dice():
    at = Sitting(ADA, LEO, own_dice=True)
    with pytest.raises(Refusal, match="no_roll_due"):
        send(at, 0, ROLL)
    send(at, 0, "pool")
    assert send(at, 1, "rivet", OTHER_ROLL).moves[-1] == OTHER_ROLL

    usual = Sitting(ADA, LEO, moves=[ROLL, "pool"])
    with pytest.raises(Refusal, match="moves_past_turn"):
        send(usual, 1, "rivet", ROLL)


def test_whoever_has_resigned_types_no_roll():
    at = Sitting(ADA, LEO, ZOE, moves=[ROLL, "rivet", "rivet", "rivet"], own_dice=True)
    at.do(play.resign, at.tokens[2])
    with pytest.raises(Refusal, match="not_your_turn"):
        send(at, 2, ROLL)


def test_a_mistyped_roll_is_taken_back_with_the_bots_answer_and_then_the_turn_before():
    at = Sitting(ADA, BOT, own_dice=True)
    at.play("pool", "rivet")
    send(at, 0, OTHER_ROLL)
    at.play("pool")
    assert not views.view(at.table)["seats"][0]["can_take_back"]
    table = take_back(at, is_roll=True)
    assert views.view(table)["mistyped_roll"] == OTHER_ROLL
    assert (table.moves, table.awaits_roll) == ((ROLL, "pool", "rivet"), True)
    assert reloaded(table).recent == table.recent
    assert take_back(at).moves == (ROLL,)
    assert take_back(at, is_roll=True).moves == ()
    for is_roll in (False, True):
        with pytest.raises(Refusal, match="no_takeback"):
            take_back(at, is_roll=is_roll)


def test_other_people_must_agree_to_a_new_roll_and_are_told_what_else_it_undoes():
    at = Sitting(ADA, LEO, own_dice=True)
    at.play("pool")
    with pytest.raises(Refusal, match="no_takeback"):
        take_back(at, 1)
    asked = views.view(take_back(at, 1, is_roll=True))["takeback"]
    assert asked == {"seat": 1, "ply": 0, "waiting": (0,), "is_roll": True, "also_undoes": [0]}
    assert views.view(at.do(takebacks.answer, at.tokens[0], True))["mistyped_roll"] == ROLL
    assert views.view(send(at, 0, OTHER_ROLL))["mistyped_roll"] is None


def test_a_record_keeps_own_dice_and_hints():
    for aids in ({"own_dice": True, "hints": False}, {"own_dice": False, "hints": True}):
        saved = records.record_of(Sitting(ADA, LEO, **aids).table, "en").dumps()
        shown = views.view(records.table_of(Record.parse(saved)))
        assert ({name: shown[name] for name in aids}, shown["notes"]) == (aids, ())


def test_own_dice_are_stored_kept_in_a_rematch_and_absent_from_older_tables():
    table = Sitting(ADA, LEO, own_dice=True).table
    assert reloaded(table).own_dice
    assert not reloaded(table, without="own_dice").own_dice
    assert laying.lay_rematch(replace(table, cut_short=True)).awaits_roll


def test_bots_alone_cannot_have_own_dice_and_pegs_are_still_dealt():
    with pytest.raises(BadInput, match="nobody_to_roll"):
        laying.lay({"game": "tour", "seats": [BOT, BOT], "own_dice": True})
    request = {"game": "pin", "seats": [ADA, LEO], "options": {"placing": "dealt"}, "own_dice": True}
    table, _ = laying.lay(request)
    assert (table.own_dice, table.to_move) == (False, 0)


def test_a_presets_fair_start_stays_with_the_seats_in_a_rematch():
    game = Sitting(ADA, LEO).table.game
    options = game.presets[-1].options
    options = options | game.fair_start(3, options)
    table, _ = laying.lay({"game": "tour", "seats": [ADA, LEO, ZOE], "options": options})
    assert laying.lay_rematch(replace(table, cut_short=True)).start == table.start
