"""A person is not a name: what they did stays theirs, and is given to nobody else."""

import json

import pytest

from fildefer.core.errors import Refusal
from fildefer.record import Record
from fildefer.tables import laying, play, records, seating, stored, views
from support.pure_tables import ADA, BOT, LEO, NEWCOMER, OPEN, OWNER, ZOE, Sitting, makers


def shares(table, seat):
    return [(each["name"], each["bot"], each["moves"]) for each in views.summary(table)["shares"][seat]]


def people(table):
    return [seat.person for seat in table.seats]


@pytest.fixture
def at():
    """Ada and Léo have each placed a peg."""
    sitting = Sitting(ADA, LEO, game="pin")
    sitting.play("place 1 b2", "place 1 b3")
    return sitting


def test_a_new_link_and_a_new_name_leave_the_same_person(at):
    before = people(at.table)
    at.do(seating.reissue, OWNER, 0, NEWCOMER)
    at.tokens[0] = NEWCOMER
    at.do(seating.rename, NEWCOMER, 0, "Adèle")
    table = at.play("place 2 c2")
    assert (shares(table, 0), people(table)) == ([("Adèle", None, 2)], before)
    assert people(laying.lay_rematch(play.stop_now(table))) == before[::-1]


@pytest.mark.parametrize(
    ("name", "is_back", "expected"),
    [
        ("", True, [("Ada", None, 2), ("Ada", "easy", 1)]),
        ("Adèle", True, [("Adèle", None, 2), ("Adèle", "easy", 1)]),
        ("ADA", None, [("ADA", None, 2), ("ADA", "easy", 1)]),
        ("Max", None, [("Ada", None, 1), ("Ada", "easy", 1), ("Max", None, 1)]),
        ("Ada", False, [("Ada", None, 1), ("Ada", "easy", 1), ("Ada", None, 1)]),
    ],
)
@pytest.mark.parametrize("is_opened", [False, True])
def test_whoever_takes_a_seat_from_a_bot_says_who_they_are(at, name, is_back, expected, is_opened):
    at.do(seating.hand_to_bot, OWNER, 0, "easy")
    at.play("place 2 c2", "place 2 c3")
    with pytest.raises(Refusal, match="seat_has_nobody"):
        at.do(seating.reissue, OWNER, 0, NEWCOMER)
    with pytest.raises(Refusal, match="seat_taken"):
        at.do(seating.join, NEWCOMER, name, 0, is_back, at.tokens[1])
    if is_opened:
        at.do(seating.reopen, OWNER, 0)
    at.do(seating.join, NEWCOMER, name, 0, is_back, "" if is_opened else OWNER)
    at.tokens[0] = NEWCOMER
    assert shares(at.play("place 3 d2"), 0) == expected


def test_not_even_the_owner_takes_a_persons_seat_by_sitting_down(at):
    with pytest.raises(Refusal, match="seat_taken"):
        at.do(seating.join, NEWCOMER, "Max", 1, False, OWNER)


def test_someone_may_come_back_to_a_rematch_that_a_bot_began_for_them(at):
    before = people(at.table)
    rematch = laying.lay_rematch(play.stop_now(at.do(seating.hand_to_bot, OWNER, 0, "easy")))
    assert people(seating.join(rematch, NEWCOMER, "", 1, True, OWNER)) == before[::-1]


def test_a_bot_that_stands_in_twice_has_one_share(at):
    for number, moves in enumerate([("place 2 c2", "place 2 c3"), ("place 3 d2", "place 3 d3")]):
        at.do(seating.hand_to_bot, OWNER, 0, "easy")
        at.play(*moves)
        at.do(seating.join, f"{NEWCOMER}{number}", "", 0, True, OWNER)
    assert shares(at.table, 0) == [("Ada", None, 1), ("Ada", "easy", 2)]


@pytest.mark.parametrize("is_from_record", [False, True])
def test_someone_who_sits_down_again_after_playing_on_keeps_their_moves(at, is_from_record):
    source = records.table_of(records.record_of(at.table, "en")) if is_from_record else at.table
    first = at.table
    at.table, made = laying.lay({"seats": [ADA, OPEN]}, past=laying.cut_at(source, 2))
    at.tokens = [made["tokens"][0], NEWCOMER]
    at.play("place 2 c2")
    at.do(seating.join, NEWCOMER, "Léo")
    table = at.play("place 2 c3")
    assert [shares(table, seat) for seat in (0, 1)] == [[("Ada", None, 2)], [("Léo", None, 2)]]
    assert (people(table) == people(first)) != is_from_record


def test_the_people_of_two_records_are_not_confused():
    one, other = (Sitting(ADA, LEO, moves=[], game=game).table for game in ("pin", "tour"))
    assert len({*people(one), *people(other)}) == 4


def test_nameless_people_and_bots_are_the_same_after_playing_on():
    table = Sitting({"name": ""}, BOT).play("pool", "rivet")
    again, _ = laying.lay({"seats": [{"name": ""}, {"bot": "easy"}]}, past=laying.cut_at(table, 3))
    assert again.holders == table.holders


def test_namesakes_stay_apart():
    at = Sitting(ADA, ADA, game="pin")
    at.play("place 1 b2", "place 1 b3")
    assert makers(at.do(seating.rename, OWNER, 1, "Ada B.")) == [("Ada", None), ("Ada B.", None)]


def test_a_table_stored_with_no_people_gets_the_same_ones_each_time_and_in_its_rematch(at):
    def read_as_older(table):
        progress = json.loads(views.compact_json(stored.progress_of(table)))
        for each in (*progress["seats"], *progress["holders"]):
            del each["person"]
        return stored.restore(table.id, stored.setup_of(table), progress, revision=1, updated_at=1)

    at.do(seating.hand_to_bot, OWNER, 0, "easy")
    table = read_as_older(at.play("place 2 c2"))
    assert table == read_as_older(at.table)
    assert [holder.person for holder in table.holders] == [*people(table), people(table)[0]]
    assert people(read_as_older(laying.lay_rematch(play.stop_now(at.table))))[0] == people(table)[1]


@pytest.mark.parametrize(
    ("seats", "moves", "ending", "winners"),
    [
        ([ADA, OPEN], [], "abandoned", []),
        ([ADA, OPEN], ["pool"], "abandoned", []),
        ([ADA, OPEN, OPEN], ["pool"], "abandoned", []),
        ([ADA, OPEN, BOT], [], "resigned", [2]),
        ([ADA, LEO], ["pool"], "resigned", [1]),
        ([ADA, LEO, ZOE], ["pool"], None, []),
    ],
)
def test_a_seat_that_nobody_came_to_does_not_win_by_a_resignation(seats, moves, ending, winners):
    at = Sitting(*seats)
    assert views.view(at.play(*moves))["seats"][0]["resigning_ends_game"] == bool(ending)
    record = Record.parse(records.record_of(at.do(play.resign, at.tokens[0]), "en").dumps())
    for table in (at.table, records.table_of(record)):
        shown = views.view(table)
        assert (shown["ending"], shown["winners"], table.resigned) == (ending, winners, (0,))
    assert list(record.winners) == winners


def test_a_game_stopped_before_any_point_has_no_winner(at):
    shown = views.view(at.do(play.stop_now))
    assert (shown["ending"], shown["ranks"]) == ("abandoned", [])
    assert views.view(play.stop_now(Sitting(ADA, LEO).play("pool")))["ending"] == "stopped"
