"""Python's side of `pages/site/worker.js`.

After a first visit, the interpreter starts from a snapshot of its memory. NumPy and the kernels are native
libraries, which a snapshot cannot hold, so they are loaded when a call first needs them.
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

_LOCAL = "fildefer.site.local"
_NEED_NUMPY = ("numpy", "fildefer.core.jit")


class NumPyNeeded(BaseException):
    """Ends a call, which is made again once NumPy is there. No `except Exception` may swallow it."""


class _NumPyWatch:
    """An import hook that raises `NumPyNeeded`."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name in _NEED_NUMPY:
            raise NumPyNeeded


def prepare() -> None:
    """Import what every visit needs, before the snapshot is taken."""
    sys.meta_path.insert(0, _NumPyWatch)
    package = importlib.import_module(_LOCAL)
    for module in pkgutil.walk_packages(package.__path__, f"{_LOCAL}."):
        importlib.import_module(module.name)
    gc.collect()
    gc.freeze()


def resume() -> None:
    """Undo what a snapshot would otherwise make the same at every visit."""
    random.seed()
    sys.path_importer_cache.clear()


def load_kernels() -> None:
    """Once NumPy's files are in place, let it be imported, and give `jit.kernel` the compiled kernels."""
    sys.meta_path.remove(_NumPyWatch)
    sys.path_importer_cache.clear()
    from fildefer.core import jit
    from fildefer.site.runtime.kernels import Library

    jit.use_prebuilt(Library(Path(__file__).parent).find)


def answer(target: str, arguments: str, *buffers: Any) -> str:
    """Call `"module:function"`. Gives JSON, with `result`, or `error`, or `needs_numpy`.

    `arguments` is a JSON list. Each of `buffers` is None, or a Uint8Array that takes that argument's place.
    """
    try:
        given = zip(json.loads(arguments), buffers, strict=True)
        values = [value if buffer is None else buffer.to_bytes() for value, buffer in given]
        return json.dumps({"result": pkgutil.resolve_name(target)(*values)}, allow_nan=False)
    except NumPyNeeded:
        return json.dumps({"needs_numpy": True})
    except Exception:
        return json.dumps({"error": traceback.format_exc()})
