import contextlib
import re

import pytest

from fildefer import text
from fildefer.core.errors import Refusal


@contextlib.contextmanager
def refused(code, **place):
    """Expects a refusal with this code and place, which reads as one whole sentence in each language."""
    with pytest.raises(Refusal) as caught:
        yield caught
    refusal = caught.value
    assert refusal.code == code
    assert {key: refusal.place.get(key) for key in place} == place
    for lang in text.LANGUAGES:
        assert f"error.{code}" in text.catalogue(lang)
        assert not re.search(r"\{\w+\}|\n", text.explain(refusal, lang))
