//! The JSON Schema of the results.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

use crate::alias::{AliasResult, OffsetsResult};
use crate::catalog::{DetectorList, FaultList, SceneList};
use crate::check::CheckShardResult;
use crate::compare::{CompareFoldersResult, ComparedPair};
use crate::conform::{ConformResult, ConformWriteResult};
use crate::find::FindResult;
use crate::findings::CheckResult;
use crate::frame::FrameResult;
use crate::merge::MergeResult;
use crate::record::RecordResult;
use crate::render::RenderResult;
use crate::trace::TraceResult;
use crate::verify::VerifyResult;
use crate::view::ViewResult;

/// What each command prints with `--json`. A later release may add keys.
#[derive(JsonSchema)]
#[schemars(title = "Pathscope results")]
#[expect(dead_code, reason = "it exists for its schema")]
struct Results {
    render: RenderResult,
    check: CheckResult,
    #[schemars(rename = "check --shard")]
    check_shard: CheckShardResult,
    lint: CheckResult,
    names: crate::names::NamesResult,
    trace: TraceResult,
    explain: pathscope_observe::explain::ExplanationReport,
    view: ViewResult,
    find: FindResult,
    record: RecordResult,
    verify: VerifyResult,
    alias: AliasResult,
    #[schemars(rename = "alias --offsets")]
    alias_offsets: OffsetsResult,
    frame: FrameResult,
    compare: ComparedPair,
    #[schemars(rename = "compare DIR DIR")]
    compare_folders: CompareFoldersResult,
    conform: ConformResult,
    #[schemars(rename = "conform write")]
    conform_write: ConformWriteResult,
    merge: MergeResult,
    scenes: SceneList,
    detectors: DetectorList,
    faults: FaultList,
}

/// The text of a JSON Schema with one property for each command, which describes its result.
pub fn result_schema() -> String {
    let generator = SchemaSettings::default().for_serialize().into_generator();
    format!("{:#}\n", generator.into_root_schema_for::<Results>().as_value())
}
