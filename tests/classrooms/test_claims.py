"""A device that asks the teacher for a pupil's place."""

from fildefer.classrooms import roster
from support.class_lesson import Lesson


def roles(lesson, *devices):
    return [lesson.view(f"device {device}")["role"] for device in devices]


def test_a_pupil_who_joined_twice_gets_the_old_place_and_the_duplicate_goes():
    lesson = Lesson(3)
    lesson.start()
    lesson.do(roster.claim, "device 2")
    number = lesson.view("device 2")["claim"]
    assert lesson.view("teacher")["claims"] == [{"number": number, "pupil": 2}]
    lesson.do(roster.grant_claim, roster.claimant(lesson.room, number), 0, {})
    assert lesson.view("device 2")["you"]["name"] == "P0"
    assert [pupil.name for pupil in lesson.room.members] == ["P0", "P1"]
    assert [table.seat_with("device 2") for table in lesson.tables] == [0, None]
    assert roles(lesson, 0) == ["stranger"]


def test_a_removed_pupils_device_can_be_given_any_place_or_a_new_one():
    for granted, expected in [(0, 0), (1, 1), (None, 2)]:
        lesson = Lesson(2)
        lesson.do(roster.set_removed, 1, True)
        lesson.do(roster.claim, "device 1")
        assert roles(lesson, 1) == ["removed"]
        lesson.do(roster.grant_claim, "device 1", granted, {})
        assert (lesson.room.member_with("device 1").id, lesson.room.claims) == (expected, ())


def test_strangers_who_are_removed_never_fill_the_class():
    lesson = Lesson(30)
    lesson.do(roster.set_removed, 0, True)
    for _ in range(5):
        for stranger in [lesson.join() for _ in range(70)]:
            lesson.do(roster.set_removed, stranger, True)
    lesson.do(roster.set_removed, 0, False)
    last = lesson.join()
    assert [pupil.id for pupil in lesson.room.members] == [*range(30), last]
