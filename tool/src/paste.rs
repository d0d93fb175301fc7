//! Text that is pasted or piped in.

use crate::terminal;
use anyhow::{ensure, Context, Result};
use contest_judge::text;
use std::io::{stdin, IsTerminal, Read};

/// A terminal drops what a line holds beyond this, without a word.
const TERMINAL_LINE: usize = if cfg!(target_os = "linux") { 4095 } else { 1023 };

/// All of stdin as text, which a person at a terminal is asked for. `flags` name a file in its place.
pub fn read(what: &str, flags: &str) -> Result<Vec<u8>> {
    read_if_any(what, flags)?.with_context(|| {
        format!("the {what} is empty; if that is intended, give an empty file with {flags}")
    })
}

/// The same, where there may be none.
pub fn read_if_any(what: &str, flags: &str) -> Result<Option<Vec<u8>>> {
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
                "the terminal has cut a long line short; save it in a file, and give that with {flags}"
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
    bytes.extend(bytes.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
    Ok(Some(bytes).filter(|bytes| !bytes.trim_ascii().is_empty()))
}
