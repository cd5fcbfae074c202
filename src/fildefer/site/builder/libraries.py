"""The parts of the standard library, NumPy and other packages that the site ships."""

import importlib.util
import zipfile
from pathlib import Path, PurePosixPath

from fildefer import text
from fildefer.site.builder import downloads, sources

PACKAGES = ("babel", "charset_normalizer", "segno")
"""Pure Python, taken from this installation."""

# Left out to shorten the download, unless one of the shipped modules names it.
_SELDOM_USED = """
    __hello__ __phello__ _markupbase _pydatetime _pyio _pyrepl antigravity argparse bdb cProfile cmd code
    compileall configparser csv doctest filecmp fileinput ftplib getopt getpass gettext html http.cookiejar
    http.server imaplib importlib.metadata logging.config logging.handlers mailbox mimetypes modulefinder
    multiprocessing netrc optparse pdb pickletools plistlib poplib profile pstats pty pyclbr pydoc
    rlcompleter runpy sched shelve smtplib socketserver sqlite3 symtable tabnanny tarfile this timeit trace
    tracemalloc tty unittest urllib.robotparser wave webbrowser wsgiref xml.dom xml.etree xmlrpc zipapp
    babel.lists babel.messages babel.support babel.units charset_normalizer.cli segno.cli
    numpy._core._multiarray_tests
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
    data = ["global.dat", *(f"locale-data/{name}.dat" for name in ("root", *text.LANGUAGES))]
    files |= {f"babel/{name}": (_find_folder("babel") / name).read_bytes() for name in data}
    for folder in map(_find_folder, PACKAGES):
        names = {path.relative_to(folder.parent).as_posix(): path for path in sorted(folder.rglob("*.py"))}
        files |= {name: path.read_bytes() for name, path in names.items() if is_wanted(PurePosixPath(name))}
    return files


def _find_folder(package: str) -> Path:
    found = importlib.util.find_spec(package)
    assert found and found.origin
    return Path(found.origin).parent


def _is_under(module: str, package: str) -> bool:
    return f"{module}.".startswith(f"{package}.")
