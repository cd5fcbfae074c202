import itertools
import random

import pytest

import fildefer
from benchmarks.bots import FarAndNear
from fildefer import pin
from fildefer.analysis.matches import play_out
from fildefer.analysis.tournament import Match, play_match
from fildefer.pin import budget
from fildefer.pin.game import PIN
from fildefer.pin.notation import string_moves
from support.pin_layouts import known_layout, laid_out, largest_board, odd_board, scattered
from support.refusals import refused

BOARDS = {
    "one peg": odd_board(3, 30),
    "no room left": odd_board(3, 200, 29, [(1, 2), (9, 3)]),
    "odd count": odd_board(5, 260, 12, [(2, 4), (7, 3)]),
    "endless string": odd_board(4, 6000, 0.1, [(1, 3), (2, 3)]),
}


def finish(state, *levels, seed=0, **limits):
    bots = [fildefer.new_bot("pin", level, seed=seed + seat, **limits) for seat, level in enumerate(levels)]
    return play_out(state, bots, random.Random(0))


def end_string(state, bot):
    """Let the bot end the string under way, and give the points that it scores."""
    seat, before = state.to_move, state.scores
    while state.thread is not None and state.to_move == seat:
        state = state.play(bot.choose(state))
    return state.scores[seat] - before[seat]


@pytest.mark.parametrize("level", PIN.levels)
@pytest.mark.parametrize("board", BOARDS)
def test_every_level_plays_every_option_on_odd_boards(level, board):
    for challenge, plant in itertools.product((False, True), ("anywhere", "corner")):
        options = {"rounds": 4 if challenge else 2, "challenge": challenge, "plant": plant}
        final, moves = finish(PIN.start(2, options, BOARDS[board]), level, level)
        assert len(final.finished) == options["rounds"]
        assert board == "one peg" or "drop" not in moves


@pytest.mark.parametrize("level", PIN.levels)
def test_every_level_plays_the_largest_board(level):
    layout = scattered(largest_board(), random.Random(1))
    bot = fildefer.new_bot("pin", level, seed=1, nodes=100_000)
    state = laid_out(pin.Layout(layout.board, layout.pegs[2:]))
    while state.thread is None:
        state = state.play(bot.choose(state))
    assert end_string(state, bot) > 60


@pytest.mark.parametrize("level", PIN.levels)
@pytest.mark.parametrize("limits", [{"nodes": 1}, {"seconds": 0}])
def test_with_no_budget_a_bot_still_plants_its_string(level, limits):
    _, moves = finish(PIN.start(2, {"plant": "corner"}), level, level, **limits)
    assert sum(move.startswith("plant") for move in moves) == 2


@pytest.mark.parametrize("level", PIN.levels)
def test_too_few_nodes_to_search_still_give_a_whole_string(level):
    state = laid_out(known_layout()[0]).play("anchor g1")
    assert end_string(state, fildefer.new_bot("pin", level, seed=1, nodes=1)) > (
        10 if level == "easy" else 20
    )


@pytest.mark.parametrize("level", PIN.levels)
def test_a_seed_and_nodes_fix_the_moves_whatever_the_clock_says(level, monkeypatch):
    _, moves = finish(PIN.start(2), level, level, nodes=9_000)
    monkeypatch.setattr(budget, "clock", itertools.count(step=1000).__next__)
    assert finish(PIN.start(2), level, level, nodes=9_000)[1] == moves
    assert finish(PIN.start(2), level, level, seed=7, nodes=9_000)[1] != moves


@pytest.mark.parametrize("level", PIN.levels)
def test_a_bot_takes_over_a_string_that_someone_else_has_changed(level):
    state = laid_out(known_layout()[0]).play("anchor g1")
    bot = fildefer.new_bot("pin", level, seed=1)
    bot.choose(state)
    assert end_string(state.play("wind f1L").play("wind g2R").play("wind f1R"), bot) >= 7


def test_master_ends_a_half_wound_best_string_perfectly():
    layout, best = known_layout()
    state = laid_out(layout).play("anchor g1")
    for move in string_moves(pin.solve(layout, seconds=200).string):
        assert end_string(state, fildefer.new_bot("pin", "master")) == best
        state = state.play(move)


def test_master_anchors_where_the_best_string_is_worst():
    assert fildefer.new_bot("pin", "master").choose(laid_out(known_layout()[0])) == "anchor a7"


def test_in_a_challenge_a_strong_bot_never_does_worse_than_the_first_string():
    layout, best = known_layout()
    state = laid_out(layout, challenge=True).play("anchor g1")
    for move in PIN.hint(state):
        state = state.play(move)
    assert end_string(state, fildefer.new_bot("pin", "hard", nodes=1)) == best


@pytest.mark.parametrize("level", PIN.levels)
def test_a_bot_refuses_a_finished_match_and_another_game(level):
    final, _ = finish(PIN.start(2, board=BOARDS["one peg"]), "easy", "easy")
    with refused("game_over"):
        fildefer.new_bot("pin", level).choose(final)
    with refused("not_a_pin_position"):
        fildefer.new_bot("pin", level).choose(fildefer.new_game("tour", players=2))


@pytest.mark.parametrize(("weaker", "stronger"), list(itertools.pairwise(PIN.levels)))
def test_each_level_beats_the_one_below(weaker, stronger):
    match = Match(PIN.start(2), stronger, weaker, 80 if weaker == "easy" else 4, nodes=40_000)
    assert play_match(match).wins.value >= 0.6


@pytest.mark.parametrize("preset", PIN.presets, ids=lambda preset: preset.name)
@pytest.mark.parametrize(
    ("player", "level", "least"), [("NearestGoodPeg", "easy", 0.6), ("BestRate", "medium", 0.4)]
)
def test_a_beginner_usually_wins_but_not_always(preset, player, level, least):
    match = Match(PIN.start(2, preset.options), f"benchmarks.beginners:{player}", level, 40)
    assert least < play_match(match).wins.value < 1


def test_master_gains_on_a_perfect_threader_by_placing_alone():
    lead = 0
    for seed in range(4):
        bots = [fildefer.new_bot("pin", "master", seed=seed), FarAndNear(seed)]
        scores = play_out(PIN.start(2), bots, random.Random(0))[0].scores
        lead += scores[0] - scores[1]
    assert lead >= 8
