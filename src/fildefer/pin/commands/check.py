"""`fildefer pin check`."""

from typing import Annotated

import typer

from fildefer import text
from fildefer.cli.common import BoardFile, Json, Lang, check_paths, print_json, read_board, reading
from fildefer.core.errors import IllegalMove
from fildefer.core.fields import Field
from fildefer.pin import Layout, judge
from fildefer.pin.game import PIN

NAME = "check"


def _plant_rule(value: str) -> str:
    return Field(value.lower(), "--plant").choice(("anywhere", "corner"))


Plant = Annotated[
    str,
    typer.Option(
        "--plant", metavar="anywhere|corner", callback=_plant_rule, help="Where the free end may go."
    ),
]
LayoutFile = Annotated[str, typer.Argument(metavar="LAYOUT", help="A layout, or - for standard input.")]


def run(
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
