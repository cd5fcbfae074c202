"""The static site in a browser: its worker, and what it says of itself."""

import inspect

from support import site_probes
from support.browser import start_table

TWO_PEOPLE = [{"name": "Ada"}, {"name": "Léo"}]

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


def wait_until_offline_is(page, state):
    page.wait_for_selector(f'.site-footer[data-offline="{state}"]', state="attached")


def start_on_one_screen(page, game="tour", seats=TWO_PEOPLE):
    """Open a new table, and wait for its first turn."""
    table = start_table(page, game, seats)
    page.wait_for_selector('.table[data-can-play="true"]')
    return table
