"""Rebuild the ready-made kits in `kits/`.

    python -m scripts.kits

A file is replaced only if its pages have changed, since each new version stays in the repository's history.
"""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2
from PIL import ImageChops

from fildefer.printing import kit
from fildefer.printing.order import Order
from fildefer.registry import game_named, games_with

FOLDER = Path(__file__).parents[1] / "kits"
EDITIONS = (("fr", "a4"), ("en", "letter"))
# Of 255. A last digit rounded another way shifts the shade of an edge by less than this.
_SHADE_TOLERANCE = 12


def fresh_kits() -> Iterator[tuple[Path, bytes]]:
    """Each ready-made kit's path, and the PDF that belongs there."""
    for game in games_with("kit"):
        for language, paper in EDITIONS:
            order = Order(game, game_named(game).board(), paper, language)
            yield FOLDER / order.file_name, kit.build(order)


def look_the_same(first: bytes, second: bytes) -> bool:
    """Compare two PDFs by their text and pictures: their bytes vary with zlib's and ReportLab's versions."""
    with closing(pypdfium2.PdfDocument(first)) as one, closing(pypdfium2.PdfDocument(second)) as other:
        return len(one) == len(other) and all(map(_pages_match, one, other))


def _pages_match(one: pypdfium2.PdfPage, other: pypdfium2.PdfPage) -> bool:
    texts = [page.get_textpage().get_text_range().split() for page in (one, other)]
    if one.get_size() != other.get_size() or texts[0] != texts[1]:
        return False
    difference = ImageChops.difference(*(page.render().to_pil().convert("RGB") for page in (one, other)))
    return max(high for _, high in difference.getextrema()) <= _SHADE_TOLERANCE


def main() -> None:
    for path, pdf in fresh_kits():
        is_current = path.exists() and look_the_same(path.read_bytes(), pdf)
        if not is_current:
            path.write_bytes(pdf)
        print(f"{path.name}: {'unchanged' if is_current else 'written'}")


if __name__ == "__main__":
    main()
