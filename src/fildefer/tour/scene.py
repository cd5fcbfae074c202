"""A position and a move, as the data that browsers draw and narrate."""

import functools
from collections.abc import Iterable
from dataclasses import replace

from fildefer.core.game import Json
from fildefer.tour import notation
from fildefer.tour.dice import NO_DICE, faces_of, groups_of, pool_of
from fildefer.tour.rules import IDLE_ROUNDS_TO_END, RIVETS_PER_BAR, STRIKE_COST, TourState, build_cost
from fildefer.tour.tokens import TOKENS, next_holder

_RULES: Json = {
    "fixing": {"single": RIVETS_PER_BAR, "split": 2 * RIVETS_PER_BAR},
    "strike": STRIKE_COST,
    "points": {"square": 1, "rivet": 0.5},
    "idle_rounds": IDLE_ROUNDS_TO_END,
    "tokens": [token._asdict() for token in TOKENS],
}


def scene(state: TourState) -> Json:
    """Everything that a page needs to draw a position and offer its moves.

    A large board has thousands of legal builds, so they are given as prices by size, not listed.
    """
    pool = pool_of(state.dice)
    return {
        "round": state.round,
        "first": state.first_seat,
        "idle_rounds": state.idle_rounds,
        "has_struck": state.has_struck,
        "groups": [
            {"face": face, "count": count, "taken": not state.groups[face - 1]}
            for face, count in enumerate(groups_of(state.dice), 1)
            if count
        ],
        "pool": {"dice": pool, "pips": sum(pool), "taken": bool(pool) and not state.pool},
        "owners": list(state.owners),
        "tokens": {token.name: holder for token, holder in zip(TOKENS, state.tokens, strict=True)},
        "players": [
            {
                "rivets": state.rivets[seat],
                "squares": state.squares[seat],
                "bars": state.bars[seat],
                "horizontals": state.horizontals[seat],
                "bonus": state.bonus(seat),
                "on_strike": state.on_strike[seat],
                "strikes_left": None if state.strikes_left is None else state.strikes_left[seat],
                "score": score,
            }
            for seat, score in enumerate(state.scores)
        ],
        "prices": {} if state.to_move is None else _prices(state),
        "token_needs": {} if state.to_move is None else _token_needs(state, state.to_move),
        "rivets_kept": None if state.to_move is None else _rivets_kept(state, state.to_move),
        "other_moves": replace(state, groups=NO_DICE).legal_moves(),
        "rules": _RULES,
    }


def _rivets_kept(state: TourState, seat: int) -> Json:
    """The rivets that `seat` would keep from each move that gains some."""
    return {"rivet": state.rivets_kept(seat, 1), "pool": state.rivets_kept(seat, state.pool)}


def _token_needs(state: TourState, seat: int) -> Json:
    """For each token, the lowest count with which `seat` would hold it after its move."""
    needs = {}
    tallies = (state.bars, state.horizontals, state.rivets)
    for token, holder, counts in zip(TOKENS, state.tokens, tallies, strict=True):
        before, after = counts[:seat], counts[seat + 1 :]
        level = max(token.minimum, *before, *after)
        needs[token.name] = level + (next_holder(token, holder, (*before, level, *after)) != seat)
    return needs


def _prices(state: TourState) -> Json:
    """What each group would cost for each size that it could build, affordable or not."""
    free = [size for size, owner in zip(state.board.sizes, state.owners, strict=True) if owner is None]
    singles = frozenset(free)
    repeated = frozenset(size for size in singles if free.count(size) > 1)
    return {
        str(face): _group_prices(face, count, singles, repeated, state.options.spare_dice)
        for face, count in enumerate(state.groups, 1)
        if count
    }


@functools.lru_cache(maxsize=1024)
def _group_prices(
    face: int, count: int, singles: frozenset[int], repeated: frozenset[int], spare_dice: bool
) -> Json:
    """The cached result is shared between scenes, so callers must not change it."""
    splits = {a + b for a in singles for b in singles if a != b or a in repeated}

    def priced(bars: int, sizes: Iterable[int]) -> Json:
        return {
            str(size): build_cost(face, count, bars, size)
            for size in sorted(sizes)
            if size >= count or spare_dice
        }

    return {"single": priced(1, singles), "split": priced(2, splits)}


def events(before: TourState, move: str, after: TourState) -> list[Json]:
    """What a move did: the move itself, then tokens that changed hands, lost turns and the game's end."""
    verb, numbers = notation.parse(move)
    told = [_main_event(before, verb, numbers, after) | _limits_met(before, verb, after)]
    for token, previous, holder in zip(TOKENS, before.tokens, after.tokens, strict=True):
        if holder != previous:
            told.append({"type": "token", "token": token.name, "seat": holder, "previous": previous})
    for turn in range(0 if verb == "roll" else before.turns_done + 1, after.turns_done):
        told.append({"type": "skip", "seat": (after.first_seat + turn) % after.players})
    if after.is_over:
        told.append({"type": "end", "reason": "idle" if None in after.owners else "built"})
    return told


def _limits_met(before: TourState, verb: str, after: TourState) -> Json:
    """`lost`, the rivets gained past the limit (by seat, for a roll), if any; `left`, a striker's strikes."""
    seat = before.to_move
    if seat is None:
        by_seat = [1 - before.rivets_kept(each, 1) for each in range(before.players)]
        return {"lost": by_seat} if any(by_seat) else {}
    if verb == "strike" and after.strikes_left is not None:
        return {"left": after.strikes_left[seat]}
    gain = {"rivet": 1, "pool": before.pool}.get(verb, 0)
    lost = gain - before.rivets_kept(seat, gain)
    return {"lost": lost} if lost else {}


def _main_event(before: TourState, verb: str, numbers: list[int], after: TourState) -> Json:
    if verb == "roll":
        return {"type": verb, "round": after.round, "dice": faces_of(after.dice)}
    event: Json = {"type": verb, "seat": before.to_move}
    if verb == "pool":
        event |= {"dice": pool_of(before.dice), "pips": before.pool}
    elif verb == "strike":
        event |= {"target": numbers[0], "cost": STRIKE_COST}
    elif verb == "build":
        face, *bars = numbers
        count = before.groups[face - 1]
        sizes = [before.board.sizes[bar - 1] for bar in bars]
        event |= {"face": face, "count": count, "bars": bars, "sizes": sizes}
        event |= {
            "bought": max(0, sum(sizes) - count),
            "cost": build_cost(face, count, len(bars), sum(sizes)),
        }
    return event
