//! A picture beside its answer, and the questions that a diagnosis asks of them.

use glam::DVec3;
use pathscope_observe::detectors::SavedPicture;

use crate::answer::{Answer, Fresnel, Model, Regions, Source};
use crate::measure::Verdict;
use crate::measure::means::{BLACK, Comparison, compare};
use crate::picture::{Picture, pixels};
use crate::scene::{Material, Scene};
use crate::transfer::Decoded;

/// Asks for the verdict and the picture of another test, whether it is blocked or not.
pub(crate) type Control<'a> = dyn Fn(&str) -> Option<Witness> + 'a;

pub(crate) struct Witness {
    pub verdict: Verdict,
    pub got: Decoded,
    /// See [`Evidence::ratio`].
    pub ratio: f64,
}

pub(crate) struct Evidence<'a> {
    pub scene: &'a Scene,
    pub source: Source,
    pub tolerance: f64,
    pub answer: &'a Answer,
    /// The answer's, without what the measure leaves out.
    pub regions: Regions,
    pub saved: &'a SavedPicture,
    pub got: &'a Decoded,
    pub control: &'a Control<'a>,
}

impl Evidence<'_> {
    pub fn compare(&self, due: &Picture) -> Comparison {
        compare(self.got, due, &self.regions, self.tolerance)
    }

    /// A picture that is too noisy to tell fits nothing.
    pub fn fits(&self, due: &Picture) -> bool {
        let comparison = self.compare(due);
        comparison.deviation.is_none() && comparison.resolution < 0.15
    }

    /// Whether it is the picture of this scene, with any choice that a renderer is allowed.
    pub fn fits_scene(&self, scene: &Scene) -> bool {
        let has_glass = scene.has(|it| matches!(it, Material::Glass(_)));
        let choices = &[Fresnel::Exact, Fresnel::Schlick][..=usize::from(has_glass)];
        choices.iter().any(|&fresnel| self.fits_model(scene, Model { fresnel, ..Model::default() }))
    }

    pub fn fits_model(&self, scene: &Scene, model: Model) -> bool {
        let answer = Answer::new(scene, self.source, model);
        let regions = Regions::from_fn(|it| self.regions[it].and(answer.regions[it]));
        let fits = |due: Picture| {
            let comparison = compare(self.got, &due, &regions, self.tolerance);
            comparison.deviation.is_none() && comparison.resolution < 0.15
        };
        answer.with_any_depth().any(fits)
    }

    /// The first bounce whose light is the subject of the test. What comes before is its backdrop.
    fn first_bounce(&self) -> usize {
        usize::from(self.answer.bounces.len() > 1)
    }

    /// The answer, with the subject's light times a factor.
    pub fn scaled(&self, factor: DVec3) -> Picture {
        self.answer
            .weighted(|bounce| if bounce < self.first_bounce() { DVec3::ONE } else { factor })
    }

    /// The subject's light in the picture, and in the answer.
    fn sums(&self) -> [DVec3; 2] {
        let [backdrop, whole] = [DVec3::ZERO, DVec3::ONE].map(|it| self.scaled(it));
        let own = pixels().filter(|it| self.regions[*it].is_some() && whole[*it] != backdrop[*it]);
        [&self.got.light, &whole].map(|light| own.clone().map(|it| light[it] - backdrop[it]).sum())
    }

    /// What it found of the subject's light, over what is due. It is NaN where none is.
    pub fn ratio(&self) -> f64 {
        let [found, due] = self.sums();
        found.element_sum() / due.element_sum()
    }

    pub fn channel_ratios(&self) -> DVec3 {
        let [found, due] = self.sums();
        found / due
    }

    /// The one factor by which the subject is off, if there is one.
    pub fn factor(&self) -> Option<f64> {
        Some(self.ratio()).filter(|it| it.is_finite() && self.fits(&self.scaled(DVec3::splat(*it))))
    }

    pub fn is_off_by(&self, factors: &[f64]) -> bool {
        self.factor().is_some_and(|found| factors.iter().any(|it| (found / it - 1.0).abs() < 0.03))
    }

    pub fn is_black(&self) -> bool {
        self.ratio() < 0.02
    }

    /// Whether there is light in this channel of the answer, and in the picture none but a few specks.
    pub fn lacks_channel(&self, channel: usize) -> bool {
        let ([found, due], answer) = (self.sums().map(|it| it[channel]), self.answer.whole());
        let lit = pixels().filter(|it| self.regions[*it].is_some() && answer[*it][channel] > BLACK);
        let specks =
            lit.clone().filter(|it| self.got.light[*it][channel] > 0.1 * answer[*it][channel]);
        due > BLACK && (found < 0.1 * due || specks.count() < lit.count() / 10)
    }

    /// Whether another test passes, if it can tell.
    pub fn passes(&self, name: &str) -> Option<bool> {
        match (self.control)(name)?.verdict {
            Verdict::Undecided(_) => None,
            verdict => Some(matches!(verdict, Verdict::Passed)),
        }
    }

    /// The same for the first of these that can tell.
    pub fn any_passes(&self, names: &[&str]) -> Option<bool> {
        names.iter().find_map(|name| self.passes(name))
    }
}
