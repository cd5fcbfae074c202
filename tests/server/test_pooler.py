"""Through PgBouncer, in session mode."""

import os
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import text

from fildefer.server.storage import engines
from support.programs import require
from support.server import PATIENCE, Server, free_port, wait_for

SETTINGS = """
[databases]
* = host=127.0.0.1 port={postgres} user=tests
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = session
default_pool_size = 40
"""


@contextmanager
def pgbouncer(postgres):
    """Yields its port."""
    port = free_port()
    # It refuses to run as root.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.NamedTemporaryFile("w", suffix=".ini") as settings:
        print(SETTINGS.format(postgres=postgres.port, port=port), file=settings, flush=True)
        Path(settings.name).chmod(0o644)
        process = subprocess.Popen([require("pgbouncer"), "--quiet", settings.name], user=user)

        def is_listening():
            assert process.poll() is None
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            wait_for(is_listening)
            yield port
        finally:
            process.terminate()
            process.wait(PATIENCE)


def test_a_game_is_played_and_the_timeouts_hold(postgres, tmp_path):
    with pgbouncer(postgres) as port:
        url = postgres.new_database().replace(f":{postgres.port}/", f":{port}/")
        with Server(tmp_path, db=url) as server:
            assert server.create().play("rivet")["to_move"] == 1
        engine = engines.postgres_engine(engines.read_url(url), 1)
        with engine.connect() as connection:
            connection.rollback()
            assert connection.scalar(text("SHOW statement_timeout")) == "5s"
        engine.dispose()
