"""The static site beside what it is compared with, in one run: a bare Pyodide, and the native kernels.

    python -m benchmarks.site            # needs the `site` extra and Chromium
    python -m benchmarks.site --quick    # a small run, only to see that it works

The site is served from this computer, so times leave out the network. Each pair is measured in turns.
"""

import argparse
import json
import re
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Page, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from fildefer.site.builder import downloads
from support import site_probes, vectors
from support.browser import NO_BOT_PAUSE, PAGE_MODULE, PRESS_CLOCK, open_record, start_table
from support.browser_tables import press, take_rivet
from support.device import Device
from support.pin_board import FULL_LAYOUT
from support.programs import require
from support.server import wait_for
from support.site import FileHost, built_site
from support.site_pages import (
    TWO_PEOPLE,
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
# How long a person looks at a new table before moving.
THINKING_MS = 4000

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
    with timing("First visit, to a first turn"):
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


@contextmanager
def timing(name: str) -> Iterator[None]:
    started = time.perf_counter()
    yield
    print(f"{name}: {time.perf_counter() - started:.2f} s", flush=True)


def play_out(game: str, seed: int) -> dict[str, Any]:
    """The record of a whole game between easy bots."""
    moves = site_probes.self_play(game, 2, "easy", None, 1000, seed)["moves"]
    return {"format": 1, "game": game, "players": ["Ada", "Léo"], "moves": moves}


def features(page: Page, url: str) -> None:
    """Each from the press to its result on the page, on a device that has the site."""
    for name, other in (("A move and hard's reply", {"bot": "hard"}), ("A move", {"name": "Léo"})):
        page.goto("about:blank")
        page.goto(url)
        page.wait_for_selector(".game-card")
        start_table(page, "tour", [{"name": "Ada"}, other], hints=True)
        page.wait_for_timeout(THINKING_MS)
        for turn in ("first", "second"):
            ply = page.locator(FIRST_TURN).get_attribute("data-ply")
            with timing(f"{name}, {turn} time"):
                take_rivet(page)
                page.wait_for_selector(f'{FIRST_TURN}:not([data-ply="{ply}"])')
    with timing("A hint"):
        press(page, "Hint")
        page.wait_for_selector(".toast")
    for game in ("tour", "pin"):
        open_record(page, play_out(game, 0))
        with timing(f"The review of a whole game of {game}"):
            press(page, "Review")
            page.get_by_label("Whose game").wait_for()
    for number in (7, 8):
        with timing(f"Puzzle {number}"):
            page.goto(f"{url}#/pin/puzzles/{number}")
            page.wait_for_selector('[data-key="restart"]')
        page.goto(f"{url}#/pin/editor")
    press(page, "Paste or share")
    page.get_by_label("The layout, top row first").fill(FULL_LAYOUT)
    press(page, "Use this layout")
    page.wait_for_selector("dialog[open]", state="detached")
    with timing("Solving a full layout"):
        press(page, "Solve")
        page.wait_for_selector(".pin-string")


def backups(page: Page, url: str, counts: Sequence[int]) -> None:
    records = [play_out(game, seed) for seed in range(5) for game in ("tour", "pin")]
    for count in counts:
        other = Device()
        for record in islice(cycle(records), count):
            other.ask("POST", "ui/tables", {"record": record, "seats": TWO_PEOPLE})
        file = {"name": "backup.json", "mimeType": "application/json", "buffer": other.backup()}
        page.goto(f"{url}#/")
        for name, words in (("Restoring", "restored"), ("Restoring again", "already")):
            with timing(f"{name} {count} whole games ({len(other.backup()) / 1e6:.1f} MB)"):
                page.locator('input[name="backup"]').set_input_files(file)
                page.locator(".toast", has_text=re.compile(f"{count} games.* {words}")).wait_for()
        page.reload()
        with timing("The home page, to its list of games"):
            page.reload()
            page.wait_for_selector(".my-games li")
        page.get_by_text("More", exact=True).click()
        with timing("Saving a backup"), page.expect_download():
            press(page, "Save a backup")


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
        page.wait_for_selector('.table[data-ply]:not([data-ply="0"], [data-ply="1"])', state="attached")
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
            args=["--disable-background-networking", "--disable-gpu"],
            locale="en-GB",
        )
        context.set_default_timeout(60_000)
        for script in (PAGE_MODULE, PRESS_CLOCK, NO_BOT_PAUSE):
            context.add_init_script(script)
        with FileHost(built_site()) as unvisited:
            first_screens(context, unvisited)
        with FileHost(built_site()) as host, FileHost(bare) as bare_host:
            page = context.new_page()
            download(page, host)
            second_visit(context, page, bare_host.url, visits)
            features(page, host.url)
            backups(page, host.url, (5, 500))
            call_python(page, "fildefer.tour.game:TOUR.warm_up")
            solver(page, layouts)
            master(page, plies)
            longest_frame(page, seconds)
        context.close()


if __name__ == "__main__":
    main()
