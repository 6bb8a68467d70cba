//! Mitsuba's integrators, sensors, films and samplers.

use glam::{DAffine3, DVec2, DVec3};
use pathscope_render::{Camera, Filter, Fit, Projection};

use super::{Reader, to_world};
use crate::diagnostic::Result;
use crate::node::{Count, Node, Positive, parse_number};

const INTEGRATORS: &str = "path volpath volpathmis direct aov moment stokes depth ptracer prb prb_basic prbvolpath \
    volpath_simple bdpt pssmlt mlt erpt ppm sppm vpl ao photonmapper";
const SENSORS: &str = "perspective thinlens orthographic radiancemeter irradiancemeter distant batch spherical telecentric";
const FILTERS: &str = "box tent gaussian mitchell catmullrom lanczos";

impl<'a> Reader<'a> {
    pub(super) fn integrator(&mut self, node: &'a Node) -> Result<()> {
        self.read_node(node, |reader, node| {
            if let Some(inner) = reader.children(node, "integrator")?.first() {
                reader.importer.substitute(
                    node,
                    &node.kind,
                    "only the integrator inside it is used",
                )?;
                return reader.integrator(inner);
            }
            // Mitsuba counts segments, and we count the scatters between them.
            let segments: i64 = node.or("max_depth", if node.kind == "direct" { 2 } else { -1 })?;
            if segments == 0 {
                reader
                    .importer
                    .unsupported(&node.at, "a max_depth of 0 is taken as 1, which shows emitters");
            }
            reader.importer.settings.max_depth =
                (segments >= 0).then(|| (segments - 1).clamp(0, u32::MAX.into()) as u32);
            if node.or("hide_emitters", false)? {
                reader.importer.unsupported(&node.at, "\"hide_emitters\" is ignored");
            }
            node.ignore(&["rr_depth", "block_size", "samples_per_pass", "timeout"]);
            node.ignore(&["use_spectral_mis"]);
            let shading_samples = node.or("shading_samples", 1u32)?;
            for name in ["emitter_samples", "bsdf_samples"] {
                if node.or(name, shading_samples)? == 0 {
                    let message = format!(
                        "with {name:?} at 0 Mitsuba misses some light, which is rendered here"
                    );
                    reader.importer.unsupported(&node.at, message);
                }
            }
            // Light never leaks through a surface by its shading normal here.
            node.ignore(&["strict_normals"]);
            reader.has_media =
                !matches!(&*node.kind, "path" | "direct" | "prb" | "prb_basic" | "ptracer");
            match &*node.kind {
                "path" | "direct" | "prb" | "prb_basic" | "volpath" | "volpathmis"
                | "volpath_simple" | "prbvolpath" => Ok(()),
                _ => reader.importer.substitute(
                    node,
                    INTEGRATORS,
                    "the path tracer renders the scene",
                ),
            }
        })
    }

    pub(super) fn sensor(&mut self, node: &'a Node) -> Result<()> {
        let settings = &mut self.importer.settings;
        (settings.width, settings.height, settings.spp) = (768, 576, 4);
        self.read_node(node, |reader, node| {
            if let Some(film) = reader.child(node, "film")? {
                reader.read_node(film, Self::film)?;
            }
            if let Some(sampler) = reader.child(node, "sampler")? {
                reader.importer.settings.spp = sampler.or("sample_count", Count(4))?.0;
                reader.importer.settings.seed = sampler.or("seed", 0u32)?.into();
                sampler.ignore(&["jitter", "strength", "dimension", "scramble"]);
                reader.importer.report_unused(sampler);
            }
            let camera = reader.camera(node)?;
            reader.importer.set_camera(camera, &node.at)
        })
    }

    fn camera(&mut self, node: &'a Node) -> Result<Camera> {
        let mut camera = Camera::default();
        // Mitsuba looks along +z, with +x on the picture's left.
        camera.to_world = to_world(node)? * DAffine3::from_scale(DVec3::new(-1.0, 1.0, -1.0));
        camera.near = node.not_negative("near_clip", 0.01)?;
        camera.far = node.positive("far_clip", 1e4)?;
        camera.focus_distance = node.not_negative("focus_distance", camera.far)?;
        camera.shift = DVec2::new(
            node.or("principal_point_offset_x", 0.0)?,
            node.or("principal_point_offset_y", 0.0)?,
        );
        camera.medium = self
            .child(node, "medium")?
            .map(|medium| self.medium(medium, "fog"))
            .transpose()?
            .flatten();
        node.ignore(&["shutter_open", "shutter_close"]);
        (camera.projection, camera.fit) = match &*node.kind {
            "orthographic" => (Projection::Orthographic(2.0), Fit::Width),
            _ => field_of_view(node)?,
        };
        match &*node.kind {
            "perspective" | "orthographic" => {}
            "thinlens" => camera.aperture = node.not_negative("aperture_radius", 0.0)?,
            _ => self.importer.substitute(node, SENSORS, "a perspective camera is used")?,
        }
        Ok(camera)
    }

    fn film(&mut self, node: &'a Node) -> Result<()> {
        self.importer.settings.width = node.or("width", Count(768))?.0;
        self.importer.settings.height = node.or("height", Count(576))?.0;
        node.ignore(&[
            "file_format",
            "component_format",
            "sample_border",
            "compensate",
            "banner",
            "high_quality_edges",
            "attach_log",
        ]);
        if let Some(format) = node.get::<&str>("pixel_format")?.filter(|format| *format != "rgb") {
            self.importer.unsupported(
                &node.at,
                format!("the pixel format {format:?} is replaced by \"rgb\""),
            );
        }
        if let Some(filter) = self.child(node, "rfilter")? {
            self.importer.settings.filter = self.read_node(filter, Self::filter)?;
        }
        match &*node.kind {
            "hdrfilm" | "ldrfilm" => Ok(()),
            _ => self.importer.substitute(
                node,
                "hdrfilm ldrfilm specfilm mfilm tiledhdrfilm",
                "an RGB film is used",
            ),
        }
    }

    fn filter(&mut self, node: &'a Node) -> Result<Filter> {
        match &*node.kind {
            "box" => Ok(Filter::Box(node.positive("radius", 0.5)?)),
            "tent" => Ok(Filter::Tent(node.positive("radius", 1.0)?)),
            "gaussian" => node
                .positive("stddev", 0.5)
                .map(|sigma| Filter::Gaussian { sigma, radius: 4.0 * sigma }),
            _ => self
                .importer
                .substitute(node, FILTERS, "a tent filter is used")
                .map(|()| Filter::TENT),
        }
    }
}

fn field_of_view(node: &Node) -> Result<(Projection, Fit)> {
    let axes = [
        ("x", Fit::Width),
        ("y", Fit::Height),
        ("diagonal", Fit::Diagonal),
        ("smaller", Fit::Shorter),
        ("larger", Fit::Longer),
    ];
    let fit = node.choice("fov_axis", &axes)?.unwrap_or(Fit::Width);
    if let Some(Positive(degrees)) = node.get("fov")? {
        return Ok((Projection::Perspective(degrees), fit));
    }
    let millimetres = match node.param("focal_length") {
        Some(param) => param
            .get::<f64>()
            .or_else(|_| parse_number(param.get::<&str>()?.trim_end_matches("mm"), &param.at))?,
        None => 50.0,
    };
    let diagonal = DVec2::new(36.0, 24.0).length();
    Ok((
        Projection::Perspective(2.0 * libm::atan(0.5 * diagonal / millimetres).to_degrees()),
        Fit::Diagonal,
    ))
}
