use judge_input::{input, Input};
use std::io::{self, Read};
use std::process::{Command, Stdio};

/// Gives a byte a read, and then panics, as a judge that waits for a reply would hang.
struct Trickle(std::vec::IntoIter<u8>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer[0] = self.0.next().expect("read past what was needed");
        Ok(1)
    }
}

#[test]
fn nothing_is_read_past_the_line_that_is_needed() {
    let text = "\u{feff}2\u{a0}불\n#.\n. #\n";
    let mut input = Input::new(Trickle(Vec::from(text).into_iter()));
    input! { from &mut input, side: usize, word: String }
    let grid = input.grid((side, side), b"#.");
    assert_eq!((&*word, grid[(1, 1)], input.line()), ("불", b'#', 3));
}

/// Runs in a child process, as the solution for the test below.
#[test]
#[ignore]
fn plain_solution() {
    let mut input = judge_input::stdin();
    input! { from &mut input, divisor: u8, _vertex: proconio::marker::Usize1 }
    assert!(divisor != 0, "the solver's own bug");
}

#[test]
fn a_word_that_proconio_cannot_parse_is_broken_input_and_a_bug_is_not() {
    for (text, status, message) in [
        ("\n300 1", 2, "line 2: expected a value of type u8, found \"300\"\n"),
        ("1", 2, "line 1: expected another value, found the end of the input\n"),
        ("1\n0", 2, "line 2: expected a number from 1, found \"0\"\n"),
        ("0 1", 101, "the solver's own bug"),
    ] {
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.args(["plain_solution", "--ignored", "--nocapture"]);
        let child = child.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = child.spawn().unwrap();
        io::Write::write_all(&mut child.stdin.take().unwrap(), text.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && stderr.contains(message),
            "{text}: {stderr}"
        );
    }
}
