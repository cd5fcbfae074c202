"""What only a new process shows: imports, the kernels' cache, and life without Numba."""

import json
import os
import subprocess
import sys

PLAY = """
import json, random, sys
import fildefer
from fildefer.analysis.matches import play_out

def play(levels, seed=1):
    bots = [fildefer.new_bot("tour", level, seed=seed, nodes=100) for level in levels]
    return play_out(fildefer.new_game("tour", players=len(levels)), bots, random.Random(seed))[1]
"""

SIMPLE_KERNEL_GAME = """
from fildefer.tour.kernels import chance, notation, rules
position = notation.encode(fildefer.new_game("tour", players=3))
rules.finish_simply(position, chance.new_generator(2**62 + 7))
"""


def output_of(code, **environment):
    done = subprocess.run(
        [sys.executable, "-W", "error", "-c", PLAY + code],
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_the_easy_levels_load_neither_numba_nor_numpy():
    code = "play(['easy', 'medium', 'simple']); print(json.dumps(list(sys.modules)))"
    assert not {"numba", "numpy"} & set(output_of(code))


def test_a_second_process_plays_alike_from_the_cache_and_warming_up_leaves_nothing_to_compile(tmp_path):
    code = """
from numba.core import event
from fildefer.record import Record
from fildefer.tour.game import TOUR
with event.install_recorder("numba:compile") as warming:
    TOUR.warm_up()
with event.install_recorder("numba:compile") as playing:
    moves = play(["master", "hard"])
    found = TOUR.review(Record(TOUR.start(2), ("", ""), tuple(moves[:20])).states, moves[:20]).to_data()
print(json.dumps([bool(warming.buffer), bool(playing.buffer), moves, found]))
"""
    first, second = (output_of(code, NUMBA_CACHE_DIR=str(tmp_path)) for _ in range(2))
    assert first[:2] == [True, False]
    assert second == [False, False, *first[2:]]


def test_without_numba_the_kernels_run_as_plain_python():
    code = """
from fildefer.record import Record
start = fildefer.new_game("tour", players=2)
moves = ("roll 1 1 1 1 2 3 4 5 6 6 6 6", "rivet")
state = start.play(moves[0])
chosen = [fildefer.new_bot("tour", level, seconds=0.05).choose(state) for level in ("hard", "master")]
record = Record(start, ("", ""), moves)
better = record.game.review(record.states, moves).findings[0].better
print(json.dumps([position.tolist(), chosen, better]))
"""
    compiled = output_of(SIMPLE_KERNEL_GAME + "print(position.tolist())")
    plain = output_of("sys.modules['numba'] = None" + SIMPLE_KERNEL_GAME + code)
    assert plain == [compiled, ["pool", "pool"], ["pool"]]
