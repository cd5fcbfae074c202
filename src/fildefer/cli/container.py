"""The container's entry point: `fildefer serve`, set up as hosting platforms expect.

Only here are PORT and DATABASE_URL read: in someone's shell they may belong to another program.
The SQLite file is in the working folder. `compile` and `check` are the image's other two jobs.
"""

import os
import sys
from collections.abc import Mapping
from http.client import HTTPConnection, HTTPException

_PORT = "1889"
_KEEP_DAYS = "180"
_CHECK_SECONDS = 8


def serve_variables(environment: Mapping[str, str]) -> dict[str, str]:
    """The FILDEFER_ variables to serve with. One that is already set wins over the platform's."""
    defaults = {
        "FILDEFER_HOST": "0.0.0.0",
        "FILDEFER_PORT": environment.get("PORT") or _PORT,
        "FILDEFER_DB": environment.get("DATABASE_URL") or "sqlite:///games.sqlite3",
        "FILDEFER_KEEP_DAYS": _KEEP_DAYS,
        "FILDEFER_NO_BROWSER": "true",
    }
    return {name: environment.get(name) or default for name, default in defaults.items()}


def _serve(flags: list[str]) -> None:
    from fildefer.cli import main

    os.environ.update(serve_variables(os.environ))
    main(["serve", *flags])


def _compile() -> None:
    from fildefer.registry import GAMES

    for game in GAMES.values():
        game.warm_up()


def _is_healthy() -> bool:
    port = int(serve_variables(os.environ)["FILDEFER_PORT"])
    connection = HTTPConnection("127.0.0.1", port, timeout=_CHECK_SECONDS)
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False


if __name__ == "__main__":
    if sys.argv[1:] == ["compile"]:
        _compile()
    elif sys.argv[1:] == ["check"]:
        sys.exit(0 if _is_healthy() else 1)
    else:
        _serve(sys.argv[1:])
