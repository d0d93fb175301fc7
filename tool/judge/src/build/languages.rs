//! A source file as a program: compiled once, or interpreted.
//!
//! A language's commands are split into words before any path is put in, and no shell sees them.

use super::compiler::Work;
use super::{stack, Author};
use crate::problem::keys::Keys;
use crate::problem::{cases, Problem};
use crate::process::{self, Program, Scratch};
use crate::{files, reads, text};
use anyhow::{bail, ensure, Context, Result};
use std::path::{Path, PathBuf};
use std::process::Stdio;

pub use super::compiler::testlib_folder;

const C_FLAGS: &str = "-O2 -DONLINE_JUDGE -I{include} -MD -MF {deps} -o {out} {source}";
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const PYTHON_ENDINGS: [&str; 2] = ["py", "py3"];

struct Language {
    compile: Vec<String>,
    run: String,
}

impl Language {
    fn built_in(ending: &str, stack_kb: u64) -> Option<Self> {
        let stack = match ending {
            "rs" => stack::rustc_flag(stack_kb),
            _ => stack::gcc_flag(stack_kb),
        };
        let stack = stack.unwrap_or_default();
        let compiled = |line: &str, standards: &[&str]| Language {
            compile: standards
                .iter()
                .map(|standard| format!("{} {stack}", line.replace("STANDARD", standard)))
                .collect(),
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
            _ if PYTHON_ENDINGS.contains(&ending) => Language {
                compile: Vec::new(),
                run: format!("{PYTHON} -B {{source}}"),
            },
            _ => return None,
        })
    }

    /// The workspace's `languages.ENDING`, or else the one built in.
    fn of(source: &Path, problem: &Problem) -> Result<Option<Self>> {
        let ending = source.extension().unwrap_or_default().to_string_lossy();
        let Some(table) = problem.languages.get(&*ending) else {
            return Ok(Self::built_in(&ending, problem.rules.checking.limits.memory_kb));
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
    name.rsplit_once('.').is_some_and(|(_, ending)| Language::built_in(ending, 0).is_some())
}

/// Whether a script so named may run code of the user's that no compiler lists.
pub fn may_import_from_outside(name: &str) -> bool {
    let is_python =
        name.rsplit_once('.').is_some_and(|(_, ending)| PYTHON_ENDINGS.contains(&ending));
    is_python && std::env::var_os("PYTHONPATH").is_some()
}

/// The program that a source file or a folder of them makes. A file that is a program runs as it is.
pub fn program(path: &Path, problem: &Problem, author: Author) -> Result<Program> {
    let path = &files::native(&std::path::absolute(path)?);
    let sources = match path.is_dir() {
        true if ["build", "run"].iter().any(|script| path.join(script).is_file()) => {
            return scripted(path)
        }
        true => sources_in(path, problem)?,
        false if process::is_executable(path) && files::read_start(path, 2)? == b"#!" => {
            return Ok(Program::executable(path))
        }
        false => vec![path.clone()],
    };
    let Some(language) = Language::of(&sources[0], problem)? else {
        let ending = path.extension().unwrap_or_default().to_string_lossy();
        ensure!(
            process::is_executable(path) || ending.is_empty(),
            "{} is not a program, and the tool does not know the language of .{ending} files. Make it executable, or give `compile` and `run` \
             under [workspace.metadata.contest.languages.{ending}]",
            files::show(path)
        );
        return Ok(Program::executable(path));
    };
    sources.iter().for_each(|source| reads::note(source));
    let work = Work { sources, scratch: Scratch::new()? };
    if !language.compile.is_empty() {
        work.compile(&language.compile, problem.cache.as_deref(), author)?;
    } else {
        // A script may import any of its like that lie beside it.
        let beside = work.sources[0].with_file_name("").read_dir().into_iter().flatten().flatten();
        let alike = beside.filter(|other| other.path().extension() == work.sources[0].extension());
        alike.for_each(|other| reads::note(&other.path()));
    }
    let words = work.words(&language.run)?;
    Ok(Program::of_words(words).holding(work.scratch))
}

/// What a folder's compiler takes: all its files of one language, or the one that uses the others.
fn sources_in(folder: &Path, problem: &Problem) -> Result<Vec<PathBuf>> {
    let (mut compiled, mut modules) = (Vec::new(), Vec::new());
    for file in cases::files_below(folder, 1) {
        let (name, path) = file?;
        match Language::of(&path, problem)? {
            _ if ["__main__.py", "main.py", "main.rs"].contains(&&*name) => return Ok(vec![path]),
            Some(language) if language.compile.is_empty() || name.ends_with(".rs") => {
                modules.push(path)
            }
            Some(_) => compiled.push(path),
            None => {}
        }
    }
    // g++ compiles C too, and the first file decides.
    compiled.sort_by_key(|source| source.extension().is_some_and(|ending| ending == "c"));
    if !compiled.is_empty() {
        return Ok(compiled);
    }
    let texts: Vec<_> =
        modules.iter().map(|path| files::read_text(path).unwrap_or_default()).collect();
    let is_used = |at: usize| {
        let stem = modules[at].file_stem().unwrap_or_default().to_string_lossy();
        let others = texts
            .iter()
            .enumerate()
            .filter(|other| other.0 != at)
            .flat_map(|other| other.1.lines());
        others
            .map(|line| {
                line.split(|c: char| !c.is_alphanumeric() && c != '_')
                    .filter(|word| !word.is_empty())
                    .collect::<Vec<_>>()
            })
            .any(|words| {
                words.contains(&&*stem)
                    && words
                        .iter()
                        .take(2)
                        .any(|word| ["import", "from", "mod", "source", "require"].contains(word))
            })
    };
    let mut entries: Vec<_> = (0..modules.len())
        .filter(|&at| !is_used(at) && !modules[at].ends_with("__init__.py"))
        .collect();
    if entries.len() > 1 {
        entries.retain(|&at| {
            ["__main__", "fn main", "#!/"].iter().any(|mark| texts[at].contains(mark))
        });
    }
    match (&entries[..], files::show(folder)) {
        (&[only], _) => Ok(vec![modules.swap_remove(only)]),
        (_, folder) if modules.is_empty() => {
            bail!("{folder} has no source file in a known language")
        }
        (_, folder) => {
            bail!("cannot tell which file of {folder} starts the program; add a `run` script there")
        }
    }
}

/// Kattis's form: a `build` script, if there is one, and then `run`, in a copy of the folder.
fn scripted(folder: &Path) -> Result<Program> {
    let scratch = Scratch::new()?;
    for file in cases::files_below(folder, usize::MAX) {
        let (name, path) = file?;
        process::write_executable(&scratch.join(name), &files::read(&path)?)?;
    }
    if scratch.join("build").is_file() {
        let name = files::show(&folder.join("build"));
        let built = script(&scratch.join("build"))?
            .inside(&scratch)
            .command(&[])
            .stdin(Stdio::null())
            .output();
        let built = built.with_context(|| format!("cannot run {name}"))?;
        ensure!(built.status.success(), "{name} failed:\n{}", text::excerpt(&built.stderr, 20));
    }
    Ok(script(&scratch.join("run"))?.holding(scratch))
}

/// A script under the interpreter that its `#!` names, or else `sh`. `build` may have made a program.
fn script(path: &Path) -> Result<Program> {
    let start = files::read_start(path, 256)?;
    let line =
        String::from_utf8_lossy(start.split(|&byte| byte == b'\n').next().unwrap_or_default());
    let mut words: Vec<_> = match line.strip_prefix("#!") {
        Some(line) => line.split_whitespace().collect(),
        None if start.contains(&0) => Vec::new(),
        None => vec!["sh"],
    };
    // The author's system may keep the interpreter elsewhere than this one does.
    if let Some(first) = words.first_mut().filter(|first| !Path::new(first).exists()) {
        *first = first.rsplit('/').next().unwrap_or(first);
    }
    words.retain(|&word| word != "env");
    let words = words.into_iter().map(|word| if word == "python3" { PYTHON } else { word }.into());
    Ok(Program::of_words(words.chain([path.into()]).collect()))
}
