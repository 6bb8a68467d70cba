//! Priorities, which say whose is the space where clear solids overlap.
//!
//! A path lists the solids that it is in. The highest of them gives it its medium, and the highest
//! that refracts its index of refraction. The surface of a lower one is no interface there.
//!
//! Source: Schmidt and Budge 2002.

use std::cmp::Reverse;

use glam::DVec3;
use pathscope_events::{MediumId, ObjectId};

use crate::description::Interface;
use crate::error::Error;
use crate::geometry::{Geometry, SurfacePoint};
use crate::material::{Indices, Material};

/// A path remembers so many solids that it is in at once: the highest.
const MOST_OVERLAPPING: usize = 8;

/// The clear solids of a scene that has priorities.
#[derive(Debug)]
pub(crate) struct Nesting {
    /// By object: its place in `solids` counted from 1, or 0 if it is none.
    ranks: Vec<u16>,
    /// From the lowest.
    solids: Vec<Solid>,
    /// Where camera rays start.
    pub at_camera: Surroundings,
}

#[derive(Debug)]
struct Solid {
    indices: Option<Indices>,
    medium: Option<MediumId>,
}

/// What a ray runs through.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Surroundings {
    pub medium: Option<MediumId>,
    /// The ranks of the solids from the highest, and then zeros.
    ranks: [u16; MOST_OVERLAPPING],
    /// The medium around all of them.
    ambient: Option<MediumId>,
}

impl Surroundings {
    /// The same solids, and another medium.
    #[inline(always)]
    pub fn in_medium(self, medium: Option<MediumId>) -> Self {
        Self { medium, ..self }
    }

    fn set(&mut self, rank: u16, is_inside: bool) {
        match self.ranks.iter().position(|it| *it == rank) {
            Some(place) if !is_inside => self.ranks[place] = 0,
            None if is_inside => {
                let lowest = &mut self.ranks[MOST_OVERLAPPING - 1];
                *lowest = rank.max(*lowest);
            }
            _ => return,
        }
        self.ranks.sort_unstable_by_key(|rank| Reverse(*rank));
    }
}

impl Nesting {
    /// There is none unless an object has a priority. The camera is at `eye`, in `medium`.
    pub fn new(
        priorities: &[u32],
        appearances: &[(Material, Option<Interface>)],
        geometry: &Geometry,
        (eye, medium): (DVec3, Option<MediumId>),
    ) -> Result<Option<Self>, Error> {
        if priorities.iter().all(|priority| *priority == 0) {
            return Ok(None);
        }
        let bodies = geometry.bodies();
        let is_solid = |&index: &usize| {
            let ((material, interface), body) = (&appearances[index], &bodies[index]);
            let flags = material.flags();
            let holds_medium = interface.is_some() && (flags.transmits || flags.has_holes);
            let faces_outwards = || body.faces(body.bounds().max + body.bounds().size());
            (flags.refracts || holds_medium)
                && (priorities[index] > 0 || body.is_closed() && faces_outwards())
        };
        let mut order: Vec<_> = (0..bodies.len()).filter(is_solid).collect();
        if order.len() > u16::MAX.into() {
            let limit = format!("a scene with priorities can have {} clear solids", u16::MAX);
            return Err(Error::Invalid(format!("{limit}, but this has {}", order.len())));
        }
        // Of equals the smaller wins, so that a bubble stays in its glass.
        let size = |index: usize| bodies[index].bounds().size().length().to_bits();
        order.sort_by_cached_key(|&index| (priorities[index], Reverse(size(index))));

        let mut at_camera = Surroundings { medium, ambient: medium, ..Surroundings::default() };
        let (mut ranks, mut solids) = (vec![0; bodies.len()], Vec::new());
        for (index, rank) in order.into_iter().zip(1..=u16::MAX) {
            let (material, interface) = &appearances[index];
            ranks[index] = rank;
            let solid =
                Solid { indices: material.indices(), medium: interface.and_then(|it| it.inside) };
            if bodies[index].is_closed() && !bodies[index].faces(eye) {
                at_camera.set(rank, true);
                if let Some(interface) = interface.filter(|it| it.inside == at_camera.ambient) {
                    at_camera.ambient = interface.outside;
                }
            }
            solids.push(solid);
        }
        let mut nesting = Self { ranks, solids, at_camera };
        if let Some(solid) = nesting.solid(at_camera.ranks[0]) {
            nesting.at_camera = at_camera.in_medium(solid.medium);
        }
        Ok(Some(nesting))
    }

    pub fn is_solid(&self, object: ObjectId) -> bool {
        self.ranks[object.0 as usize] > 0
    }

    fn solid(&self, rank: u16) -> Option<&Solid> {
        self.solids.get(usize::from(rank).checked_sub(1)?)
    }

    /// Tells a surface what is really on its outside.
    #[inline(never)]
    pub fn meet(&self, ray_is_in: &Surroundings, surface: &mut SurfacePoint<'_>) {
        let rank = self.ranks[surface.object.0 as usize];
        let refracting = |rank: &u16| Some((*rank, self.solid(*rank)?.indices?));
        let around = ray_is_in.ranks.iter().filter(|other| **other != rank).find_map(refracting);
        if let Some(((_, own), (other_rank, other))) = refracting(&rank).zip(around) {
            surface.is_overruled = other_rank > rank || (own.inside - other.inside).abs() < 1e-5;
            surface.ior_factor = own.outside.unwrap_or(1.0) / other.inside;
        }
    }

    /// Those of a ray that leaves a surface, given the medium that the surface alone would put it in.
    #[inline(never)]
    pub fn leave(
        &self,
        mut it: Surroundings,
        surface: &SurfacePoint<'_>,
        direction: DVec3,
    ) -> Surroundings {
        match self.ranks[surface.object.0 as usize] {
            0 if it.ranks[0] == 0 => it.ambient = it.medium,
            0 => {}
            rank => it.set(rank, direction.dot(surface.normal) < 0.0),
        }
        it.in_medium(self.solid(it.ranks[0]).map_or(it.ambient, |solid| solid.medium))
    }
}
