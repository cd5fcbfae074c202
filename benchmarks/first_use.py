"""How long a first call takes while its kernels compile, and a second once they are cached.

python -m benchmarks.first_use
"""

import os
import subprocess
import sys
import tempfile

LAYOUT = "...5...\n.2...4.\n...1...\n3.....5\n..4....\n....3..\nS......"
ROLLED = "fildefer.new_game('tour').play('roll 1 3 2 2 4 4 4 5 5 6 6 6')"
CALLS = {
    "pin solve": ["-m", "fildefer", "pin", "solve", "-"],
    "Tour's master": ["-c", f"import fildefer; fildefer.new_bot('tour', 'master').choose({ROLLED})"],
    "Batch, Tour": ["-c", "from fildefer.adapters.batch import Batch; Batch('tour')"],
    "Batch, PIN": ["-c", "from fildefer.adapters.batch import Batch; Batch('pin')"],
}


def time_call(arguments: list[str], cache: str) -> float:
    """The processor time of a new Python process."""
    before, environment = os.times(), os.environ | {"NUMBA_CACHE_DIR": cache}
    command = [sys.executable, *arguments]
    subprocess.run(command, input=LAYOUT, text=True, env=environment, capture_output=True, check=True)
    return sum(os.times()[2:4]) - sum(before[2:4])


if __name__ == "__main__":
    for name, arguments in CALLS.items():
        with tempfile.TemporaryDirectory() as cache:
            first, second = (time_call(arguments, cache) for _ in range(2))
        print(f"{name:<16}{first:5.1f} s, then {second:.1f} s", flush=True)
