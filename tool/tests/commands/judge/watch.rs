//! `judge --watch` follows what the last build and run really read.

use crate::common::{Daemon, Sandbox};

#[test]
fn a_save_to_anything_that_was_read_gives_a_new_verdict() {
    let sandbox = Sandbox::with_app(
        "#[path = \"../../../lib/s.rs\"] mod s;\nfn main() { println!(\"{}\", s::f()) }
//- lib/s.rs\npub fn f() -> u8 { 3 }\n//- samples/app/1.in\n//- samples/app/1.out\n3",
    );
    let watch = Daemon::start(sandbox.tool(&["judge", "app", "--watch"]));
    watch.wait_for("1 of 1 accepted");
    sandbox.write("lib/s.rs", "pub fn f() -> u8 { 4 }");
    watch.wait_for("got \"4\"");

    // As `git stash -u` and `git stash pop` do.
    std::fs::rename(sandbox.path("samples"), sandbox.path("stashed")).unwrap();
    watch.wait_for("error");
    sandbox.write("stashed/app/1.out", "5");
    std::fs::rename(sandbox.path("stashed"), sandbox.path("samples")).unwrap();
    watch.wait_for("expected \"5\"");

    let sandbox = sandbox.with("//- mine/Cargo.toml\n//- mine/src/lib.rs\npub fn f() -> u8 { 6 }");
    sandbox.append("crates/app/Cargo.toml", "[dependencies]\nmine.path = '../../mine'\n");
    sandbox.write("lib/s.rs", "pub use mine::f;");
    watch.wait_for("got \"6\"");
    sandbox.write("mine/src/lib.rs", "pub fn f() -> u8 { 5 }");
    watch.wait_for("1 of 1 accepted");
}
