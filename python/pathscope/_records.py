"""A command's JSON as objects. The annotations in `results` say which class each part gets."""

import copy
import functools
import html
import reprlib
import typing
from typing import Any

from ._arrays import Scratch
from ._events import Event

_VIEW_HEIGHT = 720


class Record:
    """A JSON object whose keys are attributes. NaN and the infinities are floats."""

    def __init__(self, fields: dict[str, Any]) -> None:
        kind: type = type(self)
        self._json, hints = fields, _hints(kind)
        vars(self).update({key: _convert(it, hints.get(key, ())) for key, it in fields.items()})

    def to_dict(self) -> dict[str, Any]:
        """Exactly what the command prints with `--json`."""
        return copy.deepcopy(self._json)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._json == other._json

    def __repr__(self) -> str:
        fields = (f"{key}={_BRIEF.repr(getattr(self, key))}" for key in self._json)
        return f"{type(self).__name__}({', '.join(fields)})"


class Result(Record):
    """What a command gives. `str` of it is the command's text, and `bool` of it is `passed`."""

    passed: bool
    """Whether the command would exit with 0."""
    notes: list[str]
    """What the command would print after `note:`."""
    _text = ""
    _page: str | None = None
    _folders: tuple[Scratch, ...] = ()
    """Those that its replay commands name, which so last as long as it does."""

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self._text.rstrip("\n")

    def _repr_html_(self) -> str | None:
        text = f"<pre>{html.escape(str(self))}</pre>"
        if self._page is None:
            return text
        style = f"width: 100%; height: {_VIEW_HEIGHT}px; border: 0"
        page = html.escape(self._page)
        return f'{text}<iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'


_BRIEF = reprlib.Repr()
_BRIEF.maxstring, _BRIEF.maxother, _BRIEF.maxlist = 200, 400, 4


@functools.cache
def _hints(record: type) -> dict[str, tuple[Any, ...]]:
    """For each key, the types that its annotation is made of."""

    def leaves(hint: object) -> tuple[Any, ...]:
        return sum(map(leaves, typing.get_args(hint)), ()) or (hint,)

    return {key: leaves(hint) for key, hint in typing.get_type_hints(record).items()}


def _convert(value: Any, kinds: tuple[Any, ...]) -> Any:
    if isinstance(value, list):
        return [_convert(item, kinds) for item in value]
    if isinstance(value, dict):
        if Event in kinds:
            return Event._from_json(value)
        records = (it for it in kinds if isinstance(it, type) and issubclass(it, Record))
        return next(records, Record)(value)
    return float(value) if isinstance(value, str) and float in kinds else value
