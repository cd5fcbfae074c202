"""`fildefer print`."""

from typing import Annotated

import typer

from fildefer import text
from fildefer.cli.common import BoardFile, Lang, check_paths, read_board, writing
from fildefer.printing.order import DEFAULT_CARDS, DEFAULT_PUZZLES, MOST_CARDS, MOST_PUZZLES, Order
from fildefer.registry import game_named, games_with

NAME = "print"


def run(
    game: Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(games_with("kit")) + ".")],
    output: Annotated[
        str,
        typer.Option("-o", "--output", metavar="FILE", help="The PDF to write, or - for standard output."),
    ],
    paper: Annotated[str, typer.Option("--paper", metavar="a4|letter", help="The paper's size.")] = "a4",
    board_file: BoardFile = None,
    ink_saving: Annotated[
        bool, typer.Option("--ink-saving", help="Black lines only, for a photocopier.")
    ] = False,
    cards: Annotated[
        int, typer.Option("--cards", metavar="N", help=f"Tour's player cards, up to {MOST_CARDS}.")
    ] = DEFAULT_CARDS,
    puzzles: Annotated[
        int, typer.Option("--puzzles", metavar="N", help=f"PIN's puzzles, up to {MOST_PUZZLES}.")
    ] = DEFAULT_PUZZLES,
    preset: Annotated[
        str | None, typer.Option("--preset", metavar="NAME", help="A named set of options, such as builders.")
    ] = None,
    options: Annotated[
        list[str] | None, typer.Option("--option", metavar="K=V", help="A rule option. Repeatable.")
    ] = None,
    is_fair: Annotated[
        bool, typer.Option("--fair-start", help="Print the starting rivets that even out the seats.")
    ] = False,
    lang: Lang = "",
) -> None:
    """Make a game's print-and-play kit, as a PDF."""
    from fildefer.printing import kit

    check_paths([board_file], [output])
    rules = game_named(game.lower())
    order = Order(rules.name, read_board(rules, board_file), paper.lower(), lang, ink_saving, cards, puzzles)
    order = order.with_rules(preset, options or [], is_fair or None, "--option")
    with writing(output) as file:
        file.write(kit.build(order))
    if output != "-":
        print(text.say(lang, "print.written", file=output))
