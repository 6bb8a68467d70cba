"""Writes the types of the Python package's keywords and results, from the installed module.

    python tools/maintain/python_types.py

A new flag or JSON key works without this. It is what lets editors and mypy know of it.
"""

import json
import keyword
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pathscope import _native
from pathscope._words import Flag, flags_of

PACKAGE = Path(__file__).resolve().parents[2] / "python" / "pathscope"
NOTICE = "tools/maintain/python_types.py writes this file."

# Each command, and the flags that are no keywords of its function.
COMMANDS = {
    "render": ["shard"],
    "check": ["shard", "output", "outputs"],
    "lint": [],
    "trace": ["pixel"],
    "explain": ["pixel"],
    "find": [],
    "record": ["output", "outputs"],
    "verify": [],
    "compare": [],
    "frame": [],
    "alias": ["frames"],
    "conform run": [],
}
# By what `--help` calls the value.
VALUE_TYPES = {
    "N": "Integer",
    "LUMA": "Integer",
    "X": "Number",
    "FACTOR": "Number",
    "MAX": "Number",
    "NAME|N": "str | Integer",
    "FILE|studio|none": "Image",
    "SHARE": "Number | str",
    "IMAGE": "Image",
    "STOPS": "Number",
    "PIXELS": "Number",
    "TIME": "Number | str | timedelta",
    "DURATION": "Number | str | timedelta",
    "WxH": "Integers",
    "K/N": "Integers",
    "FIRST-LAST": "Integers | bool",
    "R,G,B": "Numbers",
    "X0,Y0,X1,Y1": "Numbers",
    "FILE": "StrPath",
    "DIR": "StrPath",
    "MODEL": "StrPath",
    "KEY=VALUE": "Definitions",
    "NAME=EXPR": "Mapping[str, str]",
    **dict.fromkeys(["NAME", "NAME[=OBJECT]", "DETECTOR[=OBJECT][:RATE]"], "str"),
    **dict.fromkeys(["EXPR", "COND", "TEST"], "str"),
}
SPECIAL_TYPES = {
    ("check", "detector"): "str | Detector | Sequence[str | Detector]",
    ("check", "image"): "Image",
    **{("alias", name): "Images" for name in ["baseline", "reference", "paired"]},
}
JSON_TYPES = {
    "integer": "int",
    "number": "float",
    "string": "str",
    "boolean": "bool",
    "null": "None",
}


def docstring(text: str) -> list[str]:
    escaped = " ".join(text.replace("\\", "\\\\").replace('"', "'").split())
    return textwrap.wrap(f'"""{escaped}"""', 100, initial_indent=" " * 4, subsequent_indent=" " * 4)


def flag_type(command: str, flag: Flag) -> str:
    if flag.value is None:
        return "bool"
    one = VALUE_TYPES.get(flag.value.partition(".")[0], "Any")
    if flag.choices:
        one = f"Literal[{', '.join(map(json.dumps, flag.choices))}]"
    is_list = flag.repeats and not one.startswith(("Definitions", "Mapping"))
    return SPECIAL_TYPES.get((command, flag.name), f"{one} | Sequence[{one}]" if is_list else one)


def options() -> Iterator[str]:
    yield f'"""The keywords of each function, which are the flags of its command.\n\n{NOTICE}\n"""\n'
    yield "from collections.abc import Mapping, Sequence"
    yield "from datetime import timedelta"
    yield "from typing import Any, Literal, TypedDict  # noqa: F401\n"
    yield "from ._detectors import Detector"
    yield "from ._types import ("
    shared = "Definitions Image Images Integer Integers Number Numbers Progress StrPath"
    yield from (f"    {name}," for name in shared.split())
    yield ")"
    everywhere = flags_of("names")
    yield from options_class("Scene", "TypedDict", "names", everywhere)
    for command, own in COMMANDS.items():
        flags = {name: it for name, it in flags_of(command).items() if name not in own}
        has_scene = all(flags.get(name) == flag for name, flag in everywhere.items())
        flags = {name: it for name, it in flags.items() if not (has_scene and name in everywhere)}
        base = "SceneOptions" if has_scene else "TypedDict"
        yield from options_class(command.split()[0].title(), base, command, flags)


def options_class(name: str, base: str, command: str, flags: dict[str, Flag]) -> Iterator[str]:
    yield f"\n\nclass {name}Options({base}, total=False):"
    for word, flag in flags.items():
        yield f"    {word}: {flag_type(command, flag)} | None"
        yield from docstring(flag.help)
    if "report" in flags:
        yield "    view: bool"
        yield from docstring("Show that page in a notebook, as `check` does by default")
    if base == "TypedDict":
        yield "    progress: Progress | None"
        yield from docstring("Show a bar, as on a terminal by default, or call this function")


def json_type(node: Any, definitions: dict[str, Any]) -> str:
    if not isinstance(node, dict):
        return "Any"
    if "$ref" in node:
        name: str = node["$ref"].rpartition("/")[2]
        if name == "JsonNumber":
            return "float"
        target = definitions[name]
        return name if "properties" in target else json_type(target, definitions)
    choices = node.get("anyOf") or node.get("oneOf")
    if isinstance(node.get("type"), list):
        choices = [node | {"type": it} for it in node["type"]]
    if choices:
        return " | ".join(dict.fromkeys(json_type(it, definitions) for it in choices))
    if node.get("type") == "array":
        return f"list[{json_type(node.get('items'), definitions)}]"
    return JSON_TYPES.get(node.get("type", ""), "Any")


def results() -> Iterator[str]:
    schema = json.loads(_native.result_schema())
    definitions = schema["$defs"]
    whole = {it["$ref"].rpartition("/")[2] for it in schema["properties"].values()}
    yield f'"""The attributes of each result, which are the keys of its JSON.\n\n{NOTICE}\n"""\n'
    yield "from __future__ import annotations\n"
    yield "from typing import Any  # noqa: F401\n"
    yield "from ._events import Event"
    yield "from ._records import Record as Record"
    yield "from ._records import Result as Result"
    special = {("TracedSample", "events"): "list[Event]", ("ComparedPair", "psnr"): "float"}
    for name, definition in definitions.items():
        if "properties" not in definition:
            continue
        yield f"\n\nclass {name}({'Result' if name in whole else 'Record'}):"
        yield from [*docstring(definition.get("description", name)), ""]
        for key, node in definition["properties"].items():
            if key.isidentifier() and not keyword.iskeyword(key):
                kind = special.get((name, key)) or json_type(node, definitions)
                if key not in definition.get("required", []):
                    kind = f"{kind.removesuffix(' | None')} | None = None"
                yield f"    {key}: {kind}"
                yield from docstring(node.get("description", key))


def texts() -> dict[str, str]:
    return {"options.py": "\n".join(options()) + "\n", "results.py": "\n".join(results()) + "\n"}


if __name__ == "__main__":
    for file, text in texts().items():
        (PACKAGE / file).write_text(text, encoding="utf-8")
