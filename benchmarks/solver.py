"""PIN's solver beside OR-Tools CP-SAT: one thread each, on the same layouts, in one run.

    python -m benchmarks.solver                  # needs the `benchmark` dependency group
    python -m benchmarks.solver --layouts 0      # our solver alone

Times are processor time for the whole call on a new layout, with the kernels loaded.
"""

import argparse
import itertools
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.pin_layouts import FAMILIES, Problem, problems
from fildefer import pin
from fildefer.analysis.estimates import Interval
from fildefer.pin.game import PIN
from fildefer.pin.solver import Solution

# The largest resident size, looked at after each solve: a child's own peak counts its parent's on Linux.
_MEMORY_PROBE = """
import itertools, psutil
from benchmarks.pin_layouts import problems
from fildefer import pin
sizes = []
for problem in itertools.islice(problems(0), 40):
    pin.solve(problem.layout, plant=problem.rule)
    sizes.append(psutil.Process().memory_info().rss)
print(max(sizes))
"""


def median(samples: Sequence[float]) -> Interval:
    """A median with its 95% bootstrap interval."""
    rng = random.Random(0)
    medians = sorted(statistics.median(rng.choices(samples, k=len(samples))) for _ in range(2000))
    return Interval(statistics.median(samples), medians[50], medians[-51])


def timed(problem: Problem) -> tuple[Solution, float]:
    start = time.process_time()
    solution = pin.solve(problem.layout, plant=problem.rule, seconds=60)
    seconds = time.process_time() - start
    judged = pin.judge(problem.layout, solution.string or "", problem.rule)
    if not solution.proven or judged.score != solution.score:
        raise SystemExit(f"{solution} is not a proven, legal answer for\n{problem.layout}")
    return solution, seconds


def alone(count: int, seed: int) -> float:
    """Print our times by family, and give the slowest."""
    times: dict[str, list[float]] = {family: [] for family in FAMILIES}
    for problem in itertools.islice(problems(seed), count):
        times[problem.family].append(1000 * timed(problem)[1])
    times["all"] = [ms for family in FAMILIES for ms in times[family]]
    print(f"{'family':<8}{'layouts':>8}  {'median ms (95%)':<22}{'slowest ms':>10}")
    for family, samples in times.items():
        middle = "{:.1f} ({:.1f} to {:.1f})".format(*median(samples))
        print(f"{family:<8}{len(samples):>8}  {middle:<22}{max(samples):>10.1f}", flush=True)
    return max(times["all"]) / 1000


def side_by_side(count: int, limit: float, seed: int, slowest: float) -> None:
    from benchmarks import pin_cp_sat  # OR-Tools is needed for this part only.

    print(f"{'family':<8}{'plant':<10}{'best':>5}{'ours ms':>9}{'CP-SAT':>8}{'s':>7}{'ratio':>8}")
    ratios, theirs = [], []
    for problem in itertools.islice(problems(seed), count):
        solution, ours = timed(problem)
        start = time.process_time()
        outcome = pin_cp_sat.solve(problem.layout, problem.rule, limit)
        theirs.append(min(time.process_time() - start, limit))
        ratios.append(theirs[-1] / ours)
        slowest = max(slowest, ours)
        print(
            f"{problem.family:<8}{problem.rule:<10}{solution.score:>5}{1000 * ours:>9.1f}"
            f"{outcome.score:>7}{' ' if outcome.proven else '?'}{theirs[-1]:>7.1f}{ratios[-1]:>8.0f}",
            flush=True,
        )
    print(
        "CP-SAT's median: {:.1f} s ({:.1f} to {:.1f}); ? marks a score left unproven".format(*median(theirs))
    )
    print("Median ratio: {:.0f} ({:.0f} to {:.0f})".format(*median(ratios)))
    print(f"CP-SAT's median over our slowest: {statistics.median(theirs) / slowest:.0f}")


def memory() -> None:
    root = Path(__file__).parent.parent
    probe = subprocess.run([sys.executable, "-c", _MEMORY_PROBE], cwd=root, check=True, capture_output=True)
    print(f"A process that has solved 40 layouts: {int(probe.stdout) / 1e6:.0f} MB", flush=True)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--layouts", type=int, default=16, help="solved by both")
    parser.add_argument("--alone", type=int, default=400, help="layouts solved by our solver alone")
    parser.add_argument("--limit", type=float, default=60, help="CP-SAT's seconds a layout")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args(argv)
    PIN.warm_up()
    print("PIN's solver, on layouts of 20 pegs")
    slowest = alone(max(arguments.alone, len(FAMILIES)), arguments.seed + 1)
    memory()
    if arguments.layouts:
        side_by_side(arguments.layouts, arguments.limit, arguments.seed, slowest)


if __name__ == "__main__":
    main()
