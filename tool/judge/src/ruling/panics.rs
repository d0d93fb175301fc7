//! Where in a solution's own source it panics, as on an overflow.

use super::{Referee, Ruling, Verdict};
use crate::build::{Builder, Messages, Mode};
use crate::problem::cases::Case;
use crate::problem::Problem;
use crate::process::{Limits, Program};
use crate::{files, text};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// A solution built with overflow checks.
#[derive(Clone)]
pub struct Checked {
    pub program: Program,
    /// The workspace's root, from which the compiler names files, and the package's folder.
    root: PathBuf,
    folder: PathBuf,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Panic {
    pub file: PathBuf,
    pub line: usize,
    /// Its first line, safe to print.
    pub message: String,
}

impl Panic {
    pub fn is_overflow(&self) -> bool {
        self.message.starts_with("attempt to") && self.message.ends_with("with overflow")
    }

    /// `src/main.rs:7`, from `folder` if the file lies in it.
    pub fn place(&self, folder: &Path) -> String {
        let file = self.file.strip_prefix(folder).unwrap_or(&self.file);
        format!(
            "{}:{}",
            text::visible(files::native(file).as_os_str().as_encoded_bytes()),
            self.line
        )
    }

    /// With no answer to show that wrapping around was meant, a pass that overflows is a failure.
    pub fn overrule(&self, ruling: &mut Ruling) {
        if ruling.verdict == Verdict::Unchecked {
            (ruling.verdict, ruling.stderr) = (Verdict::RuntimeError, Vec::new());
            ruling.detail = "it fails with overflow checks on, and no answer shows that it is right without them".into();
        }
    }

    /// Its place from the current folder, and its message.
    pub fn describe(&self) -> String {
        let what = if self.is_overflow() { "an overflow" } else { "a panic" };
        format!(
            "{what} at {}: {}",
            self.place(&std::env::current_dir().unwrap_or_default()),
            self.message
        )
    }
}

impl Checked {
    /// A second build of a solution whose warnings have been shown.
    pub fn build(problem: &Problem) -> Result<Self> {
        let program =
            Builder { mode: Mode::Checked, messages: Messages::Kept }.solution(problem)?;
        let binary = problem.binary()?;
        Ok(Checked { program, root: binary.home.root.clone(), folder: binary.folder().into() })
    }

    /// Runs the case with time and memory to spare, since checks and a backtrace take some.
    pub fn panic_on(&self, case: &Case, referee: &Referee) -> Result<Option<Panic>> {
        let referee = referee.allowing(|limits| Limits {
            time: limits.time * 2,
            memory_kb: limits.memory_kb + (1 << 16),
            ..limits
        });
        let program = self.program.clone().with_variable("RUST_BACKTRACE", "1");
        let ruling = referee.judge(&program, &case.for_limits_alone())?;
        let stderr = String::from_utf8_lossy(&ruling.stderr);
        Ok(self.read(&stderr).filter(|_| ruling.verdict != Verdict::Accepted))
    }

    /// A `sum` or a `pow` panics inside the standard library, so the backtrace is searched too.
    fn read(&self, stderr: &str) -> Option<Panic> {
        let (_, report) = stderr.split_once(" panicked at ")?;
        let mut lines = report.lines();
        let (first, message) = (lines.next()?.trim_end_matches(':'), lines.next()?);
        let frames = lines.filter_map(|line| line.trim_start().strip_prefix("at "));
        let place = |(text, base): (&str, &Path)| {
            let mut parts = text.rsplitn(3, ':').skip(1);
            let line = parts.next()?.parse().ok()?;
            Some((std::path::absolute(base.join(parts.next()?)).ok()?, line))
        };
        let places =
            [(first, &*self.root)].into_iter().chain(frames.map(|frame| (frame, Path::new("."))));
        let places: Vec<(PathBuf, usize)> = places.filter_map(place).collect();
        let own = places.iter().find(|(file, _)| file.starts_with(&self.folder) && file.is_file());
        let (file, line) = own.or(places.first())?.clone();
        Some(Panic { file, line, message: text::window(message.as_bytes(), 0, 200) })
    }
}
