"""A record: a whole game as JSON, which replays the same whatever later defaults become."""

import difflib
import itertools
import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from fildefer.core import files, links
from fildefer.core.errors import BadInput, IllegalMove, Refusal, excerpt
from fildefer.core.fields import Field
from fildefer.core.game import Json, State, without_defaults
from fildefer.registry import GAMES, AnyGame, game_of

RECORD_FORMAT = 1
MAX_MOVES = 20_000
MAX_NAME = 100
_FIELDS = ("format", "game", "players", "options", "board", "moves", "ended", "resigned", "notes")


@dataclass(frozen=True, init=False)
class Record:
    """A game: its opening position, a name for each seat, and its moves, rolls included.

    Making one checks every move, and raises `IllegalMove` or `BadInput`. A record never changes.
    """

    start: State
    players: tuple[str, ...]
    moves: tuple[str, ...] = ()
    cut_short: bool = False
    resigned: tuple[int, ...] = ()
    notes: tuple[Any, ...] = field(default=(), hash=False)
    holders: tuple[Any, ...] = field(default=(), hash=False)

    def __init__(self, start: State, players: Iterable[str], moves: Iterable[str] = ()) -> None:
        _check_opening(start)
        names = _listed(players, "players", start.players).items(start.players, start.players)
        players = tuple(name.text(MAX_NAME, shortest=0) for name in names)
        moves = tuple(move.value for move in _listed(moves, "moves", MAX_MOVES).items(0, MAX_MOVES))
        states = _replayed(start, moves)
        moves = tuple(map(game_of(start).spell, moves))
        vars(self).update(start=start, players=players, moves=moves, states=states)

    @classmethod
    def unchecked(cls, start: State, players: Sequence[str], moves: Sequence[str], **rest: Any) -> "Record":
        """Private: for a game that the rules have already played. `rest` may give its `states` too."""
        record = object.__new__(cls)
        vars(record).update(start=start, players=tuple(players), moves=tuple(moves), **rest)
        return record

    @property
    def game(self) -> AnyGame:
        return game_of(self.start)

    @cached_property
    def states(self) -> tuple[State, ...]:
        """The position before each move, and the last one."""
        return _replayed(self.start, self.moves)

    @property
    def final(self) -> State:
        return self.states[-1]

    @property
    def is_over(self) -> bool:
        return self.cut_short or self.final.is_over

    @property
    def scores(self) -> tuple[float, ...]:
        """One number a seat, after the last move."""
        return self.final.scores

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won, never one that resigned. Empty if the game is unfinished."""
        has_begun = any(not state.is_chance for state in self.states[:-1])
        is_decided = not self.cut_short or (has_begun and self.scores != self.start.scores)
        ranks = ranks_of(self.scores, self.resigned, is_decided) if self.is_over else ()
        return tuple(seat for seat, rank in enumerate(ranks) if rank == 1)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Record":
        """Read a record's file."""
        if not isinstance(path, str | os.PathLike):
            raise BadInput("not_a_path", value=excerpt(path))
        try:
            return cls.parse(files.read_bytes(path))
        except Refusal as refusal:
            refusal.at(file=os.fspath(path) or None)
            raise

    @classmethod
    def parse(cls, text: str | bytes) -> "Record":
        """Read a record from its JSON, or from a link with whatever a message put around it."""
        if links.looks_like_link(files.decode(text)):
            return cls.unpack(links.find_link(text).read("game", "message", "hand_in")["record"])
        data = files.parse_json(text)
        try:
            return cls.from_data(data)
        except Refusal as refusal:
            refusal.at(line=files.json_line(files.decode(text), _path_of(refusal)))
            raise

    @classmethod
    def from_data(cls, data: Any) -> "Record":
        """Check a parsed record, every move included."""
        root = Field(data)
        root.check_format(RECORD_FORMAT)
        _refuse_misspelt_fields(root)
        name = root["game"].value
        game = GAMES[Field(name.lower() if isinstance(name, str) else name, "game").choice(list(GAMES))]
        players = tuple(name.text(MAX_NAME, shortest=0) for name in root["players"].items(0, 100))
        start = game.start(len(players), data.get("options"), game.board(data.get("board")))
        moves = tuple(move.value for move in root["moves"].items(0, MAX_MOVES))
        cut_short = root.get("ended", None).choice(("cut_short", None)) is not None
        seats = () if data.get("resigned") is None else root["resigned"].items(0, len(players))
        resigned = tuple(sorted({seat.integer(0, len(players) - 1) for seat in seats}))
        notes, holders = (_as_tuple(data.get(name)) for name in ("notes", "holders"))
        record = cls(start, players, moves)
        vars(record).update(cut_short=cut_short, resigned=resigned, notes=notes, holders=holders)
        return record

    def to_data(self) -> Json:
        data = {
            "format": RECORD_FORMAT,
            "game": self.game.name,
            "players": list(self.players),
            "options": self.start.options.to_data(),
            "board": self.start.board.to_data(),
            "moves": list(self.moves),
        }
        optional = {
            "ended": "cut_short" if self.cut_short else None,
            "resigned": list(self.resigned),
            "notes": list(self.notes),
            "holders": list(self.holders),
        }
        return data | {key: value for key, value in optional.items() if value}

    def dumps(self) -> str:
        """The record on one line."""
        return json.dumps(self.to_data(), ensure_ascii=False)

    def link(self, address: str) -> str:
        """A link to the site or server at `address`, which holds the whole game in its fragment."""
        return links.write_link(address, self.write_code())

    def write_code(self) -> str:
        """Private: the part of a link that holds the game."""
        return links.write_code("game", {"record": self.pack()})

    def pack(self) -> list[Any]:
        """Private: the record as links hold it, without what the standard game leaves unsaid."""
        game, board, data = self.game, self.start.board, self.to_data()
        options = without_defaults(data["options"], game.start(self.start.players).options.to_data())
        standard = game.standard_name(board)
        rest: Json = {key: data[key] for key in ("ended", "resigned", "notes", "holders") if key in data}
        rest |= {"options": options} if options else {}
        rest |= {} if standard == game.default_board else {"board": standard or data["board"]}
        return [game.name, data["players"], [game.pack_move(move, board) for move in self.moves], rest]

    @classmethod
    def unpack(cls, packed: Field) -> "Record":
        """Private: check what `pack` gave, every move included."""
        name, players, moves, rest = packed.items(4, 4)
        game = GAMES[name.choice(list(GAMES))]
        board = game.board(rest.table().get("board"))
        spelt = [game.unpack_move(move, board) for move in moves.items(0, MAX_MOVES)]
        own = {"format": RECORD_FORMAT, "game": game.name, "players": players.value, "moves": spelt}
        return cls.from_data({**rest.table(), **own})

    def __repr__(self) -> str:
        names = ", ".join(repr(excerpt(name, 12)) for name in self.players)
        scores = " ".join(f"{score:g}" for score in self.scores)
        return f"<Record of {self.game.name}: {names}; moves {len(self.moves)}, scores {scores}>"

    def _repr_svg_(self) -> str:
        return self.final._repr_svg_()


def _check_opening(start: State) -> None:
    """A file holds only the rules and the moves, so it could not tell of any other first position."""
    if isinstance(start, State):
        game = game_of(start)
        if start == game.start(start.players, start.options.to_data(), start.board):
            return
    raise BadInput("not_an_opening").at(field="start")


def _listed(values: Any, name: str, most: int) -> Field:
    """Any ordered collection or iterator as a list. An endless one is cut just past `most`."""
    if isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping | Set | list | tuple):
        values = list(itertools.islice(values, most + 1))
    return Field(values, name)


def _replayed(start: State, moves: Sequence[str]) -> tuple[State, ...]:
    states = [start]
    for number, move in enumerate(moves, 1):
        try:
            states.append(states[-1].play(move))
        except IllegalMove as refusal:
            refusal.at(move=number, played=excerpt(move))
            raise
    return tuple(states)


def ranks_of(scores: Sequence[float], resigned: Sequence[int], has_begun: bool) -> tuple[int, ...]:
    """Each seat's final rank, from 1. Those who resigned come last, the first in `resigned` last of all.

    Empty if all resigned, or if the game ended before any player's move with several seats left in it.
    """
    left = [score for seat, score in enumerate(scores) if seat not in resigned]
    if not left or (not has_begun and len(left) > 1):
        return ()
    return tuple(
        len(scores) - resigned.index(seat) if seat in resigned else 1 + sum(other > score for other in left)
        for seat, score in enumerate(scores)
    )


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, list | tuple) else (value,) if value else ()


def _refuse_misspelt_fields(root: Field) -> None:
    """Other programs may add fields of their own, but `option` for `options` would change the game."""
    absent = [name for name in _FIELDS if name not in root.table()]
    for key in itertools.islice(root.table(), 100):
        if key not in _FIELDS and difflib.get_close_matches(str(key)[:20].lower(), absent, cutoff=0.85):
            raise root[key].refuse("unknown_field", name=excerpt(key), known=_FIELDS)


def _path_of(refusal: Refusal) -> list[str | int]:
    """The move or the field at fault: `board.bars[3]` is `["board", "bars", 3]`."""
    if "move" in refusal.place:
        return ["moves", refusal.place["move"]]
    steps = re.findall(r"\[(\d+)\]|([^.\[]+)", str(refusal.place.get("field", "")))
    return [key or int(number) for number, key in steps]
