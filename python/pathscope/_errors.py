"""What goes wrong, and what may have."""

from __future__ import annotations

import difflib
import inspect
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._records import Result


class Error(ValueError):
    """Bad input, or an output that cannot be written: what gives the command exit status 2."""

    __module__ = "pathscope"

    file: str | None = None
    """The scene's file that is at fault, if one is."""
    line: int | None = None
    """The line in it, from 1."""
    result: Result | None = None
    """What was found before it failed, as in the intact part of a recording."""


class InputWarning(UserWarning):
    """The result may not be what was asked for, as when a scene's feature is approximated."""

    __module__ = "pathscope"


def warn(text: str) -> None:
    """Points at the line that called this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, InputWarning, stacklevel=level)


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about a word that is not known."""
    nearest = difflib.get_close_matches(word, list(known), n=1)
    return f"; did you mean {nearest[0]!r}?" if nearest else ""


def kind_of(value: object) -> str:
    return "None" if value is None else type(value).__name__
