"""Running the `fildefer` command inside the test process."""

import contextlib
import io
import json
from typing import NamedTuple
from unittest import mock

from fildefer.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)


def run(*arguments, stdin=b""):
    """Runs under an English locale."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n", write_through=True) for _ in range(2))
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin))),
        mock.patch.dict("os.environ", LC_ALL="C.UTF-8"),
    ):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            return Outcome(stop.code, *(s.buffer.getvalue().decode(errors="replace") for s in (out, err)))
