//! A scene that is ready to render.

use std::sync::{Arc, OnceLock};

use glam::DVec3;
use pathscope_events::{Header, MediumId, ObjectId, ObjectInfo, Precision};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::camera::Camera;
use crate::description::{Description, Interface, Object};
use crate::error::Error;
use crate::geometry::{Geometry, Hit, PlacedShape, Shape, SurfacePoint, check_transform};
use crate::guide::Guide;
use crate::light::Lights;
use crate::material::Material;
use crate::math::Bounds;
use crate::medium::Medium;
use crate::nesting::{Nesting, Surroundings};
use crate::settings::Settings;

/// Keeps the areas of single-precision boxes finite.
const LARGEST_COORDINATE: f64 = 1e17;

/// The light tree has a leaf for each, in each instance.
const MOST_EMITTING_TRIANGLES: usize = 1 << 26;

/// A refractive body more open than this is a pane or a dome, and has no inside.
const MOST_OPEN_SOLID: f64 = 0.35;
/// A body more open than this cannot hold a medium in.
const MOST_OPEN_VESSEL: f64 = 0.75;

/// A scene with its acceleration structures built.
#[derive(Debug)]
pub struct Scene {
    pub(crate) camera: Camera,
    pub(crate) geometry: Arc<Geometry>,
    pub(crate) lights: Lights,
    pub(crate) nesting: Option<Nesting>,
    /// It is trained when it is first needed.
    pub(crate) guide: OnceLock<Option<Guide>>,
    /// Whether some material needs a random number to say what it is at a point.
    pub(crate) has_blends: bool,
    /// Whether rays can go through some material as if it were not there.
    pub(crate) has_holes: bool,
    media: Vec<Medium>,
    /// By object.
    appearances: Vec<(Material, Option<Interface>)>,
    /// By object: whether it is hidden from the camera. It is empty if none is.
    are_hidden: Vec<bool>,
    object_names: Vec<String>,
    medium_names: Vec<String>,
    light_names: Vec<String>,
}

impl Scene {
    /// Checks a description and builds what rendering needs, on all cores.
    pub fn new(description: Description) -> Result<Self, Error> {
        Self::build(description, Geometry::new)
    }

    /// The scene of a changed description, where `earlier` is this one's own. It is quick if the
    /// [objects are kept](Description::objects_kept_from).
    #[doc(hidden)]
    pub fn revised(&self, earlier: &Description, changed: Description) -> Result<Self, Error> {
        let Some(kept) = changed.objects_kept_from(earlier) else { return Self::new(changed) };
        let kept: Vec<_> = kept.into_iter().map(|index| (index, &earlier.objects[index])).collect();
        Self::build(changed, |shapes| self.geometry.revised(shapes, &kept))
    }

    fn build(
        description: Description,
        place: impl FnOnce(Vec<PlacedShape>) -> Geometry,
    ) -> Result<Self, Error> {
        check(&description).map_err(Error::Invalid)?;
        let Description { camera, objects, lights, media } = description;
        let (light_names, lights): (Vec<_>, Vec<_>) = lights.into_iter().unzip();
        let (medium_names, media): (Vec<_>, Vec<_>) = media.into_iter().unzip();

        // A lamp's light has the name of its object, so objects and lights share one set of names.
        let mut object_names = unique(objects.iter().map(|o| o.name.clone()).chain(light_names));
        let mut light_names = object_names.split_off(objects.len());
        let lamps =
            objects.iter().zip(&object_names).filter(|(object, _)| object.emission.is_some());
        light_names.extend(lamps.map(|(_, name)| name.clone()));

        let priorities: Vec<_> = objects.iter().map(|object| object.priority).collect();
        let mut are_hidden: Vec<_> = objects.iter().map(|it| it.is_hidden_from_camera).collect();
        if !are_hidden.contains(&true) {
            are_hidden.clear();
        }
        let parts = objects.into_iter().map(|mut object| {
            if object.is_back_culled {
                object.material = object.material.backed_by(Material::invisible());
            }
            let Object { shape, transform, flipped, material, emission, interface, .. } = object;
            (PlacedShape { shape, transform, flipped }, (material, interface), emission)
        });
        let (shapes, appearances, emissions): (Vec<_>, Vec<_>, Vec<_>) = parts.collect();
        let geometry = Arc::new(place(shapes));
        let start = camera.to_world.transform_point3(DVec3::NEG_Z * camera.near);
        let nesting = Nesting::new(&priorities, &appearances, &geometry, (start, camera.medium))?;
        let lights = Lights::new(lights, emissions, &geometry);
        let medium_names = unique(medium_names);
        Ok(Self {
            camera,
            geometry,
            lights,
            nesting,
            guide: OnceLock::new(),
            has_holes: appearances.iter().any(|(material, _)| material.flags().has_holes),
            has_blends: appearances.iter().any(|(material, _)| material.flags().draws),
            media,
            appearances,
            are_hidden,
            object_names,
            medium_names,
            light_names,
        })
    }

    /// The names behind the ids in this scene's events, and what is known about its objects.
    pub fn header(&self, settings: &Settings) -> Header {
        let eye = self.camera.to_world.translation;
        let describe = |(index, name): (usize, &String)| {
            let (body, (material, interface)) =
                (&self.geometry.bodies()[index], &self.appearances[index]);
            let flags = material.flags();
            let mut info = ObjectInfo::new(name);
            let has_holes = flags.has_holes || self.is_hidden(ObjectId(index as u32));
            info.opaque = Some(!flags.transmits && !has_holes);
            info.closed = Some(body.is_closed());
            info.solid = Some(flags.refracts && body.openness() < MOST_OPEN_SOLID);
            info.bubble = flags.is_bubble.then_some(true);
            info.nested = self.is_nested(ObjectId(index as u32)).then_some(true);
            info.medium = interface.and_then(|interface| interface.inside);
            if info.medium.is_some() {
                let Bounds { min, max } = body.bounds();
                info.sheet = Some(body.openness() > MOST_OPEN_VESSEL);
                info.bounds = (!body.bounds().is_empty()).then_some([min, max]);
            }
            let has_inside =
                body.is_closed() || info.solid == Some(true) || info.sheet == Some(false);
            info.faces_camera = has_inside.then(|| body.faces(eye));
            info
        };
        let mut header = Header::new(settings.width, settings.height);
        header.precision = Precision::F64;
        header.all_fields = true;
        header.cropped =
            settings.region().area() < u64::from(settings.width) * u64::from(settings.height);
        header.objects = self.object_names.par_iter().enumerate().map(describe).collect();
        header.media.clone_from(&self.medium_names);
        header.lights.clone_from(&self.light_names);
        header
    }

    #[inline]
    pub(crate) fn material(&self, object: ObjectId) -> &Material {
        &self.appearances[object.0 as usize].0
    }

    /// Whether rays that come straight from the camera pass through an object.
    #[inline]
    pub(crate) fn is_hidden(&self, object: ObjectId) -> bool {
        self.are_hidden.get(object.0 as usize) == Some(&true)
    }

    /// Whether priorities decide what lies on the two sides of an object's surface.
    #[inline]
    pub(crate) fn is_nested(&self, object: ObjectId) -> bool {
        self.nesting.as_ref().is_some_and(|nesting| nesting.is_solid(object))
    }

    #[inline(always)]
    pub(crate) fn around_camera(&self) -> Surroundings {
        let alone = || Surroundings::default().in_medium(self.camera.medium);
        self.nesting.as_ref().map_or_else(alone, |nesting| nesting.at_camera)
    }

    /// The surface at a hit, as a ray in these surroundings finds it.
    #[inline(always)]
    pub(crate) fn surface(&self, hit: &Hit, ray_is_in: &Surroundings) -> SurfacePoint<'_> {
        let mut surface = self.geometry.surface(hit);
        if let Some(nesting) = &self.nesting {
            nesting.meet(ray_is_in, &mut surface);
        }
        surface
    }

    /// Whether a path can be anywhere but in a vacuum, outside all solids.
    #[inline]
    pub(crate) fn has_surroundings(&self) -> bool {
        !self.media.is_empty() || self.nesting.is_some()
    }

    #[inline]
    pub(crate) fn medium(&self, medium: MediumId) -> &Medium {
        &self.media[medium.0 as usize]
    }

    /// The medium of a ray that leaves a surface, having arrived in `current`.
    #[inline]
    pub(crate) fn medium_towards(
        &self,
        surface: &SurfacePoint<'_>,
        direction: DVec3,
        current: Option<MediumId>,
    ) -> Option<MediumId> {
        match self.appearances[surface.object.0 as usize].1 {
            Some(interface) if direction.dot(surface.normal) < 0.0 => interface.inside,
            Some(interface) => interface.outside,
            None => current,
        }
    }
}

/// Says what makes a description unusable, if anything does.
pub fn check(description: &Description) -> Result<(), String> {
    let Description { camera, objects, media, .. } = description;
    let check_medium = |medium: Option<MediumId>| match medium {
        Some(MediumId(index)) if index as usize >= media.len() => {
            Err(format!("there is no medium {index}"))
        }
        _ => Ok(()),
    };
    camera.check().and(check_medium(camera.medium)).map_err(|cause| format!("camera: {cause}"))?;
    for (name, medium) in media {
        medium.check().map_err(|cause| format!("medium {name:?}: {cause}"))?;
    }
    let emitting = |object: &Object| match (&object.emission, &object.shape) {
        (Some(_), Shape::Mesh(mesh)) => mesh.triangles.len(),
        _ => 0,
    };
    if objects.iter().map(emitting).sum::<usize>() > MOST_EMITTING_TRIANGLES {
        return Err(format!(
            "more than the limit of {MOST_EMITTING_TRIANGLES} triangles emit light"
        ));
    }
    // The extent of each mesh, which many objects may share.
    let mut extents = FxHashMap::default();
    let mut check_object = |object: &Object| {
        check_transform(object.transform)?;
        object.interface.map_or(Ok(()), |i| check_medium(i.inside).and(check_medium(i.outside)))?;
        let extent = match &object.shape {
            Shape::Mesh(mesh) => extents
                .entry(Arc::as_ptr(mesh))
                .or_insert_with(|| {
                    mesh.check()
                        .map(|()| mesh.positions.iter().fold(DVec3::ZERO, |m, p| m.max(p.abs())))
                })
                .clone()?,
            _ => DVec3::ONE,
        };
        let reach = object.transform.matrix3.abs() * extent + object.transform.translation.abs();
        if reach.max(extent).max_element() > LARGEST_COORDINATE {
            return Err(format!(
                "it reaches beyond the largest coordinate, {LARGEST_COORDINATE:e}"
            ));
        }
        Ok(())
    };
    objects
        .iter()
        .try_for_each(|o| check_object(o).map_err(|cause| format!("object {:?}: {cause}", o.name)))
}

/// Adds `#2`, `#3` and so on to repeats, but never takes a name that something else was given.
pub fn unique(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let names: Vec<String> = names.into_iter().collect();
    let given: FxHashSet<&str> = names.iter().map(String::as_str).collect();
    let mut uses: FxHashMap<&str, u32> = FxHashMap::default();
    let mut unique_names = Vec::with_capacity(names.len());
    for name in &names {
        let uses = uses.entry(name).or_default();
        unique_names.push(loop {
            *uses += 1;
            let candidate = if *uses == 1 { name.clone() } else { format!("{name}#{uses}") };
            if *uses == 1 || !given.contains(candidate.as_str()) {
                break candidate;
            }
        });
    }
    unique_names
}

#[cfg(test)]
mod tests {
    #[test]
    fn repeats_are_numbered_around_names_that_are_taken() {
        let names = ["a", "b", "a", "a#2", "a"].map(String::from);
        assert_eq!(super::unique(names), ["a", "b", "a#3", "a#2", "a#4"]);
    }
}
