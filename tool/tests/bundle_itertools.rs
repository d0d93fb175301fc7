//! Each use of itertools in `itertools.txt`, as a solution of its own: its bundle must fit
//! Codeforces unminified, and print what Cargo's build prints.

mod common;

use common::{Run, Sandbox};
use libtest2_mimic::{Harness, Trial};
use std::sync::LazyLock;

fn uses() -> impl Iterator<Item = (String, &'static str, bool)> {
    let lines = include_str!("itertools.txt").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(": ")).map(|(name, expression)| {
        (
            name.replace('*', "").replace('!', "_macro").replace("()", "_function"),
            expression,
            name.starts_with('*'),
        )
    })
}

/// One package for all, so that itertools is compiled once.
static SANDBOX: LazyLock<Sandbox> = LazyLock::new(|| {
    // A static is never dropped, so it lies where `cargo clean` removes it.
    let sandbox = Sandbox::kept("itertools", "//- Cargo.toml\n[workspace]\nmembers = [\"uses\"]\nresolver = \"2\"\n//- uses/Cargo.toml\n[dependencies]\nitertools = \"0.14\"");
    for (name, expression, _) in uses() {
        let source = format!(
            "#![allow(deprecated, unused)]\nuse itertools::Itertools;\n\nfn main() {{\n    let v = vec![3i32, 1, 2, 2];\n    \
             let it = || v.iter().copied();\n    let ok = || it().map(Ok::<i32, ()>);\n    println!(\"{{:?}}\", {expression});\n}}\n"
        );
        sandbox.write(format!("uses/src/bin/{name}.rs"), source);
    }
    sandbox
});

fn main() {
    let tests = uses().map(|(name, _, is_common)| {
        Trial::test(name.clone(), move |context| {
            if !is_common {
                context.ignore_for("`just sweep` runs it")?;
            }
            let expected =
                SANDBOX.cargo(&["run", "--quiet", "--release", "--bin", &name]).expect(0, "\n").out;
            SANDBOX.write(format!("samples/{name}/1.in"), "");
            SANDBOX.write(format!("samples/{name}/1.out"), expected);
            let Run { out, err, .. } = SANDBOX
                .contest(&["bundle", &name, "--judge", "codeforces", "--out", "-"])
                .expect(0, "passes 1 sample");
            assert!(out.len() < 64_000 && !err.contains("minified"), "{err}");
            std::env::var_os("SHOW_SIZES").inspect(|_| eprintln!("{} bytes: {name}", out.len()));
            Ok(())
        })
    });
    Harness::with_env().discover(tests).main()
}
