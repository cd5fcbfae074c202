"""Every figure on the bots in docs/benchmarks.md, with its 95% interval.

    python -m benchmarks.bots                # all of it
    python -m benchmarks.bots solver pin     # some sections
    python -m benchmarks.bots --quick        # small samples, and CP-SAT cut short

Each section is also a module with options of its own.
"""

import argparse
import importlib
import os
import platform
from collections.abc import Sequence

# (module, its arguments in a quick run)
SECTIONS = {
    "solver": ("solver", ["--layouts", "4", "--alone", "40", "--limit", "5"]),
    "pin": ("pin_bots", ["--games", "10"]),
    "tour": ("tour_bots", ["--games", "6", "master:old-hard:3", "medium:greedy:2"]),
    "review": ("tour_review", ["--players", "2", "--games", "2", "--playouts", "50"]),
    "pin-review": ("pin_review", ["--games", "1", "--playouts", "4"]),
}


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--quick", action="store_true", help="a check that it runs, not a measurement")
    arguments = parser.parse_args(argv)
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no section is called {min(unknown)}")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for section in arguments.sections or SECTIONS:
        module, quick = SECTIONS[section]
        print()
        importlib.import_module(f"benchmarks.{module}").main(quick if arguments.quick else [])


if __name__ == "__main__":
    main()
