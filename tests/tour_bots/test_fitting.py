"""The fitting script, on a tiny scale and as plain Python, since compiling it takes longer than this."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np

from fildefer.tour.kernels.network import fitted_network, input_count
from scripts.fit_tour.learning import grown

TINY_FITS = """
import numpy as np
from fildefer.tour.kernels.network import fitted_network
from scripts.fit_tour import learning

learning.FRESH, learning.MEMORY, learning.BATCH, learning.BATCHES, learning.TABLES = 6, 12, 4, 2, 8
for players in (2, 3):
    start = list(fitted_network(players)[:3])
    first, again, other = (learning.fit_from(players, start, 2, seed) for seed in (1, 1, 2))
    assert all(np.isfinite(layer).all() for layer in first)
    assert all(map(np.array_equal, first, again))
    assert not any(map(np.array_equal, first, other))
"""


def test_a_seed_fixes_the_weights():
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    subprocess.run(
        [sys.executable, "-c", TINY_FITS], cwd=Path(__file__).parents[2], env=environment, check=True
    )


def test_a_network_given_more_inputs_and_units_forecasts_as_before():
    def run(layers, values):
        for layer in layers[:-1]:
            values = np.maximum(values @ layer[:-1] + layer[-1], 0)
        return values @ layers[-1][:-1] + layers[-1][-1]

    rng, (first, *others) = np.random.default_rng(0), fitted_network(2)[:3]
    earlier, inputs = [np.vstack([first[:40], first[-1:]]), *others], rng.random(input_count(2))
    assert np.allclose(run(grown(earlier, 2, 128, rng), inputs), run(earlier, inputs[:40]))
