"""A tournament's progress bar and tables in a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from babel.numbers import format_percent
from rich import box, progress
from rich.console import Console
from rich.table import Table

from fildefer import text
from fildefer.analysis.intervals import Interval
from fildefer.analysis.running import make_bars
from fildefer.analysis.tournament.round_robin import RoundRobin


@contextmanager
def progress_bar(tournament: RoundRobin, lang: str) -> Iterator[Callable[[], None]]:
    """Yields a function that brings the bar up to date."""
    bars = make_bars(progress.MofNCompleteColumn())
    task = bars.add_task("", total=tournament.games * len(tournament.results))

    def update() -> None:
        label = text.say(lang, f"balance.progress.{'games' if tournament.played else 'starting'}")
        bars.update(task, completed=tournament.played, description=label)

    update()
    with bars:
        yield update


def print_report(tournament: RoundRobin, lang: str) -> None:
    """Print the ratings and the pairings on standard output."""
    console = Console(markup=False, emoji=False, highlight=False)
    say, start = partial(_say, lang), tournament.start
    game = text.say(lang, f"game.{tournament.game.name}.name")
    console.print(say("title", game=game, board=start.board.name, players=start.players), style="bold")
    console.print(say("games", count=tournament.games, seed=str(tournament.seed)))
    if not tournament.is_complete:
        console.print(say("interrupted", count=tournament.played))
    if not (ratings := tournament.ratings()):
        return

    def cells(interval: Interval, written: Callable[[float], str]) -> tuple[str, str]:
        return written(interval.value), say("range", low=written(interval.low), high=written(interval.high))

    table = _table([say("bot")], [say("rating"), say("interval")])
    for name, rating in ratings.items():
        table.add_row(name, *cells(rating, "{:.0f}".format))
    console.print(table)
    table = _table([say("bot"), say("rival")], [say("wins"), say("interval"), say("scores")])
    for bot, rival, wins, scores in _pairings(tournament, list(ratings)):
        ours, theirs = (text.number(lang, round(score, 1)) for score in scores)
        percent = partial(format_percent, locale=lang)
        table.add_row(bot, rival, *cells(wins, percent), say("score", ours=ours, theirs=theirs))
    console.print(table)
    console.print(say("note"), *[say("note.tables")] * (start.players > 2), style="dim")


def _pairings(
    tournament: RoundRobin, ranking: list[str]
) -> list[tuple[str, str, Interval, tuple[float, float]]]:
    """Each pairing from the side of its better-rated bot, in the order of the ranking."""
    rows = []
    for results in tournament.results:
        bot, rival, wins, scores = results.match.bot, results.match.rival, results.wins, results.mean_scores
        if ranking.index(bot) > ranking.index(rival):
            bot, rival, scores = rival, bot, (scores[1], scores[0])
            wins = Interval(1 - wins.value, 1 - wins.high, 1 - wins.low)
        rows.append((bot, rival, wins, scores))
    return sorted(rows, key=lambda row: (ranking.index(row[0]), ranking.index(row[1])))


def _table(names: list[str], figures: list[str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in names:
        table.add_column(heading, overflow="fold")
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _say(lang: str, key: str, /, **params: object) -> str:
    return text.say(lang, f"cli.tournament.{key}", **params)
