"""The pages' pure functions have their tests in JavaScript, beside this file."""

import subprocess
from pathlib import Path

import pytest

from support.programs import require

FOLDER = Path(__file__).parent


@pytest.mark.parametrize("path", sorted(FOLDER.rglob("*.test.mjs")), ids=lambda path: path.name)
def test_with_node(path):
    ran = subprocess.run([require("node"), "--test", path], capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stdout + ran.stderr
