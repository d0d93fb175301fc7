//! `contest sample`: a new case, pasted or from files.

use super::Status;
use crate::{flags, terminal};
use anyhow::{bail, ensure, Context, Result};
use contest_judge::problem::cases;
use contest_judge::{files, text};
use std::io::{stdin, IsTerminal, Read};
use std::path::PathBuf;

/// Add a sample by pasting its input and its expected output, or from files
#[derive(clap::Args)]
#[command(after_help = "Examples:
  contest sample boj-4179 --name two-fires
  contest sample boj-4179 --input big.txt --output answer.txt
  printf '1 1\\nJ\\n---\\n1\\n' | contest sample boj-4179")]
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
}

/// A terminal drops what a line holds beyond this, without a word.
const TERMINAL_LINE: usize = if cfg!(target_os = "linux") { 4095 } else { 1023 };

pub fn run(args: &Args) -> Result<Status> {
    let folder = flags::workspace()?.problem(args.problem.as_deref())?.samples;
    for path in cases::finish_pending(&folder) {
        terminal::note(format_args!(
            "finished {}, which an earlier command left half written",
            files::show(&path)
        ));
    }
    // Checked before anything is pasted, which a refusal would waste.
    args.name.as_deref().map(|name| cases::check_new_name(&folder, name)).transpose()?;
    let [input, answer] = [&args.input, &args.output].map(|path| path.as_deref().map(files::read));
    let (input, answer) = match (input.transpose()?, answer.transpose()?) {
        (None, None) if !stdin().is_terminal() => split(&paste("input")?)?,
        (input, answer) => (
            input.map_or_else(|| paste("input"), Ok)?,
            answer.map_or_else(|| paste("expected output"), Ok)?,
        ),
    };
    let name = args.name.clone().unwrap_or_else(|| cases::free_name(&folder, "case-"));
    terminal::print(files::show(&cases::add(&folder, &name, &input, &answer)?));
    Ok(Status::Fine)
}

fn paste(what: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if stdin().is_terminal() {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        terminal::tell(format_args!("Paste the {what}, then press {keys}:"));
        let mut line = vec![0; 1 << 16];
        loop {
            let count = stdin().read(&mut line).context("cannot read the terminal")?;
            bytes.extend_from_slice(&line[..count]);
            ensure!(
                count < TERMINAL_LINE || cfg!(windows),
                "the terminal has cut a long line short; use --input and --output"
            );
            // Ctrl-D in the middle of a line hands over that much, and means the end as well.
            if count == 0 || cfg!(unix) && line[count - 1] != b'\n' {
                terminal::tell("");
                break;
            }
        }
    } else {
        stdin().read_to_end(&mut bytes).context("cannot read stdin")?;
    }
    let mut bytes = text::decode(&bytes).into_owned();
    ensure!(
        !bytes.trim_ascii().is_empty(),
        "the {what} is empty; if that is intended, give an empty file with --input or --output"
    );
    bytes.extend(bytes.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
    Ok(bytes)
}

/// A pipe holds the input, a line `---`, and the expected output.
fn split(bytes: &[u8]) -> Result<(Vec<u8>, Vec<u8>)> {
    let lines: Vec<_> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
    match lines.split(|line| line.trim_ascii() == b"---").collect::<Vec<_>>()[..] {
        [_, answer] if answer.concat().trim_ascii().is_empty() => {
            bail!("no expected output follows the line `---`")
        }
        [input, answer] => Ok((input.concat(), answer.concat())),
        _ => bail!("put one line `---` between the input and the expected output, or use --input and --output"),
    }
}
