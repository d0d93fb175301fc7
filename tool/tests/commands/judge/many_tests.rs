//! A wrong answer among many tests is shown with its own lines of the input.

use crate::common::Sandbox;

/// Each test is a count and that many numbers. The answer is their sum, and for the 37th it is wrong.
const SOLUTION: &str = r#"use std::io::*;
fn line() -> Vec<u64> {
    let mut line = String::new();
    stdin().read_line(&mut line).unwrap();
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}
fn main() {
    let style = std::fs::read_to_string("style").unwrap();
    let (mut out, mut all) = (BufWriter::new(stdout()), String::new());
    for _ in 0..line()[0] {
        let _count = line()[0];
        let sum = Some(line().iter().sum::<u64>()).filter(|&sum| sum != 1037).unwrap_or(0);
        match &*style {
            "lines" => writeln!(out, "{sum}").unwrap(),
            "one line" => write!(out, "{sum} ").unwrap(),
            "two lines each" => writeln!(out, "YES\n{sum}").unwrap(),
            "too few words" if sum == 0 => writeln!(out, "1").unwrap(),
            "too few words" => writeln!(out, "1 {sum}").unwrap(),
            _ => all += &format!("{sum}\n"),
        }
    }
    write!(out, "{all}").unwrap();
}"#;

fn judge(sandbox: &Sandbox, style: &str, answer: &str, tests: std::ops::Range<u32>) -> String {
    let input = String::from_iter(tests.clone().map(|test| format!("2\r\n1000 {test}\r\n")));
    let answers = tests.clone().map(|test| answer.replace('#', &(1000 + test).to_string()));
    sandbox.write("samples/app/1.in", format!("\u{feff}{}\r\n{input}\r\n", tests.len()));
    sandbox.write("samples/app/1.out", String::from_iter(answers));
    sandbox.write("style", style);
    let out = sandbox.run("judge app --compare tokens").expect(1, "WA").out;
    let shown = out.lines().map(str::trim).skip_while(|line| !line.starts_with("input"));
    Vec::from_iter(shown.take_while(|line| !line.starts_with("the whole input"))).join("|")
}

#[test]
fn the_lines_that_were_read_for_the_wrong_answer_are_shown() {
    let sandbox = Sandbox::with_app(SOLUTION);
    let title = |lines| format!("input (the wrong test is lines {lines}):");
    for (style, answer) in [
        ("lines", "#\n"),
        ("one line", "# "),
        ("two lines each", "YES\n#\n"),
        ("too few words", "1 #\n"),
    ] {
        let shown = judge(&sandbox, style, answer, 1..41);
        assert_eq!(shown, title("74 to 75") + "|> 2|> 1000 37", "{style}");
    }
    assert_eq!(judge(&sandbox, "lines", "#\n", 1..38), title("74 to 75") + "|> 2|> 1000 37");
    assert_eq!(judge(&sandbox, "lines", "#\n", 37..77), title("1 to 3") + "|> 40|> 2|> 1000 37");
    let short = judge(&sandbox, "lines", "#\n", 36..38);
    assert_eq!(short, title("4 to 5") + "|2|2|1000 36|> 2|> 1000 37");
    assert!(judge(&sandbox, "at the end", "#\n", 1..41).starts_with("input:|40|2|1000 1|"));
}
