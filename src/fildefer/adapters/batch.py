"""Many games in one call, for training."""

import itertools
import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from fildefer.adapters.encoding import RESTART, Flags, Floats, Ints, Journal, Outputs, check_action
from fildefer.core.errors import BadInput, IllegalMove
from fildefer.core.fields import Field
from fildefer.core.game import State
from fildefer.core.jit import entry
from fildefer.registry import game_of, new_game

__all__ = ["Batch"]

MAX_SIZE = 2**20
MAX_WORKERS = 256
_FIRST_JOURNAL_ROOM = 112


class _Replayed(NamedTuple):
    """How far the plain rules have followed one game."""

    restarts: int
    entries: int
    state: State


class Batch:
    """`size` games in step. `workers` counts threads, and the rules are given as to `fildefer.new_game`.

    Each step makes new arrays, so those of earlier steps may be kept.
    """

    observations: Floats
    masks: Flags
    to_move: Ints

    def __init__(
        self,
        game: str,
        size: int = 1024,
        players: int = 2,
        options: Mapping[str, Any] | None = None,
        board: str | os.PathLike[str] | None = None,
        seed: int | None = 0,
        workers: int = 1,
    ) -> None:
        self._start = new_game(game, players, options, board)
        self.size = size = Field(size, "size").integer(1, MAX_SIZE)
        workers = min(Field(workers, "workers").integer(1, MAX_WORKERS), size)
        self._shares = list(itertools.pairwise(size * worker // workers for worker in range(workers + 1)))
        rng = np.random.default_rng(None if seed is None else Field(seed, "seed").integer(0, 2**128))
        encoding = game_of(self._start).make_encoding(self._start)
        self._simulator = encoding.make_simulator(size, rng)
        self._masks = np.empty((size, self._simulator.actions), np.bool_)
        entries = np.zeros((size, _FIRST_JOURNAL_ROOM), np.int32)
        self._journal = Journal(entries, np.zeros(size, np.int64), np.zeros(size, np.int64))
        self._replayed: dict[int, _Replayed] = {}
        self._advance(np.full(size, RESTART, np.int64))

    def step(self, actions: ArrayLike) -> tuple[Floats, Flags]:
        """Play one action in each game, roll the dice, and restart the games that end.

        Gives each seat's reward, and which games ended. An illegal action raises `IllegalMove`, which names
        the game's index, and no game changes.
        """
        outputs = self._advance(self._check_actions(actions))
        return outputs.rewards, outputs.finished

    def position(self, index: SupportsIndex) -> State:
        """One game as it stands."""
        index = self._check_index(index)
        entries, lengths, restarts = self._journal
        known = self._replayed.get(index)
        _, done, state = known if known and known.restarts == restarts[index] else (0, 0, self._start)
        for code in entries[index, done : lengths[index]].tolist():
            state = state.play(self._simulator.spell(state, code))
        self._replayed[index] = _Replayed(restarts[index], lengths[index], state)
        return state

    def set_position(self, index: SupportsIndex, state: State) -> None:
        """Go on from `state` in the place of one game. It needs a seat to move, and the batch's rules."""
        index, start = self._check_index(index), self._start
        rules = start.players, start.board, start.options
        if type(state) is not type(start) or (state.players, state.board, state.options) != rules:
            raise BadInput("other_rules")
        if state.to_move is None:
            raise BadInput("nobody_to_move")
        self._simulator.load(index, state)
        self._journal.lengths[index] = 0
        self._replayed[index] = _Replayed(self._journal.restarts[index], 0, state)
        self.observations[index], self._masks[index] = self._simulator.describe(state, state.to_move)
        self.masks[index], self.to_move[index] = self._masks[index], state.to_move

    def action_to_move(self, index: SupportsIndex, action: SupportsIndex) -> str:
        """The move that a legal action stands for in one game."""
        index, action = self._check_index(index), check_action(self._simulator.actions, action)
        if not self._masks[index, action]:
            raise IllegalMove("illegal_in_batch", index=str(index), action=str(action))
        return self._simulator.spell(self.position(index), action)

    def move_to_action(self, index: SupportsIndex, move: str) -> int:
        """The action that stands for a legal move in one game, and for all those like it."""
        state = self.position(index)
        state.play(move)
        return self._simulator.action_of(state, move)

    @cached_property
    def _threads(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(len(self._shares) - 1)

    def __getstate__(self) -> dict[str, Any]:
        """Threads cannot be copied: a copy starts its own."""
        return {name: value for name, value in vars(self).items() if name != "_threads"}

    def _advance(self, actions: Ints) -> Outputs:
        size, simulator = self.size, self._simulator
        entries = self._journal.entries
        if self._journal.lengths.max() + simulator.most_entries > entries.shape[1]:
            self._journal = self._journal._replace(entries=np.hstack([entries, np.zeros_like(entries)]))
        outputs = Outputs(
            observations=np.empty((size, simulator.width), np.float32),
            masks=self._masks,
            to_move=np.zeros(size, np.int64),
            rewards=np.zeros((size, self._start.players), np.float32),
            finished=np.zeros(size, np.bool_),
        )
        simulator.prepare_step()
        own, *others = ((actions, *share, self._journal, outputs) for share in self._shares)
        helping = [self._threads.submit(simulator.step, *job) for job in others]
        simulator.step(*own)
        for helper in helping:
            helper.result()
        # The kernels trust what the masks allow, so the caller gets a copy.
        self.masks = self._masks.copy()
        self.observations, self.to_move = outputs.observations, outputs.to_move
        return outputs

    def _check_actions(self, given: ArrayLike) -> Ints:
        try:
            array = np.asarray(given)
        except ValueError:
            array = np.empty(0, object)
        if array.shape != (self.size,) or array.dtype.kind not in "iu":
            raise BadInput("batch_actions", size=self.size, found=f"{array.dtype} {array.shape}")
        actions = array.astype(np.int64)
        if (index := _find_illegal(self._masks, actions)) >= 0:
            raise IllegalMove("illegal_in_batch", index=str(index), action=str(array[index]))
        return actions

    def _check_index(self, index: SupportsIndex) -> int:
        return Field(index, "index").integer(0, self.size - 1)


@entry
def _find_illegal(masks: Flags, actions: Ints) -> int:
    for game in range(len(actions)):
        if not (0 <= actions[game] < masks.shape[1] and masks[game, actions[game]]):
            return game
    return -1
