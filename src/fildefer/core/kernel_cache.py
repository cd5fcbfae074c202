"""Numba's cache of compiled kernels, made to survive damaged files and folders that cannot be written.

Each entry has a checksum, and one that cannot be read is compiled again. Entries are looked for in the
user's cache folder, which may be read-only, and then in a private folder among the temporary files.
"""

import functools
import gc
import hashlib
import logging
import os
import pickle
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import platformdirs
from numba.core import caching, serialize

from fildefer import text

_may_compile = True


class NotCached(Exception):
    """A kernel would have to be compiled."""


def attach(dispatcher: Any) -> None:
    """Give a function that Numba has wrapped this cache, in place of `cache=True`."""
    dispatcher._cache = _Cache(dispatcher.py_func)
    dispatcher.compile = _pause_collector()(dispatcher.compile)


@contextmanager
def _pause_collector() -> Iterator[None]:
    """Numba makes so many objects that looking for garbage among them takes an eighth of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def without_compiling() -> Iterator[None]:
    """Inside, calling a kernel that is not in the cache raises `NotCached`."""
    global _may_compile
    _may_compile = False
    try:
        yield
    finally:
        _may_compile = True


@contextmanager
def compile_lock() -> Iterator[None]:
    """Wait for other processes that hold this lock, so as to find their kernels in the cache."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            for root in _roots(create=True):
                with suppress(OSError):
                    root.mkdir(parents=True, exist_ok=True)
                    fcntl.flock(stack.enter_context((root / "lock").open("a")), fcntl.LOCK_EX)
                    break
        yield


@functools.cache
def _announce_compiling() -> None:
    logging.getLogger("fildefer.kernels").warning(text.say(text.pick_language(), "kernels.compiling"))


def _roots(create: bool) -> Iterator[Path]:
    usual = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("fildefer", appauthor=False)
    yield Path(usual, "kernels")
    if spare := _private_folder(hashlib.sha256(os.fsencode(usual)).hexdigest()[:16], create):
        yield spare


def _private_folder(name: str, create: bool) -> Path | None:
    """Cached kernels are code, so a temporary folder that another user could write is never used."""
    try:
        folder = Path(tempfile.gettempdir(), f"fildefer-kernels-{name}")
        if create:
            folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
    except OSError:
        return None
    # On Windows each user has a temporary folder of their own.
    is_private = sys.platform == "win32" or (found.st_uid == os.getuid() and not found.st_mode & 0o077)
    return folder if is_private and stat.S_ISDIR(found.st_mode) else None


@functools.cache
def _digest_of_sources(folder: Path) -> str:
    """Numba misses edits to a callee's file, so entries are filed under a digest of the whole folder."""
    digest = hashlib.sha256()
    for source in sorted(folder.glob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


class _Files:
    """One kernel's entries, in place of Numba's `IndexDataCacheFile`."""

    def __init__(self, sources: str, name: str) -> None:
        self._sources, self._name = sources, name

    def load(self, key: object) -> Any:
        for root in _roots(create=False):
            with suppress(Exception):  # Unpickling a damaged file can raise anything.
                checksum, content = self._file(root).load(key)
                if checksum == hashlib.sha256(content).digest():
                    # Two processes that save at once can file an entry under the wrong key.
                    saved_key, entry = pickle.loads(content)
                    if saved_key == key:
                        return entry
        if not _may_compile:
            raise NotCached
        _announce_compiling()
        return None

    def save(self, key: object, entry: object) -> None:
        content = serialize.dumps((key, entry))
        for root in _roots(create=True):
            with suppress(OSError):
                (root / self._sources).mkdir(parents=True, exist_ok=True)
                file = self._file(root)
                try:
                    file.load(key)
                except Exception:
                    file.flush()
                file.save(key, (hashlib.sha256(content).digest(), content))
                return

    def _file(self, root: Path) -> Any:
        return caching.IndexDataCacheFile(str(root / self._sources), self._name, self._sources)


class _Locator(caching.UserProvidedCacheLocator):  # type: ignore[misc]
    """Accepts every function, since it is `_Files` that chooses the folder."""

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "_Locator":
        return cls(function, file)

    def ensure_cache_path(self) -> None:
        pass


class _Serialiser(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _Serialiser

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        sources = _digest_of_sources(Path(function.__code__.co_filename).parent)
        self._cache_file = _Files(sources, self._impl.filename_base)
