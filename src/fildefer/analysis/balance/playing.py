"""What to simulate, as variants of a game with two series of games each, and playing them."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from rich.progress import TaskProgressColumn

from fildefer import text
from fildefer.analysis.balance import Balance, FairStarts, KernelPlay
from fildefer.analysis.balance.tally import Tally
from fildefer.analysis.matches import check_names, make_bot, record_game
from fildefer.analysis.running import NumberedGames, Schedule, Workers, make_bars
from fildefer.core.errors import BadInput
from fildefer.core.fields import Field
from fildefer.core.game import Json, State
from fildefer.record import Record
from fildefer.registry import AnyGame, game_of

MAX_GAMES = 10**9
KERNEL_GAMES = 20_000
SKILL_BOTS = ("hard", "medium")


class Defaults(NamedTuple):
    bot: str
    games: int
    skill_games: int
    nodes: int | None
    kernel_bots: tuple[str, ...] = ()
    """The levels whose games run wholly in compiled code, when every seat has the same one."""


@dataclass(frozen=True)
class Series:
    """Numbered games. A game depends on the series and its own number alone."""

    start: State
    bots: tuple[str, ...]
    """One a seat in game 0. Each game moves them all on by one seat."""
    games: int
    seed: int
    nodes: int | None

    @property
    def balance(self) -> Balance[Any, Any]:
        return game_of(self.start).load_balance()

    @property
    def runs_in_kernel(self) -> bool:
        return len(set(self.bots)) == 1 and self.bots[0] in self.balance.DEFAULTS.kernel_bots

    def seating(self, number: int) -> list[str]:
        return [self.bots[(seat - number) % len(self.bots)] for seat in range(len(self.bots))]


class Variant(NamedTuple):
    main: Series
    skill: Series
    """One stronger bot among weaker ones."""


def plan_variant(
    start: State,
    bots: Sequence[str] = (),
    games: int | None = None,
    seed: int = 0,
    nodes: int | None = None,
    skill_bots: Sequence[str] = (),
    skill_games: int | None = None,
) -> Variant:
    """Check the command's flags, and fill in the game's defaults."""
    game = game_of(start)
    usual = game.load_balance().DEFAULTS
    nodes = usual.nodes if nodes is None else Field(nodes, "--nodes").integer(1, 10**12)
    main = Series(
        start, _fill_seats(game, bots or [usual.bot], start.players, "--bots"), usual.games, seed, nodes
    )
    if games is None:
        games = KERNEL_GAMES if main.runs_in_kernel else usual.games
    main = replace(main, games=Field(games, "--games").integer(1, MAX_GAMES))
    if skill_games is None:
        # A whole number of rotations, so that no seat is favoured.
        skill_games = -(-min(main.games, usual.skill_games) // start.players) * start.players
    skill_games = Field(skill_games, "--skill-games").integer(0, MAX_GAMES)
    if len(skill_bots) not in (0, 2):
        raise BadInput("skill_bots").at(field="--skill")
    rivals = _fill_seats(game, skill_bots or SKILL_BOTS, start.players, "--skill")
    return Variant(main, replace(main, bots=rivals, games=skill_games))


def change_start(variant: Variant, start: State) -> Variant:
    """The same bots and dice under other rules."""
    return Variant(*(replace(series, start=start) for series in variant))


def _fill_seats(game: AnyGame, names: Sequence[str], players: int, flag: str) -> tuple[str, ...]:
    """The last bot named fills the seats that are left."""
    if len(names) > players:
        raise BadInput("too_many_bots", bots=len(names), players=players).at(field=flag)
    seated = check_names(game, names, flag)
    return (*seated, *seated[-1:] * (players - len(seated)))


MAX_KERNEL_CHUNK = 5_000
# Games that go through the plain rules keep every position until they are tallied.
MAX_PLAIN_CHUNK = 50


class Result(NamedTuple):
    tally: Tally
    records: list[str]


def play_chunk(series: Series, numbers: range, keep_records: bool = False) -> Result:
    """Play any number of games in flat memory, their records aside."""
    step = MAX_KERNEL_CHUNK if series.runs_in_kernel else MAX_PLAIN_CHUNK
    result, balance = Result(Tally(), []), series.balance
    for some in (numbers[offset : offset + step] for offset in range(0, len(numbers), step)):
        if series.runs_in_kernel and isinstance(balance, KernelPlay):
            tally, games = balance.play_in_kernel(series, some, keep_records)
            records = [Record.unchecked(series.start, series.bots, moves) for moves in games]
        else:
            records = [play_game(series, number) for number in some]
            tally = balance.tally_records(series, some.start, records)
        result.tally.add(tally)
        result.records.extend(record.dumps() for record in records if keep_records)
    return result


def play_game(series: Series, number: int) -> Record:
    """One game through the public rules, between new bots."""
    rng, seating = random.Random(f"{series.seed}/{number}"), series.seating(number)
    bots = [make_bot(game_of(series.start), name, rng.getrandbits(31), series.nodes) for name in seating]
    return record_game(series.start, seating, bots, rng)


class _Tallied(NumberedGames[Result]):
    def __init__(self, series: Series, label: str = "games") -> None:
        super().__init__(series.games, label)
        self.series, self.tally = series, Tally()

    def chunk(self, numbers: range) -> Callable[[], Result]:
        return partial(play_chunk, self.series, numbers, self.records is not None)

    def add(self, result: Result) -> None:
        self.tally.add(result.tally)
        self.save(result.records)


class Run(Schedule):
    """At any moment, a series' tally is that of its first games, exactly as a shorter run would give it."""

    def __init__(self, variants: Sequence[Variant]) -> None:
        tallied = {variant.skill: _Tallied(variant.skill, "skill") for variant in variants}
        tallied |= {variant.main: _Tallied(variant.main) for variant in variants}
        self.tallies = {series: games.tally for series, games in tallied.items()}
        super().__init__(list(reversed(tallied.values())))


def pick_search_bot(game: AnyGame, options: Mapping[str, Any]) -> str:
    """The level that a search plays with. Raises `BadInput` if there is nothing to search for."""
    balance = game.load_balance()
    if not isinstance(balance, FairStarts):
        raise BadInput("no_fair_start", game=game.name)
    if given := [name for name in game.seat_options if name in options]:
        raise BadInput("fair_start_given", name=given[0])
    return balance.FAIR_START_BOT


def find_fair_start(series: Series, workers: Workers, lang: str) -> Json:
    """The options found for the series' board, rules and bots. A bar shows how much of the search is done."""
    assert isinstance(series.balance, FairStarts)
    with make_bars(TaskProgressColumn()) as bars:
        task = bars.add_task(text.say(lang, "balance.progress.fair_start"), total=1)

        def play(trial: Series, progress: float) -> Tally:
            bars.update(task, completed=progress)
            Schedule([games := _Tallied(trial)]).play(workers)
            return games.tally

        return series.balance.find_fair_start(series, play)
