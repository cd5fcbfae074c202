"""The kernels as a WebAssembly library that Pyodide can load."""

import tempfile
from importlib.metadata import version
from pathlib import Path

from fildefer.site.builder import sources, tools
from fildefer.site.builder.cache import cached

_COMPILER = "fildefer.site.builder.compile_kernels"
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


def compiled_kernels() -> Path:
    """A folder with kernels.wasm and kernels.json, compiled again when a game's code changes."""
    games = sources.game_modules()
    modules = [name for name in sources.shipped_modules() if name in games or _uses_kernels(name)]

    def make(folder: Path) -> None:
        # Numba keeps no LLVM code for a function that it reads from its cache.
        with tempfile.TemporaryDirectory() as empty:
            settings = _NUMBA_SETTINGS | {"NUMBA_CACHE_DIR": empty}
            arguments = ("-W", "ignore", "-m", _COMPILER, str(folder), *modules)
            tools.python(*arguments, settings=settings)
        compiled, linked = folder / "kernels.o", folder / "kernels.wasm"
        link = ("-m", "ziglang", "wasm-ld", *_LINK_FLAGS, "--strip-all")
        tools.python(*link, compiled, "-o", linked)
        compiled.unlink()

    inputs = map(sources.path_of, [*modules, _COMPILER, __name__])
    return cached("kernels", [*inputs, *map(version, ("numba", "llvmlite", "ziglang"))], make)


def _uses_kernels(module: str) -> bool:
    names = sources.names_used(module)
    is_ours = module.startswith("fildefer.site.runtime")
    return not is_ours and any(
        name == "fildefer.core.jit.kernel" or "kernels" in name.split(".") for name in names
    )
