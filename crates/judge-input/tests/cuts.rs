//! What is read never depends on how the input arrives. Stdin is a socket that gives one piece a read.
#![cfg(target_os = "linux")]

use judge_input::{input, number};
use std::io::{self, Read};
use std::os::{fd::OwnedFd, unix::net::UnixDatagram};
use std::process::{Command, Stdio};
use stress_gen::Random;

/// Each call, with texts that it takes. A call may meet another's text all the same.
const CALLS: [(char, &[&str]); 13] = [
    ('w', &["7", "word", "불꽃", "é\u{a0}x", "あ"]),
    ('i', &["0", "-12", "123456789012345678", "+5"]),
    ('n', &["2 1 2", "0", "1\n3"]),
    ('v', &["0", "2\r\n5  6", "+3 7 +8 9"]),
    ('l', &["a line", "  indented", "", "\u{feff}불 a", "x\x1ay"]),
    ('m', &["", " ", "\n\n", "\u{3000}", "\0"]),
    ('g', &["#.#\n..#", "# . #\n. . #", "#,.,#\r\n\r\n.. #"]),
    ('s', &["# #\n  #", "   \n## "]),
    ('t', &["Title\n1", "예제 입력\n\n2", "maps = [1]", "3"]),
    ('[', &["[1, 2]", "vec![3];", "{\n4,\n} 5"]),
    ('R', &["std's line", "", "  5"]),
    ('B', &["b"]),
    ('#', &[""]),
];
const GAPS: [&str; 9] = ["\n", "\n", "\n", "\r\n", " ", " \n", "\n\n", "\t\u{a0}\n", "\r"];

/// Runs in a child process, and says on stderr what each call gave.
#[test]
#[ignore]
fn caller() {
    let mut input = judge_input::stdin();
    for call in std::env::var("CALLS").unwrap_or_default().chars() {
        let gave: Box<dyn std::fmt::Debug> = match call {
            'w' => {
                input! { word: String }
                Box::new(word)
            }
            'i' => Box::new(input.int::<i64>()),
            'n' => {
                input! { numbers: [u8; input.read(number("a length", 0..=9))] }
                Box::new(numbers)
            }
            'v' => {
                let (digit, mut digits) = (|| number("a digit", 0..=9), vec![1]);
                input.read_list(&mut digits, digit(), digit());
                Box::new(digits)
            }
            'l' => Box::new(input.next_line()),
            'm' => Box::new(input.has_more()),
            'g' => Box::new(input.grid((2, 3), b"#.")),
            's' => Box::new(input.grid((2, 3), b"# ")),
            't' => {
                input.skip_title();
                Box::new(input.at_list())
            }
            '[' => {
                let (digit, mut sum) = (|| number("a digit", 0..=9), 0);
                input.list(|input| sum += input.item(digit()));
                Box::new((sum, input.optional(digit())))
            }
            'R' => Box::new(io::stdin().lines().next().map(Result::ok)),
            'B' => Box::new(io::stdin().read_exact(&mut [0]).is_ok()),
            _ => Box::new(input.line()),
        };
        eprintln!("{gave:?}");
    }
    input.answer(0);
}

/// The exit status and stderr of the `calls`.
fn run<'a>(calls: &str, pieces: impl IntoIterator<Item = &'a [u8]>) -> (Option<i32>, String) {
    let (ours, theirs) = UnixDatagram::pair().unwrap();
    let child = Command::new(std::env::current_exe().unwrap())
        .args(["caller", "--ignored", "--nocapture"])
        .env("CALLS", calls)
        .stdin(OwnedFd::from(theirs))
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // An empty piece is the end of the input, and each call may ask for that again.
    let ends = std::iter::repeat(&[][..]).take(3 * calls.len() + 3);
    let pieces = pieces.into_iter().filter(|piece| !piece.is_empty());
    let _ = pieces.chain(ends).try_for_each(|piece| ours.send(piece).map(drop));
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn any_mix_of_calls_gives_on_pieces_what_it_gives_on_the_whole() {
    let mut finished = 0;
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let (mut calls, mut text) = (String::new(), Vec::new());
        for _ in 0..random.int(1..=8) {
            let (call, texts) = random.pick(&CALLS);
            calls.push(call);
            text.extend([random.pick(texts), random.pick(&GAPS)].concat().bytes());
        }
        // The fast ways of reading want room after a word.
        text.extend(random.pick(&[&b""[..], b"\x1a", b"\xff", b"\xe3\x80", &[b' '; 50]]));

        let whole = run(&calls, [&text[..]]);
        let what = format!("{calls} on {}", text.escape_ascii());
        assert!(matches!(whole.0, Some(0 | 2)), "{what}: {whole:?}");
        finished += usize::from(whole.0 == Some(0));
        assert_eq!(run(&calls, text.chunks(1)), whole, "{what}");
        assert_eq!(run(&calls, text.split_inclusive(|&byte| byte == b'\n')), whole, "{what}");
        assert_eq!(run(&calls, text.split_inclusive(|_| random.chance(20))), whole, "{what}");
    }
    assert!(finished > 100, "only {finished} mixes came to their end");
}

#[test]
fn std_goes_on_where_a_read_has_stopped() {
    for (calls, text, said) in [
        ("iRl", "2\n  ab\n", r#"2 Some(Some("")) Some("  ab")"#),
        ("wRw", "a b c\nd\n", r#""a" Some(Some(" b c")) "d""#),
        ("wR", "불\u{a0}꽃\n", r#""불" Some(Some("꽃"))"#),
        ("Rll", "1\n\n a\n", r#"Some(Some("1")) Some("") Some(" a")"#),
        ("imRm", "1\n불꽃\n", r#"1 true Some(Some("불꽃")) false"#),
        ("tR", "1 2\n", r#"false Some(Some("1 2"))"#),
    ] {
        assert_eq!(run(calls, [text.as_bytes()]).1.trim_end().replace('\n', " "), said, "{calls}");
    }
}
