"""Games of La Tour Majestueuse played wholly in compiled code: all seats `simple`, or all `hard`."""

import random
from collections.abc import Iterable

import numpy as np

from fildefer.analysis.balance.plan import Series
from fildefer.tour.builds import free_bars
from fildefer.tour.kernels import census, layout
from fildefer.tour.kernels.chance import new_generator
from fildefer.tour.kernels.network import fitted_network
from fildefer.tour.kernels.notation import encode, spell_dice, spell_move
from fildefer.tour.kernels.policy import new_scratch
from fildefer.tour.rules import IDLE_ROUNDS_TO_END, TourState
from fildefer.tour.search_bots import hard_style


def play(series: Series, numbers: range, keep_moves: bool) -> tuple[census.Facts, list[list[str]]]:
    """Play the games with these numbers. Gives their facts and, if asked, their moves."""
    start = series.start
    assert isinstance(start, TourState)
    facts = census.new_facts(len(numbers), start.players, max(start.board.sizes))
    planner = (
        census.Planner(fitted_network(start.players), hard_style(start.players), new_scratch())
        if "hard" in series.bots
        else None
    )
    log = np.zeros((2 * start.players + 1) * IDLE_ROUNDS_TO_END * len(start.board.bars), np.int64)
    opening, first_seed = encode(start), random.Random(str(series.seed)).getrandbits(60) + numbers.start
    room = opening.copy(), new_generator(), new_generator()
    if not keep_moves:
        census.play_games(opening, first_seed, planner, facts, log, *room)
        return facts, []
    games = []
    for index in range(len(numbers)):
        row = census.Facts(*(column[index : index + 1] for column in facts))
        census.play_games(opening, first_seed + index, planner, row, log, *room)
        plies = row.counts[0, census.ROUNDS] + row.counts[0, census.MOVES]
        games.append(_spelt(start, log[:plies].tolist()))
    return facts, games


def _spelt(start: TourState, log: Iterable[int]) -> list[str]:
    """A game in notation. Of bars that are alike, the first still free is built."""
    free, moves = free_bars(start), []
    for code in log:
        if code < 0:
            moves.append(spell_dice(-code))
        elif layout.is_build(code):
            face, *kinds = layout.unpack(code)
            bars = sorted(free[kind].pop(0) for kind in kinds if kind)
            moves.append(" ".join(map(str, ("build", face, *bars))))
        else:
            moves.append(spell_move(start, code))
    return moves
