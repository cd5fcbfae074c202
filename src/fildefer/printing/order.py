"""What to print. Light enough for the web process, which leaves the printing to a worker."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from fildefer.core.errors import BadInput, excerpt
from fildefer.core.fields import read_options
from fildefer.core.game import Board, Json, Preset, State
from fildefer.registry import game_named

PAPERS_MM = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
DEFAULT_CARDS, MOST_CARDS = 4, 48
DEFAULT_PUZZLES, MOST_PUZZLES = 8, 24


@dataclass(frozen=True)
class Order:
    """`cards` counts Tour's player cards, and `puzzles` PIN's puzzles. `options` are the rules chosen."""

    game: str
    board: Board
    paper: str = "a4"
    language: str = "en"
    ink_saving: bool = False
    cards: int = DEFAULT_CARDS
    puzzles: int = DEFAULT_PUZZLES
    options: Json = field(default_factory=dict)
    has_fair_start: bool = False

    def __post_init__(self) -> None:
        game_named(self.game).require("kit")
        if self.paper not in PAPERS_MM:
            raise BadInput("print_paper", paper=excerpt(self.paper))
        if not 1 <= self.cards <= MOST_CARDS:
            raise BadInput("print_cards", asked=excerpt(self.cards), most=MOST_CARDS)
        if not 0 <= self.puzzles <= MOST_PUZZLES:
            raise BadInput("print_puzzles", asked=excerpt(self.puzzles), most=MOST_PUZZLES)
        self.start()
        if self.has_fair_start and not self.fair_starts():
            raise BadInput("print_fair_start")

    def with_rules(
        self, preset: str | None, settings: Sequence[str], is_fair: bool | None, flag: str
    ) -> "Order":
        """This order with a preset's options, then the `K=V` settings typed after `flag`.

        Unless `is_fair` says, the fair start is printed when the options are those of a preset that includes
        it, the board has one, and no amounts are given for the seats.
        """
        game = game_named(self.game)
        order = replace(
            self, options=(game.preset(preset).options if preset else {}) | read_options(settings, flag)
        )
        if is_fair is None:
            within = order.preset
            has_amounts = any(name in order.options for name in game.seat_options)
            is_fair = bool(within and within.is_fair and order.fair_starts() and not has_amounts)
        return replace(order, has_fair_start=is_fair)

    @property
    def preset(self) -> Preset | None:
        """The way to play, of which the options may be a variant."""
        return game_named(self.game).preset_within(self.options)

    @property
    def has_house_rules(self) -> bool:
        """Whether any option differs from those of the way to play."""
        game = game_named(self.game)
        usual = game.start(self.start().players, self.preset.options if self.preset else {}, self.board)
        return game.all_options(self.start()) != game.all_options(usual)

    @property
    def file_name(self) -> str:
        """Such as `fildefer-tour-fr-a4.pdf`, or `fildefer-pin-en-letter-ink-saving-quick.pdf`."""
        words = ["fildefer", self.game, self.language, self.paper, *["ink-saving"] * self.ink_saving]
        if self.preset and self.preset.options:
            words.append(self.preset.name)
        return "-".join([*words, *["house-rules"] * self.has_house_rules]) + ".pdf"

    def start(self) -> State:
        """A game under the chosen rules. An option with a value for each seat sets the number of players."""
        game = game_named(self.game)
        lists = [
            value for name in game.seat_options if isinstance(value := self.options.get(name), list | tuple)
        ]
        start: State = game.start(len(lists[0]) if lists else game.player_counts[0], self.options, self.board)
        return start

    def fair_starts(self) -> dict[int, Json]:
        """By number of players, the options that even out the seats. Empty if this board has none."""
        game = game_named(self.game)
        by_players = {count: game.fair_start(count, self.options, self.board) for count in game.player_counts}
        return {count: fair for count, fair in by_players.items() if fair}
