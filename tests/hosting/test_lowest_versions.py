"""The oldest version of each library that pyproject.toml allows, on any platform."""

import re
import subprocess
import sys

import pytest

from scripts.environment import ROOT
from support.classes import Class
from support.server import Server

# Importing a kernel attaches our cache, which uses Numba's internals, and calling one fills it.
USE_THE_LIBRARIES = """
import numpy
from fildefer.tour.kernels.chance import reseed
reseed(numpy.zeros(4, numpy.int64), 1)
assert reseed.signatures
from fildefer.core import files
assert files.decode("Prénom".encode("cp1252")) == "Prénom"
"""


class OldServer(Server):
    def launch(self, log):
        with log.open("ab") as output:
            command = [self.folder / "venv" / "bin" / "python", "-m", "fildefer", *self.arguments]
            return subprocess.Popen(command, stdout=output, stderr=output, cwd=self.folder, env=self.env)


@pytest.mark.skipif(sys.platform != "linux" or sys.version_info >= (3, 14), reason="old versions lack wheels")
def test_the_lowest_versions_compile_serve_print_and_export(tmp_path):
    server = OldServer(tmp_path, env={"PYTHONPATH": "", "NUMBA_CACHE_DIR": str(tmp_path)})

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, env=server.env, capture_output=True, encoding="utf-8")
        if "Failed to fetch" in done.stderr:
            pytest.skip("the package index cannot be reached")
        assert done.returncode == 0, done.stderr

    project, python = ROOT / "pyproject.toml", tmp_path / "venv" / "bin" / "python"
    numba = min(re.findall(r'"(numba>=[\d.]+)', project.read_text("utf-8")))
    (tmp_path / "lowest.txt").write_text(numba)
    lowest = ("--resolution=lowest-direct", "--only-binary=:all:", "--overrides=lowest.txt")
    run(sys.executable, "-m", "uv", "venv", "--python", sys.executable, "venv")
    for what in ((*lowest, "-r", project), ("--no-deps", "--editable", ROOT)):
        run(sys.executable, "-m", "uv", "pip", "install", "--python", python, *what)
    run(python, "-c", USE_THE_LIBRARIES)
    with server:
        table = server.create()
        with table.watch() as socket:
            socket.view()
            assert table.play("rivet") == socket.view()
        assert server.http.get("/ui/print/tour?lang=fr").content.startswith(b"%PDF")
        room = Class.open(server, pupils=2)
        assert room.get("results.xlsx", room.token).content.startswith(b"PK")
        assert server.http.get("/openapi.json").is_success
    assert "Traceback" not in server.log
