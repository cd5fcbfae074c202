from dataclasses import replace

from fildefer.tables import play, seating, work
from support.pure_tables import ADA, BOT, LEO, OWNER, Sitting
from support.server_games import about_to_thread, short_string


def test_a_turn_that_was_overtaken_is_not_played():
    table = Sitting(BOT, LEO).table
    turn = work.find_due(table)
    assert work.with_bot_turn(table, turn, ["pool"]).moves[-1] == "pool"
    for changed in (
        play.pause(table, True),
        seating.hand_to_bot(table, OWNER, 0, "hard"),
        seating.reopen(table, OWNER, 0),
        work.with_bot_turn(table, turn, ["pool"]),
    ):
        assert work.with_bot_turn(changed, turn, ["rivet"]) is changed


def test_a_bot_that_failed_plays_a_simple_move_and_says_so():
    table = Sitting(BOT, LEO).table
    table = work.with_bot_turn(table, work.find_due(table), None)
    assert (table.moves[-1], table.notes[-1]["type"]) == ("pool", "bot_failed")


def test_a_bot_pauses_longer_after_a_roll_and_a_verdict_and_its_thinking_counts():
    def pause(table, seconds_later=0):
        return work.pause_left(replace(table, updated_at=100), 0.5, 100 + seconds_later)

    at = Sitting(ADA, BOT)
    at.play("pool")
    assert [pause(at.table, later) for later in (0, 0.25, 9, -9)] == [0.5, 0.25, 0, 0.5]
    assert pause(at.play("rivet")) == 1

    position = about_to_thread()
    ended = Sitting(BOT, BOT, game="pin", moves=position["moves"]).play(*short_string(position))
    assert work.find_due(ended) == work.VerdictDue(len(ended.moves))
    told = work.with_verdict(ended, len(ended.moves), {"best": 9})
    assert (pause(told), type(work.find_due(told))) == (2, work.BotTurn)
    assert work.with_verdict(told, len(ended.moves), {"best": 1}) is told
    assert work.with_verdict(ended, len(ended.moves), None).verdicts == []
