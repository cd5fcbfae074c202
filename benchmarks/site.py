"""The static site beside what it is compared with, in one run: a bare Pyodide, and the native kernels.

    python -m benchmarks.site            # needs the `site` extra and Chromium
    python -m benchmarks.site --quick    # a small run, only to see that it works

The site is served from this computer, so times leave out the network. Each pair is measured in turns.
"""

import argparse
import json
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import BrowserContext, Page, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from fildefer.site.builder import downloads
from support import site_probes, vectors
from support.browser import start_table
from support.programs import require
from support.server import wait_for
from support.site import FileHost, built_site
from support.site_pages import (
    call_python,
    measure_sent,
    probe,
    saved_snapshot,
    start_on_one_screen,
    wait_until_offline_is,
)

FIRST_SCREENS = {
    "#/": ".game-card",
    "#/rules/tour": "main h2",
    "#/learn/tour": ".tutorial",
    "#/learn/pin": ".tutorial",
}
FIRST_TURN = '.table[data-can-play="true"]'
MASTER_NODES = 3000

_BARE_FILES = {
    "index.html": """<!doctype html><script>
        new Worker("worker.js", { type: "module" }).onmessage = () => document.body.className = "loaded";
    </script><body>""",
    "worker.js": 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(0);',
}
_NOTE_WHEN_SHOWN = """window.shownAt = new Promise((resolve) => {
    new MutationObserver(() => document.querySelector(SELECTOR) && resolve(performance.now()))
        .observe(document, { subtree: true, childList: true, attributes: true });
})"""
_LONGEST_FRAME = """async (milliseconds) => {
    let longest = 0;
    let last = await new Promise(requestAnimationFrame);
    for (const end = last + milliseconds; last < end; ) {
        const now = await new Promise(requestAnimationFrame);
        [longest, last] = [Math.max(longest, now - last), now];
    }
    return longest;
}"""


def milliseconds_until(context: BrowserContext, url: str, selector: str) -> float:
    """From opening an address in a new tab until something is in the page."""
    with context.new_page() as page:
        page.add_init_script(_NOTE_WHEN_SHOWN.replace("SELECTOR", json.dumps(selector)))
        page.goto(url, wait_until="commit")
        page.wait_for_selector(selector, state="attached")
        return float(page.evaluate("shownAt"))


def compare(measure: str, ours: float, theirs: float, other: str) -> None:
    print(f"{measure}: {ours:.1f} ms, against {theirs:.1f} ms {other}: ratio {ours / theirs:.2f}", flush=True)


def first_screens(context: BrowserContext, host: FileHost) -> None:
    host.held = r"^files/"
    for address, selector in FIRST_SCREENS.items():
        shown = milliseconds_until(context, host.url + address, selector)
        print(f"{address} with Python withheld: {shown:.0f} ms", flush=True)
    host.release_held()


def download(page: Page, host: FileHost) -> None:
    """Nothing is withheld: the visitor presses Play and chooses the easy rival at once."""
    page.goto(host.url)
    page.locator('[data-game="tour"] .primary').click()
    page.locator('dialog button[value="easy"]').click()
    page.wait_for_selector(FIRST_TURN)
    plain = sum((host.folder / name).stat().st_size for name in list(host.sent))
    print(f"Before a first turn: {measure_sent(host) / 1e6:.2f} MB compressed, {plain / 1e6:.2f} MB if not")
    wait_until_offline_is(page, "ready")
    print(f"Whole download, kits aside: {measure_sent(host) / 1e6:.2f} MB compressed", flush=True)


def second_visit(context: BrowserContext, page: Page, bare_url: str, visits: int) -> None:
    start_on_one_screen(page)
    table = page.url
    # The snapshot is saved in the background.
    wait_for(lambda: saved_snapshot(page))
    page.goto("about:blank")
    pair = [(table, FIRST_TURN), (bare_url, "body.loaded")]
    times = [[milliseconds_until(context, *each) for each in pair] for _ in range(visits + 1)]
    ours, bare = (statistics.median(column) for column in zip(*times[1:], strict=True))
    compare("Second visit, to a first turn", ours, bare, "for a bare loadPyodide()")


def solver(page: Page, count: int) -> None:
    cases = vectors.load("pin_best")[:count]
    # The first call of each loads the kernels.
    pairs = [
        (probe(page, site_probes.solve, [case])[0], site_probes.solve([case])[0])
        for case in cases[:1] + cases
    ]
    ours, native = zip(*pairs[1:], strict=True)
    proven = sum(
        found[:3] == [case["best"], True, case["best"]] for found, case in zip(ours, cases, strict=True)
    )
    medians = (1000 * statistics.median(found[3] for found in column) for column in (ours, native))
    compare(f"The solver's median ({proven} of {len(cases)} vectors proven)", *medians, "natively")


def master(page: Page, plies: int) -> None:
    for players in (2, 4):
        game = ("tour", players, "master", MASTER_NODES, plies)
        ours, native = probe(page, site_probes.self_play, *game), site_probes.self_play(*game)
        same = sum(a == b for a, b in zip(ours["moves"], native["moves"], strict=False))
        measure = f"Tour's master, {players} players ({same} of {len(native['moves'])} moves the same)"
        compare(measure, 1000 * ours["seconds"], 1000 * native["seconds"], "natively")


def longest_frame(page: Page, seconds: float) -> None:
    """Both tables draw their moves, so what differs is the thinking."""
    longest = []
    for level in ("master", "easy"):
        start_table(page, "tour", [{"bot": level}] * 2)
        page.wait_for_selector('.table[data-ply="2"]', state="attached")
        longest.append(page.evaluate(_LONGEST_FRAME, 1000 * seconds))
    compare("The longest frame while masters play", *longest, "while easy bots do")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--quick", action="store_true")
    visits, layouts, plies, seconds = (1, 10, 10, 2) if parser.parse_args().quick else (7, 100, 90, 15)
    with tempfile.TemporaryDirectory() as work, sync_playwright() as playwright:
        bare = Path(shutil.copytree(downloads.pyodide(), Path(work, "bare")))
        for name, content in _BARE_FILES.items():
            (bare / name).write_text(content)
        # A profile on disk, as people have, so that the browser's caches serve both sides.
        context = playwright.chromium.launch_persistent_context(
            Path(work, "profile"),
            executable_path=require("chromium"),
            args=["--disable-background-networking"],
        )
        context.set_default_timeout(120_000)
        with FileHost(built_site()) as unvisited:
            first_screens(context, unvisited)
        with FileHost(built_site()) as host, FileHost(bare) as bare_host:
            page = context.new_page()
            download(page, host)
            second_visit(context, page, bare_host.url, visits)
            page.goto(host.url)
            call_python(page, "fildefer.tour.game:TOUR.warm_up")
            solver(page, layouts)
            master(page, plies)
            longest_frame(page, seconds)
        context.close()


if __name__ == "__main__":
    main()
