#!/usr/bin/env python3
"""Set up Fil de Fer in .venv and open the table. Arguments go to the `fildefer` command."""

import os
import signal
import subprocess
import sys

if sys.version_info < (3, 11):  # noqa: UP036 (this script is what meets older Pythons)
    sys.exit("Fil de Fer needs Python 3.11 or later.")

from scripts.environment import Environment

if __name__ == "__main__":
    environment = Environment(".venv")
    try:
        environment.prepare()
        # The command comes first, or after `--lang`.
        if "site" in sys.argv[1:4]:
            environment.add_extra("site")
    except KeyboardInterrupt:
        sys.exit(130)
    command = [str(environment.python), "-m", "fildefer", *sys.argv[1:]]
    if os.name != "nt":
        os.execv(command[0], command)
    # Ctrl-C reaches the server too: wait while it stops cleanly.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.run(command).returncode)
