"""The Python that a browser downloads: the interpreter, and bundles of compiled files.

Bytecode must come from the very Python that will read it, so Deno runs Pyodide to make it.
"""

import gzip
import json
import tempfile
import zipfile
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from typing import Any

from fildefer import pages
from fildefer.site.builder import downloads, libraries, sources, tools
from fildefer.site.builder.cache import cached
from fildefer.site.runtime.calls import LATER_MODULES

_DRIVER = Path(__file__).with_name("in-pyodide.mjs")
_BUNDLES = pages.FOLDER / "site" / "bundles.js"
_PYODIDE_PARTS = {"loader": "pyodide.mjs", "glue": "pyodide.asm.mjs", "wasm": "pyodide.asm.wasm"}
_SCRIPTS = (_DRIVER, _BUNDLES, Path(__file__))
_RUNTIME = "fildefer/site/runtime"


def compile_libraries() -> Path:
    """A folder with the interpreter, NumPy's bundle and the other libraries' bytecode."""
    pyodide = downloads.pyodide()

    def make(folder: Path) -> None:
        files, _ = _compile("compile", libraries.library_files(), {})
        numpy = {name: files.pop(name) for name in list(files) if name.startswith("numpy/")}
        _write_zip(folder / "others.zip", files)
        (folder / "numpy").write_bytes(_compress(_bundle(numpy)))
        for part, name in _PYODIDE_PARTS.items():
            (folder / part).write_bytes(_compress((pyodide / name).read_bytes()))

    inputs = [pyodide.name, downloads.numpy_wheel().name, *map(version, libraries.PACKAGES)]
    return cached("libraries", [*inputs, *libraries.left_out(), Path(libraries.__file__), *_SCRIPTS], make)


def build_parts(compiled: Path, kernels: Path) -> dict[str, bytes]:
    """What `pages/site/worker.js` needs, by name, from `compile_libraries` and `compile_kernels`."""
    own = sources.shipped_files()
    own |= {f"{_RUNTIME}/{path.name}": path.read_bytes() for path in sorted(kernels.iterdir())}

    def make(folder: Path) -> None:
        others = _read_zip(compiled / "others.zip")
        inputs = {"library": _bundle(others), "numpy": gzip.decompress((compiled / "numpy").read_bytes())}
        modules = [*sources.game_modules(), *libraries.PACKAGES]
        files, written = _compile("rehearse", own, inputs, modules=modules)
        for name, part in _split(others | files, set(written["first"].decode().split())).items():
            (folder / name).write_bytes(_compress(_bundle(part)))

    made = cached("parts", [compiled.name, *own, *own.values()], make)
    paths = [*(compiled / part for part in _PYODIDE_PARTS), compiled / "numpy", *sorted(made.iterdir())]
    return {path.name: path.read_bytes() for path in paths}


def _split(files: Mapping[str, bytes], first_modules: set[str]) -> dict[str, dict[str, bytes]]:
    """Our files and the libraries', each in two: what a first turn needs, and the rest.

    Data goes with its package, unless only kernels read it.
    """
    parts: dict[str, dict[str, bytes]] = {"games": {}, "library": {}, "more-games": {}, "more-library": {}}
    later: dict[str, list[str]] = {"more-games": [], "more-library": []}
    for name, content in files.items():
        path = PurePosixPath(name)
        part = "games" if path.parts[0] == "fildefer" else "library"
        if path.suffix == ".pyc":
            module = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
            if module not in first_modules:
                later[part := f"more-{part}"].append(module)
        elif path.parts[0] not in first_modules or "kernels" in name:
            part = f"more-{part}"
        parts[part][name] = content
    parts["games"][f"{_RUNTIME}/{LATER_MODULES.name}"] = json.dumps(later).encode()
    return parts


def _compile(
    task: str, files: Mapping[str, bytes], inputs: Mapping[str, bytes], **settings: Any
) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The same files with bytecode in place of sources, and all that the task wrote."""
    code = [name for name in files if name.endswith(".py")]
    written = _in_pyodide(task, {"sources": _bundle(files), **inputs}, paths=code, **settings)
    kept = {name: content for name, content in files.items() if not name.endswith(".py")}
    return kept | {f"{name}c": written[str(number)] for number, name in enumerate(code)}, written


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


def _compress(content: bytes) -> bytes:
    """Not every host compresses what it sends. libdeflate makes a smaller file than zlib does."""
    import deflate

    def make(folder: Path) -> None:
        (folder / "part").write_bytes(deflate.gzip_compress(content, 12))

    return (cached("compressed", [content, version("deflate")], make) / "part").read_bytes()


def _write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def _read_zip(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
