//! What the names in expectations stand for.

use std::collections::BTreeMap;

use pathscope_events::{Header, ObjectId, ObjectInfo};
use pathscope_import::Error;
use pathscope_import::expectation::LocatedText;
use pathscope_observe::names::KnownNames;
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

/// The names of a scene, ready to be looked up.
pub(super) struct SceneNames<'a> {
    pub header: &'a Header,
    /// For queries, in which a name is that of one thing.
    pub exact: KnownNames<'a>,
    pub objects: Groups<'a>,
    pub lights: Groups<'a>,
    pub media: Groups<'a>,
}

impl<'a> SceneNames<'a> {
    pub fn new(header: &'a Header) -> Self {
        let [lights, media] =
            [&header.lights, &header.media].map(|it| Groups::new(it.iter().map(String::as_str)));
        let objects = Groups::new(header.objects.iter().map(|it| it.name.as_str()));
        Self { header, exact: KnownNames::new(header), objects, lights, media }
    }

    pub fn object_ids(&self, name: &LocatedText) -> Result<FxHashSet<ObjectId>, Error> {
        match self.objects.members(&name.text) {
            [] => Err(name.unknown("object", self.objects.names())),
            members => Ok(members.iter().map(|index| ObjectId(*index as u32)).collect()),
        }
    }
}

/// The things of one kind, by each name that covers them: their own, and those of the wholes that
/// they are a copy (`pillar#2`) or a part (`car/wheel`) of.
pub(super) struct Groups<'a>(BTreeMap<&'a str, Vec<usize>>);

impl<'a> Groups<'a> {
    fn new(members: impl Iterator<Item = &'a str>) -> Self {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (index, member) in members.enumerate() {
            let wholes = member.match_indices(['#', '/']).map(|(end, _)| &member[..end]);
            wholes.chain([member]).for_each(|name| groups.entry(name).or_default().push(index));
        }
        Self(groups)
    }

    /// The indices of the things that a name covers.
    pub fn members(&self, name: &str) -> &[usize] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.0.keys().copied()
    }
}
