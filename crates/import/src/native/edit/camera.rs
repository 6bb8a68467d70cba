//! Moving and aiming a camera that is loaded.

use glam::{DAffine3, DMat3, DVec3};

use crate::diagnostic::Result;
use crate::native::camera::aimed;
use crate::native::{Reader, point};
use crate::node::Node;

impl<'a> Reader<'a> {
    pub(super) fn edit_camera(&mut self, node: &'a Node) -> Result<()> {
        let mut camera = self.importer.description.camera.clone();
        let DAffine3 { matrix3: axes, translation } = camera.to_world;
        let position = point(node, "position", translation)?;
        camera.to_world.translation = position;
        if node.param("look_at").or(node.param("up")).is_some() {
            let target = point(node, "look_at", position - axes.z_axis)?;
            let turned = aimed(node, position, target, upright(axes))?;
            // A format's camera may be scaled or mirrored, and its picture depends on that.
            let scale = DVec3::from([axes.x_axis, axes.y_axis, axes.z_axis].map(DVec3::length));
            let scale = scale.with_x(scale.x.copysign(axes.determinant()));
            camera.to_world = turned.to_world * DAffine3::from_scale(scale);
            if node.peek("look_at").is_some() {
                camera.focus_distance = turned.focus_distance;
            }
        }
        self.set_lens(camera, node)
    }
}

/// The axis of the world that a camera takes for up: the one that its horizon is level with.
fn upright(axes: DMat3) -> DVec3 {
    let (right, up) = (axes.x_axis.normalize(), axes.y_axis.normalize());
    let is_level = |axis: &DVec3| right.dot(*axis).abs() < 0.02 && up.dot(*axis).abs() > 0.02;
    let level = DVec3::AXES.into_iter().filter(is_level);
    let axis = level.max_by(|a, b| up.dot(*a).abs().total_cmp(&up.dot(*b).abs()));
    axis.map_or(up, |axis| axis * up.dot(axis).signum())
}
