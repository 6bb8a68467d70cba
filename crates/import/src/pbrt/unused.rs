//! Finds what a pbrt scene defines and never uses.

use super::Reader;

impl Reader<'_> {
    /// Call it when the whole scene has been read.
    pub(super) fn note_unreferenced(&mut self) {
        let (document, lints) = (self.document, &mut self.importer.lints);
        let named = document.definitions.values().flat_map(|names| names.values().flatten());
        let inline = document.attributes.iter().map(|entity| &**entity);
        let mut unread: Vec<_> = named.map(|it| &it.entity).chain(inline).collect();
        unread.retain(|entity| !entity.is_read());
        unread.sort_by_key(|entity| entity.order);
        for entity in unread {
            let what = if entity.role == "light" { "area light" } else { &entity.role };
            lints.unreferenced(what, entity.name.as_deref(), &entity.at);
        }
        let groups =
            document.objects.iter().flat_map(|(name, all)| all.iter().map(move |it| (name, it)));
        let unplaced = groups.filter(|(_, group)| !self.cache.objects.contains_key(&group.order));
        let mut firsts: Vec<_> =
            unplaced.filter_map(|(name, it)| Some((name, &it.shapes.first()?.entity))).collect();
        firsts.sort_by_key(|(_, first)| first.order);
        for (name, first) in firsts {
            lints.unreferenced("object", Some(name), &first.at);
        }
        for param in document.shared_params.iter().filter(|param| !param.is_used()) {
            let message =
                format!("{:?} of this Attribute is ignored: nothing takes it", param.name);
            self.importer.unsupported(&param.at, message);
        }
    }
}
