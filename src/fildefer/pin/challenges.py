"""A score to beat: a puzzle's name and the strings of those who tried it, in a link.

A link holds no score. Each comes from judging its string, so it is one that the puzzle really allows.
"""

import unicodedata
from collections.abc import Iterable
from typing import Annotated, TypedDict

from fildefer.core import links
from fildefer.core.errors import BadInput, Refusal
from fildefer.core.fields import Field
from fildefer.core.operations import Most, Short
from fildefer.pin import notation
from fildefer.pin.layout import Layout
from fildefer.pin.puzzles import Puzzle
from fildefer.pin.thread import judge
from fildefer.tables.seating import MAX_NAME, clean_name

MAX_SCORES = 40
_MAX_STEPS = 100


class Entry(TypedDict):
    name: Short
    string: Annotated[str, Most(5 * _MAX_STEPS)]
    is_helped: bool
    """A hint or a better string had been seen first."""


class Score(Entry):
    score: int


def rank_entries(puzzle: Puzzle, entries: Iterable[Entry]) -> list[Score]:
    """The best entry under each name, the highest first. Past the limit the lowest go, but never the last."""
    scores = [_judge_entry(puzzle.layout, entry) for entry in entries]
    best: dict[str, Score] = {}
    for score in sorted(scores, key=lambda each: (-each["score"], each["is_helped"])):
        best.setdefault(_fold_name(score), score)
    ranked = list(best.values())
    if len(ranked) > MAX_SCORES and (newest := best[_fold_name(scores[-1])]) in ranked[MAX_SCORES:]:
        ranked[MAX_SCORES - 1] = newest
    return ranked[:MAX_SCORES]


def write_challenge(puzzle: Puzzle, scores: Iterable[Score]) -> str:
    board = puzzle.layout.board
    rows = [
        [
            each["name"],
            each["is_helped"],
            [notation.pack(move, board) for move in notation.string_moves(each["string"])],
        ]
        for each in scores
    ]
    return links.write_code("challenge", {"game": "pin", "puzzle": puzzle.id, "scores": rows})


def read_challenge(code: str) -> tuple[str, Field]:
    """The puzzle's name, and the rows that `replay_rows` takes once the puzzle is found."""
    root = links.find_link(code).read("challenge")
    root["game"].choice(["pin"])
    root["scores"].items(1, MAX_SCORES)
    return root["puzzle"].text(10), root["scores"]


def replay_rows(puzzle: Puzzle, rows: Field) -> list[Score]:
    try:
        return rank_entries(puzzle, [_read_row(puzzle.layout, row) for row in rows.items(1, MAX_SCORES)])
    except Refusal:
        raise BadInput("challenge_untrue") from None


def _read_row(layout: Layout, row: Field) -> Entry:
    assert layout.anchor is not None
    name, is_helped, steps = row.items(3, 3)
    moves = [notation.unpack(step.integer(1, 10**6), layout.board) for step in steps.items(1, _MAX_STEPS)]
    string = " ".join([layout.board.hole_name(layout.anchor), *(move.split()[-1] for move in moves)])
    if notation.string_moves(string) != moves:
        raise BadInput("challenge_untrue")
    return {"name": name.text(MAX_NAME), "string": string, "is_helped": is_helped.choice([False, True])}


def _judge_entry(layout: Layout, entry: Entry) -> Score:
    name, judged = clean_name(entry["name"]), judge(layout, entry["string"])
    if not name:
        raise BadInput("challenge_unnamed")
    if layout.board.hole(judged.string.split()[0]) != layout.anchor:
        raise BadInput("challenge_untrue")
    return {"name": name, "string": judged.string, "is_helped": entry["is_helped"], "score": judged.score}


def _fold_name(entry: Entry) -> str:
    return unicodedata.normalize("NFKC", entry["name"]).casefold()
