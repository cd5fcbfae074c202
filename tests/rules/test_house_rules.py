"""Tour's limits and fixed order, PIN's dealt pegs, and the presets that bundle them."""

import random
from collections import Counter

import pytest

import fildefer
from fildefer import text
from fildefer.analysis.matches import play_out
from fildefer.pin.game import PIN
from fildefer.record import Record
from fildefer.registry import GAMES
from fildefer.tables.config import page_config
from fildefer.tour.game import TOUR
from support.tour_games import sheet

POOL_OF_SIX = "roll 1 5 2 2 3 3 4 4 6 6 6 6"


def code_of(action, *arguments):
    with pytest.raises((fildefer.BadInput, fildefer.IllegalMove)) as refusal:
        action(*arguments)
    return refusal.value.code


def test_rivets_past_the_limit_are_lost_before_tokens_are_checked():
    start = TOUR.start(3, {"rivet_limit": 12, "start_rivets": [9, 12, 0]})
    rolled = start.play(POOL_OF_SIX)
    assert (rolled.rivets, rolled.pool) == ((10, 12, 1), 6)
    pooled = rolled.play("pool")
    assert pooled.rivets == (12, 12, 1)
    assert pooled.tokens[2] == 1  # Lost rivets do not take the token from its holder.
    assert pooled.play("rivet").rivets == (12, 12, 1)


def test_a_seat_runs_out_of_strikes_and_its_rival_does_not():
    state = TOUR.start(2, {"strike_limit": 1, "start_rivets": [20, 20]}).play(POOL_OF_SIX)
    state = state.play("strike 1").play("rivet").play(POOL_OF_SIX)
    assert state.strikes_left == (0, 1)
    assert "strike 0" in state.legal_moves()
    assert code_of(state.play("rivet").play, "strike 1") == "no_strike_left"


@pytest.mark.parametrize(
    ("game", "options", "code"),
    [
        ("tour", {"rivet_limit": 9}, "expected_integer"),
        ("tour", {"rivet_limit": 101}, "expected_integer"),
        ("tour", {"rivet_limit": "20"}, "expected_integer"),
        ("tour", {"strike_limit": False}, "expected_integer"),
        ("tour", {"strike_limit": 21}, "expected_integer"),
        ("tour", {"order": "random"}, "expected_choice"),
        ("tour", {"rivet_limit": 10, "start_rivets": [0, 11]}, "start_above_limit"),
        ("pin", {"placing": None}, "expected_choice"),
    ],
)
def test_options_out_of_range_are_refused(game, options, code):
    assert code_of(fildefer.new_game, game, 2, options) == code


def test_a_record_names_the_later_options_only_when_they_are_used():
    def saved(game, options):
        record = Record(fildefer.new_game(game, 2, options), ("A", "B"))
        assert Record.parse(record.dumps()).start == record.start
        return record.to_data()["options"]

    assert list(saved("tour", {"rivet_limit": None, "order": "rotating"})) == [
        "sabotage",
        "spare_dice",
        "start_rivets",
    ]
    assert saved("tour", {"strike_limit": 0}).keys() - saved("tour", {}).keys() == {"strike_limit"}
    assert list(saved("pin", {"placing": "turns"})) == ["rounds", "challenge", "plant"]
    assert saved("pin", {"placing": "dealt"})["placing"] == "dealt"


def test_chance_deals_the_highest_peg_to_any_free_hole_outside_the_corners():
    state, rng = PIN.start(2, {"placing": "dealt"}), random.Random(1)
    assert code_of(state.play, "place 4 b2") == "deal_not_highest"
    assert code_of(state.play, "place 5 a1") == "peg_in_corner"
    assert code_of(state.play, "anchor a1") == "place_due"
    assert code_of(PIN.new_bot("easy").choose, state) == "deal_due"
    drawn = Counter(state.sample_chance(rng) for _ in range(4500))
    assert drawn.keys() == dict(state.chance_outcomes()).keys()
    assert list(drawn.values()) == pytest.approx([100] * 45, abs=40)
    for placed in range(20):
        assert (state.is_chance, state.legal_moves()) == (True, [])
        assert [chance for _, chance in state.chance_outcomes()] == [1 / (45 - placed)] * (45 - placed)
        move = state.sample_chance(rng)
        event = PIN.events(state, move, state.play(move))[0]
        assert (event["seat"], event["value"]) == (None, 5 - placed // 4)
        state = state.play(move)
    assert (state.phase, state.to_move, state.chance_outcomes()) == ("anchor", 0, [])
    assert code_of(state.sample_chance, rng) == "no_deal_due"
    second = state.play("anchor a1").play("drop")
    assert (second.round, second.is_chance, second.layout.pegs) == (1, True, ())


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_every_preset_has_its_words_and_can_be_played_at_every_table(game):
    assert game.presets[0].options == {}
    offer = next(each for each in page_config(False)["games"] if each["name"] == game.name)
    for preset, described in zip(game.presets, offer["presets"], strict=True):
        for lang in text.LANGUAGES:
            assert text.say(lang, f"preset.{game.name}.{preset.name}.name")
            assert text.say(lang, f"preset.{game.name}.{preset.name}.about")
        for board, by_players in described["fair_starts"].items():
            for players, fair in by_players.items():
                start = game.start(players, preset.options | (fair or {}), game.board(board))
                assert game.preset_within(start.options.to_data()) == preset
        bots = [game.new_bot("medium", seat) for seat in range(start.players)]
        assert play_out(start, bots, random.Random(0))[0].is_over


def test_the_first_release_s_fair_starts_are_still_known_for_what_they_are():
    for rivets in ([0, 2], [0, 1, 3], [0, 1, 1, 1], [1, 2, 2, 2, 3], [4, 2, 2, 3, 6, 9]):
        assert TOUR.fair_start(len(rivets), {"start_rivets": rivets}) == {"start_rivets": rivets}
    assert TOUR.fair_start(4, {"start_rivets": [0, 1, 1, 2]}) == TOUR.fair_start(4)


def test_a_board_of_ones_own_has_no_fair_start():
    assert TOUR.fair_start(2) is not None
    assert TOUR.fair_start(2, board=sheet([2, 3])) is None
