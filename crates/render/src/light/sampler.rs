//! All lights of a scene, and sampling one of them for each of several points.

use std::fmt;

use glam::DVec3;
use pathscope_events::{LightId, ObjectId, Rgb};

use super::area::{AreaLight, Emission};
use super::choice::{Candidate, Clusters, Odds};
use super::definition::{Kind, Light};
use super::infinite::{Escaped, FarSource};
use super::lamps::Lamps;
use super::sample::{Incoming, Receiver};
use super::visibility::Visibility;
use crate::fault::Fault;
use crate::geometry::{Geometry, SurfacePoint};
use crate::lanes::{Float, Lanes, MOST_LANES, Mask, Scalar, Vec3, vectorized};
use crate::sampling::choose_in_lanes;
use crate::settings::{Settings, Strategy};

pub(crate) struct Lights {
    lamps: Lamps,
    clusters: Clusters,
}

impl fmt::Debug for Lights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Lights({} clusters)", self.cluster_count())
    }
}

impl Lights {
    /// The lights get the first ids, and the emitting objects the next ones, each in order.
    pub fn new(lights: Vec<Light>, emissions: Vec<Option<Emission>>, geometry: &Geometry) -> Self {
        let (count, mut points, mut infinite) = (lights.len() as u32, Vec::new(), Vec::new());
        for (light, id) in lights.into_iter().zip((0..).map(LightId)) {
            match light.0 {
                Kind::Infinite(light) if light.is_black() => {}
                Kind::Infinite(light) => infinite.push((id, light)),
                Kind::Punctual(light) => points.push((id, light)),
            }
        }
        let lamps = Lamps::new(points, (emissions, count), geometry);
        Self { clusters: Clusters::new(FarSource::all(infinite), lamps.clusters()), lamps }
    }

    #[inline(always)]
    pub fn area_light(&self, object: ObjectId) -> Option<&AreaLight> {
        self.lamps.of_object(object)
    }

    /// The centre and the squared radius of the lamp or point light that gives a point the most.
    #[inline]
    pub fn brightest_at(&self, point: DVec3) -> Option<(DVec3, f64)> {
        self.lamps.brightest_at(point)
    }

    pub fn cluster_count(&self) -> usize {
        self.clusters.count()
    }

    /// The cluster that samples a constant sky by the cosine, if that sky has tiles too.
    pub fn whole_sky_cluster(&self) -> Option<usize> {
        self.clusters.whole_sky
    }

    /// Roughly the irradiance that a cluster could give a point.
    #[inline(always)]
    pub fn importance(&self, cluster: usize, at: &Receiver<Scalar>) -> f64 {
        self.clusters.importance(cluster, at).get(0)
    }

    /// The radiance of all skies in a direction.
    pub fn sky_radiance(&self, direction: DVec3) -> Rgb {
        let at = Receiver::new(DVec3::ZERO, None);
        let serving =
            self.clusters.sources.iter().filter(|it| it.is_backdrop() && it.serves(&at).any());
        serving
            .filter_map(|source| source.evaluate(Mask::ALL, &at, direction.into()))
            .map(|it| it.radiance.get(0))
            .sum()
    }

    /// Light from each lane's cluster. Its density leaves out the chance of that cluster.
    #[inline(always)]
    pub fn sample_clusters<L: Lanes>(
        &self,
        geometry: &Geometry,
        (mut active, mut clusters): (Mask<L>, [usize; MOST_LANES]),
        (at, random): (&Receiver<L>, [Float<L>; 2]),
        incoming: &mut Incoming<L>,
    ) {
        (incoming.is_valid, incoming.is_delta, incoming.is_far) = (active, Mask::NONE, Mask::NONE);
        incoming.pdf = Float::default();
        for source in &self.clusters.sources {
            let own = Mask::from_fn(|lane| clusters[lane] < source.clusters.end);
            if (own & active).any() {
                source.sample((own & active, &clusters), (at, random), incoming);
            }
            active &= !own;
        }
        if active.any() {
            clusters
                .iter_mut()
                .for_each(|cluster| *cluster = cluster.wrapping_sub(self.clusters.far.len()));
            self.lamps.sample(geometry, (active, clusters), (at, random), incoming);
        }
        incoming.is_valid &=
            incoming.pdf.gt(0.0) & incoming.pdf.lt(f64::INFINITY) & !incoming.radiance.is_zero();
    }
}

/// One thread's means to sample a scene's lights.
pub(crate) struct LightSampler<'a, L: Lanes> {
    lights: &'a Lights,
    geometry: &'a Geometry,
    visibility: Option<&'a Visibility>,
    fault: Option<Fault>,
    strategy: Strategy,
    candidates: Vec<Candidate<L>>,
}

impl<'a, L: Lanes> LightSampler<'a, L> {
    pub fn new(
        lights: &'a Lights,
        geometry: &'a Geometry,
        visibility: Option<&'a Visibility>,
        &Settings { fault, strategy, .. }: &Settings,
    ) -> Self {
        let candidates = Vec::with_capacity(lights.cluster_count());
        Self { lights, geometry, visibility, fault, strategy, candidates }
    }

    /// Chooses a light and a direction to it. The odds are for asking about other directions later.
    #[inline(never)]
    pub fn sample(
        &mut self,
        active: Mask<L>,
        (at, [mut x, mut y]): (&Receiver<L>, [Float<L>; 2]),
        incoming: &mut Incoming<L>,
    ) -> Odds<L> {
        vectorized!(L, {
            let mut active = active;
            if self.visibility.is_some() {
                active &= choose_in_lanes(at.sampling_chance, &mut y);
            }
            let choice = self.lights.clusters.choose(
                (at, self.visibility),
                self.strategy != Strategy::Light,
                &mut x,
                &mut self.candidates,
            );
            let active =
                active & choice.chance.gt(0.0) & Mask::splat(self.lights.cluster_count() > 0);
            self.lights.sample_clusters(
                self.geometry,
                (active, choice.clusters),
                (at, [x, y]),
                incoming,
            );
            incoming.pdf *= choice.chance * at.sampling_chance;
            if self.fault == Some(Fault::LightArea) {
                incoming.pdf =
                    (incoming.is_far | incoming.is_delta).select(incoming.pdf, incoming.pdf * 0.5);
            }
            incoming.is_valid &= incoming.pdf.ge(f64::MIN_POSITIVE);
            choice.odds
        })
    }

    /// The solid-angle density with which [`Self::sample`] finds this point of a lamp for one lane.
    pub fn lamp_pdf(
        &self,
        (lamp, surface): (&AreaLight, &SurfacePoint<'_>),
        (at, odds, lane): (&Receiver<L>, &Odds<L>, usize),
        direction: DVec3,
    ) -> f64 {
        let (at, clusters) = (&at.lane(lane), &self.lights.clusters);
        let Some((cluster, [by_angle, by_area])) =
            self.lights.lamps.pdf(lamp, surface, at, direction)
        else {
            return 0.0;
        };
        match clusters.chance((at, self.visibility), (odds, lane), clusters.far.len() + cluster)
            * at.sampling_chance.get(0)
        {
            0.0 => 0.0,
            chance if self.fault == Some(Fault::LightPdfOnHit) => chance * by_area,
            chance if self.fault == Some(Fault::LightArea) => chance * by_angle / 2.0,
            chance => chance * by_angle,
        }
    }

    pub fn far_source_count(&self) -> usize {
        self.lights.clusters.sources.len()
    }

    /// Whether rays from the camera find a far source.
    #[inline(always)]
    pub fn is_backdrop(&self, source: usize) -> bool {
        self.lights.clusters.sources[source].is_backdrop()
    }

    /// What rays that leave the scene find of one far source, and the lanes that it is for. The
    /// density is that of [`Self::sample`], in the lanes that `have_odds`.
    #[inline(always)]
    pub fn escaped(
        &self,
        source: usize,
        (active, have_odds): (Mask<L>, Mask<L>),
        (at, odds): (&Receiver<L>, &Odds<L>),
        direction: Vec3<L>,
    ) -> Option<(Mask<L>, Escaped<L>)> {
        let (clusters, mut chance) = (&self.lights.clusters, Float::default());
        let active = Some(active & clusters.sources[source].serves(at)).filter(|it| it.any())?;
        let mut found = clusters.sources[source].evaluate(active, at, direction)?;
        for lane in active & have_odds {
            chance.set(
                lane,
                clusters.chance(
                    (&at.lane(lane), self.visibility),
                    (odds, lane),
                    found.clusters[lane],
                ),
            );
        }
        found.pdf *= chance * at.sampling_chance;
        Some((active, found))
    }
}
