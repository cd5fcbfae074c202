"""The PDFs in kits/ are what `fildefer print` makes today."""

import dataclasses

from reportlab import rl_config

from fildefer import text
from fildefer.printing import booklet
from fildefer.printing.order import Order
from fildefer.tour.game import TOUR
from scripts.kits import FOLDER, fresh_kits, look_the_same
from support.kits import bound


def test_the_ready_made_kits_are_current_and_small():
    fresh = dict(fresh_kits())
    assert set(FOLDER.glob("*.pdf")) == set(fresh)
    stale = [path.name for path, pdf in fresh.items() if not look_the_same(path.read_bytes(), pdf)]
    assert stale == [], "run: python -m scripts.kits"
    assert max(path.stat().st_size for path in fresh) < 400_000


def test_the_comparison_ignores_compression_and_notices_a_word_or_a_colour(monkeypatch):
    def score_pad():
        return bound(Order("tour", TOUR.board()), "print.score_pad")

    usual = score_pad()
    monkeypatch.setattr(rl_config, "pageCompression", 0)
    assert (uncompressed := score_pad()) != usual
    assert look_the_same(usual, uncompressed)
    with monkeypatch.context() as patch:
        patch.setattr(booklet, "COLOUR", dataclasses.replace(booklet.COLOUR, brass_light="#88ccff"))
        assert not look_the_same(usual, score_pad())
    monkeypatch.setitem(text.catalogue("en"), "print.total", "Totals")
    assert not look_the_same(usual, score_pad())
