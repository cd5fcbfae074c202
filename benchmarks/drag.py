"""Frames a second while PIN's string is dragged at a live table, with the CPU throttled four times.

A real touch takes the string. The page then moves it once a frame, there and back along the best string
of a full layout, because events sent from outside would set the pace themselves.
"""

import json
import math
import statistics
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import CDPSession, Page

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.browser import DESKTOP, PHONE, browsing, open_record
from support.pin_board import BEST_STRING, Hands, full_record, resting_end, way_along
from support.server import Server

THROTTLE = 4
PITCHES_A_FRAME = 0.15
LAPS = 3
SCREENS = {"phone": (PHONE, 3), "desktop": (DESKTOP, 1)}

_PLAY = """async (pixels) => {
    const board = document.querySelector(".pin-zoomed");
    const stamps = [];
    let best = 0;
    for (const pixel of pixels) {
        stamps.push(await new Promise(requestAnimationFrame));
        if (!pixel) continue;
        const [clientX, clientY] = pixel;
        board.dispatchEvent(new PointerEvent("pointermove", { ...window.finger, clientX, clientY }));
        best = Math.max(best, Number(document.querySelector(".pin-score").textContent));
    }
    return { stamps, best };
}"""
_NOTE_FINGER = """addEventListener("pointerdown", ({ pointerId, pointerType }) => {
    window.finger = { pointerId, pointerType };
})"""


def _frame_by_frame(way: list[tuple[float, float]]) -> list[tuple[float, float]]:
    points = []
    for (x, y), (to_x, to_y) in pairwise(way):
        steps = math.ceil(math.dist((x, y), (to_x, to_y)) / PITCHES_A_FRAME)
        points += [(x + (to_x - x) * n / steps, y + (to_y - y) * n / steps) for n in range(1, steps + 1)]
    return points


def _rate(stamps: list[float]) -> float:
    return 1000 * (len(stamps) - 1) / (stamps[-1] - stamps[0])


def _busy_ms(tools: CDPSession) -> float:
    """The CPU time of the page's main thread, which other programs disturb less than a frame rate."""
    metrics = {each["name"]: each["value"] for each in tools.send("Performance.getMetrics")["metrics"]}
    return float(1000 * metrics["ThreadTime"])


def measure(page: Page) -> dict[str, float]:
    open_record(page, full_record())
    page.locator(".pin-string-controls").wait_for()
    page.evaluate(_NOTE_FINGER)
    hands = Hands(page, touch=True)
    start = resting_end("g1")
    there = hands.pixels(_frame_by_frame([start, *way_along(BEST_STRING)]))
    lap = there + there[::-1]
    hands.drag(start, let_go=False)
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    before_lap = _busy_ms(tools)
    page.evaluate(_PLAY, lap)
    cpu_ms = (_busy_ms(tools) - before_lap) / len(lap)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
    idle = page.evaluate(_PLAY, [None] * len(there))
    laps = [page.evaluate(_PLAY, lap) for _ in range(LAPS)]
    if {each["best"] for each in laps} != {46}:
        raise SystemExit("The drag did not lay the whole string, so its frames would prove nothing.")
    gaps = [after - before for each in laps for before, after in pairwise(each["stamps"])]
    rate = 1000 / statistics.mean(gaps)
    return {
        "frames": len(gaps),
        "frames_a_second": round(rate, 1),
        "slowest_lap": round(min(_rate(each["stamps"]) for each in laps), 1),
        "idle_frames_a_second": round(_rate(idle["stamps"]), 1),
        "share_of_idle": round(rate / _rate(idle["stamps"]), 3),
        "unthrottled_cpu_ms_a_frame": round(cpu_ms, 2),
        "p99_frame_ms": round(statistics.quantiles(gaps, n=100)[98], 1),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, browsing(server.url) as new_page:
        for name, (size, density) in SCREENS.items():
            page = new_page(size, touch=True, motion=True, device_scale_factor=density)
            print(name, json.dumps(measure(page)), flush=True)
            page.close()


if __name__ == "__main__":
    main()
