//! Makes `cargo test -p NAME`, and `cargo test` in a problem's folder, test that problem.

use std::env;
use std::path::Path;
use std::process::{self, Command};

/// Tells `tool/harness` the folder of the one package to test.
const ONLY: &str = "CONTEST_TEST_PACKAGE";

/// Runs the package's samples, and then its solutions' own tests, each with this process's arguments.
pub fn run() {
    if cfg!(feature = "covered") {
        return;
    }
    let package = env::var_os("CARGO_MANIFEST_DIR").expect("Cargo starts this");
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let passes = |folder: &Path, targets: &str| {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.current_dir(folder).env(ONLY, &package);
        cargo.args(["test", targets, "--"]).args(env::args_os().skip(1));
        cargo.status().expect("cannot run cargo").success()
    };
    if [passes(&root, "--test=samples"), passes(package.as_ref(), "--bins")].contains(&false) {
        process::exit(101);
    }
}
