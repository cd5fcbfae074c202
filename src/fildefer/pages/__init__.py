"""The front end. Both hosts serve each file at `static/` and its path in the package, so imports hold."""

from importlib.resources import files
from pathlib import Path

FOLDER = Path(__file__).parent
_PACKAGE = FOLDER.parent
_FONTS = Path(str(files("font_source_serif_pro") / "files"))
FONT_LICENCE = _FONTS / "LICENSE.txt"
# Not the TrueType files, in which FreeType gives “…” and “»” the width of their first part.
_FONT_NAMES = ("SourceSerifPro-Regular.otf", "SourceSerifPro-Semibold.otf", "SourceSerifPro-It.otf")


def list_files() -> dict[str, Path]:
    """Every file that is served, by its address under `static/`: the shared pages, each game's, and fonts."""
    found = {f"pages/fonts/{name}": _FONTS / name for name in _FONT_NAMES}
    for folder in (FOLDER, *sorted(_PACKAGE.glob("*/pages"))):
        for path in sorted(folder.rglob("*.*")):
            address = path.relative_to(_PACKAGE).as_posix()
            if path.suffix not in (".py", ".pyc") and "/." not in address and path.is_file():
                found[address] = path
    return found
