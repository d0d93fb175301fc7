//! `contest sample`: a new case, pasted or from files.

use super::Status;
use crate::{flags, paste, terminal};
use anyhow::{bail, ensure, Context, Result};
use contest_import::function::{self, Example, Signature};
use contest_import::load;
use contest_judge::problem::cases::{self, Need};
use contest_judge::{files, text};
use std::io::{stdin, IsTerminal};
use std::path::PathBuf;

/// Add a sample by pasting its input and its expected output, if it has one, or from files
#[derive(clap::Args)]
#[command(after_help = "Examples:
  contest sample boj-4179 --name two-fires
  contest sample boj-4179 --input big.txt --output answer.txt
  contest sample boj-4179 --input huge.txt --no-answer
  printf '1 1\\nJ\\n---\\n1\\n' | contest sample boj-4179
  printf 'Input: grid = [[0,2]]\\nOutput: 0\\n' | contest sample lc-994")]
pub struct Args {
    /// The binary that the case is for [default: the one whose folder you are in]
    problem: Option<String>,
    /// What to call it [default: case-1, case-2, …]
    #[arg(long, value_name = "CASE")]
    name: Option<String>,
    /// Take the input from this file, byte for byte
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Take the expected output from this file, byte for byte
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Ask for no expected output: the case is for an interactor, or only has to keep the limits
    #[arg(long, conflicts_with = "output")]
    no_answer: bool,
}

/// An input, and its answer if it has one.
type Pair = (Vec<u8>, Option<Vec<u8>>);

pub fn run(args: &Args) -> Result<Status> {
    let mut binary =
        flags::workspace_of(args.problem.as_slice())?.problem(args.problem.as_deref())?;
    let (settings, folder) = (binary.settings()?, binary.samples.clone());
    let is_function = settings.function.is_some();
    // An interactor needs no answer, though a checker of its results does.
    let is_interactive = settings.interactor.is_some() || settings.interactive == Some(true);
    let need =
        if is_interactive && settings.checker.is_none() { Need::Answer } else { Need::Limits };
    for path in cases::finish_pending(&folder) {
        terminal::note(format_args!(
            "finished {}, which an earlier command left half written",
            files::show(&path)
        ));
    }
    // Checked before anything is pasted, which a refusal would waste.
    args.name.as_deref().map(|name| cases::check_new_name(&folder, name)).transpose()?;
    let mut pairs = given(args, is_function)?;
    ensure!(
        args.name.is_none() || pairs.len() == 1,
        "--name names one example, not {}",
        pairs.len()
    );
    if is_function {
        let decoded = |bytes: &Vec<u8>| String::from_utf8(text::decode(bytes).into());
        let example = |(input, answer): &Pair| {
            Ok(Example::new(decoded(input)?, answer.as_ref().map(decoded).transpose()?))
        };
        let examples = pairs.iter().map(example).collect::<Result<Vec<_>>>()?;
        load::follow(&mut binary, &examples)?.iter().for_each(terminal::warn);
        let signature = Signature::of(&binary.settings()?)?.context("it is no function")?;
        pairs =
            examples.iter().map(|it| function::sample(&signature, it)).collect::<Result<_>>()?;
    }
    super::shared::reserve_folders(&binary.home);
    for (input, answer) in pairs {
        let name = args.name.clone().unwrap_or_else(|| cases::free_name(&folder, "case-"));
        let path = match &answer {
            Some(answer) => cases::add(&folder, &name, &input, answer)?,
            None => cases::add_bare(&folder, &name, need, &input)?,
        };
        terminal::print(files::show(&path));
        if answer.is_none() && !is_interactive {
            terminal::note("it has no expected answer, so it only has to keep the limits; in a pipe, an answer follows a line `---`");
        }
    }
    Ok(Status::Fine)
}

/// Each input with its answer. A function's may come together, as its page or a failed case shows them.
fn given(args: &Args, is_function: bool) -> Result<Vec<Pair>> {
    const FLAGS: &str = "--input or --output";
    let answer = args.output.as_deref().map(files::read).transpose()?;
    let input = match &args.input {
        Some(path) => files::read(path)?,
        None => paste::read(if is_function { "example, or its input" } else { "input" }, FLAGS)?,
    };
    if is_function && answer.is_none() {
        let examples = function::examples(&String::from_utf8_lossy(&text::decode(&input)));
        if !examples.is_empty() {
            return Ok(examples
                .into_iter()
                .map(|Example { input, output }| {
                    (input.into(), output.filter(|_| !args.no_answer).map(Vec::from))
                })
                .collect());
        }
    }
    Ok(vec![match answer {
        Some(_) => (input, answer),
        None if args.no_answer => (input, None),
        None if args.input.is_none() && !stdin().is_terminal() => split(&input)?,
        None => (input, paste::read_if_any("expected output, or nothing if there is none", FLAGS)?),
    }])
}

/// A pipe holds the input, and perhaps a line `---` and the expected output.
fn split(bytes: &[u8]) -> Result<Pair> {
    let lines: Vec<_> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
    match lines.split(|line| line.trim_ascii() == b"---").collect::<Vec<_>>()[..] {
        [_, answer] if answer.concat().trim_ascii().is_empty() => {
            bail!("no expected output follows the line `---`")
        }
        [input, answer] => Ok((input.concat(), Some(answer.concat()))),
        [input] => Ok((input.concat(), None)),
        _ => bail!("put one line `---` between the input and the expected output, or use --input and --output"),
    }
}
