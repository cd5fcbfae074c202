"""What every game offers: its positions (`State`), and all else that tables and tools need (`Game`)."""

import os
import random
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Protocol, Self, TypedDict, TypeVar

from fildefer.core import files
from fildefer.core.errors import BadInput, IllegalMove, Refusal, excerpt
from fildefer.core.fields import Field
from fildefer.core.markup import svg, tag
from fildefer.core.slices import Sliced, finish

if TYPE_CHECKING:
    from fildefer.adapters.encoding import Encoding
    from fildefer.analysis.balance import Balance
    from fildefer.core.operations import Operation
    from fildefer.core.puzzles import GamePuzzles
    from fildefer.french.sentences import GameFrench
    from fildefer.printing.booklet import Kit

Json = dict[str, Any]

BOARD_FORMAT = 1
MAX_BOARD_NAME = 60


class Board(Protocol):
    @property
    def name(self) -> str: ...
    def to_data(self) -> Json: ...


class Options(Protocol):
    def to_data(self) -> Json: ...


def without_defaults(options: Json, defaults: Json) -> Json:
    """`options`, less those that have the value given in `defaults`."""
    return {name: value for name, value in options.items() if name not in defaults or value != defaults[name]}


@dataclass(frozen=True)
class Preset:
    """A named way to play. The catalogues hold `preset.<game>.<name>.name` and `.about`."""

    name: str
    options: Json
    """Those that differ from the defaults. They are the same for every seat."""
    is_fair: bool = False
    """Whether it includes the fair start, on a board that has one."""


class State(ABC):
    """A position: immutable, hashable and picklable. `play` gives the next one.

    It prints as a board in text, and a notebook shows it as a picture.
    """

    _game: ClassVar["Game[Any, Any]"]  # Set when the game is made.

    board: Board
    options: Options
    is_over: bool
    to_move: int | None
    """The seat to move, from 0. None while a roll or a deal is due, and when the game is over."""

    @property
    @abstractmethod
    def scores(self) -> tuple[float, ...]:
        """One number a seat, as if the game ended now."""

    @abstractmethod
    def legal_moves(self) -> list[str]:
        """Every legal move, in a stable order. Empty while a roll or a deal is due."""

    def distinct_moves(self) -> list[str]:
        """`legal_moves()`, with one of each set of moves that are the same in play."""
        return self.legal_moves()

    @abstractmethod
    def play(self, move: str) -> Self:
        """The position after a move or a roll. Raises `IllegalMove`."""

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self.scores)

    @property
    def is_chance(self) -> bool:
        """Whether a roll is due."""
        return self.to_move is None and not self.is_over

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that share the top score. Empty until the game is over."""
        return winners_among(self.scores) if self.is_over else ()

    def chance_outcomes(self) -> list[tuple[str, float]]:
        """Each distinct roll or deal that is due, with its probability."""
        return []

    def sample_chance(self, rng: random.Random) -> str:
        """Draw the roll or deal that is due."""
        raise IllegalMove("no_roll_due")

    def _replace(self, **changes: Any) -> Self:
        """`dataclasses.replace`, without the checks that make it take most of a move's time."""
        changed = object.__new__(type(self))
        object.__setattr__(changed, "__dict__", self.__dict__ | changes)
        return changed

    def __init_subclass__(cls) -> None:
        # `dataclass` keeps a `__repr__` that the class itself has, and would otherwise list the whole board.
        if "__repr__" not in vars(cls):
            cls.__repr__ = State.__repr__  # type: ignore[method-assign]

    def __repr__(self) -> str:
        scores = " ".join(f"{score:g}" for score in self.scores)
        board = excerpt(self.board.name, 16)
        return f"<{type(self).__name__} {board!r}: {self._game.turn_in_words(self)}, scores {scores}>"

    def __str__(self) -> str:
        return self._game.text_picture(self)

    def _repr_svg_(self) -> str:
        return self._game.svg_picture(self)


def winners_among(scores: Sequence[float], resigned: Sequence[int] = ()) -> tuple[int, ...]:
    """The seats that share the top score, among those that have not resigned."""
    standing = [seat for seat in range(len(scores)) if seat not in resigned]
    best = max((scores[seat] for seat in standing), default=0)
    return tuple(seat for seat in standing if scores[seat] == best)


def words_of(move: str) -> list[str]:
    """A move's words, in lower case."""
    if not isinstance(move, str) or len(move) > 200 or not (words := move.lower().split()):
        raise IllegalMove("bad_notation", text=excerpt(move))
    return words


class Bot(Protocol):
    def choose(self, state: Any) -> str:
        """One legal move for the seat to move."""


class SlicedBot(ABC):
    """A bot whose thinking can be paused."""

    @abstractmethod
    def think(self, state: Any) -> Sliced[str]:
        """`choose`, as a sliced job."""

    def choose(self, state: Any) -> str:
        """One legal move for the seat to move."""
        return finish(self.think(state))


@dataclass(frozen=True)
class Finding:
    """A decision that cost `loss` points, give or take `noise`. `better` can be played from `ply`."""

    ply: int
    seat: int
    kind: str
    played: tuple[str, ...]
    better: tuple[str, ...]
    loss: float
    noise: float = 0


@dataclass(frozen=True)
class Review:
    """Findings, costliest first, and the points that each seat owes to luck and to its choices."""

    findings: tuple[Finding, ...]
    luck: tuple[float, ...] | None
    choices: tuple[float, ...]

    def to_data(self) -> Json:
        return asdict(self)


class Unjudged(TypedDict):
    seat: int
    kind: str


class Tip(TypedDict):
    """What a finding teaches. The catalogues hold `key`, and `<key>.here`, which takes the `facts`."""

    key: str
    facts: Json


class Defeat(TypedDict):
    """Why a seat lost. The sentence `key` takes `facts`, and the names of the `loser` and the `winner`."""

    seat: int
    winner: int
    key: str
    facts: Json
    preset: str | None
    """A way to play that would suit the loser better."""


S = TypeVar("S", bound=State)
B = TypeVar("B", bound=Board)
Feature = Literal["kit", "balance", "adapters", "review", "tutorial", "sentences", "own_dice", "puzzles"]


class BoardReader(ABC, Generic[B]):
    """Finds and checks one game's boards. It needs no rules, so the rules' own modules may use it."""

    name: ClassVar[str]
    default_board: ClassVar[str]
    board_folder: ClassVar[Path]

    @cached_property
    def _shipped_boards(self) -> dict[str, B]:
        paths = sorted(self.board_folder.glob("*.toml"), key=lambda p: (p.stem != self.default_board, p.stem))
        return {path.stem: self.parse_board(path.read_text("utf-8")) for path in paths}

    @property
    def standard_boards(self) -> tuple[str, ...]:
        """The names of the boards that come with the game, the default first."""
        return tuple(self._shipped_boards)

    def board(self, spec: str | Mapping[str, Any] | None = None) -> B:
        """A board as a record gives it: absent, a standard name, or in full. Never reads a path."""
        if spec is None:
            return self._shipped_boards[self.default_board]
        if not isinstance(spec, str):
            return self._check_board(Field(spec, "board"))
        if spec not in self._shipped_boards:
            raise BadInput("unknown_board", name=excerpt(spec), known=self.standard_boards).at(field="board")
        return self._shipped_boards[spec]

    def parse_board(self, content: str | bytes) -> B:
        """A board from the content of its TOML file. A refusal names the line at fault."""
        data = files.parse_toml(content)
        try:
            return self._check_board(Field(data))
        except Refusal as refusal:
            refusal.at(line=_toml_line(files.decode(content), str(refusal.place.get("field", ""))))
            raise

    def read_board(self, source: str | os.PathLike[str] | None) -> B:
        """A standard board by its name, or a TOML file by its path."""
        if source is None or source in self.standard_boards:
            return self.board(source if isinstance(source, str) else None)
        if not isinstance(source, str | os.PathLike):
            raise BadInput("unknown_board", name=excerpt(source), known=self.standard_boards)
        try:
            return self.parse_board(files.read_bytes(source))
        except Refusal as refusal:
            if refusal.code == "no_such_file" and str(source).isalnum():
                raise BadInput("unknown_board", name=excerpt(source), known=self.standard_boards) from None
            refusal.at(file=os.fspath(source) or None)
            raise

    def _check_board(self, data: Field) -> B:
        data.check_format(BOARD_FORMAT)
        if data["game"].text(MAX_BOARD_NAME).lower() != self.name:
            raise data["game"].refuse("other_game", found=excerpt(data["game"].value), game=self.name)
        return self._board_from(data)

    @abstractmethod
    def _board_from(self, data: Field) -> B: ...


class Game(BoardReader[B], Generic[S, B]):
    """One game, as tables, records and tools see it."""

    state_type: ClassVar[type[State]]
    player_counts: ClassVar[range]
    kernel_levels: ClassVar[tuple[str, ...]] = ()  # The levels whose bots call kernels.
    full_nodes: ClassVar[int | None] = None  # For bots that go by the clock: as strong a budget of work.
    seat_options: ClassVar[tuple[str, ...]] = ()  # Options that hold one value for each seat.
    presets: ClassVar[tuple[Preset, ...]] = ()  # If any, the published game comes first.
    kit_needs_kernels: ClassVar[bool] = False
    levels: ClassVar[tuple[str, ...]] = ("easy", "medium", "hard", "master")
    offers: ClassVar[tuple[Feature, ...]] = ()
    """The optional features that this game has. Pages hide the others, and tools refuse them."""

    def __init__(self) -> None:
        self.state_type._game = self

    def require(self, feature: Feature) -> None:
        """Raise `BadInput`, with a code such as `no_kit`, unless the game offers the feature."""
        if feature not in self.offers:
            raise BadInput(f"no_{feature}", game=self.name)

    # Play

    def start(self, players: int, options: Mapping[str, Any] | None = None, board: B | None = None) -> S:
        """The opening position. Refuses a number of players or an option that the game does not have."""
        low, high = self.player_counts[0], self.player_counts[-1]
        if not isinstance(players, Integral) or players not in self.player_counts:
            code = "player_count_fixed" if low == high else "player_count"
            raise BadInput(code, value=excerpt(players), low=low, high=high).at(field="players")
        given = Field({} if options is None else options, "options")
        return self._start(int(players), given, board or self.board())

    @abstractmethod
    def _start(self, players: int, options: Field, board: B) -> S: ...

    def all_options(self, state: S) -> Json:
        """Every option's value, with those that `options.to_data()` leaves out at their defaults."""
        return state.options.to_data()

    def preset(self, name: str) -> Preset:
        """The preset of that name. Raises `BadInput` if there is none."""
        by_name = {preset.name: preset for preset in self.presets}
        if name.lower() not in by_name:
            raise BadInput("unknown_preset", name=excerpt(name), known=list(by_name))
        return by_name[name.lower()]

    def preset_within(self, options: Mapping[str, Any]) -> Preset | None:
        """The last preset whose options are all among these."""
        return next((each for each in self.presets[::-1] if each.options.items() <= options.items()), None)

    def fair_start(
        self, players: int, options: Mapping[str, Any] | None = None, board: B | None = None
    ) -> Json | None:
        """Options that even out the seats, as fitted for `preset_within(options)` on a standard board.

        None on any other board, and for a game that needs none.
        """
        return None

    def standard_name(self, board: B) -> str | None:
        """The name under which this very board ships, if it does."""
        return next((name for name, shipped in self._shipped_boards.items() if shipped == board), None)

    @abstractmethod
    def spell(self, move: str) -> str:
        """The one spelling of a move that is stored and listed."""

    def pack_move(self, move: str, board: B) -> int | str:
        """A move as links hold it, for ever. A number makes a shorter link."""
        return move

    def unpack_move(self, packed: Field, board: B) -> str:
        return packed.text(200)

    @abstractmethod
    def scene(self, state: S) -> Mapping[str, Any]:
        """All that a browser draws."""

    def past_scene(self, state: S) -> Json:
        """The scene of a position that is only looked back at, which needs no moves on offer."""
        return dict(self.scene(state))

    @abstractmethod
    def events(self, before: S, move: str, after: S) -> Sequence[Mapping[str, Any]]:
        """What a move did, for the log, motion and speech. Each has a `type`, and a game's last is `end`."""

    @abstractmethod
    def is_mid_turn(self, state: S) -> bool:
        """Whether the seat to move is part of the way through one decision."""

    @abstractmethod
    def can_stop(self, state: S) -> bool:
        """Whether cutting the game short here is fair to every seat."""

    @abstractmethod
    def fallback(self, state: S) -> str:
        """A simple legal move, at once, for a bot that fails."""

    def has_verdict(self, before: S, move: str, after: S) -> bool:
        """Whether this move ends a round whose best answer is then shown."""
        return False

    def explain_end(self, state: S) -> str:
        """Why a finished game is over, in a word of the game's own if it can end in several ways."""
        return "finished"

    def explain_result(self, state: S, verdicts: Sequence[Mapping[str, Any]]) -> list[Defeat]:
        """What decided a finished game, for each seat that lost it."""
        return []

    def advise(self, state: S, finding: Finding) -> Tip:
        """What to learn from a review's finding about the decision that was made in `state`."""
        return {"key": "review.tip", "facts": {}}

    # Showing a position to programmers, in English and in the words of the notation.

    def turn_in_words(self, state: S) -> str:
        """Who is to move."""
        return "over" if state.is_over else "roll due" if state.is_chance else f"seat {state.to_move} to move"

    def describe(self, state: S) -> str:
        """The whole position in a few lines. They are OpenSpiel's observation, so they never change."""
        facts = [f"{name}: {value}" for name, value in self.scene(state).items()]
        scores = " ".join(f"{score:g}" for score in state.scores)
        return "\n".join([self.turn_in_words(state), *facts, f"scores: {scores}"])

    def text_picture(self, state: S) -> str:
        """What `str(state)` gives."""
        return self.describe(state)

    def svg_picture(self, state: S) -> str:
        """What a notebook shows. By default, the text picture."""
        lines = [excerpt(line, 100) for line in self.text_picture(state).splitlines()]
        width, height = 24 + 9 * max(map(len, lines)), 20 * len(lines) + 20
        rows = [tag("text", line, x=12, y=25 + 20 * row) for row, line in enumerate(lines)]
        font = {"font_family": "monospace", "font_size": "14", "style": "white-space: pre"}
        return svg(width, height, repr(state), tag("g", rows, **font))

    # Thinking. These may load kernels, so a server calls them in its workers.

    def verdict_in_slices(self, before: S, move: str, after: S) -> Sliced[Json]:
        """The best answer to the round that this move ended, for a game whose `has_verdict` says so."""
        raise NotImplementedError

    def new_bot(
        self, level: str, seed: int | None = None, seconds: float | None = None, nodes: int | None = None
    ) -> Bot:
        """A bot. `seconds` limits its thinking; `nodes` is a budget of work, which repeats exactly."""
        if level not in self.levels:
            raise BadInput("unknown_level", name=excerpt(level), known=self.levels)
        if isinstance(seed, Integral):
            seed = int(seed)  # `random.Random` refuses NumPy's integers.
        if seconds is not None:
            seconds = Field(seconds, "seconds").number(0, 86_400)
        if nodes is not None:
            nodes = Field(nodes, "nodes").integer(1, 10**12)
        return self._new_bot(level, seed, seconds, nodes)

    @abstractmethod
    def _new_bot(self, level: str, seed: int | None, seconds: float | None, nodes: int | None) -> Bot: ...

    def hint(self, state: S) -> list[str]:
        """The rest of the turn, as the strongest bot would play it."""
        return finish(self.turn_in_slices(state, "master", seed=0))

    def turn_in_slices(
        self, state: S, level: str, seed: int | None = None, seconds: float | None = None
    ) -> Sliced[list[str]]:
        """The moves with which a new bot of this level ends the turn, as a sliced job."""
        bot, seat = self.new_bot(level, seed, seconds), state.to_move
        moves: list[str] = []
        while not moves or (state.to_move == seat and self.is_mid_turn(state)):
            move = (yield from bot.think(state)) if isinstance(bot, SlicedBot) else bot.choose(state)
            moves.append(str(move))
            state = state.play(move)
            yield None
        return moves

    def review(self, states: Sequence[S], moves: Sequence[str]) -> Review:
        """`states[i]` is the position before `moves[i]`."""
        return finish(self.review_in_slices(states, moves))

    def review_in_slices(self, states: Sequence[S], moves: Sequence[str]) -> Sliced[Review]:
        """`review` as a sliced job, which a game that offers "review" overrides."""
        raise BadInput("no_review", game=self.name)

    def unjudged(self, states: Sequence[S], moves: Sequence[str]) -> list[Unjudged]:
        """The decisions among moves that a review has had to leave out."""
        seats = {state.to_move for state in states[: len(moves)] if state.to_move is not None}
        return [{"seat": seat, "kind": "move"} for seat in sorted(seats)]

    def warm_up(self) -> None:
        """Compile or load the kernels."""

    # Optional parts. A game imports each inside its method, so that it loads only when it is used.

    def load_french(self) -> "GameFrench[S]":
        raise BadInput("no_sentences", game=self.name)

    def load_puzzles(self) -> "GamePuzzles":
        raise BadInput("no_puzzles", game=self.name)

    def load_kit(self) -> "Kit[B]":
        raise BadInput("no_kit", game=self.name)

    def load_balance(self) -> "Balance[S, B]":
        raise BadInput("no_balance", game=self.name)

    def load_commands(self) -> Sequence[Callable[..., None]]:
        """The commands under `fildefer <game>`. Typer reads each one's name and flags from the function."""
        return ()

    def load_operations(self) -> "Iterable[Operation]":
        """What the game's own pages ask for, under `ui/<game>/`."""
        return ()

    def make_encoding(self, start: S) -> "Encoding[S]":
        raise BadInput("no_adapters", game=self.name)

    def word_event(self, event: Json, names: Sequence[str], lang: str) -> Json:
        """What the phrase `cli.review.<game>.<event type>` needs beyond the event's own fields."""
        return {}


def _toml_line(text: str, field: str) -> int | None:
    """The line of a field such as `name` or `bars[3].size`, where it can be told."""
    path = re.match(r"(\w+)(?:\[(\d+)\])?", field)
    bare = files.toml_skeleton(text)
    key = path and re.search(rf"^[ \t]*+(?:\[\[)?{path[1]}\b", bare, re.MULTILINE)
    if not path or not key:
        return None
    starts = [key.start()]
    if path[2]:
        entries = re.compile(r"\{|\[\[").finditer(bare, key.start())
        starts = [entry.start() for entry in entries][int(path[2]) - 1 :]
    return files.line_at(bare, starts[0]) if starts else None
