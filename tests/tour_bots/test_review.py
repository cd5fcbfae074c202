import random

import pytest

from benchmarks.beginners import AnyBuild
from fildefer.analysis.matches import play_out
from fildefer.record import Record
from fildefer.tour import review as tour_review
from fildefer.tour.game import TOUR
from support.tour_games import random_start, random_steps

RICH_POOL = "roll 1 1 1 1 2 3 4 5 6 6 6 6"
NO_POOL = "roll 2 2 3 3 4 4 5 5 5 6 6 6"


def reviewed(moves, start=None):
    start = start or TOUR.start(2)
    return TOUR.review(Record(start, ("",) * start.players, tuple(moves)).states, tuple(moves))


def test_a_game_not_yet_begun_has_nothing_to_say():
    assert reviewed([]).to_data() == {"findings": (), "luck": (0, 0), "choices": (0, 0)}


def test_leaving_a_rich_pool_to_the_rival_is_a_mistake():
    result = reviewed([RICH_POOL, "rivet", "pool"])
    (finding,) = result.findings
    assert (finding.ply, finding.seat, finding.played, finding.better) == (1, 0, ("rivet",), ("pool",))
    # 17 rivets more for one and 17 fewer for the other, and the rivet token with them.
    assert 15 < finding.loss < 25
    assert result.choices == (-finding.loss, 0)


def test_luck_comes_from_the_dice_whatever_is_done_with_them():
    lucky, wasted, unlucky = (reviewed(m) for m in ([RICH_POOL, "pool"], [RICH_POOL, "rivet"], [NO_POOL]))
    assert lucky.luck == wasted.luck
    assert lucky.luck[0] == -lucky.luck[1] > 3
    assert unlucky.luck[0] < -2


def test_luck_is_nothing_on_average():
    start, rng = TOUR.start(2), random.Random(1)
    lucks = [reviewed([start.sample_chance(rng)]).luck[0] for _ in range(25)]
    assert abs(sum(lucks) / len(lucks)) < 1.5 < max(lucks)


def test_a_strike_and_its_move_are_one_decision():
    start = TOUR.start(2, {"start_rivets": [4, 0]})
    assert reviewed([RICH_POOL, "strike 1"], start).findings == ()
    (finding,) = reviewed([RICH_POOL, "strike 1", "rivet"], start).findings
    assert (finding.ply, finding.played) == (1, ("strike 1", "rivet"))


def test_a_choice_between_like_bars_is_no_mistake():
    moves = [RICH_POOL, "pool", "rivet", "roll 3 3 3 3 4 4 5 5 6 6 2 2"]
    first, second = (reviewed([*moves, f"build 3 {bar}"]) for bar in (10, 17))
    assert first.choices == second.choices


def test_master_is_not_blamed_and_a_beginner_is():
    start = TOUR.start(2)
    bots = [TOUR.new_bot("master", seed=1, nodes=500), AnyBuild(1)]
    result = reviewed(play_out(start, bots, random.Random(1))[1][:40])
    assert result.choices[0] > -2
    assert result.choices[1] < -6


@pytest.mark.parametrize("seed", [0, 6, 12, 18, 4])
def test_findings_are_playable_ranked_beyond_their_noise_and_always_the_same(seed, monkeypatch):
    for work in ("RACE_ROLLOUTS", "MEASURE_SAMPLES", "LUCK_ROLLOUTS"):
        monkeypatch.setattr(tour_review, work, getattr(tour_review, work) // 8)
    states, moves = zip(*list(random_steps(seed))[:16], strict=True)
    result = reviewed(moves, random_start(seed))
    assert result == reviewed(moves, random_start(seed))
    assert sum(result.luck) == pytest.approx(0, abs=0.3)
    losses = [finding.loss for finding in result.findings]
    assert losses and losses == sorted(losses, reverse=True)
    for finding in result.findings:
        assert finding.loss > finding.noise > 0
        assert finding.played == moves[finding.ply : finding.ply + len(finding.played)]
        state = states[finding.ply]
        for move in finding.better:
            assert state.to_move == finding.seat
            state = state.play(move)
        assert not state.has_struck


def test_in_a_very_long_game_the_worst_turns_are_the_ones_examined(monkeypatch):
    monkeypatch.setattr(tour_review, "MAX_EXAMINED", 1)
    result = reviewed([NO_POOL, "rivet", "rivet", RICH_POOL, "rivet", "pool"])
    assert [finding.ply for finding in result.findings] == [4]
