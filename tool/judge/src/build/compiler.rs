//! Running a language's compiler, and keeping the program until something that it read has changed.

use super::cache::Entry;
use super::dep_files::{prerequisites, Writer};
use super::Author;
use crate::process::{self, Scratch};
use crate::{files, reads, text};
use anyhow::{bail, ensure, Context, Result};
use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

/// The variables that tell a C compiler where to find headers.
const HEADER_PATHS: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

/// The folder of the nearest `testlib.h`, in the places where problem archives keep it.
pub fn testlib_folder(near: &Path) -> Option<PathBuf> {
    let around = near.ancestors().take(7);
    let mut folders = around
        .flat_map(|up| ["", "files", "common", "third_party/testlib"].map(|below| up.join(below)));
    folders.find(|folder| folder.join("testlib.h").is_file())
}

/// The sources of one program, and the folder that it is built in.
pub struct Work {
    pub sources: Vec<PathBuf>,
    pub scratch: Scratch,
}

impl Work {
    fn out(&self) -> PathBuf {
        self.scratch.join(format!("program{}", env::consts::EXE_SUFFIX))
    }

    fn include(&self) -> PathBuf {
        let folder = self.sources[0].parent().expect("a file is in a folder");
        testlib_folder(folder).unwrap_or(folder.into())
    }

    /// The command `line` with its places filled in. Fails if the command's program is not installed.
    pub fn words(&self, line: &str) -> Result<Vec<OsString>> {
        let places = [
            ("{source}", self.sources[0].clone()),
            ("{out}", self.out()),
            ("{dir}", self.scratch.to_path_buf()),
            ("{deps}", self.scratch.join("deps")),
            ("{include}", self.include()),
        ];
        let filled = |word: &String| match places
            .iter()
            .find_map(|(mark, path)| Some((word.split_once(mark)?, path)))
        {
            _ if word == "{source}" => self.sources.iter().map(OsString::from).collect(),
            Some(((before, after), path)) => {
                vec![[before.as_ref(), path.as_os_str(), after.as_ref()].into_iter().collect()]
            }
            None => vec![word.into()],
        };
        let words = shlex::split(line)
            .filter(|words| !words.is_empty())
            .with_context(|| format!("`{line}` is not a command"))?;
        let is_in = |folder: PathBuf| {
            folder.join(format!("{}{}", words[0], env::consts::EXE_SUFFIX)).is_file()
        };
        ensure!(
            words[0].contains(['{', '/', '\\']) || env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(is_in),
            "{} needs `{}`, which is not on the path. Install it, or name another under [workspace.metadata.contest.languages.{}]",
            files::show(&self.sources[0]),
            words[0],
            self.sources[0].extension().unwrap_or_default().to_string_lossy()
        );
        Ok(words.iter().flat_map(filled).collect())
    }

    /// Tries the commands in `lines` in turn, since old code may need an old standard.
    pub fn compile(&self, lines: &[String], cache: Option<&Path>, author: Author) -> Result<()> {
        let words = self.words(&lines[0])?;
        let variables = HEADER_PATHS.iter().chain(&["LIBRARY_PATH"]).map(env::var_os);
        let basis = (lines, self.include(), variables.collect::<Vec<_>>(), version(&words[0]));
        let entry = Entry::open(cache, ("program", &self.sources), basis);
        if let Some(program) = entry.read() {
            return process::write_executable(&self.out(), &program);
        }
        self.run_compiler(lines, author)?;
        let list = fs::read_to_string(self.scratch.join("deps")).unwrap_or_default();
        let is_rust = self.sources[0].extension().is_some_and(|ending| ending == "rs");
        let mut inputs = prerequisites(&list, if is_rust { Writer::Rust } else { Writer::Make });
        inputs.iter().for_each(|input| reads::note(input));
        let is_whole = !inputs.is_empty() && inputs.iter().all(|input| input.exists());
        // With several sources the list covers only the last, and it has no variable's value.
        if self.sources.len() == 1 && is_whole && !list.contains("# env-dep") {
            inputs.extend(self.rival_headers(&inputs));
            let named = words
                .iter()
                .map(PathBuf::from)
                .filter(|path| path.is_file() && !Scratch::holds(path));
            inputs.extend(named.chain(self.sources.clone()));
            entry.write(&inputs, &files::read(&self.out())?);
        }
        Ok(())
    }

    /// The places where a new header would be found before one that was `read`.
    fn rival_headers(&self, read: &[PathBuf]) -> Vec<PathBuf> {
        let mut folders = vec![self.sources[0].with_file_name(""), self.include()];
        HEADER_PATHS
            .iter()
            .flat_map(env::var_os)
            .for_each(|paths| folders.extend(env::split_paths(&paths)));
        let mut rivals = BTreeSet::new();
        for parts in read.iter().map(|header| header.iter().collect::<Vec<_>>()) {
            for start in parts.len().saturating_sub(2).max(1)..parts.len() {
                rivals.extend(
                    folders.iter().map(|folder| folder.join(PathBuf::from_iter(&parts[start..]))),
                );
            }
        }
        rivals.into_iter().collect()
    }

    fn run_compiler(&self, lines: &[String], author: Author) -> Result<()> {
        let mut first = None;
        for line in lines {
            let words = self.words(line)?;
            let output = Command::new(&words[0]).args(&words[1..]).stdin(Stdio::null()).output();
            let output =
                output.with_context(|| format!("cannot run `{}`", words[0].to_string_lossy()))?;
            if output.status.success() {
                return Ok(());
            }
            first.get_or_insert([output.stderr, output.stdout].concat());
        }
        let (source, said) =
            (files::show(&self.sources[0]), text::excerpt(&first.unwrap_or_default(), 30));
        if said.contains("testlib.h")
            && !self.include().join("testlib.h").exists()
            && said.contains("fatal error")
        {
            bail!(
                "{source} needs testlib.h. Get it from github.com/MikeMirzayanov/testlib, and put it beside that file or in a folder above it"
            );
        }
        Err(author.blame(format!("{source} does not compile\n{said}")))
    }
}

/// What a compiler that is built in says of itself. Another command might do anything with the flag.
fn version(compiler: &OsStr) -> Option<Vec<u8>> {
    ["gcc", "g++", "rustc"].iter().find(|&&known| compiler == known)?;
    Some(Command::new(compiler).arg("--version").output().ok()?.stdout)
}
