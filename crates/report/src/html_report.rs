//! The page with its answers built in.

use std::collections::BTreeMap;
use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use pathscope_events::Pixel;
use pathscope_render::Film;

use crate::alias::AliasSummary;
use crate::cancel::CancelToken;
use crate::error::Error;
use crate::findings::MOST_EXAMPLES;
use crate::packet::json;
use crate::state::{Focus, PageInfo, State};
use crate::trace::PAGE;
use crate::viewer_model::ViewerModel;
use crate::{page, refine};

/// Paths and heat maps are added, the most telling first, until they take so many bytes.
const EVIDENCE_BYTES: usize = 1_500_000;
/// No more pixels than this are traced again.
const MOST_PIXELS: usize = 200;
/// Each takes two small renders.
const MOST_CURES: usize = 3;

/// One HTML file that works offline.
pub struct HtmlReport {
    model: Option<ViewerModel>,
    state: State,
    /// The pixels that were asked about, each with a sample if one was.
    subjects: Vec<(Pixel, Option<u32>)>,
}

impl HtmlReport {
    /// A report on a scene or a recording. A scene that comes with no film is rendered roughly.
    pub fn new(model: ViewerModel, film: Option<&Film>) -> Result<Self, Error> {
        let mut state = model.state();
        match film {
            Some(film) => model.framebuffer.add_film(film, 1),
            None => state.preview_spp = model.guard(|| refine::preview(&model))?,
        }
        state.info.notes.extend(state.preview_spp.map(|spp| {
            format!("The picture is a preview at {spp} spp. Its marked pixels have all samples.")
        }));
        Ok(Self { model: Some(model), state, subjects: Vec::new() })
    }

    /// A report of `alias`, whose maps take the place of the picture. With a model, it has the
    /// paths in the middle of each region.
    pub fn of_aliasing(info: PageInfo, model: Option<ViewerModel>, summary: AliasSummary) -> Self {
        let mut state = model.as_ref().map_or_else(|| State::new(info), ViewerModel::state);
        state.frame.iter_mut().for_each(|frame| frame.layers.clear());
        let subjects = summary.regions.iter().map(|region| (region.pixel.into(), None)).collect();
        Self { model, state: State { verdict: Some(summary), ..state }, subjects }
    }

    /// Makes it open on a pixel, or on one sample of it.
    pub fn open_on(&mut self, pixel: Pixel, sample: Option<u32>) {
        self.state.focus = Some(Focus { pixel: pixel.into(), sample });
        self.subjects.push((pixel, sample));
    }

    /// Writes the file.
    pub fn write(&self, out: &mut impl Write) -> Result<(), Error> {
        let mut packed = BTreeMap::from([("state".into(), pack(&json(&self.state))?)]);
        if let Some(model) = &self.model {
            let (room, cancel) = (EVIDENCE_BYTES, CancelToken::default());
            let mut answers = Collector { model, packed, room, pixels: Vec::new(), cancel };
            model.guard(|| self.collect(&mut answers))?;
            packed = answers.packed;
        }
        Ok(out.write_all(page::assemble(Some(&packed)).as_bytes())?)
    }

    fn collect(&self, answers: &mut Collector<'_>) -> Result<(), Error> {
        answers.add_evidence(&self.subjects)?;
        if self.state.preview_spp.is_some() {
            refine::finish_cells(answers.model, answers.pixels.iter().map(|(pixel, _)| *pixel))?;
        }
        answers.room = usize::MAX;
        let layers = self.state.frame.iter().flat_map(|frame| &frame.layers);
        let pictures = layers.map(|layer| format!("picture?layer={layer}"));
        let others = ["findings", "heat?of=defects", "heat?of=advice"].into_iter();
        let others = others.chain(self.state.has_model.then_some("model")).map(String::from);
        pictures.chain(others).try_for_each(|address| answers.add(address))
    }
}

/// Gzip and then Base64.
fn pack(answer: &[u8]) -> Result<String, Error> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(answer)?;
    Ok(STANDARD.encode(encoder.finish()?))
}

/// Gathers a model's answers by their addresses.
struct Collector<'a> {
    model: &'a ViewerModel,
    packed: BTreeMap<String, String>,
    /// In bytes. Once it is 0, nothing more is added.
    room: usize,
    /// Those that were added, each with the samples that its answer names.
    pixels: Vec<(Pixel, Vec<u32>)>,
    cancel: CancelToken,
}

impl Collector<'_> {
    /// What was asked about, the first example of every finding, the heat maps, the other examples,
    /// and last the other samples of those pixels.
    fn add_evidence(&mut self, subjects: &[(Pixel, Option<u32>)]) -> Result<(), Error> {
        for &(pixel, sample) in subjects {
            self.add_pixel(pixel, sample)?;
            self.add(format!("cure?x={}&y={}", pixel.x, pixel.y))?;
        }
        let found = self.model.findings().unwrap_or_default();
        let findings = &found.summary.findings;
        let tested = (0..findings.len()).filter(|index| findings[*index].is_tested());
        tested.take(MOST_CURES).try_for_each(|index| self.add(format!("cure?of={index}")))?;
        for rank in 0..MOST_EXAMPLES {
            for example in findings.iter().filter_map(|it| it.examples_to_show().nth(rank)) {
                self.add_pixel(example.pixel, Some(example.sample))?;
            }
            if rank == 0 {
                (0..findings.len()).try_for_each(|index| self.add(format!("heat?of={index}")))?;
            }
        }
        let named = self.pixels.iter().flat_map(|(pixel, samples)| {
            samples.iter().enumerate().map(|(rank, sample)| (rank, *pixel, *sample))
        });
        let mut named: Vec<_> = named.collect();
        named.sort_by_key(|(rank, ..)| *rank);
        named.into_iter().try_for_each(|(_, pixel, sample)| self.add_path(pixel, sample))
    }

    fn wants(&self, address: &str) -> bool {
        self.room > 0 && !self.packed.contains_key(address)
    }

    fn insert(&mut self, address: String, answer: &[u8]) -> Result<(), Error> {
        let text = pack(answer)?;
        self.room = self.room.saturating_sub(text.len());
        self.packed.insert(address, text);
        Ok(())
    }

    fn add(&mut self, address: String) -> Result<(), Error> {
        if !self.wants(&address) {
            return Ok(());
        }
        let answer = self.model.answer(&address, &self.cancel)?;
        self.insert(address, &answer)
    }

    /// A pixel's explanation, after one of its paths if one is given.
    fn add_pixel(&mut self, pixel: Pixel, sample: Option<u32>) -> Result<(), Error> {
        sample.map_or(Ok(()), |sample| self.add_path(pixel, sample))?;
        let address = format!("pixel?x={}&y={}", pixel.x, pixel.y);
        if !self.wants(&address) || self.pixels.len() >= MOST_PIXELS {
            return Ok(());
        }
        let details = self.model.pixel(pixel, "", true, &self.cancel)?;
        self.pixels.push((pixel, details.named_samples()));
        self.insert(address, &json(&details))
    }

    /// Its first page, and each with an offending event.
    fn add_path(&mut self, pixel: Pixel, sample: u32) -> Result<(), Error> {
        let Pixel { x, y } = pixel;
        let address = |page: usize| format!("path?x={x}&y={y}&sample={sample}&page={page}");
        if !self.wants(&address(0)) {
            return Ok(());
        }
        let first = self.model.path(pixel, sample, 0, &self.cancel)?;
        self.insert(address(0), &json(&first))?;
        first.marks.iter().try_for_each(|mark| self.add(address(mark.event / PAGE)))
    }
}
