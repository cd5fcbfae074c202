"""What a teacher sets, and what is kept of pupils' answers."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, Self, TypedDict, cast, get_args

from fildefer.core.fields import Field
from fildefer.core.game import Json
from fildefer.french import Step, Topic, Verdict
from fildefer.french.word_lists import WordList, WordListData

MAX_PER_MOVE = 5
MAX_GOAL = 100
# A missed word comes back until it has been given rightly so many times.
RIGHT_ANSWERS_TO_CLEAR = 2
MAX_DUE = 100
USUAL_IN_A_CLASS = {"step": "choose"}

Source = Literal[Topic, "list"]
# A word is asked in one direction or the other.
Asked = Literal[Topic, "to_french", "from_french"]
StepOrNone = Literal[Step, "none"]
Direction = Literal["to_french", "from_french", "both"]
# By word key, how many more right answers it needs. The word missed longest ago is first.
Due = dict[str, int]


class FrenchData(TypedDict):
    source: Source
    step: StepOrNone
    per_move: int
    goal: int
    words: WordListData | None
    direction: Direction


@dataclass(frozen=True)
class French:
    """The French of a table, a class or a homework.

    `per_move` questions come before each move. With a `goal`, more are asked, mostly while a pupil waits,
    until each has given that many answers in the game. `words` and `direction` are for the source "list".
    """

    source: Source = "move"
    step: StepOrNone = "none"
    per_move: int = 1
    goal: int = 0
    words: WordList | None = None
    direction: Direction = "to_french"

    @classmethod
    def from_data(cls, data: Any, known: Iterable[WordList | None] = ()) -> Self:
        """Checked. A list that comes without its items is looked for among those `known`."""
        root = Field(data)
        source = root.get("source", "move").choice(get_args(Source))
        words = None
        if source == "list":
            asked = root["words"]
            held = (each for each in known if each and each.id == asked["id"].value)
            words = (None if asked["items"].value else next(held, None)) or WordList.from_field(asked)
        return cls(
            source,
            root.get("step", "none").choice(get_args(StepOrNone)),
            root.get("per_move", 1).integer(1, MAX_PER_MOVE),
            root.get("goal", 0).integer(0, MAX_GOAL),
            words,
            root.get("direction", "to_french").choice(get_args(Direction)),
        )

    def show(self) -> FrenchData:
        """A view goes without a list's items, which would be sent at every change."""
        return self.to_data(has_items=False)

    def to_data(self, has_items: bool = True) -> FrenchData:
        return cast(FrenchData, vars(self) | {"words": self.words and self.words.to_data(has_items)})


@dataclass(frozen=True)
class Ask:
    """All that is needed to pose a question again, given its game.

    It is about the position after `ply` moves. `turn` is the move that waits for it, if any. `focus` is the
    key of the word that is asked for or, for a sentence, of one that it should test.
    """

    topic: Asked
    step: Step
    ply: int
    seed: int
    turn: tuple[str, ...] = ()
    focus: str = ""


@dataclass(frozen=True)
class Answer:
    """A person's first try at one question. Reading aloud has no `verdict`.

    `met` has the words due that it gave rightly. `given` is what was chosen or built; what was typed is kept
    only if we were unsure of it. `model` is our own sentence, kept beside one that was not right.
    """

    person: str
    at: int
    ask: Ask
    verdict: Verdict | None = None
    missed: tuple[str, ...] = ()
    met: tuple[str, ...] = ()
    given: str = ""
    model: str = ""

    @property
    def is_right(self) -> bool | None:
        return None if self.verdict in (None, "unsure") else self.verdict == "right"

    def to_data(self) -> Json:
        """Flat, and without the fields that are empty."""
        fields = vars(self) | vars(self.ask) | {"ask": None}
        return {name: value for name, value in fields.items() if value or value == 0}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """From what `to_data` gave."""
        turn, missed, met = (tuple(map(str, data.get(name, ()))) for name in ("turn", "missed", "met"))
        focus, given, model = (str(data.get(name, "")) for name in ("focus", "given", "model"))
        ask = Ask(data["topic"], data["step"], int(data["ply"]), int(data["seed"]), turn, focus)
        return cls(str(data["person"]), int(data["at"]), ask, data.get("verdict"), missed, met, given, model)


def make_older_answer(
    person: str, at: float, step: Step, is_right: bool | None, missed: Iterable[str], ply: int = 0
) -> Answer:
    """From what release 1.0 kept: one sentence for a move, which is not known."""
    verdict: Verdict | None = None if is_right is None or step == "read" else "right" if is_right else "wrong"
    missed = tuple(dict.fromkeys(missed)) if verdict else ()
    return Answer(person, int(at), Ask("move", step, ply, 0, ("",)), verdict, missed)


def update_due(due: Mapping[str, int], answers: Iterable[Answer]) -> Due:
    """The words that are due after these answers."""
    left = dict(due)
    for answer in answers:
        for word in answer.met:
            left[word] = left.get(word, 0) - 1
        for word in answer.missed:
            left.pop(word, None)
            left[word] = RIGHT_ANSWERS_TO_CLEAR
    return dict([(word, times) for word, times in left.items() if times > 0][-MAX_DUE:])


class PracticeView(TypedDict):
    """`steps` is by person, and `answered` has the persons who have a report."""

    french: FrenchData
    steps: Mapping[str, StepOrNone]
    answered: list[str]


@dataclass(frozen=True)
class Practice:
    """The French at a table outside a class. `steps` has those who chose their own, by person."""

    french: French = French()
    steps: Mapping[str, StepOrNone] = field(default_factory=dict)
    # When either of those was last changed.
    changed_at: float = 0
    answers: tuple[Answer, ...] = ()

    def get_french(self, person: str | None) -> French:
        return replace(self.french, step=self.steps.get(person or "", self.french.step))

    def begin_again(self) -> Self:
        """For the same people's next game."""
        return replace(self, answers=())

    def show(self) -> PracticeView:
        answered = list(dict.fromkeys(answer.person for answer in self.answers))
        return {"french": self.french.show(), "steps": self.steps, "answered": answered}

    def to_data(self) -> Json:
        answers = [answer.to_data() for answer in self.answers]
        return vars(self) | {"french": self.french.to_data(), "answers": answers}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        answers = tuple(map(Answer.from_data, data["answers"]))
        return cls(French.from_data(data["french"]), dict(data["steps"]), float(data["changed_at"]), answers)


def merge(one: Practice | None, other: Practice | None) -> Practice | None:
    """Of two copies of a game, the later settings and all the answers. Their order does not matter."""
    if not (one and other):
        return one or other
    later = max(one, other, key=lambda each: (each.changed_at, repr(each.french), sorted(each.steps.items())))
    firsts: dict[tuple[str, int, int], Answer] = {}
    for answer in sorted(
        {*one.answers, *other.answers}, key=lambda each: (each.at, json.dumps(asdict(each)))
    ):
        firsts.setdefault((answer.person, answer.ask.ply, answer.ask.seed), answer)
    return replace(later, answers=tuple(firsts.values()))
