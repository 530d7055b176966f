"""The containers that many boards come in, and answers in containers of the same kind.

NumPy, pandas and pyarrow are no dependencies: each is used only on values of its own.
"""

import math
import sys
from collections.abc import Callable, Iterable, Mapping, Sized
from dataclasses import dataclass
from typing import Any

from ._replies import InputError

SIZES = range(4, 26)


@dataclass
class Taken:
    """Many boards, ready for the native half."""

    rows: "list[Any] | tuple[Any, int]"
    """An object for each; or a flat array of a plain type of number, and the boards' size."""
    count: int
    like_input: Callable[[Any], Any]
    """Puts the native half's board for each row in a container like the caller's."""
    is_array: bool
    """Whether other results are to be NumPy arrays, and not lists."""


def is_one(boards: Any) -> bool:
    """Whether this is a single board: text, an object, 81 cells, or nine rows of nine."""
    if isinstance(boards, str | bytes | Mapping):
        return True
    if (
        not isinstance(boards, Sized)
        or not isinstance(boards, Iterable)
        or len(boards) not in (9, 81)
    ):
        return False
    lengths = {len(it) if isinstance(it, Sized) else 1 for it in boards}
    if len(boards) == 81:
        return lengths == {1} and not any(isinstance(it, list | tuple | Mapping) for it in boards)
    return lengths == {9} and is_one([cell for row in boards for cell in row])


def take(boards: Any) -> Taken:
    """Sort out what the caller has."""
    numpy, pandas, arrow = (sys.modules.get(name) for name in ("numpy", "pandas", "pyarrow"))
    if pandas and isinstance(boards, pandas.Series):
        return _items(boards.tolist(), lambda items: _series(pandas, boards, items), True)
    if pandas and isinstance(boards, pandas.DataFrame):
        return _frame(pandas, boards)
    if arrow and isinstance(boards, arrow.Array | arrow.ChunkedArray):
        return _items(boards.to_pylist(), lambda items: _arrow(arrow, boards, items), bool(numpy))
    if hasattr(boards, "__array__"):
        return _array(boards)
    if isinstance(boards, str | bytes | Mapping) or not isinstance(boards, Iterable):
        detail = f"this takes a list or array of boards, not one {type(boards).__name__}"
        raise InputError("not_a_board", detail)
    return _items(list(boards), lambda items: items, False)


def _items(items: list[Any], like_input: Callable[[Any], Any], is_array: bool) -> Taken:
    return Taken(items, len(items), like_input, is_array)


def _array(boards: Any) -> Taken:
    import numpy

    # A masked cell is a blank, whatever lies under the mask.
    array = boards.filled(0) if isinstance(boards, numpy.ma.MaskedArray) else boards
    array = numpy.asarray(array)
    if array.ndim == 1 and (array.dtype.kind in "OSUT" or array.size == 0):
        return _items(array.tolist(), lambda items: _strings(numpy, array.dtype, items), True)
    size = math.isqrt(math.prod(array.shape[1:]))
    if size not in SIZES or array.shape[1:] not in ((size * size,), (size, size)):
        detail = f"the array's shape is {array.shape}; it must be (N, 81) or (N, 9, 9)"
        raise InputError("wrong_length", detail)
    if array.dtype.kind not in "biufc":
        return _items(array.tolist(), lambda items: _grids(numpy, array, items), True)

    cells = array
    if array.dtype.kind == "c":
        cells = numpy.where(array.imag == 0, array.real, numpy.nan)
    is_plain = cells.dtype.kind in "iu" or cells.dtype.char in "fd"
    plain_type = cells.dtype.newbyteorder("=") if is_plain else numpy.float64
    flat = numpy.require(cells, plain_type, ["C", "A"]).reshape(-1)

    def like_input(out: Any) -> Any:
        cells = numpy.frombuffer(out, numpy.uint8) if isinstance(out, bytearray) else out
        return cells.reshape(array.shape).astype(array.dtype, copy=False)

    return Taken((flat, size), len(array), like_input, True)


def _frame(pandas: Any, frame: Any) -> Taken:
    taken = _array(frame.to_numpy())
    as_array = taken.like_input
    taken.like_input = lambda out: pandas.DataFrame(as_array(out), frame.index, frame.columns)
    return taken


def _strings(numpy: Any, dtype: Any, items: list[Any]) -> Any:
    if dtype.kind in "SUT":
        return numpy.array([item or "" for item in items], dtype=dtype.kind)
    return numpy.fromiter(items, dtype=object, count=len(items))


def _grids(numpy: Any, array: Any, items: list[Any]) -> Any:
    """For an array with an object or a string in each cell."""
    grids = numpy.zeros(array.shape, dtype=numpy.uint8)
    for index, item in enumerate(items):
        if item is not None:
            grids[index].flat = (
                [int(it, 36) for it in item.replace(".", "0")] if isinstance(item, str) else item
            )
    return grids.astype(array.dtype)


def _series(pandas: Any, series: Any, items: list[Any]) -> Any:
    is_text = series.dtype != object and pandas.api.types.is_string_dtype(series.dtype)
    dtype = series.dtype if is_text else object
    return pandas.Series(items, index=series.index, dtype=dtype, name=series.name)


def _arrow(arrow: Any, column: Any, items: list[Any]) -> Any:
    kind = column.type.value_type if arrow.types.is_dictionary(column.type) else column.type
    array = arrow.array(items, type=arrow.string() if arrow.types.is_struct(kind) else kind)
    is_chunked = isinstance(column, arrow.ChunkedArray) and isinstance(array, arrow.Array)
    return arrow.chunked_array([array]) if is_chunked else array


def column(values: list[Any], kind: type, as_array: bool) -> Any:
    """One value for each row."""
    if not as_array:
        return values
    import numpy

    return numpy.array(values, dtype=kind)
