"""Tour's bots as they were in the first release, exported from git into a temporary folder."""

import functools
import importlib
import io
import re
import subprocess
import sys
import tarfile
import tempfile
import time
from dataclasses import fields
from pathlib import Path
from types import ModuleType, SimpleNamespace

from fildefer.tour.rules import TourState

COMMIT = "07791a0"
_PACKAGE = f"fildefer_{COMMIT}"


@functools.cache
def _exported() -> tempfile.TemporaryDirectory[str]:
    """The release's package under another name, so that it can be imported beside today's."""
    command = ["git", "archive", f"{COMMIT}:src/fildefer"]
    archive = subprocess.run(
        command, cwd=Path(__file__).parents[1], stdout=subprocess.PIPE, check=True
    ).stdout
    folder = tempfile.TemporaryDirectory()
    package = Path(folder.name, _PACKAGE)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        for member in files:
            if content := files.extractfile(member):
                path, data = package / member.name, content.read()
                path.parent.mkdir(parents=True, exist_ok=True)
                renamed = re.sub(rb"\bfrom fildefer\b", f"from {_PACKAGE}".encode(), data)
                path.write_bytes(renamed if path.suffix == ".py" else data)
    sys.path.append(folder.name)
    return folder


def _module(name: str) -> ModuleType:
    _exported()
    return importlib.import_module(f"{_PACKAGE}.tour.{name}")


class ReleasedBot:
    """A level of that release, which counts processor time. It knows only the options of its day."""

    def __init__(self, level: str, seed: int, seconds: float) -> None:
        vars(_module("search_bots"))["time"] = SimpleNamespace(perf_counter=time.process_time)
        self._bot = _module("bots").new_bot(level, seed, seconds)
        self._state_type = _module("rules").TourState

    def choose(self, state: TourState) -> str:
        """The release's move in the same position."""
        same = self._state_type(*(getattr(state, field.name) for field in fields(self._state_type)))
        return str(self._bot.choose(same))
