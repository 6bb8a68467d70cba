//! What the names in expectations stand for.

use pathscope_events::{Header, ObjectId, ObjectInfo};
use pathscope_import::Error;
use pathscope_import::expectation::LocatedText;
use pathscope_render::Description;
use pathscope_render::introspect::unique_names;
use rustc_hash::FxHashSet;

/// The names that the scene's events will have. Lamps are among the objects only.
pub(super) fn header(Description { objects, lights, media, .. }: &Description) -> Header {
    let given = objects.iter().map(|it| &it.name).chain(lights.iter().map(|it| &it.0));
    let mut names = unique_names(given.cloned());
    let mut header = Header::default();
    header.lights = names.split_off(objects.len());
    header.objects = names.into_iter().map(ObjectInfo::new).collect();
    header.media = unique_names(media.iter().map(|it| it.0.clone()));
    header
}

/// Whether a name is that of a thing, of one of its copies, or of one of its parts.
pub(super) fn covers(name: &str, member: &str) -> bool {
    member.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with(['#', '/']))
}

/// A member's name, and those of the wholes that it is a part or a copy of.
pub(super) fn with_wholes(member: &str) -> impl Iterator<Item = &str> {
    member.match_indices(['#', '/']).map(|(end, _)| &member[..end]).chain([member])
}

pub(super) fn objects(name: &LocatedText, header: &Header) -> Result<FxHashSet<ObjectId>, Error> {
    let all = || header.objects.iter().map(|object| object.name.as_str());
    let named = (0..).map(ObjectId).zip(all()).filter(|(_, it)| covers(&name.text, it));
    let ids: FxHashSet<_> = named.map(|(id, _)| id).collect();
    if ids.is_empty() { Err(name.unknown("object", all().flat_map(with_wholes))) } else { Ok(ids) }
}
