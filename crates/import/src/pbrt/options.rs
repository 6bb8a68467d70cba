//! pbrt's films, filters, samplers, integrators and options.

use pathscope_render::Filter;

use super::Reader;
use super::document::Entity;
use crate::color_space::ColorSpace;
use crate::diagnostic::{Location, Result};
use crate::importer::Importer;
use crate::node::{Count, Node, Param};

const INTEGRATORS: &str = "path volpath simplepath simplevolpath bdpt mlt sppm lightpath randomwalk \
    ambientocclusion directlighting whitted";
const GAUSSIAN: Filter = Filter::Gaussian { sigma: 0.5, radius: 1.5 };

pub(super) fn option(importer: &mut Importer, params: Vec<Param>, at: Location) -> Result<()> {
    let node = Node::new("Option", "", at, params);
    if let Some(seed) = node.get::<i64>("seed")? {
        importer.settings.seed = seed.cast_unsigned();
    }
    node.ignore(&[
        "rendercoordsys",
        "rendercoordspace",
        "wavefront",
        "pixelstats",
        "disablewavelengthjitter",
    ]);
    node.ignore(&["disabletexturefiltering", "msereferenceimage", "msereferenceout"]);
    for switch in ["disablepixeljitter", "forcediffuse"] {
        if node.or(switch, false)? {
            importer.unsupported(&node.at, format!("the option {switch:?} is ignored"));
        }
    }
    importer.report_unused(&node);
    Ok(())
}

impl<'a> Reader<'a> {
    pub(super) fn options(&mut self) -> Result<()> {
        let settings = &mut self.importer.settings;
        (settings.width, settings.height, settings.spp) = (1280, 720, 16);
        settings.max_depth = Some(5);
        settings.filter = if self.document.is_v3 { Filter::BOX } else { GAUSSIAN };
        self.read_option("Film", Self::film)?;
        self.read_option("PixelFilter", Self::filter)?;
        self.read_option("Sampler", Self::sampler)?;
        self.read_option("Integrator", Self::integrator)?;
        // The camera needs the film's shape, and to know whether media count.
        self.read_option("Camera", Self::camera)
    }

    fn read_option(
        &mut self,
        directive: &str,
        read: fn(&mut Self, &'a Entity) -> Result<()>,
    ) -> Result<()> {
        self.document.options.get(directive).map_or(Ok(()), |entity| self.read_node(entity, read))
    }

    fn film(&mut self, film: &'a Entity) -> Result<()> {
        let width = film.or("xresolution", Count(1280))?.0;
        let height = film.or("yresolution", Count(720))?.0;
        (self.importer.settings.width, self.importer.settings.height) = (width, height);
        self.exposure = film.positive("iso", 100.0)? / 100.0 * film.positive("scale", 1.0)?;
        film.ignore(&["filename", "savefp16", "diagonal"]);
        let whole_frames = [("cropwindow", [0, 1, 0, 1]), ("pixelbounds", [0, width, 0, height])];
        for (name, whole) in whole_frames {
            if let Some(param) = film.param(name)
                && param.get::<&[f64]>()? != whole.map(f64::from)
            {
                let message = format!("{name:?} is ignored: the whole frame is rendered");
                self.importer.unsupported(&param.at, message);
            }
        }
        if film.or("sensor", "cie1931")? != "cie1931" || film.or("whitebalance", 0.0)? != 0.0 {
            let message = "the film's sensor and white balance are ignored: colours are plain sRGB";
            self.importer.unsupported(&film.at, message);
        }
        if film.color_space != ColorSpace::SRGB {
            self.importer.note(&film.at, "the picture is in sRGB, not in the film's colour space");
        }
        match &*film.kind {
            "rgb" | "image" => Ok(()),
            _ => {
                self.importer.substitute(film, "rgb image gbuffer spectral", "an RGB film is used")
            }
        }
    }

    fn filter(&mut self, filter: &'a Entity) -> Result<()> {
        let is_v3 = self.document.is_v3;
        let default = match &*filter.kind {
            "box" => 0.5,
            "gaussian" if !is_v3 => 1.5,
            _ => 2.0,
        };
        let across = filter.positive("xradius", filter.positive("xwidth", default)?)?;
        let down = filter.positive("yradius", filter.positive("ywidth", default)?)?;
        if across != down {
            self.approximated(filter, "one of the same width and height");
        }
        let radius = 0.5 * (across + down);
        self.importer.settings.filter = match &*filter.kind {
            "box" => Filter::Box(radius),
            "triangle" => Filter::Tent(radius),
            "gaussian" => {
                // Version 3 writes the Gaussian as exp(-alpha x²).
                let sigma =
                    filter.positive("sigma", (0.5 / filter.positive("alpha", 2.0)?).sqrt())?;
                Filter::Gaussian { sigma, radius }
            }
            _ => self
                .importer
                .substitute(filter, "box triangle gaussian mitchell sinc", "a tent filter is used")
                .map(|()| Filter::TENT)?,
        };
        Ok(())
    }

    fn sampler(&mut self, sampler: &'a Entity) -> Result<()> {
        let count = |name, default| sampler.or(name, Count(default)).map(|Count(count)| count);
        let settings = &mut self.importer.settings;
        settings.spp = match &*sampler.kind {
            "stratified" => count("xsamples", 4)?.saturating_mul(count("ysamples", 4)?),
            _ => count("pixelsamples", 16)?,
        };
        settings.seed = sampler.get("seed")?.map_or(settings.seed, i64::cast_unsigned);
        sampler.ignore(&["jitter", "randomization", "dimensions"]);
        Ok(())
    }

    fn integrator(&mut self, integrator: &'a Entity) -> Result<()> {
        self.importer.settings.max_depth = Some(integrator.or("maxdepth", 5)?);
        integrator.ignore(&["lightsampler", "lightsamplestrategy", "rrthreshold"]);
        integrator.ignore(&["samplebsdf"]);
        if !integrator.or("samplelights", true)? {
            self.importer.unsupported(&integrator.at, "with \"samplelights\" off pbrt misses point and distant lights, which are rendered here");
        }
        if integrator.or("regularize", false)? {
            self.importer.unsupported(&integrator.at, "\"regularize\" is ignored");
        }
        self.has_media = !matches!(
            &*integrator.kind,
            "path"
                | "simplepath"
                | "sppm"
                | "lightpath"
                | "randomwalk"
                | "directlighting"
                | "whitted"
        );
        match &*integrator.kind {
            "path" | "volpath" | "simplepath" | "simplevolpath" => {}
            // These converge to the picture that the path tracer gives.
            "bdpt" | "mlt" | "sppm" | "lightpath" | "randomwalk" => {
                // These only steer the sampling.
                integrator.ignore(&[
                    "bootstrapsamples",
                    "chains",
                    "mutationsperpixel",
                    "largestepprobability",
                    "sigma",
                ]);
                integrator.ignore(&[
                    "iterations",
                    "numiterations",
                    "photonsperiteration",
                    "radius",
                    "seed",
                ]);
                integrator.ignore(&[
                    "imagewritefrequency",
                    "visualizestrategies",
                    "visualizeweights",
                ]);
                let message = format!("the path tracer stands in for {}", integrator.node);
                self.importer.note(&integrator.at, message);
            }
            _ => self.importer.substitute(
                integrator,
                INTEGRATORS,
                "the path tracer renders the scene",
            )?,
        }
        Ok(())
    }
}
