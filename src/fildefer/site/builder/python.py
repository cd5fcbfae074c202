"""The Python that a browser downloads: the interpreter, and two bundles of compiled files.

Bytecode must come from the very Python that will read it, so Deno runs Pyodide to make it.
"""

import gzip
import json
import tempfile
import zipfile
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fildefer import pages
from fildefer.site.builder import downloads, libraries, sources, tools
from fildefer.site.builder.cache import cached

_DRIVER = Path(__file__).with_name("in-pyodide.mjs")
_BUNDLES = pages.FOLDER / "site" / "bundles.js"
_PYODIDE_PARTS = {"loader": "pyodide.mjs", "glue": "pyodide.asm.mjs", "wasm": "pyodide.asm.wasm"}
_SCRIPTS = (_DRIVER, _BUNDLES, Path(__file__))


def compiled_libraries() -> Path:
    """A folder with the interpreter, NumPy's bundle and the other libraries' bytecode."""
    pyodide = downloads.pyodide()

    def make(folder: Path) -> None:
        files = _compiled(libraries.library_files())
        numpy = {name: files.pop(name) for name in list(files) if name.startswith("numpy/")}
        _write_zip(folder / "others.zip", files)
        (folder / "numpy").write_bytes(_compressed(_bundle(numpy)))
        for part, name in _PYODIDE_PARTS.items():
            (folder / part).write_bytes(_compressed((pyodide / name).read_bytes()))

    inputs = [pyodide.name, downloads.numpy_wheel().name, version("babel"), *libraries.left_out()]
    return cached("libraries", [*inputs, Path(libraries.__file__), *_SCRIPTS], make)


def runtime_files(compiled: Path, kernels: Path) -> dict[str, bytes]:
    """What `pages/site/worker.js` needs, by name, from `compiled_libraries` and `compiled_kernels`."""
    own = sources.shipped_files()
    own |= {f"fildefer/site/runtime/{path.name}": path.read_bytes() for path in sorted(kernels.iterdir())}

    def make(folder: Path) -> None:
        others = _read_zip(compiled / "others.zip")
        library = _bundle(others | _compiled(own, library=others))
        numpy = gzip.decompress((compiled / "numpy").read_bytes())
        _in_pyodide("check", {"library": library, "numpy": numpy}, modules=sources.game_modules())
        (folder / "library").write_bytes(_compressed(library))

    made = cached("runtime", [compiled.name, *own, *own.values()], make)
    paths = [*(compiled / part for part in _PYODIDE_PARTS), compiled / "numpy", made / "library"]
    return {path.name: path.read_bytes() for path in paths}


def _compiled(files: Mapping[str, bytes], library: Mapping[str, bytes] | None = None) -> dict[str, bytes]:
    """The same files, with bytecode in place of sources. Pyodide starts sooner on a compiled `library`."""
    code = {name: content for name, content in files.items() if name.endswith(".py")}
    inputs = {"sources": _bundle(code)} | ({"library": _bundle(library)} if library else {})
    bytecode = _in_pyodide("compile", inputs, paths=list(code))
    kept = {name: content for name, content in files.items() if name not in code}
    return kept | {f"{name}c": bytecode[str(number)] for number, name in enumerate(code)}


def _in_pyodide(task: str, inputs: Mapping[str, bytes], **settings: Any) -> dict[str, bytes]:
    """Run one of the tasks of in-pyodide.mjs, and give the files that it wrote."""
    with tempfile.TemporaryDirectory() as name:
        work = Path(name).resolve()
        for file, content in inputs.items():
            (work / file).write_bytes(content)
        (work / "out").mkdir()
        zipfile.ZipFile(work / "empty.zip", "w").close()
        (work / "task.json").write_text(json.dumps({"task": task, "inputs": list(inputs), **settings}))
        imports = {
            "pyodide": (downloads.pyodide() / "pyodide.mjs").as_uri(),
            "bundles": _BUNDLES.as_uri(),
            "ws": "data:text/javascript,",  # Pyodide imports this for sockets, which it is not asked to open.
        }
        (work / "deno.json").write_text(json.dumps({"imports": imports}))
        rights = ("--allow-read", "--allow-env", "--allow-sys", "--allow-write=out")
        tools.deno("run", "--config=deno.json", *rights, _DRIVER, folder=work)
        return {path.name: path.read_bytes() for path in (work / "out").iterdir()}


def _bundle(files: Mapping[str, bytes]) -> bytes:
    """Many files as one, which `pages/site/bundles.js` describes and unpacks."""
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names])
    return b"".join([index.encode(), b"\n", *(files[name] for name in names)])


def _compressed(content: bytes) -> bytes:
    """Not every host compresses what it sends."""
    return gzip.compress(content, mtime=0)


def _write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def _read_zip(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
