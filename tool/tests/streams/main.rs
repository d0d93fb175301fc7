//! What `judge-input` does with the real stdin and stdout of a process.

mod building;
#[path = "../common/mod.rs"]
mod common;
mod reading;
mod writing;

use common::{repository, Run, Sandbox};
use std::path::PathBuf;

/// What stands above the template's `main`.
fn header() -> String {
    let template = std::fs::read_to_string(repository().join("templates/main.rs")).unwrap();
    template.split("fn main").next().unwrap().into()
}

/// The problem as Cargo builds it, and its bundle under bare rustc, which is buffered unless it has a `door`.
///
/// `CONTEST_OLD_RUSTC` names another compiler for the bundle, which must know edition 2021.
fn builds(sandbox: &Sandbox, name: &str, door: Option<&str>) -> [PathBuf; 2] {
    assert_eq!(sandbox.cargo(&["build", "--quiet", "--package", name]).expect(0, "").err, "");
    let said = sandbox.contest(&["bundle", name, "--judge", "boj"]).expect(0, "").err;
    let notice = format!("has no buffer, and is slow, because of {}", door.unwrap_or_default());
    assert_eq!(said.matches(&notice).count(), usize::from(door.is_some()), "{name}: {said}");
    let file = format!("bundles/{name}.rs");
    let bundle = sandbox.read(&file);
    assert_eq!(bundle.contains("atexit"), door.is_none(), "{name}");
    for unwanted in ["link_section", "/dev/", "utf16"] {
        assert!(!bundle.contains(unwanted), "{name} holds {unwanted}");
    }
    let rustc = std::env::var_os("CONTEST_OLD_RUSTC").unwrap_or("rustc".into());
    // Under Wine there is no static C runtime to link with.
    let statically = if cfg!(target_os = "linux") { "+crt-static" } else { "" };
    let args = ["--edition=2021", &file, &format!("-Ctarget-feature={statically}")];
    Run::of(sandbox.command(rustc, &args), "").expect(0, "");
    [sandbox.path("target/debug").join(name), sandbox.path(name)]
}
