"""`french.mark`: what we teach is right, one word is missed, and odd answers are taken calmly."""

import re

import pytest

from fildefer import french, text
from fildefer.core.errors import BadInput
from fildefer.french.questions import Moment, ask, mark_answer
from support.french import reach

NAMES = ["Emma", "Léo"]
ROLL = "roll 1 3 2 2 4 4 4 5 5 5 6 6"


def mark(turn, sentence, rivets=9):
    state = reach("tour", NAMES, {"start_rivets": [rivets, 0]}, [ROLL])[-1]
    return french.mark(state, [turn], sentence, names=NAMES)


def quote(key):
    """The sentences that a lesson gives in bold."""
    return re.findall(r"\*\*«\s(.+?)\s»\*\*", text.say("fr", key))


def test_the_first_lessons_warm_up_is_right():
    pairs = zip(("rivet", "build 4 20"), quote("lesson.move.1"), strict=True)
    assert [mark(*pair).verdict for pair in pairs] == ["right", "right"]


@pytest.mark.parametrize(
    ("topic", "index", "move", "asked"),
    [
        ("numbers", 0, "rivet", "Combien de rivets as-tu"),
        ("compare", 0, "rivet", "Qui a plus de rivets"),
        ("past", 0, "rivet", "Emma demande"),
        ("past", 1, "build 4 20", "Qu’a fait l’équipe"),
    ],
)
def test_the_later_warm_ups_are_right(topic, index, move, asked):
    moment = Moment(reach("tour", NAMES, {"start_rivets": [3, 11]}, [ROLL, move]), [ROLL, move], 1, NAMES)
    questions = (ask(moment, topic, "type", str(seed)) for seed in range(200))
    question = next(each for each in questions if each.subject.cue.startswith(asked))
    assert mark_answer(question, quote(f"lesson.{topic}.1")[index]).verdict == "right"


@pytest.mark.parametrize(
    ("number", "turn", "rivets"),
    [(4, "rivet", 4), (5, "pool", 0), (6, "build 5 16", 9), (7, "build 4 26 27", 9), (8, "strike 1", 9)],
)
def test_the_kits_sentences_are_right(number, turn, rivets):
    sentence = text.say("fr", f"print.tour.say.{number}").replace("**", "")
    if number == 7:  # A fourth die costs four rivets more.
        sentence = sentence.replace("quatre", "huit")
    assert mark(turn, sentence, rivets).verdict == "right"


@pytest.mark.parametrize(
    ("sentence", "mistake", "missed"),
    [
        ("Je construis un barre de trois cases.", "gender", "glossary.tour.f.bar"),
        ("Je construit une barre de trois cases.", "verb", "glossary.tour.verb.build"),
        ("Je construis une barre de trois case.", "agreement", "glossary.tour.f.square"),
        ("Je construis une barre de treize cases.", "number", "word.number.3"),
        ("Je construis une bare de trois cases.", "spelling", "glossary.tour.f.bar"),
    ],
)
def test_only_the_faulty_word_is_missed(sentence, mistake, missed):
    marked = mark("build 4 20", sentence)
    assert (marked.verdict, marked.mistake, marked.missed) == ("wrong", mistake, (missed,))
    assert marked.reason != marked.explain("fr")


@pytest.mark.parametrize(
    "sentence",
    ["", "…", "🦊", "Je " + "prends un rivet et " * 40, "un " * 90, "J’érige un édifice splendide."],
)
def test_what_cannot_be_judged_is_unsure_and_misses_nothing(sentence):
    marked = mark("build 4 20", sentence)
    assert (marked.verdict, marked.reason, marked.missed) == ("unsure", "", ())


def test_case_spacing_and_missing_accents_are_forgiven():
    marked = mark("pool", "  JE PRENDS  les des seuls ")
    assert (marked.verdict, marked.code, marked.quoted) == ("right", "accent", "dés")


def test_an_answer_must_be_text():
    with pytest.raises(BadInput):
        mark("rivet", None)
