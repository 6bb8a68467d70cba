//! Everything that a user can ask of Pathscope. A typed request goes in, and a typed result comes
//! out, which serialises to what the command prints with `--json`.
//!
//! ```
//! # use pathscope_jobs::*;
//! let mut scene = SceneRequest::new("cornell");
//! (scene.options.size, scene.options.spp) = (Some([32, 24]), Some(4));
//! let result = CheckRequest::new(scene).run()?;
//! assert!(result.passed() && result.samples == 32 * 24 * 4);
//! # Ok::<(), Error>(())
//! ```
//!
//! A job prints nothing and keeps no global state. It tells a [`Monitor`] of its warnings and its
//! progress, and works on the current rayon thread pool. Messages name settings as the command line
//! does, such as `--size` for [`SceneOptions::size`].

mod alias;
#[doc(hidden)]
pub mod batches;
mod catalog;
mod check;
mod compare;
mod conform;
mod error;
mod explain;
mod find;
mod findings;
mod frame;
mod input;
mod job;
mod json;
mod limits;
mod lint;
mod merge;
mod monitor;
mod names;
mod output;
mod page;
mod record;
mod render;
mod run;
mod schema;
#[doc(hidden)]
pub mod store;
mod subjects;
#[doc(hidden)]
pub mod text;
mod trace;
mod verify;
mod view;

pub use alias::{
    AliasInput, AliasRequest, AliasResult, CrawlingRegion, FloorSource, OffsetsResult,
    PhaseFolders, SnappedRegion,
};
pub use catalog::{
    DetectorInfo, DetectorList, FaultInfo, FaultList, RuleInfo, SceneInfo, SceneList,
};
pub use check::{CheckRequest, CheckShardRequest, CheckShardResult};
pub use compare::{
    CompareFoldersRequest, CompareFoldersResult, ComparePairRequest, CompareRequest, CompareResult,
    CompareRules, ComparedPair, DifferingRegion, FlipKind, MapMetric, NoiseTest, NoiseTestResult,
    PairVerdict, PathClassShare, Pictures, RecognisedChange, VisibleChange,
};
pub use conform::{
    ConformInput, ConformRequest, ConformResult, ConformTest, ConformWriteRequest,
    ConformWriteResult, RendererCommand, WrittenTest,
};
#[doc(hidden)]
pub use conform::{RenderFunction, SceneToRender};
pub use error::Error;
pub use explain::ExplainRequest;
pub use find::{FindRequest, FindResult, MatchingSample};
pub use findings::{
    Allowance, CheckResult, Criteria, FindingExample, JudgedFinding, Pardon, SkippedDetector,
};
pub use frame::{
    BlackBlob, FrameInput, FrameRequest, FrameResult, MeasuredFrame, MotionPeak, MotionSummary,
};
pub use input::{
    BuiltIn, FilterKind, LightUnits, Query, RecordingRequest, SceneOptions, SceneRequest, Source,
    built_in_scenes, load,
};
#[doc(hidden)]
pub use input::{SCENE_OPTIONS, SceneOption, words};
pub use job::Job;
pub use limits::{Limit, Measure, MissedLimit};
pub use lint::LintRequest;
pub use merge::{MergeRequest, MergeResult, MergedPicture};
pub use monitor::{Level, Monitor, ProgressCallback};
pub use names::{NamedPart, NamesRequest, NamesResult};
pub use output::tone_map::ToneMap;
pub use pathscope_conform::{Format as SceneFormat, Shapes, Status as TestStatus};
pub use pathscope_observe::explain::{
    BlockerCount, ClassShare, ExplanationReport, FateCount, LargestFactor, LightShare, TopSample,
};
pub use pathscope_observe::verify::FixStatus;
pub use pathscope_observe::{CauseCode, JsonNumber, JsonRgb};
pub use record::{RecordRequest, RecordResult};
#[doc(hidden)]
pub use render::KeptPicture;
pub use render::{Finish, Frames, RenderRequest, RenderResult, StopReason};
pub use schema::result_schema;
pub use store::ShardNumber;
pub use subjects::ObjectShare;
pub use trace::{EventMark, TraceRequest, TraceResult, TracedSample};
pub use verify::{FindingChange, FirstDivergence, VerifyRequest, VerifyResult};
pub use view::{ViewRequest, ViewResult};
