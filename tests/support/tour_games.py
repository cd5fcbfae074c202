"""Random sheets, options and games of La Tour Majestueuse."""

import random

from fildefer.tour.game import TOUR


def sheet(sizes, horizontals=()):
    """A board with bars of these sizes; `horizontals` are bar numbers."""
    bars = [
        {"from": [0, number], "to": [1, number + (number not in horizontals)], "size": size}
        for number, size in enumerate(sizes, 1)
    ]
    return TOUR.board({"format": 1, "game": "tour", "name": "test", "bars": bars})


def random_start(seed):
    """Successive seeds go through every player count and option. Limits and orders begin at seed 20."""
    rng = random.Random(seed)
    players = 2 + seed % 5
    options = {
        "sabotage": ("extra", "instead")[seed // 5 % 2],
        "spare_dice": seed // 10 % 2 == 1,
        "start_rivets": [rng.choice((0, 0, 3, 10, 20)) for _ in range(players)],
    }
    if seed >= 20:
        options["rivet_limit"] = limit = rng.choice((None, 10, 13, 20))
        options["start_rivets"] = [min(rivets, limit or 20) for rivets in options["start_rivets"]]
        options["strike_limit"] = rng.choice((None, 0, 1, 3))
        options["order"] = rng.choice(("rotating", "fixed"))
    count, largest = rng.randint(1, 16), rng.choice((1, 3, 6, 20))
    sizes = [rng.randint(1, largest) for _ in range(count)]
    board = sheet(sizes, rng.sample(range(1, count + 1), count // 2)) if seed % 3 else None
    return TOUR.start(players, options, board)


def random_steps(seed):
    """(state, move) for a game in which each sort of move is as likely as another."""
    rng = random.Random(seed)
    state = random_start(seed)
    while not state.is_over:
        moves = state.legal_moves() or [state.sample_chance(rng)]
        verb = rng.choice(sorted({move.split()[0] for move in moves}))
        move = rng.choice([move for move in moves if move.startswith(verb)])
        yield state, move
        state = state.play(move)


def simple_values(state):
    """Each legal move's value to the simple player, in tenths, worked out from what the move does."""
    seat = state.to_move
    values = {}
    for move in state.legal_moves():
        if move == "rivet":
            values[move] = 5 * (state.play(move).rivets[seat] - state.rivets[seat])
        elif move == "pool":
            gained = state.play(move).rivets[seat] - state.rivets[seat]
            values[move] = 5 * gained + (10 if state.rivets[seat] < 3 else 0)
        elif move.startswith("build"):
            after = state.play(move)
            values[move] = (
                10 * (after.squares[seat] - state.squares[seat])
                + 5 * (after.bars[seat] - state.bars[seat])
                + 6 * (after.horizontals[seat] - state.horizontals[seat])
                - 5 * (state.rivets[seat] - after.rivets[seat])
            )
    return values


def simple_choices(state):
    values = simple_values(state)
    best = max(values.values())
    return {move for move, value in values.items() if value == best}
