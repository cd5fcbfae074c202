"""The pages' fonts. They stay in their package, and are served as if they were in `static/fonts/`."""

from importlib.resources import files
from pathlib import Path

FOLDER = Path(str(files("font_source_serif_pro") / "files"))
LICENCE = FOLDER / "LICENSE.txt"
# Not the TrueType files, in which FreeType gives “…” and “»” the width of their first part.
FILES = {
    f"fonts/{name}": FOLDER / name
    for name in ("SourceSerifPro-Regular.otf", "SourceSerifPro-Semibold.otf", "SourceSerifPro-It.otf")
}
