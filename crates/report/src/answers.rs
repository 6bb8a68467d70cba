//! The type of each answer. The page's `types.d.ts` is made from their schema.

use std::path::Path;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

use crate::findings::{FindingList, Heat};
use crate::framebuffer::PictureHead;
use crate::geometry::Geometry;
use crate::pixel::PixelDetails;
use crate::state::State;
use crate::trace::PathPage;

/// The answers, by the first word of their address. `picture` and `model` are the heads of packets.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct Answers {
    state: State,
    findings: FindingList,
    heat: Heat,
    pixel: PixelDetails,
    path: PathPage,
    cure: Option<crate::cure::Cure>,
    picture: PictureHead,
    model: Geometry,
}

#[test]
fn the_schema_file_is_that_of_the_types() {
    let generator = SchemaSettings::draft07().for_serialize().into_generator();
    let mut schema = generator.into_root_schema_for::<Answers>().to_value();
    // Whether `serde_json` keeps the order of keys depends on what else is being built.
    schema.sort_all_objects();
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("web/answers.schema.json");
    if std::env::var_os("PATHSCOPE_BLESS").is_some_and(|value| value == "1") {
        std::fs::write(&file, format!("{schema:#}\n")).unwrap();
    }
    let stored: serde_json::Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    assert!(stored == schema, "run this test with PATHSCOPE_BLESS=1, and then `npm run types`");
}
