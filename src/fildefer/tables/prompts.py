"""Which French question a player gets next, and what their answer counts for.

Nothing here is stored: an own table keeps the answers in `Table.practice`, and a class in its own rows.
"""

import math
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import compress, groupby
from random import Random
from typing import Annotated, TypedDict, cast

from fildefer import text
from fildefer.core.errors import IllegalMove, Refusal
from fildefer.core.operations import Count, Most, Short
from fildefer.french import Verdict, glossary, questions
from fildefer.french.practice import Answer, Ask, Asked, Due, French
from fildefer.french.questions import Moment, Question, QuestionData, Step, Topic
from fildefer.french.sentences import Grammar, Part, Sentence, Voice, Wording
from fildefer.french.word_lists import Item, ItemQuestion, WordList, read_key
from fildefer.tables.table import CHECKPOINT_PLIES, Table

MAX_ANSWERS = 300
# A goal is spread over so many of a player's turns, or over this time if that is sooner.
_GOAL_TURNS = 4
_GOAL_SECONDS = 420
# However far behind a player is, the others wait for no more questions than this.
_MOST_TO_CATCH_UP = 3
# For each turn, how many answers a player may give while waiting.
_MOST_WHILE_WAITING = 8
_REMEMBERED_PLIES = 40
_MOST_WORDED_PLIES = 100
# As the pages call a bot that has no name of its own.
_RIVALS = {"easy": "Firmin", "medium": "Léonie", "hard": "Barnabé", "master": "Célestine"}

Turn = Annotated[list[Short], Most(500)]
Given = Annotated[str, Most(400)]


class PromptKey(TypedDict):
    """Names a prompt. `number` counts the player's answers at this table, from 0. The rest is its `Ask`."""

    number: Count
    topic: Asked
    step: Step
    ply: Count
    seed: int
    turn: Turn
    focus: Annotated[str, Most(3000)]


class Prompt(TypedDict):
    """`gap` goes between tiles. `reminder` is a word that is due, and that this question lacks."""

    key: PromptKey
    question: QuestionData
    gap: str
    reminder: tuple[str, str] | None
    is_last: bool


class Offer(TypedDict):
    """The next prompt, if any, and how many answers the player has `given` and should have by now."""

    prompt: Prompt | None
    given: int
    is_behind: bool


class Reply(TypedDict):
    """`remark` says what was wrong, or which accent was missing."""

    verdict: Verdict | None
    remark: str
    model: list[Part]
    meaning: str
    due: Due


class SpokenTurn(TypedDict):
    """What is said of one seat's turn or, with no `seat`, by everyone. `main` is without the details."""

    ply: int
    seat: int | None
    sentence: list[Part]
    meaning: str
    main: list[Part]


@dataclass(frozen=True)
class Learner:
    """The player in one seat, with their `answers` at this table and the words `due` from any.

    With `keeps_typing`, every answer is kept as it was given, so that `mark_again` can check it.
    """

    table: Table
    seat: int
    french: French
    answers: Sequence[Answer]
    due: Due
    keeps_typing: bool = False
    _posed: dict[Ask, Question | ItemQuestion | None] = field(default_factory=dict)

    @property
    def person(self) -> str:
        return self.table.seats[self.seat].person or ""

    @property
    def turns(self) -> int:
        return self.table.movers.count(self.seat)

    def pose(self, ask: Ask) -> Question | ItemQuestion | None:
        if ask not in self._posed:
            self._posed[ask] = pose(self.table, self.seat, self.french, ask)
        return self._posed[ask]

    def count_owed(self, now: float) -> int:
        """How many answers are wanted by the end of the player's next turn."""
        elapsed = now - self.answers[0].at if self.answers else 0
        share = 1 if self.table.is_over else max((self.turns + 1) / _GOAL_TURNS, elapsed / _GOAL_SECONDS)
        return math.ceil(self.french.goal * min(share, 1))


def offer(learner: Learner, turn: Sequence[str], language: str, now: float) -> Offer:
    """The question to answer before `turn` is played or, with no turn, while waiting."""
    given = len(learner.answers)
    is_behind = given + (not learner.table.is_over) < learner.count_owed(now)
    chosen = _choose(learner, tuple(turn), now)
    if chosen is None:
        return {"prompt": None, "given": given, "is_behind": False}
    number, ask, is_last = chosen
    question = learner.pose(ask)
    assert question
    reminder = None
    if isinstance(question, ItemQuestion):
        shown, gap = _show_item(question, ask, language)
    else:
        shown, gap = question.to_data(language), " "
        absent = [
            word for key in learner.due if key not in question.model.words and (word := glossary.entry(key))
        ]
        reminder = (
            Random(ask.seed).choice([(word.french, word.english) for word in absent]) if absent else None
        )
    key = cast(PromptKey, vars(ask) | {"number": number, "turn": list(ask.turn)})
    prompt: Prompt = {"key": key, "question": shown, "gap": gap, "reminder": reminder, "is_last": is_last}
    return {"prompt": prompt, "given": given, "is_behind": is_behind}


def take(
    learner: Learner, key: PromptKey, given: str | None, language: str, now: float
) -> tuple[Reply, Answer | None]:
    """Mark a try. None is a sentence read aloud, or a request to be shown it.

    Only the first try at a question gives an answer to keep, and only if we would have asked that question.
    """
    ask = Ask(key["topic"], key["step"], key["ply"], key["seed"], tuple(key["turn"]), key["focus"])
    question = learner.pose(ask) if _was_asked(learner, key["number"], ask, now) else None
    if question is None:
        raise Refusal("prompt_outdated")
    verdict, remark, missed = _mark(question, ask, given, language)
    reply: Reply = {"verdict": verdict, "remark": remark, "model": [], "meaning": "", "due": learner.due}
    model = ""
    if isinstance(question, Question):
        reply["model"], reply["meaning"] = question.model.to_data(), question.model.english
        model = question.model.text if verdict in ("wrong", "unsure") else ""
    elif ask.step == "listen":
        reply["model"], reply["meaning"] = [{"text": question.cue, "word": None}], question.model
    else:
        reply["model"] = [{"text": question.model, "word": None}]
    if key["number"] < len(learner.answers):
        return reply, None
    met = tuple(word for word in learner.due if verdict == "right" and word in _list_words(question, ask))
    is_kept = learner.keeps_typing or verdict == "unsure" or (verdict == "right" and ask.step != "type")
    kept = _clean(given or "") if is_kept else ""
    return reply, Answer(learner.person, int(now), ask, verdict, missed, met, kept, model)


def mark_again(table: Table, seat: int, french: French, answer: Answer) -> Answer:
    """A stored answer with the verdict that its kept text earns in this game.

    With no text, one that admits a mistake is believed, and a claim to be right is left unmarked.
    """
    if answer.verdict is None or (answer.verdict == "wrong" and not answer.given):
        return answer
    # Wrong choices and tiles take most of a question's time, and play no part in its mark.
    bare = replace(answer.ask, step="type") if answer.ask.step in ("choose", "build") else answer.ask
    try:
        is_posable = answer.given and answer.ask.ply <= len(table.moves)
        question = pose(table, seat, french, bare) if is_posable else None
    except IllegalMove:
        question = None
    if question is None:
        return replace(answer, verdict=None, missed=(), met=())
    if isinstance(question, Question):
        question = replace(question, step=answer.ask.step)
    verdict, _, missed = _mark(question, answer.ask, answer.given, "en")
    return replace(answer, verdict=verdict, missed=missed)


def _mark(
    question: Question | ItemQuestion, ask: Ask, given: str | None, language: str
) -> tuple[Verdict | None, str, tuple[str, ...]]:
    """The verdict, a remark for the player, and the words missed."""
    if ask.step == "read":
        return None, "", ()
    if isinstance(question, Question):
        if given is None:
            return "wrong", "", ()
        marked = questions.mark_answer(question, given)
        return marked.verdict, marked.explain(language), marked.missed
    if given is None:
        return "wrong", "", (ask.focus,)
    if mistake := question.find_mistake(given):
        return "wrong", text.say(language, f"practice.item.{mistake}"), (ask.focus,)
    accented = question.find_accents(given)
    return "right", text.say(language, "practice.item.accents", words=accented) if accented else "", ()


def pose(table: Table, seat: int, french: French, ask: Ask) -> Question | ItemQuestion | None:
    """The same question for the same game and `ask`. None if the position has nothing of that kind to ask."""
    if ask.topic == "to_french" or ask.topic == "from_french":
        words, by_key = _get_words(table, french)
        item = by_key.get(ask.focus) or read_key(ask.focus)
        return (
            ItemQuestion(words, item, "french" if ask.topic == "to_french" else "meaning") if item else None
        )
    moment = _recall(table, seat, ask.ply, ask.turn)
    seed, due = str(ask.seed), (ask.focus,) if ask.focus else ()
    if ask.topic != "move" or ask.turn:
        return questions.ask(moment, ask.topic, ask.step, seed, due)
    # With no move of their own to word, a player words one that has been played.
    for at in Random(seed).sample(range(len(moment.moves)), len(moment.moves)):
        states, mover = moment.states[: at + 1], moment.states[at].to_move
        earlier = Moment(states, moment.moves[:at], mover or 0, moment.names, (moment.moves[at],))
        if mover is not None and (question := questions.ask(earlier, "move", ask.step, seed, due)):
            return question
    return None


def word_turns(table: Table, first: int, last: int) -> list[SpokenTurn]:
    """Our sentences for the moves numbered `first` to `last`, from 1."""
    last = min(last, len(table.moves))
    if not 0 < first <= last:
        return []
    moment = _recall(table, 0, last, (), min(last - first + 1, _MOST_WORDED_PLIES))
    grammar = Grammar(table.state, moment.names)
    said = [
        (event.get("seat"), ply, wordings[0], event["type"] in grammar.part.ASKED_EVENTS)
        for ply, (state, move) in enumerate(
            zip(moment.states, moment.moves, strict=False), last - len(moment.moves) + 1
        )
        for event in grammar.play(state, [move]).events
        if (wordings := grammar.part.word_event(event, state, Voice()))
    ]

    def join(wordings: Sequence[Wording]) -> Sentence:
        return grammar.say(Wording(*map(" ".join, zip(*wordings, strict=True))))

    turns: list[SpokenTurn] = []
    for seat, group in groupby(said, lambda each: each[0]):
        _, plies, wordings, are_main = zip(*group, strict=True)
        whole, main = join(wordings), join([*compress(wordings, are_main)] or wordings[-1:]).to_data()
        turns.append(
            {
                "ply": plies[0],
                "seat": seat,
                "sentence": whole.to_data(),
                "meaning": whole.english,
                "main": main,
            }
        )
    return turns


def list_names(table: Table) -> list[str]:
    """What a sentence calls each seat. A stand-in goes by its person's name."""
    names = []
    for number, seat in enumerate(table.seats, 1):
        is_rival = not seat.is_stand_in and (not seat.name or seat.name in _RIVALS.values())
        names.append((is_rival and _RIVALS.get(seat.bot or "")) or seat.name or f"Joueur {number}")
    return names


def _choose(learner: Learner, turn: tuple[str, ...], now: float) -> tuple[int, Ask, bool] | None:
    """The next question's number and `Ask`, and whether the turn is played after it."""
    table, french, answers = learner.table, learner.french, learner.answers
    ply, number = len(table.moves), len(answers)
    if french.step == "none" or number >= MAX_ANSWERS or (turn and table.to_move != learner.seat):
        return None
    if not turn:
        waited = sum(not answer.ask.turn for answer in answers)
        has_played = learner.turns > 0 or not table.is_over
        is_open = waited < _MOST_WHILE_WAITING * (learner.turns + 1) or number < learner.count_owed(now)
        return (number, _make_ask(learner, number, ply, (), False), False) if is_open and has_played else None
    here = [index for index, answer in enumerate(answers) if answer.ask.turn and answer.ask.ply == ply]
    behind = learner.count_owed(now) - (number - len(here))
    left = max(french.per_move, min(behind, _MOST_TO_CATCH_UP)) - len(here)
    if french.source != "move":
        return (number, _make_ask(learner, number, ply, turn, False), left == 1) if left > 0 else None
    # Another move may be chosen once the sentence is given. Its sentence is asked for, but does not count.
    said = next(
        (index for index in here if answers[index].ask.topic == "move"), number if left > 0 else here[-1]
    )
    is_last = left <= 1 or said < number
    ask = _make_ask(learner, said, ply, turn, is_last)
    if is_last and not here and behind < 1:
        question = learner.pose(ask)
        has_due_word = bool(question and set(_list_words(question, ask)) & learner.due.keys())
        if not questions.is_due(Moment([table.state], (), learner.seat, (), turn), has_due_word):
            return None
    return said, ask, is_last


def _was_asked(learner: Learner, number: int, ask: Ask, now: float) -> bool:
    """A player who is waiting may answer after the game has moved on."""
    table = learner.table
    if ask.ply > len(table.moves) or ask.seed != _make_seed(learner, number, ask.ply):
        return False
    if number < len(learner.answers):
        return True
    chosen = _choose(learner, ask.turn, now)
    if chosen is None or chosen[0] != number or (ask.turn and ask.ply != len(table.moves)):
        return False
    # The time that has passed may have changed whether this is the turn's last question.
    return ask == chosen[1] or any(
        ask == _make_ask(learner, number, ask.ply, ask.turn, is_last) for is_last in (False, True)
    )


def _make_ask(learner: Learner, number: int, ply: int, turn: tuple[str, ...], is_own_move: bool) -> Ask:
    """A question of the kind that was set, or a word of the game where the position has none."""
    table, french = learner.table, learner.french
    assert french.step != "none"
    seed = _make_seed(learner, number, ply)
    topics: list[Topic] = [] if french.source == "list" else [french.source]
    if french.source == "move" and not is_own_move and (turn or number % 2):
        topics = []
    elif turn and topics:
        topics.append("move")
    for topic in topics:
        ask = Ask(topic, french.step, ply, seed, turn)
        due = [word for word in learner.due if glossary.entry(word)]
        # Typing has no choices to make, so it is the quick way to learn a sentence's words.
        if due and (plain := learner.pose(replace(ask, step="type"))):
            present = [word for word in due if word in _list_words(plain, ask)]
            ask = replace(ask, focus=Random(seed).choice(present or due))
        if learner.pose(ask):
            return ask
    words, by_key = _get_words(table, french)
    key = _pick_word(learner, list(by_key))
    direction = (
        french.direction if french.direction != "both" else Random(seed).choice(("to_french", "from_french"))
    )
    is_heard = french.step == "listen"
    is_to_french = french.step == "read" or (direction == "to_french" and not is_heard)
    question = ItemQuestion(words, by_key[key], "french" if is_to_french else "meaning")
    if french.step in ("choose", "listen") and len(question.list_choices(seed, is_heard)) < 2:
        return Ask("to_french", "build", ply, seed, turn, key)
    return Ask("to_french" if is_to_french else "from_french", french.step, ply, seed, turn, key)


def _make_seed(learner: Learner, number: int, ply: int) -> int:
    """It changes with the moves and names, so that an answer is never marked against another position."""
    table = learner.table
    facts = (table.id, learner.person, str(number), *list_names(table), *table.moves[:ply])
    return zlib.crc32("\n".join(facts).encode()) >> 8


def _pick_word(learner: Learner, keys: list[str]) -> str:
    """Every other word is one that is due. The rest go through the whole list before any comes again."""
    asked = [
        answer.ask.focus for answer in learner.answers if answer.ask.topic in ("to_french", "from_french")
    ]
    Random(f"{learner.table.id} {learner.person}").shuffle(keys)
    recent = asked[-min(2, len(keys) - 1) :] if len(keys) > 1 else []
    rested = {key: None for key in keys if key not in recent}
    due = [key for key in learner.due if key in rested]
    return min(due if due and len(asked) % 2 == 0 else rested, key=Counter(asked).__getitem__)


def _get_words(table: Table, french: French) -> tuple[WordList, dict[str, Item]]:
    return (french.words, french.words.by_key) if french.words else _load_glossary(table.game.name)


@cache
def _load_glossary(game: str) -> tuple[WordList, dict[str, Item]]:
    """A game's nouns and verbs. A meaning keeps its article, without which "die" would read as a verb."""
    entries = (entry for entry in glossary.entries(game) if entry.kind in ("m", "f", "verb"))
    by_key = {entry.key: Item(entry.french, entry.english) for entry in entries}
    return WordList(game, game, tuple(by_key.values())), by_key


def _list_words(question: Question | ItemQuestion, ask: Ask) -> Sequence[str]:
    return (ask.focus,) if isinstance(question, ItemQuestion) else question.model.words


def _show_item(question: ItemQuestion, ask: Ask, language: str) -> tuple[QuestionData, str]:
    step, is_heard = ask.step, ask.step == "listen"
    choices = question.list_choices(ask.seed, is_heard) if step in ("choose", "listen") else []
    tiles, gap = question.list_tiles(ask.seed) if step == "build" else ([], " ")
    shown: QuestionData = {
        "topic": "move",
        "step": step,
        "instruction": text.say(language, f"practice.item.{question.side}.{step}"),
        "cue": question.cue if question.side == "meaning" and not is_heard else "",
        "meaning": question.cue if question.side == "french" else "",
        "facts": [],
        "picture": None,
        "sentence": [{"text": question.model, "word": None}] if step == "read" else [],
        "spoken": question.item.get_forms("french")[0] if is_heard else "",
        "choices": [
            {"text": each, "parts": [{"text": each, "varies": False}], "picture": None} for each in choices
        ],
        "tiles": tiles,
    }
    return shown, gap


def _recall(
    table: Table, seat: int, ply: int, turn: tuple[str, ...], plies: int = _REMEMBERED_PLIES
) -> Moment:
    """The game as it was after `ply` moves, with the moves that led there."""
    first = max(ply - plies, 0)
    states = [table.checkpoints[first // CHECKPOINT_PLIES]]
    for move in table.moves[first - first % CHECKPOINT_PLIES : ply]:
        states.append(states[-1].play(move))
    return Moment(states[first % CHECKPOINT_PLIES :], table.moves[first:ply], seat, list_names(table), turn)


def _clean(typed: str) -> str:
    return " ".join("".join(sign if sign.isprintable() else " " for sign in typed).split())
