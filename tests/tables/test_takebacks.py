import pytest

from fildefer.core.errors import Refusal
from fildefer.tables import play, seating, takebacks, work
from fildefer.tables.table import Takeback
from support.pure_tables import ADA, BOT, LEO, NEWCOMER, OWNER, ROLL, ZOE, Sitting, makers
from support.server_games import about_to_thread, short_string


def ask(at, seat):
    return at.do(takebacks.ask, at.tokens[seat], at.table.version)


def answer(at, seat, accept=True):
    return at.do(takebacks.answer, at.tokens[seat], accept)


def test_a_takeback_waits_for_every_person():
    at = Sitting(ADA, LEO, ZOE)
    at.play("pool", "rivet")
    assert ask(at, 0).takeback == Takeback(seat=0, ply=1, waiting=(1, 2))
    with pytest.raises(Refusal, match="takeback_pending"):
        ask(at, 1)
    assert answer(at, 0).takeback.waiting == (1, 2)
    assert len(answer(at, 2).moves) == 3
    table = answer(at, 1)
    assert (table.version, table.moves, table.to_move, table.takeback) == (3, (ROLL,), 0, None)


def test_a_refusal_or_a_move_ends_the_request():
    at = Sitting(ADA, LEO, ZOE, moves=[ROLL, "pool"])
    for seat in (2, 0):
        ask(at, 0)
        assert answer(at, seat, accept=False).takeback is None
    ask(at, 0)
    assert at.play("rivet").takeback is None
    with pytest.raises(Refusal, match="no_takeback_asked"):
        answer(at, 1)


def test_a_strike_and_its_move_go_back_together():
    at = Sitting(ADA, LEO, ZOE, moves=[ROLL, "strike 2", "rivet"], options={"start_rivets": [9, 0, 0]})
    assert ask(at, 0).takeback.ply == 1


def test_a_bot_agrees_and_waits_for_the_others_to():
    at = Sitting(ADA, BOT, game="pin")
    at.play("place 5 c4", "place 1 d4")
    assert ask(at, 0).moves == ()
    at = Sitting(ADA, BOT, ZOE)
    at.play("pool")
    assert work.find_due(ask(at, 0)) is None


def test_the_last_to_agree_may_leave_to_a_bot_instead():
    at = Sitting(ADA, LEO, moves=[ROLL, "pool"])
    ask(at, 0)
    assert at.do(seating.hand_to_bot, at.tokens[1], 1, "easy").moves == (ROLL,)


def test_nothing_goes_back_past_a_roll_or_while_paused():
    at = Sitting(ADA, LEO)
    at.play("rivet")
    assert [takebacks.find_turn(at.table, seat) for seat in (0, 1)] == [1, None]
    with pytest.raises(Refusal, match="paused"):
        takebacks.ask(play.pause(at.table, True), at.tokens[0], at.table.version)
    at.play("rivet")
    with pytest.raises(Refusal, match="no_takeback"):
        ask(at, 1)


def test_a_string_goes_back_only_until_the_best_one_is_due():
    position = about_to_thread(challenge=True)
    at = Sitting(ADA, LEO, game="pin", moves=position["moves"], options=position["options"])
    at.play(*short_string(position))
    assert ask(at, 1).takeback.ply == len(position["moves"])
    at.play(*short_string(position))
    assert [takebacks.find_turn(at.table, seat) for seat in (0, 1)] == [None, None]


def test_moves_made_again_after_a_change_of_seat_are_the_newcomers():
    at = Sitting(ADA, LEO, ZOE)
    at.play("pool", "rivet")
    at.do(seating.reopen, OWNER, 1)
    at.do(seating.join, NEWCOMER, "Max")
    at.tokens[1] = NEWCOMER
    assert makers(at.table) == [("Ada", None), ("Léo", None)]
    ask(at, 0)
    answer(at, 1)
    answer(at, 2)
    assert makers(at.play("rivet", "pool")) == [("Ada", None), ("Max", None)]
