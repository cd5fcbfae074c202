"""The parts of the standard library, Babel and NumPy that the site ships."""

import importlib.util
import zipfile
from pathlib import Path, PurePosixPath

from fildefer import text
from fildefer.site.builder import downloads, sources

# Left out to shorten the download, unless one of the shipped modules names it.
_SELDOM_USED = """
    __hello__ __phello__ _markupbase _pydatetime _pyio _pyrepl antigravity argparse bdb cProfile cmd code
    compileall configparser csv doctest email filecmp fileinput ftplib getopt getpass gettext html http
    imaplib importlib.metadata logging.config logging.handlers mailbox mimetypes modulefinder
    multiprocessing netrc optparse pdb pickletools plistlib poplib profile pstats pty pyclbr pydoc
    rlcompleter runpy sched shelve smtplib socketserver sqlite3 symtable tabnanny tarfile this timeit trace
    tracemalloc tty unittest urllib.request urllib.robotparser wave webbrowser wsgiref xml xmlrpc zipapp
    babel.lists babel.messages babel.support babel.units numpy._core._multiarray_tests
    numpy._core._operand_flag_tests numpy._core._rational_tests numpy._core._reduction_loop_tests
    numpy._core._simd numpy._core._struct_ufunc_tests numpy._core._umath_tests numpy._pyinstaller numpy.char
    numpy.conftest numpy.core numpy.ctypeslib numpy.doc numpy.f2py numpy.fft numpy.lib.recfunctions
    numpy.linalg.lapack_lite numpy.polynomial numpy.random numpy.testing
"""


def left_out() -> list[str]:
    """The modules and packages that the site does without."""
    used = {name for module in sources.shipped_modules() for name in sources.names_used(module)}
    return [name for name in _SELDOM_USED.split() if not any(_is_under(other, name) for other in used)]


def library_files() -> dict[str, bytes]:
    """Sources, extension modules and data, by their path in Python's one library folder."""
    unused = left_out()

    def is_wanted(path: PurePosixPath) -> bool:
        module = ".".join([*path.parent.parts, path.name.partition(".")[0]])
        is_code = path.suffix in (".py", ".so") and "tests" not in path.parts
        return is_code and not any(_is_under(module, name) for name in unused)

    files: dict[str, bytes] = {}
    for path in (downloads.pyodide() / "python_stdlib.zip", downloads.numpy_wheel()):
        with zipfile.ZipFile(path) as archive:
            files |= {
                name: archive.read(name) for name in archive.namelist() if is_wanted(PurePosixPath(name))
            }
    babel = _babel_folder()
    data = [
        babel / "global.dat",
        *(babel / "locale-data" / f"{name}.dat" for name in ("root", *text.LANGUAGES)),
    ]
    for path in [*sorted(babel.rglob("*.py")), *data]:
        name = path.relative_to(babel.parent).as_posix()
        if path in data or is_wanted(PurePosixPath(name)):
            files[name] = path.read_bytes()
    return files


def _babel_folder() -> Path:
    found = importlib.util.find_spec("babel")
    assert found and found.origin
    return Path(found.origin).parent


def _is_under(module: str, package: str) -> bool:
    return f"{module}.".startswith(f"{package}.")
