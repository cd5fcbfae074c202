"""La Tour Majestueuse in a balance report. Only workers import `kernel` and `tally`, which load Numba."""

from collections import Counter
from collections.abc import Iterator, Sequence

from fildefer.analysis.balance.contest import WHOLE_WIN
from fildefer.analysis.balance.figures import Figure, Section
from fildefer.analysis.balance.plan import Defaults, Series
from fildefer.analysis.balance.tally import Tally
from fildefer.analysis.balance.wording import Wording
from fildefer.record import Record
from fildefer.tour.balance.fair_start import FAIR_START_BOT, find_fair_start
from fildefer.tour.balance.maps import draw_map, kind_name
from fildefer.tour.builds import kind_of
from fildefer.tour.rules import TourState
from fildefer.tour.tokens import TOKENS

__all__ = [
    "DEFAULTS",
    "FAIR_START_BOT",
    "HEADLINES",
    "SECTIONS",
    "draw_map",
    "figures",
    "find_fair_start",
    "play_in_kernel",
    "subject",
    "tally_records",
]

# Without `nodes`, `master` would think by the clock, and no run could be repeated.
DEFAULTS: Defaults = Defaults(
    "simple", games=1_000, skill_games=400, nodes=200, kernel_bots=("simple", "hard")
)
SECTIONS: Sequence[Section] = (
    Section("moves"),
    Section("tokens", bar_chart="token_wins"),
    Section("bars", maps=("bar_wait",)),
)
HEADLINES: Sequence[str] = ("seat_wins", "rounds", "margin", "comebacks", "skill_wins")


def tally_records(series: Series, first: int, records: Sequence[Record]) -> Tally:
    """The tally of finished games, numbered from `first`."""
    from fildefer.tour.balance.tally import facts_of, tally_facts

    return tally_facts(series, first, facts_of(records))


def play_in_kernel(series: Series, numbers: range, keep_moves: bool) -> tuple[Tally, list[list[str]]]:
    """Play these games in compiled code. Gives their tally and, if asked, their moves."""
    from fildefer.tour.balance.kernel import play
    from fildefer.tour.balance.tally import tally_facts

    facts, games = play(series, numbers, keep_moves)
    return tally_facts(series, numbers.start, facts), games


def subject(words: Wording, figure: Figure) -> str:
    """The token, kind of bar, seat or bot that a figure is of, in words."""
    of = figure.of or ""
    if figure.section == "bars":
        return words.say("bar.horizontal" if of.endswith("h") else "bar", size=of.rstrip("h"))
    return words.say(f"token.{of}") if figure.section == "tokens" else of


def figures(start: TourState, tally: Tally) -> Iterator[Figure]:
    """The figures about moves, tokens and bars."""
    yield Figure("drama", "lead_changes", False, tally.mean("lead_changes"))
    yield Figure("length", "unfinished", True, tally.rate("unfinished"))
    yield Figure("scores", "loser_built_more", True, tally.rate("loser_built_more"))
    yield Figure("moves", "turns_lost", True, tally.ratio("turns_lost"))
    for name in ("builds", "purchases", "dice_bought", "splits", "strikes", "pools"):
        yield Figure("moves", name, False, tally.mean(name))
    for column, token in enumerate(TOKENS):
        for name, unit in (("token_held", 1), ("token_wins", WHOLE_WIN), ("token_decides", 1)):
            yield Figure("tokens", name, True, tally.rate(name, column, unit), token.name)
    kinds = sorted(Counter(map(kind_of, start.board.bars)).items())
    for kind, bars in kinds:
        yield Figure("bars", "bar_unbuilt", True, tally.rate("unbuilt", kind, bars), kind_name(kind))
    for kind, bars in kinds:
        yield Figure("bars", "bar_wait", False, tally.mean("waits", kind, bars), kind_name(kind))
