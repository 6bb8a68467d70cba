//! Chooses a cluster of lights for a point, by what each would give it.
//!
//! A cluster is a sun, a tile of a sky, or a branch of the tree of lamps. Its chance goes by its
//! [importance](super::importance), times what the point's patch has been found to see of it.

use super::importance::{Cone, Glow};
use super::infinite::FarSource;
use super::sample::Receiver;
use super::visibility::Visibility;
use crate::lanes::{Float, Lanes, MOST_LANES, Mask, Scalar, select_by_field};
use crate::math::ALMOST_ONE;

/// The share of the choices that ignore what was learnt, which bounds the harm where that is wrong.
const DEFENSIVE: f64 = 0.2;

/// The far clusters come first.
pub(super) struct Clusters {
    pub sources: Vec<FarSource>,
    pub far: Vec<Cone>,
    pub near: Vec<Glow<Scalar>>,
    /// The cluster that samples a constant sky by the cosine, if that sky has tiles too.
    pub whole_sky: Option<usize>,
}

/// What turns importances into chances at a point.
#[derive(Clone, Copy, Default)]
pub(crate) struct Odds<L: Lanes> {
    /// It applies after the cluster's learnt factor.
    learnt: Float<L>,
    far: Float<L>,
    near: Float<L>,
    /// The chance itself.
    whole_sky: Float<L>,
}

select_by_field!(Odds: learnt, far, near, whole_sky;);

pub(super) struct Candidate<L: Lanes> {
    cluster: usize,
    importance: Float<L>,
    /// The same, times its learnt factor.
    visible: Float<L>,
}

pub(super) struct Choice<L: Lanes> {
    pub clusters: [usize; MOST_LANES],
    pub chance: Float<L>,
    pub odds: Odds<L>,
}

impl Clusters {
    pub fn new((sources, far): (Vec<FarSource>, Vec<Cone>), near: Vec<Glow<Scalar>>) -> Self {
        let whole_sky = sources.iter().find(|it| it.if_enclosed == Some(false));
        Self { whole_sky: whole_sky.map(|it| it.clusters.start), sources, far, near }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.far.len() + self.near.len()
    }

    /// The lanes that only the first cluster serves.
    #[inline(always)]
    fn has_no_choice<L: Lanes>(&self, at: &Receiver<L>) -> Mask<L> {
        match &self.sources[..] {
            [_, FarSource { if_enclosed: Some(true), .. }] if self.near.is_empty() => {
                !at.is_enclosed
            }
            _ => Mask::splat(self.count() <= 1),
        }
    }

    /// `random` is left uniform again. The chance is zero where no cluster lights the point.
    /// `scattering_helps` says whether scattered rays also find lights.
    #[inline(always)]
    pub fn choose<L: Lanes>(
        &self,
        (at, visibility): (&Receiver<L>, Option<&Visibility>),
        scattering_helps: bool,
        random: &mut Float<L>,
        candidates: &mut Vec<Candidate<L>>,
    ) -> Choice<L> {
        let is_free = !self.has_no_choice(at);
        let mut choice = Choice {
            clusters: [0; MOST_LANES],
            chance: (!is_free).keep(1.0.into()),
            odds: Odds::default(),
        };
        if !is_free.any() {
            return choice;
        }
        // Only the sources that serve some lane are listed.
        let ([mut far, mut near, mut seen], mut packed) =
            ([Float::<L>::default(); 3], (usize::MAX, Float::default()));
        let [mut sky, mut seen_sky] = [Float::<L>::default(); 2];
        candidates.clear();
        for source in &self.sources {
            let served = source.serves(at);
            for cluster in source.clusters.clone().filter(|_| served.any()) {
                let importance = served.keep(self.far[cluster].importance(at));
                if Some(cluster) == self.whole_sky {
                    sky = importance;
                } else {
                    far += importance;
                }
                candidates.push(Candidate { cluster, importance, visible: Float::default() });
            }
        }
        for (glow, cluster) in self.near.iter().zip(self.far.len()..) {
            let importance = Glow::splat(glow).importance(at);
            near += importance;
            candidates.push(Candidate { cluster, importance, visible: Float::default() });
        }
        if let Some(visibility) = visibility {
            for Candidate { cluster, importance, visible } in &mut *candidates {
                if packed.0 != *cluster / 8 {
                    packed = (*cluster / 8, visibility.fetch(&at.patches, *cluster));
                }
                *visible = *importance * Visibility::unpack(packed.1, *cluster);
                if Some(*cluster) == self.whole_sky {
                    seen_sky = *visible;
                } else {
                    seen += *visible;
                }
            }
        }
        // Scattering finds a constant sky as well as the cosine does, so it takes samples from other
        // lights only where it outshines them. A half keeps the strata of both whole.
        let outshines = at.is_known & seen_sky.ge(seen) | !at.is_known & sky.ge(far + near);
        let shared = (outshines | Mask::splat(!scattering_helps)).keep(Float::from(0.5));
        let has_rivals = far.gt(f64::MIN_POSITIVE) | near.gt(f64::MIN_POSITIVE);
        let whole_sky = sky.gt(0.0).keep(has_rivals.select(shared, 1.0.into()));
        choice.odds = Odds::new(at.is_known, [far, near, seen], whole_sky);

        let [mut sum, mut start, mut index] = [Float::<L>::default(); 3];
        for &Candidate { cluster, importance, visible } in &*candidates {
            let odds = if cluster < self.far.len() { choice.odds.far } else { choice.odds.near };
            let chance = if Some(cluster) == self.whole_sky {
                whole_sky
            } else {
                importance * odds + visible * choice.odds.learnt
            };
            let is_reached = is_free & sum.le(*random) & chance.gt(0.0);
            (index, start) = (
                is_reached.select(f64::from(cluster as u32).into(), index),
                is_reached.select(sum, start),
            );
            choice.chance = is_reached.select(chance, choice.chance);
            sum += chance;
        }
        *random = ((*random - start) / choice.chance).clamp(0.0, ALMOST_ONE);
        (0..L::COUNT).for_each(|lane| choice.clusters[lane] = index.get(lane) as u32 as usize);
        choice
    }

    #[inline(always)]
    pub fn importance(&self, cluster: usize, at: &Receiver<Scalar>) -> Float<Scalar> {
        match self.far.get(cluster) {
            Some(cone) => cone.importance(at),
            None => self.near[cluster - self.far.len()].importance(at),
        }
    }

    /// The chance with which [`Self::choose`] gave one lane a cluster that serves it.
    #[inline(always)]
    pub fn chance<L: Lanes>(
        &self,
        (at, visibility): (&Receiver<Scalar>, Option<&Visibility>),
        (odds, lane): (&Odds<L>, usize),
        cluster: usize,
    ) -> f64 {
        if self.has_no_choice(at).any() {
            return 1.0;
        }
        if Some(cluster) == self.whole_sky {
            return odds.whole_sky.get(lane);
        }
        let importance = self.importance(cluster, at);
        let factor = visibility.map_or(Float::default(), |it| {
            Visibility::unpack(it.fetch(&at.patches, cluster), cluster)
        });
        let own = if cluster < self.far.len() { &odds.far } else { &odds.near };
        (importance * own.get(lane) + importance * factor * odds.learnt.get(lane)).get(0)
    }
}

impl<L: Lanes> Odds<L> {
    /// From the summed importances of the far and the near clusters, and of all as they are seen.
    /// They share what the whole sky leaves.
    #[inline(always)]
    fn new(is_known: Mask<L>, [far, near, seen]: [Float<L>; 3], whole_sky: Float<L>) -> Self {
        // Importance knows nothing of walls, so the weaker kind of light may well be all that
        // arrives. It gets a fair share unless it is negligible, and lamps always get some.
        let (is_far, is_near) = (far.gt(f64::MIN_POSITIVE), near.gt(f64::MIN_POSITIVE));
        let (far_share, near_share) = (far / (far + near), near / (far + near));
        let far_weight = is_far.keep(far_share + far_share / (far_share + 0.003));
        let near_weight = is_near.keep((near_share + near_share / (near_share + 0.003)).max(0.25));
        let is_known = is_known & seen.gt(f64::MIN_POSITIVE);
        let rest = 1.0 - whole_sky;
        let scale = is_known.select(DEFENSIVE * rest, rest) / (far_weight + near_weight);
        Self {
            learnt: is_known.keep((1.0 - DEFENSIVE) * rest / seen),
            whole_sky,
            far: is_far.keep(scale * far_weight / far),
            near: is_near.keep(scale * near_weight / near),
        }
    }
}
