"""What pages may ask for. An operation is one function, which the server and the static site both run.

It is a coroutine that awaits nothing but its `Host`. The site runs it again whenever it lacks a stored row
or a job's result, so it must have no effect of its own.
"""

import inspect
import math
import re
from collections.abc import Awaitable, Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from types import UnionType
from typing import (
    Annotated,
    Any,
    Generic,
    Literal,
    NotRequired,
    Protocol,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from fildefer.core.errors import BadInput, excerpt
from fildefer.core.files import MAX_NESTING
from fildefer.core.slices import Sliced

T = TypeVar("T")
Function = TypeVar("Function", bound=Callable[..., Awaitable[Any]])

_MISMATCHES = {
    str: "request_field_not_text",
    int: "request_field_not_integer",
    bool: "request_field_not_boolean",
    list: "request_field_not_list",
    dict: "request_field_not_object",
}
_SURROGATE = re.compile("[\ud800-\udfff]")
_WHOLE_NUMBER = re.compile("-?[0-9]{1,18}")


@dataclass(frozen=True)
class Most:
    """In an annotation, the greatest value of a number, or length of a text or a list."""

    value: int


@dataclass(frozen=True)
class Least:
    """In an annotation, the lowest value of a number."""

    value: int


Short = Annotated[str, Most(200)]
Count = Annotated[int, Least(0)]


class Encoded(str, Generic[T]):
    """An answer of type `T` that is JSON already."""

    __slots__ = ()


class Host(Protocol):
    """The server or the site, as one request sees it."""

    @property
    def token(self) -> str:
        """The caller's secret, or ""."""

    @property
    def language(self) -> str: ...

    def limit(self, kind: str, count: int = 1) -> None:
        """Refuse if the caller has used up its requests of this kind. The site has no limits."""

    async def compute(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call a function that may take some milliseconds, without holding up other requests."""

    async def think(
        self, job: Callable[..., Sliced[T]], *arguments: Hashable, is_final: Callable[[T], bool] | None = None
    ) -> T:
        """Run a sliced job in a worker, once for all who ask.

        While a server's kernels compile, it takes a quick result without them if that `is_final`.
        """


@dataclass(frozen=True)
class Operation:
    """`route` reads `"POST ui/tables/{table_id}/pace"`. One that `thinks` may keep a worker for long."""

    route: str
    function: Callable[..., Awaitable[Any]]
    status: int = 200
    limit: str | None = None
    thinks: bool = False

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Matches a request's method and path, and names the path's variable parts."""
        return re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", self.route))

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """The annotation of each parameter after the host."""
        hints = get_type_hints(self.function, include_extras=True)
        return {name: hints[name] for name in list(inspect.signature(self.function).parameters)[1:]}

    @cached_property
    def required(self) -> frozenset[str]:
        declared = inspect.signature(self.function).parameters
        return frozenset(
            name for name in self.parameters if declared[name].default is inspect.Parameter.empty
        )

    @property
    def takes_file(self) -> bool:
        return "file" in self.parameters

    async def call(self, host: Host, address: Mapping[str, str], body: object) -> Any:
        """Check the arguments and run. `address` has those of the path and query. `body` may be a file."""
        if self.takes_file:
            body = {"file": body}
        elif body is not None and not isinstance(body, dict):
            raise BadInput("request_not_json")
        check_nesting(body)
        kinds = self.parameters
        given = (body or {}) | {name: _parse(address[name], kinds[name]) for name in kinds if name in address}
        _check_fields(given, kinds, self.required, "")
        if self.limit:
            host.limit(self.limit)
        return await self.function(host, **given)


class Operations:
    """The operations of one module. It is the decorator that adds one."""

    def __init__(self) -> None:
        self._added: list[Operation] = []

    def __call__(
        self, route: str, status: int = 200, limit: str | None = None, thinks: bool = False
    ) -> Callable[[Function], Function]:
        def add(function: Function) -> Function:
            self._added.append(Operation(route, function, status, limit, thinks))
            return function

        return add

    def __iter__(self) -> Iterator[Operation]:
        return iter(self._added)


def check_nesting(data: object) -> None:
    """Refuse parsed JSON that is too deep to be handled safely."""
    level = [data]
    for _ in range(MAX_NESTING + 1):
        nests = [each for each in level if isinstance(each, dict | list)]
        if not nests:
            return
        level = [value for nest in nests for value in (nest.values() if isinstance(nest, dict) else nest)]
    raise BadInput("too_deep", limit=MAX_NESTING)


def _parse(text: str, kind: Any) -> object:
    """A value in an address. Text that does not read as its type stays text, and is then refused."""
    while get_origin(kind) in (Annotated, Union, UnionType):
        kind = get_args(kind)[0]
    if kind is int and _WHOLE_NUMBER.fullmatch(text):
        return int(text)
    return {"true": True, "false": False}.get(text, text) if kind is bool else text


def _check_fields(
    given: Mapping[str, Any], kinds: Mapping[str, Any], required: frozenset[str], at: str
) -> None:
    for name, value in given.items():
        if name not in kinds:
            raise BadInput("request_field_unknown", field=excerpt(at + name))
        _check(value, kinds[name], at + name)
    if missing := required - given.keys():
        raise BadInput("request_field_missing", field=at + min(missing))


@cache
def _fields_of(typed_dict: Any) -> dict[str, Any]:
    hints = get_type_hints(typed_dict, include_extras=True)
    return {
        name: get_args(kind)[0] if get_origin(kind) is NotRequired else kind for name, kind in hints.items()
    }


def _check(value: Any, kind: Any, field: str) -> None:
    """Refuse a value that is not of this type. pydantic would do, but a browser would have to download it."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        fitting = (each for each in inner if type(value) in _plain_types(each))
        return _check(value, next(fitting, inner[0]), field)
    if kind is not Any and type(value) not in _plain_types(kind):
        raise BadInput(_MISMATCHES.get(_plain_types(kind)[0], "request_field_invalid"), field=field)
    if origin is Annotated:
        is_number = isinstance(value, int | float)
        if any(
            isinstance(bound, Most) and (value if is_number else len(value)) > bound.value for bound in inner
        ):
            raise BadInput("request_field_invalid" if is_number else "request_field_too_long", field=field)
        if any(isinstance(bound, Least) and value < bound.value for bound in inner):
            raise BadInput("request_field_invalid", field=field)
        _check(value, inner[0], field)
    elif is_typeddict(kind):
        _check_fields(value, _fields_of(kind), kind.__required_keys__, f"{field}.")
    elif origin is list:
        for number, item in enumerate(value):
            _check(item, inner[0], f"{field}.{number}")
    elif origin is dict:
        for name, item in value.items():
            _check(item, inner[1], f"{field}.{excerpt(name)}")
    elif kind is str and _SURROGATE.search(value):
        raise BadInput("request_field_not_text", field=field)
    elif (origin is Literal and value not in inner) or (type(value) is float and not math.isfinite(value)):
        raise BadInput("request_field_invalid", field=field)
    return None


def _plain_types(kind: Any) -> tuple[type, ...]:
    """The types of parsed JSON that a value of this type may have."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Literal:
        return tuple(map(type, inner))
    if origin in (Union, UnionType):
        return tuple(plain for each in inner for plain in _plain_types(each))
    if origin is Annotated:
        return _plain_types(inner[0])
    if kind is float:
        return float, int
    return (dict if is_typeddict(kind) else origin or kind,)
