"""What Tour's pages are told: the choices and their refusals, the joints, and the score pad."""

import json
import random

import pytest

from fildefer.tour import pad
from fildefer.tour.game import TOUR
from fildefer.tour.joints import lay_out
from fildefer.tour.scene import scene
from support.kits import tour_board
from support.tour_games import random_steps, sheet

# Two 2s, three 4s, two 5s and three 6s; the pool is a 1 and a 3.
ROLL = "roll 1 3 2 2 4 4 4 5 5 6 6 6"
HUT = sheet([4, 3, 3, 4, 2, 2], horizontals=(1, 4))


def choices_after(rivets, *moves, board=HUT, roll=ROLL, **options):
    state = TOUR.start(len(rivets), {"start_rivets": rivets, **options}, board)
    for move in (roll, *moves):
        state = state.play(move)
    return scene(state)["choices"]


@pytest.mark.parametrize("seed", range(15, 35))
def test_whatever_is_not_refused_is_legal_and_brings_what_it_says(seed):
    for state, _ in list(random_steps(seed))[:40]:
        drawn, seat, legal = scene(state), state.to_move, state.legal_moves()
        choices = drawn["choices"]
        assert (choices is None) == (seat is None)
        assert TOUR.past_scene(state) == drawn | {"choices": None}
        if seat is None:
            continue
        for verb in ("rivet", "pool"):
            assert (choices[verb]["refusal"] is None) == (verb in legal)
            if verb in legal:
                after = state.play(verb)
                assert choices[verb]["kept"] == after.rivets[seat] - state.rivets[seat]
                assert choices[verb]["points"] == after.scores[seat] - state.scores[seat]
        strike = choices["strike"]
        assert [f"strike {target}" for target in strike["targets"]] == [m for m in legal if "strike" in m]
        assert (strike["refusal"] is None) == bool(strike["targets"])
        builds = [list(map(int, move.split()[1:])) for move in legal if move.startswith("build")]
        for face, choice in [(None, choices), *choices["groups"].items()]:
            reached = {bar for used, *bars in builds if face in (None, str(used)) for bar in bars}
            assert [each is None for each in choice["bar_refusals"]] == [
                kind["bars"][0] in reached for kind in drawn["kinds"]
            ]
            assert not face or (choice["refusal"] is None) == bool(reached)


def test_a_refusal_gives_its_reason_and_the_lowest_cost():
    choices = choices_after([1, 0, 1], "build 4 2", "pool")
    assert choices["pool"]["refusal"] == {"why": "pool.taken"}
    assert choices["strike"]["refusal"] == {"why": "strike.costly", "cost": 5}
    assert choices["bar_refusals"][0] == {"why": "any.costly", "cost": 6}
    assert choices["groups"]["6"]["bar_refusals"] == [
        {"why": "bar.costly", "cost": 8, "face": 6},
        None,
        {"why": "half.costly", "cost": 10, "face": 6},
    ]
    nine = choices_after([4, 0], roll="roll 1 1 1 5 5 5 5 5 5 5 5 5")
    assert nine["groups"]["5"]["refusal"] == {"why": "group.small", "face": 5}
    assert nine["bar_refusals"] == [{"why": "any.small"}] * 3
    assert choices_after([0, 0])["groups"]["4"]["refusal"] == {"why": "group.costly", "cost": 2, "face": 4}
    assert choices_after([1, 1], "build 4 1", board=sheet([3]))["groups"]["2"]["refusal"] == {
        "why": "finished"
    }
    assert choices_after([0, 0], roll="roll 2 2 2 2 3 3 4 4 5 5 6 6")["pool"]["refusal"] == {
        "why": "pool.empty"
    }


@pytest.mark.parametrize(
    ("moves", "options", "why"),
    [
        ([], {"strike_limit": 0}, "off"),
        (["strike 1"], {"strike_limit": 1}, "spent"),
        (["strike 1"], {}, "done"),
        (["rivet", "strike 0", "rivet", ROLL], {}, "nobody"),
    ],
)
def test_a_strike_that_cannot_be_called_says_why(moves, options, why):
    assert choices_after([20, 20], *moves, **options)["strike"]["refusal"] == {"why": f"strike.{why}"}


def test_the_first_cards_differ_and_none_that_loses_points_comes_before_one_that_gains():
    groups = choices_after([19, 0], board=None)["groups"]
    # A plain bar of 2 scores as much, but the horizontal one does all that it does.
    assert [(each["squares"], each["points"]) for each in groups["2"]["outcomes"][:4]] == [
        (2, 1),
        (3, 1),
        (4, 1),
        (2, 1),
    ]
    assert [each["points"] for each in groups["6"]["outcomes"][:4]] == [2, 2, 0, -1]


@pytest.mark.parametrize("seed", range(6))
def test_a_gain_with_no_bought_die_is_always_among_the_first_cards(seed):
    for state, _ in random_steps(seed):
        for group in scene(state)["choices"]["groups"].values() if state.to_move is not None else ():
            is_plain = [each["points"] > 0 and not each["bought"] for each in group["outcomes"]]
            assert any(is_plain[:3]) == any(is_plain)


def test_the_scene_stays_smaller_than_the_legal_moves_on_the_most_varied_board():
    board = sheet([1 + n % 20 for n in range(100)], horizontals=range(61, 101))
    state = TOUR.start(2, {"spare_dice": True}, board)
    for move in [
        "roll 1 1 1 1 1 1 1 2 3 4 5 6",
        "pool",
        "rivet",
        "roll 1 1 1 1 1 1 1 2 3 4 5 6",
        "rivet",
        "pool",
    ] * 3:
        state = state.play(move)
    state = state.play("roll 1 2 2 2 3 3 4 4 5 5 6 6")

    def measure(data):
        return len(json.dumps(data, separators=(",", ":")))

    assert len(state.legal_moves()) > 20_000
    assert measure(scene(state)) < measure(state.legal_moves()) / 2
    assert measure(TOUR.past_scene(state)) < 8000


def test_ends_that_nearly_meet_share_a_joint_and_horizontal_bars_stay_level():
    frame = scene(TOUR.start(2, {}, tour_board((0, 0, 0.1, 2.8, 3), (0, 3, 4, 3, 4), (2, 0, 2, 2.9, 3))))[
        "frame"
    ]
    assert frame["ends"][0][1] == frame["ends"][1][0]
    assert [frame["joints"][joint] for joint in frame["ends"][1]] == [[0, -3], [4, -3]]
    assert (frame["butts"], frame["horizontals"]) == ([[frame["ends"][2][1], 1]], [1])


def test_the_standard_tower_has_one_joint_for_each_point_and_one_bar_that_butts():
    board = TOUR.board()
    layout = lay_out(board)
    assert len(layout.joints) == len({end for bar in board.bars for end in (bar.start, bar.end)})
    assert layout.list_butts() == [(layout.ends[17][1], 18)]


def test_no_bar_loses_its_length_however_crowded_the_board():
    rng = random.Random(1)
    for scale in (1e-320, 1e-9, 0.1, 1, 1000):
        for _ in range(40):
            points = [(rng.randrange(6) * scale, rng.randrange(6) * scale) for _ in range(8)]
            pairs = {frozenset(rng.sample(points, 2)) for _ in range(9)}
            bars = [
                (*a, *b, rng.randint(1, 2)) for a, b in (sorted(each) for each in pairs if len(each) == 2)
            ]
            assert all(line.length for line in lay_out(tour_board(*bars, (0, 0, 9000, 9000, 1))).lines)


def score(*players, **claims):
    amounts = [{"squares": squares, "rivets": rivets} for squares, rivets in players]
    scored = pad.score_pad(amounts, [{"token": token, "seat": seat} for token, seat in claims.items()], [])
    return [line["score"] for line in scored["lines"]], scored["remarks"]


def test_an_amount_is_a_whole_number_or_a_sum_however_it_is_spaced():
    typed = {"": 0, " 18 ": 18, "007": 7, "4+4 + 3": 11, "4 3\u00a02": 9, "4+": 4, "\uff11\uff12": 12}
    assert {text: pad.read_amount(text) for text in typed} == typed
    assert {pad.read_amount(text) for text in ("-3", "1,5", "2.5", "1e3", "douze", "99999", "1+" * 999)} == {
        None
    }


def test_the_pad_gives_no_token_to_a_player_who_cannot_hold_it():
    assert score(("4+4+4+3+3", "3"), ("", "12"), rivets=0, bars=0) == ([23.5, 8], ["rivets"])
    assert score(("", "9"), ("2", ""), rivets=0, horizontals=1) == ([4.5, 2], ["horizontals", "rivets"])
    assert score(("", "10"), ("", "10")) == ([5, 5], ["tie"])
    assert score(("", "10"), ("", "10"), rivets=1, bars=7) == ([5, 7], [])
    assert score(("x", ""), ("3", "1")) == ([None, 3.5], ["unreadable"])
    assert score() == ([], [])
