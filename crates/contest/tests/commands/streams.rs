//! What `judge-input` does with the real stdin and stdout of a process.

use crate::common::{Run, Sandbox};

const PROGRAM: &str = r#"use proconio::input;
fn main() {
    let mut input = judge_input::stdin();
    match &*std::env::var("MODE").unwrap() {
        "numbers" => while input.has_more() {
            let number: i128 = input.int();
            input.print_int(number);
        },
        "macro" => {
            input! { from &mut input, first: u8 }
            if !proconio::is_stdin_empty() { input.print(first) }
        }
        "lines" => print!("{} {}", input.int::<u8>(), std::io::stdin().lines().count()),
        "exit" => { input.print("kept"); std::process::exit(0) }
        "panic" => { input.print("kept"); panic!() }
        _ => for _ in 0..3 {
            let asked: u8 = input.int();
            input.print(asked * 2);
        },
    }
}"#;

#[test]
fn nothing_is_lost_in_silence() {
    let sandbox = Sandbox::clone_of_repository();
    sandbox.run("new app").expect(0, "");
    sandbox.write("crates/app/src/main.rs", PROGRAM);
    sandbox.cargo(&["build", "--bin", "app"]).expect(0, "");
    let run = |mode: &str, input: &str| {
        let mut app = sandbox.command(sandbox.path("target/debug/app"), &[]);
        app.env("MODE", mode);
        Run::of(app, input)
    };
    let powers = (0..38).flat_map(|power| [-1, 0, 1].map(|more| 10i128.pow(power) + more));
    let edges = powers.chain([u64::MAX.into(), i128::from(u64::MAX) + 1, i128::MAX]);
    let numbers: String =
        edges.map(|number| format!("{number}\n{}\n", -number)).collect::<String>().repeat(40);
    for end in ["", "\x1a", "\0"] {
        let run = run("numbers", &(numbers.replace('\n', "\r\n") + end));
        assert!((run.status, &*run.err) == (0, "") && run.out == numbers, "{}", run.err);
    }
    for second in ["macro", "lines"] {
        let run = run(second, "1\n2\n");
        assert!(run.status != 0 && run.err.contains("a second reader"), "{second}: {}", run.err);
    }
    run("panic", "").expect(101, "kept");
    if cfg!(unix) {
        run("exit", "").expect(0, "kept");
        sandbox.write("samples/app/1.in", "");
        sandbox.write(
            "ask.sh",
            "for n in 1 2 3; do echo $n; read reply; [ $reply = $((n * 2)) ] || exit 1; done",
        );
        sandbox
            .contest(&[
                "judge",
                "app",
                "--interactor=sh ask.sh",
                "--command=env MODE=talk target/debug/app",
            ])
            .expect(0, "1 of 1 accepted");
    }
}
