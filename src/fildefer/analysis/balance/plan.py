"""What to simulate: one or two variants of a game, each as two series of games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from fildefer.analysis.balance import Balance
from fildefer.analysis.outside_bots import check_names
from fildefer.core.errors import BadInput
from fildefer.core.fields import Field
from fildefer.core.game import State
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
