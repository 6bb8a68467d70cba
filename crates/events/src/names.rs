//! A header that grows as names appear.

use std::collections::HashMap;
use std::sync::Arc;

use crate::{Header, LightId, MediumId, ObjectId, ObjectInfo};

/// About what a name costs beside its letters.
const ENTRY_BYTES: usize = 192;
const MAX_BYTES: usize = 512 << 20;

type Ids = HashMap<Box<str>, u32>;

#[derive(Debug)]
pub(crate) struct NameTable {
    pub header: Arc<Header>,
    pub objects: Ids,
    pub media: Ids,
    pub lights: Ids,
    bytes: usize,
}

macro_rules! intern {
    ($name:ident, $list:ident, $id:ident, $entry:expr) => {
        #[inline]
        pub fn $name(&mut self, name: &str) -> $id {
            if let Some(&id) = self.$list.get(name) {
                return $id(id);
            }
            let header = Arc::make_mut(&mut self.header);
            header.light_objects = Default::default();
            let list = &mut header.$list;
            let id = list.len() as u32;
            list.push($entry(name));
            self.$list.insert(name.into(), id);
            self.bytes += ENTRY_BYTES + 2 * name.len();
            $id(id)
        }
    };
}

impl NameTable {
    pub fn new(header: Header) -> Self {
        fn ids<'a>(names: impl Iterator<Item = &'a String>) -> Ids {
            names.map(|name| name.as_str().into()).zip(0..).collect()
        }
        Self {
            objects: ids(header.objects.iter().map(|object| &object.name)),
            media: ids(header.media.iter()),
            lights: ids(header.lights.iter()),
            header: Arc::new(header),
            bytes: 0,
        }
    }

    intern!(object, objects, ObjectId, ObjectInfo::new);
    intern!(medium, media, MediumId, String::from);
    intern!(light, lights, LightId, String::from);

    /// Refuses a file whose names would fill the memory.
    #[inline]
    pub fn within_limit(&mut self) -> Result<&mut Self, String> {
        if self.bytes > MAX_BYTES {
            let count = self.objects.len() + self.media.len() + self.lights.len();
            return Err(format!(
                "{count} different names are too many; name objects, not triangles or hits"
            ));
        }
        Ok(self)
    }
}
