import numpy as np
import pytest

import fildefer
from support.refusals import refused


def test_numpy_numbers_serve_as_arguments():
    state = fildefer.new_game("tour", np.int64(2), {"start_rivets": list(np.array([0, 2]))})
    assert state == fildefer.new_game("tour", 2, {"start_rivets": [0, 2]})
    assert {type(count) for count in state.rivets} == {int}
    bot = fildefer.new_bot("pin", "easy", seed=np.int64(3), seconds=np.float32(9), nodes=np.int64(10**6))
    plain = fildefer.new_bot("pin", "easy", seed=3, seconds=9, nodes=10**6)
    assert bot.choose(fildefer.new_game("pin")) == plain.choose(fildefer.new_game("pin"))


@pytest.mark.parametrize("nodes", [True, 1.5, "3", float("nan"), float("inf"), 10**400])
def test_what_is_no_whole_number_in_range_is_refused(nodes):
    with refused("expected_integer", field="nodes"):
        fildefer.new_bot("tour", "easy", nodes=nodes)


def test_the_solver_is_listed_before_it_is_loaded():
    assert "solve" in dir(fildefer.pin)
