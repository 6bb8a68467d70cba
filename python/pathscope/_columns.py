"""Events as columns, for NumPy and for Arrow."""

from __future__ import annotations

import builtins
import functools
import inspect
import weakref
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import Error, kind_of, suggestion
from ._events import Event, Path

if TYPE_CHECKING:
    import pyarrow

Flags = NDArray[np.bool_]
Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Flagged = tuple[int, list[int], str, int | None]
"""A detector's index, its rows, its message and the index of the object that it blames."""


class Vocabulary:
    """The names that a column can hold. If it is closed, any other name is a mistake."""

    def __init__(self, kind: str, names: list[str], is_closed: bool) -> None:
        self.kind, self.names, self.is_closed = kind, names, is_closed
        self.codes = {name: code for code, name in enumerate(names)}

    def code(self, name: object) -> int:
        if name is None:
            return -1
        if not isinstance(name, str):
            raise TypeError(f"this column holds names, so it has no {kind_of(name)}")
        if self.is_closed and name not in self.codes:
            raise Error(f"{name!r} is none of the {self.kind}{suggestion(name, self.names)}")
        return self.codes.get(name, len(self.names))

    @functools.cached_property
    def array(self) -> NDArray[np.object_]:
        """The code -1 picks its last item."""
        return np.array([*self.names, None], dtype=object)


class Names:
    """A column of names, kept as integers so that `==`, `!=` and `isin` are fast.

    A row with no name equals `None`. A name that the scene does not have is an error.
    """

    __module__ = "pathscope"

    codes: NDArray[np.int32]
    """For each row, an index into `names`, or -1."""

    def __init__(self, codes: NDArray[np.int32], vocabulary: Vocabulary) -> None:
        self.codes, self._vocabulary = codes, vocabulary

    @property
    def names(self) -> list[str]:
        return self._vocabulary.names

    def __eq__(self, other: object) -> Flags:  # type: ignore[override]
        if not isinstance(other, Names):
            return np.asarray(self.codes == self._vocabulary.code(other))
        if other._vocabulary is self._vocabulary:
            return np.asarray(self.codes == other.codes)
        return np.asarray(np.asarray(self) == np.asarray(other))

    def __ne__(self, other: object) -> Flags:  # type: ignore[override]
        return ~(self == other)

    def isin(self, names: Iterable[str | None]) -> Flags:
        names = [names] if isinstance(names, str) else names
        return np.isin(self.codes, [self._vocabulary.code(name) for name in names])

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Any) -> Any:
        """The name of one row, or the column of several."""
        codes = self.codes[rows]
        return Names(codes, self._vocabulary) if codes.ndim else self._vocabulary.array[codes]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        """A row with no name is an empty string, since NumPy cannot sort `None`."""
        return np.asarray(np.where(self.codes < 0, "", self._vocabulary.array[self.codes]), dtype)

    def __repr__(self) -> str:
        return f"Names({np.asarray(self)})"


class Batch:
    """The events of some thousand whole paths, one a row, in the columns of a Parquet recording.

    A column is gathered when it is first used. Where a row lacks a field, the cell is NaN, -1,
    `False` or `None`, and `known` tells so. Vectors and colours have the shape (rows, 3).
    """

    __module__ = "pathscope"

    event: Names
    x: Integers
    y: Integers
    sample: Integers
    depth: Integers
    step: Integers
    """The event's index in its path."""
    path: Integers
    """The path's index in this batch, as `numpy.bincount` takes it."""
    object: Names
    primitive: Integers
    front_face: Flags
    medium: Names
    end_medium: Names
    vacuum: Flags
    light: Names
    blocker: Names
    arrived: Flags
    reason: Names
    via: Names
    lobe: Names
    refracted: Flags
    origin: Floats
    position: Floats
    direction: Floats
    normal: Floats
    shading_normal: Floats
    uv: Floats
    t: Floats
    distance: Floats
    limit: Floats
    throughput: Floats
    transmittance: Floats
    albedo: Floats
    weight: Floats
    radiance: Floats
    pdf: Floats
    evaluated_pdf: Floats
    light_pdf: Floats
    scatter_pdf: Floats
    mis_weight: Floats
    other_mis_weight: Floats
    eta: Floats
    survival: Floats
    random: Floats

    columns: list[str] = _native.Batch.column_names()
    """The names of all columns."""

    def __init__(self, native: _native.Batch, earlier: Batch | None = None) -> None:
        self._native = native
        self._gathered: dict[str, tuple[Any, Flags]] = {}
        # A large scene has more names than a batch has paths, so they are read once.
        self._name_count: int = native.name_count()
        has_same = earlier is not None and earlier._name_count == self._name_count
        self._lists: dict[str, Vocabulary] = earlier._lists if earlier and has_same else {}
        self._flagged: list[Flagged] = []
        self._detector: int | None = None

    def __len__(self) -> int:
        return len(self._native)

    def __getitem__(self, name: str) -> Any:
        return self._gather(name)[0]

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name not in self.columns:
                raise AttributeError(f"there is no column {name!r}{suggestion(name, self.columns)}")
            return self[name]

    def known(self, name: str) -> Flags:
        """The rows that have this field. It tells a NaN of the renderer's from a missing value."""
        return self._gather(name)[1]

    def paths(self) -> Iterator[Path]:
        """The same events, path by path."""
        for index in range(self._native.path_count()):
            yield Path(self, *self._native.path(index, Event))

    def flag(
        self, rows: ArrayLike, message: str, *, cause: str | None = None, blame: str | None = None
    ) -> None:
        """In a detector, says what is wrong in these rows, which are a mask or indices.

        It blames each event's own object, or the one that is named.
        """
        # numpy.where gives its indices in a tuple.
        chosen = np.asarray(rows[0] if isinstance(rows, tuple) and len(rows) == 1 else rows)
        if chosen.dtype.kind == "b":
            if chosen.shape != (len(self),):
                hint = "; for a vector, add .any(axis=1)" if chosen.ndim == 2 else ""
                raise Error(
                    f"the mask must have the shape {(len(self),)}, not {chosen.shape}{hint}"
                )
            chosen = np.flatnonzero(chosen)
        elif chosen.size and (chosen.dtype.kind not in "iu" or chosen.ndim > 1):
            raise TypeError(f"rows must be a mask or indices, not {chosen.dtype} of {chosen.shape}")
        elif chosen.size == len(self) > 2 and 0 <= chosen.min() <= chosen.max() <= 1:
            raise TypeError("a mask of 0 and 1 would be read as indices; add .astype(bool)")
        elif chosen.size and not 0 <= chosen.min() <= chosen.max() < len(self):
            raise IndexError(f"rows must be from 0 to {len(self) - 1}")
        self._flag(chosen.ravel().tolist(), message, cause, blame)

    def to_arrow(self, columns: Iterable[str] | None = None) -> pyarrow.RecordBatch:
        """These columns, or all, with nulls where a field is missing. It needs `pyarrow`."""
        import pyarrow

        def convert(name: str) -> Any:
            cells, known = self._gather(name)
            if isinstance(cells, Names):
                names = pyarrow.array(cells.names, pyarrow.string())
                return pyarrow.DictionaryArray.from_arrays(cells.codes, names, mask=~known)
            if cells.ndim == 1:
                return pyarrow.array(cells, mask=~known)
            values, missing = pyarrow.array(cells.ravel()), pyarrow.array(~known)
            return pyarrow.FixedSizeListArray.from_arrays(values, cells.shape[1], mask=missing)

        names = self.columns if columns is None else list(columns)
        return pyarrow.record_batch({name: convert(name) for name in names})

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any:
        return self.to_arrow().__arrow_c_stream__(requested_schema)

    def __repr__(self) -> str:
        return f"<Batch of {len(self)} events in {self._native.path_count()} paths>"

    def _gather(self, name: str) -> tuple[Any, Flags]:
        if name not in self.columns:
            raise KeyError(f"there is no column {name!r}{suggestion(str(name), self.columns)}")
        if name not in self._gathered:
            *arrays, names = self._native.column(name)
            cells, known = map(np.asarray, arrays)
            # All detectors see the same arrays.
            cells.flags.writeable = known.flags.writeable = False
            if isinstance(names, list):
                self._gathered[name] = Names(cells, Vocabulary(f"{name}s", names, True)), known
            else:
                self._gathered[name] = (Names(cells, self._list(names)) if names else cells), known
        return self._gathered[name]

    def _list(self, kind: str) -> Vocabulary:
        if kind not in self._lists:
            names, is_closed = self._native.names(kind), self._native.has_all_names()
            self._lists[kind] = Vocabulary(kind, names, is_closed)
        return self._lists[kind]

    def _flag(
        self, rows: list[int], message: builtins.object, cause: str | None, blame: str | None
    ) -> None:
        if self._detector is None:
            raise RuntimeError("only a detector can flag, and only the events that it is shown")
        if not isinstance(message, str):
            raise TypeError(f"the message must be a string, not {kind_of(message)}")
        if not rows:
            return
        objects = self._list("objects")
        if blame is not None and blame not in objects.codes:
            raise Error(f"there is no object {blame!r} to blame{suggestion(blame, objects.names)}")
        text = message if cause is None else f"{message} Likely cause: {cause}"
        self._flagged.append((self._detector, rows, text, objects.codes[blame] if blame else None))


class Batches(Iterator[Batch]):
    """The batches of one run, which traces only a few ahead. Leaving the loop ends it."""

    __module__ = "pathscope"

    def __init__(self, start: Callable[[], Generator[Batch, None, None]]) -> None:
        self._start, self._batches = start, start()
        self._runs = weakref.WeakSet([self._batches])

    def __iter__(self) -> Self:
        if inspect.getgeneratorstate(self._batches) == inspect.GEN_CLOSED:
            raise RuntimeError("these batches have been read; call batches() again")
        return self

    def __next__(self) -> Batch:
        return next(self._batches)

    def close(self) -> None:
        for run in list(self._runs):
            run.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def to_arrow(self, columns: Iterable[str] | None = None) -> pyarrow.RecordBatchReader:
        """A stream of these columns, or of all, for polars and DuckDB.

        Each stream starts from the first batch, and can be read once.
        """
        import pyarrow

        names = None if columns is None else list(columns)
        schema = Batch(_native.Batch()).to_arrow(names).schema
        self._runs.add(run := self._start())
        return pyarrow.RecordBatchReader.from_batches(schema, (it.to_arrow(names) for it in run))

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any:
        return self.to_arrow().__arrow_c_stream__(requested_schema)
