//! The examples in the shared crates' reference. Their manifests say `doctest = false`, to keep them
//! out of plain `cargo test`.

use std::process::Command;

#[test]
fn the_examples_of_the_reference_pass() {
    for package in ["grid-queue", "judge-function", "judge-input", "stress-gen"] {
        let mut cargo = Command::new(env!("CARGO"));
        let output = cargo.args(["test", "--doc", "--package", package]).output().unwrap();
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success() && !said.contains("running 0 tests"), "{said}");
    }
}
