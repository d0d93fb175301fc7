//! Putting text on the clipboard of the machine that the user sits at.

use anyhow::{Context, Result};
use base64::Engine;
use std::env;
use std::fs::OpenOptions;
use std::io::{stderr, IsTerminal, Write};
use std::process::{Command, Stdio};

/// For after a refusal, since the user may be about to paste.
pub const UNCHANGED: &str = "the clipboard still holds what it held before";

const PROGRAMS: [&[&str]; 5] = [
    &["pbcopy"],
    &["wl-copy"],
    &["xclip", "-selection", "clipboard"],
    &["xsel", "--input", "--clipboard"],
    &["clip.exe"],
];

/// Returns what was done, in words.
pub fn copy(text: &str) -> Result<&'static str> {
    let is_remote = ["SSH_CONNECTION", "SSH_TTY"].iter().any(|name| env::var_os(name).is_some());
    #[cfg(windows)]
    if !is_remote && clipboard_win::set_clipboard_string(text).is_ok() {
        return Ok("copied to the clipboard");
    }
    if !is_remote && PROGRAMS.iter().any(|program| pipe_to(program, text)) {
        return Ok("copied to the clipboard");
    }
    // tmux ignores the sequence below unless it is set up for it, but passes on a buffer of its own.
    if env::var_os("TMUX").is_some() {
        pipe_to(&["tmux", "load-buffer", "-w", "-"], text);
    }
    // OSC 52 asks the terminal itself, and so crosses SSH. The terminal does not reply.
    let request =
        format!("\x1b]52;c;{}\x07", base64::engine::general_purpose::STANDARD.encode(text));
    let sent = match stderr().is_terminal() {
        true => stderr().write_all(request.as_bytes()),
        false => OpenOptions::new()
            .write(true)
            .open("/dev/tty")
            .and_then(|mut terminal| terminal.write_all(request.as_bytes())),
    };
    sent.context("cannot copy: there is no terminal to ask, and no pbcopy, wl-copy, xclip, xsel or clip.exe that works")?;
    Ok("sent to the terminal's clipboard (OSC 52)")
}

fn pipe_to(program: &[&str], text: &str) -> bool {
    // WSL has clip.exe, which takes any input but UTF-16 to be in the console's code page.
    let bytes = if program[0] == "clip.exe" {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else {
        Vec::from(text)
    };
    let mut command = Command::new(program[0]);
    command.args(&program[1..]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let Ok(mut child) = command.spawn() else { return false };
    let written = child.stdin.take().is_some_and(|mut stdin| stdin.write_all(&bytes).is_ok());
    child.wait().is_ok_and(|status| status.success()) && written
}
