"""`fildefer serve` itself."""

import signal
import socket
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest

from fildefer.cli import main
from fildefer.core import qr
from fildefer.server.http import network
from support.server import PATIENCE, Server, free_port, wait_for
from support.server_forked import has_ended
from support.server_games import serving


@pytest.mark.skipif(sys.platform != "linux", reason="uses BROWSER, XDG_DATA_HOME and SIGINT")
def test_the_bare_command_opens_the_browser_keeps_games_and_stops_on_ctrl_c(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(
        f'#!/bin/sh\nprintf %s "$1" > "{tmp_path}/opening"; mv "{tmp_path}/opening" "{tmp_path}/opened"\n'
    )
    browser.chmod(0o755)

    class Bare(Server):
        arguments = ()

    env = {"BROWSER": str(browser), "XDG_DATA_HOME": str(tmp_path / "data"), "LC_ALL": "fr_FR.UTF-8"}
    with Bare(tmp_path, env=env) as server:
        wait_for((tmp_path / "opened").exists)
        assert (tmp_path / "opened").read_text() == f"{server.url}/"
        assert server.url.startswith("http://127.0.0.1:")
        process = psutil.Process(server.process.pid)
        assert process.memory_info().rss < 150_000_000
        warming_up = wait_for(lambda: [child for child in process.children() if not has_ended(child)])
        with server.create().watch() as open_socket:
            open_socket.view()
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(PATIENCE) == 0
        wait_for(lambda: all(map(has_ended, warming_up)))
    assert (tmp_path / "data" / "fildefer" / "games.sqlite3").exists()
    assert server.log.splitlines()[-1] == "Appuyez sur Ctrl-C pour arrêter."


def test_a_request_still_under_way_at_the_stop_is_answered(tmp_path):
    with serving(tmp_path) as server, socket.create_connection(("127.0.0.1", server.port)) as slow:
        slow.sendall(b"POST /api/tables HTTP/1.1\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n")
        assert slow.recv(100).startswith(b"HTTP/1.1 100")
        server.stop()
        assert slow.recv(100).startswith(b"HTTP/1.1 503")
    assert "Traceback" not in server.log


def test_when_the_default_port_is_taken_another_is_picked(monkeypatch):
    monkeypatch.setattr(network, "DEFAULT_PORT", free_port())
    with network.listen("127.0.0.1", None) as first, network.listen("127.0.0.1", None) as second:
        assert first.getsockname()[1] == network.DEFAULT_PORT != second.getsockname()[1]


def test_lan_prints_the_address_and_its_qr_code(tmp_path):
    with serving(tmp_path, "--lan") as server:
        config = server.http.get("/ui/config").json()
        if not (found := network.interfaces()):
            assert "not seem to be on a network" in server.log and not config["is_shareable"]
            return
        url = f"http://{found[0].address}:{server.port}/"
        assert all(
            f"http://{other.address}:{server.port}/  {other.name}" in server.log for other in found[1:]
        )
        assert (config["base_url"], config["is_shareable"]) == (url, True)
        assert url in server.log and qr.for_terminal(url) in server.log
        as_a_phone = {"Host": "laptop.local:80", "Origin": "http://laptop.local"}
        assert server.http.post("/ui/links/qr", json={"url": "#/"}, headers=as_a_phone).status_code == 200


def refused(capsys, tmp_path, *flags):
    with pytest.raises(SystemExit) as ended:
        main(
            [
                "serve",
                "--no-browser",
                "--lang",
                "en",
                "--port",
                "0",
                "--db",
                f"sqlite:///{tmp_path}/x.db",
                *flags,
            ]
        )
    printed = capsys.readouterr()
    assert (ended.value.code, printed.out, printed.err.count("\n")) == (2, "", 1)
    return printed.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--workers", "2"], "SQLite gives them no way"),
        (["--workers", "0"], "--workers"),
        (["--bot-workers", "0"], "--bot-workers"),
        (["--keep-days", "0"], "--keep-days"),
        (["--port", "70000"], "--port"),
        (["--bot-pace", "-1"], "--bot-pace"),
        (["--db", "games.db"], "sqlite:///"),
        (["--db", "sqlite://"], "sqlite:///"),
        (["--db", "mysql:///games"], "postgresql://"),
        (["--root-path", "/a b"], "--root-path"),
        (["--public-url", "games.test"], "--public-url"),
        (["--lan", "--host", "127.0.0.1"], "--lan"),
        (["--bot", "no_such_module:bot"], "no_such_module"),
    ],
)
def test_a_bad_flag_gets_one_sentence(capsys, tmp_path, flags, cause):
    assert cause in refused(capsys, tmp_path, *flags)


def test_several_web_processes_are_refused_on_windows(capsys, tmp_path, monkeypatch):
    monkeypatch.setattr("fildefer.cli.serve.sys", SimpleNamespace(platform="win32"))
    assert "On Windows" in refused(capsys, tmp_path, "--workers", "2")


@pytest.mark.parametrize(("name", "value"), [("FILDEFER_BOT_PACE", "slow"), ("FILDEFER_LAN", "perhaps")])
def test_a_bad_variable_is_named(capsys, tmp_path, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert name in refused(capsys, tmp_path)


def test_a_port_that_was_asked_for_is_not_swapped(capsys, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"Port {port} is in use" in refused(capsys, tmp_path, "--port", port)


def test_a_file_that_is_no_database_is_left_alone(capsys, tmp_path):
    (tmp_path / "x.db").write_text("my notes " * 100)
    assert "not a database" in refused(capsys, tmp_path)
    assert (tmp_path / "x.db").read_text() == "my notes " * 100


def test_a_newer_releases_database_is_refused(capsys, tmp_path):
    with closing(sqlite3.connect(tmp_path / "x.db")) as connection:
        connection.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    assert "newer" in refused(capsys, tmp_path)


def test_a_database_that_cannot_be_opened_is_named_without_its_password(capsys, tmp_path, postgres):
    message = refused(capsys, tmp_path, "--db", postgres.url("absent").replace("@", ":hunter2@"))
    assert "absent" in message and "hunter2" not in message
