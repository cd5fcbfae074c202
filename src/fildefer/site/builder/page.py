"""The files whose addresses never change: a site's page, manifest and service worker."""

import base64
import hashlib
import html
import json
import posixpath
import re
from collections.abc import Mapping
from typing import Any

from fildefer import pages, text

# A file host sends no headers of ours, so the policy is in the page.
_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval' '{inline_script}'; img-src 'self' data: blob:;"
    " object-src 'none'; base-uri 'none'; form-action 'self'"
)
_FIRST_MODULES = ("site-app.js", "app.js", "home/page.js")
_IMPORT = re.compile(r'^(?:import|export)\b[^;"]*?"(\.[^"]+)";', re.MULTILINE)


def index_page(folder: str, release: Mapping[str, Any]) -> bytes:
    """The server's page, made to start the release in `folder`. `pages/site/release.js` reads `release`."""
    page = (pages.FOLDER / "index.html").read_text("utf-8")
    script = (pages.FOLDER / "site" / "stale-page.js").read_text("utf-8")
    policy = _POLICY.format(inline_script=_integrity(script.encode()))
    data = json.dumps(release, separators=(",", ":")).replace("<", "\\u003c")
    changes = {
        "(?<=</title>)": [
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
            '<meta name="referrer" content="same-origin">',
            f'<script type="application/json" id="release">{data}</script>',
            f"<script>{script}</script>",
            '<link rel="manifest" href="manifest.json">',
            '<link rel="apple-touch-icon" href="static/pages/site/icons/full-180.png">',
        ],
        r'<script type="module" src="static/pages/app\.js"></script>': [
            '<link rel="stylesheet" href="static/pages/site/site.css">',
            '<script type="module" src="static/pages/site-app.js"></script>',
            # Otherwise each level of imports costs a round trip.
            *(f'<link rel="modulepreload" href="static/pages/{name}">' for name in _first_modules()),
        ],
        '(?<=unstarted">).*?(?=</div>)': _write_notice("site.unstarted"),
        '(?<=unsupported" hidden>).*?(?=</div>)': _write_notice("site.too_old"),
    }
    for pattern, lines in changes.items():
        before, after = re.split(pattern, page, maxsplit=1, flags=re.DOTALL)
        page = "\n    ".join([before, *lines, after])
    return page.replace('="static/', f'="{folder}/static/').encode()


def _write_notice(key: str) -> list[str]:
    said = (f'<p lang="{lang}">{html.escape(text.say(lang, key))}</p>' for lang in text.LANGUAGES)
    return ["<h1>Fil de Fer</h1>", *said]


def manifest(folder: str) -> bytes:
    """What a browser needs to install the site as an app."""
    icons = [("rounded", 192, "any"), ("rounded", 512, "any"), ("full", 512, "maskable")]
    app = {
        "name": "Fil de Fer",
        "short_name": "Fil de Fer",
        "description": " ".join(text.say(lang, "site.description") for lang in text.LANGUAGES),
        "start_url": "index.html",
        "scope": "./",
        "display": "standalone",
        "theme_color": "#2c3136",
        "background_color": "#2c3136",
        "categories": ["games", "education"],
        "icons": [
            {
                "src": f"{folder}/static/pages/site/icons/{shape}-{size}.png",
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for shape, size, purpose in icons
        ],
    }
    return json.dumps(app, indent=2).encode()


def service_worker(release_id: str, files: Mapping[str, bytes], kits: list[str]) -> bytes:
    """The script that keeps these files on a visitor's device, and then the kits if it can."""
    # Some hosts add to HTML pages, so those are not checked.
    hashes = {name: "" if name.endswith(".html") else _integrity(content) for name, content in files.items()}
    release = {"id": release_id, "files": hashes, "kits": kits}
    script = (pages.FOLDER / "site" / "service-worker.js").read_text("utf-8")
    return f"const RELEASE = {json.dumps(release)};\n\n{script}".encode()


def _first_modules() -> list[str]:
    """All that the home page imports before it can draw."""
    found = list(_FIRST_MODULES)
    for name in found:
        for relative in _IMPORT.findall((pages.FOLDER / name).read_text("utf-8")):
            if (imported := posixpath.normpath(posixpath.join(name, "..", relative))) not in found:
                found.append(imported)
    return found


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
