from dataclasses import replace

import pytest

from fildefer.core.errors import Refusal
from fildefer.registry import new_game
from fildefer.tables import laying, play, reviews, seating, views, work
from fildefer.tables.table import MAX_NOTES, Seat
from support.pure_tables import ADA, BOT, LEO, NEWCOMER, OPEN, OWNER, ZOE, Sitting, makers


def pegs(*holes):
    return [f"place {'1234'[ord(hole[0]) - ord('b')]} {hole}" for hole in holes]


def test_a_seat_goes_to_a_bot_then_to_a_newcomer():
    at = Sitting(ADA, LEO, game="pin")
    at.play(*pegs("b2", "b3"))
    at.do(seating.hand_to_bot, at.tokens[1], 1, "easy")
    at.play(*pegs("c2", "c3"))
    at.do(seating.reopen, OWNER, 1)
    at.do(seating.join, NEWCOMER, "Max")
    at.tokens[1] = NEWCOMER
    table = at.play(*pegs("d2", "d3"))
    assert makers(table)[1::2] == [("Léo", None), ("Léo", "easy"), ("Max", None)]
    about = {holder.id: (holder.name, holder.bot) for holder in table.holders}
    assert [(note["type"], *about[note["holder"]]) for note in table.notes] == [
        ("bot", "Léo", None),
        ("opened", "Léo", "easy"),
        ("joined", "Max", None),
    ]
    assert [share["moves"] for share in views.summary(table)["shares"][1]] == [1, 1, 1]


def test_holders_outlive_their_notes_and_stay_few():
    at = Sitting(ADA, LEO)
    at.play("pool")
    for _ in range(MAX_NOTES):
        at.do(seating.hand_to_bot, OWNER, 0, "easy")
        at.do(seating.reopen, OWNER, 0)
    assert makers(at.table) == [("Ada", None)]
    assert (len(at.table.notes), at.table.notes[-1]["number"]) == (MAX_NOTES, 2 * MAX_NOTES)
    assert len(at.table.holders) <= MAX_NOTES + 4


def test_a_repeated_join_or_reissue_changes_nothing():
    at = Sitting(ADA, OPEN, OPEN)
    joined = at.do(seating.join, NEWCOMER, "Zoé")
    assert seating.join(joined, NEWCOMER, "Zoé") is joined
    reissued = at.do(seating.reissue, at.tokens[0], 0, "n" * 22)
    assert seating.reissue(reissued, at.tokens[0], 0, "n" * 22) is reissued
    with pytest.raises(Refusal, match="seat_taken"):
        seating.reissue(reissued, OWNER, 0, NEWCOMER)


def test_the_same_request_and_owner_token_lay_the_same_table():
    request = {"game": "pin", "seats": [ADA, LEO], "owner_token": OWNER}
    made = laying.lay(request)[1]
    assert laying.lay(request)[1] == made
    others = [laying.lay(request | change)[1] for change in ({"hints": True}, {"owner_token": None})]
    secrets = [secret for each in (made, *others) for secret in (each["id"], *each["tokens"])]
    assert len(set(secrets)) == 9
    with pytest.raises(Refusal, match="bad_token"):
        laying.lay(request | {"owner_token": "1234"})


def test_a_bot_takes_over_from_one_of_three_who_then_ranks_last_and_is_not_blamed():
    at = Sitting(ADA, LEO, ZOE, options={"start_rivets": [0, 20, 1]})
    first = at.play("rivet")
    table = at.do(play.resign, at.tokens[1])
    assert work.find_due(table) == work.BotTurn(1, "medium", table.version)
    assert [note["type"] for note in table.notes] == ["resigned", "bot"]
    with pytest.raises(Refusal, match="not_your_turn"):
        play.submit(table, at.tokens[1], table.version, ["rivet"], None)
    assert makers(at.play("rivet", "pool"))[1] == ("Léo", "medium")
    table = at.do(play.stop_now)
    assert (views.view(table)["ranks"], views.view(table)["winners"]) == ([2, 3, 1], [2])
    finding = {"kind": "move", "played": ["rivet"], "better": ["pool"], "loss": 2.5}
    review = reviews.credit(table, {"findings": [finding | {"ply": ply, "seat": ply - 1} for ply in (1, 2)]})
    assert ([each["holder"] for each in review["findings"]], review["choices"]) == ([0], [-2.5, 0, 0])
    assert [(each["id"], each["choices"]) for each in review["holders"]] == [(0, -2.5), (2, 0)]
    assert laying.lay_rematch(table).seats[0] == first.seats[1]


def test_a_review_advises_on_the_three_costliest_habits_and_its_figures_add_up():
    table = Sitting(ADA, LEO, options={"start_rivets": [20, 0]}).play("pool")
    turns = [("rivet", "pool", 2.1), ("pool", "rivet", 2), ("pool", "strike 1", 1.2), ("rivet", "pool", 1.1)]
    turns += [("strike 1", "rivet", 0.9), ("pool", "rivet", 0.7)]
    findings = [
        {"ply": 1, "seat": 0, "kind": "move", "played": [played], "better": [better], "loss": loss}
        for played, better, loss in turns
    ]
    (ada,) = reviews.credit(table, {"findings": findings})["holders"]
    assert [(each["key"], each["count"], each["points"]) for each in ada["advice"]] == [
        ("tour.tip.pool", 2, -3.2),
        ("tour.tip.wait", 2, -2.7),
        ("tour.tip.strike", 1, -1.2),
    ]
    assert (ada["other_choices"], ada["choices"]) == (-0.9, -8)


def test_the_first_to_resign_is_the_very_last():
    at = Sitting(ADA, LEO, ZOE)
    at.do(play.resign, at.tokens[2])
    assert views.view(at.do(play.resign, at.tokens[0]))["ranks"] == [2, 1, 3]


def test_a_game_ends_when_its_last_person_resigns():
    at = Sitting(ADA, BOT, BOT)
    at.play("pool")
    assert views.view(at.do(play.resign, at.tokens[0]))["winners"] == [1, 2]


@pytest.mark.parametrize("game", ["tour", "pin"])
def test_a_table_stopped_before_any_move_has_no_winner(game):
    summary = views.summary(play.stop_now(Sitting(ADA, LEO, game=game).table))
    assert (summary["is_over"], summary["winners"], summary["ranks"]) == (True, [], [])


@pytest.mark.parametrize(
    ("rivets", "fair_start", "in_the_rematch"),
    [
        ([0, 0, 10], None, (0, 10, 0)),
        ([0, 1, 3], None, (0, 1, 3)),
        ([0, 1, 3], False, (1, 3, 0)),
        ([0, 1, 13], True, (0, 11, 3)),
        ([20, 1, 3], True, (20, 1, 3)),
    ],
)
def test_a_handicap_follows_the_person_and_a_fair_start_the_seat(rivets, fair_start, in_the_rematch):
    ended = play.stop_now(
        Sitting(ADA, LEO, ZOE, options={"start_rivets": rivets}, fair_start=fair_start).table
    )
    rematch = laying.lay_rematch(ended)
    assert [seat.name for seat in rematch.seats] == ["Léo", "Zoé", "Ada"]
    assert rematch.start.options.start_rivets == in_the_rematch
    third = laying.lay_rematch(play.stop_now(rematch))
    assert (third.earlier, third.is_fair_start) == ((rematch.id, ended.id), ended.is_fair_start)


def test_a_class_changes_its_seats_and_names():
    ada, leo, bot = Seat("Ada", None, "a", pupil=1), Seat("Léo", None, "l", pupil=2), Seat(bot="easy")
    names = {1: "Ada", 2: "Léo"}
    table = seating.new_table(new_game("pin"), [ada, leo], "", moves=pegs("b2", "b3"), class_id="c")
    assert seating.reseat(table, [ada, leo], names) is table
    table = seating.reseat(table, [replace(ada, token_hash="new"), leo], names)
    assert (len(table.holders), table.notes) == (2, ())

    table = play.play(seating.reseat(table, [bot, leo], names | {1: ""}), 0, pegs("c2"))
    assert makers(table) == [("", None), ("Léo", None), (None, "easy")]
    table = play.stop_now(seating.reseat(table, [ada, leo], names))
    assert [(share["pupil"], share["moves"]) for share in views.summary(table)["shares"][0]] == [
        (1, 1),
        (None, 1),
    ]

    table = seating.reseat(table, [ada, bot], names | {2: ""})
    assert (makers(table)[1], replace(table.seats[1], person=None)) == (
        ("", None),
        Seat("", None, "", pupil=2),
    )
    assert seating.reseat(table, [ada, bot], names | {2: ""}) is table
