"""A virtual environment with the project in it, made once. Standard library only."""

import hashlib
import os
import platform
import subprocess
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "constraints.txt"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
_NOT_INSTALLED = "The packages could not be installed: see pip's message above, then run this again."


class Environment:
    def __init__(self, folder: str) -> None:
        self.folder = ROOT / folder
        self.programs = self.folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.programs / ("python.exe" if os.name == "nt" else "python")

    def prepare(self, more: Sequence[str] = ()) -> None:
        """Install the project and `more`, unless the same things are installed already."""
        wanted = [*_dependencies(), *more]
        stamp = self.folder / "installed.sha256"
        recipe = repr((wanted, PROJECT["project"], PINS.read_bytes(), ROOT, sys.version_info[:2]))
        digest = hashlib.sha256(recipe.encode()).hexdigest()
        if self.python.exists() and stamp.exists() and stamp.read_text() == digest:
            return
        print(f"Setting up {self.folder.name}, once: this takes about a minute.", flush=True)
        self._create()
        if not (self.install(*wanted) and self.install("--no-deps", "--editable", str(ROOT))):
            sys.exit(_NOT_INSTALLED)
        stamp.write_text(digest)

    def add_extra(self, name: str) -> None:
        """Install one of the project's optional extras. pip asks no index if it is there already."""
        if not self.install(*PROJECT["project"]["optional-dependencies"][name]):
            sys.exit(_NOT_INSTALLED)

    def install(self, *arguments: str) -> bool:
        flags = ["--quiet", "--disable-pip-version-check", "--prefer-binary"]
        command = [*self._pip(), "install", *flags, "--constraint", PINS.name, *arguments]
        return subprocess.run(command, cwd=ROOT).returncode == 0

    def _create(self) -> None:
        venv = [sys.executable, "-m", "venv", "--clear", str(self.folder)]
        # Debian's Python lacks ensurepip until python3-venv is installed; the system's pip then serves.
        if subprocess.run(venv, capture_output=True).returncode != 0:
            subprocess.run([*venv, "--without-pip"], check=True)

    def _pip(self) -> list[str]:
        if any(self.programs.glob("pip*")):
            return [str(self.python), "-m", "pip"]
        return [sys.executable, "-m", "pip", "--python", str(self.python)]


def _dependencies() -> list[str]:
    """Markers cannot tell Alpine from other Linuxes, and Numba has no wheel for it."""
    dependencies: list[str] = PROJECT["project"]["dependencies"]
    if sys.platform == "linux" and platform.libc_ver()[0] != "glibc":
        return [dependency for dependency in dependencies if not dependency.startswith("numba")]
    return dependencies
