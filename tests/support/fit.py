"""Checks that a screen fits its window, at every size and under people's own settings."""

from contextlib import contextmanager
from pathlib import Path

SIZES = ((360, 640), (820, 1180), (1366, 768), (1920, 1080))
SMALL_PHONE = (360, 550)  # With its browser's bars showing.

_MISFITS = Path(__file__).with_suffix(".js").read_text(encoding="utf-8").partition("export default ")[2]


def misfits(page, may_cut=None):
    """Clipped or spilling text, overlapping controls and sideways scrolling, in the page or its open dialog.

    `may_cut` selects the elements whose text may end in an ellipsis. In the page, `data-covers` marks a panel
    that lies over other controls on purpose, and `data-scrolls-sideways` a box that scrolls a wide table.
    """
    return page.evaluate(_MISFITS, {"mayCut": may_cut or ":not(*)", "needed": None})


def out_of_reach(page, *needed, may_cut=None):
    """The misfits, the controls that are cut or too small to tap, and what is needed but not in sight.

    All that each selector in `needed` matches must be whole, uncovered and readable, with no scrolling.
    """
    return page.evaluate(_MISFITS, {"mayCut": may_cut or ":not(*)", "needed": list(needed)})


def assert_in_reach(page, *needed, may_cut=None, sizes=(SMALL_PHONE,)):
    found = [
        f"{size}: {fault}"
        for size in at_every_size(page, sizes)
        for fault in out_of_reach(page, *needed, may_cut=may_cut)
    ]
    assert not found, "\n".join(found)


def assert_text_fits(page, may_cut=None):
    found = misfits(page, may_cut)
    assert not found, "\n".join([f"At {page.viewport_size}:", *found])


def at_every_size(page, sizes=SIZES):
    """Gives the window each size in turn, and then its own again."""
    usual = page.viewport_size
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        yield width, height
    page.set_viewport_size(usual)


def assert_fits_everywhere(page, may_cut=None, sizes=(SMALL_PHONE, *SIZES)):
    """On the small phone, every control must also be whole and large enough to tap."""
    found = [
        f"{size}: {fault}"
        for size in at_every_size(page, sizes)
        for fault in (out_of_reach if size == SMALL_PHONE else misfits)(page, may_cut=may_cut)
    ]
    assert not found, "\n".join(found)


@contextmanager
def large_text(page):
    """The browser's own font size at 200%, which media and container queries in `em` follow too."""
    session = page.context.new_cdp_session(page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    yield
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 16, "fixed": 13}})


@contextmanager
def forced_dark(page):
    """The browser darkens every page that does not opt out."""
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    yield
    session.detach()
