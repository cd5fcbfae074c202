"""Python's side of `pages/site/worker.js`.

A visitor first gets only what a first turn imports. The other modules come in later parts, each loaded when
a call needs it. After a first visit, the interpreter starts from a snapshot of its memory, which cannot hold
native libraries: so NumPy and the kernels are always loaded in that way.
"""

import gc
import importlib
import json
import pkgutil
import random
import sys
import traceback
from pathlib import Path
from typing import Any

from fildefer.registry import GAMES

LATER_MODULES = Path(__file__).with_name("later.json")
"""The builder writes this: the modules of each later part."""

# The part of each module that is not loaded yet.
_awaited = {"numpy": "numpy", "fildefer.core.jit": "numpy"}


class PartNeeded(BaseException):
    """Ends a call, which is made again once this part is there. No `except Exception` may swallow it."""


class _PartWatch:
    """An import hook that raises `PartNeeded`."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name in _awaited:
            raise PartNeeded(_awaited[name])


def prepare() -> None:
    """Import what every visit needs, before the snapshot is taken."""
    sys.meta_path.insert(0, _PartWatch)
    importlib.import_module("fildefer.site.local.routes")
    importlib.import_module("fildefer.tables.operations")
    gc.collect()
    gc.freeze()


def rehearse() -> str:
    """For the builder: play each game's first turns with its weakest bot, and list the modules now loaded."""
    for game in GAMES.values():
        game.load_operations()
        state, bot = game.start(game.player_counts[0]), game.new_bot(game.levels[0])
        for _ in range(4):
            move = state.sample_chance(random.Random()) if state.is_chance else str(bot.choose(state))
            game.events(state, move, state := state.play(move))
            game.scene(state)
    return " ".join(sys.modules)


def resume() -> None:
    """Undo what a snapshot would otherwise make the same at every visit."""
    random.seed()
    sys.path_importer_cache.clear()
    for part, modules in json.loads(LATER_MODULES.read_bytes()).items():
        _awaited.update(dict.fromkeys(modules, part) | _awaited)


def add_part(part: str) -> None:
    """Once a part's files are in place, let them be imported. With NumPy, `jit.kernel` gets its kernels."""
    for name in [name for name, its_part in _awaited.items() if its_part == part]:
        del _awaited[name]
    sys.path_importer_cache.clear()
    if part == "numpy":
        from fildefer.core import jit
        from fildefer.site.runtime.kernels import Library

        jit.use_prebuilt(Library(Path(__file__).parent).find)


def load_bots(game: str, levels: list[str]) -> None:
    """Import what these bots need, while a person is still thinking."""
    for level in set(levels).intersection(GAMES[game].levels):
        GAMES[game].new_bot(level)


def answer(target: str, arguments: str, *buffers: Any) -> str:
    """Call `"module:function"`. Gives JSON, with `result`, or `error`, or the part that it `needs`.

    `arguments` is a JSON list. Each of `buffers` is None, or a Uint8Array that takes that argument's place.
    """
    try:
        try:
            given = zip(json.loads(arguments), buffers, strict=True)
            values = [value if buffer is None else buffer.to_bytes() for value, buffer in given]
            return json.dumps({"result": pkgutil.resolve_name(target)(*values)}, allow_nan=False)
        except Exception:
            return json.dumps({"error": traceback.format_exc()})
    except PartNeeded as need:
        return json.dumps({"needs": need.args[0]})
