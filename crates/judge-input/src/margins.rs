//! What people paste around an input: a title above it, and text left over below.

use crate::report::{fail, note, quote};
use crate::stream::is_break;
use crate::Input;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

const MAX_TITLE_LINES: usize = 8;

impl Input {
    /// Skips a title such as `예제 입력 1` above an input that starts with a number or a list, and
    /// the `int[][] maps =` before a list. [`answer`](Self::answer) notes the title on stderr.
    ///
    /// A title is a short line with a letter before any digit.
    pub fn skip_title(&mut self) {
        for _ in 0..MAX_TITLE_LINES {
            self.skip_spaces(true);
            let text = self.preview(is_break);
            let wordy = text.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_alphabetic);
            if !wordy || text.contains('\0') || text.starts_with("vec!") {
                break;
            }
            if let Some((_, value)) = text.split_once('=').filter(|(name, _)| !name.is_empty()) {
                // In `= new int[][]{{…`, the list starts at the brace.
                let list = value.find('{').or_else(|| value.find('['));
                if list.is_some() || value.trim().is_empty() {
                    self.start += text.len() - value.len() + list.unwrap_or(0);
                    return;
                }
            }
            self.start += text.len();
            self.title.get_or_insert((self.line, text));
        }
        // With no input under it, the line was no title: it is the fault.
        let begins = self.at_list() || self.peek(0).is_some_and(|c| c.is_ascii_digit() || c == '-');
        if let (false, Some((line, text))) = (begins, &self.title) {
            self.fail_at(*line, "a number, or a title with the input under it", quote(text));
        }
    }

    /// Prints `answer` and a line break, then warns on stderr of a title that was skipped and of
    /// any text left over. Neither changes the exit status.
    ///
    /// To find such text it reads on, unless stdin is a terminal. In an interactive problem, where
    /// the judge may keep the pipe open, use `println!` instead.
    pub fn answer(mut self, answer: impl Display) {
        let mut out = BufWriter::new(io::stdout().lock());
        match writeln!(out, "{}", answer).and_then(|()| out.flush()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                fail(self.line, &"to print the answer", &error)
            }
            _ => {}
        }
        if let Some((line, title)) = &self.title {
            note(*line, format_args!("note: skipped the title {}", quote(title)));
        }
        if self.skip_spaces(!self.typed).is_some_and(|c| !is_break(c)) {
            let text = quote(&self.preview(is_break));
            note(self.line, format_args!("warning: ignored {} after the input", text));
        }
    }
}
