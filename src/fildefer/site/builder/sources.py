"""Which Python the browser needs: ours, found by following imports, and the parts of the libraries."""

import ast
import functools
import re
import zipfile
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from fildefer import text
from fildefer.registry import GAMES
from fildefer.site.builder import downloads

PACKAGE = Path(__file__).parents[2]
PACKAGES = ("babel", "charset_normalizer", "segno", "xlsxwriter")
"""Pure Python, taken from this installation."""

# Left out to shorten the download, unless one of the shipped modules names it.
_SELDOM_USED = """
    __hello__ __phello__ _markupbase _pydatetime _pyio _pyrepl antigravity argparse bdb cProfile cmd code
    compileall configparser csv doctest filecmp fileinput ftplib getopt getpass gettext html http.cookiejar
    http.server imaplib importlib.metadata logging.config logging.handlers mailbox mimetypes modulefinder
    multiprocessing netrc optparse pdb pickletools plistlib poplib profile pstats pty pyclbr pydoc
    rlcompleter runpy sched shelve smtplib socketserver sqlite3 symtable tabnanny tarfile this timeit trace
    tracemalloc tty unittest urllib.robotparser wave webbrowser wsgiref xml.dom xmlrpc zipapp
    babel.lists babel.messages babel.support babel.units charset_normalizer.cli segno.cli
    numpy._core._multiarray_tests
    numpy._core._operand_flag_tests numpy._core._rational_tests numpy._core._reduction_loop_tests
    numpy._core._simd numpy._core._struct_ufunc_tests numpy._core._umath_tests numpy._pyinstaller numpy.char
    numpy.conftest numpy.core numpy.ctypeslib numpy.doc numpy.f2py numpy.fft numpy.lib.recfunctions
    numpy.linalg.lapack_lite numpy.polynomial numpy.random numpy.testing
"""
# What only commands and servers use: Numba's cache, and some parts of each game.
_NOT_FOR_BROWSERS = re.compile(r"\.(kernel_cache|balance|batch|commands|encoding|kit)\b")


@functools.cache
def find_modules() -> dict[str, Path]:
    """The games, the site's own code, and all that they import: each module's source, by its name."""
    paths = {name_module(path.relative_to(PACKAGE.parent).as_posix()): path for path in PACKAGE.rglob("*.py")}
    roots = [f"fildefer.{name}" for name in (*GAMES, "site.local", "site.runtime")]
    waiting = [name for name in paths if _is_under(name, *roots)]
    found = {}
    while waiting:
        name = waiting.pop()
        if name in paths and name not in found and not _NOT_FOR_BROWSERS.search(name):
            found[name] = paths[name]
            waiting += [name.rpartition(".")[0], *find_imports(paths[name])]
    return dict(sorted(found.items()))


@functools.cache
def find_imports(source: Path) -> frozenset[str]:
    """What a module imports when it runs, anywhere in its text, or takes from NumPy as `np.name`."""
    names: set[str] = set()
    waiting: list[ast.AST] = [ast.parse(source.read_bytes())]
    while waiting:
        match node := waiting.pop():
            case ast.If(ast.Name("TYPE_CHECKING")):
                continue
            case ast.Import(aliases):
                names.update(alias.name for alias in aliases)
            case ast.ImportFrom(str(module), aliases):
                names.update([module], (f"{module}.{alias.name}" for alias in aliases))
            case ast.Attribute(ast.Name("np"), attribute):
                names.add(f"numpy.{attribute}")
        waiting += ast.iter_child_nodes(node)
    return frozenset(names)


def read_own_files() -> dict[str, bytes]:
    """Our modules and their packages' data, by their path in Python's one library folder."""
    paths = [*find_modules().values()]
    paths += [data for path in paths if path.name == "__init__.py" for data in _list_data(path.parent)]
    return {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in sorted(paths)}


def list_left_out() -> list[str]:
    """The libraries' modules and packages that the site does without."""
    used = {name for path in find_modules().values() for name in find_imports(path)}
    return [name for name in _SELDOM_USED.split() if not any(_is_under(other, name) for other in used)]


def read_library_files() -> dict[str, bytes]:
    """The libraries' sources, extension modules and data, by their path in that folder."""
    unused = list_left_out()
    found: dict[str, bytes] = {}
    for path in (downloads.pyodide() / "python_stdlib.zip", downloads.numpy_wheel()):
        with zipfile.ZipFile(path) as archive:
            found |= {
                name: archive.read(name) for name in archive.namelist() if name.endswith((".py", ".so"))
            }
    for folder in (Path(str(files(package))) for package in PACKAGES):
        found |= {
            path.relative_to(folder.parent).as_posix(): path.read_bytes() for path in folder.rglob("*.py")
        }
    for name in ("global.dat", *(f"locale-data/{name}.dat" for name in ("root", *text.LANGUAGES))):
        found[f"babel/{name}"] = (files("babel") / name).read_bytes()
    wanted = (name for name in found if "/tests/" not in name and not _is_under(name_module(name), *unused))
    return {name: found[name] for name in wanted}


def name_module(path: str) -> str:
    """The module that a source, bytecode or extension file holds."""
    return path.partition(".")[0].replace("/", ".").removesuffix(".__init__")


def list_files(folder: Path) -> Iterator[Path]:
    """The files under a folder, without pages and what editors and Python leave behind."""
    for path in sorted(folder.iterdir()):
        if not path.name.startswith(".") and path.name not in ("__pycache__", "pages"):
            yield from list_files(path) if path.is_dir() else [path]


def _list_data(package: Path) -> Iterator[Path]:
    """A package's files, but for modules and what lies in its inner packages."""
    for path in list_files(package):
        inner = package / path.relative_to(package).parts[0]
        if path.suffix != ".py" and not (inner / "__init__.py").exists():
            yield path


def _is_under(module: str, *packages: str) -> bool:
    return f"{module}.".startswith(tuple(f"{package}." for package in packages))
