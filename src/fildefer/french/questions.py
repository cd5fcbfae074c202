"""A question at each step, made from a position and a seed, and the marking of its answer."""

import random
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypedDict, get_args

from fildefer import text
from fildefer.french import Step, Topic, numbers
from fildefer.french.lexicon import Lexicon, Word, fold
from fildefer.french.marking import Marked
from fildefer.french.sentences import Grammar, Part, Picture, Sentence, Term
from fildefer.french.topics import Figure, Moment, Subject, choose_subject

__all__ = ["STEPS", "TOPICS", "Moment", "Question", "Step", "Topic", "ask", "is_due", "mark_answer"]

STEPS: tuple[Step, ...] = get_args(Step)
TOPICS: tuple[Topic, ...] = get_args(Topic)

_MOST_SINGLE_WORD_TILES = 8  # A longer sentence is built from phrases, so that its tiles fit a phone.
_SLIPS = 2
_TESTED_KINDS = {"numbers": "number", "past": "verb", "compare": "degree"}
_OPPOSITES = ("en haut/en bas", "à gauche/à droite", "plus/moins/autant")


class ChoicePart(TypedDict):
    """Some text of a choice. What differs between the choices stands out."""

    text: str
    varies: bool


class Choice(TypedDict):
    """`text` is the answer to send. A picture stands for the parts, which then label it."""

    text: str
    parts: list[ChoicePart]
    picture: Picture | None


class QuestionData(TypedDict):
    """All that a page shows before the answer."""

    topic: Topic
    step: Step
    instruction: str
    cue: str
    meaning: str
    facts: list[Figure]
    picture: Picture | None
    sentence: list[Part]
    spoken: str
    choices: list[Choice]
    tiles: list[str]


@dataclass(frozen=True)
class Question:
    topic: Topic
    step: Step
    model: Sentence
    subject: Subject
    choices: Sequence[Choice] = ()
    tiles: Sequence[str] = ()
    heard: str = ""
    """At the Listen step, the text of the right choice."""

    def to_data(self, lang: str) -> QuestionData:
        subject, is_shown = self.subject, self.step != "listen"
        instruction = subject.instruction if is_shown else f"listen.{self.topic}"
        figures: list[Figure] = [
            each | {"label": text.say(lang, f"french.shown.{each['label']}")} for each in subject.figures
        ]
        return {
            "topic": self.topic,
            "step": self.step,
            "instruction": text.say(lang, f"french.ask.{instruction}", name=subject.name),
            "cue": subject.cue if is_shown else "",
            # The English of a comparison would leave nothing to compare.
            "meaning": self.model.english if is_shown and self.topic != "compare" else "",
            "facts": figures if is_shown else [],
            "picture": subject.picture if is_shown else None,
            "sentence": self.model.to_data() if self.step == "read" else [],
            "spoken": "" if is_shown else self.model.text,
            "choices": list(self.choices),
            "tiles": list(self.tiles),
        }


def is_due(moment: Moment, has_due_word: bool = False) -> bool:
    """Whether the move about to be played is worth a sentence. Most of PIN's placings are not."""
    state = moment.states[-1]
    return Grammar(state, moment.names).part.is_due(state, has_due_word)


def ask(moment: Moment, topic: Topic, step: Step, seed: str, due: Sequence[str] = ()) -> Question | None:
    """The same question for the same arguments, or None if there is nothing to ask.

    `due` holds the keys of words lately missed, which the sentence and its wrong choices then favour.
    """
    rng = random.Random(f"{topic} {seed}")
    grammar = Grammar(moment.states[-1], moment.names)
    subject = choose_subject(topic, moment, grammar, rng)
    if subject is None:
        return None
    models = rng.sample(subject.models, len(subject.models))
    question = Question(
        topic, step, max(models, key=lambda model: bool(set(model.words) & set(due))), subject
    )
    if step == "listen":
        return _add_listening(question, rng)
    if step == "choose":
        return replace(question, choices=_make_choices(question, rng, due))
    return replace(question, tiles=_make_tiles(question, rng, due)) if step == "build" else question


def mark_answer(question: Question, answer: str) -> Marked:
    """Mark what was typed, the tiles joined by spaces, or the text of a choice."""
    if question.step == "listen":
        return Marked("right") if answer == question.heard else Marked("wrong", "misheard")
    if _squeeze(answer) == _squeeze(question.model.text):
        return Marked("right")  # Whatever the players' names are made of.
    marker = question.subject.marker
    marked = marker.mark(answer)
    if marked.verdict == "unsure" and question.step != "type":
        return Marked("wrong", "tiles" if question.step == "build" else "choice")
    # A pupil cannot miss a word that they neither wrote nor were shown.
    values = (
        int(term.word.value) for term in question.model.terms if term.word and term.word.kind == "number"
    )
    shown = {f"word.number.{part}" for value in values for part in numbers.split(value)}
    return marked if marked.code != "number" or set(marked.missed) <= shown else replace(marked, missed=())


def _squeeze(sentence: str) -> list[str]:
    return "".join(letter if letter.isalnum() else " " for letter in sentence.lower()).split()


def _add_listening(question: Question, rng: random.Random) -> Question | None:
    heard = question.subject.listen()
    if heard is None:
        return None
    options = rng.sample(heard.options, len(heard.options))
    choices: list[Choice] = [
        {"text": str(number), "parts": [{"text": label, "varies": False}], "picture": picture}
        for number, (label, picture) in enumerate(options, 1)
    ]
    return replace(
        question, model=heard.sentence, choices=choices, heard=str(options.index(heard.options[0]) + 1)
    )


def _list_slips(word: Word, lexicon: Lexicon) -> list[str]:
    """What learners write in a word's place."""
    if word.kind == "number":
        other_gender = numbers.spell(int(word.value), "m" if word.gender == "f" else "f")
        alike = numbers.confused_with(int(word.value)) if word.value > 1 else []
        return [other_gender, *(numbers.spell(value, word.gender or "m") for value in alike)]
    if word.kind == "determiner":
        words = (each for (kind, _), forms in lexicon.forms.items() if kind == word.kind for each in forms)
        return [
            w.text for w in words if w.senses == word.senses and w.text[0] == word.text[0] and w.text != "l'"
        ][:3]
    forms = lexicon.forms[word.kind, word.lemma]
    if word.kind == "verb":
        is_usual = {("present", "s"), ("infinitive", "")} | (
            {("participle", "s")} if word.tense != "present" else set()
        )
        forms = [form for form in forms if (form.tense, form.number) in is_usual and form.gender != "f"]
    opposites = (other for group in _OPPOSITES if word.text in group.split("/") for other in group.split("/"))
    return [*(form.text for form in forms), *opposites]


def _write(terms: Sequence[Term], slips: dict[int, str]) -> list[Term]:
    return [term._replace(text=slips.get(at, term.text)) for at, term in enumerate(terms)]


def _is_wrong(question: Question, slips: dict[int, str]) -> bool:
    sentence = Sentence(tuple(_write(question.model.terms, slips)), "")
    marked = question.subject.marker.mark(sentence.text)
    return marked.verdict == "wrong"


def _find_slips(question: Question, rng: random.Random, due: Sequence[str]) -> Iterator[dict[int, str]]:
    """Changes to one term that the marker calls wrong. Each term gives one before any gives two."""
    terms, lexicon = question.model.terms, question.subject.marker.lexicon

    def list_wrong(at: int) -> Iterator[dict[int, str]]:
        word = terms[at].word
        others = sorted(set(_list_slips(word, lexicon)) - {word.text.lower()}) if word else []
        is_elided = at > 0 and not terms[at - 1].after
        for other in rng.sample(others, len(others)):
            slip = {at: other.capitalize() if terms[at].text.istitle() else other}
            if (not is_elided or fold(other)[0] in "aeiou") and _is_wrong(question, slip):
                yield slip

    def rank(at: int) -> tuple[bool, bool, float]:
        word, key = terms[at].word, terms[at].key or terms[min(at + 1, len(terms) - 1)].key
        is_point = word is not None and word.kind == _TESTED_KINDS.get(question.topic)
        return key not in due, not is_point, rng.random()  # An article teaches its noun.

    waiting = deque(map(list_wrong, sorted(range(len(terms)), key=rank)))
    while waiting:
        if slip := next(waiting[0], None):
            waiting.rotate(-1)
            yield slip
        else:
            waiting.popleft()


def _make_choices(question: Question, rng: random.Random, due: Sequence[str]) -> list[Choice]:
    slips = list(islice(_find_slips(question, rng, due), _SLIPS))
    both = {at: word for slip in slips for at, word in slip.items()}
    # Were each wrong choice one slip from the model, a vote would find the model, with no French.
    if len(both) == _SLIPS and rng.random() < 2 / 3 and _is_wrong(question, both):
        slips[1] = both
    choices: list[Choice] = []
    for slip in rng.sample([{}, *slips], len(slips) + 1):
        terms = _write(question.model.terms, slip)
        parts: list[ChoicePart] = [
            {"text": piece, "varies": varies}
            for at, term in enumerate(terms)
            for piece, varies in ((term.text, at in both), (term.after, False))
            if piece
        ]
        choices.append({"text": "".join(part["text"] for part in parts), "parts": parts, "picture": None})
    return choices


def _make_tiles(question: Question, rng: random.Random, due: Sequence[str]) -> list[str]:
    terms = question.model.terms
    groups: list[list[int]] = []
    for at in range(len(terms)):
        before = terms[at - 1]
        is_small = before.key is None or (
            before.word is not None and before.word.kind == "number" and terms[at].key
        )
        if at and (
            not before.after or (len(terms) > _MOST_SINGLE_WORD_TILES and before.after == " " and is_small)
        ):
            groups[-1].append(at)
        else:
            groups.append([at])

    def cut(slip: dict[int, str]) -> list[str]:
        written = _write(terms, slip)
        return [
            "".join(written[at].text + written[at].after for at in group[:-1]) + written[group[-1]].text
            for group in groups
        ]

    tiles = cut({})
    decoys = (tile for slip in _find_slips(question, rng, due) for tile in cut(slip) if tile not in tiles)
    tiles += list(islice(decoys, _SLIPS))
    return rng.sample(tiles, len(tiles))
