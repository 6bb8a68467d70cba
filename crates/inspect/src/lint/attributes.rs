//! `albedo` and `missing-attribute`: the checks of what materials read.

use pathscope_events::{MediumId, Rgb};
use pathscope_import::Imported;
use pathscope_observe::{Finding, Severity, Why, causes, rounded};
use pathscope_render::introspect::{Input, Role, medium_parameters};
use pathscope_render::{Channel, Description, Pattern, Shape};
use rustc_hash::{FxHashMap, FxHashSet};

use super::checks::{ALBEDO, MISSING_ATTRIBUTE, defect_if};
use super::placed_object::PlacedObject;
use super::ranges::{TextureRanges, patterns};
use super::scene::LintScene;

/// Colours that were converted from spectra or from bytes may be this far over 1.
const HIGHEST_ALBEDO: f64 = 1.001;

pub(super) fn check(scene: &LintScene<'_>, file: &Imported) -> Vec<Finding> {
    let unmapped: FxHashSet<_> = file.lints.unmapped_meshes.iter().map(|it| it.as_ptr()).collect();
    let hot_media = hot_media(&file.description);
    let mut ranges = TextureRanges::default();
    let mut findings = Vec::new();
    for object in &scene.objects {
        let has_uvs = match &object.source.shape {
            Shape::Mesh(mesh) => {
                !mesh.uvs.is_empty() && !unmapped.contains(&std::sync::Arc::as_ptr(mesh))
            }
            _ => true,
        };
        findings.extend(hot_surface(object, &mut ranges));
        findings.extend(missing(object, has_uvs, &mut ranges));
    }
    // The first object that holds a medium stands for it.
    let holders: FxHashMap<_, _> =
        scene.objects.iter().rev().filter_map(|it| Some((it.inside()?, it))).collect();
    findings.extend(hot_media.map(|(id, name, albedo)| {
        let owner = holders.get(&id);
        let what = format!("The medium {name:?} has an albedo of {}", rounded(albedo, 4));
        let cause = causes::MEDIUM_ALBEDO
            .because("a scattering coefficient was given as the albedo, which is a share");
        ALBEDO.finding(Severity::Defect, Some(owner.map_or(name, |it| &it.name)), &what, cause)
    }));
    findings
}

/// The media in use whose albedo is above 1.
fn hot_media(description: &Description) -> impl Iterator<Item = (MediumId, &str, f64)> {
    let interfaces = description.objects.iter().filter_map(|object| object.interface);
    let sides = interfaces.flat_map(|interface| [interface.inside, interface.outside]);
    let used: FxHashSet<_> = sides.chain([description.camera.medium]).flatten().collect();
    (0..).map(MediumId).zip(&description.media).filter_map(move |(id, (name, medium))| {
        let albedo =
            medium_parameters(medium).into_iter().find(|it| it.0 == "albedo")?.1.max_element();
        (albedo > HIGHEST_ALBEDO && used.contains(&id)).then_some((id, name.as_str(), albedo))
    })
}

fn hot_surface(object: &PlacedObject<'_>, ranges: &mut TextureRanges) -> Option<Finding> {
    let sums = object.material.inputs.chunk_by(|_, next| next.role == Role::FurtherAlbedo);
    let hot = sums.filter(|sum| sum[0].role == Role::Albedo).filter_map(|sum| {
        let parts: Vec<_> =
            sum.iter().map(|it| ranges.of(&it.texture, &object.shape.mesh)).collect();
        let range = parts.into_iter().reduce(|a, b| a.combine(b, |a, b| a + b))?;
        let mean: Rgb = sum.iter().map(|input| input.texture.mean()).sum();
        let is_sure = range.is_tight || range.low.max(mean).max_element() > HIGHEST_ALBEDO;
        Some((is_sure, range.high.max_element(), sum)).filter(|it| it.1 > HIGHEST_ALBEDO)
    });
    let (is_sure, highest, sum) = hot.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
    let names: Vec<_> = sum.iter().map(|input| input.name).collect();
    let what = format!(
        "Its material's {} {} {}, and gives back more light than it receives",
        names.join(" plus "),
        if is_sure { "reaches" } else { "may reach" },
        rounded(highest, 4),
    );
    let cause = causes::ALBEDO
        .because("a colour was raised to brighten the object, or was given in bytes or per cent");
    Some(ALBEDO.finding(defect_if(is_sure), Some(&object.name), &what, cause))
}

/// How bad it is, what an input reads, and the likely cause.
type Lack = (Severity, &'static str, Why);

fn missing(
    object: &PlacedObject<'_>,
    has_uvs: bool,
    ranges: &mut TextureRanges,
) -> Option<Finding> {
    let emission = object.source.emission.as_ref().map(|emission| Input {
        name: "emission",
        role: Role::Other,
        texture: emission.radiance.clone(),
    });
    let mut lacks = Vec::new();
    for input in object.material.inputs.iter().chain(&emission) {
        for pattern in patterns(&input.texture) {
            let found = [
                lacks_in_mesh(object, has_uvs, pattern),
                lacks_alpha(object, input, pattern, ranges),
            ];
            lacks.extend(found.into_iter().flatten().map(|lack| (lack, input.name)));
        }
    }
    let &((severity, _, cause), _) = lacks.iter().min_by_key(|((severity, ..), _)| *severity)?;
    let mut said = FxHashSet::default();
    lacks.retain(|((_, reads, _), _)| said.insert(*reads));
    let sentences: Vec<_> =
        lacks.iter().map(|((_, reads, _), name)| format!("Its {name} reads {reads}")).collect();
    Some(MISSING_ATTRIBUTE.finding(severity, Some(&object.name), &sentences.join(". "), cause))
}

fn lacks_in_mesh(object: &PlacedObject<'_>, has_uvs: bool, pattern: &Pattern) -> Option<Lack> {
    const NO_UVS: &str =
        "the mesh was exported without the texture coordinates that its material needs";
    let mesh = &object.shape.mesh;
    let (reads, cause) = match pattern {
        Pattern::VertexColor(_) if mesh.colors.is_empty() => (
            "vertex colours, but its shape has none, so they are taken as white",
            "the mesh was exported without its colours, or the material was meant for another",
        ),
        Pattern::Bitmap(bitmap) if bitmap.image.width() * bitmap.image.height() == 1 => {
            return None;
        }
        Pattern::Bitmap(bitmap) if bitmap.second_uvs && !mesh.second_uvs.is_empty() => return None,
        Pattern::Bitmap(_) | Pattern::Checker(..) if !has_uvs => {
            ("UVs, but its mesh has none, so the texture repeats on each triangle", NO_UVS)
        }
        Pattern::Bitmap(bitmap) if bitmap.second_uvs => {
            ("a second set of UVs, but its mesh has only the first", NO_UVS)
        }
        _ => return None,
    };
    Some((Severity::Defect, reads, causes::MISSING_ATTRIBUTE.because(cause)))
}

fn lacks_alpha(
    object: &PlacedObject<'_>,
    input: &Input,
    pattern: &Pattern,
    ranges: &mut TextureRanges,
) -> Option<Lack> {
    const NO_ALPHA: Why = causes::MISSING_ALPHA
        .because("the image or the colours were saved in a form without alpha, such as JPEG");
    let mesh = &object.shape.mesh;
    let is_opacity = input.role == Role::Opacity;
    let (channel, [low, high]) = match pattern {
        Pattern::Bitmap(bitmap) if is_opacity || bitmap.channel == Channel::Alpha => {
            (bitmap.channel, ranges.of_image(&bitmap.image))
        }
        Pattern::VertexColor(Channel::Alpha) if !mesh.colors.is_empty() => {
            (Channel::Alpha, ranges.of_colors(mesh))
        }
        _ => return None,
    };
    let cuts_nothing = is_opacity && ranges.of(&input.texture, mesh).low.min_element() >= 1.0;
    match (channel, low.w < 1.0) {
        (Channel::Alpha, false) if cuts_nothing => Some((
            Severity::Defect,
            "an alpha that is 1 everywhere, so nothing is cut out",
            NO_ALPHA,
        )),
        // A cut-out may get its holes from another factor, and passes its opacity on to its emission.
        (Channel::Alpha, false) if !object.material.has_holes => {
            Some((Severity::Advice, "an alpha that is 1 everywhere", NO_ALPHA))
        }
        (Channel::Color, true) if low.w < high.w => Some((
            defect_if(cuts_nothing),
            "the colours of an image, and not the alpha that it has",
            causes::MISSING_ALPHA.because("the texture was not told to read the alpha channel"),
        )),
        _ => None,
    }
}
