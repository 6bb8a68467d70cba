//! Lights that are infinitely far away: suns, skies and environment maps.

use std::f64::consts::{FRAC_1_PI, PI};
use std::ops::Range;
use std::sync::Arc;

use glam::{DMat3, DVec2, DVec3};
use pathscope_events::{LightId, Rgb};

use super::environment::EnvironmentMap;
use super::importance::{Cone, scalar_power};
use super::sample::{Incoming, Receiver};
use super::tiles::TiledMap;
use crate::image::Image;
use crate::lanes::{Basis, Color, Float, Lanes, MOST_LANES, Mask, Vec3};
use crate::math::square;
use crate::sampling::{DiscreteDistribution, warp};

/// The skies have so many tiles between them.
const TILES: usize = 32;
/// More suns than this are one cluster.
const MOST_SUNS: usize = 8;
/// A sun that is fewer degrees across than this is a point.
const SMALLEST_DISK: f64 = 1e-3;

#[derive(Clone, Debug)]
pub(super) enum InfiniteLight {
    Directional { to_light: DVec3, irradiance: Rgb, diameter: f64 },
    Sky(Rgb),
    Environment(Arc<EnvironmentMap>),
}

impl InfiniteLight {
    pub fn is_black(&self) -> bool {
        match self {
            Self::Directional { irradiance: color, .. } | Self::Sky(color) => *color == Rgb::ZERO,
            Self::Environment(environment) => environment.is_black(),
        }
    }
}

/// One way to sample infinite lights.
pub(super) struct FarSource {
    /// Its clusters, among those of all lights.
    pub clusters: Range<usize>,
    kind: Kind,
    /// A constant sky has one source for the points that are enclosed, and one for the others.
    pub if_enclosed: Option<bool>,
}

enum Kind {
    /// Each with the direction to it and its irradiance.
    Suns(Vec<(LightId, DVec3, Rgb)>, DiscreteDistribution),
    /// It is sampled by the cosine, so that it lights an open matte surface with no noise.
    Sky(LightId, Rgb),
    Map(LightId, TiledMap),
    Disk(LightId, SunDisk),
}

/// A sun with a size.
struct SunDisk {
    to_light: DVec3,
    irradiance: Rgb,
    /// The angle from its centre to its edge, and one minus the cosine of that.
    radius: f64,
    drop: f64,
}

impl SunDisk {
    fn new(to_light: DVec3, irradiance: Rgb, diameter: f64) -> Self {
        let radius = 0.5 * diameter.min(180.0).to_radians();
        Self { to_light, irradiance, radius, drop: 2.0 * square(libm::sin(0.5 * radius)) }
    }

    fn radiance(&self) -> Rgb {
        self.irradiance / (PI * self.drop * (2.0 - self.drop))
    }

    fn pdf(&self) -> f64 {
        0.5 * FRAC_1_PI / self.drop
    }
}

impl FarSource {
    /// The sources of some lights, and the cone of each of their clusters.
    pub fn all(lights: Vec<(LightId, InfiniteLight)>) -> (Vec<Self>, Vec<Cone>) {
        let (mut sources, mut cones, mut suns) = (Vec::new(), Vec::new(), Vec::new());
        let mut add = |kind: Kind, if_enclosed| {
            let first = cones.len();
            cones.extend(kind.cones());
            sources.push(Self { clusters: first..cones.len(), kind, if_enclosed });
        };
        let skies =
            lights.iter().filter(|it| !matches!(it.1, InfiniteLight::Directional { .. })).count();
        let tiled = |id, map| Kind::Map(id, TiledMap::new(map, TILES / skies));
        for (id, light) in lights {
            match light {
                InfiniteLight::Directional { to_light, irradiance, diameter }
                    if diameter >= SMALLEST_DISK =>
                {
                    add(Kind::Disk(id, SunDisk::new(to_light, irradiance, diameter)), None)
                }
                InfiniteLight::Directional { to_light, irradiance, .. } => {
                    suns.push((id, to_light, irradiance))
                }
                InfiniteLight::Environment(map) => add(tiled(id, map), None),
                InfiniteLight::Sky(radiance) if skies > 1 || radiance.min_element() < 0.0 => {
                    add(Kind::Sky(id, radiance), None)
                }
                InfiniteLight::Sky(radiance) => {
                    let white =
                        Image::from_floats(16, vec![[1.0; 4]; 16 * 9]).expect("it has whole rows");
                    add(Kind::Sky(id, radiance), Some(false));
                    add(
                        tiled(
                            id,
                            Arc::new(EnvironmentMap::new(
                                Arc::new(white),
                                radiance,
                                DMat3::IDENTITY,
                            )),
                        ),
                        Some(true),
                    );
                }
            }
        }
        for group in suns.chunks(if suns.len() > MOST_SUNS { suns.len() } else { 1 }) {
            let powers = DiscreteDistribution::new(group.iter().map(|sun| scalar_power(sun.2)));
            add(Kind::Suns(group.to_vec(), powers), None);
        }
        (sources, cones)
    }

    /// Whether rays from the camera find it.
    #[inline(always)]
    pub fn is_backdrop(&self) -> bool {
        matches!(self.kind, Kind::Sky(..) | Kind::Map(..))
    }

    /// The lanes that it serves.
    #[inline(always)]
    pub fn serves<L: Lanes>(&self, at: &Receiver<L>) -> Mask<L> {
        match self.if_enclosed {
            None => Mask::ALL,
            Some(true) => at.is_enclosed,
            Some(false) => !at.is_enclosed,
        }
    }

    /// Fills the `active` lanes with light from their clusters.
    #[inline(always)]
    pub fn sample<L: Lanes>(
        &self,
        (active, clusters): (Mask<L>, &[usize; MOST_LANES]),
        (at, [x, y]): (&Receiver<L>, [Float<L>; 2]),
        into: &mut Incoming<L>,
    ) {
        into.is_far |= active;
        match &self.kind {
            Kind::Suns(suns, powers) => {
                for lane in active {
                    let index = if suns.len() > 1 { powers.sample(&mut x.get(lane)) } else { 0 };
                    let (light, to_light, irradiance) = suns[index];
                    into.set(lane, light, to_light, irradiance, None);
                    into.pdf.set(lane, powers.pmf(index));
                }
            }
            Kind::Disk(light, disk) => {
                let local = warp::around_z(1.0 - x * disk.drop, y);
                let direction = Basis::around(disk.to_light.into()).world(local);
                active.into_iter().for_each(|lane| into.lights[lane] = *light);
                into.direction = active.select(direction, into.direction);
                into.radiance = active.select(disk.radiance().into(), into.radiance);
                into.pdf = active.select(disk.pdf().into(), into.pdf);
            }
            Kind::Sky(light, radiance) => {
                let mut direction = Basis::around(at.normal).world(warp::by_cosine([x, y]));
                if (active & !at.is_one_sided).any() {
                    direction = at.is_one_sided.select(direction, warp::around_z(1.0 - 2.0 * x, y));
                }
                active.into_iter().for_each(|lane| into.lights[lane] = *light);
                into.direction = active.select(direction, into.direction);
                into.radiance = active.select((*radiance).into(), into.radiance);
                into.pdf = active.select(sky_pdf(at, direction), into.pdf);
            }
            Kind::Map(light, tiled) => {
                // One loop for each table, so that the cache misses of the lanes overlap.
                let (mut place, mut cells) = ([x, y], [[0; 2]; MOST_LANES]);
                let tile = |lane: usize| clusters[lane].wrapping_sub(self.clusters.start);
                let is_even =
                    Mask::from_fn(|lane| tiled.tiles.get(tile(lane)).is_some_and(|it| it.is_even));
                for lane in active & !is_even {
                    let (mut x, mut y) = (x.get(lane), y.get(lane));
                    cells[lane][1] = tiled.sample_row(tile(lane), [&mut x, &mut y]);
                    place[0].set(lane, x);
                    place[1].set(lane, y);
                }
                for lane in active & is_even {
                    let (mut x, mut y) = (x.get(lane), y.get(lane));
                    cells[lane] = tiled.sample_evenly(tile(lane), [&mut x, &mut y]);
                    place[0].set(lane, x);
                    place[1].set(lane, y);
                    tiled.map.prefetch(cells[lane]);
                }
                for lane in active & !is_even {
                    let mut x = place[0].get(lane);
                    cells[lane][0] = tiled.map.columns[cells[lane][1]].sample(&mut x);
                    place[0].set(lane, x);
                    tiled.map.prefetch(cells[lane]);
                }
                for lane in active {
                    let (cell, within) =
                        (cells[lane], DVec2::new(place[0].get(lane), place[1].get(lane)));
                    place[0].set(lane, f64::from(cell[0] as u32) + within.x);
                    place[1].set(lane, f64::from(cell[1] as u32) + within.y);
                    into.lights[lane] = *light;
                    into.radiance.set(lane, tiled.map.radiance(cell, within));
                    into.pdf.set(lane, tiled.pmf(tile(lane), cell));
                }
                let (direction, sin) = tiled.map.direction(place);
                into.direction = active.select(direction, into.direction);
                into.pdf = active.select(into.pdf * tiled.map.jacobian(sin), into.pdf);
            }
        }
    }

    /// What rays that leave the scene find, unless it is a sun with no size.
    #[inline(always)]
    pub fn evaluate<L: Lanes>(
        &self,
        active: Mask<L>,
        at: &Receiver<L>,
        direction: Vec3<L>,
    ) -> Option<Escaped<L>> {
        let mut clusters = [self.clusters.start; MOST_LANES];
        match &self.kind {
            Kind::Suns(..) => None,
            Kind::Disk(light, disk) => {
                let chord_squared = (direction - Vec3::from(disk.to_light)).length_squared();
                let is_on_it = active & chord_squared.le(2.0 * disk.drop);
                if !is_on_it.any() {
                    return None;
                }
                let (radiance, pdf) =
                    (is_on_it.keep(disk.radiance().into()), is_on_it.keep(disk.pdf().into()));
                Some(Escaped { light: *light, radiance, clusters, pdf })
            }
            Kind::Sky(light, radiance) => Some(Escaped {
                light: *light,
                radiance: (*radiance).into(),
                clusters,
                pdf: sky_pdf(at, direction),
            }),
            Kind::Map(light, tiled) => {
                let (([x, y], sin), mut radiance, mut pdf) =
                    (tiled.map.place(direction), Color::default(), Float::default());
                let cell = |lane| tiled.map.cell(DVec2::new(x.get(lane), y.get(lane)));
                active.into_iter().for_each(|lane| tiled.map.prefetch(cell(lane).0));
                for lane in active {
                    let (cell, within) = cell(lane);
                    let tile = tiled.tile_of(cell);
                    clusters[lane] += tile;
                    radiance.set(lane, tiled.map.radiance(cell, within));
                    pdf.set(lane, tiled.pmf(tile, cell));
                }
                Some(Escaped {
                    light: *light,
                    radiance,
                    clusters,
                    pdf: pdf * tiled.map.jacobian(sin),
                })
            }
        }
    }
}

/// The light that rays find as they leave the scene.
pub(crate) struct Escaped<L: Lanes> {
    pub light: LightId,
    pub radiance: Color<L>,
    pub(super) clusters: [usize; MOST_LANES],
    /// The solid-angle density of sampling it.
    pub pdf: Float<L>,
}

impl Kind {
    fn cones(&self) -> Vec<Cone> {
        match self {
            Self::Suns(suns, powers) if suns.len() == 1 => {
                vec![Cone::new(suns[0].1, 0.0, powers.total())]
            }
            Self::Suns(_, powers) => vec![Cone::everywhere(powers.total())],
            Self::Disk(_, it) => {
                vec![Cone::new(it.to_light, it.radius, scalar_power(it.irradiance))]
            }
            Self::Sky(_, radiance) => vec![Cone::everywhere(4.0 * PI * scalar_power(*radiance))],
            Self::Map(_, tiled) => tiled.tiles.iter().map(|tile| tile.cone).collect(),
        }
    }
}

#[inline(always)]
fn sky_pdf<L: Lanes>(at: &Receiver<L>, direction: Vec3<L>) -> Float<L> {
    at.is_one_sided.select(at.normal.dot(direction).max(0.0) * FRAC_1_PI, warp::SPHERE_PDF.into())
}
