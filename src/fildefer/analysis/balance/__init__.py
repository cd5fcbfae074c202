"""`fildefer balance`: many games between bots, boiled down to figures.

`playing` turns series of games into a `tally`, from which `report` reads figures and findings. `wording`
puts those in words, for a terminal and for the `page`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Protocol, TypeVar, runtime_checkable

if TYPE_CHECKING:
    from fildefer.analysis.balance.playing import Defaults, Series
    from fildefer.analysis.balance.report import Check, Figure, Section, VariantResult
    from fildefer.analysis.balance.tally import Tally
    from fildefer.analysis.balance.wording import Wording
    from fildefer.core.game import Json
    from fildefer.core.markup import Markup
    from fildefer.record import Record

S = TypeVar("S", contravariant=True)
B = TypeVar("B", contravariant=True)


class Balance(Protocol[S, B]):
    """What a game hands over to be measured."""

    DEFAULTS: Defaults
    SECTIONS: Sequence[Section]
    HEADLINES: Sequence[str]
    """The names of the page's top figures."""

    def tally_records(self, series: Series, first: int, records: Sequence[Record]) -> Tally: ...

    def figures(self, start: S, tally: Tally) -> Iterator[Figure]: ...

    def checks(self, start: S) -> Iterator[Check]:
        """What a designer would worry about in this game, the weightiest first."""

    def subject(self, words: Wording, figure: Figure) -> str:
        """The name of the token, peg or the like that a figure is of."""

    def draw_map(self, words: Wording, title: str, result: VariantResult, board: B, name: str) -> Markup: ...


@runtime_checkable
class TextMaps(Protocol[B]):
    """For a game with a section that has no table."""

    def text_map(self, words: Wording, result: VariantResult, board: B, name: str) -> str: ...


@runtime_checkable
class KernelPlay(Protocol):
    """For a game with `Defaults.kernel_bots`."""

    def play_in_kernel(
        self, series: Series, numbers: range, keep_moves: bool
    ) -> tuple[Tally, list[list[str]]]: ...


@runtime_checkable
class FairStarts(Protocol):
    """For a game with options that even out the seats."""

    FAIR_START_BOT: str

    def find_fair_start(self, series: Series, play: Callable[[Series, float], Tally]) -> Json: ...
