import json
import random
import subprocess
from pathlib import Path

from fildefer.tour.game import TOUR
from fildefer.tour.tokens import TOKENS
from support.programs import require

OPTIONS = [
    {},
    {"spare_dice": True},
    {"sabotage": "instead"},
    {"rivet_limit": 12, "strike_limit": 1},
    {"order": "fixed", "rivet_limit": 10, "strike_limit": 0},
]


def decisions(seed):
    rng = random.Random(seed)
    players = 2 + seed % 2
    options = {"start_rivets": [10, 8, 0][:players], **OPTIONS[seed % len(OPTIONS)]}
    state = TOUR.start(players, options, TOUR.board("petite"))
    while not state.is_over:
        if state.is_chance:
            state = state.play(state.sample_chance(rng))
        else:
            yield state
            state = state.play(rng.choice(["rivet", rng.choice(state.legal_moves())]))


def truth(state, move):
    seat, after = state.to_move, state.play(move)
    held, holds = (
        [token.name for token, holder in zip(TOKENS, each.tokens, strict=True) if holder == seat]
        for each in (state, after)
    )
    return {
        "cost": state.rivets[seat] - after.rivets[seat],
        "points": after.scores[seat] - state.scores[seat],
        "wins": [name for name in holds if name not in held],
        "loses": [name for name in held if name not in holds],
    }


def test_the_cards_reach_exactly_the_legal_builds_and_tell_the_truth():
    states = [state for seed in range(2 * len(OPTIONS)) for state in decisions(seed)]
    positions = [
        {"board": state.board.to_data(), "scene": TOUR.scene(state), "to_move": state.to_move}
        for state in states
    ]
    command = [require("node"), Path(__file__).with_name("reachable-moves.mjs")]
    ran = subprocess.run(command, input=json.dumps(positions), capture_output=True, text=True, check=True)

    offered = json.loads(ran.stdout)
    for state, shown in zip(states, offered, strict=True):
        builds = shown["builds"]
        assert shown["cards"] == sum(move.startswith("build") for move in state.distinct_moves())
        assert sorted(builds) == sorted(move for move in state.legal_moves() if move.startswith("build"))
        assert builds == {move: truth(state, move) for move in builds}
    every = [build for shown in offered for build in shown["builds"].values()]
    assert len(every) > 1000
    assert {name for build in every for name in build["wins"]} == {"bars", "horizontals"}
    assert {name for build in every for name in build["loses"]} == {"rivets"}
