"""Questions of every topic and step, all through games of both kinds."""

import json
from collections import Counter

import pytest

from fildefer.french import glossary
from fildefer.french.questions import STEPS, TOPICS, Moment, ask, is_due, mark_answer
from support.french import play_moments, reach

NAMES = ["Emma", "Léo", "Loutre curieuse"]
ROLL = "roll 1 3 2 2 4 4 4 5 5 6 6 6"
GAMES = {
    "tour": ("tour", NAMES, {"rivet_limit": 10, "spare_dice": True, "start_rivets": [8, 4, 0]}, 1, 30),
    "pin": ("pin", NAMES[:2], {"challenge": True}, 2, 30),
}


@pytest.fixture(scope="module", params=GAMES)
def moments(request):
    return [moment for moment in play_moments(*GAMES[request.param]) if not moment.turn[0].startswith("wind")]


def ask_all(moments, topic, step):
    questions = [ask(moment, topic, step, str(seed)) for seed, moment in enumerate(moments)]
    assert questions.count(None) <= (topic == "past")
    return [question for question in questions if question]


def at_first_turn(turn, names=NAMES[:2]):
    return Moment(reach("tour", names, {"start_rivets": [9, 9]}, [ROLL]), [ROLL], 0, names, turn)


@pytest.mark.parametrize("topic", TOPICS)
def test_the_grammar_accepts_every_sentence_of_our_own(moments, topic):
    for question in ask_all(moments, topic, "type"):
        for model in question.subject.models:
            marked = question.subject.marker.mark(model.text)
            assert (model.text, marked.verdict, marked.code) == (model.text, "right", "")
            assert all(glossary.entry(key) for key in model.words)
            assert "".join(part["text"] for part in model.to_data()) == model.text


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.parametrize("step", ["choose", "listen"])
def test_one_choice_alone_is_right(moments, topic, step):
    for question in ask_all(moments, topic, step):
        marks = [mark_answer(question, choice["text"]) for choice in question.choices]
        assert Counter(marked.verdict for marked in marks) == {"right": 1, "wrong": len(marks) - 1}
        assert len(marks) == 3 if step == "choose" else len(marks) >= 2
        assert all(marked.reason for marked in marks if marked.verdict == "wrong")
        assert {key for marked in marks for key in marked.missed if ".number." not in key} <= set(
            question.model.words
        )


@pytest.mark.parametrize("topic", TOPICS)
def test_the_tiles_make_the_sentence_with_some_left_over(moments, topic):
    for question in ask_all(moments, topic, "build"):
        rest, tiles, used = question.model.text, list(question.tiles), []
        while rest := rest.lstrip(" .,:!\u00a0\u202f"):
            used.append(max((tile for tile in tiles if rest.startswith(tile)), key=len))
            tiles.remove(used[-1])
            rest = rest.removeprefix(used[-1])
        assert tiles
        assert mark_answer(question, " ".join(used)).verdict == "right"
        assert mark_answer(question, " ".join(reversed(used))).verdict == "wrong"


@pytest.mark.parametrize("step", STEPS)
def test_a_question_depends_only_on_its_arguments_and_keeps_its_answer_back(moments, step):
    for topic in TOPICS:
        one, again = (ask(moments[-1], topic, step, "seed") for _ in range(2))
        assert json.loads(json.dumps(one.to_data("fr"))) == again.to_data("fr")
        if step in ("type", "build"):
            assert one.model.text not in json.dumps(one.to_data("en"), ensure_ascii=False)


def test_sentences_vary():
    moment = at_first_turn(["build 4 20"])
    openings = {" ".join(ask(moment, "move", "read", str(seed)).model.text.split()[:2]) for seed in range(30)}
    assert openings == {"Je prends", "Je construis", "Je paie", "Je vais"}


def test_the_past_is_asked_with_tu_il_elle_and_the_name():
    moves = [ROLL, "rivet"]
    moment = Moment(reach("tour", NAMES[:2], {}, moves), moves, 1, NAMES[:2])
    openings = {" ".join(ask(moment, "past", "read", str(seed)).model.text.split()[:2]) for seed in range(30)}
    assert openings == {"Tu as", "Il a", "Elle a", "Emma a"}
    assert ask(moment, "move", "read", "") is None


def test_a_word_that_is_due_comes_back_in_the_sentence_and_its_choices():
    for seed in range(10):
        question = ask(at_first_turn(["build 4 20"]), "move", "choose", str(seed), ["glossary.tour.verb.pay"])
        missed = {key for choice in question.choices for key in mark_answer(question, choice["text"]).missed}
        varied = {part["text"] for choice in question.choices for part in choice["parts"] if part["varies"]}
        assert varied & {"paie", "payer"}
        assert missed


@pytest.mark.parametrize(
    "name", ["<prendre>", "{cost}", "[a|b]", "🦊", "Rivet", "李", "Seat 2", "de", "Je prends"]
)
def test_any_name_stays_text(name):
    for seed in range(4):
        question = ask(at_first_turn(["strike 1"], ["Emma", name]), "move", "choose", str(seed))
        assert name in question.model.text
        assert name in question.model.english
        verdicts = [mark_answer(question, choice["text"]).verdict for choice in question.choices]
        assert verdicts.count("right") == 1 < len(verdicts)


def test_pin_asks_for_one_placing_in_four_and_for_every_string():
    moments = list(play_moments("pin", NAMES[:2], {}, 0, 22))
    assert [is_due(moment) for moment in moments[:21:2]] == [True, *[False] * 3] * 2 + [True, False, True]
    assert is_due(moments[4], has_due_word=True)
    assert is_due(moments[21])
