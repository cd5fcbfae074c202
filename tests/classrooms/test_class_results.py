"""Who is credited with what."""

import pytest

from fildefer.classrooms import lesson as lessons
from fildefer.classrooms import roster
from fildefer.classrooms.classroom import Race
from support.class_lesson import Lesson


def credits(lesson):
    """By pupil and table: whether the line has a score, its rank, and the pupil's and the bot's moves."""
    return {
        (line.name, line.table): (line.score is not None, line.rank, line.moves, line.bot_moves)
        for line in lesson.lines()
    }


def play_rounds(lesson, count, table=0):
    """Both seats take a rivet, so they stay level."""
    lesson.play(*["rivet"] * 2 * count, table=table)


@pytest.mark.parametrize(
    ("own", "bots", "expected"),
    [(0, 2, (False, None, 0, 2)), (2, 2, (False, None, 2, 2)), (3, 1, (True, 1, 3, 1))],
)
def test_a_bots_play_is_marked_after_the_pupil_is_back_and_is_not_the_pupils(own, bots, expected):
    lesson = Lesson(2)
    lesson.start()
    play_rounds(lesson, own)
    lesson.do(roster.set_removed, 0, True)
    play_rounds(lesson, bots)
    lesson.do(roster.set_removed, 0, False)
    lesson.do(lessons.stop, True)
    assert credits(lesson) == {("P0", 1): expected, ("P1", 1): (True, 1, own + bots, 0)}
    assert [line.by_bot for line in lesson.lines()] == [True, False]


def test_a_latecomer_does_not_inherit_a_bots_game():
    lesson = Lesson(1)
    lesson.start()
    play_rounds(lesson, 3)
    lesson.join()
    play_rounds(lesson, 1)
    lesson.do(lessons.stop, True)
    assert credits(lesson)["P1", 1] == (False, None, 1, 3)


def test_pupils_who_swap_tables_keep_the_game_that_they_played():
    lesson = Lesson(4)
    lesson.start()
    for table in (0, 1):
        play_rounds(lesson, 2, table)
    lesson.place(lessons.move, 0, 2, 0)
    play_rounds(lesson, 1)
    lesson.do(lessons.stop, True)
    assert credits(lesson) == {
        ("P0", 1): (True, 1, 2, 0),
        ("P2", 1): (False, None, 1, 0),
        ("P1", 1): (True, 1, 3, 0),
        ("P2", 2): (True, 1, 2, 0),
        ("P0", 2): (False, None, 0, 0),
        ("P3", 2): (True, 1, 2, 0),
    }


def test_a_finished_game_outlasts_its_pupils_removal_and_return():
    lesson = Lesson(2)
    lesson.start()
    play_rounds(lesson, 1)
    lesson.do(lessons.stop, True)
    lines, seats = lesson.lines(), lesson.tables[0].seats
    lesson.do(roster.set_removed, 0, True)
    assert [seat.bot for seat in lesson.tables[0].seats] == [None, None]
    lesson.do(roster.set_removed, 0, False)
    assert (lesson.lines(), lesson.tables[0].seats) == (lines, seats)


@pytest.mark.parametrize("game", ["tour", "pin"])
def test_a_table_stopped_before_any_move_has_no_winner(game):
    lesson = Lesson(2)
    lesson.start(game=game)
    lesson.do(lessons.stop, True)
    assert [(line.status, line.score, line.rank) for line in lesson.lines()] == [
        ("not_played", None, None)
    ] * 2


def test_a_pupil_who_joins_after_a_race_has_no_line_in_it():
    lesson = Lesson(1)
    lesson.do(lessons.start_race, Race({}, "", 9, "a1 g7", 0.0), None)
    lesson.join()
    lesson.do(lessons.stop, True)
    lesson.join()
    lesson.do(lessons.close)
    lesson.join()
    assert [(line.name, line.status) for line in lesson.lines()] == [("P0", "no_string"), ("P1", "no_string")]


def test_a_pin_table_stopped_before_any_point_has_no_winner():
    lesson = Lesson(2)
    lesson.start(game="pin")
    lesson.play(lesson.tables[0].state.legal_moves()[0])
    lesson.do(lessons.stop, True)
    assert [(line.status, line.rank) for line in lesson.lines()] == [("not_played", None)] * 2
