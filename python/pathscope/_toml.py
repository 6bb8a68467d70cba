"""Python's values as TOML."""

import json
import numbers
import os
import re
from collections.abc import Mapping

import numpy as np

from ._errors import kind_of


def key(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a key must be a string, not {name!r}")
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else value(name)


def value(item: object) -> str:
    """On one line."""
    match item:
        case bool() | np.bool_():
            return "true" if item else "false"
        case numbers.Integral():
            return str(int(item))
        case numbers.Real():
            return repr(float(item))
        case str() | os.PathLike():
            return json.dumps(os.fspath(item), ensure_ascii=False).replace("\x7f", "\\u007f")
        case Mapping():
            pairs = (f"{key(name)} = {value(it)}" for name, it in item.items() if it is not None)
            return "{" + ", ".join(pairs) + "}"
        case list() | tuple() | range():
            return "[" + ", ".join(map(value, item)) + "]"
        case _ if hasattr(item, "__array__"):
            return value(np.asarray(item).tolist())
    raise TypeError(f"expected numbers, text, lists or dictionaries, not {kind_of(item)}")


def definition(name: object, item: object) -> str:
    """The word of a `-D`. Text needs no quotes there, and a `$parameter` takes no brackets."""
    if not isinstance(name, str):
        raise TypeError(f"a key must be a string, not {name!r}")
    text = os.fspath(item) if isinstance(item, str | os.PathLike) else value(item)
    is_vector = not isinstance(item, str) and re.fullmatch(r'\[[^][{"]+,[^][{"]+\]', text)
    return f"{name}={text[1:-1].replace(' ', '') if is_vector else text}"
