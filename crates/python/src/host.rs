//! Takes the place of the terminal for one command.

use std::any::Any;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use pathscope::cli::Host;
use pathscope::jobs::batches::BatchReader;
use pathscope::jobs::{
    Allowance, CheckRequest, ConformInput, ConformRequest, Level, Monitor, ProgressCallback,
    RecordRequest, RenderFunction, RenderRequest, RenderResult,
};
use pathscope::observe::Severity;
use pathscope_render::Interrupt;

use crate::channel::{Caller, Ending, Message, Question, Reply, abandon, lock};

/// What Python asks for that no flag can say.
pub struct Additions {
    pub detectors: Vec<(String, Severity)>,
    pub allowances: Vec<String>,
    /// Whether Python takes the paths of `record`, or is the renderer of `conform`.
    pub calls_back: bool,
}

pub struct PythonHost {
    caller: Caller,
    command_line: String,
    additions: Additions,
    ending: Mutex<Ending>,
}

impl PythonHost {
    pub fn new(caller: Caller, command_line: String, additions: Additions) -> Self {
        Self { caller, command_line, additions, ending: Mutex::default() }
    }

    /// All that the command has printed, and how it ended.
    pub fn ending(&self, outcome: Result<bool>) -> Ending {
        let has_passed = matches!(outcome, Ok(true));
        Ending { has_passed, error: outcome.err(), ..std::mem::take(&mut lock(&self.ending)) }
    }

    fn add_detectors(&self, check: &mut CheckRequest) -> Result<()> {
        let (Additions { detectors, allowances, .. }, caller) =
            (&self.additions, self.caller.clone());
        let names = Vec::from_iter(detectors.iter().map(|(name, _)| name.as_str()));
        for text in allowances {
            let allowance = Allowance::parse(text, &names).map_err(anyhow::Error::msg)?;
            check.criteria.allowances.push(allowance);
        }
        let inspect = move |batch| match caller.ask(Question::Inspect(batch))? {
            Reply::Flags(flags) => Some(flags),
            _ => None,
        };
        check.reader = Some(BatchReader::new(detectors.clone(), Box::new(inspect))?);
        Ok(())
    }
}

impl Host for PythonHost {
    fn complete(&self, request: &mut dyn Any) -> Result<()> {
        let caller = self.caller.clone();
        if let Some(render) = request.downcast_mut::<RenderRequest>() {
            render.keeps_picture = true;
        } else if let Some(check) = request.downcast_mut::<CheckRequest>()
            && !self.additions.detectors.is_empty()
        {
            self.add_detectors(check)?;
        } else if let Some(record) = request.downcast_mut::<RecordRequest>()
            && self.additions.calls_back
        {
            let pass_on = move |batch| caller.tell(Message::Paths(batch)).map(|()| Vec::new());
            record.reader = Some(BatchReader::new(Vec::new(), Box::new(pass_on))?);
        } else if let Some(conform) = request.downcast_mut::<ConformRequest>()
            && let ConformInput::Command(command) = &mut conform.input
            && self.additions.calls_back
        {
            let render = move |scene| match caller.ask(Question::Render(scene)) {
                Some(Reply::Rendered(lack)) => lack.map_or(Ok(()), Err),
                _ => abandon(),
            };
            command.function = Some(RenderFunction(Arc::new(render)));
        }
        Ok(())
    }

    fn result(&self, result: &dyn Any, json: String) {
        let ending = &mut *lock(&self.ending);
        ending.json = Some(json);
        ending.picture = result.downcast_ref::<RenderResult>().and_then(|it| it.picture.clone());
    }

    fn text(&self, text: &[u8]) {
        lock(&self.ending).text.extend_from_slice(text);
    }
}

impl Monitor for PythonHost {
    fn message(&self, level: Level, text: &str) {
        self.caller.tell(Message::Said(level, text.into()));
    }

    fn progress(&self, activity: &'static str) -> ProgressCallback {
        let status = Arc::clone(&self.caller.status);
        Box::new(move |done, total| {
            // This ends the work that is no render, such as measuring many frames.
            if Interrupt::is_pending() {
                abandon();
            }
            *lock(&status.progress) = Some((activity, done, total));
        })
    }

    fn should_stop(&self) -> bool {
        self.caller.should_stop()
    }

    /// Each output starts as a temporary file, so a job that was given up writes none.
    fn temporary_file(&self, _: &Path) -> Box<dyn Any + Send> {
        if Interrupt::is_pending() { abandon() } else { Box::new(()) }
    }

    fn command_line(&self) -> String {
        self.command_line.clone()
    }
}
