//! A scene as the reference: its picture, and what lies under a region of it.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use pathscope_events::{Flow, luminance, on_path};
use pathscope_inspect::subjects::Subjects;
use pathscope_metrics::{Estimate, Frame, Rect};
use pathscope_observe::query::Class;
use pathscope_observe::{Layer, Layers};
use pathscope_render::{Region, Render};

use super::judge::CompareRules;
use super::pictures::Loaded;
use super::result::{DifferingRegion, PathClassShare};
use crate::input::images::{self, Window, corners};
use crate::input::{LoadedScene, SceneRequest};
use crate::run::Run;
use crate::subjects::ObjectShare;

/// About so many paths tell how a region's light comes about.
const SURVEYED_PATHS: usize = 100_000;
/// A class with less of a region's light is left out.
const LEAST_SHARE: f64 = 0.02;

/// Renders it at this size, unless its options give one.
pub(super) fn render(
    request: &SceneRequest,
    size: [usize; 2],
    rules: &CompareRules,
    run: &mut Run<'_>,
) -> Result<(LoadedScene, Loaded)> {
    let mut request = request.clone();
    ensure!(request.options.crop.is_none(), "--crop cannot go with compare; use --region");
    let size =
        request.options.size.get_or_insert(size.map(|side| side as u32)).map(|it| it as usize);
    let mut scene = request.load(run)?;
    let rect = Window(rules.region).crop(&mut scene.settings)?;
    let mut layers = Layers::new(&[Layer::Variance]);
    let render = scene.render().on_progress(run.monitor.render_progress("Rendering the reference"));
    let frame = images::of_film(&scene.trace(render.observe(&mut layers))?)?;
    let estimate = match scene.settings.spp {
        1 => Estimate::new(frame),
        _ => Estimate::with_variance(
            frame,
            &Frame::from_floats(rect.size()[0], layers.pixels(0).collect())?,
        )?,
    };
    Ok((scene, Loaded { name: request.name(), estimate, size, rect, is_named_layer: false }))
}

/// Names the objects that a region shows, and the classes of path that light it.
pub(super) fn describe(scene: &LoadedScene, region: &mut DifferingRegion) -> Result<()> {
    let shown = Subjects::new(&scene.scene, &scene.settings).in_rect(region.bounds);
    region.objects = Some(ObjectShare::list(shown));
    region.classes = Some(classes(scene, region.bounds)?);
    Ok(())
}

fn classes(scene: &LoadedScene, bounds: Rect) -> Result<Vec<PathClassShare>> {
    let (mut settings, [x0, y0, x1, y1]) = (scene.settings.clone(), corners(bounds));
    settings.crop = Some(Region::new(x0, y0, x1, y1));
    settings.spp = SURVEYED_PATHS.div_ceil(bounds.area()) as u32;
    let mut light = BTreeMap::<Class, f64>::new();
    let mut survey = on_path(|path| {
        Class::for_each(path, |_, contribution, class| {
            let amount = contribution.radiance.map(luminance).filter(|it| it.is_finite());
            *light.entry(class).or_default() += amount.unwrap_or(0.0);
        });
        Flow::Continue(())
    });
    scene.trace(Render::new(&scene.scene, &settings).observe(&mut survey))?;

    let total: f64 = light.values().sum();
    let mut classes = Vec::from_iter(light);
    classes.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut kinds: Vec<PathClassShare> = Vec::new();
    for (class, light) in classes {
        match kinds.iter_mut().find(|kind| kind.description == class.describe()) {
            Some(kind) => kind.share += light / total,
            None => kinds.push(PathClassShare {
                description: class.describe().into(),
                steps: class.steps(),
                lpe: class.to_string(),
                share: light / total,
            }),
        }
    }
    kinds.retain(|kind| kind.share >= LEAST_SHARE);
    kinds.sort_by(|a, b| b.share.total_cmp(&a.share));
    Ok(kinds)
}
