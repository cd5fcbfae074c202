"""Outside bots for the server's tests. They load no kernel, so their workers are cheap to start."""

import os
import sys
import time
from pathlib import Path
from types import SimpleNamespace


def _bot(choose):
    return lambda seed: SimpleNamespace(choose=choose)


def _last_move(state):
    return next(move for move in reversed(state.legal_moves()) if move != "drop")


def _chatter(state):
    print("thinking aloud", sys.stdin.read())
    return state.legal_moves()[0]


def _hang(state):
    Path("hanging").write_text(str(os.getpid()))
    time.sleep(3600)


def _count_thoughts(state):
    with Path("thoughts").open("a") as file:
        file.write(".")
    return state.legal_moves()[0]


first = _bot(lambda state: state.legal_moves()[0])
last = _bot(_last_move)
counted = _bot(_count_thoughts)
chatty = _bot(_chatter)
cheating = _bot(lambda state: "build 9 99")
raising = _bot(lambda state: 1 / 0)
dying = _bot(lambda state: os._exit(3))
hanging = _bot(_hang)
