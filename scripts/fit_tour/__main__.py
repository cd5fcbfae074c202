"""Fit the evaluation of La Tour Majestueuse, and write its weights into the package.

    python -m scripts.fit_tour                      # every player count
    python -m scripts.fit_tour --players 4 --spells 2000 --seed 2

A fit goes on from the package's weights, which also play as its earlier self. The network meets that
self, later snapshots, copies of itself, and simple, greedy, hoarding, striking and avenging players,
under every option and on many sheets. Each player count takes one core, and a seed gives the same weights
for any number of workers.
"""

import os

# One thread a fit, so that sums are taken in the same order everywhere. NumPy reads this as it loads.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
import functools
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from fildefer.tour.kernels import network
from scripts.fit_tour.learning import SPELLS, Layers, fit_from

WEIGHTS = Path(network.__file__).with_name(network.WEIGHTS_FILE)


def load(players: int) -> Layers:
    """One player count's layers in the package."""
    return list(network.fitted_network(players)[:3])


def save(players: int, layers: Layers) -> None:
    """Replace one player count's layers in the package."""
    with np.load(WEIGHTS) as saved:
        weights = dict(saved)
    weights |= {
        f"players{players}_layer{depth}": each.astype(np.float16) for depth, each in enumerate(layers)
    }
    draft = WEIGHTS.with_suffix(".new.npz")
    np.savez_compressed(draft, **weights)
    draft.replace(WEIGHTS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--players", type=int, nargs="+", choices=SPELLS, default=list(SPELLS))
    parser.add_argument("--spells", type=int, help="of play and learning, for each player count")
    parser.add_argument("--seed", type=int, default=1889)
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    started = time.perf_counter()
    fit = functools.partial(fit_from, spells=arguments.spells, seed=arguments.seed)
    with ProcessPoolExecutor(arguments.workers) as pool:
        fitted = pool.map(fit, arguments.players, map(load, arguments.players))
        for players, layers in zip(arguments.players, fitted, strict=True):
            save(players, layers)
            print(f"{players} players: done after {time.perf_counter() - started:.0f} s", flush=True)


if __name__ == "__main__":
    main()
