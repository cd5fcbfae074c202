"""The rules of La Tour Majestueuse."""

import functools
import itertools
import random
from collections.abc import Callable
from dataclasses import dataclass

from fildefer.core.errors import IllegalMove
from fildefer.core.game import State
from fildefer.tour import notation
from fildefer.tour.board import TourBoard
from fildefer.tour.dice import (
    FACES,
    NO_DICE,
    Counts,
    all_rolls,
    count_faces,
    count_pips,
    groups_of,
    pool_of,
    random_roll,
)
from fildefer.tour.options import TourOptions
from fildefer.tour.tokens import TOKENS, next_holder

RIVETS_PER_BAR = 2
STRIKE_COST = 5
RIVET_POINTS = 0.5
IDLE_ROUNDS_TO_END = 8


def build_cost(face: int, count: int, bars: int, total_size: int) -> int:
    """Rivets to fix the bars' ends, and to buy the dice that a group of `count` lacks."""
    return RIVETS_PER_BAR * bars + face * max(0, total_size - count)


def count_points(squares: int, rivets: int, bonus: int) -> float:
    """A score, or the change in one."""
    return squares + rivets * RIVET_POINTS + bonus


@dataclass(frozen=True)
class TourState(State):
    board: TourBoard
    options: TourOptions
    owners: tuple[int | None, ...]
    """The seat that built each bar."""
    rivets: tuple[int, ...]
    squares: tuple[int, ...]
    bars: tuple[int, ...]
    horizontals: tuple[int, ...]
    on_strike: tuple[bool, ...]
    strikes_called: tuple[int, ...]
    tokens: tuple[int | None, ...] = (None,) * len(TOKENS)
    """The holder of each token: most bars, most horizontal bars, most rivets."""
    round: int = 0
    """From 1; 0 before the first roll."""
    turns_done: int = 0
    to_move: int | None = None
    has_struck: bool = False
    dice: Counts = NO_DICE
    groups: Counts = NO_DICE
    """The groups still on offer, as dice counts."""
    pool: int = 0
    """The pips of the pool, while it is on offer."""
    idle_rounds: int = 0
    """Finished rounds in a row with nothing built."""
    is_over: bool = False

    @classmethod
    def start(cls, board: TourBoard, options: TourOptions) -> "TourState":
        """The opening position, in which the first roll is due."""
        players = len(options.start_rivets)
        none = (0,) * players
        free = (None,) * len(board.bars)
        return cls(board, options, free, options.start_rivets, none, none, none, (False,) * players, none)

    @property
    def players(self) -> int:
        return len(self.rivets)

    @property
    def first_seat(self) -> int:
        """The seat that opens this round."""
        return self.opener(max(self.round, 1))

    def opener(self, round_number: int) -> int:
        """The seat that opens a round, counted from 1."""
        return 0 if self.options.order == "fixed" else (round_number - 1) % len(self.rivets)

    def rivets_kept(self, seat: int, gain: int) -> int:
        """How many of `gain` more rivets the seat has room for under the `rivet_limit`."""
        limit = self.options.rivet_limit
        return gain if limit is None else min(gain, limit - self.rivets[seat])

    @property
    def strikes_left(self) -> tuple[int, ...] | None:
        """The strikes that each seat may still call. None without a `strike_limit`."""
        limit = self.options.strike_limit
        return None if limit is None else tuple(limit - called for called in self.strikes_called)

    def has_strike_left(self, seat: int) -> bool:
        """Whether the `strike_limit`, if any, lets the seat call another strike."""
        return self.strikes_called[seat] != self.options.strike_limit

    def bonus(self, seat: int) -> int:
        """The points of the tokens that a seat holds."""
        return _count_bonuses(self.tokens, self.players)[seat]

    @property
    def scores(self) -> tuple[float, ...]:
        return tuple(
            map(count_points, self.squares, self.rivets, _count_bonuses(self.tokens, len(self.rivets)))
        )

    def chance_outcomes(self) -> list[tuple[str, float]]:
        return list(all_rolls()) if self.is_chance else []

    def sample_chance(self, rng: random.Random) -> str:
        if not self.is_chance:
            raise IllegalMove("no_roll_due")
        return random_roll(rng)

    def legal_moves(self) -> list[str]:
        return self._list_moves(functools.partial(_free_bars, self.board.sizes, self.owners))

    def distinct_moves(self) -> list[str]:
        """Of like bars, only the lowest free ones are offered, so that the tower rises."""
        return self._list_moves(self._lowest_free_bars)

    def _lowest_free_bars(self, bars: int) -> list[tuple[int, str]]:
        free = [[i for i in like if self.owners[i] is None][:2] for like in self.board.like_bars.values()]
        chosen = list(itertools.combinations(sorted(like[0] for like in free if like), bars))
        chosen += [tuple(sorted(like)) for like in free if len(like) == bars == 2]
        return [_spell_bars(self.board.sizes, indexes) for indexes in sorted(chosen)]

    def _list_moves(self, choose_bars: Callable[[int], list[tuple[int, str]]]) -> list[str]:
        if self.to_move is None:
            return []
        moves, takings = self.moves_besides_building(), 2 if self.pool else 1
        return moves[:takings] + self._list_builds(self.rivets[self.to_move], choose_bars) + moves[takings:]

    def moves_besides_building(self) -> list[str]:
        """The rivet, the pool and the strikes that the seat to move may choose."""
        seat, moves = self.to_move or 0, ["rivet", "pool"] if self.pool else ["rivet"]
        if not self.has_struck and self.rivets[seat] >= STRIKE_COST and self.has_strike_left(seat):
            moves += [
                f"strike {rival}" for rival, out in enumerate(self.on_strike) if rival != seat and not out
            ]
        return moves

    def _list_builds(self, rivets: int, choose_bars: Callable[[int], list[tuple[int, str]]]) -> list[str]:
        builds = []
        for bars in (1, 2):
            spare = rivets - RIVETS_PER_BAR * bars
            if spare < 0 or not any(self.groups):
                break
            choices = choose_bars(bars)
            for face, count in enumerate(self.groups, 1):
                if count:
                    low, high = 1 if self.options.spare_dice else count, count + spare // face
                    verb = f"build {face} "
                    builds += [verb + numbers for size, numbers in choices if low <= size <= high]
        return builds

    def play(self, move: str) -> "TourState":
        verb, numbers = notation.parse(move)
        if self.is_over:
            raise IllegalMove("game_over")
        seat = self.to_move
        if seat is None:
            if verb != "roll":
                raise IllegalMove("roll_due")
            return self._roll(count_faces(numbers))._pass_turn(0)
        if verb == "roll":
            raise IllegalMove("no_roll_due")
        if verb == "strike":
            after = self._strike(seat, numbers[0])
            if self.options.sabotage == "extra":
                return after._replace(has_struck=True, tokens=after._checked_tokens())
        elif verb == "build":
            after = self._build(seat, numbers[0], numbers[1:])
        elif verb == "pool":
            after = self._take_pool(seat)
        else:
            after = self._replace(rivets=self._gain(seat, 1))
        return after._pass_turn(self.turns_done + 1)

    def _roll(self, dice: Counts) -> "TourState":
        return self._replace(
            round=self.round + 1,
            rivets=tuple([rivets + (rivets != self.options.rivet_limit) for rivets in self.rivets]),
            dice=dice,
            groups=groups_of(dice),
            pool=count_pips(dice),
        )

    def _take_pool(self, seat: int) -> "TourState":
        if not self.pool:
            raise IllegalMove("pool_taken" if pool_of(self.dice) else "pool_empty")
        return self._replace(rivets=self._gain(seat, self.pool), pool=0)

    def _build(self, seat: int, face: int, numbers: list[int]) -> "TourState":
        if face not in FACES or not groups_of(self.dice)[face - 1]:
            raise IllegalMove("no_group", face=face)
        count = self.groups[face - 1]
        if not count:
            raise IllegalMove("group_taken", face=face)
        if len(numbers) == 2 and numbers[0] >= numbers[1]:
            raise IllegalMove("bars_out_of_order")
        owners, size, horizontals = list(self.owners), 0, 0
        for number in numbers:
            if not 1 <= number <= len(owners):
                raise IllegalMove("no_such_bar", bar=number, bars=len(owners))
            if owners[number - 1] is not None:
                raise IllegalMove("bar_built", bar=number)
            owners[number - 1] = seat
            bar = self.board.bars[number - 1]
            size, horizontals = size + bar.size, horizontals + bar.is_horizontal
        if size < count and not self.options.spare_dice:
            raise IllegalMove("too_many_dice", dice=count, size=size)
        return self._replace(
            rivets=self._pay(seat, build_cost(face, count, len(numbers), size)),
            owners=tuple(owners),
            groups=_add(self.groups, face - 1, -count),
            squares=_add(self.squares, seat, size),
            bars=_add(self.bars, seat, len(numbers)),
            horizontals=_add(self.horizontals, seat, horizontals),
        )

    def _strike(self, seat: int, target: int) -> "TourState":
        if self.has_struck:
            raise IllegalMove("already_struck")
        if not self.has_strike_left(seat):
            raise IllegalMove("no_strike_left", limit=self.options.strike_limit)
        if target >= self.players:
            raise IllegalMove("no_such_seat", seat=target)
        if target == seat:
            raise IllegalMove("strike_self")
        if self.on_strike[target]:
            raise IllegalMove("already_on_strike")
        on_strike = tuple(striking or rival == target for rival, striking in enumerate(self.on_strike))
        called = _add(self.strikes_called, seat, 1)
        return self._replace(rivets=self._pay(seat, STRIKE_COST), on_strike=on_strike, strikes_called=called)

    def _gain(self, seat: int, gain: int) -> tuple[int, ...]:
        return _add(self.rivets, seat, self.rivets_kept(seat, gain))

    def _pay(self, seat: int, cost: int) -> tuple[int, ...]:
        if cost > self.rivets[seat]:
            raise IllegalMove("not_enough_rivets", cost=cost, rivets=self.rivets[seat])
        return _add(self.rivets, seat, -cost)

    def _checked_tokens(self) -> tuple[int | None, ...]:
        return tuple(map(next_holder, TOKENS, self.tokens, (self.bars, self.horizontals, self.rivets)))

    def _pass_turn(self, turns_done: int) -> "TourState":
        """Check the tokens, skip whoever is on strike, and close the round after its last turn."""
        on_strike, players = list(self.on_strike), len(self.rivets)
        to_move = None
        while turns_done < players and to_move is None:
            seat = (self.opener(self.round) + turns_done) % players
            if on_strike[seat]:
                on_strike[seat] = False
                turns_done += 1
            else:
                to_move = seat
        idle_rounds, is_over = self.idle_rounds, False
        if to_move is None:
            idle_rounds = idle_rounds + 1 if self.groups == groups_of(self.dice) else 0
            is_over = None not in self.owners or idle_rounds >= IDLE_ROUNDS_TO_END
        return self._replace(
            tokens=self._checked_tokens(),
            on_strike=tuple(on_strike),
            turns_done=turns_done,
            to_move=to_move,
            has_struck=False,
            idle_rounds=idle_rounds,
            is_over=is_over,
        )


@functools.cache
def _count_bonuses(holders: tuple[int | None, ...], players: int) -> tuple[int, ...]:
    held = list(zip(TOKENS, holders, strict=True))
    return tuple(sum(token.worth for token, holder in held if holder == seat) for seat in range(players))


def _add(counts: tuple[int, ...], index: int, amount: int) -> tuple[int, ...]:
    changed = list(counts)
    changed[index] += amount
    return tuple(changed)


@functools.lru_cache(maxsize=32)
def _free_bars(sizes: tuple[int, ...], owners: tuple[int | None, ...], bars: int) -> list[tuple[int, str]]:
    """Each way to choose that many free bars, as (total size, numbers in notation)."""
    built = sum(1 << index for index, owner in enumerate(owners) if owner is not None)
    return [choice for mask, choice in _all_bars(sizes, bars) if not mask & built]


@functools.lru_cache(maxsize=32)
def _all_bars(sizes: tuple[int, ...], bars: int) -> list[tuple[int, tuple[int, str]]]:
    """The same on an empty tower, each with a bit set for each of its bars."""
    return [
        (sum(1 << i for i in chosen), _spell_bars(sizes, chosen))
        for chosen in itertools.combinations(range(len(sizes)), bars)
    ]


def _spell_bars(sizes: tuple[int, ...], indexes: tuple[int, ...]) -> tuple[int, str]:
    return sum(sizes[i] for i in indexes), " ".join(str(i + 1) for i in indexes)
