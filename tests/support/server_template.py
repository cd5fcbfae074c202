"""A process that imports the server once, then forks a real `fildefer` for each line that it reads."""

import importlib
import json
import os
import signal
import sys
from contextlib import suppress

from fildefer.cli import build_app, main

_IMPORTED_ON_THE_WAY = (
    "fildefer.server.http.serving",
    "alembic.command",
    "babel.numbers",
    "psycopg",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
    "uvicorn.protocols.http.auto",
    "uvicorn.protocols.websockets.websockets_sansio_impl",
    "uvloop",
)


def become_server(order):
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    log = os.open(order["log"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(log, 1)
    os.dup2(log, 2)
    os.chdir(order["folder"])
    os.environ.update(order["env"])
    main(order["arguments"])


def reap(*_):
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


if __name__ == "__main__":
    for name in _IMPORTED_ON_THE_WAY:
        with suppress(ImportError):
            importlib.import_module(name)
    build_app()
    signal.signal(signal.SIGCHLD, reap)
    for line in sys.stdin:
        if (pid := os.fork()) == 0:
            become_server(json.loads(line))
        print(pid, flush=True)
