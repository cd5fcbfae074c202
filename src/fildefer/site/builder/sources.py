"""Finds which of this package's own files the browser needs, by following imports."""

import ast
import functools
import re
from collections.abc import Iterator
from pathlib import Path

import fildefer
from fildefer.registry import GAMES

PACKAGE = Path(fildefer.__file__).parent
STATIC = PACKAGE / "web" / "static"

_NAMED_MODULE = re.compile(r"(fildefer(?:\.\w+)+)(?::\w+)?")


def modules_under(*packages: str) -> list[str]:
    """The names of all the modules in some packages."""
    return [name for name in _all_modules() if f"{name}.".startswith(tuple(f"{p}." for p in packages))]


def game_modules() -> list[str]:
    """Every module of every game."""
    return modules_under(*(type(game).__module__.rpartition(".")[0] for game in GAMES.values()))


@functools.cache
def shipped_modules() -> list[str]:
    """The games, the site's own code, and all that they import or name as `"module:function"`."""
    found: set[str] = set()
    waiting = [
        *game_modules(),
        *modules_under("fildefer.site.local", "fildefer.site.runtime", "fildefer.text"),
    ]
    while waiting:
        name = waiting.pop()
        if name in _all_modules() and name not in found:
            found.add(name)
            waiting += [name.rpartition(".")[0], *names_used(name)]
    return sorted(found)


def shipped_files() -> dict[str, bytes]:
    """The shipped modules and their packages' data, by their path from the package's parent folder."""
    paths = [path_of(name) for name in shipped_modules()]
    paths += [data for path in paths if path.name == "__init__.py" for data in _data_files(path.parent)]
    return {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in sorted(paths)}


def path_of(module: str) -> Path:
    """A module's source."""
    return _all_modules()[module]


@functools.cache
def names_used(module: str) -> frozenset[str]:
    """What a module imports anywhere in its text, names in a string, or takes from NumPy as `np.name`."""
    names: set[str] = set()
    for node in ast.walk(ast.parse(path_of(module).read_bytes())):
        match node:
            case ast.Import(aliases):
                names.update(alias.name for alias in aliases)
            case ast.ImportFrom(str(source), aliases):
                names.update([source], (f"{source}.{alias.name}" for alias in aliases))
            case ast.Attribute(ast.Name("np"), attribute):
                names.add(f"numpy.{attribute}")
            case ast.Constant(str(text)) if named := _NAMED_MODULE.fullmatch(text):
                names.add(named[1])
    return frozenset(names)


def visible_files(folder: Path) -> list[Path]:
    """The files under a folder, without those that editors and Python leave behind."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(p.startswith((".", "__pycache__")) for p in path.relative_to(folder).parts)
    ]


@functools.cache
def _all_modules() -> dict[str, Path]:
    return {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
        for path in sorted(PACKAGE.rglob("[!.]*.py"))
    }


def _data_files(package: Path) -> Iterator[Path]:
    for path in package.iterdir():
        if path.name.startswith((".", "__pycache__")) or path.suffix == ".py" or path == STATIC:
            continue
        if path.is_file():
            yield path
        elif not (path / "__init__.py").exists():
            yield from visible_files(path)
