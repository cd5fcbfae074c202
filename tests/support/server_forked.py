"""Servers that start in a tenth of the time, for tests that start many."""

import atexit
import functools
import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from support.server import Server, wait_for


@functools.cache
def _template():
    command = [sys.executable, "-P", Path(__file__).with_name("server_template.py")]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(process.communicate)
    return process


def has_ended(process):
    """For a psutil process that is not our child."""
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class _Forked:
    """The part of Popen that Server uses."""

    def __init__(self, pid):
        self.pid = pid
        self._process = psutil.Process(pid)

    def poll(self):
        return None if self._process.is_running() else 0

    def wait(self, seconds=None):
        wait_for(lambda: self.poll() is not None)

    def terminate(self):
        with suppress(psutil.NoSuchProcess):
            self._process.terminate()

    def kill(self):
        with suppress(psutil.NoSuchProcess):
            self._process.kill()


class ForkedServer(Server):
    """The same command in a process of its own, but forked with its modules already imported."""

    def launch(self, log):
        if sys.platform != "linux":  # Elsewhere a fork is unsafe, or there is none.
            return super().launch(log)
        order = {"arguments": self.arguments, "folder": os.fspath(self.folder), "log": os.fspath(log)}
        template = _template()
        print(json.dumps(order | {"env": self.env}), file=template.stdin, flush=True)
        return _Forked(int(template.stdout.readline()))
