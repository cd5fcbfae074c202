"""What to print. Light enough for the web process, which leaves the printing to a worker."""

from dataclasses import dataclass

from fildefer.errors import BadInput, excerpt
from fildefer.game import Board
from fildefer.offers import require
from fildefer.registry import game_named

PAPERS_MM = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
DEFAULT_CARDS, MOST_CARDS = 4, 48
DEFAULT_PUZZLES, MOST_PUZZLES = 8, 24


@dataclass(frozen=True)
class Order:
    """`cards` counts Tour's player cards, and `puzzles` PIN's puzzles."""

    game: str
    board: Board
    paper: str = "a4"
    language: str = "en"
    ink_saving: bool = False
    cards: int = DEFAULT_CARDS
    puzzles: int = DEFAULT_PUZZLES

    def __post_init__(self) -> None:
        require(game_named(self.game), "kit")
        if self.paper not in PAPERS_MM:
            raise BadInput("print_paper", paper=excerpt(self.paper))
        if not 1 <= self.cards <= MOST_CARDS:
            raise BadInput("print_cards", asked=excerpt(self.cards), most=MOST_CARDS)
        if not 0 <= self.puzzles <= MOST_PUZZLES:
            raise BadInput("print_puzzles", asked=excerpt(self.puzzles), most=MOST_PUZZLES)
