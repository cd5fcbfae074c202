"""Games between bots: our levels, and anyone's bot named `module:factory`.

Only a name from the command line may come here, since it runs code.
"""

import functools
import importlib
import random
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from fildefer.core.errors import BadInput, IllegalMove, Refusal, excerpt
from fildefer.core.game import Bot, State
from fildefer.record import MAX_NAME, Record
from fildefer.registry import AnyGame, game_of
from fildefer.text import explain, pick_language

_NAME = re.compile(r"(\w+(?:\.\w+)*):(\w+(?:\.\w+)*)")
_LONGEST_ERROR = 300


class BotFailure(Refusal):
    """An outside bot raised an exception or chose an illegal move. `details` show where."""

    position = ""
    trace = ""
    record = ""

    @property
    def details(self) -> str:
        return "\n\n".join(filter(None, (self.trace, self.position, self.record)))

    def __str__(self) -> str:
        return f"{explain(self, pick_language())}\n{self.details}"


def check_names(game: AnyGame, names: Sequence[str], flag: str) -> list[str]:
    """Levels in lower case, and outside bots that load. Raises `BadInput`."""
    names = [name if ":" in name else name.lower() for name in names]
    for name in dict.fromkeys(names):
        if ":" in name:
            load_factory(name)
        elif name not in game.levels:
            known = [*game.levels, "module:factory"]
            raise BadInput("unknown_level", name=excerpt(name), known=known).at(field=flag)
    return names


def make_bot(game: AnyGame, name: str, seed: int, nodes: int | None, seconds: float | None = None) -> Bot:
    """One of the game's levels or an outside bot. Only the levels are told of the budget."""
    return load_factory(name)(seed) if ":" in name else game.new_bot(name, seed, seconds, nodes)


def load_factory(name: str) -> Callable[[int], Bot]:
    """Import a factory, from the current directory if need be. Its bots' failures are `BotFailure`s."""
    found = _NAME.fullmatch(name)
    if not found or found[1].endswith(".py"):
        raise BadInput("bot_name", name=excerpt(name, 100))
    # Last, so that a stray file there cannot stand in for a library.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
        importlib.invalidate_caches()
    try:
        module = importlib.import_module(found[1])
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{found[1]}.".startswith(f"{error.name}."):
            raise BadInput("bot_module_missing", module=found[1], folder=here) from None
        raise BadInput("bot_import_failed", module=found[1], error=_abridge(error)) from error
    factory: Any = module
    for part in found[2].split("."):
        factory = getattr(factory, part, None)
    if not callable(factory):
        raise BadInput("bot_factory_missing", module=found[1], factory=found[2], file=_locate(module))
    return functools.partial(_make_checked_bot, name, factory)


def _make_checked_bot(name: str, factory: Callable[[int], Any], seed: int) -> Bot:
    try:
        bot = factory(seed)
    except (Exception, SystemExit) as error:
        raise _make_failure("bot_factory_failed", error, bot=name) from error
    if not callable(getattr(bot, "choose", None)):
        raise BotFailure("bot_cannot_choose", bot=name, value=excerpt(bot))
    return _CheckedBot(name, bot)


@dataclass(frozen=True)
class _CheckedBot:
    name: str
    bot: Bot

    def choose(self, state: State) -> str:
        try:
            move = self.bot.choose(state)
        except (Exception, SystemExit) as error:
            failure = _make_failure("bot_raised", error, bot=self.name, seat=state.to_move)
        else:
            try:
                state.play(move)
                return game_of(state).spell(move)
            except IllegalMove as refusal:
                failure = BotFailure(
                    "bot_illegal_move", bot=self.name, seat=state.to_move, move=excerpt(move)
                )
                failure.params["rule"] = refusal.code
                failure.trace = f"IllegalMove: {refusal}"
        failure.position = game_of(state).describe(state)
        raise failure


def _make_failure(code: str, cause: BaseException, **params: Any) -> BotFailure:
    failure = BotFailure(code, error=_abridge(cause), **params)
    own_frames = cause.__traceback__ and cause.__traceback__.tb_next
    failure.trace = "".join(traceback.format_exception(type(cause), cause, own_frames, limit=-20)).rstrip()
    return failure


def _abridge(error: BaseException) -> str:
    return excerpt(f"{type(error).__name__}: {error}".removesuffix(": "), _LONGEST_ERROR)


def _locate(module: object) -> str:
    return str(getattr(module, "__file__", None) or module)


S = TypeVar("S", bound=State)


def play_on(state: S, bots: Sequence[Bot], rng: random.Random) -> Iterator[tuple[str, S]]:
    """Each move to the end and the position after it, with one bot a seat and dice from `rng`."""
    while not state.is_over:
        seat = state.to_move
        move = state.sample_chance(rng) if seat is None else bots[seat].choose(state)
        state = state.play(move)
        yield move, state


def play_out(state: S, bots: Sequence[Bot], rng: random.Random) -> tuple[S, list[str]]:
    """Play to the end. Gives the last position and the moves."""
    steps = list(play_on(state, bots, rng))
    return steps[-1][1] if steps else state, [move for move, _ in steps]


def record_game(start: State, names: Sequence[str], bots: Sequence[Bot], rng: random.Random) -> Record:
    """A whole game. If an outside bot fails, its `BotFailure` gets the record so far."""
    players = tuple(name[:MAX_NAME] for name in names)
    moves, states = [], [start]
    try:
        for move, state in play_on(start, bots, rng):
            moves.append(move)
            states.append(state)
    except BotFailure as failure:
        failure.record = Record.unchecked(start, players, moves).dumps()
        raise
    return Record.unchecked(start, players, moves, states=tuple(states))
