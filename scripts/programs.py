"""Finding the programs that the checks need, on any platform. Standard library only."""

import glob
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from scripts.environment import ROOT

BROWSERS = ROOT / ".venv-test" / "browsers"
CONDA = ROOT / ".venv-test" / "conda"


@dataclass(frozen=True)
class Program:
    needed_for: str
    commands: tuple[str, ...] = ()
    usual_places: tuple[str, ...] = ()
    setting: str = ""
    debian: tuple[str, ...] = ()
    homebrew: str = ""
    conda: str = ""

    def find(self) -> Path | None:
        candidates = [os.environ.get(self.setting), *map(shutil.which, self.commands)]
        for pattern in self.usual_places:
            candidates += sorted(glob.glob(pattern), reverse=True)  # noqa: PTH207 (absolute patterns)
        return next((Path(path) for path in candidates if path and Path(path).is_file()), None)


PROGRAMS = {
    "chromium": Program(
        "the browser tests",
        # The headless build opens a window in a fifth of the time, having no toolbars to draw.
        commands=("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
        usual_places=(
            "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
            "/Applications/Chromium.app/Contents/MacOS/Chromium",
            "C:/Program Files/Google/Chrome/Application/chrome.exe",
            f"{glob.escape(str(BROWSERS))}/chromium-*/chrome-*/chrome",
            f"{glob.escape(str(BROWSERS))}/chromium-*/chrome-*/chrome.exe",
            f"{glob.escape(str(BROWSERS))}/chromium-*/chrome-*/*.app/Contents/MacOS/*",
        ),
        setting="FILDEFER_CHROMIUM",
        debian=("chromium-headless-shell", "fonts-dejavu-core"),
    ),
    "nginx": Program(
        "the proxy tests", ("nginx",), ("/usr/sbin/nginx",), debian=("nginx-light",), homebrew="nginx"
    ),
    "firefox": Program(
        "the Firefox tests",
        commands=("firefox-esr", "firefox"),
        usual_places=("/Applications/Firefox.app/Contents/MacOS/firefox",),
        debian=("firefox-esr",),
    ),
    "geckodriver": Program(
        "the Firefox tests",
        commands=("geckodriver",),
        usual_places=(f"{glob.escape(str(CONDA))}/bin/geckodriver",),
        homebrew="geckodriver",
        conda="geckodriver",
    ),
    "webkit": Program("the WebKit tests", ("WebKitWebDriver",), debian=("webkit2gtk-driver",)),
    "xvfb": Program("the WebKit tests", ("Xvfb",), debian=("xvfb",)),
    "caddy": Program("the HTTPS test", ("caddy",), debian=("caddy",), homebrew="caddy"),
    "pgbouncer": Program(
        "the pooler test",
        ("pgbouncer",),
        ("/usr/sbin/pgbouncer",),
        debian=("pgbouncer",),
        homebrew="pgbouncer",
    ),
    "postgres": Program(
        "the PostgreSQL tests",
        commands=("postgres",),
        usual_places=(
            "/usr/lib/postgresql/*/bin/postgres",
            "/usr/pgsql-*/bin/postgres",
            "/opt/homebrew/opt/postgresql*/bin/postgres",
            "/usr/local/opt/postgresql*/bin/postgres",
        ),
        debian=("postgresql",),
        homebrew="postgresql@17",
    ),
    "git": Program("the install test", ("git",), debian=("git",), homebrew="git"),
    "node": Program(
        "Biome, tsc and the JavaScript tests", ("node",), debian=("nodejs", "npm"), homebrew="node"
    ),
    "axe": Program(
        "the accessibility tests",
        usual_places=(f"{glob.escape(str(ROOT))}/node_modules/axe-core/axe.min.js",),
    ),
}
