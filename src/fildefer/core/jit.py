"""The `kernel` decorator: cached native code with Numba, plain Python without it."""

from collections.abc import Callable
from typing import Any, TypeVar, cast, overload

try:
    import numba
except ImportError:
    COMPILED = False
else:
    COMPILED = not numba.config.DISABLE_JIT

F = TypeVar("F", bound=Callable[..., Any])

_prebuilt: Callable[[Any], Any] | None = None


def use_prebuilt(find: Callable[[Any], Any]) -> None:
    """Take kernels from `find(function)` in place of Numba. Call it before importing any kernel."""
    global COMPILED, _prebuilt
    COMPILED, _prebuilt = True, find


@overload
def kernel(function: F, /) -> F: ...
@overload
def kernel(**options: Any) -> Callable[[F], F]: ...
def kernel(function: F | None = None, /, **options: Any) -> F | Callable[[F], F]:
    """Compile a function on first call. `options` go to `numba.njit`."""
    if function is None:
        return lambda function: _compile(function, options)
    return _compile(function, options)


def _compile(function: F, options: dict[str, Any]) -> F:
    if _prebuilt is not None:
        return cast(F, _prebuilt(function))
    if not COMPILED:
        return function
    from fildefer.core import kernel_cache  # Needs Numba.

    dispatcher = numba.njit(nogil=True, no_cfunc_wrapper=True, **options)(function)
    kernel_cache.attach(dispatcher)
    return cast(F, dispatcher)


# No kernel allocates, so none needs reference counts. Leaving out checks and wrappers shortens compiling.
entry = kernel(_nrt=False, error_model="numpy")
"""For a kernel that Python may call."""
inner = kernel(_nrt=False, error_model="numpy", no_cpython_wrapper=True)
"""For one that only kernels call. A call from Python would crash."""
inlined = kernel(_nrt=False, error_model="numpy", inline="always")
"""For a short one above a deep tree of calls, all of which would otherwise be optimised again for it."""
