"""What answers add up to: for one pupil, and word by word for a class."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypedDict

from fildefer.french import glossary
from fildefer.french.practice import Answer
from fildefer.french.word_lists import Item, read_key


class TallyData(TypedDict):
    sentences: int
    marked: int
    right: int
    missed: list[tuple[str, int]]


class HardWord(TypedDict):
    """The word with this key was missed `misses` times, by `pupils` pupils in all."""

    word: str
    misses: int
    pupils: int


class UnsureAnswer(TypedDict):
    """What a pupil typed that we could not judge, and our own sentence."""

    at: int
    typed: str
    model: str


@dataclass
class Tally:
    """`sentences` counts all answers. Those read aloud and those that we were unsure of are not `marked`."""

    sentences: int = 0
    marked: int = 0
    right: int = 0
    missed: Counter[str] = field(default_factory=Counter)

    def add(self, is_right: bool | None, missed: Iterable[str], count: int = 1) -> None:
        """Count `count` answers that are alike. A key that names no word is skipped."""
        self.sentences += count
        self.marked += 0 if is_right is None else count
        self.right += count if is_right else 0
        for word in filter(find_word, missed):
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

    def to_data(self) -> TallyData:
        return {"sentences": self.sentences, "marked": self.marked, "right": self.right, "missed": self.words}


def find_word(key: str) -> Item | None:
    """A word of the games or of a teacher's list, with its meaning."""
    entry = glossary.entry(key)
    return Item(entry.french, entry.english) if entry else read_key(key)


def count_answers(answers: Iterable[Answer]) -> Tally:
    tally = Tally()
    for answer in answers:
        tally.add(answer.is_right, answer.missed)
    return tally


def list_unsure(answers: Iterable[Answer]) -> list[UnsureAnswer]:
    return [
        {"at": each.at, "typed": each.given, "model": each.model}
        for each in answers
        if each.verdict == "unsure"
    ]


def list_hardest_words(tallies: Iterable[Tally]) -> list[HardWord]:
    """From one tally for each pupil. The word that most pupils missed comes first."""
    misses: Counter[str] = Counter()
    pupils: Counter[str] = Counter()
    for tally in tallies:
        misses.update(tally.missed)
        pupils.update(tally.missed.keys())
    ranked = sorted(misses, key=lambda word: (-pupils[word], -misses[word], word))
    return [{"word": word, "misses": misses[word], "pupils": pupils[word]} for word in ranked]
