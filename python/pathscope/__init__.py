"""A physically correct path tracer that can explain any pixel.

    scene = pathscope.load("subsurface")
    scene.render(size=(48, 36), spp=2).rgb
    print(scene.check(size=(48, 36), spp=2, inject="f32-distance"))

Each flag of a command is a keyword here, with `_` for `-`, and each key of its JSON an attribute.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import options as options
    from . import results as results
    from . import testing as testing
    from . import validate as validate
    from ._columns import Batch as Batch
    from ._columns import Batches as Batches
    from ._columns import Names as Names
    from ._commands import run as run
    from ._conform import ConformScene as ConformScene
    from ._conform import conform as conform
    from ._detectors import Detector as Detector
    from ._detectors import on_batch as on_batch
    from ._detectors import on_event as on_event
    from ._detectors import on_path as on_path
    from ._errors import Error as Error
    from ._errors import InputWarning as InputWarning
    from ._events import Event as Event
    from ._events import Path as Path
    from ._images import alias as alias
    from ._images import alias_offsets as alias_offsets
    from ._images import compare as compare
    from ._images import compare_folders as compare_folders
    from ._images import frame as frame
    from ._picture import Picture as Picture
    from ._scene import Scene as Scene
    from ._scene import load as load
    from ._sources import Recording as Recording
    from ._sources import Trace as Trace
    from ._sources import verify as verify

    __version__: str
else:
    # The command and the emitter need no NumPy, so each module is loaded when it is first used.
    _EXPORTS = {
        "_columns": ["Batch", "Batches", "Names"],
        "_commands": ["run"],
        "_conform": ["ConformScene", "conform"],
        "_detectors": ["Detector", "on_batch", "on_event", "on_path"],
        "_errors": ["Error", "InputWarning"],
        "_events": ["Event", "Path"],
        "_images": ["alias", "alias_offsets", "compare", "compare_folders", "frame"],
        "_picture": ["Picture"],
        "_scene": ["Scene", "load"],
        "_sources": ["Recording", "Trace", "verify"],
    }
    _HOMES = {name: module for module, names in _EXPORTS.items() for name in names}
    _MODULES = ["options", "results", "testing", "validate"]
    __all__ = sorted([*_HOMES, *_MODULES])

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return importlib.import_module("._native", __name__).VERSION
        if name in _MODULES:
            return importlib.import_module(f".{name}", __name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f".{_HOMES[name]}", __name__), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
