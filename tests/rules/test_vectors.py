import pytest

import fildefer
from fildefer import pin
from support.vectors import load


@pytest.mark.parametrize("game", load("tour_games") + load("tour_house_rules"))
def test_a_game_of_tour_matches_step_by_step(game):
    state = fildefer.new_game("tour", players=game["players"], options=game["options"])
    for seat, legal_moves, move, scores in game["steps"]:
        assert (state.to_move, len(state.legal_moves())) == (seat, legal_moves)
        assert seat is None or move in state.legal_moves()
        state = state.play(move)
        assert list(state.scores) == scores
    assert state.is_over
    assert (None not in state.owners) == game["complete"]


@pytest.mark.parametrize("case", load("pin_examples") + load("pin_strings"), ids=lambda case: case["kind"])
def test_a_string_gets_its_score_or_its_refusal(case):
    layout, expected = pin.Layout.parse("\n".join(case["layout"])), case["result"]
    if "illegal" in expected:
        with pytest.raises(fildefer.IllegalMove) as refusal:
            pin.judge(layout, case["string"])
        assert refusal.value.code == expected["illegal"]
    else:
        result = pin.judge(layout, case["string"])
        assert (result.score, list(result.linked)) == (expected["score"], expected["linked"])
        assert result.length_mm == pytest.approx(expected["length_mm"], abs=0.001)


def test_each_best_string_reaches_its_score():
    for case in load("pin_best"):
        layout = pin.Layout.parse("\n".join(case["layout"]))
        assert layout.rows() == case["layout"]
        assert pin.judge(layout, case["one_best_string"], case["plant"]).score == case["best"]
