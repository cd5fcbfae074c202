"""The front end's shape: its layers, and its scale of sizes."""

import posixpath
import re
from graphlib import TopologicalSorter

from fildefer import pages
from fildefer.registry import GAMES

# A folder imports only from those on earlier lines. A game's own pages are found through `lib/games.js`.
LAYERS = [
    "lib",
    "art",
    "ui",
    "site",
    "local",
    "setup rivals",
    "table",
    "practice",
    " ".join(GAMES),
    "screens",
    "classroom",
    "home",
    "entry",
]
RANKS = {folder: rank for rank, line in enumerate(LAYERS) for folder in line.split()}
SOURCES = {
    address: path.read_text("utf-8")
    for address, path in pages.list_files().items()
    if path.suffix in (".js", ".css")
}


def folder_of(address):
    top, *rest = address.split("/")
    return top if top in GAMES else rest[0] if len(rest) > 1 else "entry"


def imports_of(address):
    code = re.sub(r"/\*.*?\*/", "", SOURCES[address], flags=re.DOTALL)
    found = re.findall(r'(?:from |import |import\()"(\.[^"]+\.js)"', code)
    return {posixpath.normpath(posixpath.join(address, "..", relative)) for relative in found}


IMPORTS = {address: imports_of(address) for address in SOURCES if address.endswith(".js")}
EDGES = [(address, imported) for address, some in IMPORTS.items() for imported in sorted(some)]


def test_imports_point_down_the_layers():
    crossing = [(a, b) for a, b in EDGES if folder_of(a) != folder_of(b)]
    assert len(crossing) > 500
    assert [(a, b) for a, b in crossing if RANKS[folder_of(a)] <= RANKS[folder_of(b)]] == []


def test_no_module_imports_itself_by_way_of_others():
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(IMPORTS)


def test_type_and_spacing_come_from_the_scale():
    sized = "font|font-size|(?:row-|column-)?gap|padding[a-z-]*"
    loose = re.compile(rf"^\s*(?:{sized}): (?!.*calc).*(?<![\d.])[01]\.\d+rem", re.MULTILINE)
    assert {address: found for address, css in SOURCES.items() if (found := loose.findall(css))} == {}
