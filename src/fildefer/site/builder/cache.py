"""Keeps what a build downloads and compiles, so that the next one redoes only what has changed."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import platformdirs

_UNUSED_SECONDS = 7 * 86_400


def digest(parts: Iterable[str | bytes | Path]) -> str:
    """The SHA-256 of some texts, bytes and files' contents."""
    whole = hashlib.sha256()
    for part in parts:
        content = part.read_bytes() if isinstance(part, Path) else part
        whole.update(hashlib.sha256(content.encode() if isinstance(content, str) else content).digest())
    return whole.hexdigest()


def cached(name: str, inputs: Iterable[str | bytes | Path], make: Callable[[Path], None]) -> Path:
    """The folder that `make` filled for these inputs. It appears whole or not at all."""
    root = Path(os.environ.get("FILDEFER_SITE_CACHE") or _usual_root()).resolve()
    folder = root / f"{name}-{digest(inputs)[:16]}"
    if not folder.is_dir():
        root.mkdir(parents=True, exist_ok=True)
        _forget_unused(root, name)
        with tempfile.TemporaryDirectory(dir=root, prefix=".") as work:
            draft = Path(work, name)
            draft.mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # Otherwise another build has just made the same.
                    raise
    os.utime(folder)
    return folder


def _usual_root() -> Path:
    return platformdirs.user_cache_path("fildefer", appauthor=False) / "site"


def _forget_unused(root: Path, name: str) -> None:
    for folder in root.glob(f"{name}-{'[0-9a-f]' * 16}"):
        if time.time() - folder.stat().st_mtime > _UNUSED_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)
