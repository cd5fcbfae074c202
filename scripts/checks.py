"""What check.py does. Standard library only."""

import argparse
import os
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from scripts.environment import PROJECT, ROOT, Environment
from scripts.programs import BROWSERS, CONDA, PROGRAMS

NODE_TOOLS = ROOT / "node_modules" / ".bin"
QUICK_TESTS = (
    "tests/rules",
    "tests/files",
    "tests/tables",
    "tests/classrooms",
    "tests/js",
    "tests/project",
    "--ignore=tests/project/test_install.py",
)


def main() -> int:
    parser = argparse.ArgumentParser(
        description="Run every check. Other arguments go to pytest, and then only the tests run."
    )
    parser.add_argument("--no-system", action="store_true", help="install nothing with apt or Homebrew")
    parser.add_argument(
        "--quick",
        action="store_true",
        help="the linters, and the tests that need no server, browser or kernel",
    )
    flags, for_pytest = parser.parse_known_args()
    # The tests start hundreds of processes, which share the bytecode of just what they import.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PIP_COMPILE"] = "0"
    environment = Environment(".venv-test")
    missing = _set_up_quickly(environment) if flags.quick else _set_up(environment, not flags.no_system)
    if missing and os.environ.get("CI"):
        print("In CI nothing may be skipped. Missing:", *missing, sep="\n  ")
        return 1
    linters = {} if for_pytest else _linters(environment)
    pytest = [
        str(environment.python),
        "-m",
        "pytest",
        "-n",
        "auto",
        "--maxprocesses=4",
        # Each worker keeps to neighbouring tests, which share servers, and none idles at the end.
        "--dist=worksteal",
        *(QUICK_TESTS if flags.quick else ()),
        *for_pytest,
    ]
    # The linters take turns beside pytest, which leaves the cores idle while it collects and starts servers.
    with ThreadPoolExecutor(1) as pool:
        linting = {name: pool.submit(_run, name, command, is_held=True) for name, command in linters.items()}
        outcomes = {"pytest": _run("pytest", pytest, is_held=False)}
        outcomes |= {name: job.result() for name, job in linting.items()}
    print(*(outcome.report for outcome in outcomes.values()), sep="\n")
    failed = [name for name, outcome in outcomes.items() if not outcome.has_passed]
    if missing:
        print("\nSkipped:", *missing, sep="\n  ")
    print(f"\nFailed: {', '.join(failed)}" if failed else f"\nPassed: {', '.join(outcomes)}")
    return 1 if failed else 0


def _set_up_quickly(environment: Environment) -> list[str]:
    """Only what the quick checks need."""
    environment.prepare(PROJECT["dependency-groups"]["test"])
    node = PROGRAMS["node"]
    if not NODE_TOOLS.exists():
        _install_programs(may_install=False)
    return [] if node.find() else [f"{node.needed_for} (node is missing)"]


def _set_up(environment: Environment, may_install: bool) -> list[str]:
    """Install what can be installed, and name what is still missing with what it costs."""
    with ThreadPoolExecutor() as pool:
        programs = pool.submit(_install_programs, may_install)
        environment.prepare(PROJECT["dependency-groups"]["test"])
        # One at a time, since an extra may have no wheel for this platform.
        extras = PROJECT["project"]["optional-dependencies"]
        missing = [
            f"the tests of the {name} extra (it did not install)"
            for name, requirements in extras.items()
            if not environment.install(*requirements)
        ]
        programs.result()
    _install_with_conda()
    if PROGRAMS["chromium"].find() is None:
        download = [str(environment.python), "-m", "playwright", "install", "--no-shell", "chromium"]
        subprocess.run(download, env=os.environ | {"PLAYWRIGHT_BROWSERS_PATH": str(BROWSERS)})
    absent = {name: program for name, program in PROGRAMS.items() if program.find() is None}
    return missing + [f"{program.needed_for} ({name} is missing)" for name, program in absent.items()]


def _install_programs(may_install: bool) -> None:
    absent = [program for program in PROGRAMS.values() if program.find() is None]
    packages = [package for program in absent for package in program.debian]
    formulas = [program.homebrew for program in absent if program.homebrew]
    if may_install and packages and shutil.which("apt-get") and (as_root := _as_root()) is not None:
        print(f"Installing with apt: {' '.join(packages)}", flush=True)
        apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.run([*apt, "update"], stdout=subprocess.DEVNULL)
        # One unknown name would stop them all, and Ubuntu has no Chromium package.
        known = [name for name in packages if _succeeds_quietly(["apt-cache", "show", name])]
        subprocess.run([*apt, "install", "--no-install-recommends", *known], stdout=subprocess.DEVNULL)
    elif may_install and formulas and shutil.which("brew"):
        subprocess.run(["brew", "install", *formulas])
    if npm := shutil.which("npm"):
        subprocess.run([npm, "install", "--no-audit", "--no-fund", "--loglevel=error"], cwd=ROOT)


def _install_with_conda() -> None:
    """What Debian lacks. It goes inside the environment, so `--no-system` does not forbid it."""
    packages = [program.conda for program in PROGRAMS.values() if program.conda and program.find() is None]
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if packages and conda:
        print(f"Installing from conda-forge: {' '.join(packages)}", flush=True)
        flags = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
        subprocess.run([conda, "create", *flags, "--prefix", str(CONDA), *packages])


def _as_root() -> list[str] | None:
    """The prefix that runs a command as root without asking for a password, if there is one."""
    if os.geteuid() == 0:
        return []
    if shutil.which("sudo") and _succeeds_quietly(["sudo", "-n", "true"]):
        return ["sudo", "-n"]
    return None


def _succeeds_quietly(command: list[str]) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def _linters(environment: Environment) -> dict[str, list[str]]:
    python = str(environment.python)
    linters = {
        "ruff check": [python, "-m", "ruff", "check"],
        "ruff format": [python, "-m", "ruff", "format", "--check"],
        "mypy": [python, "-m", "mypy"],
        "import-linter": [str(environment.programs / "lint-imports")],
    }
    if PROGRAMS["node"].find():
        linters["page types"] = [python, "-m", "scripts.page_types"]  # tsc reads what this writes.
        for name, arguments in (("biome", ["ci", "--error-on-warnings"]), ("tsc", ["-p", "."])):
            linters[name] = [shutil.which(name, path=NODE_TOOLS) or name, *arguments]
    return linters


class _Outcome(NamedTuple):
    has_passed: bool
    report: str


def _run(name: str, command: list[str], is_held: bool) -> _Outcome:
    """Run a check. If its output `is_held`, that goes into the report and not to the terminal."""
    started = time.monotonic()
    try:
        done = subprocess.run(command, cwd=ROOT, capture_output=is_held, encoding="utf-8", errors="replace")
        has_passed, output = done.returncode == 0, done.stdout + done.stderr if is_held else ""
    except OSError as error:
        has_passed, output = False, f"{error}\n"
    summary = f"== {name}: {'passed' if has_passed else 'FAILED'} in {time.monotonic() - started:.0f} s"
    return _Outcome(has_passed, summary if has_passed else output + summary)
