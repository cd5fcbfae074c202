"""How long the static site takes to read a class's hand-ins, and ten classes'.

    python -m benchmarks.homework            # needs the `site` extra and Chromium
    python -m benchmarks.homework --quick    # a small run, only to see that it works

Each pupil plays a whole game at random on the standard tower, and misses three answers in ten. The ten
classes hand in the same 35 games for ten tasks. A time runs from pressing Read until the results are shown.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Page

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.browser import browsing
from support.browser_tables import press
from support.homework import Sitting, alter, set_task
from support.site import FileHost, built_site

STORED = "Object.entries(localStorage).flat().join('').length"


def time_reading(page: Page, lines: Sequence[str], outcome: str) -> float:
    page.get_by_label("What pupils handed in").fill("\n".join(lines))
    started = time.perf_counter()
    press(page, "Read")
    page.locator(".task-outcome").get_by_text(outcome).wait_for(timeout=0)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--quick", action="store_true")
    pupils, classes = (2, 2) if parser.parse_args().quick else (35, 10)
    with FileHost(built_site()) as host, browsing(host.url) as new_page:
        for step in ("choose", "type"):
            first, *others = (set_task(board="eiffel", practice={"step": step}) for _ in range(1 + classes))
            sittings = [Sitting(first["code"], [f"Pupil {seed}"], seed).play() for seed in range(pupils)]
            lines = [each.hand_in() for each in sittings]
            page = new_page()
            page.goto("#/homework")
            page.get_by_text("Collect", exact=True).click()
            time_reading(page, [task["code"] for task in (first, *others)], "links were read")
            page.goto(f"#/homework/{first['id']}")
            page.get_by_role("button", name="Class list").wait_for()
            one = time_reading(page, lines, f"{pupils} hand-ins marked")
            stored = page.evaluate(STORED)
            many = [alter(line, task=task["id"]) for task in others for line in lines]
            ten = time_reading(page, many, f"{len(many)} were filed")
            print(
                f"{step}: {pupils} hand-ins in {one:.1f} s, {len(many)} in {ten:.1f} s,",
                f"{ten / one:.1f} times as long;",
                f"{statistics.mean(each.said[0].sentences for each in sittings):.0f} answers each;",
                f"longest line {max(map(len, lines))} characters;",
                f"{(page.evaluate(STORED) - stored) // len(many)} characters stored for each",
            )
            page.context.close()


if __name__ == "__main__":
    main()
