//! Compilers that write their code in another way than today's, as a later one may.

use crate::common::{Run, Sandbox};
use std::os::unix::fs::PermissionsExt;

const LOUD: &str =
    "fn both() -> usize { let _first = Say(\"variable\"); Say(\"temporary\").0.len() }
struct Say(&'static str);
impl Drop for Say { fn drop(&mut self) { println!(\"{}\", self.0) } }
fn main() { both(); }";

/// Bundles with a compiler that mangles as v0, and whose LLVM text goes through `sed` with `script`.
fn bundle(sandbox: &Sandbox, judge: &str, script: &str) -> Run {
    let wrapper = format!(
        "#!/bin/sh
# With no folder to find, the tool goes on calling this script.
[ \"$*\" = '--print sysroot' ] && exec echo /none
rustc -Csymbol-mangling-version=v0 \"$@\" || exit
[ ! -f bundle.ll ] || {{ sed '{script}' bundle.ll >edited && mv edited bundle.ll; }}\n"
    );
    sandbox.write("compiler", wrapper);
    std::fs::set_permissions(sandbox.path("compiler"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut tool = sandbox.tool(&["bundle", "app", "--out", "-", "--judge", judge]);
    tool.env("RUSTC", sandbox.path("compiler"));
    Run::of(tool, "")
}

#[test]
fn a_drop_that_moves_is_refused_however_the_compiler_spells_it() {
    let sandbox = Sandbox::with_app(LOUD);
    for script in ["", "s/ops::drop::Drop/ops::Finish/g", "/^; /d", "/DISubprogram/d", "d"] {
        bundle(&sandbox, "codeforces", script).expect(1, "app/src/main.rs:1:");
    }
}

#[test]
fn the_name_of_the_compilers_own_drops_is_learnt() {
    let script = "s/ptr::drop_[a-z_]*/mem::let_go/g";
    bundle(&Sandbox::with_app(LOUD), "codeforces", script).expect(1, "at another time");
    let quiet = LOUD.replace("println!(\"{}\", self.0)", "");
    bundle(&Sandbox::with_app(&quiet), "codeforces", script).expect(0, "fn both");
}

#[test]
fn no_impl_is_pruned_where_calls_cannot_be_read() {
    let sandbox = Sandbox::with_app(
        "use dep::Name;\nfn main() { print!(\"{}\", (&&dep::Wrap).name()) }
//- crates/dep/Cargo.toml
//- crates/dep/src/lib.rs
pub struct Wrap;
pub trait Name { fn name(&self) -> &'static str; }
impl Name for &Wrap { fn name(&self) -> &'static str { \"called\" } }
impl Name for Wrap { fn name(&self) -> &'static str { \"idle\" } }",
    );
    sandbox.append("crates/app/Cargo.toml", "[dependencies]\ndep.path = \"../dep\"\n");
    assert!(!bundle(&sandbox, "default", "").expect(0, "called").out.contains("idle"));
    let blind = bundle(&sandbox, "default", "/ call /d");
    blind.expect(0, "\"called\"").expect(0, "idle").expect(0, "which impls are used");
}
