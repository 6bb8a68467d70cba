//! The header of format version 1, in which a check kept its command line and its folder.

use std::path::PathBuf;

use anyhow::{Context, Error, Result};
use lexopt::{Arg, ValueExt};
use serde_derive::Deserialize;

use super::header::{PictureRecipe, StoredCheck, StoredJob, StoredRender, SumsHeader};
use crate::findings::Criteria;
use crate::input::{SCENE_OPTIONS, SceneRequest};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Job {
    Render(PictureRecipe),
    Check { arguments: Vec<String>, folder: PathBuf },
}

pub fn read_header(bytes: &[u8]) -> Result<SumsHeader> {
    let SumsHeader { fingerprint, estimators, region, shard, spp, rays, width, job } =
        serde_json::from_slice(bytes)?;
    let job = match job {
        Job::Render(picture) => {
            StoredJob::Render(StoredRender { scene: None, time: None, picture })
        }
        Job::Check { arguments, folder } => {
            let (scene, criteria) = request_of(arguments)?;
            StoredJob::Check(StoredCheck::new(scene, criteria, |path| folder.join(path)))
        }
    };
    Ok(SumsHeader { fingerprint, estimators, region, shard, spp, rays, width, job })
}

/// Reads the arguments that came after `pathscope check`.
fn request_of(arguments: Vec<String>) -> Result<(SceneRequest, Criteria)> {
    let (mut scene, mut criteria) = (SceneRequest::new(""), Criteria::default());
    let mut parser = lexopt::Parser::from_args(arguments);
    while let Some(argument) = parser.next()? {
        let flag = match argument {
            Arg::Long(name) => format!("--{name}"),
            Arg::Short(letter) => format!("-{letter}"),
            Arg::Value(path) => {
                scene.path = path.into();
                continue;
            }
        };
        let mut value = || parser.value()?.string();
        match flag.as_str() {
            "--detector" => criteria.detectors.push(value()?),
            "--sealed" => criteria.sealed = true,
            "--expect" => criteria.expectations.push(value()?.into()),
            "--allow" => criteria.allowances.push(value()?.parse().map_err(Error::msg)?),
            "-v" | "--verbose" => criteria.all_examples = true,
            "-o" | "--output" | "--shard" | "--threads" => drop(value()?),
            "--json" => {}
            flag => {
                let flag = if flag == "--define" { "-D" } else { flag };
                let option = SCENE_OPTIONS.iter().find(|option| option.flag == flag);
                let option = option.with_context(|| format!("a check has no flag {flag}"))?;
                let word = option.value_name.map(|_| value()).transpose()?.unwrap_or_default();
                (option.set)(&mut scene.options, &word).map_err(Error::msg)?;
            }
        }
    }
    Ok((scene, criteria))
}
