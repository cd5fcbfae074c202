"""Reading a PDF back, in millimetres from each page's top left corner."""

import atexit
import ctypes
import itertools
import weakref
from dataclasses import dataclass
from functools import cached_property

import pypdfium2
from pypdfium2 import raw

MM = 72 / 25.4

_open_documents = weakref.WeakSet()


@atexit.register
def _close_documents():
    """PDFium prints a warning for each page that is still open as Python ends."""
    for document in list(_open_documents):
        document.close()


@dataclass(frozen=True)
class Shape:
    points: tuple
    is_curved: bool
    fill: str | None
    stroke_width: float | None

    @property
    def box(self):
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def size(self):
        left, top, right, bottom = self.box
        return right - left, bottom - top

    @property
    def centre(self):
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2

    @property
    def area(self):
        edges = itertools.pairwise([*self.points, self.points[0]])
        return abs(sum(x * next_y - y * next_x for (x, y), (next_x, next_y) in edges)) / 2


def _draw_mode(path):
    is_filled, is_stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, is_filled, is_stroked)
    return is_filled.value, is_stroked.value


def _fill(path):
    channels = [ctypes.c_uint() for _ in "rgba"]
    raw.FPDFPageObj_GetFillColor(path, *channels)
    return "#" + bytes(channel.value for channel in channels[:3]).hex() if _draw_mode(path)[0] else None


class Page:
    def __init__(self, page):
        self._page = page
        self.width, self.height = (side / MM for side in page.get_size())

    @cached_property
    def text(self):
        return " ".join(self._page.get_textpage().get_text_range().split())

    @cached_property
    def text_boxes(self):
        """(left, top, right, bottom) of the ink of each run of text."""
        runs = self._page.get_objects([raw.FPDF_PAGEOBJ_TEXT])
        bounds = (run.get_bounds() for run in runs)
        return [(x0 / MM, self.height - y1 / MM, x1 / MM, self.height - y0 / MM) for x0, y0, x1, y1 in bounds]

    @cached_property
    def shapes(self):
        return [self._shape(path) for path in self._page.get_objects([raw.FPDF_PAGEOBJ_PATH])]

    @property
    def fills(self):
        return {_fill(path) for path in self._page.get_objects([raw.FPDF_PAGEOBJ_PATH])} - {None}

    @property
    def has_images(self):
        return any(True for _ in self._page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))

    def render(self, dots_per_mm):
        return self._page.render(scale=dots_per_mm / MM).to_pil().convert("RGB")

    def _shape(self, path):
        matrix, points, is_curved = path.get_matrix(), [], False
        x, y, width = ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
        for index in range(raw.FPDFPath_CountSegments(path)):
            segment = raw.FPDFPath_GetPathSegment(path, index)
            raw.FPDFPathSegment_GetPoint(segment, x, y)
            is_curved |= raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_BEZIERTO
            across, up = matrix.on_point(x.value, y.value)
            points.append((across / MM, self.height - up / MM))
        raw.FPDFPageObj_GetStrokeWidth(path, width)
        return Shape(tuple(points), is_curved, _fill(path), width.value if _draw_mode(path)[1] else None)


class Document:
    def __init__(self, content):
        self.content = content
        self._pdf = pypdfium2.PdfDocument(content)
        _open_documents.add(self._pdf)
        self.pages = [Page(page) for page in self._pdf]

    @property
    def text(self):
        return " ".join(page.text for page in self.pages)

    def part(self, title):
        """The pages from the bookmark with this title up to the next."""
        marks = [(mark.get_title(), mark.get_dest().get_index()) for mark in self._pdf.get_toc()]
        for (name, first), (_, last) in itertools.pairwise([*marks, (None, len(self.pages))]):
            if name == title:
                return self.pages[first:last]
        return []


def assert_text_is_clear(page, margin=10):
    """No text leaves the margins or runs into other text."""
    boxes = sorted(page.text_boxes)
    for index, (left, top, right, bottom) in enumerate(boxes):
        assert min(left, top, page.width - right, page.height - bottom) > margin - 0.4, page.text[:60]
        for other in itertools.takewhile(lambda box, right=right: box[0] < right - 0.4, boxes[index + 1 :]):
            shared = min(bottom, other[3]) - max(top, other[1])
            assert shared < 0.4, f"text overlaps at {other[:2]} on the page that begins {page.text[:60]}"
