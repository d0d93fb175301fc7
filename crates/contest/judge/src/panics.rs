//! Where in a solution's own source it panics, as on an overflow.

use crate::builder::{Builder, Messages, Mode};
use crate::cases::Case;
use crate::process::Program;
use crate::referee::{Referee, Verdict};
use crate::workspace::Problem;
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
        Ok(Checked { program, root: problem.home.root.clone(), folder: problem.folder().into() })
    }

    /// Runs the case with time and memory to spare, since checks and a backtrace take some.
    pub fn panic_on(&self, case: &Case, referee: &Referee) -> Result<Option<Panic>> {
        let mut referee = referee.for_limits_alone();
        referee.limits.time *= 2;
        referee.limits.memory_kb += 1 << 16;
        let ruling =
            referee.judge(&self.program.clone().with_variable("RUST_BACKTRACE", "1"), case)?;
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
