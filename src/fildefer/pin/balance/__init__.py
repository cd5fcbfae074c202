"""PIN in a balance report."""

from collections.abc import Iterator, Sequence

from fildefer.analysis.balance.figures import Figure, Section
from fildefer.analysis.balance.plan import Defaults
from fildefer.analysis.balance.tally import Tally
from fildefer.analysis.balance.wording import Wording
from fildefer.pin.balance.maps import draw_map, text_map
from fildefer.pin.balance.tally import WHOLE_STRING, tally_records
from fildefer.pin.rules import PinState

__all__ = ["DEFAULTS", "HEADLINES", "SECTIONS", "draw_map", "figures", "subject", "tally_records", "text_map"]

# No `nodes`: these bots have a budget of work of their own.
DEFAULTS: Defaults = Defaults("medium", games=400, skill_games=100, nodes=None)
SECTIONS: Sequence[Section] = (
    Section("roles", histogram="threader_points"),
    Section("pegs", bar_chart="value_linked", has_fair_share=False),
    Section("holes", maps=("hole_linked", "hole_used"), has_table=False),
)
HEADLINES: Sequence[str] = ("seat_wins", "threader_points", "margin", "pegs_linked", "skill_wins")


def subject(words: Wording, figure: Figure) -> str:
    """The value, hole, seat or bot that a figure is of."""
    return figure.of or ""


def figures(start: PinState, tally: Tally) -> Iterator[Figure]:
    """The figures about roles, pegs and holes."""
    board = start.board
    by_placer = () if start.options.placing == "dealt" else ("denied_by_setter", "denied_by_threader")
    for name in ("threader_points", "points_denied", *by_placer):
        yield Figure("roles", name, False, tally.mean(name))
    if start.options.challenge:
        yield Figure("roles", "setter_points", False, tally.mean("setter_points"))
        for name in ("setter_ahead", "threader_ahead"):
            yield Figure("roles", name, True, tally.rate(name))
    yield Figure("pegs", "pegs_linked", False, tally.mean("pegs_linked"))
    for column, kind in enumerate(board.pegs):
        yield Figure(
            "pegs", "value_linked", True, tally.share("value_linked", column, kind.count), str(kind.value)
        )
    for name in ("all_linked", "dropped"):
        yield Figure("pegs", name, True, tally.rate(name))
    yield Figure("pegs", "string_used", True, tally.share("string_used", unit=WHOLE_STRING))
    for hole in board.holes:
        for name in ("hole_used",) if hole in board.corners else ("hole_used", "hole_linked"):
            yield Figure("holes", name, True, tally.rate(name, hole), board.hole_name(hole))
