"""One module a command: its `NAME` and its `run`. Heavy imports go inside `run`."""
