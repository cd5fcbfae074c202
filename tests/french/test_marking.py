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
    ("sentence", "code", "missed"),
    [
        ("Je construis un barre de trois cases.", "feminine", "glossary.tour.f.bar"),
        ("Je construit une barre de trois cases.", "verb", "glossary.tour.verb.build"),
        ("Je construis une barre de trois case.", "plural", "glossary.tour.f.square"),
        ("Je construis une barre de treize cases.", "number", "word.number.3"),
        ("Je construis une bare de trois cases.", "spelling", "glossary.tour.f.bar"),
    ],
)
def test_only_the_faulty_word_is_missed(sentence, code, missed):
    marked = mark("build 4 20", sentence)
    assert (marked.verdict, marked.code, marked.missed) == ("wrong", code, (missed,))
    assert marked.reason != marked.explain("fr")


@pytest.mark.parametrize(
    "sentence",
    ["", "…", "🦊", "Je " + "prends un rivet et " * 40, "un " * 90, "J’érige un édifice splendide."],
)
def test_what_cannot_be_judged_is_unsure_and_misses_nothing(sentence):
    marked = mark("build 4 20", sentence)
    assert (marked.verdict, marked.reason, marked.missed) == ("unsure", "", ())


@pytest.mark.parametrize(
    ("turn", "sentence"),
    [
        ("pool", "Je prends le un pour un rivet et le trois pour trois rivets."),
        ("pool", "Je gagne quatre rivets sans payer aucun rivet."),
        ("build 4 16", "Je n’ai pas quatre dés, alors j’achète un dé."),
        ("build 4 16", "J’ai trois dés, mais il m’en faut quatre."),
        ("build 4 20", "Je construis une barre et je ne prends pas de rivets."),
        ("build 4 16", "Il faut quatre dés pour construire cette barre."),
        ("build 4 26 27", "Les deux barres font quatre cases."),
        ("build 4 26 27", "Chaque barre me donne deux points."),
        (
            "build 4 20 26",
            "Je construis deux barres : la première a trois cases et la deuxième a deux cases.",
        ),
        ("strike 1", "Léo, tu ne construis plus rien !"),
        ("strike 1", "Les ouvriers de Léo ne font plus rien."),
        ("strike 1", "Je sabote Léo et ensuite je prends un rivet."),
        ("rivet", "Je prends un rivet et Léo prend un rivet après."),
    ],
)
def test_a_roundabout_truth_is_not_wrong(turn, sentence):
    assert mark(turn, sentence, rivets=12).verdict != "wrong"


@pytest.mark.parametrize(
    ("turn", "sentence"),
    [
        ("pool", "Je gagne des quatre rivets."),
        ("pool", "Je vais en gagner quatre rivets."),
        ("pool", "Les dés seuls y donnent quatre rivets."),
        ("pool", "Ça me me donne quatre rivets."),
        ("pool", "Je prends les dés seuls, ce fait quatre rivets."),
        ("pool", "Je prends les dés seuls et et je gagne quatre rivets."),
        ("build 4 20", "Je construis une barre de cases."),
        ("build 4 20", "Je construis une barre pour trois cases."),
        ("build 4 20", "Je construis une barre qui a de trois cases."),
        ("build 4 20", "Avec trois dés, j’ajoute une barre a la tour."),
        ("strike 1", "Je sabote à Léo."),
        ("strike 1", "Je déclenche grève chez Léo."),
        ("strike 1", "Je pousse les ouvriers de Léo de faire grève."),
    ],
)
def test_a_small_word_out_of_place_is_not_right(turn, sentence):
    assert mark(turn, sentence).verdict != "right"


def test_case_spacing_and_missing_accents_are_forgiven():
    marked = mark("pool", "  JE PRENDS  les des seuls ")
    assert (marked.verdict, marked.code, marked.quoted) == ("right", "accent", "dés")


def test_an_answer_must_be_text():
    with pytest.raises(BadInput):
        mark("rivet", None)
