"""Writes the pages' types from Python's, so that tsc fails when a page reads a field that is not sent.

Each public TypedDict, and each alias of a union or a Literal beside one, becomes a type of the module
"fildefer/<package>". Each operation, and each FastAPI route under /ui/, becomes an entry of `Routes`.
"""

import dataclasses
import importlib
import json
import re
import sys
import typing
from collections import abc, defaultdict
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType, NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

from fastapi import Response
from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute, iter_route_contexts
from pydantic import BaseModel

import fildefer
from fildefer.core.operations import Encoded, Operations
from fildefer.server.http import serving

OUTPUT = Path(__file__).parents[1] / "build" / "page-types.d.ts"
SOURCE = Path(fildefer.__file__).parent

_PLAIN = {Any: "any", object: "unknown", str: "string", int: "number", float: "number", bool: "boolean"}
_PLAIN |= {None: "null", NoneType: "null", bytes: "Blob", Response: "unknown"}
_LISTS = (list, set, frozenset, abc.Sequence, abc.Collection, abc.Iterable)

Fields = dict[str, tuple[Any, bool]]  # By name, the type and whether it is required.


class Declarations:
    """The named types that have been met, by package."""

    def __init__(self) -> None:
        self.packages: dict[str, dict[str, str]] = defaultdict(dict)
        self._sources: dict[tuple[str, str], object] = {}

    def spell(self, kind: Any) -> str:
        """A Python type in TypeScript, as it is once it has been through JSON."""
        origin, inner = get_origin(kind), get_args(kind)
        if origin in (typing.Annotated, typing.NotRequired, typing.Required, Encoded):
            return self.spell(inner[0])
        if origin in (typing.Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.spell, inner)))
        if origin is typing.Literal:
            return " | ".join(json.dumps(value) for value in inner)
        if origin in _LISTS or (origin is tuple and inner[-1] is ...):
            return f"Array<{self.spell(inner[0])}>"
        if origin is tuple:
            return f"[{', '.join(map(self.spell, inner))}]"
        if origin in (dict, abc.Mapping):
            return f"Record<string, {self.spell(inner[1])}>"
        if origin:
            return f"{self.spell(origin)}<{', '.join(map(self.spell, inner))}>"
        if isinstance(kind, typing.TypeVar):
            return kind.__name__
        if hasattr(kind, "_fields"):  # A NamedTuple.
            return self.spell(tuple[*get_type_hints(kind).values()])
        return _PLAIN.get(kind) or self._declare(kind)

    def spell_fields(self, fields: Fields) -> str:
        lines = (
            f'"{name}"{"" if needed else "?"}: {self.spell(kind)}' for name, (kind, needed) in fields.items()
        )
        return f"{{ {'; '.join(lines)} }}"

    def add(self, module: str, name: str, source: object, spell: abc.Callable[[], str]) -> str:
        """Declare a name in a module's package, unless that is done, and give a reference to it."""
        package = module.split(".")[1]
        if (package, name) not in self._sources:
            self._sources[package, name] = source
            self.packages[package][name] = spell()
        if self._sources[package, name] != source:
            sys.exit(f"fildefer.{package} has two types called {name}. Rename one, or make it private.")
        return f'import("fildefer/{package}").{name}'

    def _declare(self, kind: Any) -> str:
        variables = ", ".join(f"{each.__name__} = any" for each in getattr(kind, "__parameters__", ()))
        fields = _fields_of(kind)
        head = f"<{variables}>" if variables else ""
        return self.add(kind.__module__, kind.__name__, kind, lambda: f"{head} = {self.spell_fields(fields)}")


def _fields_of(kind: Any) -> Fields:
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return {name: (field.annotation, field.is_required()) for name, field in kind.model_fields.items()}
    if is_typeddict(kind):
        return {name: (each, name in kind.__required_keys__) for name, each in get_type_hints(kind).items()}
    if dataclasses.is_dataclass(kind):
        hints = get_type_hints(kind)
        return {field.name: (hints[field.name], True) for field in dataclasses.fields(kind)}
    sys.exit(f"{kind} cannot be sent to a page. Use a TypedDict, or make the one that holds it private.")


def _import_typed_modules() -> Iterator[ModuleType]:
    """Only those that may declare a view or an operation: importing the rest would load Numba."""
    for path in sorted(SOURCE.rglob("*.py")):
        if re.search(r"\bTypedDict\b|= Operations\(\)", path.read_text("utf-8")):
            parts = path.relative_to(SOURCE.parent).with_suffix("").parts
            yield importlib.import_module(".".join(parts).removesuffix(".__init__"))


def _find_fastapi_routes() -> Iterator[tuple[str, Fields, Any]]:
    for route in iter_route_contexts(
        [each for module in serving.PRIVATE_ROUTES for each in module.router.routes]
    ):
        if isinstance(route.original_route, APIRoute) and route.path.startswith("/ui/"):
            answer = get_type_hints(route.endpoint)["return"]
            for method in route.methods:
                yield (
                    f"{method} {route.path[1:]}",
                    _parameters_of(route.dependant),
                    answer,
                )


def _parameters_of(dependant: Dependant) -> Fields:
    fields: Fields = {}
    for parameter in (*dependant.path_params, *dependant.query_params, *dependant.body_params):
        kind = parameter.field_info.annotation
        is_model = isinstance(kind, type) and issubclass(kind, BaseModel)
        fields |= (
            _fields_of(kind) if is_model else {parameter.alias: (kind, parameter.field_info.is_required())}
        )
    for inner in dependant.dependencies:
        fields |= _parameters_of(inner)
    return fields


def write_types() -> str:
    """The text of the declaration file."""
    declared = Declarations()
    routes = {route: (fields, answer) for route, fields, answer in _find_fastapi_routes()}
    for module in _import_typed_modules():
        assigned = re.findall(
            r"^([A-Z][a-z]\w*) = ", Path(str(module.__file__)).read_text("utf-8"), re.MULTILINE
        )
        for name, value in vars(module).items():
            if is_typeddict(value) and value.__module__ == module.__name__ and not name.startswith("_"):
                declared.spell(value)
            elif name in assigned and get_origin(value) in (typing.Union, UnionType, typing.Literal):
                declared.add(module.__name__, name, value, lambda kind=value: f" = {declared.spell(kind)}")
            elif isinstance(value, Operations):
                for each in value:
                    fields = {name: (kind, name in each.required) for name, kind in each.parameters.items()}
                    routes[each.route] = fields, get_type_hints(each.function)["return"]
    entries = [
        f'    "{route}": {{ takes: {declared.spell_fields(fields)}; gives: {declared.spell(answer)} }};\n'
        for route, (fields, answer) in sorted(routes.items())
    ]
    modules = [f'declare module "fildefer" {{\n  export interface Routes {{\n{"".join(entries)}  }}\n}}\n']
    for package, types in sorted(declared.packages.items()):
        lines = "".join(f"  export type {name}{spelt};\n" for name, spelt in sorted(types.items()))
        modules.append(f'declare module "fildefer/{package}" {{\n{lines}}}\n')
    return "".join(modules)


if __name__ == "__main__":
    OUTPUT.parent.mkdir(exist_ok=True)
    OUTPUT.write_text(write_types(), "utf-8")
