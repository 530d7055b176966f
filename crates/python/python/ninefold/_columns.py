"""The containers that many boards come in, and answers in containers of the same kind.

NumPy, pandas and pyarrow are no dependencies: each is used only on values of its own.
"""

import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ._replies import InputError


@dataclass
class Items:
    """Boards that are one Python object each."""

    boards: list[Any]
    like_input: Callable[[list[Any]], Any]
    """Puts one board for each row in a container like the caller's."""
    numpy: Any = None
    """The module, if other results are to be its arrays and not lists."""


@dataclass
class Cells:
    """Boards that are the rows of an array of numbers."""

    flat: Any
    """Contiguous, and of a type that the native half reads."""
    like_input: Callable[[Any], Any]
    numpy: Any


def take(boards: Any) -> Items | Cells:
    """Sort out what the caller has."""
    numpy, pandas, arrow = (sys.modules.get(name) for name in ("numpy", "pandas", "pyarrow"))
    if pandas and isinstance(boards, pandas.Series):
        return Items(boards.tolist(), lambda items: _series(pandas, boards, items), numpy)
    if pandas and isinstance(boards, pandas.DataFrame):
        return _frame(pandas, boards)
    if arrow and isinstance(boards, arrow.Array | arrow.ChunkedArray):
        return Items(boards.to_pylist(), lambda items: _arrow(arrow, boards, items), numpy)
    if hasattr(boards, "__array__"):
        return _array(boards)
    if isinstance(boards, str | bytes | Mapping) or not isinstance(boards, Iterable):
        detail = f"this takes a list or array of boards, not one {type(boards).__name__}"
        raise InputError("not_a_board", detail)
    return Items(boards if type(boards) is list else list(boards), lambda items: items)


def _array(boards: Any) -> Items | Cells:
    import numpy

    # A masked cell is a blank, whatever lies under the mask.
    array = boards.filled(0) if isinstance(boards, numpy.ma.MaskedArray) else boards
    array = numpy.asarray(array)
    if array.ndim == 1 and (array.dtype.kind in "OSUT" or array.size == 0):
        return Items(array.tolist(), lambda items: _strings(numpy, array.dtype, items), numpy)
    if array.shape[1:] not in ((81,), (9, 9)):
        detail = f"the array's shape is {array.shape}; it must be (N, 81) or (N, 9, 9)"
        raise InputError("wrong_length", detail)
    if array.dtype.kind not in "biufc":
        return Items(array.tolist(), lambda items: _grids(numpy, array, items), numpy)

    cells = array
    if array.dtype.kind == "c":
        cells = numpy.where(array.imag == 0, array.real, numpy.nan)
    is_plain = cells.dtype.kind in "iu" or cells.dtype.char in "fd"
    plain_type = cells.dtype.newbyteorder("=") if is_plain else numpy.float64
    flat = numpy.require(cells, plain_type, ["C", "A"]).reshape(-1)
    return Cells(flat, lambda out: out.reshape(array.shape).astype(array.dtype, copy=False), numpy)


def _frame(pandas: Any, frame: Any) -> Items | Cells:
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
            grids[index].flat = [int(digit) for digit in item] if isinstance(item, str) else item
    return grids.astype(array.dtype)


def _series(pandas: Any, series: Any, items: list[Any]) -> Any:
    is_text = series.dtype != object and pandas.api.types.is_string_dtype(series.dtype)
    dtype = series.dtype if is_text else object
    return pandas.Series(items, index=series.index, dtype=dtype, name=series.name)


def _arrow(arrow: Any, column: Any, items: list[Any]) -> Any:
    kind = column.type.value_type if arrow.types.is_dictionary(column.type) else column.type
    array = arrow.array(items, type=kind)
    is_chunked = isinstance(column, arrow.ChunkedArray) and isinstance(array, arrow.Array)
    return arrow.chunked_array([array]) if is_chunked else array


def column(values: list[Any], kind: type, as_array: bool) -> Any:
    """One value for each row."""
    if not as_array:
        return values
    import numpy

    return numpy.array(values, dtype=kind)
