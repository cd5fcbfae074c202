"""The sentence on what decided a game, and the tip for each finding."""

from functools import reduce

import pytest

from fildefer import text
from fildefer.core.game import Finding
from fildefer.pin.game import PIN
from fildefer.tour.game import TOUR
from support.tour_games import sheet

# Two 2s, three 4s, two 5s and three 6s; the pool is a 1 and a 3.
ROLL = "roll 1 3 2 2 4 4 4 5 5 6 6 6"
PEGS = [{"colour": "red", "value": 5, "count": 1}, {"colour": "green", "value": 1, "count": 2}]
BOARD = {"format": 1, "game": "pin", "name": "small", "width_mm": 200, "holes_per_side": 5, "pitch_mm": 40}
BOARD |= {"peg_diameter_mm": 8, "string_mm": 500, "pegs": PEGS}
LAID = ["place 5 b3", "place 1 d3", "place 1 c5", "anchor a1"]
BOTH = ["wind b3R", "wind d3R", "plant e1"]
FIVE = ["wind b3R", "plant c1"]
ONE = ["wind d3L", "plant d5"]


def play(state, moves):
    return reduce(type(state).play, moves, state)


def say(key, facts, **names):
    """In English, once both languages are seen to have every figure that they need."""
    english, french = (text.say(lang, key, **facts, **names) for lang in ("en", "fr"))
    assert "{" not in english + french
    return english


def explain(game, state, verdicts=()):
    (defeat,) = game.explain_result(state, verdicts)
    names = {role: "AB"[defeat[key]] for role, key in (("loser", "seat"), ("winner", "winner"))}
    return say(defeat["key"], defeat["facts"], **names), defeat["preset"]


@pytest.mark.parametrize(
    ("rivets", "options", "sentence", "preset"),
    [
        ([1, 0], {}, "A built more of the tower: 3 squares, against 0 for B.", None),
        ([1, 20], {}, "A built more, but B kept 22 rivets, which were worth 11 points.", "builders"),
        (
            [1, 20],
            {"rivet_limit": 20},
            "A built more, but B kept 20 rivets, which were worth 10 points.",
            None,
        ),
        ([9, 10], {}, "A built more, but B kept 12 rivets, which were worth 6 points.", "builders"),
        ([10, 11], {}, "A built more, but B kept 13 rivets, which were worth 6.5 points.", "builders"),
    ],
)
def test_tour_s_result_names_the_part_of_the_score_that_decided_it(rivets, options, sentence, preset):
    end = play(TOUR.start(2, {"start_rivets": rivets, **options}, sheet([3])), [ROLL, "build 4 1", "rivet"])
    assert explain(TOUR, end) == (sentence, preset)


def test_tour_s_result_tells_of_tokens_and_of_every_loser():
    end = play(
        TOUR.start(3, {"start_rivets": [11, 10, 1]}, sheet([3] * 2)),
        [ROLL, "build 4 1", "build 6 2", "rivet"],
    )
    assert [(each["seat"], each["key"]) for each in TOUR.explain_result(end, [])] == [
        (1, "tour.defeat.tokens"),
        (2, "tour.defeat.rivets"),
    ]


@pytest.mark.parametrize(
    ("played", "better", "topic", "here"),
    [
        (["build 2 5"], ["pool"], "pool", "Here it gave 4 rivets, and two rivets are a point."),
        (["rivet"], ["strike 1", "build 4 2"], "build", "Here you could build 3 squares."),
        (["build 4 2"], ["rivet"], "wait", None),
        (["build 6 1"], ["build 4 2"], "buy_less", "You paid 8 rivets, and could build for 2."),
        (["build 2 5"], ["build 4 2"], "longer", "Here you could build 3 squares, not 2."),
        (["build 4 2"], ["build 4 3"], "tokens", None),
        (["pool"], ["strike 1", "pool"], "strike", None),
        (["strike 1", "pool"], ["pool"], "no_strike", None),
        (["build 4 2"], ["build 6 2"], "rivals", None),
    ],
)
def test_tour_s_tip_is_the_plainest_difference_between_two_turns(played, better, topic, here):
    state = TOUR.start(2, {"start_rivets": [20, 0]}, sheet([4, 3, 3, 4, 2], horizontals=(3,))).play(ROLL)
    tip = TOUR.advise(state, Finding(1, 0, "move", played, better, 2))
    assert tip["key"] == f"tour.tip.{topic}"
    assert here in (None, say(f"{tip['key']}.here", tip["facts"]))


@pytest.mark.parametrize(
    ("second", "best", "start"),
    [
        (FIVE, (7, 7), "The threading decided it: A missed 2 points"),
        (FIVE, (6, 5), "The pegs’ places decided it: B had 6 points within reach, and A only 5."),
        (FIVE, (), "B went round more pegs: 2, against 1 for A."),
    ],
)
def test_pin_s_result_tells_poor_threading_from_a_poor_layout(second, best, start):
    end = play(PIN.start(2, {}, PIN.board(BOARD)), [*LAID, *BOTH, *LAID, *second])
    sentence, _ = explain(PIN, end, [{"round": number, "best": score} for number, score in enumerate(best)])
    assert sentence.startswith(start)


@pytest.mark.parametrize("odd", [{}, {"round": 7, "best": 6}, {"round": 1, "best": "six"}])
def test_pin_s_result_does_without_a_record_s_odd_verdict(odd):
    end = play(PIN.start(2, {}, PIN.board(BOARD)), [*LAID, *BOTH, *LAID, *FIVE])
    assert explain(PIN, end, [{"round": 0, "best": 6}, odd])[0].startswith("B went round more pegs")


def test_a_drawn_match_has_no_defeat():
    assert PIN.explain_result(play(PIN.start(2, {}, PIN.board(BOARD)), [*LAID, *BOTH] * 2), []) == []


@pytest.mark.parametrize(
    ("ply", "seat", "kind", "played", "better", "topic"),
    [
        (4, 1, "string", FIVE, BOTH, "pegs"),
        (4, 1, "string", ONE, FIVE, "values"),
        (4, 1, "string", ["drop"], FIVE, "finish"),
        (3, 0, "anchor", ["anchor a1"], ["anchor e5"], "anchor"),
        (0, 0, "place", ["place 5 b3"], ["place 5 c3"], "place_setter"),
        (1, 1, "place", ["place 1 d3"], ["place 1 c3"], "place_threader"),
    ],
)
def test_pin_s_tip_fits_the_decision(ply, seat, kind, played, better, topic):
    tip = PIN.advise(
        play(PIN.start(2, {}, PIN.board(BOARD)), LAID[:ply]), Finding(ply, seat, kind, played, better, 2)
    )
    assert tip["key"] == f"pin.tip.{topic}"
    assert say(f"{tip['key']}.here", tip["facts"])
