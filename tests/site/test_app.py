"""The site as an app: first screens, no network, new releases, and browsers that cannot run it."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from support.browser import PATIENCE_MS, PHONE, SCHOOL_HOST, assert_accessible, start_table
from support.browser_tables import take_rivet
from support.fit import assert_fits_everywhere
from support.server import wait_for
from support.site import OTHER_SERVER, built_site, release_in
from support.site_pages import (
    AS_AN_IPAD,
    LATER_PARTS,
    measure_sent,
    start_on_one_screen,
    wait_until_offline_is,
)
from support.tour_table import Mouse

HASHED = "[0-9a-f]" * 12 + ".pdf"
NETWORK_ERRORS = ("Failed to load resource", "Failed to find a valid digest", "Fetch API cannot load")

_KIT = """async (preset) => {
    const { fetchReadyMade } = await pageModule("site/release.js");
    return (await fetchReadyMade(`ui/print/tour?lang=fr&paper=a4&preset=${preset}`)).url;
}"""
_LOAD_PRACTICE = """async () => {
    const { release } = await pageModule("site/release.js");
    const { loadStyles } = await pageModule("lib/games.js");
    const paths = release.pages.flatMap((path) => path.match(/(?<=^pages.)practice.*/) ?? []);
    await loadStyles(paths.filter((path) => path.endsWith(".css")));
    await Promise.all(paths.filter((path) => path.endsWith(".js")).map(pageModule));
}"""
# So that a helper which Pyodide renames is noticed.
_COUNT_REFUSALS = b"""WebAssembly.CompileError = new Proxy(WebAssembly.CompileError, {
    construct(kind, given) {
        self.refused = (self.refused ?? 0) + 1;
        return new kind(...given);
    },
});"""
_SAVED = """async () => (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url)"""


def releases_among(addresses):
    return set(re.findall(r"release-([0-9a-f]{12})/", " ".join(addresses)))


def releases_loaded(page):
    return releases_among(page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)"))


def look_for_update(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def reconnect(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def wait_for_cut(host):
    assert host.cuts.acquire(timeout=PATIENCE_MS / 1000)


def test_the_first_screens_wait_for_no_python(new_page, host):
    host.held = r"^files/"
    page = new_page(PHONE, lang="fr")
    for address, selector in {
        "": ".game-card",
        "#/rules/tour": "main h2",
        "#/rules/pin": "main h2",
        "#/learn/tour": ".tutorial .primary",
        "#/learn/pin": ".tutorial .primary",
    }.items():
        page.goto(address)
        page.wait_for_selector(selector)
        expect(page.get_by_role("progressbar", name="Chargement des jeux")).to_be_visible()
    page.goto("#/")
    page.wait_for_selector(".game-card")
    assert_accessible(page)
    assert_fits_everywhere(page)


def test_a_first_turn_takes_under_six_megabytes_and_no_wasm_gc_on_an_ipad(new_page, host):
    host.held = r"^files/wasm"
    content = host.content
    host.content = lambda name: content(name) + (_COUNT_REFUSALS if name.endswith("site/worker.js") else b"")
    page = new_page((360, 550), lang="fr", service_workers="block")
    page.add_init_script(AS_AN_IPAD)
    page.goto("")
    play = page.locator('[data-game="tour"] .primary')
    note = page.get_by_role("progressbar").bounding_box()
    assert note["y"] + note["height"] < play.bounding_box()["y"]
    play.click()
    page.locator('dialog button[value="easy"]').click()
    expect(page.get_by_role("dialog")).to_contain_text("Le jeu commence après ce chargement")
    expect(page.get_by_role("progressbar")).to_be_in_viewport()

    host.release_held(but=LATER_PARTS)
    take_rivet(page)
    page.wait_for_selector('.table[data-can-play="true"]:not([data-ply="1"], [data-ply="2"])')
    assert measure_sent(host) < 6e6
    start_table(page, "pin", [{"bot": "easy"}, {"name": "Ada"}])
    page.wait_for_selector('.table[data-can-play="true"]')

    # A stronger bot waits for the rest, and the page shows it arriving.
    start_table(page, "tour", [{"bot": "hard"}, {"name": "Ada"}])
    expect(page.get_by_role("progressbar")).to_be_visible()
    host.release_held()
    page.wait_for_selector('.table[data-can-play="true"]')
    assert [worker.evaluate("self.refused") for worker in page.workers] == [2, 2]


def test_after_one_visit_it_plays_with_no_network(new_page, host):
    page = new_page()
    page.goto("")
    expect(page.locator(".site-note")).to_have_text("Ready to play with no network.")
    assert {count for name, count in Counter(host.sent).items() if name.endswith(".bin")} == {1}
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    assert page.evaluate(_KIT, "published").endswith(
        next(built_site().glob("files/*tour-fr-a4-" + HASHED)).name
    )
    assert "tour-fr-a4-builders-" in page.evaluate(_KIT, "builders")
    start_on_one_screen(page, seats=[{"name": "Ada"}, {"bot": "hard"}])
    table = page.url
    wait_for(lambda: sum(url.endswith(".pdf") for url in page.evaluate(_SAVED)) == 16)

    host.is_down = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto("about:blank")
    page.goto("index.html?from=home-screen")
    wait_until_offline_is(page, "ready")
    page.locator('[data-game="pin"]').get_by_role("button", name="Print").click()
    with page.expect_download() as kit:
        page.get_by_role("dialog").locator(".primary").click()
    assert kit.value.path().read_bytes() == next(built_site().glob("files/*pin-en-a4-" + HASHED)).read_bytes()
    page.goto(table)
    page.wait_for_selector('.table[data-can-play="true"]')
    Mouse(page).play("rivet")
    page.wait_for_selector('.table[data-can-play="true"]:not([data-ply="2"])')
    page.goto("#/")
    page.get_by_role("link", name="Licences").click()
    expect(page.get_by_role("heading", name="NumPy")).to_be_visible()


def test_a_first_download_goes_on_after_cuts_names_a_refused_or_altered_file_and_needs_no_kit(new_page, host):
    new_page.expect_errors(*NETWORK_ERRORS)
    # The network goes before the page's own scripts have come, and again in the middle of Python.
    host.held = host.cut = r"site-app\.js"
    page = new_page()
    page.goto("", wait_until="commit")
    host.is_down = True
    with page.expect_event("requestfailed", lambda request: request.url == host.url):
        host.release_held()
    host.is_down, host.cut = False, r"^files/(glue|wasm)"
    expect(page.locator(".site-note")).to_contain_text("The download stopped")
    host.cut, host.refused = None, r"^files/wasm"
    reconnect(page)
    expect(page.locator(".site-note")).to_contain_text(re.compile(r"refuses the file files/wasm.*error 403"))

    # Python arrives, but the service worker cannot save everything.
    host.cut, host.refused = r"screens/rules\.js", r"\.pdf$"
    reconnect(page)
    wait_until_offline_is(page, "incomplete")
    assert page.evaluate("navigator.serviceWorker.controller") is None
    host.cut, host.altered = None, r"screens/rules\.js"
    reconnect(page)
    expect(page.locator(".site-footer")).to_contain_text("screens/rules.js was altered")
    host.altered = None
    reconnect(page)
    wait_until_offline_is(page, "ready")
    expect(page.locator(".site-footer")).not_to_contain_text("altered")
    assert Counter(host.sent)[next(name for name in host.sent if name.startswith("files/wasm"))] == 1


def test_a_new_release_arrives_whole_and_waits_for_the_game(new_page, host):
    new_page.expect_errors(*NETWORK_ERRORS)
    old, new = release_in(built_site()), release_in(built_site(OTHER_SERVER))
    page = new_page()
    page.goto("")
    wait_until_offline_is(page, "ready")
    start_on_one_screen(page)
    table = page.url
    page.evaluate("window.isSamePage = true")

    # The new release's download is cut: new tabs still get the old one, whole.
    host.folder, host.cut = built_site(OTHER_SERVER), r"answers/config"
    host.sent.clear()
    look_for_update(page)
    wait_for_cut(host)
    other = page.context.new_page()
    other.goto("")
    other.wait_for_selector(".game-card")
    assert releases_loaded(other) == {old}

    wait_until_offline_is(other, "ready")
    wait_for(lambda: other.evaluate("async () => !(await navigator.serviceWorker.ready).installing"))
    host.cut = None
    look_for_update(other)
    with other.expect_navigation():
        other.get_by_role("button", name="Update").click()
    wait_until_offline_is(other, "ready")
    assert releases_loaded(other) == {new}
    assert [name for name in host.sent if name.startswith("files/")] == []
    other.close()

    # The game goes on in the old release, which the host no longer has, even through a screen not yet seen.
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    Mouse(page).play("rivet")
    page.goto("#/pin/editor")
    page.wait_for_selector(".pin-board")
    assert page.evaluate("window.isSamePage") and releases_loaded(page) == {old}

    page.goto("#/")
    page.wait_for_function("() => !window.isSamePage")
    page.goto(table)
    page.wait_for_selector('.table[data-ply="2"][data-can-play="true"]')
    assert releases_loaded(page) == {new}
    wait_for(lambda: releases_among(page.evaluate(_SAVED)) == {new})


def test_on_plain_http_it_plays_and_a_new_release_waits_for_the_game(new_page, host):
    new_page.expect_errors(*NETWORK_ERRORS)
    old, new = release_in(built_site()), release_in(built_site(OTHER_SERVER))
    page = new_page(url=host.url.replace("127.0.0.1", SCHOOL_HOST))
    page.goto("")
    wait_until_offline_is(page, "unavailable")
    start_on_one_screen(page)
    table = page.url
    page.evaluate("window.isSamePage = true")
    page.wait_for_load_state("networkidle")

    host.folder = built_site(OTHER_SERVER)
    with page.expect_response(lambda response: response.url.partition("#")[0].endswith(host.path)):
        look_for_update(page)
    Mouse(page).play("rivet")
    # Whatever the game may yet ask for, such as the French prompts, is here already.
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.evaluate(_LOAD_PRACTICE)
    assert page.evaluate("window.isSamePage") and releases_loaded(page) == {old}

    page.goto("#/")
    page.wait_for_function("() => !window.isSamePage")
    page.goto(table)
    page.wait_for_selector('.table[data-ply="2"][data-can-play="true"]')
    assert releases_loaded(page) == {new}


@pytest.mark.parametrize("cached", ["the page alone", "every file"])
def test_a_cached_page_of_an_old_release_gives_way(new_page, host, cached):
    new_page.expect_errors(*NETWORK_ERRORS)
    host.held = r"^files/"
    page = new_page(url=host.url.replace("127.0.0.1", SCHOOL_HOST))
    if cached == "every file":
        page.goto("")
        page.wait_for_selector(".game-card")
    else:
        page.goto("manifest.json")
        page.evaluate("fetch('./').then((response) => response.text())")
    page.goto("about:blank")

    host.folder = built_site(OTHER_SERVER)
    page.goto("", wait_until="commit")
    page.wait_for_selector(f'a[href="{OTHER_SERVER}"]', state="attached")
    assert releases_loaded(page) == {release_in(host.folder)}


@pytest.mark.parametrize(
    ("lack", "reason"),
    [
        ("WebAssembly", "turned off in this browser"),
        ("DecompressionStream", "too old"),
        ("Intl.Segmenter", "too old"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_why(new_page, host, lack, reason):
    page = new_page()
    page.add_init_script(f"delete window.{lack}")
    page.goto("")
    expect(page.get_by_text(reason)).to_be_visible()
    assert [name for name in host.sent if name.startswith("files/")] == []
    expect(page.get_by_text("Safari 16.2")).to_have_count(0)


def test_the_page_says_why_it_does_not_open_from_a_file_and_runs_no_script_but_its_own(new_page, host):
    new_page.expect_errors("file://", "Content Security Policy")
    host.held = r"^files/"
    page = new_page()
    page.goto((built_site() / "index.html").as_uri())
    assert "not from a file" in page.locator(".unstarted").text_content()
    page.goto("")
    page.evaluate(
        "document.head.append(Object.assign(document.createElement('script'), { text: 'ran = 1' }))"
    )
    assert page.evaluate("window.ran") is None
