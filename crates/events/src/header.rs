//! What is said once for all paths: names, and facts about objects.

use std::collections::HashMap;
use std::fmt;
use std::sync::OnceLock;

use serde_derive::{Deserialize, Serialize};

use crate::DVec3;

/// An index into [`Header::objects`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObjectId(pub u32);

/// An index into [`Header::media`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MediumId(pub u32);

/// An index into [`Header::lights`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LightId(pub u32);

/// The arithmetic of the renderer that made the events. It sets the tolerances of detectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Precision {
    /// Single precision.
    #[default]
    F32,
    /// Double precision.
    F64,
}

/// An object's name and what is known about it. A field that is `None` is unknown.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ObjectInfo {
    /// A name that no other object has.
    pub name: String,
    /// Whether its surface lets no light through.
    pub opaque: Option<bool>,
    /// Whether its surface encloses a volume, with no holes and a consistent winding.
    pub closed: Option<bool>,
    /// Whether it refracts, and so has an inside.
    pub solid: Option<bool>,
    /// The medium inside it.
    pub medium: Option<MediumId>,
    /// For an object with an inside, whether the camera is on the side that its normals point to.
    pub faces_camera: Option<bool>,
    /// Whether it is so open that its medium goes on for ever, like the surface of a sea.
    pub sheet: Option<bool>,
    /// Whether its index of refraction is below that of its surroundings, as a bubble's is.
    pub bubble: Option<bool>,
    /// Whether priorities decide what is on its two sides, so that crossing it need not change the medium.
    pub nested: Option<bool>,
    /// The lowest and the highest corner of a box around it.
    pub bounds: Option<[DVec3; 2]>,
}

impl ObjectInfo {
    /// An object of which only the name is known.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// The frame's size, and the names behind the ids in events.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Header {
    /// The whole frame's width in pixels, whatever the crop.
    pub width: u32,
    /// The whole frame's height in pixels, whatever the crop.
    pub height: u32,
    /// How many samples each pixel is meant to have, so that a recording can show that some are missing.
    pub spp: Option<u32>,
    /// The renderer's arithmetic.
    pub precision: Precision,
    /// The objects, by [`ObjectId`].
    pub objects: Vec<ObjectInfo>,
    /// The names of the media, by [`MediumId`].
    pub media: Vec<String>,
    /// The names of the lights, by [`LightId`]. An emitting object's light has the object's name.
    pub lights: Vec<String>,
    /// What chose the paths, if a recording holds only some. Rates cannot be judged from those.
    pub filter: Option<String>,
    /// Whether the paths are those of only a part of the frame.
    pub cropped: bool,
    /// Whether the renderer writes every event and field, so that one which a recording never has
    /// did not apply.
    pub all_fields: bool,
    /// Whether diffuse scatters are Lambert's, with the albedo of their hit.
    pub lambert: bool,
    /// Whether directions have any length, with `t` in multiples of it. A reader normalises them,
    /// and clears this.
    pub unnormalised_directions: bool,
    /// Whether normals are turned against the ray. A reader turns them back, and clears this.
    pub normals_face_ray: bool,
    pub(crate) light_objects: LightObjects,
}

/// Each light's object, found when first asked for. It is no part of a header's value.
#[derive(Default)]
pub(crate) struct LightObjects(OnceLock<Vec<Option<ObjectId>>>);

impl Clone for LightObjects {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for LightObjects {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for LightObjects {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

const UNNAMED: &str = "?";

impl Header {
    /// A header with no objects, media or lights.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, ..Self::default() }
    }

    /// What is known about an object.
    pub fn object(&self, id: ObjectId) -> Option<&ObjectInfo> {
        self.objects.get(id.0 as usize)
    }

    /// The object of this name. It searches the list, so put the names in a map to look up many.
    pub fn find_object(&self, name: &str) -> Option<ObjectId> {
        let index = self.objects.iter().position(|object| object.name == name)?;
        Some(ObjectId(index as u32))
    }

    /// The object that has a light's name, in constant time. Names that change after the first call
    /// are seen only by a clone.
    #[doc(hidden)]
    pub fn object_of_light(&self, light: LightId) -> Option<ObjectId> {
        let objects = self.light_objects.0.get_or_init(|| {
            let names = self.objects.iter().map(|object| object.name.as_str());
            let ids: HashMap<_, _> = names.zip((0..).map(ObjectId)).collect();
            self.lights.iter().map(|name| ids.get(name.as_str()).copied()).collect()
        });
        *objects.get(light.0 as usize)?
    }

    /// An object's name, or `?` for an id that the header lacks.
    pub fn object_name(&self, id: ObjectId) -> &str {
        self.object(id).map_or(UNNAMED, |object| &object.name)
    }

    /// A medium's name, or `?` for an id that the header lacks.
    pub fn medium_name(&self, id: MediumId) -> &str {
        self.media.get(id.0 as usize).map_or(UNNAMED, String::as_str)
    }

    /// A light's name, or `?` for an id that the header lacks.
    pub fn light_name(&self, id: LightId) -> &str {
        self.lights.get(id.0 as usize).map_or(UNNAMED, String::as_str)
    }
}
