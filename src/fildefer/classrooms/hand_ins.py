"""What a pupil hands in for a task: writing it, finding it in what a teacher brings, and marking it again."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Annotated, Any, NotRequired, TypedDict, get_args

from fildefer import text
from fildefer.classrooms import race, roster, tasks
from fildefer.classrooms.tasks import Task
from fildefer.core import files, links
from fildefer.core.errors import BadInput, Refusal, excerpt
from fildefer.core.fields import Field
from fildefer.core.game import Json
from fildefer.core.operations import Count, Most, Short
from fildefer.french import Verdict, evidence, glossary
from fildefer.french.evidence import UnsureAnswer
from fildefer.french.practice import Answer, Ask, Asked, French
from fildefer.french.questions import Question, Step
from fildefer.record import MAX_MOVES, Record
from fildefer.tables import prompts, views
from fildefer.tables.keys import derive_person
from fildefer.tables.table import Table

MAX_AT_ONCE = 2000
_LAST_MILLISECOND = tasks.LAST_MOMENT * 1000
# Two games that begin with so many of the same moves and rolls are one game.
_TELLING_PLIES = 20
_VERDICTS: tuple[Verdict | None, ...] = (None, "wrong", "right", "unsure")
# Where a workbook or a document keeps its text, and the tags that end a cell or a paragraph there.
_OFFICE_PART = re.compile(r"xl/sharedStrings\.xml|xl/worksheets/\w+\.xml|word/document\.xml|content\.xml")
_OFFICE_LINE_END = re.compile(rb"</(?:si|is|w:p|text:p)>")


class BestString(TypedDict):
    string: str
    score: int


class OwnWork(TypedDict):
    """What a pupil's device stores of one sitting. A game is in the table with this `id`."""

    id: Short
    names: list[str]
    best: dict[str, BestString]
    changed_at: Count
    done_at: Count | None


class Work(TypedDict):
    """One pupil's part of a hand-in, marked. The teacher's device stores it, under `task` and `key`.

    `changed_at` is when the pupil last worked on it, and `done_at` when they had first finished, in
    milliseconds. `scores` has a game's one score, or one for each puzzle. Partners have the same `hand_in`,
    and copies the same `origin`. `game` is a link's code.
    """

    task: Short
    key: Short
    name: Short
    changed_at: Annotated[Count, Most(_LAST_MILLISECOND)]
    done_at: NotRequired[Annotated[Count, Most(_LAST_MILLISECOND)]]
    hand_in: Short
    origin: Short
    scores: list[float | None]
    rank: int | None
    moves: Count
    game: str | None
    sentences: Count
    marked: Count
    right: Count
    missed: dict[str, int]
    unsure: list[UnsureAnswer]


class Found(TypedDict):
    """A link in a text, or else a `problem`. `place` names its file in an archive, and its line.

    `repeats` has its other places that are worded differently, as when it is beside another pupil's name.
    """

    code: str
    is_task: bool
    place: str
    problem: str | None
    repeats: list[str]


# Writing


def write_code(task: Task, own: OwnWork, table: Table | None) -> str:
    data: Json = {"task": task.id, "work": derive_person(own["id"]), "at": own["changed_at"]}
    data["names"] = tasks.check_names(task, own["names"])
    if own["done_at"] is not None:
        data["done"] = own["done_at"]
    if table is None:
        best = (own["best"].get(str(index)) for index in range(len(task.puzzles)))
        data["strings"] = [each["string"] if each else None for each in best]
    else:
        seats = {seat.person: number for number, seat in enumerate(table.seats)}
        answers = table.practice.answers if table.practice else ()
        data["at"] = int(table.updated_at * 1000)
        data["record"] = Record.unchecked(table.start, prompts.list_names(table), table.moves).pack()
        data["answers"] = [_pack(each, seats[each.person]) for each in answers]
    return links.write_code("hand_in", data)


def _pack(answer: Answer, seat: int) -> list[Any]:
    ask = answer.ask
    asked = [ask.topic, ask.step, ask.ply, ask.seed, ask.turn, ask.focus]
    return [seat, *asked, _VERDICTS.index(answer.verdict), answer.given, answer.missed]


# Finding


def find_all(content: bytes, language: str) -> list[Found]:
    """The links in a text, a workbook, a document, or a ZIP archive of those, each once."""
    found = list(islice(_search_file(content, language, "", [links.MAX_PASTED]), MAX_AT_ONCE + 1))
    if len(found) > MAX_AT_ONCE:
        raise BadInput("too_many_hand_ins", limit=MAX_AT_ONCE)
    # A message may show a shortened copy beside its link. A code's head holds its length and checksum.
    whole = {each["code"][:16] for each in found if not each["problem"]}
    kept = (each for each in found if not each["problem"] or each["code"][:16] not in whole)
    copies: dict[str, list[Found]] = defaultdict(list)
    for each in kept:
        copies[each["place"] if each["problem"] else each["code"]].append(each)
    bare = _list_words(text.say(language, "place.line", line=""))
    for first, *others in copies.values():
        places = {_list_words(each["place"]): each["place"] for each in others}
        known = (bare, _list_words(first["place"]))
        first["repeats"] = [place for words, place in places.items() if words not in known]
    return [some[0] for some in copies.values()]


def _list_words(place: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d_]+", place))


def _search_file(content: bytes, language: str, name: str, room: list[int]) -> Iterator[Found]:
    """`name` is that of a file in an archive. `room` has the bytes that may yet be unpacked."""
    if content.startswith(b"PK\x03\x04"):
        members = _unpack(content, room)
        if parts := [part for path, part in members.items() if _OFFICE_PART.fullmatch(path)]:
            content = re.sub(rb"<[^<>]*>", b"", _OFFICE_LINE_END.sub(b"\n", b"\n".join(parts)))
        elif not name:
            for path, member in members.items():
                try:
                    yield from _search_file(member, language, excerpt(path, 80), room)
                except Refusal as refusal:
                    yield _explain(refusal, language, excerpt(path, 80))
            return
    pasted = files.decode(content, links.MAX_PASTED)
    lines, link = pasted.split("\n"), None
    for link in links.find_links(pasted):
        words = re.findall(r'[^\s,;"]+', lines[link.line - 1][:300])
        near = excerpt(
            " ".join(word for word in words if len(word) < 40 and "/#" not in word).strip(" ·"), 80
        )
        line = text.say(language, "place.line", line=str(link.line)) + (f" ({near})" if near else "")
        place = ", ".join(filter(None, (name, line)))
        try:
            yield Found(code=link.code, is_task=link.kind == "task", place=place, problem=None, repeats=[])
        except Refusal as refusal:
            yield _explain(refusal, language, place, link.code[:16])
    if link is None:
        raise BadInput("link_missing")


def _explain(refusal: Refusal, language: str, place: str, code: str = "") -> Found:
    return Found(code=code, is_task=False, place=place, problem=text.explain(refusal, language), repeats=[])


def _unpack(content: bytes, room: list[int]) -> dict[str, bytes]:
    """An archive's files, without those that a Mac adds."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [
                each for each in archive.infolist() if not re.search(r"(^|/)(\.|__MACOSX|$)", each.filename)
            ]
            room[0] -= sum(each.file_size for each in members)
            if room[0] < 0 or len(members) > MAX_AT_ONCE:
                raise BadInput("too_large", limit=links.MAX_PASTED // 10**6)
            if any(each.compress_type > zipfile.ZIP_DEFLATED for each in members):
                raise BadInput("archive_unreadable")
            return {each.filename: archive.open(each).read(each.file_size) for each in members}
    except BadInput:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OverflowError):
        raise BadInput("archive_unreadable") from None


# Marking


def mark(code: str, known: Mapping[str, str]) -> list[Work]:
    """The work of each pupil in a hand-in. `known` has the codes of the teacher's tasks, by id."""
    data = links.find_link(code).read("hand_in")
    if data["task"].text(40) not in known:
        raise BadInput("task_unknown")
    task, origin = tasks.read_task(known[data["task"].value]), data["work"].text(40)
    names = tasks.check_names(task, [each.text(100) for each in data["names"].items(1, 100)])
    hand_in = derive_person("\n".join([origin, *map(roster.plain, names)]))
    changed_at = data["at"].integer(0, _LAST_MILLISECOND)
    done_at = data["done"].integer(0, _LAST_MILLISECOND) if "done" in data.table() else changed_at
    table, game = None, None
    answers: list[list[Answer]] = [[]]
    if task.games:
        record = Record.unpack(data["record"])
        if record.start != tasks.make_start(task.games, len(names)):
            raise BadInput("hand_in_differs")
        table, game = tasks.lay_table(task, names, hand_in, record.moves), record.write_code()
        answers = _mark_answers(table, task.practice, data["answers"], len(names), changed_at // 1000)
        if len(record.moves) >= _TELLING_PLIES:
            origin = derive_person("\n".join(record.moves[:_TELLING_PLIES]))
    ranks = views.summary(table)["ranks"] if table else []
    return [
        {
            "task": task.id,
            "key": f"{hand_in}{seat}",
            "name": names[seat],
            "changed_at": changed_at,
            "done_at": min(done_at, changed_at),
            "hand_in": hand_in,
            "origin": origin,
            "scores": [table.state.scores[seat]] if table else _judge_strings(task, data["strings"]),
            "rank": ranks[seat] if ranks else None,
            "moves": table.movers.count(seat) if table else 0,
            "game": game,
            "sentences": tally.sentences,
            "marked": tally.marked,
            "right": tally.right,
            "missed": dict(tally.missed),
            "unsure": evidence.list_unsure(answers[seat]),
        }
        for seat, tally in enumerate(map(evidence.count_answers, answers))
    ]


def _judge_strings(task: Task, strings: Field) -> list[float | None]:
    judge, count = race.load_puzzles().judge, len(task.puzzles)
    return [
        None if string.value is None else judge(puzzle.picture, string.text(2000))[1]
        for puzzle, string in zip(task.puzzles, strings.items(count, count), strict=True)
    ]


def _mark_answers(table: Table, french: French, packed: Field, pupils: int, at: int) -> list[list[Answer]]:
    """By seat. A question counts once, however often it is listed."""
    found: list[dict[tuple[int, int], Answer]] = [{} for _ in range(pupils)]
    for each in packed.items(0, prompts.MAX_ANSWERS * pupils):
        number, topic, step, ply, seed, turn, focus, verdict, given, missed = each.items(10, 10)
        ask = Ask(
            topic.choice(get_args(Asked)),
            step.choice(get_args(Step)),
            ply.integer(0, MAX_MOVES),
            seed.integer(0, 2**32),
            tuple(move.text(200) for move in turn.items(0, 500)),
            focus.text(3000, shortest=0),
        )
        claimed = _VERDICTS[verdict.integer(0, len(_VERDICTS) - 1)]
        words = tuple(dict.fromkeys(word.text(3000) for word in missed.items(0, 50)))
        answer = Answer("", at, ask, claimed, words, given=given.text(400, shortest=0))
        seat = number.integer(0, pupils - 1)
        found[seat][ask.ply, ask.seed] = _mark_answer(table, seat, french, answer)
    return [list(own.values()) for own in found]


def _mark_answer(table: Table, seat: int, french: French, claimed: Answer) -> Answer:
    """Only the step that was set earns a mark, and only the game's words or the list's reach the teacher."""

    def is_known(key: str) -> bool:
        return bool(glossary.entry(key) or (french.words and key in french.words.by_key))

    ask = claimed.ask
    # A word that has no others to be chosen among is built.
    steps = (french.step, "build") if french.step in ("choose", "listen") else (french.step,)
    if ask.step not in steps or (ask.focus and not is_known(ask.focus)):
        return Answer("", claimed.at, ask)
    answer = prompts.mark_again(table, seat, french, claimed)
    question = prompts.pose(table, seat, french, ask) if answer.verdict == "unsure" else None
    model = question.model.text if isinstance(question, Question) else ""
    return replace(answer, missed=tuple(filter(is_known, answer.missed)), model=model)
