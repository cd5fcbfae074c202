"""Runs the programs that a build needs. All of them come from PyPI, with the `site` extra."""

import importlib.util
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from fildefer.core.errors import BadInput, Refusal

_SHOWN_LINES = 25


def check_installed() -> None:
    """Refuse to build without the `site` extra, or where Numba does not run."""
    if missing := [
        name for name in ("deflate", "deno", "pip", "ziglang") if not importlib.util.find_spec(name)
    ]:
        raise BadInput("site_needs_extra", missing=missing)
    if not importlib.util.find_spec("numba"):
        raise BadInput("site_needs_numba")


def python(
    *arguments: str | Path, settings: Mapping[str, str] | None = None, is_download: bool = False
) -> str:
    """Run this Python, and give its output. If it fails, raise a refusal with what it said."""
    return _run([sys.executable, "-P", *arguments], settings or {}, None, is_download)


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
