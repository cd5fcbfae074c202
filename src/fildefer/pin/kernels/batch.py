"""The rules of a match on arrays, to step many at once and describe each to a learner.

Actions come in planes of one a hole: placing each colour, `LIGHT_BLUE`, then winding by each side. The last
action drops the string.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fildefer.adapters import encoding
from fildefer.adapters.encoding import RESTART, Flags, Journal, Outputs
from fildefer.core.jit import entry, inner
from fildefer.pin.geometry import LEFT, LENGTH_TOLERANCE, RIGHT
from fildefer.pin.kernels.net import Floats, Ints, measure_run, sweep, turn_of

# The planes of actions that follow the colours. A light-blue peg anchors the string, or plants it.
LIGHT_BLUE, WIND_LEFT, WIND_RIGHT = range(3)
SIDES = (0, LEFT, RIGHT)
PLACING, ANCHORING, THREADING, OVER = range(4)
NONE = -1

# A match's whole numbers. LAST is the hole that the string leaves from, and SIDE is 0 at the anchor.
PHASE, TO_MOVE, SETTER, ROUNDS_DONE, ANCHOR, LAST, SIDE, SCORES = range(8)
TRAY = SCORES + 2  # + colour: the pegs left
FIELDS = TRAY + 9
HEADING, LENGTH = range(2)


class Rules(NamedTuple):
    centres: Floats  # [hole] x and y
    is_corner: Flags  # [hole]
    colours: Ints  # [colour] its value and its count, the lowest value first
    radius: float
    string_mm: float
    rounds: int
    challenge: bool
    plants_in_corner: bool
    is_dealt: bool


class Matches(NamedTuple):
    """One row a match."""

    fields: Ints
    string: Floats  # HEADING and LENGTH
    values: NDArray[np.int8]  # [hole] of its peg, or 0
    linked: Flags  # [hole]
    place: Floats  # for `measure_run`: two rows a peg, then where the string stands


@entry
def step(
    rules: Rules,
    matches: Matches,
    actions: Ints,
    draws: Floats,
    first: int,
    last: int,
    journal: Journal,
    outputs: Outputs,
) -> None:
    """`draws` has a number from 0 to 1 for each match and each peg that may have to be dealt."""
    for game in range(first, last):
        fields, action = matches.fields[game], actions[game]
        if action != RESTART:
            _play(rules, matches, game, action, journal)
        if action != RESTART and fields[PHASE] == OVER:
            outputs.finished[game] = True
            result = max(-1, min(1, fields[SCORES] - fields[SCORES + 1]))
            outputs.rewards[game, 0], outputs.rewards[game, 1] = result, -result
        if action == RESTART or fields[PHASE] == OVER:
            journal.restarts[game] += 1
            journal.lengths[game] = fields[ROUNDS_DONE] = fields[SCORES] = fields[SCORES + 1] = 0
            _clear_board(rules, matches, game)
        dealt = 0
        while fields[TO_MOVE] == NONE:
            _play(rules, matches, game, _deal(rules, matches, game, draws[game, dealt]), journal)
            dealt += 1
        outputs.to_move[game] = fields[TO_MOVE]
        describe(rules, matches, game, fields[TO_MOVE], outputs.observations[game], outputs.masks[game])


@inner
def _clear_board(rules: Rules, matches: Matches, game: int) -> None:
    fields = matches.fields[game]
    fields[PHASE], fields[ANCHOR], fields[SETTER] = PLACING, NONE, fields[ROUNDS_DONE] % 2
    fields[TO_MOVE] = NONE if rules.is_dealt else fields[SETTER]
    for colour in range(len(rules.colours)):
        fields[TRAY + colour] = rules.colours[colour, 1]
    for hole in range(len(rules.centres)):
        matches.values[game, hole] = 0


@inner
def _deal(rules: Rules, matches: Matches, game: int, draw: float) -> int:
    """The action that puts the highest peg left in a free hole."""
    holes, highest, free = len(rules.centres), 0, len(rules.centres) - 4
    for colour in range(len(rules.colours)):
        free -= rules.colours[colour, 1] - matches.fields[game, TRAY + colour]
        highest = colour if matches.fields[game, TRAY + colour] else highest
    hole, skipped = -1, int(draw * free)
    while skipped >= 0:
        hole += 1
        skipped -= not (rules.is_corner[hole] or matches.values[game, hole])
    return highest * holes + hole


@inner
def _play(rules: Rules, matches: Matches, game: int, action: int, journal: Journal) -> None:
    journal.entries[game, journal.lengths[game]] = action
    journal.lengths[game] += 1
    fields, holes, colours = matches.fields[game], len(rules.centres), len(rules.colours)
    plane, hole = action // holes, action % holes
    if fields[PHASE] == PLACING:
        matches.values[game, hole] = rules.colours[plane, 0]
        fields[TRAY + plane] -= 1
        left = 0
        for colour in range(colours):
            left += fields[TRAY + colour]
        if not left:
            fields[PHASE], fields[TO_MOVE] = ANCHORING, fields[SETTER]
        elif fields[TO_MOVE] != NONE:
            fields[TO_MOVE] ^= 1
        return
    is_anchoring = fields[PHASE] == ANCHORING
    if is_anchoring:
        fields[PHASE], fields[ANCHOR] = THREADING, hole
    elif plane - colours <= WIND_RIGHT:
        side = SIDES[plane - colours]
        _lay_pegs(rules, matches, game)
        length, heading, turn = _stretch(rules, matches, game, hole, side)
        matches.linked[game, fields[LAST]] |= turn > 0
        if side:
            matches.string[game, HEADING], matches.string[game, LENGTH] = heading, length
            fields[LAST], fields[SIDE] = hole, side
            return
        for peg in range(holes):
            fields[SCORES + fields[TO_MOVE]] += matches.values[game, peg] * matches.linked[game, peg]
    # The string is new, or has ended.
    fields[LAST], fields[SIDE] = fields[ANCHOR], 0
    matches.string[game, HEADING] = matches.string[game, LENGTH] = 0
    for peg in range(holes):
        matches.linked[game, peg] = False
    if is_anchoring or (rules.challenge and fields[TO_MOVE] != fields[SETTER]):
        fields[TO_MOVE] ^= 1
        return
    fields[ROUNDS_DONE] += 1
    if fields[ROUNDS_DONE] == rules.rounds:
        fields[PHASE], fields[TO_MOVE] = OVER, NONE
    else:
        _clear_board(rules, matches, game)


@inner
def _lay_pegs(rules: Rules, matches: Matches, game: int) -> None:
    """Fill in `place`, for `_stretch`."""
    place, fields, row = matches.place[game], matches.fields[game], 0
    for hole in range(len(rules.centres)):
        if matches.values[game, hole]:
            place[row, 0], place[row, 1] = rules.centres[hole, 0], rules.centres[hole, 1]
            row += 2
    place[-1, 0], place[-1, 1] = rules.centres[fields[LAST], 0], rules.centres[fields[LAST], 1]
    place[-1, 2] = fields[SIDE] * rules.radius


@inner
def _stretch(rules: Rules, matches: Matches, game: int, hole: int, side: int) -> tuple[float, float, float]:
    """The string's length on reaching a stop, infinite if a peg is in the way; its heading; and its turn."""
    place, string = matches.place[game], matches.string[game]
    x, y = rules.centres[hole, 0], rules.centres[hole, 1]
    run, heading = measure_run(place, rules.radius, len(place) - 1, x, y, side * rules.radius)
    turn = turn_of(sweep(place[-1, 2], string[HEADING], heading)) if place[-1, 2] else 0.0
    return string[LENGTH] + rules.radius * turn + run, heading, turn


@inner
def _mark_legal(rules: Rules, matches: Matches, game: int, mask: Flags) -> None:
    fields, values = matches.fields[game], matches.values[game]
    holes, colours = len(rules.centres), len(rules.colours)
    if fields[PHASE] != THREADING:
        for hole in range(holes):
            mask[colours * holes + hole] = fields[PHASE] == ANCHORING and rules.is_corner[hole]
            if not (values[hole] or rules.is_corner[hole]):
                for colour in range(colours):
                    mask[colour * holes + hole] = fields[TRAY + colour] > 0
        return
    _lay_pegs(rules, matches, game)
    for hole in range(holes):
        may_plant = rules.is_corner[hole] or not rules.plants_in_corner
        if hole == fields[LAST] or hole == fields[ANCHOR] or not (values[hole] or may_plant):
            continue
        for plane in range(WIND_LEFT if values[hole] else 0, WIND_RIGHT + 1 if values[hole] else 1):
            length = _stretch(rules, matches, game, hole, SIDES[plane])[0]
            mask[(colours + plane) * holes + hole] = length <= rules.string_mm + LENGTH_TOLERANCE
    mask[-1] = True


@entry
def describe(
    rules: Rules, matches: Matches, game: int, seat: int, seen: encoding.Floats, mask: Flags
) -> None:
    """Fill the observation, whose parts `docs/ai.md` lists, and the mask if the seat is to move."""
    fields, holes, colours = matches.fields[game], len(rules.centres), len(rules.colours)
    for index in range(len(seen)):
        seen[index] = 0
    for index in range(len(mask)):
        mask[index] = False
    if fields[TO_MOVE] == seat:
        _mark_legal(rules, matches, game, mask)
    is_threading, total = fields[PHASE] == THREADING, 0
    for hole in range(holes):
        if matches.values[game, hole]:
            seen[hole], seen[holes + hole] = 1, matches.values[game, hole] / rules.colours[-1, 0]
            seen[3 * holes + hole] = is_threading and matches.linked[game, hole]
    if fields[ANCHOR] != NONE:
        seen[2 * holes + fields[ANCHOR]] = 1
    for colour in range(colours):
        seen[6 * holes + colour] = fields[TRAY + colour] / rules.colours[colour, 1]
        total += rules.colours[colour, 0] * rules.colours[colour, 1]
    rest = seen[6 * holes + colours :]
    if fields[PHASE] != OVER:
        rest[fields[PHASE]] = 1
    if fields[TO_MOVE] != NONE:
        rest[3 + (fields[TO_MOVE] != seat)] = 1
    rest[5 + (fields[SETTER] != seat)] = 1
    rest[7], rest[8] = fields[SCORES + seat] / total, fields[SCORES + 1 - seat] / total
    if is_threading:
        rest[9] = max(0.0, 1 - matches.string[game, LENGTH] / rules.string_mm)
    if is_threading and fields[SIDE]:
        seen[(4 if fields[SIDE] == LEFT else 5) * holes + fields[LAST]] = 1
        rest[10], rest[11] = math.cos(matches.string[game, HEADING]), math.sin(matches.string[game, HEADING])
    rest[12] = 1 - fields[ROUNDS_DONE] / rules.rounds
    rest[13], rest[14] = rules.challenge, rules.plants_in_corner
    if rules.is_dealt:
        rest[15] = 1
