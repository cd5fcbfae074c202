"""A real nginx in front of a server, set up by the very lines that docs/hosting.md gives."""

import re
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from support.programs import require
from support.server import PATIENCE, wait_for

_HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"
_FRAME = """
daemon off;
master_process off;
pid nginx.pid;
error_log error.log;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port};
        {location}
    }}
}}
"""


def documented_location(server_port):
    block = re.search(r"```nginx\n(.*?)```", _HOSTING.read_text(encoding="utf-8"), re.DOTALL)[1]
    return block.replace(":1889", f":{server_port}")


@contextmanager
def nginx(folder, port, location):
    """Yields the path of its access log."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "nginx.conf").write_text(_FRAME.format(port=port, location=location))
    process = subprocess.Popen([require("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "error.log"])

    def is_listening():
        assert process.poll() is None, (folder / "error.log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_for(is_listening)
        yield folder / "access.log"
    finally:
        process.terminate()
        process.wait(PATIENCE)
