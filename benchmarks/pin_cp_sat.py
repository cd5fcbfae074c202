"""The yardstick for PIN's solver: the same problem as a model for OR-Tools CP-SAT.

The string is a circuit over (peg, side), closed through the anchor. A turn is the difference of two
headings, plus a full circle where that is negative. So each run carries its own share of both its turns,
and a stop needs only one more variable. The model leaves out returns to a peg, which only makes it smaller.
"""

import math
import threading
import time
from collections.abc import Iterator
from typing import NamedTuple

from ortools.sat.python import cp_model

from fildefer.pin import Layout, geometry
from fildefer.pin.by_eye import list_free_holes
from fildefer.pin.geometry import LEFT, RIGHT
from fildefer.pin.thread import Stop

# Whole numbers: a hundredth of a millimetre, and the angle that takes as much round a standard peg.
_A_MM = 100
_A_CIRCLE = 2_513


class Arc(NamedTuple):
    start: Stop
    end: Stop
    length: float
    heading: int


class Outcome(NamedTuple):
    score: int
    proven: bool


def solve(layout: Layout, rule: str, cpu_seconds: float) -> Outcome:
    """On one thread. The limit is in processor time, so that a busy machine does not shorten it."""
    deadline = time.process_time() + cpu_seconds
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2  # Circuit cuts: at the default level it is much slower.
    is_done = threading.Event()

    def stop_when_late() -> None:
        while not is_done.wait(0.2):
            if time.process_time() > deadline:
                solver.stop_search()

    watcher = threading.Thread(target=stop_when_late)
    watcher.start()
    try:
        status = solver.solve(_model(layout, rule))
    finally:
        is_done.set()
        watcher.join()
    has_string = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return Outcome(round(solver.objective_value) if has_string else 0, status == cp_model.OPTIMAL)


def _model(layout: Layout, rule: str) -> cp_model.CpModel:
    model, board = cp_model.CpModel(), layout.board
    stops = [(hole, side) for hole in layout.values for side in (LEFT, RIGHT)]
    node = {stop: number for number, stop in enumerate(stops, 1)}  # Both ends of the string are node 0.
    is_wound = {stop: model.new_bool_var("") for stop in stops}
    wraps = {stop: model.new_bool_var("") for stop in stops}
    circuit = [(node[stop], node[stop], ~is_wound[stop]) for stop in stops]
    turns = {stop: [_A_CIRCLE * wrap] for stop, wrap in wraps.items()}
    mm_a_step = board.radius * math.tau / _A_CIRCLE
    length = [round(_A_MM * mm_a_step * _A_CIRCLE) * wrap for wrap in wraps.values()]
    for start, end, run, heading in _arcs(layout, rule, stops):
        is_used = model.new_bool_var("")
        circuit.append((node.get(start, 0), node.get(end, 0), is_used))
        length.append(round(_A_MM * (run + mm_a_step * heading * (start[1] - end[1]))) * is_used)
        if start[1]:
            turns[start].append(start[1] * heading * is_used)
        if end[1]:
            turns[end].append(-end[1] * heading * is_used)
    model.add_circuit(circuit)
    model.add(sum(length) <= round(_A_MM * board.string_mm))
    for stop in stops:
        model.add_implication(wraps[stop], is_wound[stop])
        model.add(sum(turns[stop]) >= is_wound[stop])
    for hole in layout.values:
        model.add_at_most_one(is_wound[hole, LEFT], is_wound[hole, RIGHT])
    model.maximize(sum(layout.values[hole] * is_wound[hole, side] for hole, side in stops))
    return model


def _arcs(layout: Layout, rule: str, stops: list[Stop]) -> Iterator[Arc]:
    assert layout.anchor is not None
    for start in [(layout.anchor, 0), *stops]:
        yield from _clear_runs(layout, start, [stop for stop in stops if stop[0] != start[0]])
    holes = [(hole, 0) for hole in list_free_holes(layout, layout.anchor, rule)]
    for start in stops:
        ends = sorted(_clear_runs(layout, start, holes), key=lambda arc: arc.length)
        # No turn can make up for a hole that is a whole circle farther than the two nearest.
        yield from (arc for arc in ends if arc.length <= ends[:2][-1].length + math.tau * layout.board.radius)


def _clear_runs(layout: Layout, start: Stop, ends: list[Stop]) -> Iterator[Arc]:
    centre, radius = layout.board.centre, layout.board.radius
    for end in ends:
        run = geometry.tangent(centre(start[0]), start[1] * radius, centre(end[0]), end[1] * radius)
        if not any(geometry.cuts(run, peg, radius) for peg in layout.centres.values()):
            yield Arc(start, end, run.length, round(run.heading / math.tau * _A_CIRCLE) % _A_CIRCLE)
