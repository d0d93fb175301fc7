//! A source file wherever a command may stand.
#![cfg(unix)]

use crate::common::{Run, Sandbox};

const CASE: &str = "//- cases/1.in\n//- cases/1.out\n3";

#[test]
fn a_source_is_compiled_again_only_when_something_that_it_reads_has_changed() {
    let sandbox = Sandbox::with_app(&format!(
        "fn main() {{}}\n{CASE}\n//- a b.rs\nmod part;\nfn main() {{ print!(\"{{}}\", part::N) }}\n//- part.rs\npub const N: u8 = 3;
//- counting.sh\necho >> count; exec rustc --crate-name a --emit link=\"$1\" --emit dep-info=\"$2\" \"$3\""
    ));
    let judge = || sandbox.contest(&["judge", "--cases", "cases", "--command", "a b.rs"]);
    judge().expect(0, "AC");
    sandbox.append("Cargo.toml", "[workspace.metadata.contest.languages.rs]\ncompile = \"sh counting.sh {out} {deps} {source}\"\n");
    judge().expect(0, "AC");
    judge().expect(0, "AC");
    assert_eq!(sandbox.read("count"), "\n");
    sandbox.write("part.rs", "pub const N: u8 = 4;");
    judge().expect(1, "WA");
    sandbox.write("part.rs", "oops");
    judge().expect(1, "does not compile");
    sandbox
        .contest(&["judge", "--cases=cases", "--command=echo 3", "--checker", "a b.rs"])
        .expect(2, "does not compile");
}

#[test]
fn what_is_missing_is_named_with_the_cure() {
    let sandbox = Sandbox::new(&format!("{CASE}\n//- a.cpp\n//- a.py\n//- a.zig"));
    for (file, words) in
        [("a.cpp", "needs `g++`"), ("a.py", "needs `python3`"), ("a.zig", "languages.zig")]
    {
        let mut judge = sandbox.tool(&["judge", "--cases", "cases", "--command", file]);
        judge.env("PATH", "");
        Run::of(judge, "").expect(2, words);
    }
}

#[test]
#[ignore = "needs gcc, g++ and python3; .ci/run runs it"]
fn c_cpp_and_python_are_built_in() {
    let sandbox = Sandbox::new(&format!(
        r#"{CASE}
//- gen.py
import sys
print(sys.argv[1], sys.argv[2])
//- right.c
#include <stdio.h>
int main(void) {{ int a, b; return scanf("%d %d", &a, &b) != 2 || printf("%d\n", a + b) < 0; }}
//- wrong.cpp
#include <iostream>
int main() {{ int a, b; std::cin >> a >> b; std::cout << (b == 4 ? 0 : a + b); }}
//- check.cpp
#include "testlib.h"
int main() {{ return STATUS; }}"#
    ));
    let stress = [
        "stress",
        "--command=wrong.cpp",
        "--brute=right.c",
        "--gen=gen.py 10",
        "--runs=9",
        "--json",
    ];
    assert_eq!(sandbox.contest(&stress).expect(1, "").json()["failure"]["input"], "10 4\n");
    let check = || sandbox.run("judge --cases cases --command true --checker check.cpp");
    check().expect(2, "needs testlib.h");
    sandbox.write("third_party/testlib/testlib.h", "#define STATUS 0");
    check().expect(0, "AC");
}
