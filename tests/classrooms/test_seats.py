"""Who sits at which table."""

import pytest

from fildefer.classrooms import lesson as lessons
from fildefer.classrooms import roster
from fildefer.core.errors import Refusal
from support.class_lesson import Lesson


@pytest.mark.parametrize(
    ("pupils", "size", "bots"), [(1, 2, [1]), (8, 4, [0, 0]), (9, 4, [1, 1, 1]), (7, 6, [2, 3])]
)
def test_everyone_is_seated_and_the_bots_are_spread(pupils, size, bots):
    lesson = Lesson(pupils)
    lesson.plan(size)
    assert [places.count(None) for places in lesson.places] == bots
    assert {place for places in lesson.places for place in places} - {None} == set(range(pupils))
    assert {len(places) for places in lesson.places} == {size}


def test_a_table_emptied_in_the_plan_is_not_created():
    lesson = Lesson(3)
    lesson.plan()
    (first, second), (alone, _) = lesson.places
    lesson.place(lessons.move, first, 2, 1)
    lesson.place(lessons.move, second, None, 0)
    lesson.do(lessons.start, 0.0)
    groups = lesson.room.games.groups
    assert [(group.number, group.places) for group in groups] == [(2, (alone, first)), (3, (second, None))]


def test_a_latecomer_joins_the_table_with_the_fewest_pupils():
    lesson = Lesson(6)
    lesson.start(size=4)
    lesson.do(roster.set_removed, 0, True)
    lesson.join()
    assert lesson.places == [(0, 1, 2, 3), (4, 5, 6, None)]


def test_a_latecomer_takes_a_removed_pupils_seat_from_its_bot():
    lesson = Lesson(2)
    lesson.start()
    lesson.do(roster.set_removed, 0, True)
    lesson.join()
    assert [[seat.name for seat in table.seats] for table in lesson.tables] == [["P2", "P1"]]
    lesson.do(roster.set_removed, 0, False)
    lesson.place(lessons.seat_latecomer, 0)
    assert lesson.places == [(2, 1), (0, None)]


def test_a_latecomer_leaves_a_removed_pupils_seat_while_there_is_another():
    lesson = Lesson(2)
    lesson.start(size=3)
    lesson.do(roster.set_removed, 0, True)
    lesson.join()
    assert lesson.places == [(0, 1, 2)]


def test_nobody_is_seated_or_moved_once_the_games_have_ended():
    lesson = Lesson(1)
    lesson.start()
    lesson.do(lessons.stop, True)
    assert lesson.join() not in lesson.room.seating(lesson.room.games)
    for change in [(lessons.move, 1, 1, 1), (lessons.set_replaced, 0, True)]:
        with pytest.raises(Refusal, match="class_table_over"):
            lesson.place(*change)


def test_the_same_tables_play_again_with_the_next_seat_starting_even_if_asked_twice():
    lesson = Lesson(3)
    lesson.start(size=3)
    for _ in range(2):
        lesson.do(lessons.seat_again)
    assert (lesson.places, len(lesson.room.past)) == ([(1, 2, 0)], 1)


@pytest.mark.parametrize(
    "leave",
    [
        lambda lesson, is_away: lesson.do(roster.set_removed, 0, is_away),
        lambda lesson, is_away: lesson.place(lessons.set_replaced, 0, is_away),
        lambda lesson, is_away: lesson.place(lessons.move, 0, None if is_away else 1, 0),
    ],
    ids=["removed", "replaced", "moved"],
)
def test_a_table_with_nobody_left_waits(leave):
    lesson = Lesson(1)
    lesson.start()
    leave(lesson, True)
    for is_paused in (True, False):
        lesson.do(lessons.pause, is_paused, 1.0)
    assert lesson.tables[0].automatic_seat is None
    leave(lesson, False)
    assert (lesson.tables[0].is_paused, lesson.tables[0].seats[0].is_person) == (False, True)


def test_a_table_with_nobody_left_does_not_hold_up_the_end():
    lesson = Lesson(3)
    lesson.start()
    for table in (0, 1):
        lesson.play("rivet", table=table)
    lesson.do(roster.set_removed, 2, True)
    lesson.do(lessons.stop, False)
    assert [table.is_over for table in lesson.tables] == [False, True]


def test_a_name_that_is_struck_out_leaves_a_table_that_its_pupil_has_left():
    lesson = Lesson(4)
    lesson.start()
    lesson.play("rivet")
    lesson.place(lessons.move, 0, 2, 0)
    lesson.do(roster.rename, 0, "Léo")
    assert [holder.name for holder in lesson.tables[0].holders] == ["Léo", "P1", "P2"]
