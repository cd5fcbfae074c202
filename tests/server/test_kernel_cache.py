"""The cache of compiled kernels: damaged, unwritable, or still empty when a server starts."""

import runpy
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

import fildefer
from fildefer.core import kernel_cache
from fildefer.server.workers.jobs import compile_kernels
from support.server_forked import ForkedServer
from support.server_games import ADA, about_to_thread, record

SOURCE = "from fildefer.core.jit import kernel\n\n@kernel\ndef double(number):\n    return 2 * number\n"


@pytest.fixture
def compiles(tmp_path, monkeypatch):
    """Loads a small kernel afresh, as a new process would, and says whether it had to be compiled."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "small_kernel.py").write_text(SOURCE)

    def load():
        double = runpy.run_path(str(tmp_path / "small_kernel.py"), run_name="small_kernel")["double"]
        assert double(21) == 42
        return bool(double.stats.cache_misses)

    return load


def flipped(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_a_damaged_file_is_rebuilt(tmp_path, compiles, pattern):
    assert [compiles(), compiles()] == [True, False]
    for damage in (lambda _: b"", lambda content: content[:-20], lambda _: b"junk", flipped):
        path = max(tmp_path.rglob(pattern), key=lambda path: path.stat().st_mtime_ns)
        path.write_bytes(damage(path.read_bytes()))
        assert [compiles(), compiles()] == [True, False]


def test_a_folder_that_cannot_be_written_is_got_round(tmp_path, compiles):
    (tmp_path / "cache").write_text("A file is in the way, which stops even root.")
    assert [compiles(), compiles()] == [True, False]
    if sys.platform != "win32":
        (spare,) = tmp_path.glob("fildefer-kernels-*")
        spare.chmod(0o777)  # Anyone could now put code there.
        assert [compiles(), compiles()] == [True, True]


def test_a_cache_may_be_moved_and_is_read_without_writing(tmp_path, compiles, monkeypatch):
    with pytest.raises(kernel_cache.NotCached), kernel_cache.without_compiling():
        compiles()
    assert compiles()
    shutil.copytree(tmp_path / "cache", tmp_path / "image", copy_function=shutil.copyfile)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "image"))
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    assert not compiles()
    assert before == {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}


def is_a_persons_turn(view):
    return view["version"] > 0 and view["seats"][view["to_move"]]["bot"] is None


@pytest.mark.skipif(sys.platform == "win32", reason="there is no lock on Windows")
def test_while_another_process_compiles_the_bots_move_and_its_kernels_are_then_used(tmp_path, monkeypatch):
    compile_kernels()
    compiled = next(kernel_cache._roots(create=False))
    folders = map(kernel_cache._digest_of_sources, Path(fildefer.__file__).parent.glob("*/kernels"))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    with ForkedServer(tmp_path) as server, server.create().watch() as socket:
        with kernel_cache.compile_lock():
            tables = [
                server.create_from(record(), [{"bot": "master"}, ADA]),
                server.create_from(record(), [{"bot": "easy"}, ADA]),
                server.create("pin", [{"bot": "master"}, ADA]),
                server.create_from(about_to_thread(), [ADA, {"bot": "hard"}]),
            ]
            socket.next("presence", lambda message: message.get("warming_up"))
            for table in tables:
                view = table.wait_until(is_a_persons_turn)
                assert "bot_failed" not in str(view["notes"])
            solved = server.http.post(
                "/ui/pin/solve", json={"layout": "...5...\n" + ".......\n" * 5 + "S......"}
            )
            assert [(each["best"], each["proven"]) for each in solved.json()["solutions"]] == [(5, True)]
            assert tables[0].get("review", progress=True).json() == {"progress": 0, "warming_up": True}
            for folder in folders:
                shutil.copytree(compiled / folder, tmp_path / "cache" / "kernels" / folder)
            copied = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.nb?")}
        socket.next("presence", lambda message: "warming_up" not in message)
        assert tables[3].wait_until(lambda view: view["verdicts"])["verdicts"][0]["proven"]
        assert "findings" in tables[0].get("review").json()
    assert copied == {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.nb?")}
    assert "ERROR" not in server.log
