"""A score to beat: what its link holds, how scores gather, and what is refused."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fildefer.core import links
from fildefer.core.errors import Refusal
from fildefer.core.slices import finish
from fildefer.pin import challenges, notation, puzzles
from fildefer.pin.puzzles.obvious import obvious_string
from fildefer.pin.thread import judge
from support.refusals import refused

FROZEN = Path(__file__).parents[1] / "data" / "formats" / "link-1-challenges.json"


@pytest.fixture(scope="module")
def puzzle():
    return finish(puzzles.by_id_in_slices("1"))


def entry(puzzle, name, is_best=False, is_helped=False):
    string = puzzle.best_string if is_best else obvious_string(puzzle.layout).string
    return {"name": name, "string": string, "is_helped": is_helped}


def send(puzzle, entries):
    return challenges.write_challenge(puzzle, challenges.rank_entries(puzzle, entries))


def receive(code):
    name, rows = challenges.read_challenge(code)
    return name, challenges.replay_rows(finish(puzzles.by_id_in_slices(name)), rows)


def forge(rows, **changes):
    return links.write_code("challenge", {"game": "pin", "puzzle": "1", "scores": rows} | changes)


def numbers(puzzle, *moves):
    return [notation.pack(move, puzzle.layout.board) for move in moves]


def test_links_of_format_1_keep_their_scores():
    for link, expected in json.loads(FROZEN.read_text("utf-8")).items():
        assert receive(link) == (expected["puzzle"], expected["scores"])


def test_a_link_goes_round_a_family_and_keeps_each_person_s_best(puzzle):
    scores = []
    for newest in [
        entry(puzzle, "Léo"),
        entry(puzzle, " Mamie  Zoé ", is_best=True, is_helped=True),
        entry(puzzle, "<b>李明"),
        entry(puzzle, "le\u0301o", is_best=True),
        entry(puzzle, "Mamie Zoé"),
    ]:
        _, scores = receive(f"Look (https://example.org/#/open/{send(puzzle, [*scores, newest])}).")
    assert [(each["name"], each["score"], each["is_helped"]) for each in scores] == [
        ("le\u0301o", 15, False),
        ("Mamie Zoé", 15, True),
        ("<b>李明", 13, False),
    ]


def test_a_full_link_drops_its_lowest_score_but_never_the_sender_s(puzzle):
    others = [entry(puzzle, f"Cousin {number}", is_best=True) for number in range(45)]
    code = send(puzzle, [*others, entry(puzzle, "Ada")])
    assert [each["name"] for each in receive(code)[1]] == [*(f"Cousin {n}" for n in range(39)), "Ada"]
    assert len(code) < 1000


def test_an_entry_needs_a_name_and_the_puzzle_s_own_anchor(puzzle):
    with refused("challenge_unnamed"):
        send(puzzle, [entry(puzzle, "  ")])
    with refused("seat_name_too_long"):
        send(puzzle, [entry(puzzle, "a" * 41)])
    with refused("challenge_untrue"):
        send(puzzle, [{"name": "Ada", "string": "g1 g2", "is_helped": False}])


def test_a_string_that_the_rules_forbid_is_refused(puzzle):
    best = numbers(puzzle, *notation.string_moves(puzzle.best_string))
    assert receive(forge([["Ada", False, best]]))[1][0]["score"] == 15
    for steps in (
        best[:-1],
        best[:-1] * 5 + best[-1:],
        numbers(puzzle, "anchor a6"),
        [0],
        [10**5],
        best * 50,
    ):
        with refused("challenge_untrue"):
            receive(forge([["Ada", False, steps]]))


def test_a_link_past_a_limit_or_of_something_else_is_refused(puzzle):
    row = ["Ada", False, numbers(puzzle, "plant a6")]
    for code, fault in [
        (forge([row] * 41), "length_out_of_range"),
        (forge([]), "length_out_of_range"),
        (forge([row], puzzle="soon"), "no_such_puzzle"),
        (forge([row], game="tour"), "expected_choice"),
        (forge([row])[:-4], "link_cut"),
        (links.write_code("task", {}), "link_other_kind"),
    ]:
        with refused(fault):
            receive(code)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=6,
)
STEPS = st.lists(st.integers(0, 200), max_size=3)
ROWS = st.lists(st.tuples(st.text(max_size=5) | JSON, st.booleans() | JSON, STEPS | JSON) | JSON, max_size=2)
NEARLY_RIGHT = st.lists(st.tuples(st.just("Ada"), st.booleans(), STEPS), min_size=1, max_size=1)


@settings(max_examples=400, deadline=None, derandomize=True)
@given(NEARLY_RIGHT | ROWS | JSON)
def test_any_scores_are_refused_or_true(puzzle, rows):
    try:
        _, scores = receive(forge(rows))
    except Refusal:
        return
    assert [each["score"] for each in scores] == [
        judge(puzzle.layout, each["string"]).score for each in scores
    ]
    assert receive(send(puzzle, scores))[1] == scores
