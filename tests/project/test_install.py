"""Installed outside the checkout, `fildefer` serves both games."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import httpx
import pytest

from support.programs import require

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "src" / "fildefer"


def call(*command, **options):
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def built_wheel(folder):
    call(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of what git would commit now, so that an ignored file shows up as missing."""
    git = [require("git"), f"--git-dir={folder / 'copy.git'}"]
    call(*git, "init", "--bare")
    call(*git, f"--work-tree={ROOT}", "add", "--all", cwd=ROOT)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    call(*git, *identity, f"--work-tree={ROOT}", "commit", "--message=Copy")
    return f"git+{(folder / 'copy.git').as_uri()}"


def install(source, folder):
    """A new environment with the project, which borrows our dependencies to spare a download."""
    call(sys.executable, "-m", "venv", "--without-pip", folder)
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    python = shutil.which("python", path=programs)
    packages = Path(call(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip())
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    flags = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--ignore-installed"]
    call(python, "-m", "pip", "install", *flags, source, cwd=folder)
    return shutil.which("fildefer", path=programs), packages / "fildefer"


def shipped(package):
    return {path.relative_to(package) for path in package.rglob("*.*") if "__pycache__" not in path.parts}


@pytest.mark.parametrize("make_source", [built_wheel, git_url])
def test_an_installed_copy_serves_both_games(make_source, tmp_path):
    command, package = install(make_source(tmp_path), tmp_path / "environment")
    assert shipped(package) == shipped(PACKAGE)
    arguments = [command, "--no-browser", "--port", "0", "--db", f"sqlite:///{tmp_path / 'games.db'}"]
    with subprocess.Popen(arguments, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            addresses = (re.search(r"http://[\w.]+:\d+", line) for line in server.stdout)
            with httpx.Client(
                base_url=next(filter(None, addresses))[0], timeout=60, trust_env=False
            ) as client:
                assert "Fil de Fer" in client.get("/").text
                for game in ("tour", "pin"):
                    play_a_move(client, game)
        finally:
            server.terminate()


def play_a_move(client, game):
    table = client.post(
        "/api/tables", json={"game": game, "seats": [{"name": "Ada"}, {"name": "Léo"}]}
    ).json()
    view = client.get(f"/api/tables/{table['id']}").json()
    answer = client.post(
        f"/api/tables/{table['id']}/moves",
        json={"version": view["version"], "moves": view["legal_moves"][:1]},
        headers={"Authorization": f"Bearer {table['tokens'][0]}"},
    )
    assert answer.json()["to_move"] == 1
