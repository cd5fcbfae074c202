"""Calls the kernels that the site's builder compiled to WebAssembly: the third back end of `jit.kernel`.

A call packs its arguments into 8-byte slots, in the order in which Numba flattens them. A wrong pointer
would crash the interpreter, so every argument is checked against the compiled signature.
"""

import ctypes
import functools
import json
import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

SLOT_BYTES = 8

# The status codes with which a function compiled by Numba returns a value, or None.
_RETURNED = (0, -2)
_STRUCT_CODES = {
    **{"int8": "b", "int16": "h", "int32": "i", "int64": "q", "float32": "f", "float64": "d"},
    **{"uint8": "B", "uint16": "H", "uint32": "I", "uint64": "Q", "bool": "?"},
}

_Copies = list[tuple[Any, Any]]
"""Arrays that a kernel cannot take as they are, each with the copy that it gets instead."""
_Packer = Callable[[Any, _Copies], bytes]


def kernel_name(function: Any) -> str:
    """The name under which a kernel's signatures are listed."""
    return f"{function.__module__}.{function.__name__}"


class Library:
    """The compiled kernels in a folder."""

    def __init__(self, folder: Path) -> None:
        self._code = ctypes.CDLL(str(folder / "kernels.wasm"))
        self._signatures = json.loads((folder / "kernels.json").read_bytes())

    def find(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The compiled form of a kernel. One that only other kernels call is left as it is."""
        name = kernel_name(function)
        if name not in self._signatures:
            return function
        overloads = [_Overload(self._code, **signature) for signature in self._signatures[name]]
        parameters = function.__code__.co_varnames[: function.__code__.co_argcount]

        @functools.wraps(function)
        def call(*arguments: Any, **named: Any) -> Any:
            if named:
                arguments += tuple(named[parameter] for parameter in parameters[len(arguments) :])
            faults = []
            for overload in overloads:
                copies: _Copies = []
                try:
                    slots = overload.pack(arguments, copies)
                except (TypeError, ValueError, struct.error) as fault:
                    faults.append(str(fault))
                else:
                    return overload.run(slots, copies)
            raise TypeError(f"{name} was not compiled for these arguments: {'; '.join(faults)}")

        return call


class _Overload:
    """A kernel compiled for one signature."""

    def __init__(self, code: ctypes.CDLL, symbol: str, arguments: list[Any], result: Any) -> None:
        self._symbol = symbol
        self._function = code[symbol]
        self._packers = [_remembering(_packer(kind)) for kind in arguments]
        self._is_tuple = isinstance(result, list)
        parts = result if self._is_tuple else [result] if result else []
        self._result_format = struct.Struct("".join(_STRUCT_CODES[part] for part in parts))
        self._result = ctypes.create_string_buffer(SLOT_BYTES * (len(parts) + 1))

    def pack(self, arguments: tuple[Any, ...], copies: _Copies) -> bytes:
        return b"".join([pack(value, copies) for pack, value in zip(self._packers, arguments, strict=True)])

    def run(self, slots: bytes, copies: _Copies) -> Any:
        if self._function(slots, self._result) not in _RETURNED:
            raise RuntimeError(f"The kernel {self._symbol} raised an exception.")
        for original, copy in copies:
            if original.flags.writeable:
                original[...] = copy
        values = self._result_format.unpack_from(self._result)
        return values if self._is_tuple else values[0] if values else None


def _packer(kind: Any) -> _Packer:
    if isinstance(kind, list):
        packers = [_remembering(_packer(part)) for part in kind]
        return lambda parts, copies: b"".join(
            [pack(part, copies) for pack, part in zip(packers, parts, strict=True)]
        )
    if isinstance(kind, dict):
        return _array_packer(np.dtype(kind["dtype"]), kind["ndim"])
    code = _STRUCT_CODES[kind]
    slot = struct.Struct(f"<{code}{SLOT_BYTES - struct.calcsize('<' + code)}x")
    return lambda number, _: slot.pack(number)


def _array_packer(dtype: np.dtype[Any], ndim: int) -> _Packer:
    # Two pointers that only Numba's allocator uses; the size, item size and address; the shape and strides.
    slots = struct.Struct(f"<{2 * SLOT_BYTES}x{3 + 2 * ndim}q")

    def pack(array: Any, copies: _Copies) -> bytes:
        if not isinstance(array, np.ndarray) or array.ndim != ndim:
            raise TypeError(f"expected an array of {ndim} dimensions")
        if array.dtype != dtype or not array.flags.c_contiguous:
            # NumPy's default integer has 32 bits in Pyodide, and 64 where the kernel was compiled.
            copies.append((array, array.astype(dtype, order="C", casting="safe")))
            array = copies[-1][1]
        address = array.__array_interface__["data"][0]
        return slots.pack(array.size, array.itemsize, address, *array.shape, *array.strides)

    return pack


def _remembering(pack: _Packer) -> _Packer:
    """Skips the packing when given the same object as last time, as most of a search's arguments are."""
    last: tuple[Any, bytes] = (object(), b"")

    def pack_unless_same(value: Any, copies: _Copies) -> bytes:
        nonlocal last
        if value is last[0]:
            return last[1]
        copied = len(copies)
        slots = pack(value, copies)
        if len(copies) == copied:
            last = (value, slots)
        return slots

    return pack_unless_same
