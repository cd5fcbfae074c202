"""A real PostgreSQL of the tests' own, which they may stop and start."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from support.programs import require
from support.server import free_port


class Postgres:
    def __init__(self):
        self._programs = require("postgres").resolve().parent
        self._names = (f"games{number}" for number in itertools.count())
        self.port = free_port()

    def __enter__(self):
        # Not under pytest's folder, which is closed to the unprivileged user that PostgreSQL insists on.
        self._folder = Path(tempfile.mkdtemp(prefix="fildefer-postgres-"))
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "--username=tests", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        with (self._folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n")
            settings.write("unix_socket_directories = ''\nshared_buffers = 16MB\n")
            settings.write("fsync = off\n")  # Tests kill its processes, never the machine.
        self.start()
        return self

    def __exit__(self, *_):
        if (self._folder / "data" / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self._folder, ignore_errors=True)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--timeout=120", f"--log={self._folder / 'log'}")

    def crash(self):
        """Stop with no checkpoint, so that the next start must recover."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def url(self, name="postgres"):
        return f"postgresql://tests@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        """The URL of an empty database."""
        name = next(self._names)
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def execute(self, statement, url=None):
        import psycopg

        with psycopg.connect(url or self.url(), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self._folder / "data", *arguments]
        with tempfile.TemporaryFile() as output:  # A pipe would stay open in the server that it starts.
            ended = subprocess.run(command, user=self._user, cwd=self._folder, stdout=output, stderr=output)
            output.seek(0)
            assert ended.returncode == 0, output.read().decode()
