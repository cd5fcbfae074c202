"""Homework, from its setting to its closing."""

from dataclasses import replace

import pytest

from fildefer.classrooms import homework, roster
from fildefer.classrooms import lesson as lessons
from fildefer.classrooms.classroom import Homework, Puzzle
from fildefer.french.practice import French
from support.class_lesson import BEST, EXPIRES_AT, FAIR, PICTURE, Lesson
from support.refusals import refused

DUE = 5000.0


def game(request_id="first"):
    games = replace(lessons.plan_games("tour", 2, "hard", None, None), started_at=1.0)
    return Homework(request_id, 1.0, DUE, games, French(step="type"))


def puzzles(*goals):
    return Homework("puzzles", 1.0, DUE, puzzles=tuple(Puzzle(PICTURE, goal, 20) for goal in goals))


def statuses(lesson, activity=-1):
    return [(line.status, line.score) for line in lesson.lines(activity)]


def test_puzzles_are_done_when_each_has_reached_its_goal_and_late_by_an_instant():
    lesson = Lesson(4)
    lesson.do(homework.assign, puzzles(15, 20))
    for pupil, index, string, now in [
        *((0, 0, FAIR, 2), (0, 1, BEST, DUE), (0, 0, BEST, DUE + 9)),
        *((1, 0, BEST, 2), (1, 1, FAIR, 3), (1, 1, BEST, DUE + 0.001)),
        *((2, 1, FAIR, 2), (2, 0, FAIR, 2)),
    ]:
        lesson.do(homework.hand_in, f"device {pupil}", 1, index, string, now)
    assert statuses(lesson) == [("on_time", 40), ("late", 40), ("playing", 30), ("not_begun", None)]
    with refused("no_such_homework"):
        lesson.do(homework.hand_in, "device 3", 1, -1, BEST, 2)
    with refused("not_in_class"):
        lesson.do(homework.hand_in, "teacher", 1, 0, BEST, 2)

    lesson.do(homework.set_due_date, 1, DUE + 1, 10)
    lesson.do(homework.follow_clock, homework.lapses_at(lesson.room.homework[0]) - 1)
    lesson.join()
    lesson.do(homework.follow_clock, homework.lapses_at(lesson.room.homework[0]))
    lesson.join()
    assert [status for status, _ in statuses(lesson)] == ["on_time"] * 2 + ["unfinished"] + ["not_begun"] * 2
    with refused("no_such_homework"):
        lesson.do(homework.hand_in, "device 3", 1, 0, BEST, 2)


def test_a_homework_game_goes_on_whatever_the_lesson_does():
    lesson = Lesson(2)
    lesson.start()
    for _ in range(2):
        lesson.do(homework.assign, game())
        lesson.do(homework.begin_game, "device 1", 2)
    (table_id,) = homework.unfinished_tables(lesson.room)
    lesson.do(lessons.pause, True, 2.0)
    assert not lesson.table(table_id).is_paused
    lesson.start()
    table = lesson.table(table_id)
    assert (table.seat_with("device 1"), table.seats[1].bot, table.is_over) == (0, "hard", False)
    assert [activity.number for activity in lesson.room.activities] == [1, 2, 3]

    lesson.do(homework.withdraw, 2)
    assert lesson.table(table_id).cut_short
    assert statuses(lesson, 1) == [("not_begun", None), ("unfinished", None)]


def test_a_pupils_own_step_holds_in_lessons_and_homework():
    lesson = Lesson(2)
    lesson.do(roster.set_settings, replace(lesson.room.settings, practice=French(step="build")))
    lesson.do(homework.assign, game())
    lesson.do(roster.set_practice, 1, "read")
    shown = [lesson.view(f"device {pupil}") for pupil in (0, 1)]
    assert [(view["practice"]["step"], view["homework"][0]["practice"]["step"]) for view in shown] == [
        ("build", "type"),
        ("read", "read"),
    ]


def test_a_homework_that_nobody_began_leaves_no_results():
    lesson = Lesson(1)
    lesson.do(homework.assign, game())
    for _ in range(2):
        lesson.do(homework.withdraw, 1)
    assert lesson.room.activities == ()


@pytest.mark.parametrize(
    ("due_at", "code"), [(1.0, "due_in_the_past"), (EXPIRES_AT + 1, "due_after_closing")]
)
def test_a_due_date_must_be_one_that_can_be_met(due_at, code):
    with refused(code):
        Lesson().do(homework.assign, replace(game(), due_at=due_at))


def test_open_homework_has_a_limit():
    lesson = Lesson()
    for number in range(homework.MAX_OPEN):
        lesson.do(homework.assign, game(str(number)))
    with refused("class_has_homework_enough"):
        lesson.do(homework.assign, game())
