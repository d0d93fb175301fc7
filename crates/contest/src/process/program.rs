//! A program to run: a built executable, or a command line as the user typed it.

use super::sys;
use anyhow::{ensure, Context, Result};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone, Debug)]
pub struct Program {
    form: Form,
    folder: Option<PathBuf>,
}

#[derive(Clone, Debug)]
enum Form {
    Words(Vec<OsString>),
    Shell(String),
}

impl Program {
    pub fn executable(path: impl Into<OsString>) -> Self {
        Program { form: Form::Words(vec![path.into()]), folder: None }
    }

    /// A plain command runs directly, so that no shell is measured with it and a missing program
    /// is told apart from a failing one. One with pipes, variables and the like goes to the shell.
    pub fn parse(line: &str) -> Result<Self> {
        ensure!(!line.trim().is_empty(), "the command is empty");
        if Path::new(line).is_file() && line.contains(std::path::is_separator) {
            return Ok(Self::executable(std::path::absolute(line)?));
        }
        let form = if sys::SHELL_ONLY || needs_shell(line) {
            Form::Shell(line.into())
        } else {
            let words =
                shlex::split(line).with_context(|| format!("`{line}` has an unclosed quote"))?;
            Form::Words(words.into_iter().map(OsString::from).collect())
        };
        Ok(Program { form, folder: None })
    }

    /// Adds a plain word, which needs no quoting, to every run.
    pub fn with_word(mut self, word: &str) -> Self {
        match &mut self.form {
            Form::Words(words) => words.push(word.into()),
            Form::Shell(line) => *line += &format!(" {word}"),
        }
        self
    }

    /// Runs it in `folder`, not the current one.
    pub fn inside(self, folder: &Path) -> Self {
        Program { folder: Some(folder.into()), ..self }
    }

    /// The command, to which arguments can be added. They never pass through a shell as code.
    pub fn command(&self, args: &[&std::ffi::OsStr]) -> Command {
        let mut command = match &self.form {
            Form::Words(words) => {
                let mut command = Command::new(&words[0]);
                command.args(&words[1..]);
                command
            }
            Form::Shell(line) => sys::shell(line, !args.is_empty()),
        };
        command.args(args);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}

fn needs_shell(line: &str) -> bool {
    let mut quote = None;
    let special = line.chars().any(|c| {
        match (quote, c) {
            (None, '\'' | '"') => quote = Some(c),
            (Some(open), _) if open == c => quote = None,
            (Some('"'), _) => return "$`".contains(c),
            (None, _) => return "|&;<>()$`*?~#\n".contains(c),
            _ => {}
        }
        false
    });
    let first = line.split_whitespace().next().unwrap_or_default();
    special || first.contains('=') || ["exit", "exec", "read", "kill", ":"].contains(&first)
}
