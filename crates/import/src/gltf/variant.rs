//! `KHR_materials_variants`: the sets of materials that a model comes in.

use super::document::Document;
use super::fields::Fields;
use crate::choices::pick;
use crate::diagnostic::Result;
use crate::importer::Importer;

pub(super) const VARIANTS: &str = "KHR_materials_variants";

/// The index of the variant that is asked for, if one is.
pub(super) fn choose(importer: &mut Importer, document: &Document<'_>) -> Result<Option<usize>> {
    let defined = document.root.extension(VARIANTS);
    let names = (0..defined.list("variants")?.len())
        .map(|it| Ok(defined.entry("variants", "variant", it)?.name()));
    let (names, at) = (names.collect::<Result<Vec<_>>>()?, defined.place("variants"));
    let wanted = importer.choices.variant.take();
    if wanted.is_none() && !names.is_empty() {
        let names: Vec<_> = names.iter().flatten().take(16).collect();
        importer.note(
            &at,
            format!("its default materials are shown; --variant picks one of {names:?}"),
        );
    }
    wanted.map(|wanted| pick("variant", &wanted, &names, &at)).transpose()
}

/// The material that a primitive has in a variant, or by default.
pub(super) fn material(primitive: Fields<'_>, variant: Option<usize>) -> Result<Option<usize>> {
    let (own, extension) = (primitive.index("material")?, primitive.extension(VARIANTS));
    extension.ignore(["mappings"]);
    let Some(variant) = variant else { return Ok(own) };
    for index in 0..extension.list("mappings")?.len() {
        let mapping = extension.entry("mappings", "mapping", index)?;
        if mapping.indices("variants")?.contains(&variant) {
            return mapping.required_index("material").map(Some);
        }
    }
    Ok(own)
}
