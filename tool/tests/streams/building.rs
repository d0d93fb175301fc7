//! What compiles with std's macros compiles with ours, and the buffer never costs a build.

use crate::common::{Run, Sandbox};
use crate::{builds, header};

/// A problem whose one sample prints `1 2`.
fn add(sandbox: &Sandbox, name: &str, source: &str) {
    sandbox.contest(&["new", name]).expect(0, "");
    sandbox.write(format!("crates/{name}/src/main.rs"), header() + source);
    sandbox.write(format!("samples/{name}/1.in"), "2 1\n");
    sandbox.write(format!("samples/{name}/1.out"), "1 2\n");
}

#[test]
fn every_build_takes_what_plain_rust_takes() {
    const LAST: &str = "use itertools::Itertools;
        fn main() {
            input! { a: [u8; 2] }
            let seen: std::collections::BTreeSet<_> = a.iter().collect();
            MACRO!(\"{}\", seen.into_iter().join(\" \"))
        }";
    const BOTH: &str = "fn main() { input! { a: u8, b: u8 } print!(\"{b} \"); println!(\"{a}\") }";
    // No scan finds the last glob, so only the build without the buffer does.
    let hidden = "use std as all; #[allow(unused_imports)] use all::*;";
    let sandbox = Sandbox::clone_of_repository();
    for (name, source, door) in [
        ("last-println", LAST.replace("MACRO", "println"), None),
        ("last-print", LAST.replace("MACRO", "print"), None),
        ("glob", format!("#[allow(unused)] use std::{{cmp::*, *}}; {BOTH}"), Some("`std` at")),
        ("hidden-glob", format!("{hidden} {BOTH}"), Some("code that does not compile with it")),
    ] {
        add(&sandbox, name, &source);
        assert_eq!(sandbox.contest(&["judge", name]).expect(0, "1 of 1 accepted").err, "");
        for program in builds(&sandbox, name, door) {
            assert_eq!(Run::of(sandbox.command(program, &[]), "2 1").out.trim_end(), "1 2");
        }
    }
    add(&sandbox, "broken", "fn main() { println!(\"{}\", missing) }");
    let said = sandbox.run("judge broken").expect(1, "does not compile").err;
    assert_eq!(said.matches("cannot find value `missing`").count(), 1, "{said}");
}

#[test]
fn a_solution_with_a_writer_of_its_own_is_told_nothing() {
    let sandbox = Sandbox::clone_of_repository();
    let write = "use std::io::Write; writeln!(std::io::stdout(), \"{b} {a}\").unwrap()";
    add(&sandbox, "app", &format!("fn main() {{ input! {{ a: u8, b: u8 }} {write} }}"));
    assert!(!sandbox.run("bundle app").expect(0, "passes 1 sample").err.contains("buffer"));
}
