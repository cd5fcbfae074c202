"""Compiles the kernels to one WebAssembly object. A process of its own, since Numba reads its settings once.

    python -P compile_kernels.py FOLDER MODULE...

An *entry* is a kernel that plain Python names in one of the modules. Numba compiles each as the games warm
up, which gives its signatures and its LLVM code. That code is then given a new target and optimised.
`fildefer.site.runtime.kernels` calls the result.
"""

import ast
import importlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from llvmlite import binding as llvm
from numba import types
from numba.core.dispatcher import Dispatcher

from fildefer.registry import GAMES
from fildefer.site.runtime.kernels import SLOT_BYTES, kernel_name

_TRIPLE = "wasm32-unknown-emscripten"
# Every browser that runs Pyodide has these. Nothing newer may be used, whatever LLVM's default becomes.
_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals"


def main(folder: Path, module_names: list[str]) -> None:
    """Write kernels.o, and kernels.json with each entry's signatures."""
    kernels = {kernel for name in module_names for kernel in entries(importlib.import_module(name))}
    for game in GAMES.values():
        game.warm_up()
    machine = _target_machine()
    program = _parse("", machine)
    signatures: dict[str, list[dict[str, Any]]] = {}
    for kernel in sorted(kernels, key=kernel_name):
        name = kernel_name(kernel)
        signatures[name] = []
        for number, compiled in enumerate(overloads(kernel)):
            symbol = f"{name}.{number}".replace(".", "_")
            code = _parse(compiled.library.get_llvm_str(), machine)
            code.link_in(_parse(_wrapper(symbol, code.get_function(compiled.fndesc.mangled_name)), machine))
            program.link_in(_exporting_only(symbol, code))
            arguments = [_describe(kind, name) for kind in compiled.signature.args]
            result = _describe(compiled.signature.return_type, name)
            signatures[name].append({"symbol": symbol, "arguments": arguments, "result": result})
    _optimise(program, machine)
    if any(value.name.startswith("numba.dynamic.globals") for value in program.global_variables):
        sys.exit(
            "A kernel holds an address in this process, as of a large global array. Pass it an argument."
        )
    (folder / "kernels.o").write_bytes(machine.emit_object(program))
    (folder / "kernels.json").write_text(json.dumps(signatures), "utf-8")


def entries(module: ModuleType) -> Iterator[Any]:
    """The kernels that a module names outside its own kernels."""
    tree = ast.parse(Path(str(module.__file__)).read_bytes())
    names = vars(module) | dict(_imported_from_kernels(tree))

    def value(node: ast.AST) -> Any:
        if isinstance(node, ast.Attribute) and isinstance(owner := value(node.value), ModuleType):
            return vars(owner).get(node.attr)
        return names.get(node.id) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) else None

    for statement in tree.body:
        is_kernel = isinstance(statement, ast.FunctionDef) and isinstance(names[statement.name], Dispatcher)
        if not is_kernel:
            yield from (found for node in ast.walk(statement) if isinstance(found := value(node), Dispatcher))


def _imported_from_kernels(tree: ast.Module) -> Iterator[tuple[str, Any]]:
    """Names imported inside a function are not among the module's own."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and "kernels" in (node.module or "").split("."):
            source = __import__(str(node.module), fromlist=[alias.name for alias in node.names])
            yield from ((alias.asname or alias.name, getattr(source, alias.name)) for alias in node.names)


def overloads(kernel: Any) -> list[Any]:
    """The kernel's compiled forms, those with the widest integers first: a call takes the first that fits."""
    if not kernel.signatures:
        sys.exit(f"Python calls the kernel {kernel_name(kernel)}, but no game's warm_up() runs it.")
    # A call from another kernel may have had a constant compiled in.
    general = {tuple(map(types.unliteral, signature)) for signature in kernel.signatures}
    for signature in general:
        kernel.compile(signature)
    return [kernel.overloads[signature] for signature in sorted(general, key=str, reverse=True)]


def _describe(kind: Any, name: str) -> Any:
    """A Numba type as `runtime.kernels` reads it."""
    kind = types.unliteral(kind)
    if kind == types.none:
        return None
    if isinstance(kind, types.BaseTuple):
        return [_describe(part, name) for part in kind]
    if isinstance(kind, types.Array) and kind.layout != "F":
        return {"dtype": _describe(kind.dtype, name), "ndim": kind.ndim}
    if isinstance(kind, types.Integer | types.Float | types.Boolean):
        return str(kind)
    sys.exit(f"The kernel {name} takes or returns a {kind}. Only numbers, arrays and tuples can be passed.")


def _wrapper(symbol: str, function: Any) -> str:
    """`symbol(slots, result)`, which reads one argument from each slot: ctypes is slow with many arguments.

    Numba's own function takes a pointer for the result, a pointer for an exception, then the arguments.
    """
    kinds = [str(argument.type) for argument in function.arguments][2:]
    loads = "".join(
        f"%at{slot} = getelementptr i8, ptr %slots, i32 {slot * SLOT_BYTES}\n"
        f"%value{slot} = load {kind}, ptr %at{slot}, align 1\n"
        for slot, kind in enumerate(kinds)
    )
    values = "".join(f", {kind} %value{slot}" for slot, kind in enumerate(kinds))
    return f"""
        declare i32 @"{function.name}"({", ".join(["ptr", "ptr", *kinds])})
        define i32 @{symbol}(ptr %slots, ptr %result) {{
            %exception = alloca ptr
            {loads}
            %status = call i32 @"{function.name}"(ptr %result, ptr %exception{values})
            ret i32 %status
        }}"""


def _target_machine() -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(_TRIPLE)
    return target.create_target_machine(
        cpu="mvp", features=_FEATURES, opt=3, reloc="pic", codemodel="default"
    )


def _parse(code: str, machine: Any) -> Any:
    module = llvm.parse_assembly(code)
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    return module


def _exporting_only(symbol: str, module: Any) -> Any:
    """The optimiser then drops what `symbol` does not reach, such as Numba's wrappers for CPython."""
    for value in [*module.functions, *module.global_variables]:
        if not value.is_declaration and value.name != symbol:
            value.linkage = "internal"
    return module


def _optimise(module: Any, machine: Any) -> None:
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = True
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    module.verify()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
