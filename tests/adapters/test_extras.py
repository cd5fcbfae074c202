import importlib
import sys

import pytest


@pytest.mark.parametrize(
    ("extra", "library"), [("pettingzoo", "pettingzoo"), ("gymnasium", "gymnasium"), ("openspiel", "pyspiel")]
)
def test_without_its_extra_an_adapter_says_what_to_install(extra, library, monkeypatch):
    monkeypatch.setitem(sys.modules, library, None)
    monkeypatch.delitem(sys.modules, f"fildefer.adapters.{extra}", raising=False)
    with pytest.raises(ImportError, match=rf'pip install "fildefer\[{extra}\]"'):
        importlib.import_module(f"fildefer.adapters.{extra}")
