//! Reads the statistics in a shard of version 1. Nothing here may change.
//!
//! They are a run of CBOR values: a head, then each detector's counts and measurements, then the
//! counts of the expectations. The measurements have the form that they still have in [`stored`].

use std::collections::BTreeMap;

use pathscope_events::ObjectId;
use serde::de::DeserializeOwned;
use serde_derive::Deserialize;

use crate::cause::{CauseCode, Message};
use crate::causes;
use crate::example::Example;
use crate::stored::{self, DetectorStatistics, Measurements, Statistics};

#[derive(Deserialize)]
struct Counts {
    flagged: BTreeMap<Option<ObjectId>, Tally>,
    suspects: BTreeMap<Option<ObjectId>, Tally>,
}

#[derive(Deserialize)]
struct Tally {
    count: u64,
    otherwise_sound: u64,
    message: String,
    earliest: Option<(u32, u32, u32)>,
    primitives: Vec<u32>,
    examples: Vec<Example>,
    pixels: Vec<(u32, u32, u32)>,
    /// By the index of the detector in the head.
    preceded_by: BTreeMap<usize, u64>,
}

/// Version 1 stored causes as prose. These are the starts of those that name one cause for certain.
const CAUSES: [(&str, CauseCode); 14] = [
    ("a division by zero", causes::NOT_FINITE),
    ("a cosine without its absolute value", causes::NEGATIVE),
    ("rays start on the surface", causes::ACNE),
    ("all its normals point inwards", causes::FLIPPED),
    ("the medium is toggled", causes::NOT_SWITCHED),
    ("a collision just short of the boundary", causes::COLLISION_AT_BOUNDARY),
    ("it was sampled around a shading normal", causes::BELOW_SURFACE),
    ("a crack or a missing face there", causes::HOLE),
    ("the intersection test is not watertight", causes::MISSED_HIT),
    ("the triangle test is not watertight", causes::MISSED_HIT),
    ("the survivors of roulette", causes::ROULETTE_WEIGHT),
    ("the sampling routine and the pdf function differ", causes::SCATTER_PDF),
    ("a delta light, or a light seen in a mirror", causes::MIS_DELTA),
    ("both strategies count the light in full", causes::MIS_WEIGHTS),
];

impl Statistics {
    /// Reads the statistics of a shard of version 1, after they were unzipped.
    pub fn from_version_1(mut bytes: &[u8]) -> Result<Self, String> {
        let bytes = &mut bytes;
        let (names, samples, buggy_samples): (Vec<String>, _, _) = next(bytes)?;
        let mut detectors = BTreeMap::new();
        for name in &names {
            let Counts { flagged, suspects } = next(bytes)?;
            let (flagged, suspects) = (convert(flagged, &names)?, convert(suspects, &names)?);
            let measurements = measurements(name, bytes)?;
            detectors.insert(name.clone(), DetectorStatistics { flagged, suspects, measurements });
        }
        let expectations = stored::Expectations { samples: next(bytes)?, matches: next(bytes)? };
        // They were written even if there were none, or if they were not watched.
        if expectations.samples > 0 {
            let measurements = Some(Measurements::Expectation(expectations));
            let statistics = DetectorStatistics { measurements, ..Default::default() };
            detectors.insert("expectation".into(), statistics);
        }
        Ok(Self { samples, buggy_samples, light: stored::Sum::default(), detectors })
    }
}

fn next<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, String> {
    ciborium::from_reader(bytes).map_err(|error| format!("its statistics cannot be read: {error}"))
}

fn measurements(detector: &str, bytes: &mut &[u8]) -> Result<Option<Measurements>, String> {
    Ok(Some(match detector {
        "leak" => Measurements::Leak(next(bytes)?),
        "throughput" => Measurements::Throughput(next(bytes)?),
        "pdf" => Measurements::Pdf(next(bytes)?),
        "energy" => Measurements::Energy(next(bytes)?),
        "sampler" => Measurements::Sampler(next(bytes)?),
        "firefly" => Measurements::Firefly(next(bytes)?),
        "why-black" => Measurements::WhyBlack(next(bytes)?),
        "unseen" => Measurements::Unseen(next(bytes)?),
        "shading-normal" => Measurements::ShadingNormal(next(bytes)?),
        "max-depth" => Measurements::MaxDepth(next(bytes)?),
        _ => return Ok(None),
    }))
}

fn convert(
    tallies: BTreeMap<Option<ObjectId>, Tally>,
    names: &[String],
) -> Result<Vec<stored::Samples>, String> {
    let named = |(index, count): (usize, u64)| match names.get(index) {
        Some(name) => Ok((name.clone(), count)),
        None => Err("its statistics refer to a detector that it lacks".to_string()),
    };
    let code_of = |text: &str| CAUSES.iter().find(|it| text.starts_with(it.0)).map(|it| it.1);
    let samples = |(object, tally): (_, Tally)| {
        let Message { symptom, cause, guesses } = Message::from_prose(tally.message, code_of);
        Ok(stored::Samples {
            object,
            count: tally.count,
            light: stored::Sum::default(),
            otherwise_sound: tally.otherwise_sound,
            earliest: tally.earliest,
            symptom: symptom.trim_end().into(),
            cause,
            guesses,
            primitives: tally.primitives,
            examples: tally.examples,
            pixels: tally.pixels,
            preceded_by: tally.preceded_by.into_iter().map(named).collect::<Result<_, _>>()?,
        })
    };
    tallies.into_iter().map(samples).collect()
}
