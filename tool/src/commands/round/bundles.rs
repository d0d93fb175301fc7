//! The round's bundles, which are proved in the background so that a key has only to send one.

use crate::commands::bundle::ahead::{self, Ready};
use crate::commands::bundle::{self, Written};
use crate::flags::Features;
use crate::terminal::{self, GREEN};
use anyhow::Result;
use contest_judge::problem::workspace::{Binary, Workspace};
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

#[derive(Default)]
pub struct Bundles {
    ready: HashMap<String, Ready>,
    job: Option<Job>,
}

struct Job {
    name: String,
    is_unwanted: Arc<AtomicBool>,
    thread: JoinHandle<Option<Ready>>,
}

impl Bundles {
    pub fn start(&mut self, name: String) {
        self.stop();
        let is_first = self.ready.is_empty();
        let is_unwanted = Arc::new(AtomicBool::new(false));
        let (own_name, flag) = (name.clone(), Arc::clone(&is_unwanted));
        let thread = thread::spawn(move || prove(&own_name, is_first, &flag));
        self.job = Some(Job { name, is_unwanted, thread });
    }

    pub fn stop(&mut self) {
        self.job.iter().for_each(|job| job.is_unwanted.store(true, Relaxed));
        self.finish();
    }

    pub fn wait_for(&mut self, solution: &Binary) {
        if self.job.as_ref().is_some_and(|job| job.name == solution.name) {
            self.finish();
        }
    }

    fn finish(&mut self) {
        if let Some(Job { name, thread, .. }) = self.job.take() {
            self.ready.extend(thread.join().ok().flatten().map(|ready| (name, ready)));
        }
    }

    /// As `contest bundle` does, but with no work if the bundle is ready.
    pub fn write(&self, workspace: &Workspace, solution: &Binary, force: bool) -> Result<Written> {
        let args = bundle::Args::usual(&Features::default(), force, true);
        match self.ready.get(&solution.name).filter(|ready| ready.holds()) {
            Some(ready) => ready.write(solution, &args),
            None => bundle::write(workspace, solution, &args),
        }
    }
}

/// It shows what `bundle` says, so that a doubt is seen before the user submits. The last
/// line is long and much the same each time, so only the round's first bundle shows it.
fn prove(name: &str, is_first: bool, is_unwanted: &AtomicBool) -> Option<Ready> {
    match ahead::prove(name, &Features::default(), || is_unwanted.load(Relaxed)) {
        Ok(Ok(ready)) => {
            let lines = ready.said.lines();
            lines
                .clone()
                .take(lines.count().saturating_sub(usize::from(!is_first)))
                .for_each(terminal::tell);
            terminal::tell(format_args!("{GREEN}the bundle of {name} is ready{GREEN:#}"));
            return Some(ready);
        }
        _ if is_unwanted.load(Relaxed) => {}
        Ok(Err(said)) => {
            terminal::tell(said);
            terminal::warn(format_args!("{name} cannot be bundled as it is"));
        }
        Err(error) => terminal::warn(format_args!("{error:#}")),
    }
    None
}
