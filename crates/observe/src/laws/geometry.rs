//! With a model of the scene, each ray ends where a ray of our own does.

use std::collections::{BTreeSet, HashMap};

use pathscope_events::DVec3;

use super::breach::Breach;
use super::lamp::{Lamp, Ray};
use super::light_size;
use super::missed::missed_surfaces;
use super::model::{Model, ModelHit};
use super::node::{Node, Surface};
use super::retrace::{GRAZING, Retracer, TOLERANCE};
use super::statistics::{FEWEST, Ratio, median};
use super::survey::Survey;
use super::vertex::Place;
use crate::causes::{FALSE_BLOCKER, FALSE_HIT, LIGHT_PDF, NOT_PERPENDICULAR};
use crate::example::Example;
use crate::numbers::{Percent, short};

impl Retracer<'_, '_> {
    /// Hits where the model has no surface, or one with another normal.
    fn wrong_hits(&self) -> Vec<Breach> {
        let breach = |surface: &Surface<'_>| {
            let hits: Vec<_> =
                surface.nodes.iter().filter_map(|&it| Some((it, self.surface_at(it)?))).collect();
            let rule = |found: Vec<Example>, least: f64| {
                let share = found.len() as f64 / hits.len() as f64;
                (found.len() >= FEWEST && share > least).then_some((found, Percent(share)))
            };
            let lone = hits.iter().filter(|(_, own)| own.is_none()).map(|(node, _)| node.arrival());
            // With no hit of it at all, the model does not have this object.
            if let Some((evidence, share)) =
                rule(lone.collect(), 0.05).filter(|(_, share)| share.0 < 0.98)
            {
                let symptom = format!("{share} of its hits lie where the model has no surface.");
                let why = FALSE_HIT
                    .because("a hit is taken outside the shape's edges, or its distance is wrong");
                return Some(Breach::new(surface.object, evidence, symptom, why));
            }
            let degrees = |(node, own): &(Node<'_>, Option<ModelHit<'_>>)| {
                Some(
                    own.as_ref()?
                        .normal
                        .as_vec3()
                        .dot(node.normal?)
                        .abs()
                        .min(1.0)
                        .acos()
                        .to_degrees(),
                )
            };
            let askew = || hits.iter().filter(|it| degrees(it).is_some_and(|it| it > 25.0));
            let (evidence, share) = rule(askew().map(|it| it.0.arrival()).collect(), 0.3)?;
            let symptom = format!(
                "In {share} of its hits the normal is not the model's, but about {} degrees from it.",
                short(median(askew().filter_map(degrees))?.into())
            );
            let why = NOT_PERPENDICULAR.because("the normal is computed or transformed wrongly");
            Some(Breach::new(surface.object, evidence, symptom, why))
        };
        self.survey.surfaces.values().filter_map(breach).collect()
    }

    fn false_shadows(&self, lamp: &Lamp<'_>) -> Option<Breach> {
        let is_free = |it: &Ray<'_>| {
            let (origin, direction) = (it.from.position?, it.ray.direction?.as_dvec3());
            let (length, cos) = (self.shadow_length(lamp, it)?, f64::from(it.cos()?));
            let is_between =
                |hit: ModelHit<'_>| hit.t.min(length - hit.t) > TOLERANCE * hit.size.min(length);
            // A blocker that the model lacks may well be there.
            let blocker = it.ray.blocker??;
            let is_known =
                !self.model.points_on(self.survey.header.object_name(blocker), 1).is_empty();
            Some(
                cos > GRAZING
                    && is_known
                    && it.ray.light.is_none()
                    && !self.along(origin, direction, length).any(is_between),
            )
        };
        let free: Vec<_> =
            lamp.rays.iter().filter(|it| is_free(it) == Some(true)).map(Ray::example).collect();
        let share = free.len() as f64 / lamp.rays.len() as f64;
        (free.len() >= FEWEST && share > 0.03).then(|| {
            let symptom = format!(
                "{} of the shadow rays to {} are blocked where the model has nothing in their way.",
                Percent(share),
                lamp.name
            );
            let why = FALSE_BLOCKER.because(
                "shadow rays start too near their surface, or do not stop short of the lamp",
            );
            Breach::new(lamp.object, free, symptom, why)
        })
    }

    /// Shadow rays must find as much of a lamp, and of each half of it, as points of our own do.
    /// Several from one vertex may share the lamp, or each have a part of it.
    fn wrong_light_pdf(&self, lamp: &Lamp<'_>) -> Option<Breach> {
        let shared = self.wrong_pdf_if(lamp, true)?;
        self.wrong_pdf_if(lamp, false).map(|_| shared)
    }

    fn wrong_pdf_if(&self, lamp: &Lamp<'_>, rays_share_it: bool) -> Option<Breach> {
        const POINTS: u32 = 1021;
        const GOLDEN: f64 = 0.618_033_988_749_895;
        let points = self.model.points_on(self.survey.header.object_name(lamp.object?), POINTS);
        let area: f64 = points.iter().map(|it| it.area).sum();
        let center = points.iter().map(|it| it.position * it.area).sum::<DVec3>() / area;
        let size = points.iter().map(|it| it.position.distance(center)).fold(0.0, f64::max);
        let parts = |point: DVec3| {
            let offset = (point - center) / size;
            [true, offset.x > 0.05, offset.y > 0.05, offset.z > 0.05, offset.length() < 0.5]
                .map(f32::from)
        };
        let lit = lamp.rays.iter().filter(|it| it.ray.light.is_some() && it.ray.pdf.is_some());
        let mut found = HashMap::<_, Vec<_>>::new();
        lit.for_each(|ray| {
            found.entry(std::ptr::from_ref(ray.from.vertex())).or_default().push(ray)
        });
        let side = |node: Node<'_>| Some(lamp.plane?.height(node.position?) > 0.0);
        let sides: BTreeSet<_> = found.values().map(|rays| side(rays[0].from)).collect();
        let mut ratios = [Ratio::default(); 5];
        for (index, node) in light_size::matte_vertices(lamp, self.survey).into_iter().enumerate() {
            // Neighbouring vertices must get points from all over the lamp.
            let point =
                points.get(((index as f64 * GOLDEN).fract() * points.len() as f64) as usize)?;
            let Some((origin, normal)) = node.position.zip(node.flat_normal()) else { continue };
            // Nearer, single points weigh too much.
            if origin.distance(center) < 2.0 * size || !sides.contains(&side(node)) {
                continue;
            }
            let (direction, length) = (point.position - origin).normalize_and_length();
            let is_seen = !self
                .along(origin, direction, length)
                .any(|hit| hit.t.min(length - hit.t) > TOLERANCE * hit.size.min(length));
            let cosines =
                direction.dot(normal.as_dvec3()).max(0.0) * direction.dot(point.normal).abs();
            let due = f32::from(is_seen)
                * (cosines * point.area * points.len() as f64 / (length * length)) as f32;
            let mut sums = [0.0; 5];
            for ray in found.get(&std::ptr::from_ref(node.vertex())).into_iter().flatten() {
                let Some(length) = self.shadow_length(lamp, ray) else { continue };
                let end = origin + ray.ray.direction?.as_dvec3() * length;
                let repeats =
                    node.shadow_rays.iter().filter(|it| it.source == ray.ray.source).count();
                let value = ray.cos()?.max(0.0)
                    / (ray.ray.pdf? * if rays_share_it { repeats as f32 } else { 1.0 });
                sums.iter_mut().zip(parts(end)).for_each(|(sum, part)| *sum += part * value);
            }
            (0..5).for_each(|part| ratios[part].add(sums[part], due * parts(point.position)[part]));
        }
        let (part, ratio) = ratios.iter().enumerate().find(|(_, it)| it.differs_from(1.0, 0.1))?;
        let (what, text) = match part {
            0 => (
                "",
                "the pdf has a wrong area or solid angle, or lacks the chance of choosing the lamp",
            ),
            _ => {
                ("a part of ", "the points on the lamp are not as evenly spread as the pdf claims")
            }
        };
        let symptom = format!(
            "Shadow rays find {what}{} {} times as large as it is in the model.",
            lamp.name,
            short(ratio.value().into())
        );
        Some(Breach::new(
            lamp.object,
            lamp.rays.iter().map(Ray::example),
            symptom,
            LIGHT_PDF.because(text),
        ))
    }
}

/// Why the model cannot be that of the recording, if it cannot.
fn misfit(survey: &Survey<'_>, model: &dyn Model) -> Option<String> {
    let scene = Retracer::new(survey, model);
    let hits = survey.nodes.iter().filter(|it| it.place == Place::Surface).step_by(16);
    let found: Vec<_> = hits.filter_map(|node| scene.surface_at(*node)).collect();
    let share = super::statistics::share(&found, Option::is_some);
    (share < 0.5 && !found.is_empty()).then(|| {
        format!("only {} of the hits lie on the model, so it is another scene, or has other axes or units", Percent(share.into()))
    })
}

pub(super) fn judge(survey: &Survey<'_>, model: &dyn Model) -> Result<Vec<Breach>, String> {
    misfit(survey, model).map_or(Ok(()), Err)?;
    let scene = Retracer::new(survey, model);
    let mut breaches = scene.wrong_hits();
    breaches.extend(missed_surfaces(survey, model));
    breaches.extend(survey.lamps().iter().filter_map(|lamp| scene.false_shadows(lamp)));
    // What blocks shadow rays wrongly also changes how much of a lamp they find.
    if breaches.is_empty() {
        breaches.extend(survey.lamps().iter().filter_map(|lamp| scene.wrong_light_pdf(lamp)));
    }
    Ok(breaches)
}
