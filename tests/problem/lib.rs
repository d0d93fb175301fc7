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
    let cargo = || Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // Cargo is asked, since this program may have been built before its folder was copied or moved.
    let root = cargo().args(["locate-project", "--workspace", "--message-format=plain"]).output();
    let root = String::from_utf8_lossy(&root.expect("cannot run cargo").stdout).into_owned();
    let root = Path::new(root.trim_end()).parent().expect("Cargo names the workspace");
    let passes = |folder: &Path, targets: &str| {
        let mut cargo = cargo();
        cargo.current_dir(folder).env(ONLY, &package);
        cargo.args(["test", targets, "--"]).args(env::args_os().skip(1));
        cargo.status().expect("cannot run cargo").success()
    };
    if [passes(root, "--test=samples"), passes(package.as_ref(), "--bins")].contains(&false) {
        process::exit(101);
    }
}
