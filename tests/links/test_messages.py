"""Games by message, between devices that share nothing but links."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fildefer import Record
from fildefer.core import links
from support.device import Device
from support.messages import Player

FORMATS = Path(__file__).parents[1] / "data" / "formats"
ADA, MAMIE, LEO = {"name": "Ada"}, {"name": "Mamie", "by_message": True}, {"name": "Léo", "by_message": True}
QUICK_PIN = {"game": "pin", "options": {"placing": "dealt", "challenge": True}, "board": "junior"}


def play_out(players, rng):
    """Each link goes to everyone, as in a family's chat. Gives the links."""
    sent, sender = [], players[0]
    while not sender.seen["is_over"]:
        sender = next(each for each in players if not sent or each.seen["to_move"] in each.own_seats)
        sent.append(sender.take_turn(rng))
        for player in players:
            assert player.read(sent[-1]) == ("nothing" if player is sender else "moves")
    return sent


@pytest.fixture
def pair():
    ada, mamie = Player(0).lay(ADA, MAMIE, owner_token="a" * 22), Player(1)
    mamie.read(ada.move("rivet"))
    return ada, mamie


@pytest.mark.parametrize(
    "seats", [(ADA, MAMIE), (ADA, MAMIE, LEO), (ADA, {"bot": "easy", "name": "Lili"}, MAMIE, {"name": "Zoé"})]
)
def test_a_whole_game_of_tour_is_the_same_on_every_device(seats):
    far = [Player(number) for number, seat in enumerate(seats) if seat.get("by_message")]
    players = [Player(0).lay(*seats, board="eiffel"), *far]
    sent = play_out(players, random.Random(1))
    assert max(map(len, sent)) < 900
    assert {Record.parse(each.write()) for each in players} == {Record.parse(sent[-1])}
    assert Record.parse(sent[-1]).is_over
    assert [each.own_seats for each in far] == [[each.seat] for each in far]


def test_quick_pin_takes_one_message_each_time_that_the_turn_passes_and_one_for_the_result():
    players = [Player(0).lay(ADA, MAMIE, **QUICK_PIN), Player(1)]
    sent = play_out(players, random.Random(2))
    assert len(sent) == 6
    assert max(map(len, sent)) < 900
    assert players[0].seen["verdicts"] == players[1].seen["verdicts"] != []


def test_a_new_device_is_asked_who_holds_it_and_stores_nothing_until_then(pair):
    stranger = Player(None)
    assert stranger.ask("POST", "device/messages", {"code": pair[0].write()})["players"] == [
        {"seat": 0, "name": "Ada", "is_to_move": False},
        {"seat": 1, "name": "Mamie", "is_to_move": True},
    ]
    assert stranger.send("POST", "device/messages", {"code": pair[0].write(), "seat": 2})[0] >= 400
    assert stranger.rows == {}


def test_a_link_opened_again_late_or_by_its_sender_changes_nothing(pair):
    ada, mamie = pair
    first, second = ada.write(), mamie.move("pool")
    ada.read(second)
    before = [dict(ada.rows), dict(mamie.rows)]
    assert [each.read(code) for each in pair for code in (first, second)] == ["old", "nothing"] * 2
    ada.ask("POST", "device/messages", {"code": second, "seat": 1})
    assert [ada.rows, mamie.rows] == before
    assert (ada.own_seats, mamie.own_seats) == ([0], [1])


def test_the_dice_are_the_same_whatever_is_played_and_however_often_the_link_is_opened(pair):
    again = Player(1)
    again.read(pair[0].write())
    one, other = Record.parse(pair[1].move("pool")), Record.parse(again.move("rivet"))
    assert one.moves[-1] == other.moves[-1] != one.moves[0]
    assert one.moves[-1].startswith("roll")


def test_two_continuations_are_both_kept_and_each_goes_on(pair):
    ada, mamie = pair
    tablet = Player(1)
    tablet.read(ada.write())
    one, other = mamie.move("pool"), tablet.move("rivet")
    assert [ada.read(one), ada.read(other), ada.read(other), ada.read(one)] == [
        *("moves", "fork", "nothing", "nothing")
    ]
    assert len(ada.rows) == 2
    ada.read(other)
    assert ada.own_seats == [0]
    assert ada.read(tablet.move("rivet")) == "moves"
    assert len(ada.rows) == 2


def test_a_resignation_travels(pair):
    ada, mamie = pair
    ada.post("resign", 0)
    assert mamie.read(ada.write()) == "moves"
    assert (mamie.seen["ending"], mamie.seen["winners"]) == ("resigned", [1])


def test_the_others_play_on_after_one_of_three_resigns():
    ada, mamie, leo = Player(0).lay(ADA, MAMIE, LEO), Player(1), Player(2)
    mamie.read(ada.move("rivet"))
    mamie.post("resign", 1)
    leo.read(mamie.take_turn(random.Random(0)))
    sent = play_out([leo, ada], random.Random(0))
    assert mamie.read(sent[-1]) == "moves"
    assert (mamie.own_seats, mamie.seen["ranks"][1]) == ([1], 3)


@pytest.mark.parametrize("do_both_ask", [False, True])
def test_a_rematch_is_one_game_and_keeps_each_person_their_seat(pair, do_both_ask):
    ada, mamie = pair
    ada.post("resign", 0)
    mamie.read(ada.write())
    mamie.id = mamie.post("rematch", 1)[1]["id"]
    if do_both_ask:
        ada.post("rematch", 0)
    assert ada.ask("POST", "device/messages", {"code": mamie.move("rivet")})["news"] == "moves"
    ada.id = mamie.id
    assert (len(ada.rows), ada.own_seats, mamie.own_seats) == (2, [1], [0])
    assert mamie.read(ada.move("rivet")) == "moves"


def test_someone_who_comes_to_visit_can_play_on_this_screen(pair):
    ada, mamie = pair
    assert ada.seen["by_message"] == [1]
    ada.post("seats/1/reissue")
    assert (ada.seen["by_message"], ada.own_seats) == ([], [0, 1])
    assert mamie.read(ada.move("rivet")) == "moves"
    assert mamie.own_seats == [1]


def test_no_move_is_taken_back_and_no_view_holds_the_secret(pair):
    ada, _ = pair
    assert ada.post("takeback", 0, version=ada.seen["version"])[1]["code"] == "no_takeback"
    secret = links.find_link(ada.write()).read("message")["secret"].value
    assert secret not in json.dumps([ada.seen, ada.ask("GET", f"api/tables/{ada.id}/record")])


def test_a_backup_carries_the_game_to_a_new_device(pair):
    ada, mamie = pair
    new = Player(None)
    new.restore(ada.backup())
    assert new.read(mamie.move("rivet")) == "moves"
    assert (len(new.rows), new.own_seats) == (1, [0])


@pytest.mark.parametrize(
    ("order", "code"),
    [
        ({"seats": [MAMIE, LEO]}, "nobody_here"),
        ({"seats": [ADA, LEO], "own_dice": True}, "own_dice_by_message"),
    ],
)
def test_what_cannot_be_played_by_message_is_refused(order, code):
    assert Device().send("POST", "api/tables", {"game": "tour", **order})[1]["code"] == code


def test_messages_of_format_1_still_open_and_give_the_same_dice():
    for entry in json.loads((FORMATS / "link-1-messages.json").read_bytes()):
        player = Player(entry["seat"])
        assert player.read(entry["link"]) == "moves"
        assert list(Record.parse(player.move(*entry["reply"])).moves) == entry["moves"]


ODD = (
    st.none()
    | st.booleans()
    | st.integers(-1, 9)
    | st.sampled_from(["", "master", "os:system", "\0", "é" * 300])
)
HOLDERS = st.lists(
    st.fixed_dictionaries(
        {"id": st.integers(0, 2), "seat": st.integers(0, 1), "since": st.integers(0, 2)},
        optional=dict.fromkeys(("name", "bot", "is_open", "is_stand_in", "has_resigned"), ODD),
    ),
    max_size=4,
)


@settings(max_examples=200)
@given(
    st.dictionaries(
        st.sampled_from(["secret", "fair", "after"]), ODD | st.lists(ODD, max_size=2), max_size=1
    ),
    st.fixed_dictionaries({}, optional={"holders": HOLDERS, "resigned": st.lists(st.integers(0, 1))}),
    st.booleans(),
)
def test_whatever_a_message_holds_is_a_sound_game_or_a_refusal(changes, rest, is_known):
    ada = Player(0).lay(ADA, MAMIE, owner_token="a" * 22)
    data = links.find_link(ada.move("rivet")).read("message").value | changes
    data["record"][3] |= rest
    reader = ada if is_known else Player(1)
    status, answer = reader.send(
        "POST", "device/messages", {"code": links.write_code("message", data), "seat": 1}
    )
    assert status < 400 or answer["message"] != answer["code"]
    for table_id in reader.rows:
        assert {seat["bot"] for seat in reader.view(table_id)["seats"]} <= {None, "master"}
