//! Comparing a folder of pictures with a folder of references.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde_derive::Serialize;

use super::judge::CompareRules;
use super::pictures::{Loaded, Pictures};
use super::report::{Outputs, Shots};
use super::result::{ComparedPair, PairVerdict};
use crate::input::images;
use crate::job::Job;
use crate::monitor::Monitor;
use crate::run::Run;

/// Pairs are compared so many at a time, at most, which bounds the memory.
const MOST_AT_ONCE: usize = 8;
/// The report has so many failures at full size.
const MOST_IN_FULL: usize = 24;

/// Pairs the images of two folders by name and compares them, as `pathscope compare DIR DIR` does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompareFoldersRequest {
    /// The references. Folders within it count too.
    pub reference: PathBuf,
    /// The pictures to hold against them.
    pub test: PathBuf,
    /// What each pair is held to. Without a limit, the test is implied.
    pub rules: CompareRules,
    /// Whether each picture that is new or different is to become the reference.
    pub accept: bool,
    /// An HTML page to write, with the worst pair first.
    pub report: Option<PathBuf>,
    /// A JUnit XML file to write.
    pub junit: Option<PathBuf>,
}

/// How each pair of two folders compares.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CompareFoldersResult {
    /// `SAME` if every pair passed or was accepted, `ERROR` if one could not be read, and else
    /// `DIFFERENT`.
    pub verdict: PairVerdict,
    /// The worst first.
    pub pairs: Vec<ComparedPair>,
}

impl CompareFoldersResult {
    /// Whether the command exits with 0.
    pub fn passed(&self) -> bool {
        self.verdict == PairVerdict::Same
    }

    /// Such as "3 pictures: 2 the same, 1 different".
    pub fn summary(&self) -> String {
        super::words::summary(&self.pairs)
    }
}

impl CompareFoldersRequest {
    /// A request to test each pair.
    pub fn new(reference: impl Into<PathBuf>, test: impl Into<PathBuf>) -> Self {
        let (reference, test, rules) = (reference.into(), test.into(), CompareRules::default());
        Self { reference, test, rules, accept: false, report: None, junit: None }
    }

    /// A file that cannot be read fails its own pair, and no other.
    fn compare(
        &self,
        name: &Path,
        rules: &CompareRules,
        has_shots: bool,
        monitor: &dyn Monitor,
    ) -> (ComparedPair, Option<Shots>) {
        let paths = [&self.reference, &self.test].map(|folder| folder.join(name));
        let read = |path: &PathBuf| {
            path.exists().then(|| Pictures::Files(vec![path.clone()]).read("", rules))
        };
        let failed = |verdict, problem| ComparedPair {
            verdict: Some(verdict),
            problem: Some(problem),
            ..Default::default()
        };
        let shots = |both: [&Loaded; 2], is_large| {
            has_shots.then(|| Shots::new(both, is_large)).transpose()
        };
        let judge = || {
            let (reference, test) = rayon::join(|| read(&paths[0]), || read(&paths[1]));
            Ok(match (reference.transpose()?, test.transpose()?) {
                (Some(a), Some(b)) if a.size == b.size => {
                    let result = rules.judge([&a, &b], None, monitor)?.0;
                    let shots = shots([&a, &b], !result.passed())?;
                    (result, shots)
                }
                (Some(a), Some(b)) => {
                    let [a, b] =
                        [a.size, b.size].map(|[width, height]| format!("{width}x{height}"));
                    (
                        failed(
                            PairVerdict::Different,
                            format!("it is {b}, but its reference is {a}"),
                        ),
                        None,
                    )
                }
                (None, Some(b)) => {
                    let problem = format!("it has no reference {}", paths[0].display());
                    (failed(PairVerdict::New, problem), shots([&b, &b], false)?)
                }
                (_, None) => (
                    failed(PairVerdict::Missing, format!("{} does not exist", paths[1].display())),
                    None,
                ),
            })
        };
        let unread =
            |error: anyhow::Error| (failed(PairVerdict::Error, format!("{error:#}")), None);
        let (result, shots) = judge().unwrap_or_else(unread);
        let name = name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        (ComparedPair { name: Some(name), ..result }, shots)
    }

    fn accept(&self, name: &Path, run: &Run<'_>) -> Result<()> {
        let (from, to) = (self.test.join(name), self.reference.join(name));
        let folder = to.parent().unwrap_or(&self.reference);
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        // Other references may share the file that a link leads to.
        if to.is_symlink() {
            std::fs::remove_file(&to)
                .with_context(|| format!("cannot replace {}", to.display()))?;
        }
        run.write(&to, |out| Ok(std::io::copy(&mut File::open(&from)?, out).map(drop)?))
    }

    /// The images of both folders, each by its path within them.
    fn names(&self, run: &mut Run<'_>) -> Result<Vec<PathBuf>> {
        let is_same = same_file::is_same_file(&self.reference, &self.test).unwrap_or(false);
        ensure!(!is_same, "both folders are {}, so nothing could differ", self.test.display());
        let mut names = BTreeSet::new();
        for (folder, other) in [(&self.reference, &self.test), (&self.test, &self.reference)] {
            let is_to_be_made = self.accept && folder == &self.reference && !folder.exists();
            for path in if is_to_be_made { Vec::new() } else { images::in_tree(folder, other)? } {
                run.will_read(&path)?;
                names.insert(path.strip_prefix(folder)?.to_owned());
            }
        }
        let (reference, test) = (self.reference.display(), self.test.display());
        ensure!(!names.is_empty(), "neither {reference} nor {test} holds an image");
        Ok(names.into_iter().collect())
    }

    fn compare_all(
        &self,
        outputs: &Outputs<'_>,
        run: &mut Run<'_>,
    ) -> Result<CompareFoldersResult> {
        let rules = &self.rules.decisive();
        rules.validate()?;
        let (names, monitor) = (self.names(run)?, run.monitor);
        let (mut pairs, mut progress) = (Vec::new(), monitor.progress("Comparing"));
        for batch in names.chunks(rayon::current_num_threads().min(MOST_AT_ONCE)) {
            ensure!(!monitor.should_stop(), "the comparison was interrupted");
            let compare =
                |name: &PathBuf| self.compare(name, rules, outputs.wants_pictures(), monitor);
            for (name, (mut pair, shots)) in
                batch.iter().zip(batch.par_iter().map(compare).collect::<Vec<_>>())
            {
                if self.accept
                    && matches!(pair.verdict, Some(PairVerdict::Different | PairVerdict::New))
                {
                    self.accept(name, run)?;
                    pair.accepted = true;
                }
                pairs.push((pair, shots));
            }
            progress(pairs.len() as u64, names.len() as u64);
        }
        drop(progress);
        pairs.sort_by(|a, b| b.0.badness().total_cmp(&a.0.badness()));
        for shots in pairs.iter_mut().filter_map(|it| it.1.as_mut()).skip(MOST_IN_FULL) {
            shots.keep_small();
        }
        outputs.write(&pairs, run)?;
        let pairs: Vec<_> = pairs.into_iter().map(|it| it.0).collect();
        let verdict = match pairs.iter().all(ComparedPair::passed) {
            true => PairVerdict::Same,
            false if pairs.iter().any(|it| it.verdict == Some(PairVerdict::Error)) => {
                PairVerdict::Error
            }
            false => PairVerdict::Different,
        };
        Ok(CompareFoldersResult { verdict, pairs })
    }
}

impl Job for CompareFoldersRequest {
    type Output = CompareFoldersResult;

    fn work(&self, run: &mut Run<'_>) -> Result<CompareFoldersResult> {
        let outputs = Outputs::declare(&self.report, &self.junit, run)?;
        self.compare_all(&outputs, run).inspect_err(|error| outputs.write_error(error, run))
    }
}
