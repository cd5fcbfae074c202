import itertools
import pickle
import random
from collections import Counter
from types import SimpleNamespace

import pytest

import fildefer
from benchmarks.beginners import BEGINNERS
from fildefer.analysis.matches import play_out
from fildefer.analysis.tournament import Match, play_match
from fildefer.tour import search_bots
from fildefer.tour.analysis import Analyst
from fildefer.tour.builds import list_builds, spell_build
from fildefer.tour.game import TOUR
from fildefer.tour.kernels import rules
from fildefer.tour.kernels.chance import new_generator
from fildefer.tour.kernels.notation import encode
from fildefer.tour.kernels.policy import draw_planners
from support.refusals import refused
from support.tour_games import random_start, random_steps, sheet, simple_choices

OPENING = TOUR.start(2, {"start_rivets": [7, 7]}).play("roll 1 1 2 2 2 2 3 3 3 4 5 5")


def bot(level, seed=0, nodes=1):
    return fildefer.new_bot("tour", level, seed=seed, nodes=nodes)


def game(start, levels, seed, nodes=1):
    bots = [bot(level, 10 * seed + seat, nodes) for seat, level in enumerate(levels)]
    return play_out(start, bots, random.Random(seed))


def win_rate(level, rival, games, players=2, options=None):
    return play_match(Match(TOUR.start(players, options), level, rival, games, nodes=1)).wins.value


@pytest.mark.parametrize("seed", range(10, 35))
def test_every_level_plays_legally_at_any_player_count_under_any_options(seed):
    bots = [bot(level, seed, nodes=100) for level in TOUR.levels]
    for state, _ in itertools.islice(random_steps(seed), 0, None, 3):
        if legal := state.legal_moves():
            assert {player.choose(state) for player in bots} <= set(legal)


@pytest.mark.parametrize("sizes", [[1], [20], [1] * 100, [1 + bar % 20 for bar in range(100)]])
def test_the_levels_finish_a_game_on_a_sheet_at_the_limits(sizes):
    start = TOUR.start(5, {"start_rivets": [20] * 5}, sheet(sizes, range(1, 100, 3)))
    final, _ = game(start, TOUR.levels, seed=1)
    assert final.is_over
    assert len(sizes) == 1 or sum(final.bars) > 50


@pytest.mark.parametrize("level", TOUR.levels)
def test_a_bot_refuses_when_it_has_no_move_to_make(level):
    with refused("roll_due"):
        bot(level).choose(TOUR.start(2))
    with refused("game_over"):
        bot(level).choose(game(TOUR.start(2), ["simple"] * 2, seed=1)[0])
    with refused("not_a_tour_position"):
        bot(level).choose(fildefer.new_game("pin", players=2))


@pytest.mark.parametrize("level", TOUR.levels)
def test_a_seed_and_a_budget_of_work_fix_the_moves(level):
    first, second = (game(TOUR.start(2), [level, "easy"], seed=3, nodes=150)[1] for _ in range(2))
    assert first == second


@pytest.mark.parametrize("level", TOUR.levels)
def test_a_pickled_bot_plays_on_alike(level):
    original = bot(level, nodes=150)
    original.choose(OPENING)
    copy = pickle.loads(pickle.dumps(original))
    assert [copy.choose(OPENING) for _ in range(5)] == [original.choose(OPENING) for _ in range(5)]


@pytest.mark.parametrize("seed", range(20))
def test_the_simple_player_takes_a_move_of_highest_value(seed):
    simple = bot("simple", seed)
    for state, _ in itertools.islice(random_steps(seed), 40):
        if state.to_move is not None:
            assert simple.choose(state) in simple_choices(state)
            builds = [move for move in state.legal_moves() if move.startswith("build")]
            assert sum(build.spellings for build in list_builds(state, state.to_move)) == len(builds)


def test_the_simple_player_breaks_ties_evenly_over_legal_moves():
    state = TOUR.start(2, {"start_rivets": [4, 0]}, sheet([6, 6, 6, 7])).play("roll 2 2 2 2 2 2 3 3 4 4 5 5")
    simple = bot("simple")
    chosen = Counter(simple.choose(state) for _ in range(2000))
    assert chosen == pytest.approx({f"build 2 {bar}": 500 for bar in (1, 2, 3, 4)}, abs=70)


def test_of_like_bars_the_lowest_are_built_first():
    assert spell_build(OPENING, 2, [5, 5]) == "build 2 14 15"


@pytest.mark.parametrize(
    ("level", "rival", "players", "games"),
    [
        ("simple", "easy", 2, 40),
        ("medium", "easy", 2, 40),
        ("hard", "medium", 2, 100),
        ("master", "hard", 2, 140),
        *(("master", "simple", players, 120) for players in TOUR.player_counts),
    ],
)
def test_the_stronger_level_wins_more_than_its_share(level, rival, players, games):
    assert win_rate(level, rival, games, players) > 1.05 / players


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_evaluation_knows_builders_rules(players):
    assert win_rate("master", "medium", 96, players, TOUR.preset("builders").options) > 1.15 / players


@pytest.mark.parametrize("preset", TOUR.presets, ids=lambda preset: preset.name)
@pytest.mark.parametrize(
    ("player", "level", "least", "most"),
    [
        *((each.__name__, "easy", 0.55, 0.97) for each in BEGINNERS["tour"] if each.__name__ != "NoPool"),
        ("NoPool", "easy", 0.2, 0.6),
        ("BestScore", "medium", 0.42, 0.8),
    ],
)
def test_a_beginner_usually_wins_but_not_always(preset, player, level, least, most):
    assert least < win_rate(f"benchmarks.beginners:{player}", level, 80, options=preset.options) < most


def test_easy_builds_and_spends_even_against_a_hoarder():
    finals = [game(TOUR.start(2), ["easy", "simple"], seed)[0] for seed in range(10)]
    assert sum(final.rivets[0] for final in finals) / 10 < 30
    assert min(final.bars[0] for final in finals) >= 9


def test_medium_finishes_the_tower_only_when_it_would_win():
    roll, board = "roll 1 2 2 2 3 3 4 4 5 5 6 6", sheet([3])
    ahead, behind = (TOUR.start(2, {"start_rivets": [3, rivets]}, board).play(roll) for rivets in (0, 20))
    assert (bot("medium").choose(ahead), bot("medium").choose(behind)) == ("build 2 1", "pool")


def test_rollouts_expect_strikes_from_a_rival_who_has_struck_and_less_and_less_from_others():
    position, generator = encode(TOUR.start(4)), new_generator(1)
    position[rules.STRIKES_CALLED + 2] = 1

    def shares(round_number):
        position[rules.ROUND] = round_number
        drawn = [draw_planners(position, 0, generator) for _ in range(500)]
        return [sum(seats >> seat & 1 for seats in drawn) / 500 for seat in range(4)]

    assert shares(1) == pytest.approx([1, 0.75, 1, 0.75], abs=0.06)
    assert shares(15) == pytest.approx([1, 0.05, 1, 0.05], abs=0.04)


@pytest.mark.parametrize("level", TOUR.levels)
@pytest.mark.parametrize("sabotage", ["extra", "instead"])
def test_games_between_bots_end_with_the_tower_built(level, sabotage):
    starts = [TOUR.start(2 + seed % 5, {"sabotage": sabotage}) for seed in range(10)]
    finals = [game(start, [level] * start.players, seed)[0] for seed, start in enumerate(starts)]
    assert sum(None in final.owners for final in finals) <= 1


def test_easy_never_strikes_and_passes_over_the_pool_only_while_ahead_and_poor():
    for seed in range(10):
        state = random_start(seed)
        for move in game(state, ["easy"] * state.players, seed)[1]:
            assert not move.startswith("strike")
            if move == "rivet" and state.pool:
                assert state.scores[state.to_move] == max(state.scores)
                assert state.rivets[state.to_move] < 12
            state = state.play(move)


def test_master_gives_up_points_to_end_a_game_that_it_leads():
    # The last bar costs 8 rivets for 3 squares, and the pool is worth 2; but the rival cannot catch up.
    state = TOUR.start(2, {"start_rivets": [8, 0]}, sheet([3])).play("roll 1 1 6 6 4 4 4 4 5 5 5 5")
    assert bot("master", nodes=500).choose(state) == "build 6 1"


@pytest.mark.parametrize("seconds", [0, 0.002, 0.02, 0.1])
@pytest.mark.parametrize("rollout_seconds", [5e-5, 5e-4])
def test_master_keeps_within_its_time_on_a_slow_or_a_fast_machine(monkeypatch, seconds, rollout_seconds):
    master = fildefer.new_bot("tour", "master", seed=1, seconds=seconds)
    clock = SimpleNamespace(now=0.0)
    real_shortlist, real_forecasts = Analyst.shortlist, Analyst.forecasts

    def shortlist(analyst, position):
        clock.now += rollout_seconds / 2
        return real_shortlist(analyst, position)

    def forecasts(analyst, ends, seat, samples, *rest):
        clock.now += len(ends) * samples * rollout_seconds
        return real_forecasts(analyst, ends, seat, samples, *rest)

    monkeypatch.setattr(search_bots, "clock", lambda: clock.now)
    monkeypatch.setattr(Analyst, "shortlist", shortlist)
    monkeypatch.setattr(Analyst, "forecasts", forecasts)
    spent = []
    for state, _ in itertools.islice(random_steps(0), 20):
        if state.to_move is not None:
            clock.now = 0.0
            master.choose(state)
            spent.append(clock.now)
    assert min(seconds / 10, 0.002) <= max(spent) <= max(seconds, rollout_seconds / 2)
