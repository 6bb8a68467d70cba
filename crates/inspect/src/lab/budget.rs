//! How much work experiments may do. It is counted in rays and not timed, so that every machine
//! makes the same ones.

use std::cell::Cell;

use pathscope_render::{Description, Object, Shape};

/// About what one core traces for a survey in two thirds of a second.
const LEAST: u64 = 1_200_000;
/// Of a check's own rays. A survey's ray costs about what a check's does.
const SHARE_OF_CHECK: f64 = 0.15;
/// What other work costs, in rays for each triangle or object that it handles.
const BUILDING: u64 = 3;
const LINTING: u64 = 12;
const OBJECT: u64 = 8;
const TRIANGLES_COPIED_IN_A_RAY: u64 = 8;

pub(super) struct Budget(Cell<u64>);

impl Budget {
    pub fn of_check(rays: u64) -> Self {
        Self(LEAST.max((rays as f64 * SHARE_OF_CHECK) as u64).into())
    }

    pub fn of_pixel() -> Self {
        Self((LEAST / 2).into())
    }

    /// Takes so many rays, unless fewer are left.
    pub fn spend(&self, rays: u64) -> bool {
        self.0.get().checked_sub(rays).map(|left| self.0.set(left)).is_some()
    }

    /// Takes rays that have been traced already.
    pub fn charge(&self, rays: u64) {
        self.0.set(self.0.get().saturating_sub(rays));
    }

    pub fn has(&self, rays: u64) -> bool {
        self.0.get() >= rays
    }

    /// It may take half of what is left.
    pub fn spend_on_lint(&self, scene: &Description) -> bool {
        let cost = LINTING * triangles(scene, |_| true) + OBJECT * scene.objects.len() as u64;
        self.has(2 * cost) && self.spend(cost)
    }
}

/// The cost of loading a scene again, whose file has so much text to read.
pub(super) fn of_loading(scene: &Description, text: usize) -> u64 {
    OBJECT * scene.objects.len() as u64 + text as u64 / 4
}

/// The cost of building a changed scene.
pub(super) fn of_building(changed: &Description, keeps_tree: bool) -> u64 {
    let all = triangles(changed, |_| true);
    let lamps = BUILDING * triangles(changed, |it| it.emission.is_some());
    lamps + if keeps_tree { all / TRIANGLES_COPIED_IN_A_RAY } else { BUILDING * all }
}

/// A mesh that objects share counts once, unless it glows.
fn triangles(scene: &Description, counts: impl Fn(&Object) -> bool) -> u64 {
    let mut seen = rustc_hash::FxHashSet::default();
    let own = |object: &Object| match &object.shape {
        Shape::Mesh(mesh)
            if object.emission.is_some() || seen.insert(std::sync::Arc::as_ptr(mesh)) =>
        {
            mesh.triangles.len() as u64
        }
        _ => 1,
    };
    scene.objects.iter().filter(|it| counts(it)).map(own).sum()
}
