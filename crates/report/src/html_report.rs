//! The page with its answers built in.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use pathscope_events::Pixel;
use pathscope_render::Film;
use serde_json::{Value, json};

use crate::trace::PAGE;
use crate::{Error, MOST_EXAMPLES, PageInfo, ViewerModel, page};

/// Paths and heat maps are added, the most telling first, until they take so many bytes.
const EVIDENCE_BYTES: usize = 1_500_000;
/// No more pixels than this are traced again.
const MOST_PIXELS: usize = 200;

/// A picture of a measurement.
#[derive(Clone, Debug)]
pub struct AliasMap {
    /// What the list of layers calls it.
    pub name: &'static str,
    /// How to read it.
    pub caption: &'static str,
    /// Its media type, such as `image/png`.
    pub kind: &'static str,
    /// Its file.
    pub bytes: Vec<u8>,
}

/// A region that a measurement blames.
#[derive(Clone, Debug)]
pub struct AliasRegion {
    /// What is wrong there.
    pub title: String,
    /// How much, and on what.
    pub details: String,
    /// Its left, top, right and bottom in the whole frame, the ends excluded.
    pub corners: [u32; 4],
}

/// The outcome of a measurement.
#[derive(Clone, Debug)]
pub struct AliasSummary {
    /// Such as `PASS`.
    pub word: String,
    /// `defect`, `advice` or `fine`.
    pub severity: &'static str,
    /// Why.
    pub message: String,
    /// Names and values.
    pub figures: Vec<(&'static str, String)>,
    /// The part of the frame that the maps cover.
    pub corners: [u32; 4],
    /// The first is shown first.
    pub maps: Vec<AliasMap>,
    /// The worst first.
    pub spots: Vec<AliasRegion>,
}

/// One HTML file that works offline.
pub struct HtmlReport {
    study: Option<ViewerModel>,
    state: Value,
    /// The pixels that were asked about, each with a sample if one was.
    subjects: Vec<(Pixel, Option<u32>)>,
}

impl HtmlReport {
    /// A report on a study. A scene that comes with no film is rendered roughly.
    pub fn new(mut study: ViewerModel, film: Option<&Film>) -> Result<Self, Error> {
        if let Some(film) = film {
            study.canvas.add_film(film, 1);
        } else if let Some(spp) = study.preview()? {
            study.about.notes.push(format!("The picture is a preview at {spp} spp."));
        }
        Ok(Self { state: study.state(), study: Some(study), subjects: Vec::new() })
    }

    /// A report for a verdict, whose maps take the place of the picture.
    pub fn without_picture(study: ViewerModel) -> Self {
        let mut state = study.state();
        state["frame"]["layers"] = json!([]);
        Self { study: Some(study), state, subjects: Vec::new() }
    }

    /// The same with no paths either.
    pub fn bare(about: &PageInfo) -> Self {
        Self { study: None, state: about.state(), subjects: Vec::new() }
    }

    /// Makes it open on a pixel, or on one sample of it.
    pub fn open_on(&mut self, pixel: Pixel, sample: Option<u32>) {
        self.state["focus"] = json!({"pixel": [pixel.x, pixel.y], "sample": sample});
        self.subjects.push((pixel, sample));
    }

    /// Adds a verdict, and the paths in the middle of each of its spots.
    pub fn add_verdict(&mut self, verdict: &AliasSummary) {
        let middle = |[x0, y0, x1, y1]: [u32; 4]| Pixel::new((x0 + x1) / 2, (y0 + y1) / 2);
        let map = |it: &AliasMap| json!({"name": it.name, "caption": it.caption, "url": page::data_url(it.kind, &it.bytes)});
        let spot = |it: &AliasRegion| {
            let Pixel { x, y } = middle(it.corners);
            json!({"title": it.title, "details": it.details, "box": it.corners, "pixel": [x, y]})
        };
        self.state["verdict"] = json!({
            "word": verdict.word, "severity": verdict.severity, "message": verdict.message,
            "figures": verdict.figures, "box": verdict.corners,
            "maps": verdict.maps.iter().map(map).collect::<Value>(),
            "spots": verdict.spots.iter().map(spot).collect::<Value>(),
        });
        self.subjects.extend(verdict.spots.iter().map(|spot| (middle(spot.corners), None)));
    }

    /// Writes the file.
    pub fn write(&self, out: &mut impl Write) -> Result<(), Error> {
        let mut answers = Answers::default();
        answers.insert("state", self.state.to_string().as_bytes())?;
        if let Some(study) = &self.study {
            for layer in self.state["frame"]["layers"]
                .as_array()
                .into_iter()
                .flatten()
                .flat_map(Value::as_str)
            {
                answers.ask(study, &format!("picture?layer={layer}"))?;
            }
            answers.ask(study, "model")?;
            answers.ask(study, "findings")?;
            answers.ask(study, "heat?of=defects")?;
            answers.room = EVIDENCE_BYTES;
            self.add_evidence(study, &mut answers)?;
        }
        Ok(out.write_all(page::assemble(Some(answers.packed)).as_bytes())?)
    }

    /// What was asked about, the first example of every finding, the heat maps, the other examples,
    /// and last the other samples of those pixels.
    fn add_evidence(&self, study: &ViewerModel, answers: &mut Answers) -> Result<(), Error> {
        let mut listed = Vec::new();
        for &(pixel, sample) in &self.subjects {
            if let Some(sample) = sample {
                answers.add_path(study, pixel, sample)?;
            }
            listed.push((pixel, answers.add_pixel(study, pixel)?));
        }
        let found = study.findings().unwrap_or_default();
        let findings = &found.summary.findings;
        for rank in 0..MOST_EXAMPLES {
            for example in findings.iter().filter_map(|finding| finding.examples.get(rank)) {
                answers.add_path(study, example.pixel, example.sample)?;
                if listed.len() < MOST_PIXELS {
                    listed.push((example.pixel, answers.add_pixel(study, example.pixel)?));
                }
            }
            if rank == 0 {
                let each = (0..findings.len()).map(|index| index.to_string());
                for which in each.chain(["advice".into()]) {
                    answers.ask(study, &format!("heat?of={which}"))?;
                }
            }
        }
        for rank in 0..listed.iter().map(|(_, samples)| samples.len()).max().unwrap_or(0) {
            for (pixel, samples) in listed.iter().filter(|(_, samples)| rank < samples.len()) {
                answers.add_path(study, *pixel, samples[rank])?;
            }
        }
        Ok(())
    }
}

/// Answers by address, gzipped and in Base64.
struct Answers {
    packed: serde_json::Map<String, Value>,
    /// Once this is 0, nothing more is asked.
    room: usize,
}

impl Default for Answers {
    fn default() -> Self {
        Self { packed: serde_json::Map::new(), room: usize::MAX }
    }
}

impl Answers {
    fn insert(&mut self, address: &str, answer: &[u8]) -> Result<(), Error> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(answer)?;
        let text = STANDARD.encode(encoder.finish()?);
        self.room = self.room.saturating_sub(text.len());
        self.packed.insert(address.into(), text.into());
        Ok(())
    }

    /// Gives the answer if it is new, and there is one, and room for it.
    fn ask(&mut self, study: &ViewerModel, address: &str) -> Result<Option<Vec<u8>>, Error> {
        if self.room == 0 || self.packed.contains_key(address) {
            return Ok(None);
        }
        match study.answer(address) {
            Ok(answer) => self.insert(address, &answer).map(|()| Some(answer)),
            Err(Error::NotFound) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// One number of each item of a list in the answer.
    fn ask_for(
        &mut self,
        study: &ViewerModel,
        address: &str,
        list: &str,
        key: &str,
    ) -> Result<Vec<u32>, Error> {
        let answer = self.ask(study, address)?.and_then(|it| serde_json::from_slice(&it).ok());
        let items = answer.iter().flat_map(|answer: &Value| answer[list].as_array()).flatten();
        Ok(items.filter_map(|item| item[key].as_u64()).map(|number| number as u32).collect())
    }

    /// Gives the samples that it lists.
    fn add_pixel(&mut self, study: &ViewerModel, Pixel { x, y }: Pixel) -> Result<Vec<u32>, Error> {
        self.ask_for(study, &format!("pixel?x={x}&y={y}"), "top_samples", "sample")
    }

    /// Its first page, and each with an offending event.
    fn add_path(
        &mut self,
        study: &ViewerModel,
        Pixel { x, y }: Pixel,
        sample: u32,
    ) -> Result<(), Error> {
        let address = |page: usize| format!("path?x={x}&y={y}&sample={sample}&page={page}");
        for event in self.ask_for(study, &address(0), "marks", "event")? {
            self.ask(study, &address(event as usize / PAGE))?;
        }
        Ok(())
    }
}
