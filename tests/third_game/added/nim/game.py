"""Two players take one to three sticks in turn. Whoever takes the last one wins."""

import random
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from fildefer.core.errors import IllegalMove, excerpt
from fildefer.core.fields import Field
from fildefer.core.game import BOARD_FORMAT, MAX_BOARD_NAME, Bot, Game, Json, State, words_of


@dataclass(frozen=True)
class Heap:
    name: str
    sticks: int

    def to_data(self) -> Json:
        return {"format": BOARD_FORMAT, "game": "nim", "name": self.name, "sticks": self.sticks}


@dataclass(frozen=True)
class NoOptions:
    def to_data(self) -> Json:
        return {}


@dataclass(frozen=True)
class NimState(State):
    board: Heap
    options: NoOptions
    left: int
    turns: int = 0
    to_move: int | None = 0
    is_over: bool = False

    @property
    def scores(self) -> tuple[float, ...]:
        return tuple(int(self.is_over and seat != self.turns % 2) for seat in range(2))

    def legal_moves(self) -> list[str]:
        return [f"take {count}" for count in range(1, min(self.left, 3) + 1)]

    def play(self, move: str) -> Self:
        if NIM.spell(move) not in self.legal_moves():
            raise IllegalMove("nim_take")
        left, turns = self.left - int(words_of(move)[1]), self.turns + 1
        return replace(self, left=left, turns=turns, to_move=turns % 2 if left else None, is_over=not left)


class RandomBot:
    def __init__(self, seed: int | None) -> None:
        self._rng = random.Random(seed)

    def choose(self, state: NimState) -> str:
        return self._rng.choice(state.legal_moves())


class Nim(Game[NimState, Heap]):
    name = "nim"
    state_type = NimState
    player_counts = range(2, 3)
    default_board = "seven"
    board_folder = Path(__file__).parent / "boards"

    def _board_from(self, data: Field) -> Heap:
        return Heap(data["name"].text(MAX_BOARD_NAME), data["sticks"].integer(1, 30))

    def _start(self, players: int, options: Field, board: Heap) -> NimState:
        options.only(())
        return NimState(board, NoOptions(), board.sticks)

    def spell(self, move: str) -> str:
        words = words_of(move)
        if len(words) != 2 or words[0] != "take":
            raise IllegalMove("bad_notation", text=excerpt(move))
        return " ".join(words)

    def scene(self, state: NimState) -> Json:
        return {"left": state.left, "turn": state.turns + 1}

    def events(self, before: NimState, move: str, after: NimState) -> list[Json]:
        take = {"type": "take", "seat": before.to_move, "count": before.left - after.left}
        return [take, {"type": "end"}] if after.is_over else [take]

    def is_mid_turn(self, state: NimState) -> bool:
        return False

    def can_stop(self, state: NimState) -> bool:
        return state.is_over or state.turns % 2 == 0

    def fallback(self, state: NimState) -> str:
        return "take 1"

    def _new_bot(self, level: str, seed: int | None, seconds: float | None, nodes: int | None) -> Bot:
        return RandomBot(seed)


NIM = Nim()
