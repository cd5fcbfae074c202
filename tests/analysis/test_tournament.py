import math
import random
import sys
from collections import Counter

import pytest

import fildefer
from fildefer.analysis.estimates import Evidence, fit_ratings
from fildefer.analysis.tournament import Match, Outcome, Results, RoundRobin, play_match
from support.cli import run

BOTS = """
import random

ROLLS = []

class Careless:
    def __init__(self, seed):
        pass
    def choose(self, state):
        return random.choice(state.legal_moves())

class Watcher:
    def __init__(self, seed):
        self.rolls = {}
        ROLLS.append(self.rolls)
    def choose(self, state):
        self.rolls[state.round] = state.dice
        return "rivet"

class Cheat(Careless):
    def choose(self, state):
        return "build 9 9"
"""


@pytest.fixture
def entrants(tmp_path, monkeypatch):
    (tmp_path / "entrants.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("entrants", None)


def test_three_wins_in_four_are_worth_191_points():
    strong, weak = fit_ratings(2, [Evidence(0, 1, 1, 1, 40_000, 30_000)])
    assert (strong.value, weak.value) == (1595.4, 1404.6)
    error = 400 / math.log(10) / math.sqrt(40_000 * 0.75 * 0.25) / 2
    assert (strong.high - strong.low) / 2 == pytest.approx(1.96 * error, abs=0.1)


def test_one_win_in_four_against_three_copies_is_an_even_match():
    evidence = [Evidence(0, 1, 1, 3, 400, 100), Evidence(0, 1, 3, 1, 40, 30)]
    assert [rating.value for rating in fit_ratings(2, evidence)] == [1500, 1500]


@pytest.mark.parametrize("games", [1, 20, 100_000])
def test_a_bot_that_wins_or_loses_everything_has_a_finite_rating(games):
    best, middle, worst = fit_ratings(
        3, [Evidence(a, b, 1, 1, games, games) for a, b in ((0, 1), (0, 2), (1, 2))]
    )
    assert all(-9000 < each.low < each.value < each.high < 9000 for each in (best, middle, worst))
    assert best.value > middle.value == 1500 > worst.value
    assert (best.low > worst.high) == (games > 1)


def test_the_intervals_hold_the_true_ratings_nineteen_times_in_twenty():
    rng, truth, held = random.Random(0), (1700, 1450, 1350), []
    for _ in range(60):
        evidence = []
        for a, b in ((0, 1), (0, 2), (1, 2)):
            chance = 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400))
            evidence.append(Evidence(a, b, 1, 1, 60, sum(rng.random() < chance for _ in range(60))))
        held += [
            low < true < high for true, (_, low, high) in zip(truth, fit_ratings(3, evidence), strict=True)
        ]
    assert 0.9 < sum(held) / len(held) < 0.995


def test_games_that_end_alike_on_the_same_dice_count_as_one():
    def weight(shares):
        results = Results(Match(fildefer.new_game("tour"), "easy", "medium", len(shares)))
        results.add([Outcome(1, share, 0, 0) for share in shares])
        return results.weight

    assert [weight(shares * 5) for shares in ([1, 1, 0, 0], [1, 0, 0, 1], [1, 1])] == [0.5, 1, 1]


@pytest.mark.parametrize("players", range(2, 7))
def test_in_a_pairing_both_bots_hold_every_seat_equally_often(players):
    (results,) = RoundRobin(fildefer.new_game("tour", players), ["easy", "medium"], None).results
    held = Counter(seat for number in range(results.count) for seat in results.match.seats_of_bot(number))
    assert held == dict.fromkeys(range(players), results.count / 2)
    assert results.count % results.match.games_a_deal == 0


def test_the_seats_rotate_on_the_same_dice_whatever_the_bots_draw(entrants):
    play_match(
        Match(fildefer.new_game("tour", 3, {"sabotage": "instead"}, "petite"), "entrants:Watcher", "easy", 6)
    )
    watched = sys.modules["entrants"].ROLLS
    rounds = set.intersection(*map(set, watched))
    rolls = [[each[number] for number in sorted(rounds)] for each in watched]
    assert len(rounds) > 2
    assert rolls[0] == rolls[1] == rolls[2] != rolls[3] == rolls[4] == rolls[5]


def test_neither_the_workers_nor_the_order_of_the_bots_change_the_result(entrants):
    flags = ("tournament", "tour", "--players", 3, "--board", "petite", "--games", 18, "--json")
    alone = run(*flags, "--bots", "entrants:Careless,easy,Medium", "--workers", 1).json()
    assert run(*flags, "--bots", "medium,easy", "--bots", "entrants:Careless", "--workers", 2).json() == alone
    assert list(alone["ratings"]) == ["medium", "easy", "entrants:Careless"]
    assert all(list(rating) == ["value", "low", "high"] for rating in alone["ratings"].values())
    assert [pairing["games"] for pairing in alone["pairings"]] == [18, 18, 18]


def test_the_report_tells_each_pairing_from_the_side_of_the_better_bot():
    flags = ("--games", 6, "--option", "rounds=4", "--workers", 1, "--lang", "fr")
    status, out, _ = run("tournament", "pin", "--bots", "easy,hard", *flags)
    assert status == 0
    assert "hard easy 100 % 61 % à 100 %" in " ".join(out.split())


def test_a_bot_that_cheats_stops_the_tournament_and_is_shown_where(entrants):
    status, out, err = run("tournament", "tour", "--bots", "easy,entrants:Cheat", "--workers", 1, "--json")
    assert (status, out) == (2, "")
    assert "chose the illegal move “build 9 9”" in err
    assert fildefer.Record.parse(err.splitlines()[-1]).players == ("easy", "entrants:Cheat")


def test_every_game_is_saved_as_a_record(tmp_path):
    flags = ("tournament", "tour", "--bots", "easy,medium,simple", "--games", 4, "--workers", 1)
    pairings = run(*flags, "--json", "--save", tmp_path / "games.jsonl").json()["pairings"]
    lines = (tmp_path / "games.jsonl").read_text("utf-8").splitlines()
    records = [fildefer.Record.parse(line) for line in lines]
    assert len(records) == 12 and all(record.final.is_over for record in records)
    first = [record for record in records if set(record.players) == {"easy", "medium"}]
    assert sum(each.scores[each.players.index("easy")] for each in first) / 4 == pairings[0]["scores"][0]
    assert sorted(run(*flags, "--save", "-")[1].splitlines()) == sorted(lines)
    assert run(*flags, "--save", "-", "--json")[0] == 2


def test_a_tournament_stopped_at_once_has_no_ratings():
    data = RoundRobin(fildefer.new_game("pin"), ["easy", "medium"], 2).to_data()
    assert (data["ratings"], data["pairings"], data["is_complete"]) == ({}, [], False)


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("tour", "--bots is missing"),
        ("tour --bots easy", "--bots: A tournament takes from 2 to 32 bots"),
        ("tour --bots easy,EASY", "--bots: The bot “easy” is named twice."),
        ("tour --bots easy,nowhere:Bot", "There is no module “nowhere”"),
        ("tour --bots easy,hard --games 0", "--games: A whole number from 1"),
        ("pin --bots easy,hard --players 3", "players: "),
    ],
)
def test_bad_flags_get_one_sentence(line, start):
    status, out, err = run("tournament", *line.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert start in err
