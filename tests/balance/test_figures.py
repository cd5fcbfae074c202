"""Each figure against the same thing worked out from the saved games."""

import statistics
from itertools import pairwise

import numpy as np
import pytest

from fildefer.analysis import estimates
from fildefer.analysis.balance.playing import play_chunk, play_game
from fildefer.analysis.balance.report import subtract
from fildefer.analysis.balance.tally import Tally
from fildefer.tour.balance import tally as tour_tally
from support.balance import plain, simulate, variant

ROUGH = {"sabotage": "instead", "spare_dice": True, "start_rivets": [0, 7, 20]}


def share(record, seat):
    return (seat in record.winners) / len(record.winners)


def check(figures, name, samples, of=None):
    figure = figures[name] if of is None else figures[name][str(of)]
    assert figure["value"] == pytest.approx(statistics.fmean(samples))
    assert figure["low"] - 1e-9 <= figure["value"] <= figure["high"] + 1e-9


@pytest.fixture
def stubborn_board(tmp_path):
    """Its last bar is too large to be worth building."""
    bars = [
        f"{{ from = [0, {y}], to = [1, {y + y % 2}], size = {size} }}" for y, size in enumerate((2, 3, 3, 20))
    ]
    path = tmp_path / "stubborn.toml"
    path.write_text(f'format = 1\ngame = "tour"\nname = "Stubborn"\nbars = [{", ".join(bars)}]')
    return path


@pytest.mark.parametrize(
    ("bot", "players", "options", "board"),
    [
        ("simple", 2, None, None),
        ("simple", 3, ROUGH, "petite"),
        ("hard", 6, None, "petite"),
        ("hard", 3, ROUGH, None),
        ("hard", 3, {"rivet_limit": 10, "strike_limit": 1, "order": "fixed"}, None),
    ],
)
def test_the_kernel_s_facts_are_those_of_its_games_replayed_by_the_plain_rules(bot, players, options, board):
    plan = variant("tour", players, options, board, bots=[bot], games=25)
    _, records = simulate(plan)
    assert all(record.is_over for record in records)
    facts, _ = tour_tally.play_games(plan.main, range(25), keep_moves=False)
    for compiled, replayed in zip(facts, tour_tally.read_facts(records), strict=True):
        assert compiled.tolist() == replayed.tolist()


@pytest.mark.parametrize("bot", ["simple", "hard"])
def test_the_kernel_s_games_are_like_those_of_the_public_bot(bot):
    series = variant("tour", board="petite", bots=[bot]).main
    compiled = play_chunk(series, range(2000)).tally
    public = tour_tally.tally_facts(
        series, 0, tour_tally.read_facts([play_game(series, n) for n in range(300)])
    )
    for name in ("seat_wins", "rounds", "scores", "splits", "dice_bought", "strikes"):
        gap = subtract(compiled.mean(name), public.mean(name))
        assert abs(gap.value) <= 2 * (gap.high - gap.value), name


@pytest.mark.parametrize(
    ("game", "bots"),
    [("tour", ["simple"]), ("tour", ["hard"]), ("tour", ["easy", "medium"]), ("pin", ["easy"])],
)
def test_a_tally_does_not_depend_on_how_the_games_are_cut_into_batches(game, bots):
    series = variant(game, board={"tour": "petite", "pin": "junior"}[game], bots=bots).main
    pieces = Tally()
    for numbers in (range(5, 9), range(1), range(1, 5)):
        pieces.add(play_chunk(series, numbers).tally)
    assert plain(pieces) == plain(play_chunk(series, range(9), keep_records=True).tally)


@pytest.mark.parametrize("bots", [["simple"], ["easy"]])
def test_neighbouring_seeds_share_no_game(bots):
    games = [
        record.moves
        for seed in (-1, 0, 1)
        for record in simulate(variant("tour", bots=bots, games=3, seed=seed))[1]
    ]
    assert len(set(games)) == 9


def test_wins_scores_and_lengths_with_bots_that_move_round_the_table():
    report, records = simulate(variant("tour", 3, board="petite", bots=["medium", "easy"], games=60))
    data = report.to_data()
    figures, ranked = data["figures"], [sorted(record.scores) for record in records]
    assert [record.players.index("medium") for record in records[:4]] == [0, 1, 2, 0]
    for seat in range(3):
        check(figures, "seat_wins", [share(record, seat) for record in records], seat)
        check(figures, "scores", [record.scores[seat] for record in records], seat)
    assert sum(data["seat_win_rates"]) == pytest.approx(1)
    check(figures, "bot_wins", [share(r, r.players.index("medium")) for r in records], "medium")
    check(figures, "bot_wins", [1 - share(r, r.players.index("medium")) for r in records], "easy")
    check(figures, "shared_wins", [len(record.winners) > 1 for record in records])
    check(figures, "margin", [scores[2] - scores[1] for scores in ranked])
    check(figures, "spread", [scores[2] - scores[0] for scores in ranked])
    check(figures, "winning_score", [scores[2] for scores in ranked])
    rounds = [record.final.round for record in records]
    assert figures["rounds"] == pytest.approx(estimates.estimate_mean(rounds)._asdict())
    assert data["distributions"]["rounds"] == [(count, rounds.count(count)) for count in sorted(set(rounds))]


def test_skill_is_the_stronger_bot_s_result_in_every_seat():
    plan = variant("tour", 3, board="petite", games=1, skill_bots=["medium", "easy"], skill_games=12)
    figures = simulate(plan)[0].to_data()["figures"]
    games = [(play_game(plan.skill, number), number % 3) for number in range(12)]
    check(figures, "skill_wins", [share(record, seat) for record, seat in games])
    leads = [r.scores[seat] - max(r.scores[seat - 1], r.scores[seat - 2]) for r, seat in games]
    check(figures, "skill_lead", leads)


def test_moves_tokens_and_comebacks_of_the_tower():
    report, records = simulate(variant("tour", bots=["hard"], games=60))
    figures = report.to_data()["figures"]
    words = [[move.split() for move in record.moves] for record in records]
    check(figures, "strikes", [sum(move[0] == "strike" for move in game) for game in words])
    check(figures, "splits", [sum(move[0] == "build" and len(move) == 4 for move in game) for game in words])
    check(figures, "token_held", [record.final.tokens[2] is not None for record in records], "rivets")
    held = [(record, record.final.tokens[1]) for record in records if record.final.tokens[1] is not None]
    check(figures, "token_wins", [share(record, seat) for record, seat in held], "horizontals")
    leads = [
        (r.scores[seat] - r.scores[1 - seat]) if (seat := r.final.tokens[0]) is not None else -1
        for r in records
    ]
    check(figures, "token_decides", [0 <= lead <= 4 for lead in leads], "bars")
    halfway = [
        next(s for s in r.states if s.to_move is None and sum(s.squares) >= 46).scores for r in records
    ]
    behind = [
        all(half[seat] < max(half) for seat in r.winners) for r, half in zip(records, halfway, strict=True)
    ]
    check(figures, "comebacks", behind)
    assert 0 < sum(behind) < 60
    built_less = [all(r.final.squares[seat] < max(r.final.squares) for seat in r.winners) for r in records]
    check(figures, "loser_built_more", built_less)
    turns = np.array([2 * record.final.round for record in records])
    lost = turns - [sum(move[0] in ("rivet", "pool", "build") for move in game) for game in words]
    share_lost = lost.sum() / turns.sum()
    margin = estimates.estimate_mean((lost - share_lost * turns) / turns.mean()).high
    assert list(figures["turns_lost"].values()) == pytest.approx(
        [share_lost, share_lost - margin, share_lost + margin]
    )
    assert share_lost > 0 < sum(built_less)


def test_a_bar_that_nobody_builds_is_reported(stubborn_board):
    report, records = simulate(variant("tour", board=stubborn_board, games=40))
    figures = report.to_data()["figures"]
    unbuilt = [record.final.owners[3] is None for record in records]
    assert any(unbuilt)
    check(figures, "bar_unbuilt", unbuilt, 20)
    check(figures, "unfinished", [None in record.final.owners for record in records])
    waits = [
        max(after.round for before, after in pairwise(r.states) if before.owners[3] is None) for r in records
    ]
    check(figures, "bar_wait", waits, 20)
    assert list(figures["bar_wait"]) == ["2h", "3", "3h", "20"]
    assert figures["token_wins"]["bars"] is None


def test_roles_and_holes_of_pin():
    report, records = simulate(variant("pin", 2, {"challenge": True}, "junior", bots=["easy"], games=12))
    figures, board = report.to_data()["figures"], records[0].start.board
    rounds = [played for record in records for played in record.final.finished]
    check(figures, "threader_points", [played.strings[0].score for played in rounds])
    check(figures, "setter_points", [played.strings[1].score for played in rounds])
    check(figures, "setter_ahead", [played.strings[1].score > played.strings[0].score for played in rounds])
    check(figures, "pegs_linked", [len(played.strings[0].linked) for played in rounds])
    with_peg = [played for played in rounds if board.hole("b2") in played.layout.values]
    check(figures, "hole_linked", ["b2" in played.strings[0].linked for played in with_peg], "b2")
    check(figures, "hole_used", [played in with_peg for played in rounds], "b2")
    check(figures, "hole_used", [played.layout.anchor == 0 for played in rounds], "a1")

    placings = [move.split() for record in records for move in record.moves if move.startswith("place")]
    by_round = np.array(placings).reshape(len(rounds), -1, 3)
    missed = [
        sum(int(value) for _, value, hole in placed[::2] if hole not in played.strings[0].linked)
        for played, placed in zip(rounds, by_round, strict=True)
    ]
    check(figures, "denied_by_setter", missed)
    parts = ("threader_points", "denied_by_setter", "denied_by_threader")
    assert sum(figures[name]["value"] for name in parts) == pytest.approx(
        sum(k.value * k.count for k in board.pegs)
    )


def test_dealt_pegs_are_nobody_s_moves():
    report, records = simulate(variant("pin", 2, {"placing": "dealt"}, "junior", bots=["easy"], games=3))
    figures = report.to_data()["figures"]
    check(figures, "moves", [len(record.moves) - 2 * 12 for record in records])
    assert "denied_by_setter" not in figures


def test_a_difference_of_rates_has_newcombe_s_interval():
    gap = subtract(estimates.estimate_rate(48, 80), estimates.estimate_rate(56, 70))
    assert gap == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)
