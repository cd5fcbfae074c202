"""What only a fresh process can show: the kernel cache, life without Numba, and what gets imported."""

import json
import os
import subprocess
import sys

from fildefer import pin
from fildefer.pin.game import PIN
from support.pin_layouts import known_layout

MATCH = """
import json, random, sys
import fildefer
from fildefer.analysis.matches import play_out
def match(*levels, **budget):
    bots = [fildefer.new_bot("pin", level, seed=1, **budget) for level in levels]
    return play_out(fildefer.new_game("pin", players=2), bots, random.Random(1))[0]
"""
NO_NUMBA = "import sys; sys.modules['numba'] = None\n"


def python(code, stdin=""):
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    done = subprocess.run(
        [sys.executable, "-c", code], input=stdin, capture_output=True, text=True, env=environment
    )
    assert done.returncode == 0, done.stderr
    return done


def test_a_second_process_runs_the_kernels_that_the_first_cached():
    PIN.warm_up()
    layout, best = known_layout()
    code = f"""{MATCH}
from fildefer.pin.kernels import bound, net, outlook, search
solution = fildefer.pin.solve(fildefer.pin.Layout.parse(sys.stdin.read()), seconds=200)
assert match("master", "hard", nodes=20_000).is_over
kernels = net.lay_runs, net.lay_turns, net.lay_finishes, bound.fill_bound, bound.count_visits
kernels += search.widen, search.descend, outlook.play_out
print(json.dumps([solution.score, sum(len(kernel.stats.cache_misses) for kernel in kernels)]))
"""
    assert json.loads(python(code, str(layout)).stdout) == [best, 0]


def test_easy_and_medium_load_neither_numba_nor_numpy():
    code = f"{MATCH}\nmatch('easy', 'medium')\nprint(json.dumps(list(sys.modules)))"
    assert not {"numba", "numpy"} & set(json.loads(python(code).stdout))


def test_without_numba_the_command_says_so_and_gives_the_same_answer():
    rows = "...5...\n.2...4.\n...1...\n3.....5\n..4....\n....3..\nS......"
    command = "from fildefer.cli import main; main(['pin', 'solve', '-', '--json', '--seconds', '200'])"
    done = python(NO_NUMBA + command, rows)
    compiled = pin.solve(pin.Layout.parse(rows), seconds=200)
    assert json.loads(done.stdout) == {"score": compiled.score, "string": compiled.string, "proven": True}
    assert done.stderr.count("\n") == 1
    assert "plain Python" in done.stderr


def test_without_numba_master_still_plays_a_match():
    done = python(f"{NO_NUMBA}{MATCH}\nprint(min(match('master', 'easy', nodes=300).scores) > 0)")
    assert (done.stdout, done.stderr) == ("True\n", "")
