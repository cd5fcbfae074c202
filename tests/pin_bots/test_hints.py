"""A puzzle's hints, against a search of every string."""

import random

import pytest

from fildefer.core.slices import finish
from fildefer.pin import Layout, judge, puzzles
from fildefer.pin.game import PIN
from fildefer.pin.operations import find_hint
from fildefer.pin.thread import Thread, read_stop
from support.refusals import refused

SHORT_STRING = PIN.board(PIN.board("junior").to_data() | {"string_mm": 250})


def best_after(thread):
    """The most that any string which begins so can score, or -1."""
    planted = [thread.plant(hole).score for hole in thread.legal_plants()]
    return max([-1, *planted, *(best_after(thread.wind(*stop)) for stop in thread.legal_winds())])


def wander(layout, rng):
    """A random string under way, after each of its winds."""
    threads = [Thread(layout, layout.anchor)]
    while (stops := list(threads[-1].legal_winds())) and rng.random() < 0.85:
        threads.append(threads[-1].wind(*rng.choice(stops)))
    return threads


def test_a_hint_keeps_all_the_winds_that_it_can_and_goes_on_to_a_best_string():
    rng, kept = random.Random(1), set()
    for seed in range(6):
        layout = puzzles.scatter_pegs(SHORT_STRING, 5, puzzles.draw_numbers(f"hint {seed}"))
        best = best_after(Thread(layout, layout.anchor))
        for _ in range(8):
            threads = wander(layout, rng)
            hint = finish(find_hint(layout, threads[-1].wound))
            chances = [best, *map(best_after, threads[1:])]
            assert hint["keep"] == chances.count(best) - 1
            thread, step = threads[hint["keep"]], hint["next"]
            if step[-1] in "LR":
                assert best_after(thread.wind(*read_stop(layout, step))) == best
            else:
                assert thread.plant(layout.board.hole(step)).score == best
            kept.add((hint["keep"] > 0, hint["keep"] < len(threads) - 1))
    assert len(kept) == 4


@pytest.mark.parametrize("name", ["1", "14", "2027-03-07"])
def test_hints_alone_lead_from_a_bad_start_to_the_best_score(name):
    puzzle = finish(puzzles.by_id_in_slices(name))
    steps = wander(puzzle.layout, random.Random(0))[-1].wound
    for asked in range(25):
        hint = finish(find_hint(puzzle.layout, steps))
        assert asked == 0 or hint["keep"] == len(steps)
        steps = [*steps[: hint["keep"]], hint["next"]]
        if steps[-1][-1].isdigit():
            break
    assert judge(puzzle.layout, " ".join([puzzle.best_string[:2], *steps])).score == puzzle.best


@pytest.mark.parametrize(
    ("wound", "code"), [([""], "side_missing"), (["c3L"], "no_peg"), (["b2L"] * 2, "same_peg")]
)
def test_a_string_that_cannot_be_wound_is_refused(wound, code):
    with refused(code):
        finish(find_hint(Layout(SHORT_STRING, ((6, 1),), 0), wound))
