"""Python in the site's worker: the compiled kernels against the native ones, and a worker that dies."""

import json

import pytest
from playwright.sync_api import Error

from support import site_probes, vectors
from support.browser import Windows
from support.server import wait_for
from support.site import FileHost, built_site
from support.site_pages import call_python, probe, run_python, saved_snapshot


@pytest.fixture(scope="module")
def page(browser):
    with FileHost(built_site()) as host:
        windows = Windows(browser, host.url)
        # Pyodide's report of the crash that one test causes.
        windows.expect_errors("blob:")
        opened = windows(service_workers="block")
        opened.goto("")
        yield opened
        windows.close()


def test_values_and_bytes_go_in_and_exceptions_come_out(page):
    assert call_python(page, "builtins:sorted", ["é", "🗼", "a"]) == ["a", "é", "🗼"]
    assert page.evaluate("python.call('fildefer.core.files:decode', new Uint8Array([0xc3, 0xa9]))") == "é"
    assert call_python(page, "fildefer.text:say", "fr", "site.licences") == "Licences"
    assert call_python(page, "fildefer.text:number", "fr", 1234.5) == "1\u202f234,5"
    with pytest.raises(Error, match="ZeroDivisionError"):
        call_python(page, "operator:truediv", 1, 0)


def test_every_solver_vector_is_proven(page):
    cases = vectors.load("pin_best")
    found = probe(page, site_probes.solve, cases)
    assert [outcome[:3] for outcome in found] == [[case["best"], True, case["best"]] for case in cases]


@pytest.mark.parametrize(
    "game",
    [
        ("tour", 2, "master", 600, 500),
        ("tour", 4, "master", 400, 40),
        ("tour", 6, "hard", None, 500),
        ("pin", 2, "master", 60_000, 500),
        ("pin", 2, "hard", 60_000, 500),
    ],
    ids=str,
)
def test_bots_choose_as_they_do_natively_at_equal_nodes(page, game):
    moves = probe(page, site_probes.self_play, *game)["moves"]
    assert moves == site_probes.self_play(*game)["moves"]
    assert len(moves) >= 40


@pytest.mark.parametrize(("game", "plies"), [("tour", 6), ("pin", 500)])
def test_a_review_says_what_it_does_natively(page, game, plies):
    assert probe(page, site_probes.review, game, plies) == json.loads(
        json.dumps(site_probes.review(game, plies))
    )


_ODD_ARGUMENTS = """
import numpy as np
from fildefer.core.jit import COMPILED
from fildefer.tour.kernels.chance import reseed

def seeded(generator):
    try:
        reseed(generator, seed=2**40 + 5)
    except TypeError:
        return "refused"
    return generator.tolist()
"""


def test_a_kernel_takes_any_array_that_it_safely_can_and_refuses_the_rest(page):
    arrays = (
        "np.zeros(4, np.int64)",
        "np.zeros(8, np.int64)[::2]",
        "np.zeros(4)",
        "np.zeros((2, 2), int)",
        "[]",
    )
    calls = ", ".join(f"seeded({array})" for array in arrays)
    is_compiled, plain, strided, *others = run_python(page, _ODD_ARGUMENTS, f"[COMPILED, {calls}]")
    assert is_compiled
    assert plain == strided and plain[3] == 16
    assert others == ["refused"] * 3


def test_a_worker_that_is_killed_or_crashes_is_replaced(page):
    run_python(page, "import sys; sys.is_first = True", "0")
    worker = page.workers[-1]
    with worker.expect_event("close"):
        worker.evaluate("setTimeout(() => close())")
    assert run_python(page, "import sys", "hasattr(sys, 'is_first')") is False

    # This call crashes every worker that it is given to. The one after it is not lost.
    outcomes = page.evaluate(
        "Promise.all([python.call('os:abort').catch((error) => error.code), python.call('builtins:abs', -1)])"
    )
    assert outcomes == ["python_stopped", 1]
    assert page.locator(".site-note [role=alert]").count() == 0


def test_python_starts_from_its_snapshot_unless_that_is_damaged(page):
    def hash_and_random():
        """Python salts hashes as it starts, so one snapshot always gives the same."""
        return call_python(page, "builtins:hash", "a"), call_python(page, "random:random")

    wait_for(lambda: saved_snapshot(page))
    page.reload()
    first = hash_and_random()
    page.reload()
    second = hash_and_random()
    assert first[0] == second[0] and first[1] != second[1]
    saved_snapshot(page, damage=True)
    page.reload()
    assert hash_and_random()[0] != first[0]
    wait_for(lambda: saved_snapshot(page) > 1000)
