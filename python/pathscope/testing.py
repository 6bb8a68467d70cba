"""Assertions for pytest and unittest, whose failures say what is wrong and where."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Unpack

from ._images import compare
from ._scene import Scene
from ._sources import Source
from ._types import Image, StrPath
from .results import CheckResult, ComparedPair

if TYPE_CHECKING:
    from .options import CheckOptions, CompareOptions

__all__ = ["assert_no_defects", "assert_same_picture"]


def assert_no_defects(
    subject: Source | CheckResult | StrPath | Mapping[str, Any], **options: Unpack[CheckOptions]
) -> CheckResult:
    """Fails with the findings, their causes and replays, if a check finds a defect.

    The subject is whatever `load` takes, a scene, a recording, or the result of `check` or `lint`.
    """
    __tracebackhide__ = True
    if isinstance(subject, CheckResult):
        if options:
            raise TypeError("a check that has run takes no more options")
        result = subject
    else:
        result = (subject if isinstance(subject, Source) else Scene(subject)).check(**options)
    if not result.passed:
        failing = (it for it in result.findings if it.severity == "defect" and not it.allowed)
        names = [it.detector + (f" on {it.object}" if it.object else "") for it in failing]
        more = f" and {len(names) - 3} more" if len(names) > 3 else ""
        # The failure is read after the process has ended.
        for folder in result._folders:
            folder.keep()
        raise AssertionError(f"defects: {', '.join(names[:3])}{more}\n\n{result}")
    return result


def assert_same_picture(
    reference: Image | Scene, image: Image, /, **options: Unpack[CompareOptions]
) -> ComparedPair:
    """Fails with where and by how much, if an image differs from a reference by more than noise.

    It also fails if the test cannot tell, as when the pictures are too noisy to show any change.
    It takes the keywords of `compare`, such as `tolerance=0.02` and `report="changes.html"`.
    """
    __tracebackhide__ = True
    options["test"] = True
    result = compare(reference, image, **options)
    report = f"\nSee {options['report']}" if options.get("report") else ""
    if not result.passed:
        raise AssertionError(f"{result}{report}")
    if result.unequal_pixels and result.sensitivity and result.sensitivity[0].change is None:
        raise AssertionError(f"The test cannot tell; take more samples or more pixels{report}")
    return result
