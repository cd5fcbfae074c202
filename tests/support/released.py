"""What browsers stored with release 5d978a2, as that release wrote it. Never edit those files."""

import json
from pathlib import Path

from playwright.sync_api import expect

from support.browser_tables import from_menu, press

FOLDER = Path(__file__).parents[1] / "data" / "browser"
SERVER = json.loads((FOLDER / "5d978a2-server.json").read_bytes())
SITE = json.loads((FOLDER / "5d978a2-site.json").read_bytes())
BACKUP = FOLDER / "5d978a2-backup.json"

_FILL = """async ([values, rows]) => {
    Object.assign(localStorage, values);
    if (!rows) return;
    const opening = indexedDB.open("fildefer", 1);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("tables", { keyPath: "id" });
        for (const row of rows) store.put(row);
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
}"""
_TALLIES = """async () => (await pageModule("rivals/tally.js")).tallies("tour")"""


def fill_storage(page, values, rows=None):
    """Before any of today's code has run in this browser."""
    page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body=""))
    page.goto("/blank")
    page.evaluate(_FILL, [values, rows])
    return page


def read_tallies(page):
    """Wins and losses at Tour, by level."""
    found = page.evaluate(_TALLIES).items()
    return {level: (each["won"], each["lost"]) for level, each in found if any(each.values())}


def assert_rivals_and_answers_are_whole(page, ids):
    """One of the two lost games had been deleted."""
    page.goto(f"#/table/{ids['french']}")
    page.wait_for_selector('.table[data-can-play="true"]')
    assert read_tallies(page) == {"easy": (1, 0), "medium": (0, 2)}
    from_menu(page, "French report")
    ada, leo = (page.locator(".practice-sheet", has_text=name) for name in ("Ada", "Léo"))
    expect(ada).to_contain_text("0 of 1")
    expect(ada).to_contain_text("Je prends un rivet.")
    expect(leo).to_contain_text("2 of 2")
    press(page, "Close")
