"""The container's parts, without a container: its entry point, and its Caddyfile behind real Caddy."""

import json
import os
import re
import shutil
import ssl
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest
import yaml

from fildefer.cli.container import serve_variables
from scripts.environment import ROOT
from support.programs import require
from support.server import PATIENCE, Server, free_port, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the container is Linux")

DOCKERFILE = (ROOT / "Dockerfile").read_text()
COMPOSE = yaml.safe_load((ROOT / "compose.yaml").read_text())


def command_of(instruction):
    """One of the Dockerfile's commands, with this Python."""
    python, *arguments = json.loads(re.search(rf"^{instruction}.*?(\[.*\])$", DOCKERFILE, re.MULTILINE)[1])
    assert python == "python"
    return [sys.executable, *arguments]


def unprivileged(command):
    """As the image's user. It may still read all that root can, since this Python may be in root's home."""
    if os.geteuid() != 0:
        return command
    user, group = re.search(r"^USER (\d+):(\d+)$", DOCKERFILE, re.MULTILINE).groups()
    reading = ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
    return ["setpriv", f"--reuid={user}", f"--regid={group}", "--clear-groups", *reading, *command]


class Container(Server):
    def launch(self, log):
        self.env |= {"PORT": str(self.port), "FILDEFER_HOST": "127.0.0.1", "FILDEFER_LANG": "en"}
        with log.open("ab") as output:
            command = unprivileged(command_of("ENTRYPOINT"))
            return subprocess.Popen(command, stdout=output, stderr=output, cwd=self.folder, env=self.env)

    def is_healthy(self):
        return subprocess.run(command_of("HEALTHCHECK"), env=self.env).returncode == 0


@pytest.fixture
def image():
    """A read-only home and kernel cache, and a data folder that anyone may write to."""
    folder = Path(tempfile.mkdtemp(prefix="fildefer-image-"))
    for name, mode in (("home", 0o555), ("kernels", 0o555), ("data", 0o777), ("", 0o755)):
        (folder / name).mkdir(exist_ok=True)
        (folder / name).chmod(mode)
    yield folder
    shutil.rmtree(folder)


def container(image, **variables):
    usual = {
        "HOME": str(image / "home"),
        "NUMBA_CACHE_DIR": str(image / "kernels"),
        "FILDEFER_NO_WARM_UP": "1",
    }
    return Container(image / "data", env=usual | variables)


def test_the_entry_point_serves_unprivileged_and_keeps_games_in_its_volume(image):
    with container(image) as server:
        assert server.port == int(server.env["PORT"])
        assert psutil.Process(server.process.pid).uids().effective != 0
        table = server.create("tour", [{"name": "Ada"}, {"bot": "easy"}])
        table.play("rivet")
        view = table.wait_until(lambda view: view["to_move"] == 0)
        assert server.is_healthy()
        server.stop()
        assert server.process.returncode == 0
        assert not server.is_healthy()
        server.start()
        assert table.view()["version"] == view["version"]
    assert "after 180 days" in server.log and "ERROR" not in server.log
    assert (image / "data" / "games.sqlite3").exists()
    assert list((image / "home").iterdir()) == []


def test_the_platform_s_variables_are_followed_and_our_own_come_first():
    platform = {"PORT": "8080", "DATABASE_URL": "postgres://games@db/games", "FILDEFER_KEEP_DAYS": ""}
    variables = serve_variables(platform)
    assert [variables[f"FILDEFER_{name}"] for name in ("HOST", "PORT", "DB", "KEEP_DAYS")] == [
        "0.0.0.0",
        "8080",
        "postgres://games@db/games",
        "180",
    ]
    assert serve_variables(platform | {"FILDEFER_PORT": "9"})["FILDEFER_PORT"] == "9"
    assert serve_variables({"DATABASE_URL": ""})["FILDEFER_DB"] == "sqlite:///games.sqlite3"


def test_the_plain_command_takes_flags_from_the_environment_but_not_the_platform_s(tmp_path):
    class Bare(Server):
        arguments = ()

    port = free_port()
    flags = {"PORT": port, "DB": "sqlite:///own.db", "NO_BROWSER": "yes", "NO_WARM_UP": 1, "LANG": "FR"}
    flags |= {"KEEP_DAYS": 30, "BOT_WORKERS": 1, "PUBLIC_URL": "https://games.test"}
    variables = {f"FILDEFER_{name}": str(value) for name, value in flags.items()}
    with Bare(tmp_path, env=variables | {"PORT": "1", "DATABASE_URL": "postgres://other"}) as server:
        assert server.port == port
    for said in ("own.db", "après 30 jours", "https://games.test/"):
        assert said in server.log


@contextmanager
def caddy(folder, variables):
    """On loopback, with a certificate from Caddy's own authority. Yields a context that trusts it."""
    options = "admin off\nskip_install_trust\ndefault_bind 127.0.0.1\nauto_https disable_redirects"
    (folder / "Caddyfile").write_text((ROOT / "Caddyfile").read_text().replace("{\n", f"{{\n{options}\n", 1))
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with (folder / "caddy.log").open("w") as log:
        process = subprocess.Popen([require("caddy"), "run"], cwd=folder, env=homes | variables, stderr=log)
    authority = folder / "caddy" / "pki" / "authorities" / "local" / "root.crt"

    def trust():
        assert process.poll() is None
        with suppress(OSError, httpx.TransportError):
            context = ssl.create_default_context(cafile=authority)
            httpx.get(f"https://{variables['DOMAIN']}/", verify=context, trust_env=False)
            return context

    try:
        yield wait_for(trust)
    finally:
        process.terminate()
        process.wait(PATIENCE)


def test_a_game_is_played_over_https_through_the_caddyfile(image, tmp_path):
    domain = f"localhost:{free_port()}"
    origin = f"https://{domain}"
    given = COMPOSE["services"]["fildefer"]["environment"]
    variables = {
        "FILDEFER_PUBLIC_URL": re.sub(r"\$\{DOMAIN.*\}", domain, given["FILDEFER_PUBLIC_URL"]),
        "FORWARDED_ALLOW_IPS": given["FORWARDED_ALLOW_IPS"],
    }
    with (
        container(image, **variables) as server,
        caddy(tmp_path, {"DOMAIN": domain, "UPSTREAM": f"127.0.0.1:{server.port}"}) as trust,
        httpx.Client(base_url=origin, verify=trust, headers={"Origin": origin}, trust_env=False) as client,
    ):
        outside = Server(tmp_path)
        outside.url, outside.http, client.timeout = origin, client, PATIENCE
        config = client.get("/ui/config").json()
        assert config["base_url"] == f"{origin}/"
        table = outside.create()
        with table.watch(table.tokens[1], origin=origin, ssl=trust) as socket:
            assert socket.next("you")["seats"] == [1]
            assert table.play("rivet") == socket.view()
        server.kill()
        assert client.get("/ui/private-path").status_code == 502
    log = (tmp_path / "caddy.log").read_text()
    assert "certificate" in log and not re.search("remote_ip|private-path", log)


def test_the_files_agree_on_the_port_the_volume_and_what_is_copied():
    service = COMPOSE["services"]["fildefer"]
    port = serve_variables({})["FILDEFER_PORT"]
    assert f"EXPOSE {port}" in DOCKERFILE and f"fildefer:{port}" in (ROOT / "Caddyfile").read_text()
    assert all(each["logging"]["options"]["max-size"] for each in COMPOSE["services"].values())
    assert service["read_only"] and "ports" not in service
    assert service["volumes"] == ["data:/data"] and "WORKDIR /data\nVOLUME /data" in DOCKERFILE
    copied = {
        name for line in re.findall(r"^COPY (.*) \S+$", DOCKERFILE, re.MULTILINE) for name in line.split()
    }
    assert copied == set(re.findall(r"^!(.*)$", (ROOT / ".dockerignore").read_text(), re.MULTILINE))
    assert all((ROOT / name).exists() for name in copied)
