"""Which questions a player gets at a table, and what their answers count for."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from fildefer import pages
from fildefer.french.evidence import count_answers, find_word, list_unsure
from fildefer.french.practice import Answer, French, Practice, merge, update_due
from fildefer.french.questions import STEPS
from fildefer.french.word_lists import Item, WordList
from fildefer.tables import laying, play, prompts
from support.practice import pose, right_answer
from support.refusals import refused

ROLL = "roll 1 2 2 3 4 4 4 5 5 6 6 6"
WORDS = WordList("week", "Week 1", tuple(Item(f"le mot {n}", f"word {n}") for n in range(12)))


class Pupil:
    """Seat 0 of a table whose other seats play at random."""

    def __init__(self, game="tour", players=2, board=None, **french):
        seats = [{"name": name} for name in ("Emma", "Léo", "Inès", "Hugo")[:players]]
        self.table, made = laying.lay(
            {"game": game, "seats": seats, "board": board, "own_dice": True, "owner_token": "a" * 22}
        )
        self.tokens, self.french = made["tokens"], French(**french)
        self.answers, self.earlier, self.now, self.keeps_typing = [], {}, 0, False
        self.random = random.Random(1)
        self.roll()

    @property
    def learner(self):
        due = update_due(self.earlier, self.answers)
        return prompts.Learner(self.table, 0, self.french, self.answers, due, self.keeps_typing)

    def offer(self, *turn):
        return prompts.offer(self.learner, turn, "en", self.now)

    def solve(self, prompt):
        return right_answer(pose(self.table, 0, prompt["key"], self.french))

    def give(self, prompt, given=...):
        given = self.solve(prompt) if given is ... else given
        reply, answer = prompts.take(self.learner, prompt["key"], given, "en", self.now)
        self.answers = self.answers + ([answer] if answer else [])
        return reply

    def choose_turn(self):
        state, turn = self.table.state, []
        while not turn or turn[-1].startswith("wind"):
            turn.append(
                self.random.choice([move for move in state.legal_moves() if move != "drop"] or ["drop"])
            )
            state = state.play(turn[-1])
        return turn

    def play(self, turn):
        table = self.table
        self.table = play.submit(table, self.tokens[table.to_move], table.version, turn, None)
        self.roll()

    def roll(self):
        while self.table.awaits_roll:
            self.table = play.submit(self.table, self.tokens[0], self.table.version, [ROLL], None)

    def play_turn(self, answers_while_waiting=True):
        """Gives how many questions the table waited for."""
        turn, held = self.choose_turn(), 0
        if self.table.to_move == 0:
            while prompt := self.offer(*turn)["prompt"]:
                assert self.give(prompt)["verdict"] in ("right", None)
                held += 1
                if prompt["is_last"]:
                    break
        else:
            while answers_while_waiting and (offer := self.offer())["is_behind"]:
                assert self.give(offer["prompt"])["verdict"] in ("right", None)
        self.play(turn)
        return held


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("source", ["move", "past", "compare", "numbers", "list"])
@pytest.mark.parametrize(("game", "board"), [("tour", "petite"), ("pin", "junior")])
def test_every_source_is_asked_at_every_step_and_marked_the_same_again(game, board, source, step):
    words = WORDS if source == "list" else None
    pupil = Pupil(game, 2, board, source=source, step=step, goal=8, words=words, direction="both")
    pupil.keeps_typing = True
    while pupil.learner.turns < 4:
        pupil.play_turn()
    assert len(pupil.answers) >= 8
    stored = [Answer.from_data(json.loads(json.dumps(each.to_data()))) for each in pupil.answers]
    assert [prompts.mark_again(pupil.table, 0, pupil.french, each) for each in stored] == pupil.answers


def test_four_pupils_reach_25_answers_in_five_turns_mostly_while_they_wait():
    pupil = Pupil("tour", 4, "petite", step="choose", goal=25)
    held = []
    while pupil.learner.turns < 5:
        held.append(pupil.play_turn())
    assert len(pupil.answers) >= 25
    assert (max(held), sum(held) <= 11) == (3, True)


def test_a_long_wait_reaches_the_goal_by_the_clock():
    pupil = Pupil(step="choose", goal=25)
    pupil.play_turn()
    pupil.now = 420
    while (offer := pupil.offer())["is_behind"]:
        pupil.give(offer["prompt"])
    assert len(pupil.answers) == 24


def test_a_pupil_who_never_answers_while_waiting_holds_the_table_for_three_at_most():
    pupil = Pupil(step="choose", goal=100)
    assert max(pupil.play_turn(answers_while_waiting=False) for _ in range(8)) == 3


def test_a_game_of_no_moves_takes_few_answers_and_none_that_was_not_asked():
    pupil = Pupil(source="list", step="type", words=WORDS)
    while prompt := pupil.offer()["prompt"]:
        pupil.give(prompt)
    assert len(pupil.answers) == 8
    key = pupil.offer("rivet")["prompt"]["key"]
    other = next(word for word in WORDS.by_key if word != key["focus"])
    for forged in (
        {"number": 9},
        {"ply": 2},
        {"step": "choose"},
        {"focus": other},
        {"topic": "numbers"},
        {"turn": []},
    ):
        with refused("prompt_outdated"):
            pupil.give({"key": key | forged}, "le mot 1")
    pupil.table = replace(pupil.table, cut_short=True)
    pupil.french = replace(pupil.french, goal=25)
    assert pupil.offer()["prompt"] is None


def test_only_the_first_try_at_a_move_counts_whichever_move_is_played():
    pupil = Pupil(step="type")
    prompt = pupil.offer("rivet")["prompt"]
    assert pupil.give(prompt, "Je prends une rivet.")["verdict"] == "wrong"
    assert pupil.give(prompt)["verdict"] == "right"
    other = next(move for move in pupil.table.state.legal_moves() if move != "rivet")
    assert pupil.give(pupil.offer(other)["prompt"])["verdict"] == "right"
    assert count_answers(pupil.answers).to_data() == {
        "sentences": 1,
        "marked": 1,
        "right": 0,
        "missed": [("glossary.tour.m.rivet", 1)],
    }


def test_only_an_unsure_answer_is_kept_as_typed_and_nothing_counts_against_it():
    pupil = Pupil(step="type")
    unsure = "Je subtilise discrètement un rivet."
    for typed in ("Je prends un rivet.", "Je prend un rivet.", unsure, None):
        pupil.give(pupil.offer("rivet")["prompt"], typed)
        pupil.play(["rivet"])
        while pupil.table.to_move != 0:
            pupil.play(["rivet"])
    assert [each.given for each in pupil.answers] == ["", "", unsure, ""]
    assert [each["typed"] for each in list_unsure(pupil.answers)] == [unsure]
    tally = count_answers(pupil.answers)
    assert (tally.sentences, tally.marked, tally.right, tally.missed.total()) == (4, 3, 1, 1)


def test_a_question_begun_while_waiting_is_marked_after_the_game_has_moved_on():
    pupil = Pupil(source="numbers", step="type")
    pupil.play(["rivet"])
    prompt = pupil.offer()["prompt"]
    given = pupil.solve(prompt)
    pupil.play(["rivet"])
    assert (pupil.give(prompt, given)["verdict"], len(pupil.answers)) == ("right", 1)


def test_a_missed_item_comes_back_until_it_is_right_twice_and_the_rest_come_in_turn():
    pupil = Pupil(source="list", step="choose", words=WORDS, per_move=3)
    missed = WORDS.items[5].key
    pupil.earlier = {missed: 2}
    for _ in range(12):
        pupil.play_turn()
    asked = [answer.ask.focus for answer in pupil.answers]
    assert (asked[:5].count(missed), len(set(asked[:13])), pupil.learner.due) == (2, 12, {})


def test_a_list_of_one_item_is_built_since_it_has_no_wrong_choice():
    pupil = Pupil(source="list", step="choose", words=replace(WORDS, items=WORDS.items[:1]), per_move=2)
    assert (pupil.play_turn(), {each.ask.step for each in pupil.answers}) == (2, {"build"})


def test_a_false_claim_to_be_right_does_not_survive_marking_again():
    pupil = Pupil(step="choose")
    pupil.give(pupil.offer("rivet")["prompt"])
    (answer,) = pupil.answers
    claims = [replace(answer, given=given) for given in ("Je prends une rivet.", "")]
    claims.append(replace(answer, ask=replace(answer.ask, turn=("strike 1",))))
    assert [prompts.mark_again(pupil.table, 0, pupil.french, each).verdict for each in claims] == [
        "wrong",
        None,
        None,
    ]


def test_two_copies_of_a_game_merge_to_the_same_in_any_order_and_number_of_times():
    pupil = Pupil(source="list", step="choose", words=WORDS, per_move=3)
    for _ in range(4):
        pupil.now += 1
        pupil.play_turn()
    answers = tuple(pupil.answers)
    twice = replace(answers[2], at=99, verdict="wrong")
    one, other = (
        Practice(pupil.french, {}, 1, (*answers[:2], twice)),
        Practice(French(), {"a": "type"}, 2, answers[1:]),
    )
    merged = merge(one, other)
    assert (
        merged
        == merge(other, one)
        == merge(merged, one)
        == Practice.from_data(json.loads(json.dumps(merged.to_data())))
    )
    assert (set(merged.answers), merged.steps) == (set(answers), {"a": "type"})


def test_a_sentence_calls_an_unnamed_bot_as_the_pages_do():
    cast = pages.list_files()["pages/ui/seats.js"].read_text("utf-8")
    levels = ["easy", "medium", "hard", "master"]
    table, _ = laying.lay({"game": "tour", "seats": [{"bot": level} for level in levels]})
    assert all(
        f'{level}: "{name}"' in cast for level, name in zip(levels, prompts.list_names(table), strict=True)
    )


@pytest.mark.parametrize(("game", "board"), [("tour", "petite"), ("pin", "junior")])
def test_every_turn_of_a_game_has_a_sentence_whose_words_are_in_the_glossary(game, board):
    pupil = Pupil(game, 2, board)
    while not pupil.table.is_over and pupil.learner.turns < 12:
        first, seat = len(pupil.table.moves) + 1, pupil.table.to_move
        pupil.play(turn := pupil.choose_turn())
        said = prompts.word_turns(pupil.table, first, first + len(turn) - 1)[0]
        assert (said["seat"], said["ply"]) == (seat, first)
        words = [part["word"] for part in said["main"] if part["word"]]
        assert words
        assert all(map(find_word, words))
    assert prompts.word_turns(pupil.table, 0, 5) == prompts.word_turns(pupil.table, 900, 999) == []


def test_a_stored_list_and_stored_answers_still_read():
    """As stored with a table. A device and a class store a list alike. Never edit the file."""
    stored = json.loads((Path(__file__).parents[1] / "data" / "french" / "practice-2.0.json").read_bytes())
    practice = Practice.from_data(stored)
    assert json.loads(json.dumps(practice.to_data())) == stored
    assert practice.french.words.items[0] == Item("le chat / la chatte", "the cat")
    tally = count_answers(practice.answers)
    assert (tally.sentences, tally.marked, tally.right) == (3, 2, 1)
    assert [find_word(key) for key in tally.missed] == [Item("l’été", "summer")]
    assert [each["typed"] for each in list_unsure(practice.answers)] == ["Je subtilise un rivet."]
