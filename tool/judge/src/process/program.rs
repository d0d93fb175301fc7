//! A program to run: a built executable, or a command line as the user typed it.

use super::{interrupt, sys, Scratch};
use anyhow::{ensure, Context, Result};
use std::ffi::OsString;
use std::fs;
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Program {
    form: Form,
    folder: Option<PathBuf>,
    variables: Vec<(&'static str, OsString)>,
    /// Holds the executable, if that is a private copy, for as long as it may be run.
    _copy: Option<Arc<Scratch>>,
}

#[derive(Clone, Debug)]
enum Form {
    Words(Vec<OsString>),
    Shell(String),
}

impl Program {
    pub fn executable(path: impl Into<OsString>) -> Self {
        Self::of_words(vec![path.into()])
    }

    /// A program and its first arguments.
    pub fn of_words(words: Vec<OsString>) -> Self {
        Program { form: Form::Words(words), folder: None, variables: Vec::new(), _copy: None }
    }

    /// Those, unless a shell must read the command.
    pub fn words(&self) -> Option<&[OsString]> {
        match &self.form {
            Form::Words(words) => Some(words),
            Form::Shell(_) => None,
        }
    }

    /// Keeps the folder that its files are in for as long as it may be run.
    pub fn holding(self, scratch: Scratch) -> Self {
        Program { _copy: Some(Arc::new(scratch)), ..self }
    }

    /// A private copy of `executable`, made in `folder`, that no later build can
    /// replace.
    pub fn copy_of(executable: &Path, folder: &Path) -> Result<Self> {
        let scratch = Scratch::inside(folder)?;
        let copy = scratch.join(executable.file_name().context("a program has a name")?);
        let made = interrupt::with_no_child_starting(|| fs::copy(executable, &copy));
        made.with_context(|| format!("cannot copy {}", executable.display()))?;
        Ok(Self::executable(copy).holding(scratch))
    }

    /// A plain command runs directly, so that no shell is measured with it and a missing program
    /// is told apart from a failing one. One with pipes, variables and the like goes to the shell.
    pub fn parse(line: &str) -> Result<Self> {
        ensure!(!line.trim().is_empty(), "the command is empty");
        if Path::new(line).is_file() && line.contains(std::path::is_separator) {
            return Ok(Self::executable(std::path::absolute(line)?));
        }
        let form = if sys::needs_shell(line) {
            Form::Shell(line.into())
        } else {
            let words =
                sys::split(line).with_context(|| format!("`{line}` has an unclosed quote"))?;
            Form::Words(words.into_iter().map(OsString::from).collect())
        };
        Ok(Program { form, folder: None, variables: Vec::new(), _copy: None })
    }

    /// Adds a word to every run. For a shell's command, it must need no quoting.
    pub fn with_word(mut self, word: &str) -> Self {
        match &mut self.form {
            Form::Words(words) => words.push(word.into()),
            Form::Shell(line) => *line += &format!(" {word}"),
        }
        self
    }

    /// Sets an environment variable for every run.
    pub fn with_variable(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.variables.push((name, value.into()));
        self
    }

    /// Runs it in `folder`, not the current one.
    pub fn inside(self, folder: &Path) -> Self {
        Program { folder: Some(folder.into()), ..self }
    }

    /// Runs it in `folder`, and still finds the files that its words name from where it ran before.
    /// Only its `output` file, and those that `folder` has, are meant to be there.
    pub fn moved_to(&self, folder: &Path, output: &Option<String>) -> Self {
        let base = self.folder.clone().unwrap_or_default();
        let anchored = |word: &str| {
            let path = std::path::absolute(base.join(word)).ok()?;
            let is_there = output.as_deref() == Some(word) || folder.join(word).exists();
            (word.contains(['.', '/', '\\']) && path.exists() && !is_there).then_some(path)
        };
        let form = match &self.form {
            Form::Words(words) => Form::Words(
                words
                    .iter()
                    .map(|word| {
                        word.to_str().and_then(anchored).map_or(word.clone(), OsString::from)
                    })
                    .collect(),
            ),
            Form::Shell(line) => {
                let word = |word: &str| {
                    anchored(word).map_or(word.into(), |path| sys::quote(&path.to_string_lossy()))
                };
                Form::Shell(line.split(' ').map(word).collect::<Vec<_>>().join(" "))
            }
        };
        Program { form, ..self.clone() }.inside(folder)
    }

    /// A hash of its words, in which a word that names a file stands for that file's contents.
    pub fn contents_hash(&self) -> u64 {
        let hash = |word: &OsString| {
            fs::read(word).map_or(crate::fingerprint(word), |bytes| crate::digest(&bytes))
        };
        match &self.form {
            Form::Words(words) => crate::fingerprint(words.iter().map(hash).collect::<Vec<_>>()),
            Form::Shell(line) => crate::fingerprint(line),
        }
    }

    /// The command, to which arguments can be added. They never pass through a shell as code.
    pub fn command(&self, args: &[&std::ffi::OsStr]) -> Command {
        let mut command = match &self.form {
            Form::Words(words) => {
                let mut command = Command::new(&words[0]);
                command.args(&words[1..]).args(args);
                command
            }
            Form::Shell(line) => sys::shell(line, args),
        };
        command.envs(self.variables.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}

/// Whether the system would start this file.
pub fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    return path.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0);
    #[cfg(not(unix))]
    return path.extension().is_some_and(|end| {
        ["exe", "bat", "cmd", "com"].iter().any(|known| end.eq_ignore_ascii_case(known))
    });
}

/// Makes a copy that the system will start if it starts the original.
pub fn copy_with_mode(source: &Path, path: &Path) -> Result<()> {
    let write = if is_executable(source) { write_executable } else { crate::files::create };
    write(path, &crate::files::read(source)?)
}

/// Makes a file that the system will start.
pub fn write_executable(path: &Path, contents: &[u8]) -> Result<()> {
    interrupt::with_no_child_starting(|| crate::files::create(path, contents))?;
    #[cfg(unix)]
    fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
    Ok(())
}
