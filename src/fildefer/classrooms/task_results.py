"""Marked hand-ins as a class, so that their results and spreadsheets are made as a server's are."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypedDict

from fildefer.classrooms import results, roster
from fildefer.classrooms.classroom import Classroom, Completion, Entry, Group, Pupil
from fildefer.classrooms.hand_ins import Work
from fildefer.classrooms.life import Life
from fildefer.classrooms.results import Result
from fildefer.classrooms.tasks import Task
from fildefer.core.game import Json
from fildefer.french.evidence import Tally, UnsureAnswer


class Attribution(TypedDict):
    """Whose a work is. `same_as` names those who handed in the same game.

    One of a pupil's works `counts`: the latest that is finished, or else the latest.
    """

    key: str
    pupil: str
    counts: bool
    is_unlisted: bool
    lacks_french: bool
    partners: list[str]
    same_as: list[str]


@dataclass(frozen=True)
class Gathered:
    result: Result
    attributions: list[Attribution]
    unsure: list[tuple[str, UnsureAnswer]]

    @property
    def tallies(self) -> dict[str, Tally]:
        return {line.name: line.practice for line in self.result.lines}


def gather(task: Task, works: Sequence[Work], listed: Sequence[str], renamed: Mapping[str, str]) -> Gathered:
    """`listed` is the class list. `renamed` has the teacher's word on whose a work is, by its key."""
    works = sorted(works, key=lambda work: (work["changed_at"], work["key"]))
    known = {_split_name(name): name for name in listed}
    spellings = dict(known)
    whose: dict[str, str] = {}
    for work in works:
        name = renamed.get(work["key"]) or work["name"]
        words = _split_name(name)
        # « Emma » is the list's one Emma, unless it was the teacher who wrote that.
        fuller = [each for each in known if set(words) < set(each) and not renamed.get(work["key"])]
        words = fuller[0] if len(fuller) == 1 and words not in known else words
        whose[work["key"]] = spellings.setdefault(words, name)
    latest = {whose[work["key"]]: work for work in sorted(works, key=lambda work: _is_finished(task, work))}
    names = list(dict.fromkeys([*listed, *latest]))
    alike: dict[str, list[Work]] = defaultdict(list)
    for work in works:
        alike[work["origin"]].append(work)

    def attribute(work: Work) -> Attribution:
        pupil = whose[work["key"]]
        others = [each for each in alike[work["origin"]] if whose[each["key"]] != pupil]
        partners = [whose[each["key"]] for each in others if each["hand_in"] == work["hand_in"]]
        return {
            "key": work["key"],
            "pupil": pupil,
            "counts": latest[pupil] is work,
            "is_unlisted": bool(listed) and pupil not in listed,
            "lacks_french": task.practice.step != "none" and bool(work["rank"]) and not work["sentences"],
            "partners": partners,
            "same_as": sorted({whose[each["key"]] for each in others} - set(partners)),
        }

    attributions = sorted(map(attribute, works), key=lambda each: results.sort_key(each["pupil"]))
    numbered = {names.index(name): work for name, work in latest.items()}
    unsure = [(name, answer) for name, work in latest.items() for answer in work["unsure"]]
    return Gathered(_make_result(task, names, numbered), attributions, unsure)


def _is_finished(task: Task, work: Work) -> bool:
    return work["rank"] is not None if task.games else None not in work["scores"]


def _split_name(name: str) -> tuple[str, ...]:
    """Its words, whatever their order, case and accents."""
    return tuple(sorted(re.findall(r"[^\W_]+", results.sort_key(name)))) or (roster.plain(name),)


def _make_result(task: Task, names: Sequence[str], works: Mapping[int, Work]) -> Result:
    """`works` is by a pupil's place among `names`. A game becomes a table with that pupil's seat alone."""
    done_at = {pupil: work.get("done_at", work["changed_at"]) // 1000 for pupil, work in works.items()}
    puzzles = []
    for index, puzzle in enumerate(task.puzzles):
        scores = (
            (pupil, score) for pupil, work in works.items() for score in work["scores"][index : index + 1]
        )
        entries = (
            Entry(n, "", int(score), done_at[n] - task.started_at) for n, score in scores if score is not None
        )
        puzzles.append(replace(puzzle, entries=tuple(entries)))
    groups = tuple(Group(pupil + 1, (pupil,), work["key"]) for pupil, work in works.items())
    homework = replace(
        task,
        games=task.games and replace(task.games, groups=groups),
        puzzles=tuple(puzzles),
        completions=tuple(Completion(n, done_at[n]) for n, work in works.items() if work["rank"]),
        number=1,
    )
    pupils = {number: Pupil(number, name, "") for number, name in enumerate(names)}
    room = Classroom(task.id, "", "", Life(task.due_at), "", pupils=pupils, past=(homework,))
    summaries = {work["key"]: _summarise(pupil, work) for pupil, work in works.items()}
    tallies = {
        (work["key"], 0): {
            n: Tally(work["sentences"], work["marked"], work["right"], Counter(work["missed"]))
        }
        for n, work in works.items()
    }
    [result] = results.results_of(room, range(1, 2), summaries, tallies)
    # Nobody here can know whether the others have begun.
    heard_from = {names[pupil] for pupil in works}
    lines = [
        each if each.name in heard_from else replace(each, status="not_handed_in") for each in result.lines
    ]
    return replace(result, lines=lines, title=task.title)


def _summarise(pupil: int, work: Work) -> Json:
    share = {"name": work["name"], "bot": None, "pupil": pupil, "moves": work["moves"]}
    ending = {"is_over": work["rank"] is not None, "winners": [0], "cut_short": False}
    return {"scores": work["scores"], "ranks": [work["rank"]], "shares": [[share]], **ending}
