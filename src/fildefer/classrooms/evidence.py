"""The sentences that pupils give, and their counts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from fildefer import text
from fildefer.classrooms.classroom import Step
from fildefer.core.game import Json


@dataclass(frozen=True)
class Answer:
    """A pupil's first try at the sentence for one move."""

    table_id: str
    ply: int
    seat: int
    step: Step
    is_right: bool | None
    missed: tuple[str, ...] = ()


@dataclass
class Tally:
    """Of `sentences`, `marked` were not merely read aloud, and `right` of those were right first time."""

    sentences: int = 0
    marked: int = 0
    right: int = 0
    missed: Counter[str] = field(default_factory=Counter)

    def add(self, is_right: bool | None, missed: Iterable[str], count: int) -> None:
        """Count `count` answers that are alike."""
        self.sentences += count
        self.marked += 0 if is_right is None else count
        self.right += count if is_right else 0
        for word in missed:
            self.missed[word] += count

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.sentences + other.sentences,
            self.marked + other.marked,
            self.right + other.right,
            self.missed + other.missed,
        )

    @property
    def words(self) -> list[tuple[str, int]]:
        """Each word missed and how often, the most missed first."""
        return sorted(self.missed.items(), key=lambda pair: (-pair[1], pair[0]))

    def to_data(self) -> Json:
        return {"sentences": self.sentences, "marked": self.marked, "right": self.right, "missed": self.words}


@dataclass(frozen=True)
class HardWord:
    """`word` is a key of the catalogue, missed `misses` times by `pupils` pupils in all."""

    word: str
    misses: int
    pupils: int


def known_words(keys: Iterable[str]) -> list[str]:
    """Only the catalogue's words reach the teacher: no text of a pupil's own, and no key that is damaged."""
    return sorted(
        {key for key in keys if key.startswith(("glossary.", "word.")) and key in text.catalogue("fr")}
    )


def hardest_words(tallies: Iterable[Tally]) -> list[HardWord]:
    """From one tally for each pupil. The word that most pupils missed comes first."""
    misses: Counter[str] = Counter()
    pupils: Counter[str] = Counter()
    for tally in tallies:
        misses.update(tally.missed)
        pupils.update(tally.missed.keys())
    found = (HardWord(word, misses[word], pupils[word]) for word in misses)
    return sorted(found, key=lambda each: (-each.pupils, -each.misses, each.word))
