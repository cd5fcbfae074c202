"""Homework with no server: from a task's link, by way of hand-ins, to the teacher's workbook."""

import csv
import io
import json
import random
import textwrap
import time
import zipfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from fildefer import Record, pin
from fildefer.classrooms import hand_ins, task_results, tasks
from fildefer.core import links
from fildefer.core.errors import Refusal
from fildefer.french import evidence
from fildefer.pin.game import PIN
from fildefer.tables import play
from support.device import Device
from support.homework import (
    ANIMALS,
    SITE,
    WEEK,
    WORD_LIST,
    Sitting,
    Teacher,
    alter,
    call,
    content_of,
    set_task,
)
from support.refusals import refused

FORMATS = Path(__file__).parents[1] / "data" / "formats"
WORDS = {"source": "list", "step": "type", "words": WORD_LIST}
FIRST = ["Élodie", "Léo", "Zoé", "Oluwaseun", "Jean-Baptiste", "Mei", "Ada"]
CLASS = [
    f"{first} {last}" for last in ("Martin", "O’Neil", "Nguyen", "de la Tour", "Smith") for first in FIRST
]
VERDICT, GIVEN = 7, 8


@pytest.fixture(scope="module", autouse=True)
def seeded_dice():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(play, "_DICE", random.Random(1))
        yield


@pytest.fixture(scope="module")
def task():
    return set_task(practice=WORDS)


@pytest.fixture(scope="module")
def emma(task):
    return Sitting(task["code"], ["Emma Martin"]).play()


@pytest.fixture(scope="module")
def leo(task):
    return Sitting(task["code"], ["Léo Roy"], seed=1).play()


@pytest.fixture(scope="module")
def puzzles():
    return set_task("puzzles", count=2, pegs=6)


def mark(task, code):
    return hand_ins.mark(code, {task["id"]: task["code"]})


def read_sheets(content):
    return [list(sheet.values)[1:] for sheet in openpyxl.load_workbook(io.BytesIO(content))]


def zip_up(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def solve(task, name, count, work_id="w"):
    """A hand-in with the best strings of the first puzzles."""
    layouts = [
        pin.Layout.parse(each.picture, PIN.board("classic")) for each in tasks.read_task(task["code"]).puzzles
    ]
    best = {
        str(n): {"string": pin.solve(layout).string, "score": 0} for n, layout in enumerate(layouts[:count])
    }
    work = {
        "id": work_id,
        "names": [name],
        "best": best,
        "changed_at": int(time.time() * 1000),
        "done_at": None,
    }
    return call(Device(), "hand_in", {"code": task["code"], "work": work})["code"]


def test_35_pupils_go_from_a_link_to_the_workbook(task):
    link = links.write_link(SITE, task["code"])
    groups = [CLASS[:2], CLASS[2:5], *([name] for name in CLASS[5:])]
    sittings = [Sitting(link, names, seed, misses=seed % 5 / 5) for seed, names in enumerate(groups)]
    for sitting in sittings:
        sitting.play(turns=3 if sitting is sittings[-1] else 1000)
    teacher = Teacher(task, [*CLASS, "Absent Pupil"])
    column = "".join(
        f"02/01/2027 19:0{n % 10}\tp{n}@example.org\t{each.hand_in()}\n" for n, each in enumerate(sittings)
    )
    assert teacher.collect(f"Timestamp\tEmail\tYour line\n{column}") == []

    workbook = teacher.export("xlsx")
    results, pupils, words, homework = read_sheets(workbook)
    results, pupils, homework = (
        {row[column]: row for row in rows} for rows, column in ((results, 3), (pupils, 0), (homework, 2))
    )
    sheet = {row[3]: row for row in csv.reader(io.StringIO(teacher.export("csv").decode("utf-8-sig")))}
    assert len(results) == len(pupils) == len(homework) == len(sheet) - 1 == 36
    assert homework["Absent Pupil"][3] == "Not handed in"
    lines, misses, missed_by = teacher.lines(), Counter(), Counter()
    for sitting in sittings:
        table = sitting.table
        for seat, (name, said) in enumerate(zip(sitting.names, sitting.said, strict=True)):
            score, counts = table.state.scores[seat], (said.sentences, said.right)
            rank = 1 + sum(other > score for other in table.state.scores) if table.is_over else None
            ranked = sorted(said.missed.items(), key=lambda pair: (-pair[1], quote(pair[0], safe="")))
            missed = " / ".join(word + (f" ({count})" if count > 1 else "") for word, count in ranked) or None
            assert said.sentences >= 3
            assert results[name][4:6] == (score, rank)
            assert results[name][11] == table.movers.count(seat)
            assert results[name][14:17] == homework[name][6:9] == (*counts, missed)
            assert pupils[name][1:5] == (*counts, pytest.approx(said.right / said.sentences), missed)
            assert [sheet[name][4], *sheet[name][14:17]] == [f"{score:g}", *map(str, counts), missed or ""]
            assert lines[name]["status"] == ("on_time" if table.is_over else "unfinished")
            misses += said.missed
            missed_by.update(said.missed.keys())
    assert sorted(words) == sorted(
        (word, meaning, missed_by[word], misses[word]) for word, meaning in ANIMALS
    )
    assert [row[2] for row in words] == sorted(missed_by.values(), reverse=True)
    assert not any(each["same_as"] or not each["counts"] for each in teacher.report()["attributions"])


@pytest.mark.parametrize(
    ("game", "french"),
    [
        *(("tour", {"step": step}) for step in ("listen", "choose", "build", "type")),
        *(("tour", {"step": "type", "source": source}) for source in ("past", "compare", "numbers")),
        ("tour", WORDS | {"step": "choose", "direction": "both", "goal": 25}),
        ("pin", {"step": "choose"}),
        ("pin", {"step": "type", "per_move": 2}),
    ],
)
def test_every_kind_of_answer_earns_the_same_mark_again(game, french):
    rules = {"game": "pin", "board": "junior", "options": {"placing": "dealt"}} if game == "pin" else {}
    task = set_task(practice=french, **rules)
    sitting = Sitting(task["code"], ["Emma"]).play()
    [work], [said] = mark(task, sitting.hand_in()), sitting.said
    assert (work["sentences"], work["marked"], work["right"]) == (said.sentences, said.sentences, said.right)
    assert said.right > 0
    assert work["missed"] == evidence.count_answers(sitting.table.practice.answers).missed
    assert Record.parse(work["game"]).moves == Record.parse(sitting.hand_in()).moves == sitting.table.moves


def test_a_whole_standard_game_with_its_sentences_fits_a_forms_answer():
    task = set_task(board="eiffel", practice={"step": "type", "goal": 25})
    assert len(links.write_link(SITE, task["code"])) < 400
    assert len(Sitting(task["code"], ["Anne-Charlotte de la Tour"]).play().hand_in()) < 4000


def test_the_table_keeps_a_classs_rules_through_a_backup(task):
    sitting = Sitting(task["code"], ["Emma"]).play(turns=2)
    sitting.device.work(sitting.id)
    other = Device()
    other.restore(sitting.device.backup())
    call(other, "begin", {"code": task["code"], "work_id": sitting.id, "names": ["Emma"]})
    version = {"version": other.view(sitting.id)["version"]}
    assert other.view(sitting.id)["ply"] == len(sitting.table.moves)
    for path, body in [
        ("hint", version),
        ("takeback", version),
        ("resign", {}),
        ("french", {"french": {}}),
        ("french/step", {"step": "none"}),
        ("seats/0/bot", {"level": "master"}),
    ]:
        assert other.send("POST", f"ui/tables/{sitting.id}/{path}", body, sitting.tokens["0"])[0] >= 400, path


def test_a_claim_to_be_right_is_checked(task, emma):
    answers = content_of(emma.hand_in())["answers"]
    [said], right = emma.said, next(each for each in answers if each[GIVEN])
    assert 0 < said.right < said.sentences
    boasts = [[*each[:VERDICT], right[VERDICT], each[GIVEN] or "le zèbre", []] for each in answers]
    [work] = mark(task, alter(emma.hand_in(), answers=boasts + boasts))
    assert (work["sentences"], work["right"]) == (said.sentences, said.right)


def test_a_wrong_answer_is_marked_again_from_what_was_chosen():
    task = set_task(practice={"step": "choose"})
    line = Sitting(task["code"], ["Emma"], misses=1).play(turns=6).hand_in()
    [honest] = mark(task, line)
    [blanked] = mark(task, alter(line, answers=[[*each[:-1], []] for each in content_of(line)["answers"]]))
    assert blanked["missed"] == honest["missed"] != {}


def test_an_easier_step_and_words_that_were_not_set_earn_nothing(task, emma):
    right = next(each for each in content_of(emma.hand_in())["answers"] if each[GIVEN])
    seat, topic, step, ply, seed, turn, focus, verdict, given, _ = right
    answers = [
        [seat, topic, "choose", ply, seed, turn, focus, verdict, given, []],
        [seat, "to_french", step, ply, seed + 1, turn, "item.oui=yes", verdict, "oui", []],
        [seat, topic, step, ply, seed + 2, turn, focus, 1, "", ["item.gros%20mot=rude"]],
    ]
    [work] = mark(task, alter(emma.hand_in(), answers=answers))
    assert (work["sentences"], work["marked"], work["right"], work["missed"]) == (3, 1, 0, {})


def test_a_sentence_that_cannot_be_judged_goes_to_the_teacher():
    task = set_task(practice={"step": "type"})
    line = Sitting(task["code"], ["Emma"], misses=0).play(turns=1).hand_in()
    [answer], typed = content_of(line)["answers"], "Zut alors, saperlipopette, moi je bidouille ce machin."
    teacher = Teacher(task)
    teacher.collect(alter(line, answers=[[*answer[:GIVEN], typed, []]]))
    assert teacher.lines()["Emma"]["practice"] == {"sentences": 1, "marked": 0, "right": 0, "missed": []}
    [(name, shown, model, _)] = read_sheets(teacher.export("xlsx"))[-1]
    assert (name, shown, model.split()) == ("Emma", typed, answer[GIVEN].split())


def test_other_rules_and_illegal_moves_are_refused(task, emma):
    game, players, moves, rest = content_of(emma.hand_in())["record"]
    with refused("hand_in_differs"):
        mark(
            task,
            alter(emma.hand_in(), record=[game, players, [], rest | {"options": {"start_rivets": [5, 0]}}]),
        )
    with pytest.raises(Refusal) as caught:
        mark(task, alter(emma.hand_in(), record=[game, players, moves[1:], rest]))
    assert caught.value.place["move"] == 1
    easier = call(Device(), "read", {"code": alter(task["code"], french={"step": "read"})})
    with refused("task_unknown"):
        mark(task, Sitting(easier["code"], ["Emma"]).hand_in())


@pytest.mark.parametrize("order", [1, -1])
def test_a_second_hand_in_replaces_the_first_in_whichever_order_they_come(task, emma, leo, order):
    at = content_of(emma.hand_in())["at"]
    early = alter(emma.hand_in(), answers=[], at=at - 1)
    other_game = alter(leo.hand_in(), names=["MARTIN emma"], at=at - 2)
    teacher = Teacher(task, ["Emma Martin"])
    teacher.collect("\n".join([other_game, early, emma.hand_in()][::order]))
    [line] = teacher.lines().values()
    assert (line["score"], line["practice"]["sentences"]) == (
        emma.table.state.scores[0],
        emma.said[0].sentences,
    )
    assert [each["counts"] for each in teacher.report()["attributions"]] == [False, True]


def test_a_game_just_begun_does_not_replace_a_finished_one(task, emma):
    teacher = Teacher(task, ["Emma Martin"])
    begun = Sitting(task["code"], ["Emma"], seed=9).play(turns=1).hand_in()
    teacher.collect(f"{emma.hand_in()}\n{alter(begun, at=content_of(emma.hand_in())['at'] + 1)}")
    assert teacher.lines()["Emma Martin"]["status"] == "on_time"
    assert [each["counts"] for each in teacher.report()["attributions"]] == [True, False]


def test_a_finished_game_with_no_answers_is_flagged(task, emma, leo):
    teacher = Teacher(task)
    teacher.collect(f"{alter(emma.hand_in(), answers=[])}\n{leo.hand_in()}")
    assert [each["lacks_french"] for each in teacher.report()["attributions"]] == [True, False]


def test_one_line_beside_two_names_is_pointed_out_but_not_one_that_is_only_repeated(emma):
    link = emma.hand_in().rpartition(" ")[2]
    pasted = f"9:01\tEmma\t{link}\n9:05\tEmma\t{link}\n{link}\n9:30\tKim\t{link}"
    [found] = call(Device(), "find", pasted.encode())
    assert (found["place"], found["repeats"]) == ("line 1 (9:01 Emma)", ["line 4 (9:30 Kim)"])


def test_pupils_who_share_a_screen_take_nothing_back(task):
    sitting = Sitting(task["code"], ["Emma", "Léo"]).play(turns=1)
    assert not any(seat["can_take_back"] for seat in sitting.device.view(sitting.id)["seats"])


def test_late_work_is_told_by_when_it_was_done(task, emma):
    teacher = Teacher(task)
    for name, seconds in (("Ada", 0.999), ("Bob", 1)):
        teacher.collect(alter(emma.hand_in(), names=[name], at=int((task["due_at"] + seconds) * 1000)))
    due = task["due_at"] * 1000
    teacher.collect(alter(emma.hand_in(), names=["Cyd"], at=due + 10**6, done=due))
    assert [line["status"] for line in teacher.lines().values()] == ["on_time", "late", "on_time"]


def test_one_game_under_two_names_is_flagged(task, emma, leo):
    teacher = Teacher(task)
    teacher.collect(
        "\n".join([emma.hand_in(), leo.hand_in(), alter(emma.hand_in(), names=["Zoé"], work="own")])
    )
    flags = {each["pupil"]: each["same_as"] for each in teacher.report()["attributions"]}
    assert flags == {"Emma Martin": ["Zoé"], "Léo Roy": [], "Zoé": ["Emma Martin"]}


def test_names_are_matched_to_the_list_only_where_there_is_no_doubt(task, emma):
    teacher = Teacher(task, ["Emma Martin", "Emma Roy", "Léo O’Neil", "Zoé Li"])
    for name in ("Emma", "o'neil LEO", "zoe"):
        teacher.collect(alter(emma.hand_in(), names=[name]))
    found = {each["pupil"]: each for each in teacher.report()["attributions"]}
    assert {name: each["is_unlisted"] for name, each in found.items()} == {
        "Emma": True,
        "Léo O’Neil": False,
        "Zoé Li": False,
    }
    teacher.renamed[found["Emma"]["key"]] = "Emma Roy"
    assert [name for name, line in teacher.lines().items() if line["status"] == "not_handed_in"] == [
        "Emma Martin"
    ]


def test_a_name_stays_text_in_the_spreadsheets(task, emma):
    teacher = Teacher(task)
    teacher.collect(alter(emma.hand_in(), names=["=1+1"]))
    assert "'=1+1" in teacher.export("csv", "fr").decode()
    assert openpyxl.load_workbook(io.BytesIO(teacher.export("xlsx"))).worksheets[0]["D2"].data_type == "s"


def test_puzzles_are_judged_again(puzzles):
    teacher, bests = Teacher(puzzles), [each.best for each in tasks.read_task(puzzles["code"]).puzzles]
    codes = [solve(puzzles, "Ada", 2, "a"), solve(puzzles, "Bob", 1, "b"), solve(puzzles, "Cyd", 2, "a")]
    swapped = alter(codes[0], names=["Dan"], strings=content_of(codes[0])["strings"][::-1])
    assert [place for place, _ in teacher.collect("\n".join([*codes, swapped]))] == ["line 4"]
    found = [(line["status"], line["score"]) for line in teacher.lines().values()]
    assert found == [("on_time", sum(bests)), ("unfinished", bests[0]), ("on_time", sum(bests))]
    assert [each["same_as"] for each in teacher.report()["attributions"]] == [["Cyd"], [], ["Ada"]]
    assert not any(
        string in json.dumps(content_of(puzzles["code"])) for string in content_of(codes[0])["strings"]
    )


def test_puzzles_with_no_string_are_handed_in_and_not_missing(puzzles):
    teacher = Teacher(puzzles)
    teacher.collect(solve(puzzles, "Ada", 0))
    assert teacher.lines()["Ada"]["status"] == "not_begun"
    assert [each["pupil"] for each in teacher.report()["attributions"]] == ["Ada"]


def as_workbook(lines):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "strings_to_urls": False}) as book:
        book.add_worksheet().write_column(0, 1, ["Your line", *lines])
    return file.getvalue()


def as_document(lines):
    runs = ("".join(f"<w:r><w:t>{run}</w:t></w:r>" for run in textwrap.wrap(line, 90)) for line in lines)
    return zip_up(
        {"word/document.xml": "".join(f"<w:p>{each}</w:p>" for each in runs), "word/a.png": b"\x89PNG"}
    )


@pytest.mark.parametrize(
    "bring",
    [
        lambda lines: " ".join(lines),
        lambda lines: "".join(f'"Voilà, madame :\r\n{line}.";oui\r\n' for line in lines).encode("cp1252"),
        lambda lines: "\r\n".join(lines).encode("utf-16"),
        lambda lines: "\n\n".join(
            textwrap.fill(line, 72, initial_indent="> ", subsequent_indent="> ") for line in lines
        ),
        lambda lines: "\n".join(
            f"https://filter.example/?url={quote(line, safe='')}&data=05" for line in lines
        ),
        lambda lines: "\n".join(f"{line[:90]}… <{line}>" for line in lines),
        as_workbook,
        as_document,
        lambda lines: zip_up(
            {"8B/": "", "8B/a.txt": lines[0], "__MACOSX/._a": b"\0", "8B/b.docx": as_document(lines[1:])}
        ),
    ],
)
def test_hand_ins_are_found_whatever_surrounds_them(task, emma, leo, bring):
    teacher = Teacher(task)
    assert teacher.collect(bring([emma.hand_in(), leo.hand_in()])) == []
    assert list(teacher.lines()) == ["Emma Martin", "Léo Roy"]


def test_a_bad_line_or_file_is_named_and_the_rest_are_kept(task, emma, leo):
    teacher = Teacher(task)
    [(place, cause), other] = teacher.collect(
        f"Lines\n{leo.hand_in()[:-9]}\n{emma.hand_in()}\nZoé {Record.parse(leo.hand_in()).link(SITE)}"
    )
    assert (place, cause[:22]) == ("line 2 (Léo Roy)", "This link is cut short")
    assert other == ("line 4 (Zoé)", "link_other_kind")
    problems = teacher.collect(zip_up({"Zoé.png": b"\x89PNG", "Bob.txt": "Done!", "Léo.txt": leo.hand_in()}))
    assert [place for place, _ in problems] == ["Zoé.png", "Bob.txt"]
    assert list(teacher.lines()) == ["Emma Martin", "Léo Roy"]


def test_limits_are_refused(task, emma):
    with refused("too_many_hand_ins"):
        hand_ins.find_all(b"fdf01haaab " * (hand_ins.MAX_AT_ONCE + 1), "en")
    with refused("too_large"):
        hand_ins.find_all(zip_up({"a.txt": bytes(links.MAX_PASTED + 1)}), "en")
    with refused("archive_unreadable"):
        hand_ins.find_all(zip_up({"a.txt": emma.hand_in()})[:-30], "en")
    for names, code in (
        ([" "], "task_names"),
        (list("abcde"), "task_names"),
        (["Léo", "léo"], "task_same_names"),
    ):
        with refused(code):
            tasks.check_names(tasks.read_task(task["code"]), names)
    order = {"request_id": "r", "title": "", "game": "tour", "level": "easy", "due_at": time.time() - WEEK}
    assert Device().send("POST", "device/homework/game", order)[1]["code"] == "due_in_the_past"


def test_tasks_and_results_merge_from_a_backup():
    here = {"homework.set.a": {"listed": []}, "homework.marked.a.k": {"changed_at": 2}}
    saved = {"homework.set.a": {"listed": ["Ada"], "changed_at": 1}, "homework.marked.a.k": {"changed_at": 1}}
    saved |= {"homework.marked.a.l": {"changed_at": 1}, "homework.own.w": {"changed_at": 1}}
    device = Device(values=here)
    device.restore(Device(values=saved).backup())
    assert device.values == saved | {"homework.marked.a.k": {"changed_at": 2}}


@pytest.mark.parametrize("order", [1, -1])
def test_what_two_devices_did_to_one_homework_is_all_kept(order):
    low, high = {"string": "a", "score": 1}, {"string": "b", "score": 2}
    first = {
        "homework.set.a": {"listed": ["Ada"], "renamed": {"k": "Ada", "l": "Bo"}, "changed_at": 1},
        "homework.own.w": {"best": {"0": high, "1": low}, "done_at": 1, "changed_at": 1},
    }
    second = {
        "homework.set.a": {"listed": [], "renamed": {"l": "Bob"}, "changed_at": 2},
        "homework.own.w": {"best": {"0": low, "1": high}, "done_at": 2, "changed_at": 2},
    }
    device, other = (Device(values=each) for each in [first, second][::order])
    device.restore(other.backup())
    assert device.values == {
        "homework.set.a": {"listed": ["Ada"], "renamed": {"k": "Ada", "l": "Bob"}, "changed_at": 2},
        "homework.own.w": {"best": {"0": high, "1": high}, "done_at": 1, "changed_at": 2},
    }


def test_tasks_hand_ins_and_marked_work_of_format_1_still_read():
    shown = json.loads((FORMATS / "link-1-tasks.json").read_bytes())
    for link, view in shown.items():
        assert call(Device(), "read", {"code": link}).items() >= view.items()
    known = {view["id"]: link for link, view in shown.items()}
    for line, works in json.loads((FORMATS / "link-1-hand-ins.json").read_bytes()).items():
        for found, work in zip(hand_ins.mark(line, known), works, strict=True):
            assert (
                Record.parse(found["game"]) == Record.parse(work["game"])
                if work["game"]
                else not found["game"]
            )
            assert found | {"game": None} == work | {"game": None, "done_at": work["changed_at"]}
        collection = {"code": known[works[0]["task"]], "works": works, "listed": [], "renamed": {}}
        lines = call(Device(), "report", {"collection": collection})["result"]["lines"]
        assert {each["name"]: (each["status"], each["score"]) for each in lines} == {
            work["name"]: ("on_time", sum(work["scores"])) for work in works
        }


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-3, 60)
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=8)
    | st.sampled_from(["pin", "tour", "list", "move", "past", "to_french", "type", "pool", "glossary.rivet"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=2),
    max_leaves=4,
)


def mutate(value, draw):
    """With one part, at any depth, replaced or dropped."""
    if not value or not isinstance(value, list | dict) or draw(st.integers(0, 7)) == 0:
        return draw(VALUES)
    copy = value.copy()
    at = draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
    if draw(st.integers(0, 9)):
        copy[at] = mutate(copy[at], draw)
    else:
        del copy[at]
    return copy


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.data())
def test_any_task_is_refused_or_can_be_begun(data):
    link = data.draw(st.sampled_from(list(json.loads((FORMATS / "link-1-tasks.json").read_bytes()))))
    code = links.write_code("task", mutate(content_of(link), data.draw))
    status, _ = Device().send("POST", "device/homework/read", {"code": code})
    if status < 400:
        assert call(Device(), "begin", {"code": code, "work_id": "w" * 22, "names": ["Ada"]})


@settings(max_examples=600, deadline=None, derandomize=True)
@given(st.data())
def test_any_hand_in_is_refused_or_reaches_the_results(data):
    known = {
        view["id"]: link for link, view in json.loads((FORMATS / "link-1-tasks.json").read_bytes()).items()
    }
    content = content_of(
        data.draw(st.sampled_from(list(json.loads((FORMATS / "link-1-hand-ins.json").read_bytes()))))
    )
    if "answers" in content and data.draw(st.booleans()):
        content = content | {"answers": [mutate(data.draw(st.sampled_from(content["answers"])), data.draw)]}
    else:
        content = mutate(content, data.draw)
    try:
        works = hand_ins.mark(links.write_code("hand_in", content), known)
    except Refusal:
        return
    gathered = task_results.gather(tasks.read_task(known[works[0]["task"]]), works, [], {})
    assert all(0 <= line.practice.right <= line.practice.sentences for line in gathered.result.lines)
    assert len(gathered.attributions) == len(works)


def test_a_damaged_archive_is_refused_or_gives_only_whole_hand_ins(emma):
    rng, line = random.Random(0), emma.hand_in()
    whole = zip_up({"a.txt": line, "b.docx": as_document([line])})
    for _ in range(1500):
        content = bytearray(whole)
        for _ in range(rng.randint(1, 3)):
            # Most of an archive's structure is near its two ends.
            content[rng.randrange(-160, 60)] = rng.randrange(256)
        with suppress(Refusal):
            assert all(
                each["problem"] or each["code"] in line for each in hand_ins.find_all(bytes(content), "en")
            )
