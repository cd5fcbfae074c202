"""The static site in a browser: its worker, and what it says of itself."""

import gzip
import inspect

from support import site_probes
from support.browser import start_table

TWO_PEOPLE = [{"name": "Ada"}, {"name": "Léo"}]
LATER_PARTS = r"^files/(more-|numpy|.*pdf)"
AS_AN_IPAD = """for (const [name, value] of [["vendor", "Apple Computer, Inc."], ["maxTouchPoints", 5]]) {
    Object.defineProperty(navigator, name, { value });
}"""

_CALL = """async ([target, ...values]) => {
    const { id } = JSON.parse(document.querySelector("#release").textContent);
    window.python ??= new (await import(`./release-${id}/static/pages/site/python.js`)).Python();
    return python.call(target, ...values);
}"""
_SNAPSHOT = """async (damage) => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("fildefer-snapshots"));
    const store = database.transaction("snapshots", "readwrite").objectStore("snapshots");
    const saved = await result(store.get(location.pathname));
    if (damage) await result(store.put({ ...saved, memory: saved.memory.slice(0, 1000) }, location.pathname));
    database.close();
    return saved?.memory.byteLength ?? 0;
}"""


def call_python(page, target, *arguments):
    """Call `"module:function"` in a worker of the page's, which is kept as `window.python`."""
    return page.evaluate(_CALL, [target, *arguments])


def run_python(page, source, expression, **names):
    """Run some source in that worker, and give the value of an expression."""
    return call_python(
        page, "builtins:eval", f"exec(source, globals()) or {expression}", {"source": source, **names}
    )


def probe(page, function, *arguments):
    """What one of `site_probes` gives in that worker."""
    source = inspect.getsource(site_probes)
    return run_python(page, source, f"{function.__name__}(*arguments)", arguments=list(arguments))


def saved_snapshot(page, damage=False):
    """The size of the snapshot of Python on the device, or 0. With `damage`, it is then cut short."""
    return page.evaluate(_SNAPSHOT, damage)


def measure_sent(host):
    """The bytes of all that the host has sent, if it compressed as GitHub Pages does."""
    contents = [(host.folder / name).read_bytes() for name in list(host.sent)]
    return sum(min(len(content), len(gzip.compress(content, 6))) for content in contents)


def wait_until_offline_is(page, state):
    page.wait_for_selector(f'.site-footer[data-offline="{state}"]', state="attached")


def start_on_one_screen(page, game="tour", seats=TWO_PEOPLE):
    """Open a new table, and wait for its first turn."""
    table = start_table(page, game, seats)
    page.wait_for_selector('.table[data-can-play="true"]')
    return table
