"""Pauses, time limits and a class's closing."""

from dataclasses import replace

import pytest

from fildefer.classrooms import lesson as lessons
from fildefer.classrooms.classroom import MAX_ACTIVITIES, Race
from fildefer.core.errors import Refusal
from support.class_lesson import EXPIRES_AT, Lesson, follow_clock


@pytest.fixture
def lesson():
    playing = Lesson(2)
    playing.start()
    playing.play("rivet")
    return playing


def test_a_pause_pushes_the_time_limit_back(lesson):
    lesson.do(lessons.limit_time, 600, 100.0)
    for now in (200.0, 250.0):
        lesson.do(lessons.pause, True, now)
    lesson.do(follow_clock, 900.0)
    assert (lesson.tables[0].is_paused, lesson.tables[0].is_stopping) == (True, False)
    lesson.do(lessons.pause, False, 1000.0)
    assert lessons.deadline(lesson.room) == 1500
    lesson.do(follow_clock, 1499.0)
    assert not lesson.tables[0].is_stopping
    lesson.do(follow_clock, 1500.0)
    assert (lesson.tables[0].is_stopping, lesson.tables[0].is_over) == (True, False)
    lesson.play("rivet")
    assert lesson.tables[0].cut_short


def test_a_limit_set_during_a_pause_starts_with_the_resuming(lesson):
    lesson.do(lessons.pause, True, 100.0)
    lesson.do(lessons.limit_time, 60, 400.0)
    lesson.do(lessons.pause, False, 500.0)
    assert lessons.deadline(lesson.room) == 560


def test_a_clock_that_jumps_past_the_closing_and_back_changes_nothing(lesson):
    lesson.do(lessons.limit_time, 600, 100.0)
    before = lesson.room
    lesson.do(follow_clock, EXPIRES_AT)
    assert lesson.tables[0].is_paused
    lesson.do(follow_clock, 200.0)
    assert lesson.room == before
    assert (lesson.tables[0].is_paused, lesson.tables[0].is_stopping) == (False, False)


def test_a_race_asked_for_twice_is_one_race():
    lesson, first = Lesson(1), Race({}, "", 9, "a1 g7", 10.0)
    for race in (first, Race({}, "", 8, "a1 g7", 11.0)):
        lesson.do(lessons.start_race, race, 300)
    assert (lesson.room.activities, lesson.room.ends_at) == ((replace(first, number=1),), 310)


def test_a_plan_is_not_an_activity_and_cannot_be_paused():
    lesson = Lesson(1)
    lesson.plan()
    with pytest.raises(Refusal, match="class_moved_on"):
        lesson.do(lessons.pause, True, 1.0)
    lesson.do(lessons.close)
    assert lesson.room.activities == ()


def test_a_class_has_a_limit_of_activities(lesson):
    room = lessons.start(lessons.seat_again(replace(lesson.room, played=MAX_ACTIVITIES - 1)), 0.0)
    with pytest.raises(Refusal, match="class_has_played_enough"):
        lessons.start(lessons.seat_again(room), 0.0)


def test_finishing_the_round_during_a_pause_resumes_no_table():
    lesson = Lesson(2)
    lesson.start()
    lesson.play("rivet")
    lesson.do(lessons.pause, True, 10)
    lesson.do(lessons.stop, False)
    assert [(table.is_paused, table.is_over) for table in lesson.tables] == [(True, False)]
    lesson.do(lessons.pause, False, 20)
    lesson.play("rivet")
    assert lesson.tables[0].is_over
