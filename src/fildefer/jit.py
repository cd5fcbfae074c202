"""The `kernel` decorator: cached native code with Numba, plain Python without it."""

import functools
import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast, overload

try:
    import numba
except ImportError:
    COMPILED = False
else:
    COMPILED = not numba.config.DISABLE_JIT

F = TypeVar("F", bound=Callable[..., Any])

_prebuilt: Callable[[Any], Any] | None = None


def use_prebuilt(find: Callable[[Any], Any]) -> None:
    """Take kernels from `find(function)` in place of Numba. Call it before importing any kernel."""
    global COMPILED, _prebuilt
    COMPILED, _prebuilt = True, find


@overload
def kernel(function: F, /) -> F: ...
@overload
def kernel(**options: Any) -> Callable[[F], F]: ...
def kernel(function: F | None = None, /, **options: Any) -> F | Callable[[F], F]:
    """Compile a function on first call. `options` go to `numba.njit`."""
    if function is None:
        return lambda function: _compile(function, options)
    return _compile(function, options)


def _compile(function: F, options: dict[str, Any]) -> F:
    if _prebuilt is not None:
        return cast(F, _prebuilt(function))
    if not COMPILED:
        return function
    folder = _cache_folder(Path(function.__code__.co_filename).parent)
    # Numba reads this setting as it wraps a function; other users of Numba get theirs back.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder or ""
    try:
        return cast(F, numba.njit(nogil=True, cache=folder is not None, **options)(function))
    finally:
        numba.config.CACHE_DIR = usual


@functools.cache
def _cache_folder(sources: Path) -> str | None:
    """A writable folder named after all the sources, since Numba misses edits to a callee's file."""
    import platformdirs  # A browser has none.

    digest = hashlib.sha256()
    for source in sorted(sources.glob("*.py")):
        digest.update(source.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("fildefer", appauthor=False)
    folder = Path(root, "kernels", digest.hexdigest()[:16])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return str(folder)
