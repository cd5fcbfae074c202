"""What differs from one machine to another: wheels, cores and memory, networks, and Windows' sockets."""

import asyncio
import re
import socket
import subprocess
import sys
import tomllib

import pytest
import segno
from packaging.markers import Marker
from packaging.tags import compatible_tags, cpython_tags
from packaging.utils import parse_wheel_filename

from fildefer.core import machine, qr
from fildefer.server.http import network
from fildefer.server.http.network import Interface, accept_again
from scripts.environment import ROOT

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
# What each platform's markers say, and the end of its wheels' tags.
PLATFORMS = {
    ("linux", "x86_64"): r"manylinux.*x86_64",
    ("linux", "aarch64"): r"manylinux.*aarch64",
    ("darwin", "x86_64"): r"macosx.*(x86_64|universal2)",
    ("darwin", "arm64"): r"macosx.*(arm64|universal2)",
    ("win32", "AMD64"): "win_amd64",
    ("win32", "ARM64"): "win_arm64",
}
GIB = 2**30


def pinned_packages():
    """One resolution for all platforms: each package with its marker and its wheels."""
    command = [
        sys.executable,
        "-m",
        "uv",
        "pip",
        "compile",
        "pyproject.toml",
        "--constraints=constraints.txt",
    ]
    flags = ["--quiet", "--universal", f"--python-version={PYTHONS[0]}", "--format=pylock.toml"]
    done = subprocess.run([*command, *flags], cwd=ROOT, capture_output=True, encoding="utf-8")
    if "Failed to fetch" in done.stderr:
        pytest.skip("the package index cannot be reached")
    assert done.returncode == 0, done.stderr
    return tomllib.loads(done.stdout)["packages"]


def installed_on(packages, python, system, processor):
    """Whether each package that this platform needs has a wheel for it."""
    markers = {
        "python_version": python,
        "python_full_version": f"{python}.0",
        "sys_platform": system,
        "os_name": "nt" if system == "win32" else "posix",
        "platform_machine": processor,
    }
    version = tuple(map(int, python.split(".")))
    usable = [
        *cpython_tags(version, ["cp{}{}".format(*version)], ["any"]),
        *compatible_tags(version, None, ["any"]),
    ]
    builds = {(tag.interpreter, tag.abi) for tag in usable}

    def fits(wheel):
        return any(
            (tag.interpreter, tag.abi) in builds
            and re.fullmatch(f"any|{PLATFORMS[system, processor]}", tag.platform)
            for tag in parse_wheel_filename(wheel["url"].rpartition("/")[2])[3]
        )

    return {
        package["name"]: any(map(fits, package.get("wheels", ())))
        for package in packages
        if "marker" not in package or Marker(package["marker"]).evaluate(markers)
    }


def test_the_pinned_install_is_all_wheels_on_every_platform():
    packages = pinned_packages()
    targets = [(python, *platform) for python in PYTHONS for platform in PLATFORMS]
    found = {target: installed_on(packages, *target) for target in targets}
    assert [(target, name) for target in targets for name, fits in found[target].items() if not fits] == []
    assert {target for target in targets if "numba" not in found[target]} == {
        ("3.14", "darwin", "x86_64"),
        ("3.15", "darwin", "x86_64"),
        ("3.11", "win32", "ARM64"),
        ("3.15", "win32", "ARM64"),
    }


@pytest.mark.skipif(sys.platform != "linux", reason="cgroups are Linux's")
@pytest.mark.parametrize(
    ("cores", "own", "files", "workers"),
    [
        (16, "0::/", {"cpu.max": "max 100000", "memory.max": "max"}, 4),
        (2, "0::/", {}, 2),
        (4, "0::/", {}, 3),
        (1, "0::/", {}, 1),
        (16, "0::/", {"cpu.max": "100000 100000"}, 1),
        (16, "0::/", {"cpu.max": "150000 100000"}, 2),
        (16, "0::/", {"memory.max": GIB // 2}, 1),
        (16, "0::/", {"memory.max": GIB}, 3),
        (16, "0::/school/games", {"school/cpu.max": "50000 100000", "school/games/cpu.max": "max 100000"}, 1),
        (16, "3:cpu,cpuacct:/x", {"cpu/cpu.cfs_quota_us": 200000, "cpu/cpu.cfs_period_us": 100000}, 2),
        (16, "3:cpu,cpuacct:/x", {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000}, 4),
        (16, "4:memory:/", {"memory/memory.limit_in_bytes": GIB // 4}, 1),
    ],
)
def test_workers_follow_the_usable_cores_and_memory(monkeypatch, tmp_path, cores, own, files, workers):
    for name, content in (files | {"own": own}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    monkeypatch.setattr(machine, "_CGROUPS", tmp_path)
    monkeypatch.setattr(machine, "_OWN_CGROUPS", tmp_path / "own")
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(cores))
    monkeypatch.setattr("psutil.virtual_memory", lambda: type("Memory", (), {"total": 64 * GIB}))
    assert machine.worker_count() == workers


REAL = "a4:83:e7:12:34:56"


@pytest.mark.parametrize("name", ["Wi-Fi", "WLAN", "wlp2s0", "en0", "Ethernet", "eth0", "Connexion réseau"])
@pytest.mark.parametrize(
    "other",
    [
        Interface("NordLynx", "10.5.0.2"),
        Interface("Wintun", "10.2.0.2"),
        Interface("CloudflareWARP", "172.16.0.2"),
        Interface("Mullvad", "10.64.0.9"),
        Interface("Ethernet 2", "192.168.56.1", REAL),
        Interface("Ethernet 3", "192.168.99.1", "0A-00-27-00-00-0E"),
        Interface("vEthernet (WSL)", "172.20.0.1", "00-15-5D-01-02-03"),
        Interface("docker0", "172.17.0.1", "02:42:ac:11:00:01"),
        Interface("utun3", "10.8.0.2"),
        Interface("wlan1", "169.254.3.3", REAL),
    ],
    ids=lambda other: other.name,
)
def test_the_room_s_network_comes_before_a_virtual_one(name, other):
    room = Interface(name, "192.168.1.4", REAL)
    assert network.rank([Interface("lo", "127.0.0.1"), other, room]) == [room, other]


def test_the_wifi_comes_before_a_cable_even_with_a_public_address():
    wifi, cable = Interface("Wi-Fi", "131.111.5.5", REAL), Interface("Ethernet", "10.0.0.5", REAL)
    assert network.rank([cable, wifi]) == [wifi, cable]


def test_the_terminal_s_qr_code_is_black_on_white_whatever_the_theme():
    url = "http://192.168.1.4:1889/"
    lines = re.findall(r"^\x1b\[38;5;16;48;5;231m(.*)\x1b\[0m$", qr.for_terminal(url), re.MULTILINE)
    dark = [[int(block in inked) for block in line] for line in lines for inked in ("▀█", "▄█")]
    assert dark[:-1] == [list(row) for row in segno.make_qr(url, error="m").matrix_iter(border=2)]


def test_a_connection_that_fails_as_it_is_accepted_does_not_end_the_accepting():
    outcomes = [ConnectionResetError(), OSError(64, "The network name is no longer available"), "connection"]

    async def accept(_):
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    with socket.socket() as listener:
        assert asyncio.run(accept_again(accept, listener)) == "connection"
    outcomes.append(OSError("closed"))
    with pytest.raises(OSError, match="closed"):
        asyncio.run(accept_again(accept, listener))
