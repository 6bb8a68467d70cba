//! A physically correct path tracer whose integrator publishes typed events to pluggable observers.
//!
//! ```
//! use pathscope::events::{Event, Flow, on_event};
//! use pathscope::{Render, Scene};
//!
//! let mut file = pathscope::load("cornell", &[])?;
//! (file.settings.width, file.settings.height, file.settings.spp) = (32, 32, 4);
//! let scene = Scene::new(file.description)?;
//!
//! let mut scatters = 0;
//! let mut counter = on_event(|_path, event| {
//!     scatters += u64::from(matches!(event, Event::Scatter(_)));
//!     Flow::Continue(())
//! });
//! let film = Render::new(&scene, &file.settings).observe(&mut counter).run()?;
//! drop(counter);
//! assert!(scatters > film.samples());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`jobs`] does whatever a command does, with the same results.
//!
//! What this reference shows is the stable interface, [`events`] included. Hidden items, and the
//! other `pathscope-*` crates, may change in any release.

// The command is written against the public interface, as any other program is.
extern crate self as pathscope;

#[doc(hidden)]
pub mod cli;
mod commands;
mod flags;
mod print;
mod process;

pub use glam;
pub use pathscope_events as events;
pub use pathscope_events::{Pixel, Rgb};
pub use pathscope_inspect::diagnose::Diagnosis;
#[doc(inline)]
pub use pathscope_jobs as jobs;
pub use pathscope_jobs::{BuiltIn, built_in_scenes, load};
pub use pathscope_render::{
    Error, Fault, Film, Filter, Progress, Region, Render, SamplerKind, Scene, Settings, SimdLevel,
    Strategy,
};

/// What loading a scene file gives.
pub mod import {
    pub use pathscope_import::{
        Definition, Error, Imported, Location, Warning, WarningKind, load_toml,
    };
}

/// Detectors and the other built-in observers.
pub mod observe {
    #[expect(deprecated, reason = "released programs use it")]
    pub use pathscope_observe::Report;
    pub use pathscope_observe::{
        Cause, Check, Coverage, Detector, Example, Finding, FindingSink, Layer, Layers, Plan,
        SampleSet, Segment, SegmentKind, Segments, Severity, Skipped, Summary, TracePrinter,
    };
}

/// Measuring frames from any renderer: aliasing, dead black, and the distance from a reference.
///
/// ```
/// use pathscope::metrics::{Alias, Phases, Plane, Standard, Verdict};
///
/// // A slanted edge, sampled at one point in each pixel.
/// let render = |[right, down]: [f64; 2]| {
///     let is_lit = |x: u32, y: u32| f64::from(x) + right > 0.7 * (f64::from(y) + down);
///     Plane::new(32, (0..32 * 32).map(|i| f32::from(is_lit(i % 32, i / 32))).collect())
/// };
/// let phases = Phases::new(Phases::offsets(4).map(render).collect::<Result<_, _>>()?)?;
/// assert_eq!(Alias::grade(&phases, &Standard::default())?.verdict, Verdict::Aliased);
/// # Ok::<(), pathscope::metrics::Error>(())
/// ```
pub mod metrics {
    pub use pathscope_metrics::{
        Alias, Difference, Error, Exposure, Flip, Frame, Hotspot, Motion, Patch, Peak, Phases,
        Plane, Rect, ReferenceFilter, Standard, Trend, Verdict,
    };
}

/// Drawing a scene with preview shading or fins, and grading its aliasing.
///
/// ```
/// use pathscope::look::{AliasOptions, Antialiasing, DrawMode, Shading, PreparedScene, grade};
/// use pathscope::metrics::Verdict;
///
/// let mut file = pathscope::load("shapes", &[])?;
/// (file.settings.width, file.settings.height) = (64, 40);
/// let mode = DrawMode::new(Shading::Preview, Antialiasing::Point);
/// let scene = PreparedScene::new(file.description, &file.settings, mode)?;
/// let (alias, _phases) = grade(&scene, &file.settings, AliasOptions::default(), |_, _| {})?;
/// assert_eq!(alias.verdict, Verdict::Aliased);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod look {
    pub use pathscope_inspect::alias::{Error as AliasError, Options as AliasOptions, grade};
    pub use pathscope_inspect::look::{Antialiasing, DrawMode, PreparedScene, Shading};
    #[expect(deprecated, reason = "released programs use them")]
    pub use pathscope_inspect::look::{Look, Stage};
}

/// Building or changing a scene in code.
pub mod scene {
    pub use pathscope_render::{
        Camera, Coefficients, Description, Emission, Fit, Image, Interface, Light, Material,
        Medium, Mesh, Object, Projection, Shape, Texture,
    };
}

/// Materials and media of your own, and the tests for them.
pub mod plugin {
    pub use pathscope_render::{
        BsdfSample, CustomMaterial, CustomMedium, LobeEval, Lobes, MaterialPoint,
        cosine_hemisphere, validate,
    };
    #[allow(deprecated)]
    pub use pathscope_render::{Response, Sampled};
}
