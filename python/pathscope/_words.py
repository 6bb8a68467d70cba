"""Keywords as the words of a command line. The native module says what flags there are."""

import datetime
import functools
import json
import numbers
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from . import _native, _toml
from ._arrays import Scratch, is_several_images
from ._detectors import Detector
from ._errors import Error, kind_of, suggestion

ALIASES = {"layers": "aov", "definitions": "define", "detectors": "detector", "outputs": "output"}
"""Further names for keywords."""
# The package gives these itself.
_HIDDEN = {"help", "json", "jsonl", "events", "offsets"}
# Between the parts of a tuple, by what `--help` calls the value. Others have commas.
_SEPARATORS = {"WxH": "x", "K/N": "/", "FIRST-LAST": "-"}


class Flag(NamedTuple):
    name: str
    help: str
    value: str | None
    """What `--help` calls its value. A switch has none."""
    needs_value: bool
    repeats: bool
    choices: list[str]


@functools.cache
def flags_of(command: str) -> dict[str, Flag]:
    """By keyword."""
    try:
        described = _native.describe(command.split())
    except ValueError as error:
        raise Error(str(error)) from None
    listed = [Flag(**it) for it in json.loads(described)]
    flags = {it.name.replace("-", "_"): it for it in listed if it.name not in _HIDDEN}
    return flags | {alias: flags[name] for alias, name in ALIASES.items() if name in flags}


def spell(command: str, options: Mapping[str, object], scratch: Scratch) -> list[str]:
    """The flags for these keywords. One that is `None` is left out."""
    flags, words = flags_of(command), list[str]()
    for keyword, value in options.items():
        if keyword not in flags:
            is_size = keyword in ("width", "height", "resolution", "shape") and "size" in flags
            hint = "; give size=(width, height)" if is_size else suggestion(keyword, flags)
            raise TypeError(f"{command} has no option {keyword!r}{hint}")
        if value is not None:
            words += _spell_flag(flags[keyword], keyword, value, scratch)
    return words


def _spell_flag(flag: Flag, keyword: str, value: object, scratch: Scratch) -> Iterator[str]:
    is_switch = flag.value is None or not flag.needs_value
    if is_switch and isinstance(value, bool | np.bool_):
        yield from [f"--{flag.name}"] * bool(value)
        return
    if flag.value is None:
        raise TypeError(f"{keyword} must be True or False, not {value!r}")
    if flag.repeats and isinstance(value, Mapping):
        texts = [_toml.definition(name, item) for name, item in value.items()]
    elif flag.repeats and flag.value == "IMAGE":
        items = value if is_several_images(value) else [value]
        texts = [scratch.image(it, f"{keyword}[{index}]") for index, it in enumerate(items)]
    elif flag.repeats and isinstance(value, Iterable) and not isinstance(value, str | bytes):
        texts = [_word(keyword, item) for item in value]
    elif flag.value == "DIR" and isinstance(value, Iterable):
        texts = [scratch.images(value, keyword)]
    elif (
        hasattr(value, "__array__")
        and np.asarray(value).ndim > 1
        or flag.value.startswith(("FILE|", "IMAGE"))
        and isinstance(value, list | tuple)
    ):
        texts = [scratch.image(value, keyword)]
    elif isinstance(value, tuple | list) or isinstance(value, np.ndarray) and value.ndim:
        texts = [_SEPARATORS.get(flag.value, ",").join(_word(keyword, item) for item in value)]
    else:
        texts = [_word(keyword, value)]
    yield from (f"--{flag.name}={text}" for text in texts)


def _word(keyword: str, value: object) -> str:
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, datetime.timedelta):
        return repr(value.total_seconds())
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        return _toml.value(value)
    if isinstance(value, Detector):
        raise TypeError(f"{value.name} is a detector in Python, and only check() runs those")
    raise TypeError(f"{keyword} takes numbers or text, not {kind_of(value)}")


def usage_error(message: str) -> Error:
    """What the parser of flags has to say, in terms of keywords."""
    message = re.split(r"\n\n(?:Usage:|For more information)", message.removeprefix("error: "))[0]
    keyword = r"'?(?<![\w-])--([a-z][a-z-]*)(?: \[?<[^>]*>\]?(?:\.\.\.)?)?'?"
    return Error(re.sub(keyword, lambda it: it[1].replace("-", "_"), message).rstrip())
