//! A source file as a program: compiled once, or interpreted.
//!
//! A language's commands are split into words before any path is put in, and no shell sees them.

use crate::cache::Cache;
use crate::cargo::Author;
use crate::keys::Keys;
use crate::process::{self, Program, Scratch};
use crate::workspace::Home;
use crate::{cases, files, text, Fault};
use anyhow::{bail, ensure, Context, Result};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;
use std::{env, fs};

const C_FLAGS: &str = "-O2 -DONLINE_JUDGE -I{include} -MMD -MF {deps} -o {out} {source}";

struct Language {
    /// Tried in turn, since old code may need an old standard.
    compile: Vec<String>,
    run: String,
}

impl Language {
    fn built_in(ending: &str) -> Option<Self> {
        let compiled = |line: &str, standards: &[&str]| Language {
            compile: standards.iter().map(|standard| line.replace("STANDARD", standard)).collect(),
            run: "{out}".into(),
        };
        Some(match ending {
            "c" => compiled(&format!("gcc -std=STANDARD {C_FLAGS} -lm"), &["gnu11"]),
            "cpp" | "cc" | "cxx" | "c++" | "C" => {
                compiled(&format!("g++ -std=STANDARD {C_FLAGS}"), &["gnu++2b", "gnu++17", "gnu++11"])
            }
            "rs" => compiled(
                "rustc -O --edition STANDARD --crate-name main --emit link={out} --emit dep-info={deps} {source}",
                &["2021", "2024", "2018"],
            ),
            "py" | "py3" => Language {
                compile: Vec::new(),
                run: format!("{} -B {{source}}", if cfg!(windows) { "python" } else { "python3" }),
            },
            _ => return None,
        })
    }

    /// The workspace's `languages.ENDING`, or else the one built in.
    fn of(source: &Path, home: Option<&Home>) -> Result<Option<Self>> {
        let ending = source.extension().unwrap_or_default().to_string_lossy();
        let Some(table) = home.and_then(|home| home.settings["languages"].get(&*ending)) else {
            return Ok(Self::built_in(&ending));
        };
        let read = || {
            let mut keys = Keys::of(table)?;
            let compile = Vec::from_iter(keys.take("compile")?);
            let run = keys.take("run")?.unwrap_or("{out}".into());
            keys.finish().map(|()| Some(Language { compile, run }))
        };
        read().with_context(|| format!("bad [workspace.metadata.contest.languages.{ending}]"))
    }
}

/// Whether a file so named is in a language that is built in.
pub fn is_built_in(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| Language::built_in(ending).is_some())
}

/// The folder of the nearest `testlib.h`, in the places where problem archives keep it.
pub fn testlib_folder(near: &Path) -> Option<PathBuf> {
    let around = near.ancestors().take(7);
    let mut folders = around
        .flat_map(|up| ["", "files", "common", "third_party/testlib"].map(|below| up.join(below)));
    folders.find(|folder| folder.join("testlib.h").is_file())
}

/// The program that a source file or a folder of them makes. A file that is a program runs as it is.
pub fn program(path: &Path, home: Option<&Home>, author: Author) -> Result<Program> {
    let path = &std::path::absolute(path)?;
    let sources = match path.is_dir() {
        true if ["build", "run"].iter().any(|script| path.join(script).is_file()) => {
            return scripted(path)
        }
        true => sources_in(path, home)?,
        false if process::is_executable(path) && files::read_start(path, 2)? == b"#!" => {
            return Ok(Program::executable(path))
        }
        false => vec![path.clone()],
    };
    let Some(language) = Language::of(&sources[0], home)? else {
        let ending = path.extension().unwrap_or_default().to_string_lossy();
        ensure!(
            process::is_executable(path) || ending.is_empty(),
            "{} is no program, and .{ending} is no language that is built in. Make it executable, or give `compile` and `run` \
             under [workspace.metadata.contest.languages.{ending}]",
            files::show(path)
        );
        return Ok(Program::executable(path));
    };
    let cache = Cache::of(home)?;
    let work = Work { sources, scratch: Scratch::new()? };
    if !language.compile.is_empty() {
        work.compile(&language, &cache, author)?;
    }
    let words = work.words(&language.run)?;
    Ok(Program::of_words(words).holding(work.scratch))
}

/// All the C and C++ files of a folder, or its one entry point.
fn sources_in(folder: &Path, home: Option<&Home>) -> Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for file in cases::files_below(folder, 1) {
        let (name, path) = file?;
        if ["__main__.py", "main.py", "main.rs"].contains(&&*name) {
            return Ok(vec![path]);
        }
        sources.extend(Language::of(&path, home)?.map(|_| path));
    }
    ensure!(!sources.is_empty(), "{} has no source file in a known language", files::show(folder));
    // g++ compiles C too, and the first file decides.
    sources.sort_by_key(|source| source.extension().is_some_and(|ending| ending == "c"));
    Ok(sources)
}

/// Kattis's form: a `build` script, if there is one, and then `run`, in a copy of the folder.
fn scripted(folder: &Path) -> Result<Program> {
    let scratch = Scratch::new()?;
    for file in cases::files_below(folder, usize::MAX) {
        let (name, path) = file?;
        process::write_executable(&scratch.join(name), &files::read(&path)?)?;
    }
    if scratch.join("build").exists() {
        let built =
            Command::new("sh").arg("build").current_dir(&*scratch).stdin(Stdio::null()).output();
        let built = built.context("cannot run sh")?;
        ensure!(
            built.status.success(),
            "{} failed:\n{}",
            files::show(&folder.join("build")),
            text::excerpt(&built.stderr, 20)
        );
    }
    Ok(Program::executable(scratch.join("run")).holding(scratch))
}

struct Work {
    sources: Vec<PathBuf>,
    scratch: Scratch,
}

impl Work {
    fn out(&self) -> PathBuf {
        self.scratch.join(format!("program{}", env::consts::EXE_SUFFIX))
    }

    fn include(&self) -> PathBuf {
        let folder = self.sources[0].parent().expect("a file is in a folder");
        testlib_folder(folder).unwrap_or(folder.into())
    }

    /// Fails with the cure if the command's program is not installed.
    fn words(&self, line: &str) -> Result<Vec<OsString>> {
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
            .with_context(|| format!("`{line}` is no command"))?;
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

    /// A program is kept for as long as every file that the compiler says it read stays the same.
    fn compile(&self, language: &Language, cache: &Cache, author: Author) -> Result<()> {
        let key =
            (&language.compile, &self.sources, self.include(), env::var_os("CPLUS_INCLUDE_PATH"));
        let kept = |read: &[PathBuf]| {
            let contents: Vec<_> = read.iter().map(|file| fs::read(file).ok()).collect();
            cache.path((&key, contents))
        };
        let listed = cache.path(&key);
        if let Ok(program) =
            fs::read_to_string(&listed).and_then(|list| fs::read(kept(&prerequisites(&list))))
        {
            return process::write_executable(&self.out(), &program);
        }

        let started = SystemTime::now();
        self.run_compiler(language, author)?;
        let list = fs::read_to_string(self.scratch.join("deps")).unwrap_or_default();
        let (read, is_older) = (prerequisites(&list), |file: &PathBuf| {
            file.metadata().and_then(|m| m.modified()).is_ok_and(|at| at < started)
        });
        let path = kept(&read);
        // With several sources, the compiler lists only what the last one read.
        if self.sources.len() == 1 && !read.is_empty() && read.iter().all(is_older) {
            files::replace(&path, &files::read(&self.out())?)?;
            files::replace(&listed, list.as_bytes())?;
        }
        Ok(())
    }

    fn run_compiler(&self, language: &Language, author: Author) -> Result<()> {
        let mut first = None;
        for line in &language.compile {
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
        match author {
            Author::Solution => Err(Fault(format!("{source} does not compile\n{said}")).into()),
            Author::Helper => bail!("{source} does not compile\n{said}"),
        }
    }
}

/// The files that the first rule of a Makefile depends on.
fn prerequisites(makefile: &str) -> Vec<PathBuf> {
    let joined = makefile.replace("\r\n", "\n").replace("\\\n", " ").replace("\\ ", "\0");
    let rule = joined.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default();
    rule.1.split_whitespace().map(|path| path.replace('\0', " ").into()).collect()
}
