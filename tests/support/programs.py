"""Programs that some tests need. A missing one skips those tests, except in CI, where it fails them."""

import os

import pytest

from scripts.programs import PROGRAMS


def require(name):
    """The path of one of `PROGRAMS`."""
    path = PROGRAMS[name].find()
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path
