"""Runs a build's programs, which all come with the `site` extra, and keeps what they make for the next."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from fildefer.core.errors import BadInput, Refusal

_SHOWN_LINES = 25
_UNUSED_SECONDS = 7 * 86_400


def check_installed() -> None:
    """Refuse to build without the `site` extra, or where Numba does not run."""
    if missing := [name for name in ("deflate", "deno", "pip", "ziglang") if not find_spec(name)]:
        raise BadInput("site_needs_extra", missing=missing)
    if not find_spec("numba"):
        raise BadInput("site_needs_numba")


def python(*arguments: str | Path, is_download: bool = False, **settings: str) -> str:
    """Run this Python with more environment variables, and give its output. A failure is a refusal."""
    return _run([sys.executable, "-P", *arguments], settings, None, is_download)


def deno(*arguments: str | Path, folder: Path | None = None, is_download: bool = False) -> str:
    """Like `python`, for Deno, which then works in `folder`."""
    from deno import find_deno_bin

    with tempfile.TemporaryDirectory() as own:
        settings = {
            "DENO_DIR": own,
            "DENO_NO_UPDATE_CHECK": "1",
            # Like pip, trust the certificate of a school's or a company's proxy.
            "DENO_TLS_CA_STORE": os.environ.get("DENO_TLS_CA_STORE", "system,mozilla"),
        }
        return _run([find_deno_bin(), *arguments], settings, folder or Path(own), is_download)


def _run(
    command: list[str | Path], settings: Mapping[str, str], folder: Path | None, is_download: bool
) -> str:
    environment = {**os.environ, "NO_COLOR": "1", "PYTHONUTF8": "1", **settings}
    done = subprocess.run(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        details = "\n".join((done.stdout + done.stderr).splitlines()[-_SHOWN_LINES:])
        raise Refusal("site_download_failed" if is_download else "site_build_failed", details=details)
    return done.stdout


def digest(parts: Iterable[str | bytes | Path]) -> str:
    """The SHA-256 of some texts, bytes and files' contents."""
    whole = hashlib.sha256()
    for part in parts:
        content = part.read_bytes() if isinstance(part, Path) else part
        whole.update(hashlib.sha256(content.encode() if isinstance(content, str) else content).digest())
    return whole.hexdigest()


def cached(name: str, inputs: Iterable[str | bytes | Path], make: Callable[[Path], None]) -> Path:
    """The folder that `make` filled for these inputs. It appears whole or not at all."""
    usual = platformdirs.user_cache_path("fildefer", appauthor=False) / "site"
    root = Path(os.environ.get("FILDEFER_SITE_CACHE") or usual).resolve()
    folder = root / f"{name}-{digest(inputs)[:16]}"
    if not folder.is_dir():
        root.mkdir(parents=True, exist_ok=True)
        for old in root.glob(f"{name}-{'[0-9a-f]' * 16}"):
            if time.time() - old.stat().st_mtime > _UNUSED_SECONDS:
                shutil.rmtree(old, ignore_errors=True)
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
