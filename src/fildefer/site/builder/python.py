"""The Python that a browser downloads: the interpreter, the kernels, and bundles of compiled files.

Bytecode must come from the very Python that will read it, so Deno runs Pyodide to make it.
"""

import io
import json
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

from fildefer import pages
from fildefer.site.builder import downloads, sources, tools
from fildefer.site.builder.tools import cached
from fildefer.site.runtime.calls import LATER_MODULES

_DRIVER = Path(__file__).with_name("in-pyodide.mjs")
_COMPILER = Path(__file__).with_name("compile_kernels.py")
_BUNDLES = pages.FOLDER / "site" / "bundles.js"
_PYODIDE_PARTS = {"loader": "pyodide.mjs", "glue": "pyodide.asm.mjs", "wasm": "pyodide.asm.wasm"}
_RUNTIME = "fildefer/site/runtime"
_NUMBA_SETTINGS = {
    # Optimised code would have this processor's instructions and pointer sizes built in.
    "NUMBA_OPT": "0",
    "NUMBA_CPU_NAME": "generic",
    "NUMBA_LOOP_VECTORIZE": "0",
    "NUMBA_SLP_VECTORIZE": "0",
    "NUMBA_DISABLE_JIT": "0",
    "NUMBA_BOUNDSCHECK": "0",
}
_LINK_FLAGS = ("--experimental-pic", "-shared", "--export-dynamic", "--unresolved-symbols=import-dynamic")


def compile_kernels() -> Path:
    """A folder with kernels.wasm and kernels.json, compiled again when a kernel or its caller changes."""
    modules = sources.find_modules()
    imports = {name: sources.find_imports(path) for name, path in modules.items() if ".site." not in name}
    makers = [name for name, used in imports.items() if "fildefer.core.jit" in used]
    callers = [name for name, used in imports.items() if any("kernels" in each.split(".") for each in used)]

    def make(folder: Path) -> None:
        # Numba keeps no LLVM code for a function that it reads from its cache.
        with tempfile.TemporaryDirectory() as empty:
            command = ("-W", "ignore", str(_COMPILER), str(folder), *makers, *callers)
            tools.python(*command, is_download=False, NUMBA_CACHE_DIR=empty, **_NUMBA_SETTINGS)
        compiled, linked = folder / "kernels.o", folder / "kernels.wasm"
        tools.python("-m", "ziglang", "wasm-ld", *_LINK_FLAGS, "--strip-all", compiled, "-o", linked)
        compiled.unlink()

    # The constants that a kernel imports are compiled in.
    read = {*makers, *callers}.union(*(imports[name] for name in makers))
    inputs = [*(path for name, path in modules.items() if name in read), _COMPILER, Path(__file__)]
    return cached("kernels", [*inputs, *map(version, ("numba", "llvmlite", "ziglang"))], make)


def compile_libraries() -> Path:
    """A folder with the bundles of NumPy and of the other libraries."""

    def make(folder: Path) -> None:
        files, _ = _compile(sources.read_library_files(), {})
        numpy = {name: files.pop(name) for name in list(files) if name.startswith("numpy/")}
        (folder / "numpy").write_bytes(_bundle(numpy))
        (folder / "library").write_bytes(_bundle(files))

    inputs = [downloads.pyodide().name, downloads.numpy_wheel().name, *map(version, sources.PACKAGES)]
    scripts = (Path(sources.__file__), Path(__file__), _DRIVER, _BUNDLES)
    return cached("libraries", [*inputs, *sources.list_left_out(), *scripts], make)


def build_parts(compiled: Path, kernels: Path) -> dict[str, bytes]:
    """What `pages/site/worker.js` needs, by name, from `compile_libraries` and `compile_kernels`."""
    own = sources.read_own_files()
    own |= {f"{_RUNTIME}/{path.name}": path.read_bytes() for path in sorted(kernels.iterdir())}
    libraries = {path.name: path.read_bytes() for path in compiled.iterdir()}

    def make(folder: Path) -> None:
        files, first_modules = _compile(own, libraries)
        for name, part in _split(_unbundle(libraries["library"]) | files, first_modules).items():
            (folder / name).write_bytes(_bundle(part))

    made = cached("parts", [compiled.name, *own, *own.values()], make)
    paths = {part: downloads.pyodide() / name for part, name in _PYODIDE_PARTS.items()}
    paths |= {path.name: path for path in (compiled / "numpy", *sorted(made.iterdir()))}
    return {name: _compress(path.read_bytes()) for name, path in paths.items()}


def _split(files: Mapping[str, bytes], first_modules: set[str]) -> dict[str, dict[str, bytes]]:
    """Our files and the libraries', each in two: what a first turn needs, and the rest. XlsxWriter is apart.

    Data goes with the nearest package above it, but the kernels' code is never needed at first.
    """
    parts: dict[str, dict[str, bytes]] = defaultdict(dict)
    later: dict[str, list[str]] = defaultdict(list)
    for name, content in sorted(files.items()):
        part = "games" if name.startswith("fildefer/") else "library"
        owner = module = sources.name_module(name)
        while not name.endswith(".pyc") and owner and f"{owner.replace('.', '/')}/__init__.pyc" not in files:
            owner = owner.rpartition(".")[0]
        if owner not in first_modules or "kernels" in name:
            part = "workbook" if name.startswith(("xlsxwriter/", "xml/etree/")) else f"more-{part}"
            later[part] += [module] if name.endswith(".pyc") else []
        parts[part][name] = content
    parts["games"][f"{_RUNTIME}/{LATER_MODULES.name}"] = json.dumps(later, sort_keys=True).encode()
    return parts


def _compile(files: Mapping[str, bytes], libraries: Mapping[str, bytes]) -> tuple[dict[str, bytes], set[str]]:
    """The same files with bytecode in place of sources. Given the libraries, also a first turn's modules."""
    code = [name for name in files if name.endswith(".py")]
    with tempfile.TemporaryDirectory() as name:
        work = Path(name).resolve()
        for file, content in {"sources": _bundle(files), **libraries}.items():
            (work / file).write_bytes(content)
        (work / "out").mkdir()
        zipfile.ZipFile(work / "empty.zip", "w").close()
        modules = libraries and [*sources.find_modules(), *sources.PACKAGES]
        (work / "task.json").write_text(json.dumps({"paths": code, "modules": modules or None}))
        imports = {
            "pyodide": (downloads.pyodide() / "pyodide.mjs").as_uri(),
            "bundles": _BUNDLES.as_uri(),
            "ws": "data:text/javascript,",  # Pyodide imports this for sockets, which it is not asked to open.
        }
        (work / "deno.json").write_text(json.dumps({"imports": imports}))
        rights = ("--allow-read", "--allow-env", "--allow-sys", "--allow-write=out")
        first_modules = tools.deno("run", "--config=deno.json", *rights, _DRIVER, folder=work).split()
        bytecode = {f"{name}c": (work / "out" / str(at)).read_bytes() for at, name in enumerate(code)}
    return {name: files[name] for name in files.keys() - code} | bytecode, set(first_modules)


def _bundle(files: Mapping[str, bytes]) -> bytes:
    """Many files as one, which `pages/site/bundles.js` describes and unpacks."""
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names])
    return b"".join([index.encode(), b"\n", *(files[name] for name in names)])


def _unbundle(bundle: bytes) -> dict[str, bytes]:
    stream = io.BytesIO(bundle)
    return {name: stream.read(size) for name, size in json.loads(stream.readline())}


def _compress(content: bytes) -> bytes:
    """Not every host compresses what it sends. libdeflate makes a smaller file than zlib does."""
    import deflate

    def make(folder: Path) -> None:
        (folder / "part").write_bytes(deflate.gzip_compress(content, 12))

    return (cached("compressed", [content, version("deflate")], make) / "part").read_bytes()
