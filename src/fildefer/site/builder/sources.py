"""Finds which of this package's own files the browser needs, by following imports."""

import ast
import functools
import re
from collections.abc import Iterator
from pathlib import Path

from fildefer.registry import GAMES

PACKAGE = Path(__file__).parents[2]
# A game's parts that only commands and servers use.
_NOT_FOR_BROWSERS = re.compile(
    rf"fildefer\.({'|'.join(GAMES)})\.(balance|batch|commands|encoding|kernels\.batch|kit)\b"
)

_NAMED_MODULE = re.compile(r"(fildefer(?:\.\w+)+)(?::\w+)?")


def modules_under(*packages: str) -> list[str]:
    """The names of all the modules in some packages."""
    return [name for name in _all_modules() if f"{name}.".startswith(tuple(f"{p}." for p in packages))]


def game_modules() -> list[str]:
    """The games' modules that a browser may need."""
    found = modules_under(*(f"fildefer.{name}" for name in GAMES))
    return [name for name in found if not _NOT_FOR_BROWSERS.match(name)]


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
        if name in _all_modules() and name not in found and not _NOT_FOR_BROWSERS.match(name):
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
    for node in ast.walk(_parse_running_code(module)):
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


def _parse_running_code(module: str) -> ast.Module:
    tree = ast.parse(path_of(module).read_bytes())
    tree.body = [
        node
        for node in tree.body
        if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING")
    ]
    return tree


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
        if path.name.startswith((".", "__pycache__", "pages")) or path.suffix == ".py":
            continue
        if path.is_file():
            yield path
        elif not (path / "__init__.py").exists():
            yield from visible_files(path)
