"""PIN puzzles: a layout and an anchor, where the obvious string falls short of the best.

People share puzzles by date or by number, so each must stay the same for ever, on every machine. A
puzzle therefore depends only on SHA-256, on the obvious string's score and on the proven best score:
never on `random`, on a time limit, or on which best string the solver happens to return.
"""

import datetime
import functools
import math
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from fildefer import pin
from fildefer.errors import BadInput, IllegalMove, excerpt
from fildefer.pin.board import PinBoard
from fildefer.pin.game import PIN
from fildefer.pin.layout import Layout
from fildefer.pin.puzzles.obvious import obvious_string
from fildefer.pin.puzzles.scatter import lots_from, nudged, scattered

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


def stars(puzzle: Puzzle, score: int) -> int:
    return sum(score >= needed for needed in puzzle.star_scores)


def daily(date: datetime.date) -> Puzzle:
    """Gentle on Monday, hardest on Sunday."""
    pegs, grade = _WEEK[date.weekday()]
    return _find(date.isoformat(), f"daily {date.isoformat()}", PIN.board("classic"), pegs, grade)


def series(number: int) -> Puzzle:
    """A peg more every third puzzle, up to twenty. Each three rise in grade; later threes start higher."""
    if number < 1:
        raise BadInput("no_such_puzzle", id=excerpt(number))
    size, step = divmod(number - 1, _PUZZLES_A_SIZE)
    pegs = min(FEWEST_PEGS + size, MOST_PEGS)
    return _find(str(number), f"series {number}", PIN.board("classic"), pegs, min(1 + size // 4, 3) + step)


def by_id(name: str) -> Puzzle:
    """A date such as "2026-12-25", or a number in the series."""
    if re.fullmatch(r"[0-9]{1,9}", name):
        return series(int(name))
    try:
        date = datetime.date.fromisoformat(name)
    except ValueError:
        date = None
    if date is None or date.isoformat() != name:
        raise BadInput("no_such_puzzle", id=excerpt(name))
    return daily(date)


def from_seed(seed: int | str, pegs: int) -> Puzzle:
    """A puzzle of middling grade that is in neither the calendar nor the series, for a race."""
    if not FEWEST_PEGS <= pegs <= MOST_PEGS:
        raise BadInput("puzzle_pegs", fewest=FEWEST_PEGS, most=MOST_PEGS)
    return _find(f"race-{seed}-{pegs}", f"race {seed} {pegs}", PIN.board("classic"), pegs, 3)


def for_sheets(board: PinBoard, count: int) -> list[Puzzle]:
    """Puzzles on any board, rising in size and grade. A hard board gets the best found in a time limit."""
    most = min(MOST_PEGS, sum(kind.count for kind in board.pegs))
    fewest, last = min(FEWEST_PEGS, most), max(count - 1, 1)
    made = []
    for index in range(count):
        name, pegs = f"sheet-{index + 1}", fewest + (most - fewest) * index // last
        grade = GRADES[(len(GRADES) - 1) * index // last]
        made.append(_find(name, name, board, pegs, grade, _SHEETS_SECONDS / max(count, 8)))
    return made


def grade_of(obvious: int, best: int) -> int:
    return 1 + sum(_shortfall(obvious, best) >= edge for edge in _GRADE_EDGES[1:-1])


def _shortfall(obvious: int, best: int) -> int:
    return 100 * (best - obvious) // best if best - obvious >= _LEAST_SHORTFALL_POINTS else 0


class _Trial(NamedTuple):
    """A puzzle, and how far it is from the one wanted: (0, 0) when it will do."""

    miss: tuple[int, int]
    puzzle: Puzzle


@functools.lru_cache(maxsize=256)
def _find(
    name: str, seed: str, board: PinBoard, pegs: int, grade: int, seconds: float | None = None
) -> Puzzle:
    """The first puzzle that has the grade; failing that, the nearest."""
    # An empty board first, so that compiling the solver is not counted in the time limit.
    pin.solve(Layout(board, anchor=board.corners[0]), seconds=0)
    deadline, nearest = time.process_time() + (seconds or math.inf), None
    for trial in _trials(name, seed, board, pegs, grade, seconds or _PROOF_SECONDS):
        nearest = min(nearest or trial, trial, key=lambda tried: tried.miss)
        if nearest.miss == (0, 0) or not trial.puzzle.is_proven or time.process_time() > deadline:
            break
    if nearest is None:
        raise BadInput("no_puzzles_on_board")
    return replace(nearest.puzzle, best_string=_tidied(nearest.puzzle))


def _trials(name: str, seed: str, board: PinBoard, pegs: int, grade: int, seconds: float) -> Iterator[_Trial]:
    """Few scattered layouts are good puzzles, so move a peg at a time, keeping moves that do no harm."""
    for climb in range(_CLIMBS):
        kept = None
        for step in range(_STEPS_A_CLIMB):
            lots = lots_from(f"{seed} {climb} {step}")
            layout = nudged(kept.puzzle.layout, lots) if kept else scattered(board, pegs, lots)
            if trial := _try(name, layout, grade, seconds):
                yield trial
                kept = min(trial, kept or trial, key=lambda tried: tried.miss)
        if kept and kept.miss[1] > board.string_mm / 3:
            return  # The string is far too long ever to run out.


def _tidied(puzzle: Puzzle) -> str:
    """The best string without the needless loops that a solver is free to leave in."""
    best = pin.judge(puzzle.layout, puzzle.best_string)
    for index in range(1, len(best.string.split()) - 1):
        words = best.string.split()
        words[index] = words[index].translate(str.maketrans("LR", "RL"))
        with suppress(IllegalMove):
            other = pin.judge(puzzle.layout, " ".join(words))
            if other.score == best.score and other.length_mm < best.length_mm:
                best = other
    return best.string


def _try(name: str, layout: Layout, grade: int, seconds: float) -> _Trial | None:
    obvious = obvious_string(layout)
    if obvious is None:
        return None
    if obvious.score == sum(layout.values.values()):
        # Nothing to solve. Favour layouts that use up the string, since those are close to running out.
        spare_mm = max(0, round(layout.board.string_mm - obvious.length_mm))
        return _Trial((100, spare_mm), Puzzle(name, layout, obvious.score, obvious.string, obvious.score, 1))
    solution = pin.solve(layout, seconds=seconds)
    best, string = max((solution.score, solution.string or ""), (obvious.score, obvious.string))
    shortfall, (low, high) = _shortfall(obvious.score, best), _GRADE_EDGES[grade - 1 : grade + 1]
    puzzle = Puzzle(name, layout, best, string, obvious.score, grade_of(obvious.score, best), solution.proven)
    return _Trial((max(low - shortfall, shortfall - high + 1, 0), 0), puzzle)
