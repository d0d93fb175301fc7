//! What the string of a flag or a setting means as a program.

use super::metadata::Target;
use super::workspace::Binary;
use crate::process::Program;
use crate::{files, reads};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// A program that is yet to be built.
#[derive(Clone, Debug)]
pub struct Helper {
    pub form: Form,
    /// Where it runs, if not in the current folder.
    pub folder: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub enum Form {
    /// An example or a binary of the problem's package.
    Target(Target),
    /// A source file, a folder of them or a program's file, with its first arguments.
    Path(PathBuf, Vec<String>),
    /// Anything else: a program of the system's, or a line for the shell.
    Command(Program),
}

impl Helper {
    pub fn of_target(target: &Target) -> Self {
        Helper { form: Form::Target(target.clone()), folder: None }
    }

    pub fn of_path(path: PathBuf, args: Vec<String>) -> Self {
        Helper { form: Form::Path(path, args), folder: None }
    }

    /// A flag's value. Its paths start from the current folder, unless only the problem has the file.
    pub(super) fn flagged(line: &str, binary: Option<&Binary>) -> Result<Self> {
        let is_own = |binary: &&Binary| {
            binary.program(line).is_some()
                || binary.folder().join(line).is_file() && !Path::new(line).exists()
        };
        match binary.filter(is_own) {
            Some(binary) => Self::listed(line, binary),
            None => Ok(Helper { form: parse(line, Path::new(""))?, folder: None }),
        }
    }

    /// A setting's value, whose paths start from the problem's folder.
    pub(super) fn listed(line: &str, binary: &Binary) -> Result<Self> {
        let (folder, whole) = (binary.folder(), binary.folder().join(line));
        let form = match binary.program(line) {
            Some(target) => Form::Target(target.clone()),
            None if whole.is_file() => Form::Path(whole, Vec::new()),
            None => parse(line, folder)?,
        };
        Ok(Helper { form, folder: Some(folder.into()) })
    }

    /// A setting's value, if it names a program in the `package` below `folder`. That is a path and
    /// words, and never code for the shell.
    pub(super) fn packaged(line: &str, folder: &Path, package: &str) -> Option<Self> {
        let words = shlex::split(line)?;
        let (path, args) = words.split_first()?;
        Path::new(path).starts_with(package).then(|| Self::of_path(folder.join(path), args.into()))
    }

    /// Makes a generator ready for a seed after its last word. testlib's `opt` would take the seed
    /// for the value of a last flag, and reads `-flag=true` as it does the flag alone.
    pub(super) fn before_seed(mut self) -> Self {
        if let (Form::Path(path, args), None) = (&mut self.form, &self.folder) {
            let is_flag = |word: &&mut String| {
                let name = word.strip_prefix("--").or(word.strip_prefix('-')).unwrap_or_default();
                // `-n10` has its value already.
                name.starts_with(char::is_alphabetic)
                    && !name.contains('=')
                    && !name.chars().nth(1).is_some_and(|second| second.is_ascii_digit())
            };
            let uses_opt = || {
                let source = files::read_text(path).unwrap_or_default();
                source.contains("testlib") && (source.contains("opt<") || source.contains("opt("))
            };
            if let Some(flag) = args.last_mut().filter(is_flag).filter(|_| uses_opt()) {
                *flag += "=true";
            }
        }
        self
    }
}

/// Paths in `line` start from `folder`.
fn parse(line: &str, folder: &Path) -> Result<Form> {
    // A bare `cat` or `test` is the system's, whatever is in the folder.
    let file = |word: &Path| {
        let is_path = word.extension().is_some() || word.components().count() > 1;
        Some(folder.join(word)).filter(|path| is_path && path.exists())
    };
    if let Some(path) = file(Path::new(line)) {
        return Ok(Form::Path(path, Vec::new()));
    }
    // Any word may name a file that the command reads.
    let words = shlex::split(line).unwrap_or_default();
    let is_written = |at: usize| at > 0 && [">", ">>", "2>", "-o"].contains(&&*words[at - 1]);
    let named = (0..words.len()).filter(|&at| !is_written(at)).map(|at| folder.join(&words[at]));
    named.filter(|path| path.is_file()).for_each(|path| reads::note(&path));

    let command = Program::parse(line)?;
    let path = command.words().and_then(<[_]>::split_first).and_then(|(first, args)| {
        let args = args.iter().map(|arg| arg.to_string_lossy().into_owned()).collect();
        Some(Form::Path(file(first.as_ref())?, args))
    });
    Ok(path.unwrap_or(Form::Command(command)))
}
