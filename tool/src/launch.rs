//! Starting the user's own programs: an editor, a browser, or a client that submits. No shell sees
//! their arguments.

use anyhow::{ensure, Context, Result};
use contest_judge::process;
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::{env, thread};

/// The command of a setting such as `code {file}`, to run at the workspace's `root`. It is split
/// into words first, so a value stays inside its word whatever it holds.
pub fn command(line: &str, values: &[(&str, &str)], root: &Path) -> Result<Command> {
    ensure!(line.contains("{file}"), "`{line}` has no {{file}} in it");
    let words = process::split(line).with_context(|| format!("`{line}` has an unclosed quote"))?;
    let (program, args) = words.split_first().context("the command is empty")?;
    let mut command = match program.contains(path::is_separator) {
        true => Command::new(root.join(program)),
        false => Command::new(program),
    };
    command.args(args.iter().map(|word| filled(word, values))).current_dir(root);
    Ok(command)
}

/// A value that looks like a placeholder is not filled in again.
fn filled(word: &str, values: &[(&str, &str)]) -> String {
    let fill = |piece: &str| {
        let mut values = values.iter();
        let filled =
            values.find_map(|(key, value)| Some(piece.strip_suffix(key)?.to_owned() + value));
        filled.unwrap_or(piece.into())
    };
    word.split_inclusive('}').map(fill).collect()
}

/// Starts a program that has a window of its own, and that Ctrl-C here must not close.
pub fn detach(mut command: Command) -> Result<()> {
    process::uninterrupted(|| process::keep_from_ctrl_c_if_busy(&mut command));
    let child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let mut child = child.with_context(|| cannot_run(&command))?;
    thread::spawn(move || child.wait());
    Ok(())
}

pub fn cannot_run(command: &Command) -> String {
    format!("cannot run `{}`", command.get_program().to_string_lossy())
}

/// Opens a page with the first command in `BROWSER` that starts, or with the system's own.
pub fn browse(page: &str) -> Result<()> {
    let system = match env::consts::OS {
        "windows" => "rundll32 url.dll,FileProtocolHandler",
        "macos" => "open",
        _ => "xdg-open",
    };
    let list = env::var("BROWSER").ok().filter(|list| !list.trim().is_empty());
    let list = list.unwrap_or(system.into());
    let mut opened = Ok(());
    for line in list.split(if cfg!(windows) { ';' } else { ':' }) {
        opened = browser(line, page).and_then(detach);
        if opened.is_ok() {
            break;
        }
    }
    opened
}

/// `line` is a program's path, or a command in which `%s` may stand for the page.
fn browser(line: &str, page: &str) -> Result<Command> {
    let is_path = Path::new(line).is_file();
    let words = if is_path { vec![line.into()] } else { process::split(line).unwrap_or_default() };
    let (program, args) =
        words.split_first().with_context(|| format!("`{line}` in BROWSER is no command"))?;
    let mut command = Command::new(program);
    command.args(args.iter().map(|word| word.replace("%s", page)));
    command.args(args.iter().all(|word| !word.contains("%s")).then_some(page));
    Ok(command)
}
