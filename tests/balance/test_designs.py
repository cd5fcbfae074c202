"""What was tuned with the tool still holds. If the fair start fails, rerun `balance tour --fair-start`."""

import pytest

from fildefer.analysis.balance.playing import play_chunk
from fildefer.analysis.balance.tally import WHOLE_WIN
from fildefer.tour.game import TOUR
from support.balance import simulate, variant


def figures(game, board, bot, games):
    return simulate(variant(game, board=board, bots=[bot], games=games))[0].to_data()["figures"]


@pytest.mark.parametrize("players", TOUR.player_counts)
@pytest.mark.parametrize("preset", TOUR.presets, ids=lambda preset: preset.name)
def test_the_fair_start_is_near_an_equal_share(preset, players):
    options = preset.options | TOUR.fair_start(players, preset.options)
    series = variant("tour", players, options, bots=["hard"], seed=11).main
    tally = play_chunk(series, range(500)).tally
    wins = [tally.rate("seat_wins", seat, WHOLE_WIN) for seat in range(players)]
    assert all(seat.low - 0.03 < 1 / players < seat.high + 0.03 for seat in wins)


def test_builders_rules_reward_building_and_cost_few_turns():
    builders = TOUR.preset("builders").options
    series = variant("tour", 2, builders | TOUR.fair_start(2, builders), bots=["hard"]).main
    tally = play_chunk(series, range(1000)).tally
    assert tally.rate("loser_built_more").low < 0.2
    assert tally.ratio("turns_lost").high < 0.1


def test_the_small_tower_takes_about_half_as_long_and_keeps_every_token_in_play():
    petite, eiffel = (figures("tour", board, "simple", 100) for board in ("petite", "eiffel"))
    assert petite["moves"]["value"] < 0.6 * eiffel["moves"]["value"]
    assert petite["unfinished"]["value"] == 0
    assert all(held["value"] > 0.9 for held in petite["token_held"].values())


def test_a_beginner_links_about_half_of_the_junior_board():
    junior = figures("pin", "junior", "easy", 15)
    assert 5 < junior["pegs_linked"]["value"] < 8
    assert junior["all_linked"]["value"] == junior["dropped"]["value"] == 0
