"""The browser's geometry and its string in the hand, run under Node against the Python rules."""

import json
import math
import random
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest

from fildefer import pin
from fildefer.pin.game import PIN
from fildefer.pin.operations import draw_layout
from support import vectors
from support.programs import require

CLASSIC = PIN.board("classic")
IN_LINE = {"b3": 1, "c3": 5, "d3": 2}


def in_browser(cases):
    script = Path(__file__).with_name("string-model.mjs")
    run = subprocess.run([require("node"), script], input=json.dumps(cases), capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def board_with(**changes):
    return PIN.board(CLASSIC.to_data() | changes)


def dragged(pegs, *path, board=CLASSIC, **more):
    """The cord after each stroke, from the anchor in a1. Points are in millimetres."""
    return in_browser([{"board": board.to_data(), "pegs": pegs, "anchor": "a1", "path": path, **more}])[0]


def random_layout(rng, board):
    values = [kind.value for kind in board.pegs for _ in range(kind.count)]
    holes = rng.sample([hole for hole in board.holes if hole not in board.corners], len(values))
    pegs = list(zip(holes, values, strict=True))[: rng.choice([len(values), rng.randint(1, len(values))])]
    return pin.Layout(board, tuple(sorted(pegs)), rng.choice(board.corners))


@pytest.mark.parametrize("name", ["pin_examples", "pin_strings"])
def test_the_browser_passes_the_string_vectors(name):
    lines = vectors.load(name)
    cases = [
        draw_layout(pin.Layout.parse("\n".join(line["layout"])))
        | {"anchor": line["string"].split()[0], "string": line["string"]}
        for line in lines
    ]
    for line, result in zip(lines, in_browser(cases), strict=True):
        expected = dict(line["result"])
        if "length_mm" in expected:
            expected["length_mm"] = pytest.approx(expected["length_mm"], abs=0.001)
        assert result == expected, line["string"]


def test_the_browser_scores_each_best_string():
    lines = vectors.load("pin_best")
    cases = [
        draw_layout(pin.Layout.parse("\n".join(line["layout"])))
        | {"plant": line["plant"], "string": line["one_best_string"]}
        for line in lines
    ]
    assert [result.get("score") for result in in_browser(cases)] == [line["best"] for line in lines]


def random_path(rng, board):
    """Flicks across the board, small moves, and strokes that end dead on holes, where pegs line up."""
    pitch, last = board.pitch_mm, board.holes_per_side - 1
    point = (rng.uniform(0, last) * pitch, rng.uniform(0, last) * pitch)
    for _ in range(30):
        column, row = (round(mm / pitch) + rng.randint(-2, 2) for mm in point)
        point = rng.choice(
            [
                tuple(rng.uniform(-1, last + 1) * pitch for _ in "xy"),
                tuple(mm + rng.gauss(0, pitch) for mm in point),
                (column * pitch, row * pitch),
                (column * pitch + rng.choice([-1, 1]) * board.radius, row * pitch),
            ]
        )
        yield point


BOARDS = {
    "classic": CLASSIC,
    "fat pegs": board_with(peg_diameter_mm=28, string_mm=900),
    "pins": board_with(peg_diameter_mm=1),
    "pegs that share tangents": board_with(peg_diameter_mm=6),
    "smallest": board_with(holes_per_side=3, pegs=[{"colour": "red", "value": 5, "count": 4}]),
    "largest": board_with(holes_per_side=26, width_mm=780, string_mm=3000),
}


@pytest.mark.parametrize("name", BOARDS)
def test_the_rules_accept_whatever_a_drag_can_confirm_with_the_same_score(name):
    board, rng = BOARDS[name], random.Random(name)
    games = [
        (random_layout(rng, board), "corner" if game % 5 == 0 else "anywhere")
        for game in range(60 if name == "classic" else 12)
    ]
    cases = [
        draw_layout(layout) | {"plant": plant, "path": list(random_path(rng, board))}
        for layout, plant in games
    ]
    scored = 0
    for (layout, plant), cords in zip(games, in_browser(cases), strict=True):
        for cord in cords:
            assert cord["length"] <= board.string_mm + 1e-6
            assert all(turn < 2 * math.pi - 0.2 for turn in cord["turns"])
            assert all(math.dist(cord["tip"], centre) > board.radius for centre in layout.centres.values())
            if landed := cord["landed"]:
                assert pin.judge(layout, landed["string"], plant=plant).score == landed["score"]
                scored += landed["score"] > 0
    assert scored > len(games)


def angle_round(centre, points):
    bearings = [math.atan2(y - centre[1], x - centre[0]) for x, y in points]
    return sum(math.remainder(after - before, 2 * math.pi) for before, after in pairwise(bearings))


def gap(centre, start, end):
    (x, y), (dx, dy) = start, (end[0] - start[0], end[1] - start[1])
    share = min(1, max(0, ((centre[0] - x) * dx + (centre[1] - y) * dy) / (dx * dx + dy * dy)))
    return math.dist(centre, (x + share * dx, y + share * dy))


def test_however_fast_the_hand_the_string_passes_each_peg_on_the_side_that_the_hand_did():
    board, rng = board_with(string_mm=6000), random.Random(5)
    games = []
    for _ in range(60):
        layout = random_layout(rng, board).with_anchor(0)
        path = [(13, 13)]
        while len(path) < 9:
            point = (rng.uniform(-15, 195), rng.uniform(-15, 195))
            if all(gap(centre, path[-1], point) > 6.5 for centre in layout.centres.values()):
                path.append(point)
        games.append((layout, path))
    followed = 0
    for (layout, path), cords in zip(
        games, in_browser([draw_layout(each) | {"path": path} for each, path in games]), strict=True
    ):
        for count, cord in enumerate(cords, 1):
            if cord["restraint"] == "turn" or max(cord["turns"], default=0) > 4:
                break
            assert cord["tip"] == pytest.approx(path[count - 1])
            string = points_along(cord, layout)
            for centre in layout.centres.values():
                assert angle_round(centre, string) == pytest.approx(
                    angle_round(centre, [(0, 0), *path[:count]]), abs=1e-6
                )
            followed += 1
    assert followed > 400


def points_along(cord, layout):
    """The ends of the runs, and the middle of each arc between two of them."""
    points = []
    for run, word, turn in zip(cord["runs"], [*cord["wound"], None], [*cord["turns"], 0], strict=True):
        points += [(end["x"], end["y"]) for end in (run["from"], run["to"])]
        if word:
            side = 1 if word.endswith("L") else -1
            x, y = layout.board.centre(layout.board.hole(word[:-1]))
            bearing = run["heading"] + side * (turn - math.pi) / 2
            points.append(
                (x + layout.board.radius * math.cos(bearing), y + layout.board.radius * math.sin(bearing))
            )
    return points


def test_the_string_catches_a_peg_and_lets_go_when_the_hand_comes_back():
    cords = dragged({"c3": 4}, (40, 100), (120, 70), (40, 100))
    assert [(cord["wound"], cord["score"]) for cord in cords] == [([], 0), (["c3R"], 4), ([], 0)]


def test_the_middle_peg_of_a_line_is_grazed_as_the_string_comes_down_on_it():
    *_, above, down = dragged(IN_LINE, (15, 80), (110, 75), (120, 30))
    assert (above["linked"], above["grazed"]) == (["b3"], [])
    assert (down["linked"], down["grazed"]) == (["b3", "d3"], ["c3"])


def test_a_flick_straight_at_a_peg_goes_round_it():
    cord = dragged({"c3": 4}, (120, 120))[0]
    assert (cord["tip"], cord["linked"]) == ([120, 120], ["c3"])


def test_the_string_stops_at_its_full_length_and_still_points_at_the_hand():
    cord = dragged({}, (180, 0), (0, 180), board=board_with(string_mm=100))[-1]
    assert cord["restraint"] == "length"
    assert cord["length"] == pytest.approx(100)
    assert cord["tip"] == pytest.approx([0, 100], abs=3)


def test_the_string_stops_short_of_a_full_turn():
    circle = [(90 + 20 * math.sin(step / 4), 90 - 20 * math.cos(step / 4)) for step in range(36)]
    cord = dragged({"d4": 3}, *circle)[-1]
    assert (cord["wound"], cord["restraint"]) == (["d4L"], "turn")
    assert 5.9 < cord["turns"][0] < 2 * math.pi


def test_letting_go_snaps_to_a_legal_hole_or_to_none():
    path = [(40, 100), (112, 66), (172, 8)]
    assert dragged({"c3": 4}, *path)[1]["landed"] == {"string": "a1 c3R e3", "score": 4}
    in_corners = dragged({"c3": 4}, *path, plant="corner")
    assert [cord["landed"] and cord["landed"]["string"] for cord in in_corners] == [None, None, "a1 c3R g1"]


def test_a_string_that_has_run_out_falls_back_to_the_last_hole_that_it_reaches():
    cord = dragged({"c3": 4}, (40, 100), (190, 60), board=board_with(string_mm=146))[-1]
    assert cord["landed"] == {"string": "a1 c3R d3", "score": 4}


def test_a_tapped_string_that_rests_past_its_length_can_be_dragged_back():
    cord = dragged({"c3": 4}, (45, 50), (30, 30), board=board_with(string_mm=86), wound=["c3R"])[-1]
    assert (cord["wound"], cord["tip"]) == ([], [30, 30])


def test_a_stored_or_relayed_string_that_cannot_lie_on_the_board_is_ignored():
    broken = [
        None,
        7,
        {"wound": "b3R"},
        {"wound": [3]},
        {"wound": ["e5L"]},
        {"wound": ["b3R", "d3L"]},
        {"wound": [], "planted": "z9"},
    ]
    field = {"board": CLASSIC.to_data(), "pegs": IN_LINE, "anchor": "a1"}
    *ignored, kept = in_browser(
        [field | {"packed": each} for each in [*broken, {"wound": ["b3R"], "tip": [1e9, 70]}]]
    )
    assert ignored == [None] * len(broken)
    assert kept == {"stops": [{"hole": "b3", "side": -1}], "tip": {"x": 195, "y": 70}, "planted": None}
