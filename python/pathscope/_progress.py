"""Shows how far a call has come."""

import sys
import time
from typing import Any

from ._errors import kind_of
from ._types import Progress

# A call that is over sooner shows no bar.
_DELAY_SECONDS = 0.5


def is_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class ProgressDisplay:
    """With no choice made, it is a bar on a terminal and in a notebook."""

    def __init__(self, choice: Progress | None) -> None:
        if choice is None:
            choice = is_notebook() or (sys.stderr is not None and sys.stderr.isatty())
        if not (isinstance(choice, bool) or callable(choice)):
            raise TypeError(f"progress must be True, False or a function, not {kind_of(choice)}")
        self._choice, self._start = choice, time.monotonic()
        self._shown: tuple[str, int, int] | None = None
        self._bar: Any = None

    def show(self, now: tuple[str, int, int] | None) -> None:
        if now is None or now == self._shown:
            return
        if callable(self._choice):
            self._choice(*now)
        elif self._choice and time.monotonic() - self._start > _DELAY_SECONDS:
            self._draw(*now)
        self._shown = now

    def _draw(self, activity: str, done: int, total: int) -> None:
        from tqdm import tqdm

        if self._bar is None or (self._bar.desc, self._bar.total) != (activity, total):
            self.close()
            layout = "{desc} {bar} {percentage:3.0f}%  {elapsed} gone, {remaining} left"
            self._bar = tqdm(
                desc=activity, initial=done, total=total, leave=False, bar_format=layout
            )
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
