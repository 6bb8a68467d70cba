//! Tests any renderer from its pictures.

mod folder;
mod pictures;
mod renderer;
mod report;
mod result;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use pathscope_conform::{Delivery, Test, grade};

pub use folder::{ConformWriteRequest, ConformWriteResult, WrittenTest};
pub use renderer::{RenderFunction, RendererCommand, SceneToRender};
pub use result::{ConformResult, ConformTest};

use crate::job::Job;
use crate::output::junit;
use crate::run::Run;
use crate::text::find_name;
use folder::Folder;
use pictures::Pictures;

/// Tests a renderer, as `pathscope conform run` and `grade` do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConformRequest {
    /// Where its pictures come from.
    pub input: ConformInput,
    /// The tests to run, if not all. Each is a name, or the start of several.
    pub only: Vec<String>,
    /// Those to leave out, in the same way. They block nothing.
    pub skip: Vec<String>,
    /// An HTML page to write, with each test's pictures.
    pub report: Option<PathBuf>,
    /// A JUnit XML file to write.
    pub junit: Option<PathBuf>,
    /// The layer to read of EXR files, if it is not clear which is the picture.
    pub layer: Option<String>,
}

/// Where a renderer's pictures come from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ConformInput {
    /// It is run on each scene.
    Command(RendererCommand),
    /// They lie beside the scenes that a [`ConformWriteRequest`] wrote there.
    Folder(PathBuf),
}

impl ConformRequest {
    /// A request for all tests.
    pub fn new(input: ConformInput) -> Self {
        Self { input, only: Vec::new(), skip: Vec::new(), report: None, junit: None, layer: None }
    }

    fn judge(
        &self,
        tests: &[Test],
        run: &mut Run<'_>,
        mut render: impl FnMut(&Test) -> Delivery,
    ) -> Result<ConformResult> {
        let (only, skip) = (select(&self.only, tests)?, select(&self.skip, tests)?);
        self.report.iter().try_for_each(|path| run.will_write_as(path, &["html", "htm"]))?;
        self.junit.iter().try_for_each(|path| run.will_write(path))?;
        let is_chosen = |test: &Test| {
            (only.is_empty() || only.contains(&&test.name)) && !skip.contains(&&test.name)
        };
        let (mut show, mut done) = (run.monitor.progress("Testing"), 0);
        show(0, tests.len() as u64);
        let outcomes = grade(tests, is_chosen, &mut render, |_| {
            done += 1;
            show(done, tests.len() as u64);
        });
        drop(show);
        ensure!(!run.monitor.should_stop(), "the tests were interrupted");
        let result = ConformResult::new(tests, &outcomes);
        if let Some(kind) = result.only_shape().filter(|_| only.is_empty() && skip.is_empty()) {
            run.monitor.note(format_args!(
                "the renderer seems to have only {kind}; --shapes {kind} gives it more tests"
            ));
        }
        if let Some(path) = &self.report {
            let page = report::page(&result, &outcomes)?;
            run.write(path, |out| Ok(out.write_all(page.as_bytes())?))?;
        }
        let cases: Vec<_> = result.tests.iter().map(ConformTest::junit_case).collect();
        junit::write(self.junit.as_deref(), "conform", &cases, run)?;
        Ok(result)
    }
}

impl Job for ConformRequest {
    type Output = ConformResult;

    fn work(&self, run: &mut Run<'_>) -> Result<ConformResult> {
        let mut pictures = Pictures::new(self.layer.clone());
        match &self.input {
            ConformInput::Command(command) => {
                let (monitor, renderer) = (run.monitor, command.start(run)?);
                self.judge(&renderer.tests, run, |it| renderer.render(it, &mut pictures, monitor))
            }
            ConformInput::Folder(path) => {
                let folder = Folder::open(path, run)?;
                self.judge(&folder.tests, run, |test| folder.deliver(test, &mut pictures))
            }
        }
    }
}

/// A word that is no test's name stands for each that starts with it.
fn select<'a>(words: &[String], tests: &'a [Test]) -> Result<Vec<&'a String>> {
    let (names, mut selected) = (tests.iter().map(|test| &test.name), Vec::new());
    for word in words {
        let is_name = names.clone().any(|name| name == word);
        let matches =
            names.clone().filter(|name| *name == word || !is_name && name.starts_with(word));
        if matches.clone().next().is_none() {
            find_name("test", word, names.clone().map(String::as_str))?;
        }
        selected.extend(matches);
    }
    Ok(selected)
}
