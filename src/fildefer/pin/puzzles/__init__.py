"""PIN puzzles: a layout and an anchor, where the obvious string falls short of the best.

People share puzzles by date or by number, so each must stay the same for ever, on every machine. A
puzzle therefore depends only on SHA-256, on the obvious string's score and on the proven best score:
never on `random`, on a time limit, or on which best string the solver happens to return.
"""

import datetime
import functools
import hashlib
import itertools
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from fildefer.core.errors import BadInput, IllegalMove, excerpt
from fildefer.core.slices import Sliced, clock
from fildefer.pin.board import PinBoard
from fildefer.pin.game import PIN
from fildefer.pin.layout import Layout
from fildefer.pin.puzzles.obvious import obvious_string
from fildefer.pin.thread import judge

if TYPE_CHECKING:
    from fildefer.pin.solver import Solution

GRADES = range(1, 6)
FEWEST_PEGS, MOST_PEGS = 5, 20

# Where each grade begins and the last ends: the obvious string's shortfall, in hundredths of the best score.
_GRADE_EDGES = (5, 15, 21, 27, 33, 101)
_LEAST_SHORTFALL_POINTS = 2
_PUZZLES_A_SIZE = 3
# Pegs and grade, Monday first.
_WEEK = ((8, 2), (9, 2), (10, 3), (11, 3), (12, 4), (13, 4), (14, 5))
_CLIMBS, _STEPS_A_CLIMB = 10, 120
_PROOF_SECONDS = 86_400
_SHEETS_SECONDS = 24.0
_REMEMBERED = 256


@dataclass(frozen=True)
class Puzzle:
    """`best` and `obvious` are scores. Only a sheet's puzzle on a very hard board can be unproven."""

    id: str
    layout: Layout
    best: int
    best_string: str
    obvious: int
    grade: int
    is_proven: bool = True

    @property
    def star_scores(self) -> tuple[int, int, int]:
        """The scores that earn one, two and three stars: the obvious, half way from it, and the best."""
        return self.obvious, (self.obvious + self.best + 1) // 2, self.best


class _Wanted(NamedTuple):
    """What to look for. `seed` draws the layouts; with `seconds`, the search may settle for less."""

    name: str
    seed: str
    board: PinBoard
    pegs: int
    grade: int
    seconds: float | None = None


def by_id_in_slices(name: str) -> Sliced[Puzzle]:
    """The puzzle of a date such as "2026-12-25", gentle on Monday and hardest on Sunday; or of a number."""
    if re.fullmatch(r"[0-9]{1,9}", name):
        return _find(_find_numbered(int(name)))
    try:
        date = datetime.date.fromisoformat(name)
    except ValueError:
        date = None
    if date is None or date.isoformat() != name:
        raise BadInput("no_such_puzzle", id=excerpt(name))
    return _find(_Wanted(name, f"daily {name}", PIN.board("classic"), *_WEEK[date.weekday()]))


def _find_numbered(number: int) -> _Wanted:
    """Every third has a peg more, up to twenty; each three rise in grade."""
    if number < 1:
        raise BadInput("no_such_puzzle", id=excerpt(number))
    size, step = divmod(number - 1, _PUZZLES_A_SIZE)
    pegs = min(FEWEST_PEGS + size, MOST_PEGS)
    return _Wanted(str(number), f"series {number}", PIN.board("classic"), pegs, min(1 + size // 4, 3) + step)


def from_seed_in_slices(seed: int | str, pegs: int) -> Sliced[Puzzle]:
    """A puzzle of middling grade that is in neither the calendar nor the series, for a race."""
    if not FEWEST_PEGS <= pegs <= MOST_PEGS:
        raise BadInput("puzzle_pegs", fewest=FEWEST_PEGS, most=MOST_PEGS)
    return _find(_Wanted(f"race-{seed}-{pegs}", f"race {seed} {pegs}", PIN.board("classic"), pegs, 3))


def for_sheets_in_slices(board: PinBoard, count: int) -> Sliced[list[Puzzle]]:
    """Puzzles on any board, rising in size and grade. A hard board gets the best found in a time limit."""
    most = min(MOST_PEGS, sum(kind.count for kind in board.pegs))
    fewest, last = min(FEWEST_PEGS, most), max(count - 1, 1)
    parts = []
    for index in range(count):
        name, pegs = f"sheet-{index + 1}", fewest + (most - fewest) * index // last
        grade = GRADES[(len(GRADES) - 1) * index // last]
        wanted = _Wanted(name, name, board, pegs, grade, _SHEETS_SECONDS / max(count, 8))
        parts.append(functools.partial(_find, wanted))
    return (yield parts) if parts else []


def find_grade(obvious: int, best: int) -> int:
    """From 1 to 5, by how far the obvious string's score falls short of the best."""
    return 1 + sum(_measure_shortfall(obvious, best) >= edge for edge in _GRADE_EDGES[1:-1])


def _measure_shortfall(obvious: int, best: int) -> int:
    return 100 * (best - obvious) // best if best - obvious >= _LEAST_SHORTFALL_POINTS else 0


class _Trial(NamedTuple):
    """A puzzle, and how far it is from the one wanted: (0, 0) when it will do."""

    miss: tuple[int, int]
    puzzle: Puzzle


_found: dict[_Wanted, Puzzle] = {}


def _find(wanted: _Wanted) -> Sliced[Puzzle]:
    """`_search`, remembering the latest answers."""
    if wanted not in _found:
        _found[wanted] = yield from _search(wanted)
        if len(_found) > _REMEMBERED:
            del _found[next(iter(_found))]
    return _found[wanted]


def _search(wanted: _Wanted) -> Sliced[Puzzle]:
    """The first puzzle that has the grade; failing that, the nearest.

    Few scattered layouts are good puzzles, so each climb moves a peg at a time and keeps harmless moves.
    """
    board, nearest = wanted.board, None
    # An empty board first, so that compiling the solver is not counted in the time limit.
    yield from _solve(Layout(board, anchor=board.corners[0]), 0)
    is_late = _start_timer(wanted.seconds)
    for climb in range(_CLIMBS):
        kept = None
        for step in range(_STEPS_A_CLIMB):
            yield None
            draws = draw_numbers(f"{wanted.seed} {climb} {step}")
            layout = (
                _nudge_peg(kept.puzzle.layout, draws) if kept else scatter_pegs(board, wanted.pegs, draws)
            )
            trial = yield from _try(wanted, layout)
            if trial is None:
                continue
            kept = min(trial, kept or trial, key=lambda tried: tried.miss)
            nearest = min(nearest or trial, trial, key=lambda tried: tried.miss)
            if nearest.miss == (0, 0) or not trial.puzzle.is_proven or is_late():
                return _tidy(nearest.puzzle)
        if kept and kept.miss[1] > board.string_mm / 3:
            break  # The string is far too long ever to run out.
    if nearest is None:
        raise BadInput("no_puzzles_on_board")
    return _tidy(nearest.puzzle)


def _start_timer(seconds: float | None) -> Callable[[], bool]:
    """Whether `seconds` have been spent. Waiting for other jobs or other processes does not count."""
    if seconds is None:
        return lambda: False
    own, processor = clock(), time.process_time()
    return lambda: min(clock() - own, time.process_time() - processor) > seconds


def _solve(layout: Layout, seconds: float) -> "Sliced[Solution]":
    from fildefer.pin.solver import solve_in_slices  # Loads Numba.

    return solve_in_slices(layout, seconds=seconds)


def _tidy(puzzle: Puzzle) -> Puzzle:
    """Take out of the best string the needless loops that a solver is free to leave in."""
    best = judge(puzzle.layout, puzzle.best_string)
    for index in range(1, len(best.string.split()) - 1):
        words = best.string.split()
        words[index] = words[index].translate(str.maketrans("LR", "RL"))
        with suppress(IllegalMove):
            other = judge(puzzle.layout, " ".join(words))
            if other.score == best.score and other.length_mm < best.length_mm:
                best = other
    return replace(puzzle, best_string=best.string)


def _try(wanted: _Wanted, layout: Layout) -> Sliced[_Trial | None]:
    name, grade, obvious = wanted.name, wanted.grade, obvious_string(layout)
    if obvious is None:
        return None
    if obvious.score == sum(layout.values.values()):
        # Nothing to solve. Favour layouts that use up the string, since those are close to running out.
        spare_mm = max(0, round(layout.board.string_mm - obvious.length_mm))
        return _Trial((100, spare_mm), Puzzle(name, layout, obvious.score, obvious.string, obvious.score, 1))
    solution = yield from _solve(layout, wanted.seconds or _PROOF_SECONDS)
    best, string = max((solution.score, solution.string or ""), (obvious.score, obvious.string))
    shortfall, (low, high) = _measure_shortfall(obvious.score, best), _GRADE_EDGES[grade - 1 : grade + 1]
    puzzle = Puzzle(
        name, layout, best, string, obvious.score, find_grade(obvious.score, best), solution.proven
    )
    return _Trial((max(low - shortfall, shortfall - high + 1, 0), 0), puzzle)


def draw_numbers(seed: str) -> Iterator[int]:
    """An endless sequence of 64-bit numbers that depends only on `seed`."""
    for draw in itertools.count():
        yield int.from_bytes(hashlib.sha256(f"fildefer {seed} {draw}".encode()).digest()[:8])


def _list_free_holes(layout: Layout) -> list[int]:
    return [
        hole for hole in layout.board.holes if hole not in layout.board.corners and hole not in layout.values
    ]


def scatter_pegs(board: PinBoard, pegs: int, draws: Iterator[int]) -> Layout:
    """A corner, then pegs of every colour in turn, the most valuable first."""
    layout = Layout(board, anchor=board.corners[next(draws) % len(board.corners)])
    for _, value in sorted((copy, -kind.value) for kind in board.pegs for copy in range(kind.count))[:pegs]:
        free = _list_free_holes(layout)
        layout = layout.with_peg(free[next(draws) % len(free)], -value)
    return layout


def _nudge_peg(layout: Layout, draws: Iterator[int]) -> Layout:
    """One peg goes to another hole, changing places with any peg there."""
    board, values = layout.board, dict(layout.pegs)
    source, value = layout.pegs[next(draws) % len(layout.pegs)]
    holes = [hole for hole in board.holes if hole not in board.corners and hole != source]
    target = holes[next(draws) % len(holes)]
    del values[source]
    if target in values:
        values[source] = values[target]
    return Layout(board, tuple(sorted((values | {target: value}).items())), layout.anchor)
