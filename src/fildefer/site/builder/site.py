"""Puts a site together.

index.html, manifest.json, service-worker.js    The only addresses whose content ever changes.
release-HASH/     The pages' files. A new release has a new folder, so no cache can mix two.
files/            Python and the kits, each named by its own hash, so a release brings only what changed.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from typing import Any

from fildefer import pages, text
from fildefer.site.builder import downloads, licences, output, page, python, ready_made, sources, tools
from fildefer.site.builder.tools import digest

_HASH_LENGTH = 12
# The builder puts these elsewhere.
_NOT_COPIED = ("pages/index.html", "pages/site/service-worker.js", "pages/site/stale-page.js")


def build(folder: Path, server: str | None = None) -> None:
    """Build the site in `folder`. `server` is the address of a server that offers what the site cannot."""
    check_can_build(folder)
    output.write_site(folder, site_files(server))


def check_can_build(folder: Path) -> None:
    """Refuse at once a folder that is in use, or a missing tool."""
    output.check_folder(folder)
    tools.check_installed()


def site_files(server: str | None = None) -> dict[str, bytes]:
    """Every file of the site, by its path."""
    large = _large_files()
    paths = {name: _hashed_path(name, content) for name, content in large.items()}
    answers = ready_made.answer_requests(server)
    own = _page_files() | {f"answers/{name}.json": _json(answer) for name, (_, answer) in answers.items()}
    top = [page.index_page("", {}), page.manifest(""), page.service_worker("", {}, [])]
    release_id = digest([*own, *own.values(), *paths.values(), *top])[:_HASH_LENGTH]
    folder = f"release-{release_id}"
    release = {
        "id": release_id,
        "files": {
            PurePosixPath(name).stem: {"path": path, "bytes": len(large[name])}
            for name, path in paths.items()
        },
        "answers": [
            asked | {"file": f"{folder}/answers/{name}.json"} for name, (asked, _) in answers.items()
        ],
        "licences": f"{folder}/licences.html",
        "platform": json.loads((downloads.pyodide() / "pyodide-lock.json").read_bytes())["info"],
        "pages": [name.removeprefix("static/") for name in own if name.endswith((".js", ".css"))],
    }
    files = {f"{folder}/{name}": content for name, content in own.items()}
    files |= {paths[name]: content for name, content in large.items()}
    # Few visitors want the presets' kits, and the site is ready without any.
    needed = {path: content for path, content in files.items() if not path.endswith(".pdf")}
    usual_kits = sorted(paths[name] for name, order in ready_made.list_kits() if not order.options)
    return files | {
        "index.html": page.index_page(folder, release),
        "manifest.json": page.manifest(folder),
        "service-worker.js": page.service_worker(release_id, needed, usual_kits),
    }


def _large_files() -> dict[str, bytes]:
    # Python 3.11 can fail when two threads parse at once, so the sources are read first, and cached.
    sources.find_modules()
    with ThreadPoolExecutor() as pool:
        # Other processes do this work.
        compiled = pool.submit(python.compile_libraries), pool.submit(python.compile_kernels)
        kits = ready_made.kits()
        runtime = python.build_parts(*(job.result() for job in compiled))
    # Some hosts unpack a .gz file on the way, and some refuse an extension that they do not know.
    return {f"{name}.bin": content for name, content in runtime.items()} | kits


def _page_files() -> dict[str, bytes]:
    copied = {name: path for name, path in pages.list_files().items() if name not in _NOT_COPIED}
    return {
        **{f"static/{name}": path.read_bytes() for name, path in copied.items()},
        **{f"text/{lang}.json": _json(text.browser_catalogue(lang)) for lang in text.LANGUAGES},
        "licences.html": licences.licences_page(),
    }


def _hashed_path(name: str, content: bytes) -> str:
    path = PurePosixPath(name)
    return f"files/{path.stem}-{digest([content])[:_HASH_LENGTH]}{path.suffix}"


def _json(data: Any) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
