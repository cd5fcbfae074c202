"""Two players take one to three sticks in turn. Whoever takes the last one wins."""

import random
from dataclasses import dataclass, replace
from pathlib import Path

from fildefer.core.errors import IllegalMove
from fildefer.core.game import BOARD_FORMAT, MAX_BOARD_NAME, Game, State, words_of


@dataclass(frozen=True)
class Heap:
    name: str
    sticks: int

    def to_data(self):
        return {"format": BOARD_FORMAT, "game": "nim", "name": self.name, "sticks": self.sticks}


@dataclass(frozen=True)
class NoOptions:
    def to_data(self):
        return {}


@dataclass(frozen=True)
class NimState(State):
    board: Heap
    options: NoOptions
    left: int
    turns: int = 0

    @property
    def is_over(self):
        return not self.left

    @property
    def to_move(self):
        return None if self.is_over else self.turns % 2

    @property
    def scores(self):
        return tuple(int(self.is_over and seat != self.turns % 2) for seat in range(2))

    def legal_moves(self):
        return [f"take {count}" for count in range(1, min(self.left, 3) + 1)]

    def play(self, move):
        if NIM.spell(move) not in self.legal_moves():
            raise IllegalMove("nim_take")
        return replace(self, left=self.left - int(words_of(move)[1]), turns=self.turns + 1)


class RandomBot:
    def __init__(self, seed):
        self._rng = random.Random(seed)

    def choose(self, state):
        return self._rng.choice(state.legal_moves())


class Nim(Game):
    name = "nim"
    state_type = NimState
    player_counts = range(2, 3)
    default_board = "seven"
    board_folder = Path(__file__).parent / "boards"

    def _board_from(self, data):
        return Heap(data["name"].text(MAX_BOARD_NAME), data["sticks"].integer(1, 30))

    def _start(self, players, options, board):
        options.only(())
        return NimState(board, NoOptions(), board.sticks)

    def spell(self, move):
        return " ".join(words_of(move))

    def scene(self, state):
        return {"left": state.left, "turn": state.turns + 1}

    def events(self, before, move, after):
        return [{"type": "take", "seat": before.to_move, "count": before.left - after.left}]

    def is_mid_turn(self, state):
        return False

    def can_stop(self, state):
        return state.turns % 2 == 0

    def fallback(self, state):
        return "take 1"

    def _new_bot(self, level, seed, seconds, nodes):
        return RandomBot(seed)


NIM = Nim()
