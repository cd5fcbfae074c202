#!/usr/bin/env python3
"""Set up all that the checks need, then run the linters, the type checkers and the tests."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 (this script is what meets older Pythons)
    sys.exit("Fil de Fer needs Python 3.11 or later.")

from scripts.checks import main

if __name__ == "__main__":
    sys.exit(main())
