"""Writes a site into its folder, and never over anything else."""

import os
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from fildefer.core.errors import BadInput

MARKER = "fildefer-site.txt"
_MARKER_TEXT = b"`fildefer site` built this folder, and may build over it. It leaves your own files alone.\n"
# Browsers check each file against its hash, so git must not rewrite line ends.
_ATTRIBUTES = ".gitattributes"
_ATTRIBUTES_TEXT = b"* -text\n"
# What a folder that its owner calls empty may hold.
_UNSEEN = {".DS_Store", ".git", _ATTRIBUTES, ".gitkeep", "Thumbs.db", "desktop.ini"}
_RELEASE_FOLDER = re.compile(r"release-[0-9a-f]{12}")
_HASHED_FILE = re.compile(r".+-[0-9a-f]{12}\.\w+")


def check_folder(folder: Path) -> None:
    """Refuse anything but a new folder, an empty one, or a site that was built here before."""
    if not folder.is_dir():
        if os.path.lexists(folder):
            raise BadInput("site_not_a_folder").at(file=str(folder))
    elif not (folder / MARKER).is_file() and {path.name for path in folder.iterdir()} - _UNSEEN:
        raise BadInput("site_folder_in_use").at(file=str(folder))


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the files, then delete those of earlier releases. The folder may be served meanwhile."""
    check_folder(folder)
    folder.mkdir(parents=True, exist_ok=True)
    # First, so that a build that is cut short can be run again.
    (folder / MARKER).write_bytes(_MARKER_TEXT)
    # The page and the service worker come after the files that they name.
    for name in sorted(files, key=lambda name: ("/" not in name, name)):
        _replace(folder / name, files[name])
    # The owner may have their own at the top, and those below it come first.
    for inner in {name.partition("/")[0] for name in files if "/" in name}:
        _replace(folder / inner / _ATTRIBUTES, _ATTRIBUTES_TEXT)
    if not (folder / _ATTRIBUTES).exists():
        _replace(folder / _ATTRIBUTES, _ATTRIBUTES_TEXT)
    current = {name.partition("/")[0] for name in files}
    for path in folder.iterdir():
        if _RELEASE_FOLDER.fullmatch(path.name) and path.name not in current:
            shutil.rmtree(path)
    for path in (folder / "files").glob("*"):
        if _HASHED_FILE.fullmatch(path.name) and f"files/{path.name}" not in files:
            path.unlink()


def _replace(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
