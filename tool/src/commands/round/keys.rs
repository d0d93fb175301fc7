//! The lines that the user types.
//!
//! A line is read only when one is wanted, so that a client that submits has stdin to itself.

use std::io::{stdin, BufRead, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, SystemTime};

pub struct Line {
    pub text: String,
    pub typed: SystemTime,
}

pub struct Keys {
    wishes: Sender<()>,
    lines: Receiver<Line>,
    is_reading: bool,
}

impl Keys {
    pub fn new() -> Self {
        let ((wishes, wished), (sender, lines)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            for () in wished {
                let bytes = stdin().lock().split(b'\n').next()?.ok()?;
                let text = String::from_utf8_lossy(&bytes).into_owned();
                sender.send(Line { text, typed: SystemTime::now() }).ok()?;
            }
            Some(())
        });
        Keys { wishes, lines, is_reading: false }
    }

    /// The next line, if one comes within `pause`. After the end of stdin none does.
    pub fn next(&mut self, pause: Duration) -> Option<Line> {
        if !self.is_reading {
            let _ = self.wishes.send(());
        }
        let line = self.lines.recv_timeout(pause);
        if let Err(RecvTimeoutError::Disconnected) = line {
            thread::sleep(pause);
        }
        self.is_reading = line.is_err();
        line.ok()
    }

    /// Drops the rest of what was pasted by mistake. A line of Rust may well be just `s`.
    pub fn skip_paste(&mut self) {
        while stdin().is_terminal() && self.next(Duration::from_millis(300)).is_some() {}
    }
}
