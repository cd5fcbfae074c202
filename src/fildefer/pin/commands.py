"""`fildefer pin check` and `fildefer pin solve`."""

import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from fildefer import text
from fildefer.cli.common import (
    BoardFile,
    Json,
    Lang,
    check_paths,
    print_json,
    read_board,
    reading,
    writing,
)
from fildefer.core.errors import BadInput, IllegalMove
from fildefer.core.fields import Field
from fildefer.core.slices import finish
from fildefer.pin import Layout, judge
from fildefer.pin.budget import DEFAULT_SECONDS, MAX_SECONDS, Budget
from fildefer.pin.game import PIN
from fildefer.pin.picture import Panel, draw_panels
from fildefer.pin.thread import PLANT_RULES, Thread

if TYPE_CHECKING:
    from fildefer.pin.solver import Solution


def _read_plant_rule(value: str) -> str:
    return Field(value.lower(), "--plant").choice(PLANT_RULES)


Plant = Annotated[
    str,
    typer.Option(
        "--plant", metavar="anywhere|corner", callback=_read_plant_rule, help="Where the free end may go."
    ),
]
LayoutFile = Annotated[str, typer.Argument(metavar="LAYOUT", help="A layout, or - for standard input.")]


def check(
    path: LayoutFile,
    words: Annotated[list[str], typer.Argument(metavar="STRING", help="Such as: a1 b2L c4R g7")],
    board_file: BoardFile = None,
    plant: Plant = "anywhere",
    as_json: Json = False,
    lang: Lang = "",
) -> None:
    """Score a string on a layout."""
    check_paths([path, board_file])
    board = read_board(PIN, board_file)
    with reading(path) as content:
        layout = Layout.parse(content, board)
        result = judge(layout, " ".join(words), plant)
        start = result.string.split()[0]
        if layout.anchor not in (None, board.hole(start)):
            raise IllegalMove("other_anchor", hole=start, anchor=board.hole_name(layout.anchor or 0))
    if as_json:
        print_json({"score": result.score, "linked": result.linked, "length_mm": result.length_mm})
        return
    print(text.say(lang, "cli.check.score", count=result.score))
    if result.linked:
        pegs = [f"{name} ({layout.values[board.hole(name)]})" for name in result.linked]
        print(text.say(lang, "cli.check.linked", pegs=pegs, count=len(pegs)))
    print(text.say(lang, "cli.check.length", length=round(result.length_mm, 1), string=board.string_mm))


def solve(
    path: LayoutFile,
    board_file: BoardFile = None,
    plant: Plant = "anywhere",
    seconds: Annotated[float, typer.Option(help="After this long, give the best so far.")] = DEFAULT_SECONDS,
    svg: Annotated[str | None, typer.Option(metavar="FILE", help="Draw the result in this file.")] = None,
    as_json: Json = False,
    lang: Lang = "",
) -> None:
    """Find the best string on a layout: from its anchor or, if it has none, from each corner."""
    Field(seconds, "--seconds").number(0, MAX_SECONDS)
    if as_json and svg == "-":
        raise BadInput("svg_with_json")
    check_paths([path, board_file], [svg])
    board = read_board(PIN, board_file)
    with reading(path) as content:
        layout = Layout.parse(content, board)
    best = _solve(layout, plant, seconds, lang)
    headings = {corner: _write_heading(lang, board.hole_name(corner), best[corner]) for corner in best}
    if svg is not None:
        # Corners come bottom row first, and each is drawn where it lies on the board.
        drawn = sorted(best, key=lambda corner: (-(corner // board.holes_per_side), corner))
        panels = [
            Panel(layout.with_anchor(corner), best[corner].string, headings[corner]) for corner in drawn
        ]
        with writing(svg) as file:
            file.write(draw_panels(panels, text.say(lang, "cli.solve.title")).encode())
    if as_json and layout.anchor is not None:
        print_json(asdict(best[layout.anchor]))
    elif as_json:
        print_json({"corners": {board.hole_name(corner): asdict(best[corner]) for corner in best}})
    elif svg != "-":
        _print(lang, layout, best, headings)


def _solve(layout: Layout, plant: str, seconds: float, lang: str) -> "dict[int, Solution]":
    from fildefer.core import jit
    from fildefer.pin import search, solver

    if not jit.COMPILED:
        print(text.say(lang, "cli.solve.plain_python"), file=sys.stderr)
    search.load_kernels()
    if layout.anchor is None:
        return finish(solver.search_corners(layout, plant, Budget(seconds)))
    return {
        layout.anchor: finish(solver.search_ending(Thread(layout, layout.anchor), plant, Budget(seconds)))
    }


def _write_heading(lang: str, corner: str, solution: "Solution") -> str:
    found = "best" if solution.string else "none"
    key = f"cli.solve.{found}" if solution.proven else f"cli.solve.{found}_so_far"
    return text.say(lang, key, corner=corner, count=solution.score)


def _print(lang: str, layout: Layout, best: "dict[int, Solution]", headings: dict[int, str]) -> None:
    board = layout.board
    for corner, solution in best.items():
        print(headings[corner])
        if solution.string:
            length = round(judge(layout, solution.string).length_mm, 1)
            print(f"  {solution.string}")
            print(f"  {text.say(lang, 'cli.check.length', length=length, string=board.string_mm)}")
    least = min(solution.score for solution in best.values())
    worst = [board.hole_name(corner) for corner in best if best[corner].score == least]
    if not all(solution.proven for solution in best.values()):
        print(text.say(lang, "cli.solve.unproven"))
    elif len(worst) < len(best):
        print(text.say(lang, "cli.solve.setter", corners=worst, count=len(worst)))
