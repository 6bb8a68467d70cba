"""The attributes of each result, which are the keys of its JSON.

tools/maintain/python_types.py writes this file.
"""

from __future__ import annotations

from typing import Any  # noqa: F401

from ._events import Event
from ._records import Record as Record
from ._records import Result as Result


class RenderResult(Result):
    """What a render took. Counts and times are those of all its frames."""

    samples: int
    """The samples in the picture."""
    rays: int
    """The rays that they took, shadow rays included."""
    load_seconds: float
    """The time to read and build the scene."""
    render_seconds: float
    """The time to trace it."""
    unsupported: list[str]
    """What the scene's importer dropped or approximated."""
    width: int
    """The picture's width in pixels."""
    height: int
    """Its height."""
    spp: int
    """The samples in each pixel."""
    outputs: list[str]
    """The files that were written."""
    resumed_samples: int
    """Those of the samples that a checkpoint held."""
    stopped: str | None
    """What ended the render before it had all its samples."""
    clamped_share: float | None
    """The share of the light that `--clamp` removed. In an animation, the most of any frame."""


class CheckResult(Result):
    """What the detectors found."""

    samples: int
    """The samples that were inspected. A lint has none."""
    buggy_samples: int
    """The samples with any defect, allowed or not."""
    findings: list[JudgedFinding]
    """Defects before advice, and causes before what follows from them."""
    skipped: list[SkippedDetector]
    """What could not be checked."""
    coverage: Coverage | None
    """Of a recording, how many rules its fields let run."""
    unsupported: list[str]
    """What the scene's importer dropped or approximated."""
    incomplete: str | None
    """Why there is no verdict: the recording is empty or cut off."""
    missing_pixels: int
    """The pixels of a recording's frame that have no path."""
    missing_samples: int
    """The samples that a recording's pixels lack."""


class JudgedFinding(Record):
    """What one detector found on one object, and whether it may pass."""

    detector: str
    """The detector's name."""
    severity: str
    """`defect` if the picture is wrong, or `advice` if it may not be what was meant."""
    object: str | None
    """The object that is blamed, if one is."""
    count: int
    """The samples affected, each counted once. In a lint it is the triangles, or 1."""
    share: float | None
    """The share of the picture's light that those samples carry, or their share of the samples if
    that is more. A lint has none."""
    message: str
    """What was seen, and the likely cause."""
    cause: Cause | None
    """Why it happened, if that is known."""
    primitives: list[int]
    """Up to 32 of the object's triangles at which it happened."""
    examples: list[FindingExample]
    """The first samples affected."""
    follows: str | None
    """A detector that is nearer the cause: it fired earlier on these paths, or found a defect in
    what this one relies on."""
    allowed: bool
    """Whether this defect may pass."""
    allowed_by: str | None
    """Why it may."""


class Cause(Record):
    """Why a [`Finding`](crate::Finding) came about."""

    code: str
    """A family, a slash and a detail, such as `normal/flipped`. `pathscope detectors` lists
    them."""
    text: str
    """The cause for people, as it follows 'Likely cause: ' in the finding's message."""
    tested: bool
    """Whether a change to the scene was tried, and made the symptom go."""
    fix: list[str]
    """That change, as `-D` definitions."""


class FindingExample(Record):
    """A sample that shows a finding."""

    pixel: list[int]
    """Its pixel."""
    sample: int
    """Its index in that pixel."""
    depth: int
    """How often the path had scattered before it went wrong."""
    event: int
    """The index of the offending event."""
    replay: str
    """The shell command that shows it again, with the finding marked."""


class SkippedDetector(Record):
    """A detector that gave no verdict, in whole or in part."""

    detector: str
    """Its name."""
    reason: str
    """Why, and what would let it run."""
    rules: list[str]
    """The rules that a recording's fields kept from running. With none, the reason is another."""


class Coverage(Record):
    """How much of a check a recording's fields let run."""

    rules: int
    """The rules of the detectors that were asked for."""
    checked: int
    """Those that ran."""
    next_field: str | None
    """The field that brings the others nearest to running."""
    needed_by: int
    """How many of them need that field."""


class CheckShardResult(Result):
    """What a shard of a check took."""

    samples: int
    """The samples that were inspected."""
    outputs: list[str]
    """The shard's file."""


class NamesResult(Result):
    """The names that `-D` takes, as in `objects.NAME.flip=true`."""

    objects: list[NamedPart]
    """Everything that has a surface, lamps included."""
    materials: list[NamedPart]
    """The materials that the scene's files have names for."""
    lights: list[NamedPart]
    """The lights that have no surface."""
    media: list[NamedPart]
    """The media."""
    parameters: list[str]
    """Each `$name` that a Mitsuba scene uses."""


class NamedPart(Record):
    """An object, a material, a light or a medium."""

    name: str
    """Its name, as findings give it."""
    details: str
    """A few words that help to tell which it is."""


class TraceResult(Result):
    """A pixel's paths."""

    pixel: list[int]
    """The pixel."""
    value: list[float] | None
    """The mean of the samples. A recording may not have it."""
    samples: list[TracedSample]
    """Each sample."""


class TracedSample(Record):
    """One sample and its path."""

    sample: int
    """Its index in the pixel."""
    value: list[float] | None
    """Its light. A recording may not have it."""
    events: list[Event]
    """Its events, in the wire format."""
    marks: list[EventMark]
    """The events that detectors object to."""


class EventMark(Record):
    """What a detector has against one event."""

    event: int
    """The event's index in its path."""
    detector: str
    """The detector's name."""
    message: str
    """What it saw."""


class ExplanationReport(Result):
    """Why a pixel has its value. In each list the largest item comes first."""

    pixel: list[int]
    """The pixel's column and row."""
    samples: int
    """How many samples it has."""
    value: list[float]
    """Their mean."""
    cause: Cause | None
    """Why it is black or nearly so, if it is a scene's and that is known."""
    lights: list[LightShare]
    """The value by light. They add up to it."""
    classes: list[ClassShare]
    """The value by class of path. They add up to it."""
    top_samples: list[TopSample]
    """The brightest samples."""
    dark_samples: int
    """How many samples carry no light."""
    unlit_samples: int
    """How many of those scattered where a light could be sampled, and yet tried no shadow ray."""
    blockers: list[BlockerCount]
    """The dark samples by what blocked their first blocked shadow ray, if any was."""
    fates: list[FateCount]
    """The dark samples by how they ended. The counts add up to `dark_samples`."""


class LightShare(Record):
    """What one light gives to a pixel."""

    name: str | None
    """The light, if the events name it."""
    value: list[float]
    """Its part of the pixel's value."""
    share: float | None
    """That as a share of the pixel, unless it is no finite number."""


class ClassShare(Record):
    """What one class of path gives to a pixel."""

    lpe: str | None
    """A light path expression that matches this class and no other, if the events tell the
    class."""
    description: str
    """What such light is called, as in 'direct diffuse' or 'caustic'."""
    steps: str | None
    """Its way in words, as in 'camera > diffuse reflection > light'."""
    value: list[float]
    """Its part of the pixel's value."""
    share: float | None
    """That as a share of the pixel, unless it is no finite number."""


class TopSample(Record):
    """One of a pixel's brightest samples."""

    sample: int
    """Its index in the pixel."""
    value: list[float]
    """Its radiance."""
    share: float | None
    """Its share of the pixel, unless that is no finite number."""
    lpe: str | None
    """The class of its largest contribution, as a light path expression."""
    route: str | None
    """The same with the names of objects."""
    factor: LargestFactor | None
    """The largest factor of that contribution."""
    replay: str
    """The command that shows the sample."""


class LargestFactor(Record):
    """What made a contribution bright."""

    cause: str
    """Its kind, such as `light-sample` or `roulette`."""
    value: float
    """Its size."""
    event: int
    """The index of its event."""
    object: str | None
    """The object at which it arose."""
    message: str
    """The same in words."""


class BlockerCount(Record):
    """The dark samples whose way to a light one object blocked."""

    object: str
    """The object."""
    light: str | None
    """The light."""
    count: int
    """How many they are."""
    message: str
    """The same in words."""
    sample: int
    """The lowest index among them."""
    replay: str
    """The command that shows that sample."""


class FateCount(Record):
    """The dark samples that ended in one way."""

    fate: str
    """That way, such as `back-face` or `escaped`."""
    object: str | None
    """The last object or medium that they met."""
    count: int
    """How many they are."""
    message: str
    """The same in words."""
    sample: int
    """The lowest index among them."""
    replay: str
    """The command that shows that sample."""


class ViewResult(Result):
    """Where the viewer is served."""

    url: str
    """The page's address."""


class FindResult(Result):
    """What matched."""

    samples: int
    """The samples that were searched."""
    matches: int
    """Those that match."""
    share: float | None
    """Their share of the picture's light, if it has any."""
    examples: list[MatchingSample]
    """Some of them."""


class MatchingSample(Record):
    """A sample that matches."""

    pixel: list[int]
    """Its pixel."""
    sample: int
    """Its index in that pixel."""
    depth: int
    """How often its path scattered."""
    value: list[float]
    """Its light that matches."""
    terminal: str
    """What ended its path, or `unfinished`."""
    route: str | None
    """The way that its light took."""
    replay: str
    """The shell command that shows it again."""


class RecordResult(Result):
    """What was recorded."""

    samples: int
    """The paths that were seen."""
    paths: int
    """Those that were written."""
    events: int
    """The events in those."""
    output: str
    """The file."""


class VerifyResult(Result):
    """How the new side compares with the old."""

    verdict: str
    """`FIXED`, `IMPROVED`, `UNCHANGED`, `REGRESSED` or `NOT_REPRODUCED`."""
    samples: int
    """The samples of each side."""
    old_only: int
    """Those that are buggy on the old side alone."""
    new_only: int
    """Those that are buggy on the new side alone."""
    both: int
    """Those that are buggy on both."""
    findings: list[FindingChange]
    """Each finding of either side."""
    first_divergence: FirstDivergence | None
    """Where the two sides' paths first differ, if they do."""


class FindingChange(Record):
    """One finding, on both sides."""

    detector: str
    """The detector's name."""
    severity: str
    """`defect` or `advice`."""
    object: str | None
    """The object that is blamed, if one is."""
    aggregate: bool
    """Whether it comes from the statistics of many paths."""
    old: int | None
    """Its count on the old side, if it is found there."""
    new: int | None
    """The same for the new side."""
    message: str
    """What was seen, and the likely cause."""
    cause: Cause | None
    """Why it happened, if that is known."""


class FirstDivergence(Record):
    """The first event in which the two sides differ."""

    pixel: list[int]
    """The sample's pixel."""
    sample: int
    """Its index in that pixel."""
    depth: int
    """How often the path had scattered."""
    event: int
    """The event's index."""
    fields: list[str]
    """The fields that differ. If there are none, it is the kind of event."""
    old: Any
    """The old side's event in the wire format, or null if its path ends before it."""
    new: Any
    """The same for the new side."""
    old_replay: str
    """The shell command that shows the old side's path."""
    new_replay: str
    """The same for the new side."""


class AliasResult(Result):
    """How much a frame flickers as it slides by fractions of a pixel."""

    verdict: str
    """`PASS`, `ALIASED`, `SNAP`, `FLAT` or `NOISY`."""
    message: str
    """Why."""
    score: float
    """How much more the frame changes than a smooth one would."""
    score_error: float
    """Its standard error."""
    independent_score: float | None
    """The same against a point-sampled reference, if there is one. It then decides."""
    independent_error: float | None
    """Its standard error."""
    floor: float
    """The score of a frame that is known to be well anti-aliased."""
    floor_from: str
    """Which frame that is."""
    threshold: float
    """The highest score that passes."""
    alias_rms: float
    """The size of the flicker, in the frame's own units."""
    snapped_regions: list[SnappedRegion]
    """Where edges stand still while the frame slides, the largest first."""
    worst_regions: list[CrawlingRegion]
    """Where it flickers most."""
    phases: int
    """The offsets along each axis."""
    width: int
    """The width of what was graded, in pixels."""
    height: int
    """Its height."""
    spp: int | None
    """For a scene, the samples in each pixel of each phase."""


class SnappedRegion(Record):
    """A region whose edges stand still."""

    box: list[int]
    """Its left, top, right and bottom in the whole frame, the ends excluded."""
    pixels: int
    """Its number of pixels."""
    objects: list[ObjectShare] | None
    """For a scene, what is there."""


class ObjectShare(Record):
    """Something that covers a part of a region."""

    object: str | None
    """The object's name. The background has none."""
    share: float
    """Its share of the region's pixels."""


class CrawlingRegion(Record):
    """A region that flickers."""

    box: list[int]
    """Its left, top, right and bottom in the whole frame, the ends excluded."""
    score: float
    """Its own score."""
    share: float
    """Its share of the frame's excess flicker."""
    objects: list[ObjectShare] | None
    """For a scene, what is there."""


class OffsetsResult(Result):
    """The offsets at which another renderer is to draw its phases."""

    phases: int
    """The offsets along each axis."""
    offsets: list[list[float]]
    """For each frame, how far to move every sample point right and down, in pixels."""


class FrameResult(Result):
    """The measures of some frames."""

    frames: list[MeasuredFrame]
    """Each frame, in order."""
    curve: list[float]
    """The mean absolute difference from each frame to the next, of 255."""
    motion: MotionSummary | None
    """What that curve shows, if there are two frames or more."""
    missed: list[MissedLimit]
    """The limits that were missed."""


class MeasuredFrame(Record):
    """The measures of one frame."""

    file: str
    """The image or the scene."""
    dead_black: float
    """The share of the pixels that are too dark to show anything."""
    clipped: float
    """The share at full white."""
    non_finite: float
    """The share that are NaN or infinite."""
    blob_count: int
    """The number of connected black regions."""
    blobs: list[BlackBlob]
    """The largest of them."""


class BlackBlob(Record):
    """A connected region of black pixels."""

    box: list[int]
    """Its left, top, right and bottom in the whole frame, the ends excluded."""
    pixels: int
    """Its number of pixels."""
    fill: float
    """The share of its box that it fills."""
    objects: list[ObjectShare] | None
    """For a scene, what is there."""


class MotionSummary(Record):
    """How a sequence moves."""

    mean: float
    """The mean of the curve."""
    climax: float
    """The place of its largest value, from 0 to 1."""
    peaks: list[MotionPeak]
    """Its highest peaks."""
    frozen: list[int]
    """The steps in which nothing changes."""
    slope: float
    """The slope of a line through it."""
    trend: str
    """That slope as a word."""


class MotionPeak(Record):
    """A peak of the motion curve."""

    step: int
    """It lies between this frame, counted from 0, and the next."""
    value: float
    """Its height."""
    pop: bool
    """Whether it is a sudden jump."""


class MissedLimit(Record):
    """A limit that was missed."""

    limit: str
    """Such as `max-flip`."""
    bound: float | None
    """What was allowed."""
    value: float | None
    """The value that is furthest beyond it. JSON has null for infinity."""
    at: str | None
    """The frame or the step that has that value."""
    count: int
    """How many values are beyond it."""


class ComparedPair(Result):
    """How a picture compares with its reference. JSON has only the keys that apply."""

    name: str | None = None
    """In a folder, its path there."""
    verdict: str | None = None
    """There is none if they were held to neither the test nor a limit."""
    problem: str | None = None
    """In a folder, why the two could not be compared."""
    accepted: bool | None = None
    """Whether it has become the reference."""
    message: str | None = None
    """The finding in a sentence or two."""
    false_alarm_rate: float | None = None
    """How often, at most, two renders of one picture are called different."""
    tolerance: float | None = None
    """The change of brightness that does not count, as a share."""
    regions: list[DifferingRegion] | None = None
    """Where it is brighter or darker, the surest first."""
    transforms: list[RecognisedChange] | None = None
    """What was done to the whole reference to give it, if that leaves nothing but noise."""
    brightness: float | None = None
    """The change of the whole frame's brightness, as a share."""
    brightness_error: float | None = None
    """Its standard error."""
    noise_ratio: float | None = None
    """Its noise over that of the reference, if the two surely differ and nothing else does."""
    sensitivity: list[VisibleChange] | None = None
    """How large a change would have been found, in the frame and in smaller squares."""
    known_variance: list[bool] | None = None
    """For each side, whether a variance layer, several seeds or a scene gave its variance."""
    unequal_pixels: int | None = None
    """The pixels that are not equal, noise included."""
    mad: float | None = None
    """The mean absolute difference in 8-bit sRGB, of 255."""
    rmse: float | None = None
    """The root mean squared error."""
    rel_mse: float | None = None
    """The relative mean squared error."""
    psnr: float | None = None
    """In decibels. It is infinite for equal images, for which JSON has null."""
    flip: float | None = None
    """The mean FLIP error, from 0 to 1."""
    flip_kind: str | None = None
    """The form of FLIP that was used."""
    non_finite: list[int] | None = None
    """The NaN or infinite pixels of each image, which meet no limit."""
    missed: list[MissedLimit] | None = None
    """The limits that were missed."""


class DifferingRegion(Record):
    """A region that is brighter or darker than in the reference."""

    box: list[int]
    """Its left, top, right and bottom in the whole frame, the ends excluded."""
    channel: str
    """`luminance`, or `red`, `green` or `blue` if that shows it far better."""
    change: float
    """As a share of the reference: -0.3 is 30% darker."""
    error: float
    """The standard error of that."""
    sigma: float
    """By how many standard errors it is beyond noise."""
    message: str
    """The same in words."""
    objects: list[ObjectShare] | None
    """For a scene, what is there."""
    classes: list[PathClassShare] | None
    """For a scene, how its light comes about."""


class PathClassShare(Record):
    """A kind of path that lights a region."""

    description: str
    """What such light is called, as in 'direct diffuse' or 'caustic'."""
    share: float
    """Its share of the region's light in the reference."""
    steps: str
    """The way that brings most of it, in words."""
    lpe: str
    """That way as a light path expression."""


class RecognisedChange(Record):
    """Something that was done to a whole picture."""

    kind: str
    """`flip-vertical`, `flip-horizontal`, `rotate-180`, `shift`, `swap-red-blue`, `exposure`,
    `extra-srgb`, `missing-srgb` or `power`."""
    values: list[float]
    """A shift's pixels right and down, an exposure's factor, or a power and its factor."""
    message: str
    """The same in words."""


class VisibleChange(Record):
    """The smallest change of brightness that the test finds 19 times in 20."""

    side: int | None
    """The side of a square in pixels, or null for the frame. It holds in nine of ten lit
    squares."""
    change: float | None
    """As a share, or null if not even twice the light would be found."""


class CompareFoldersResult(Result):
    """How each pair of two folders compares."""

    verdict: str
    """`SAME` if every pair passed or was accepted, `ERROR` if one could not be read, and else
    `DIFFERENT`."""
    pairs: list[ComparedPair]
    """The worst first."""


class ConformResult(Result):
    """What came of testing a renderer."""

    tests: list[ConformTest]
    """In order, so the first that failed is the one to mend."""


class ConformTest(Record):
    """What came of one test."""

    name: str
    """Its name, which is also the stem of its files."""
    about: str
    """What its picture shows."""
    status: str
    """`passed`, `failed`, `skipped`, or `blocked` by an earlier failure."""
    message: str
    """What was measured, or why nothing was. It is empty for most passes."""
    cause: Cause | None
    """Why it failed. There is none if the renderer gave no picture to judge."""


class ConformWriteResult(Result):
    """The scenes that were written. It is also the content of the folder's `conform.json`."""

    version: int
    """That of this file's layout."""
    format: str
    """That of the scenes."""
    shapes: str
    """`both`, `spheres` or `triangles`."""
    tests: list[WrittenTest]
    """In order."""


class WrittenTest(Record):
    """One test's scene, and how it is to be rendered."""

    name: str
    """The picture's name, without its extension."""
    scene: str
    """The scene's file in the folder."""
    width: int
    """In pixels."""
    height: int
    """In pixels."""
    spp: int
    """The samples for each pixel."""


class MergedPicture(Record):
    """The picture of a render's shards."""

    samples: int
    """The samples in it."""
    rays: int
    """The rays that they took."""
    unsupported: list[str]
    """What the scene's importer dropped or approximated."""
    width: int
    """Its width in pixels."""
    height: int
    """Its height."""
    spp: int
    """The fewest samples that a pixel has."""
    max_spp: int
    """The most, which differs only if the shards were given a time."""
    clamped_share: float | None
    """The share of the light that `--clamp` removed."""
    shards: int
    """The number of shards."""
    outputs: list[str]
    """The files that were written."""


class SceneList(Result):
    """The scenes that need no file."""

    scenes: list[SceneInfo]
    """Each one."""


class SceneInfo(Record):
    """A built-in scene."""

    name: str
    """Its name."""
    description: str
    """What it shows."""


class DetectorList(Result):
    """Everything that a finding can name as its detector."""

    detectors: list[DetectorInfo]
    """Those of `check`, then those of `lint`, and last the tests of `conform` as one."""


class DetectorInfo(Record):
    """A built-in detector."""

    name: str
    """Its name."""
    command: str
    """`check`, `lint` or `conform`."""
    severity: str
    """`defect` or `advice`."""
    description: str
    """What it fires on, and what it does not."""
    default: bool
    """Whether it runs without being asked for."""
    only_recordings: bool
    """Whether it runs by default on recordings alone."""
    rules: list[RuleInfo]
    """What each of its rules needs of a recording."""
    causes: list[CauseCode]
    """The causes that its findings can have."""


class RuleInfo(Record):
    """One rule of a detector."""

    rule: str
    """What it checks."""
    fields: list[str]
    """The `event.field`s that it needs. Of several with `|` between them, one is enough."""


class CauseCode(Record):
    """A row of the [table of causes](crate::causes)."""

    code: str
    """A family, a slash and a detail."""
    description: str
    """What it means, in one line."""


class FaultList(Result):
    """The bugs that the renderer can be made to commit."""

    faults: list[FaultInfo]
    """Each one."""


class FaultInfo(Record):
    """A bug that `--inject` makes the renderer commit."""

    name: str
    """Its name."""
    description: str
    """What goes wrong."""
    caught_by: list[str]
    """The detectors that catch it."""
    example: str
    """A command that shows them doing so."""
