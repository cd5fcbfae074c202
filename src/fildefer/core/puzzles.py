"""What a class needs of a game's puzzles, to set them as a race or as homework."""

from typing import NamedTuple, Protocol

from fildefer.core.game import Json
from fildefer.core.slices import Sliced


class Posed(NamedTuple):
    """`picture` is the whole puzzle as text. A score of `goal` is a fair try, and `answer` scores `best`."""

    picture: str
    goal: int
    best: int
    answer: str


class GamePuzzles(Protocol):
    def pose(self, seed: str, size: int) -> Sliced[Posed]:
        """A puzzle that is the same for the same seed, and whose answer no page gives away."""

    def draw(self, picture: str) -> Json:
        """The puzzle as the game's pages take it."""

    def judge(self, picture: str, answer: str) -> tuple[str, int]:
        """The answer's one spelling, and its score. Refuses one that breaks a rule."""
