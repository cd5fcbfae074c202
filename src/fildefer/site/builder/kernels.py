"""The kernels as a WebAssembly library that Pyodide can load."""

import tempfile
from importlib.metadata import version
from pathlib import Path

from fildefer.site.builder import sources, tools
from fildefer.site.builder.cache import cached

_COMPILER = "fildefer.site.builder.compile_kernels"
_DECORATOR = "fildefer.core.jit.kernel"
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
    modules = [name for name in sources.shipped_modules() if _uses_kernels(name)]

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

    # The constants that a kernel imports are compiled in.
    imported = {used for name in modules if _DECORATOR in (some := sources.names_used(name)) for used in some}
    read = [name for name in sources.shipped_modules() if name in imported]
    inputs = map(sources.path_of, [*modules, *read, _COMPILER, __name__])
    return cached("kernels", [*inputs, *map(version, ("numba", "llvmlite", "ziglang"))], make)


def _uses_kernels(module: str) -> bool:
    names = sources.names_used(module)
    is_ours = module.startswith("fildefer.site.runtime")
    return not is_ours and any(name == _DECORATOR or "kernels" in name.split(".") for name in names)
