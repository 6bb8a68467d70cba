"""The keywords of each function, which are the flags of its command.

tools/maintain/python_types.py writes this file.
"""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any, Literal, TypedDict  # noqa: F401

from ._detectors import Detector
from ._types import (
    Definitions,
    Image,
    Images,
    Integer,
    Integers,
    Number,
    Numbers,
    Progress,
    StrPath,
)


class SceneOptions(TypedDict, total=False):
    spp: Integer | None
    """Samples for each pixel"""
    size: Integers | None
    """The frame's size in pixels"""
    seed: Integer | None
    """Different seeds give independent pictures"""
    max_depth: Integer | None
    """The most scattering events on a path; 0 shows emitters only"""
    filter: Literal["box", "tent", "gaussian"] | None
    """The pixel filter"""
    sampler: Literal["sobol", "independent"] | None
    """Where the random numbers come from"""
    strategy: Literal["mis", "bsdf", "light"] | None
    """How lights are found"""
    inject: Literal["f32-distance", "no-ray-offset", "fixed-epsilon", "medium-toggle", "nan-cosine", "roulette-unweighted", "half-pdf", "mis-double-count", "shared-seed", "leaky-triangles", "snap", "wrong-jacobian", "light-area", "light-pdf-on-hit"] | None
    """Make the renderer commit a classic bug"""
    define: Definitions | None
    """Change any scene by a TOML key such as camera.fov or objects.NAME.flip, or set a Mitsuba
    $KEY"""
    camera: str | Integer | None
    """The file's camera of this name or number (from 0), or auto to frame the whole scene"""
    environment: Image | None
    """Light from all around, in the place of the scene's own sky: a latitude-longitude image,
    studio or none"""
    variant: str | Integer | None
    """A glTF file's material variant of this name or number"""
    light_units: Literal["photometric", "unitless"] | None
    """Whether to divide a glTF file's lights by 683 lm/W; photometric for Blender's files unless
    given"""
    no_roulette: bool | None
    """Turn Russian roulette off, so that no path ends at random"""
    no_guiding: bool | None
    """Turn path guiding off, so that similar scenes get the same noise"""
    crop: Numbers | None
    """Only these pixels, the ends excluded"""
    strict: bool | None
    """Refuse a scene of which anything would be dropped or approximated"""
    simd: Literal["best", "avx2", "baseline", "scalar"] | None
    """Instructions to trace rays with, the best unless given; results do not depend on it"""
    threads: Integer | None
    """Threads to use [default: one for each core]; results do not depend on it"""
    definitions: Definitions | None
    """Change any scene by a TOML key such as camera.fov or objects.NAME.flip, or set a Mitsuba
    $KEY"""
    progress: Progress | None
    """Show a bar, as on a terminal by default, or call this function"""


class RenderOptions(SceneOptions, total=False):
    aov: str | Sequence[str] | None
    """Add layers to the EXR: albedo, normal, shading-normal, depth, position, object-id, variance,
    path-length"""
    lpe: Mapping[str, str] | None
    """Add a layer to the EXR with the light that matches an expression; see `find --help`"""
    exposure: Number | None
    """Brighten PNG and JPEG by this many stops"""
    frames: Integers | bool | None
    """Render each frame of an animated scene, or these. Its number replaces the #### in each
    name"""
    denoise: bool | None
    """Remove noise with Intel Open Image Denoise, which must be installed. An EXR keeps the layer
    raw"""
    tonemap: Literal["none", "agx", "neutral", "pbr-neutral"] | None
    """The curve of PNG and JPEG: agx is like film, and neutral is Khronos PBR Neutral [default:
    none]"""
    alpha: bool | None
    """Make the background transparent, in PNG and EXR"""
    clamp: Number | None
    """Scale samples down to this value to remove fireflies, and say how much light that cost"""
    time: Number | str | timedelta | None
    """Stop after the pass in which this time is up, as in 30s or 1h30m, or at --spp if that is
    given"""
    checkpoint: StrPath | None
    """Save the work to this file as it goes, and resume from it if it exists"""
    checkpoint_every: Number | str | timedelta | None
    """How often to save it"""
    shading: Literal["path", "preview"] | None
    """Path tracing, or albedo under a light at the camera, with no noise [default: path]"""
    aa: Literal["point", "sampled", "fins"] | None
    """Pixel centres, samples under --filter, or centres with fins on silhouettes [default:
    sampled]"""
    fin_width: Number | None
    """How far fins reach, in pixels [default: 1]"""
    outline: bool | None
    """Draw the fins in one colour, as an outline"""
    outline_color: Numbers | None
    """That colour, linear [default: orange]"""
    output: StrPath | Sequence[StrPath] | None
    """The files to write: sRGB .png or .jpg, or linear 32-bit .exr"""
    layers: str | Sequence[str] | None
    """Add layers to the EXR: albedo, normal, shading-normal, depth, position, object-id, variance,
    path-length"""
    outputs: StrPath | Sequence[StrPath] | None
    """The files to write: sRGB .png or .jpg, or linear 32-bit .exr"""


class CheckOptions(SceneOptions, total=False):
    detector: str | Detector | Sequence[str | Detector] | None
    """Run this detector, not the default ones; may be repeated. `pathscope detectors` lists them"""
    sealed: bool | None
    """Declare that no path may leave the scene"""
    first: bool | None
    """Stop at the first buggy sample, in row, column, sample order or that of a recording"""
    image: Image | None
    """Hold the picture that a recording's renderer saved to the mean of its samples"""
    layer: str | None
    """The layer to read of that picture, if it is an EXR file"""
    geometry: StrPath | None
    """Trace a recording's rays again in this scene or model, whose objects are matched by name"""
    heatmap: StrPath | None
    """Write a picture of where defects (red to yellow) and advice (blue) fall"""
    report: StrPath | None
    """Also write one page with the picture, paths in 3D and traces, which works offline"""
    junit: StrPath | None
    """Also write the results as JUnit XML"""
    expect: StrPath | Sequence[StrPath] | None
    """Hold the scene to this file's [[expect]] tables too; may be repeated. Those of the scene
    itself, and of NAME.expect.toml beside it, always count"""
    allow: str | Sequence[str] | None
    """Let a defect pass, on one object or on each, up to a share of the samples such as 1e-5 or
    0.1%"""
    baseline: StrPath | None
    """Let the defects in this file pass, unless they have grown"""
    write_baseline: StrPath | None
    """Write the defects to this JSON file for a later --baseline, and let them pass"""
    verbose: bool | None
    """List every finding, and every sample of a defect"""
    refuse_tiny: bool | None
    """Fail even for a defect of the scene's geometry that is far too small to see"""
    no_experiments: bool | None
    """Do not test causes by tracing pixels again with a change to the scene"""
    partial: bool | None
    """Accept a recording that is empty or ends inside a path, which otherwise gets exit status 2"""
    detectors: str | Detector | Sequence[str | Detector] | None
    """Run this detector, not the default ones; may be repeated. `pathscope detectors` lists them"""
    view: bool
    """Show that page in a notebook, as `check` does by default"""


class LintOptions(SceneOptions, total=False):
    expect: StrPath | Sequence[StrPath] | None
    """Hold the scene to this file's [[expect]] tables too; may be repeated. Those of the scene
    itself, and of NAME.expect.toml beside it, always count"""
    allow: str | Sequence[str] | None
    """Let a defect pass, on one object or on each, up to a share of the samples such as 1e-5 or
    0.1%"""
    baseline: StrPath | None
    """Let the defects in this file pass, unless they have grown"""
    write_baseline: StrPath | None
    """Write the defects to this JSON file for a later --baseline, and let them pass"""
    verbose: bool | None
    """List every finding, and every sample of a defect"""
    junit: StrPath | None
    """Also write the results as JUnit XML"""


class TraceOptions(SceneOptions, total=False):
    sample: Integer | None
    """Only this sample, counted from 0"""
    verbose: bool | None
    """Add every field of every event"""
    segments: StrPath | None
    """Also write the paths as coloured lines: .obj, or .gltf or .glb for Blender"""
    whole_frame: bool | None
    """Check the whole frame first, to mark what only many paths can show. It takes as long as
    `check`"""
    geometry: StrPath | None
    """With --whole-frame, trace a recording's rays again in this scene or model, as `check` does"""
    sealed: bool | None
    """Declare that no path may leave the scene"""
    expect: StrPath | Sequence[StrPath] | None
    """Hold the scene to this file's [[expect]] tables too; may be repeated. Those of the scene
    itself, and of NAME.expect.toml beside it, always count"""
    report: StrPath | None
    """Also write one page with the picture, paths in 3D and traces, which works offline"""
    detector: str | Sequence[str] | None
    """Mark what this detector finds too; may be repeated"""
    detectors: str | Sequence[str] | None
    """Mark what this detector finds too; may be repeated"""
    view: bool
    """Show that page in a notebook, as `check` does by default"""


class ExplainOptions(SceneOptions, total=False):
    brightest: bool | None
    """Search the frame, and explain the pixel with the worst firefly"""
    top: Integer | None
    """List this many of the heaviest samples"""
    verbose: bool | None
    """List every light, class and fate"""
    report: StrPath | None
    """Also write one page with the picture, paths in 3D and traces, which works offline"""
    no_experiments: bool | None
    """Do not test causes by tracing pixels again with a change to the scene"""
    view: bool
    """Show that page in a notebook, as `check` does by default"""


class FindOptions(SceneOptions, total=False):
    lpe: str | None
    """Only paths with light that matches this light path expression, such as 'CDS+L'"""
    where: str | None
    """Only paths for which this holds, such as 'depth >= 8 and not hit('floor')'"""
    limit: Integer | None
    """List at most this many samples"""
    heaviest: bool | None
    """List the matches with the most light, not the first"""


class RecordOptions(SceneOptions, total=False):
    lpe: str | None
    """Only paths with light that matches this light path expression, such as 'CDS+L'"""
    where: str | None
    """Only paths for which this holds, such as 'depth >= 8 and not hit('floor')'"""
    detector: str | Sequence[str] | None
    """Only paths in which this detector finds a defect; may be repeated"""
    detectors: str | Sequence[str] | None
    """Only paths in which this detector finds a defect; may be repeated"""


class VerifyOptions(SceneOptions, total=False):
    inject_old: Literal["f32-distance", "no-ray-offset", "fixed-epsilon", "medium-toggle", "nan-cosine", "roulette-unweighted", "half-pdf", "mis-double-count", "shared-seed", "leaky-triangles", "snap", "wrong-jacobian", "light-area", "light-pdf-on-hit"] | None
    """Make the renderer commit a classic bug on the old side"""
    inject_new: Literal["f32-distance", "no-ray-offset", "fixed-epsilon", "medium-toggle", "nan-cosine", "roulette-unweighted", "half-pdf", "mis-double-count", "shared-seed", "leaky-triangles", "snap", "wrong-jacobian", "light-area", "light-pdf-on-hit"] | None
    """Make the renderer commit a classic bug on the new side"""
    define_old: Definitions | None
    """As -D, on the old side alone"""
    define_new: Definitions | None
    """As -D, on the new side alone"""
    detector: str | Sequence[str] | None
    """Run this detector, not the default ones; may be repeated. `pathscope detectors` lists them"""
    sealed: bool | None
    """Declare that no path may leave the scene"""
    verbose: bool | None
    """List every finding"""
    partial: bool | None
    """Accept a recording that is empty or ends inside a path, which otherwise gets exit status 2"""
    detectors: str | Sequence[str] | None
    """Run this detector, not the default ones; may be repeated. `pathscope detectors` lists them"""


class CompareOptions(SceneOptions, total=False):
    layer: str | None
    """The layer to read of EXR files, such as Combined or albedo [default: the finished picture]"""
    accept: bool | None
    """Make each new or different picture of the folder B the reference in A"""
    report: StrPath | None
    """Write one page with a wipe between A and B and a map of their differences, the worst first"""
    junit: StrPath | None
    """Also write the results as JUnit XML"""
    map: StrPath | None
    """Write each pixel's error as a PNG heat map"""
    map_of: Literal["flip", "mad"] | None
    """The error that the map shows: FLIP from 0 to 1, or MAD from 0 to 64"""
    flip: Literal["ldr", "hdr"] | None
    """The kind of FLIP [default: hdr for two float images, or else ldr]"""
    ppd: Number | None
    """Pixels in a degree of view, for FLIP [default: 67, a 4K screen from as far as it is wide]"""
    region: Numbers | None
    """Measure only this part, in fractions of the frame from the top left"""
    test: bool | None
    """Say SAME (exit status 0) or DIFFERENT (1), where, and by how much"""
    tolerance: Number | str | None
    """Ignore changes of brightness up to this share, such as 2%"""
    false_alarm_rate: Number | str | None
    """How often two renders of one picture may be called different [default: 0.1%]"""
    max_noise: Number | None
    """Count noise that has grown by more than this factor as a difference"""
    seeds_a: Image | Sequence[Image] | None
    """More images like A, with other seeds"""
    seeds_b: Image | Sequence[Image] | None
    """More images like B, with other seeds"""
    max_mad: Number | None
    """The highest mean absolute difference, of 255"""
    min_mad: Number | None
    """The lowest"""
    max_rmse: Number | None
    """The highest root mean squared error"""
    min_rmse: Number | None
    """The lowest"""
    max_rel_mse: Number | None
    """The highest relative mean squared error"""
    min_rel_mse: Number | None
    """The lowest"""
    max_psnr: Number | None
    """The highest PSNR, in decibels"""
    min_psnr: Number | None
    """The lowest"""
    max_flip: Number | None
    """The highest mean FLIP error, from 0 to 1"""
    min_flip: Number | None
    """The lowest"""
    view: bool
    """Show that page in a notebook, as `check` does by default"""


class FrameOptions(SceneOptions, total=False):
    threshold: Integer | None
    """A pixel is dead black if its 8-bit sRGB luma is below this"""
    region: Numbers | None
    """Measure only this part, in fractions of the frame from the top left"""
    layer: str | None
    """The layer to read of EXR files, such as Combined or albedo [default: the finished picture]"""
    plot: StrPath | None
    """Draw the motion curve"""
    keep_order: bool | None
    """Take numbered files in the order given, instead of frame9 before frame10"""
    max_dead_black: Number | None
    """The highest dead-black share of a frame, from 0 to 1"""
    min_dead_black: Number | None
    """The lowest"""
    max_blob: Number | None
    """The highest share of a frame's largest black blob"""
    min_blob: Number | None
    """The lowest"""
    max_clipped: Number | None
    """The highest share at full white"""
    min_clipped: Number | None
    """The lowest"""
    max_non_finite: Number | None
    """The highest share of NaN or infinite pixels"""
    min_non_finite: Number | None
    """The lowest"""
    max_motion: Number | None
    """The highest difference of neighbouring frames, of 255"""
    min_motion: Number | None
    """The lowest"""
    max_climax: Number | None
    """The highest place of the largest motion, from 0 to 1"""
    min_climax: Number | None
    """The lowest"""


class AliasOptions(SceneOptions, total=False):
    phases: Integer | None
    """Offsets along each axis [default: 4, or as many as the folder has]"""
    tolerance: Number | None
    """A score passes up to this times that of a well anti-aliased frame"""
    reference_filter: Literal["box", "gaussian", "lanczos"] | None
    """The smoothing of the reference, for the independent score [default: box]"""
    region: Numbers | None
    """Measure only this part, in fractions of the frame from the top left"""
    maps: StrPath | None
    """Write filtered.png, crawl.png, snap.png and the looping crawl.gif there"""
    report: StrPath | None
    """Also write one page with the picture, paths in 3D and traces, which works offline"""
    baseline: Images | None
    """Known-good frames, whose score the others are held against [default: an anti-aliased disc]"""
    reference: Images | None
    """The same frames point-sampled, for the independent score and the verdict"""
    paired: Images | None
    """The same frames with other seeds, so that noise is not taken for flicker"""
    linear: bool | None
    """Decode 8- and 16-bit sRGB to linear values first"""
    layer: str | None
    """The layer to read of EXR files [default: the finished picture]"""
    shading: Literal["path", "preview"] | None
    """Path tracing, or albedo under a light at the camera, with no noise [default: path]"""
    aa: Literal["point", "sampled", "fins"] | None
    """Pixel centres, samples under --filter, or centres with fins on silhouettes [default:
    sampled]"""
    fin_width: Number | None
    """How far fins reach, in pixels [default: 1]"""
    outline: bool | None
    """Draw the fins in one colour, as an outline"""
    outline_color: Numbers | None
    """That colour, linear [default: orange]"""
    view: bool
    """Show that page in a notebook, as `check` does by default"""


class ConformOptions(TypedDict, total=False):
    format: Literal["plain", "mitsuba", "pbrt", "gltf", "toml"] | None
    """The format of the scenes"""
    shapes: Literal["both", "spheres", "triangles"] | None
    """The shapes that the renderer has"""
    timeout: Number | str | timedelta | None
    """How long one picture may take, such as 10, 90s or 5m"""
    keep: StrPath | None
    """Leave the scenes and the pictures in this folder"""
    only: str | Sequence[str] | None
    """Only these tests, by their names or the start of them"""
    skip: str | Sequence[str] | None
    """Leave out these tests, which then block no others"""
    report: StrPath | None
    """Write a page with each test's expected picture, yours, and their ratio"""
    junit: StrPath | None
    """Also write the results as JUnit XML"""
    layer: str | None
    """The layer to read of EXR files, such as Combined or albedo [default: the finished picture]"""
    verbose: bool | None
    """List every test"""
    view: bool
    """Show that page in a notebook, as `check` does by default"""
    progress: Progress | None
    """Show a bar, as on a terminal by default, or call this function"""
