"""The rules of a match of PIN, and its options."""

import random
from dataclasses import asdict, dataclass

from fildefer.core.errors import IllegalMove
from fildefer.core.fields import Field
from fildefer.core.game import Json, State, without_defaults
from fildefer.pin import notation
from fildefer.pin.board import PinBoard
from fildefer.pin.layout import Layout
from fildefer.pin.notation import SIDE_LETTERS
from fildefer.pin.thread import PLANT_RULES, Thread, name_holes

_PHASE_OF_VERB = {"place": "place", "anchor": "anchor", "wind": "thread", "plant": "thread", "drop": "thread"}


MAX_ROUNDS = 20
# Left out of records while at this default, so that a release without it still reads such a game.
_LATER_OPTIONS: Json = {"placing": "turns"}


@dataclass(frozen=True)
class PinOptions:
    rounds: int
    challenge: bool
    plant: str
    placing: str = "turns"

    @classmethod
    def from_field(cls, data: Field) -> "PinOptions":
        """Checked options, with the defaults filled in."""
        data.only(tuple(cls.__dataclass_fields__), "unknown_option")
        rounds = data.get("rounds", 2).integer(2, MAX_ROUNDS)
        if rounds % 2:
            raise data["rounds"].refuse("odd_rounds", value=rounds)
        return cls(
            rounds=rounds,
            challenge=data.get("challenge", False).choice((False, True)),
            plant=data.get("plant", "anywhere").choice(PLANT_RULES),
            placing=data.get("placing", "turns").choice(("turns", "dealt")),
        )

    def in_full(self) -> Json:
        """Every option, even those that a record leaves out."""
        return asdict(self)

    def to_data(self) -> Json:
        """The options as a record holds them."""
        return without_defaults(self.in_full(), _LATER_OPTIONS)


@dataclass(frozen=True)
class FinalString:
    """What a seat threaded. `string` is None if it was dropped."""

    seat: int
    string: str | None = None
    score: int = 0
    linked: tuple[str, ...] = ()
    length_mm: float = 0.0


@dataclass(frozen=True)
class Round:
    setter: int
    layout: Layout
    strings: tuple[FinalString, ...]


@dataclass(frozen=True)
class PinState(State):
    board: PinBoard
    options: PinOptions
    layout: Layout
    round: int = 0
    """From 0. Once the match is over, this, `layout` and `strings` still show the last round."""
    to_move: int | None = 0
    thread: Thread | None = None
    strings: tuple[FinalString, ...] = ()
    """The strings of this round that are final."""
    finished: tuple[Round, ...] = ()
    is_over: bool = False

    @classmethod
    def start(cls, board: PinBoard, options: PinOptions) -> "PinState":
        """The opening position."""
        return cls(board, options, Layout(board), to_move=_placer(options, 0))

    @property
    def setter(self) -> int:
        """The seat that places first and anchors in this round."""
        return self.round % 2

    @property
    def tray(self) -> tuple[tuple[int, int], ...]:
        """(value, pegs left) for each colour."""
        left = {kind.value: kind.count for kind in self.board.pegs}
        for _, value in self.layout.pegs:
            left[value] -= 1
        return tuple(sorted(left.items()))

    @property
    def phase(self) -> str:
        """One of "place", "anchor", "thread" and "over"."""
        if self.is_over:
            return "over"
        if self.thread is not None:
            return "thread"
        return "place" if len(self.layout.pegs) < sum([kind.count for kind in self.board.pegs]) else "anchor"

    @property
    def string(self) -> str | None:
        """The string so far, as in `a1 b2L`. None unless threading."""
        if self.thread is None:
            return None
        return " ".join([self.board.hole_name(self.thread.anchor), *self.thread.wound])

    @property
    def string_left_mm(self) -> float | None:
        """What is left on reaching the last peg, before turning round it. None unless threading."""
        return None if self.thread is None else max(self.board.string_mm - self.thread.length_mm, 0.0)

    @property
    def linked(self) -> tuple[str, ...]:
        """The holes of the pegs linked so far. A peg is linked as the string leaves it, if it has turned."""
        return name_holes(self.board, self.thread.linked) if self.thread else ()

    @property
    def scores(self) -> tuple[int, ...]:
        scores = [0, 0]
        for strings in (*[past.strings for past in self.finished], () if self.is_over else self.strings):
            for string in strings:
                scores[string.seat] += string.score
        return tuple(scores)

    def chance_outcomes(self) -> list[tuple[str, float]]:
        deals = self._placings([self._highest_left()]) if self.is_chance else []
        return [(deal, 1 / len(deals)) for deal in deals]

    def sample_chance(self, rng: random.Random) -> str:
        if not self.is_chance:
            raise IllegalMove("no_deal_due")
        return rng.choice(self._placings([self._highest_left()]))

    def _highest_left(self) -> int:
        return max(value for value, left in self.tray if left)

    def legal_moves(self) -> list[str]:
        board, name = self.board, self.board.hole_name
        if self.to_move is None:
            return []
        if self.thread is not None:
            return [
                *(f"wind {name(hole)}{SIDE_LETTERS[side]}" for hole, side in self.thread.legal_winds()),
                *(f"plant {name(hole)}" for hole in self.thread.legal_plants(self.options.plant)),
                "drop",
            ]
        if self.phase == "anchor":
            return [f"anchor {name(corner)}" for corner in board.corners]
        return self._placings([value for value, left in self.tray if left])

    def _placings(self, values: list[int]) -> list[str]:
        taken = {*self.layout.values, *self.board.corners}
        free = [self.board.hole_name(hole) for hole in self.board.holes if hole not in taken]
        return [f"place {value} {hole}" for value in values for hole in free]

    def play(self, move: str) -> "PinState":
        verb, name, value, side = notation.parse(move)
        if self.is_over:
            raise IllegalMove("game_over")
        if _PHASE_OF_VERB[verb] != self.phase:
            raise IllegalMove(f"{self.phase}_due")
        seat = self.to_move
        if seat is None or verb == "place":
            return self._place(value, self.board.hole(name))
        if verb == "drop":
            return self._close_string(FinalString(seat))
        hole = self.board.hole(name)
        if self.thread is None:
            return self._anchor(hole)
        if verb == "wind":
            return self._replace(thread=self.thread.wind(hole, side))
        done = self.thread.plant(hole, self.options.plant)
        return self._close_string(FinalString(seat, done.string, done.score, done.linked, done.length_mm))

    def _place(self, value: int, hole: int) -> "PinState":
        tray = dict(self.tray)
        if not tray.get(value):
            raise IllegalMove("no_peg_left", value=value)
        if self.is_chance and value != self._highest_left():
            raise IllegalMove("deal_not_highest", value=value, highest=self._highest_left())
        if hole in self.board.corners:
            raise IllegalMove("peg_in_corner", hole=self.board.hole_name(hole))
        if hole in self.layout.values:
            raise IllegalMove("hole_taken", hole=self.board.hole_name(hole))
        following = None if self.to_move is None else 1 - self.to_move
        to_move = self.setter if sum(tray.values()) == 1 else following
        return self._replace(layout=self.layout.with_peg(hole, value), to_move=to_move)

    def _anchor(self, hole: int) -> "PinState":
        if hole not in self.board.corners:
            raise IllegalMove("anchor_not_corner", hole=self.board.hole_name(hole))
        layout = self.layout.with_anchor(hole)
        return self._replace(layout=layout, thread=Thread(layout, hole), to_move=1 - self.setter)

    def _close_string(self, string: FinalString) -> "PinState":
        assert self.thread is not None
        strings = (*self.strings, string)
        if self.options.challenge and len(strings) == 1:
            thread = Thread(self.layout, self.thread.anchor)
            return self._replace(strings=strings, thread=thread, to_move=self.setter)
        finished = (*self.finished, Round(self.setter, self.layout, strings))
        if len(finished) == self.options.rounds:
            return self._replace(strings=strings, finished=finished, thread=None, to_move=None, is_over=True)
        empty, placer = Layout(self.board), _placer(self.options, 1 - self.setter)
        return PinState(self.board, self.options, empty, self.round + 1, placer, finished=finished)


def _placer(options: PinOptions, setter: int) -> int | None:
    """Who places a round's first peg: the setter, or chance."""
    return None if options.placing == "dealt" else setter
