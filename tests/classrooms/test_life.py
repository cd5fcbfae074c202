"""A class's closing and erasure, under right and wrong clocks."""

import pytest

from fildefer.classrooms.life import DAY_SECONDS, GRACE_DAYS, HOUR_SECONDS, Life

CLOSING = 7 * DAY_SECONDS
ERASURE = CLOSING + GRACE_DAYS * DAY_SECONDS


def run_until_erased(life, now):
    """As a server that stays on. Gives the time."""
    while (life := life.follow_clock(now)).state(now) != "erased":
        now = life.next_check(now)
    return now


def test_a_server_that_stays_on_erases_on_the_date_that_it_gave():
    assert [Life(CLOSING).state(now) for now in (CLOSING - 1, CLOSING)] == ["open", "closed"]
    assert run_until_erased(Life(CLOSING), 0) == Life(CLOSING).erases_at == ERASURE


def test_a_server_that_starts_long_after_the_date_waits_most_of_a_day():
    late = ERASURE + 400 * DAY_SECONDS
    assert run_until_erased(Life(CLOSING), late) == late + 23 * HOUR_SECONDS


def test_jumps_do_not_add_up():
    life = Life(CLOSING)
    for jump in range(100):
        far = ERASURE + jump * DAY_SECONDS
        life = life.follow_clock(far)
        assert life.state(far) == "closed"
        life = life.follow_clock(0)
    assert life == Life(CLOSING)


@pytest.mark.parametrize("days", [30, 365])
@pytest.mark.parametrize("now", [0, CLOSING + DAY_SECONDS, ERASURE - 1])
def test_a_class_is_prolonged_by_what_was_asked(days, now):
    assert Life(CLOSING).follow_clock(now).prolong(days, now) == Life(now + days * DAY_SECONDS)
