"""What is measured in La Tour Majestueuse, in records or in games played wholly in compiled code."""

import random
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from fildefer.analysis.balance.playing import Series
from fildefer.analysis.balance.tally import HALVES, Contest, Tally, find_leaders, share_wins, tally_contest
from fildefer.core.game import winners_among
from fildefer.record import Record
from fildefer.tour import scene
from fildefer.tour.builds import list_free_bars
from fildefer.tour.kernels import census, rules
from fildefer.tour.kernels.chance import new_generator
from fildefer.tour.kernels.network import fitted_network
from fildefer.tour.kernels.notation import encode, spell_dice, spell_move
from fildefer.tour.kernels.policy import new_scratch
from fildefer.tour.kernels.rules import NOBODY
from fildefer.tour.rules import IDLE_ROUNDS_TO_END, TourState
from fildefer.tour.search_bots import pick_hard_style
from fildefer.tour.tokens import TOKENS

_COUNTS = {
    "lead_changes": census.LEAD_CHANGES,
    "builds": census.BUILDS,
    "purchases": census.PURCHASES,
    "dice_bought": census.DICE_BOUGHT,
    "splits": census.SPLITS,
    "strikes": census.STRIKES,
    "pools": census.POOLS,
}


def tally_facts(series: Series, first: int, facts: census.Facts) -> Tally:
    """The tally of games numbered from `first`, given one row of facts each."""
    rounds, moves = facts.counts[:, census.ROUNDS], facts.counts[:, census.MOVES]
    tally = tally_contest(series.bots, first, Contest(facts.scores, facts.halfway_scores, rounds, moves))
    for name, column in _COUNTS.items():
        tally.measure(name, facts.counts[:, column])
    tally.measure("unfinished", facts.unbuilt.any(axis=1))
    tally.measure("unbuilt", facts.unbuilt)
    tally.measure("waits", facts.waits)

    is_held, winners = facts.tokens != NOBODY, find_leaders(facts.scores)
    tally.measure("loser_built_more", ~(find_leaders(facts.squares) & winners).any(axis=1))
    tally.measure_ratio("turns_lost", facts.counts[:, census.TURNS_LOST], rounds * series.start.players)
    tally.measure("token_held", is_held)
    tally.measure("token_wins", np.take_along_axis(share_wins(facts.scores), facts.tokens, 1), is_held)
    seats = np.arange(series.start.players)
    decides = [
        (find_leaders(facts.scores - HALVES * token.worth * (holders[:, None] == seats)) != winners).any(
            axis=1
        )
        for token, holders in zip(TOKENS, facts.tokens.T, strict=True)
    ]
    tally.measure("token_decides", np.stack(decides, 1))
    return tally


def read_facts(records: Sequence[Record]) -> census.Facts:
    """The kernel's facts, read from games that went through the plain rules."""
    start = records[0].start
    assert isinstance(start, TourState)
    facts = census.new_facts(len(records), start.players, max(start.board.sizes))
    for index, record in enumerate(records):
        states = [state for state in record.states if isinstance(state, TourState)]
        row = census.Facts(*(column[index] for column in facts))
        _note_rounds([state for state in states[1:] if state.to_move is None], row)
        _note_moves(states, record.moves, row)
    return facts


def _note_rounds(round_ends: Sequence[TourState], row: census.Facts) -> None:
    final = round_ends[-1]
    squares = sum(final.board.sizes)
    halfway = next((state for state in round_ends if 2 * sum(state.squares) >= squares), final)
    ahead = [seats for state in round_ends if len(seats := winners_among(state.scores)) == 1]
    row.counts[census.ROUNDS] = final.round
    row.counts[census.LEAD_CHANGES] = sum(before != after for before, after in pairwise(ahead))
    row.scores[:] = [HALVES * score for score in final.scores]
    row.halfway_scores[:] = [HALVES * score for score in halfway.scores]
    row.squares[:] = final.squares
    row.tokens[:] = [NOBODY if holder is None else holder for holder in final.tokens]
    for bar, owner in zip(final.board.bars, final.owners, strict=True):
        if owner is None:
            row.unbuilt[bar.kind] += 1
            row.waits[bar.kind] += final.round


def _note_moves(states: Sequence[TourState], moves: Sequence[str], row: census.Facts) -> None:
    for (before, after), move in zip(pairwise(states), moves, strict=True):
        event, *others = scene.events(before, move, after)
        row.counts[census.TURNS_LOST] += sum(other["type"] == "skip" for other in others)
        if before.is_chance:
            continue
        row.counts[census.MOVES] += 1
        row.counts[census.POOLS] += event["type"] == "pool"
        row.counts[census.STRIKES] += event["type"] == "strike"
        if event["type"] == "build":
            row.counts[census.BUILDS] += 1
            row.counts[census.PURCHASES] += event["bought"] > 0
            row.counts[census.DICE_BOUGHT] += event["bought"]
            row.counts[census.SPLITS] += len(event["bars"]) == 2
            for number in event["bars"]:
                row.waits[before.board.bars[number - 1].kind] += before.round


def play_games(series: Series, numbers: range, keep_moves: bool) -> tuple[census.Facts, list[list[str]]]:
    """Play the games with these numbers. Gives their facts and, if asked, their moves."""
    start = series.start
    assert isinstance(start, TourState)
    facts = census.new_facts(len(numbers), start.players, max(start.board.sizes))
    planner = (
        census.Planner(fitted_network(start.players), pick_hard_style(start.players), new_scratch())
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
        games.append(_spell_game(start, log[:plies].tolist()))
    return facts, games


def _spell_game(start: TourState, log: Iterable[int]) -> list[str]:
    """A game in notation. Of bars that are alike, the first still free is built."""
    free, moves = list_free_bars(start), []
    for code in log:
        if code < 0:
            moves.append(spell_dice(-code))
        elif rules.is_build(code):
            face, *kinds = rules.unpack(code)
            bars = sorted(free[kind].pop(0) for kind in kinds if kind)
            moves.append(" ".join(map(str, ("build", face, *bars))))
        else:
            moves.append(spell_move(start, code))
    return moves
