import json
import random
import subprocess
from pathlib import Path

from fildefer.tour.game import TOUR
from support.programs import require


def decisions(seed):
    rng = random.Random(seed)
    options = {"spare_dice": seed % 2 == 1, "start_rivets": [20, 8, 0]}
    state = TOUR.start(3, options, TOUR.board("petite"))
    while not state.is_over:
        if state.is_chance:
            state = state.play(state.sample_chance(rng))
        else:
            yield state
            state = state.play(rng.choice(["rivet", rng.choice(state.legal_moves())]))


def test_the_page_offers_exactly_the_legal_moves_at_their_true_cost():
    states = [state for seed in range(4) for state in decisions(seed)]
    positions = [
        {"board": state.board.to_data(), "scene": TOUR.scene(state), "to_move": state.to_move}
        for state in states
    ]
    command = [require("node"), Path(__file__).with_name("reachable-moves.mjs")]
    ran = subprocess.run(command, input=json.dumps(positions), capture_output=True, text=True, check=True)

    offered = json.loads(ran.stdout)
    assert sum(map(len, offered)) > 1000
    for state, position, costs in zip(states, positions, offered, strict=True):
        assert sorted([*costs, *position["scene"]["other_moves"]]) == sorted(state.legal_moves())
        seat = state.to_move
        assert costs == {move: state.rivets[seat] - state.play(move).rivets[seat] for move in costs}
