//! What the workspace costs Cargo and an editor, beside a plain package with proconio and itertools.

use crate::editor::Editor;
use crate::measure::{call, contest, cpu_seconds, Bench};
use anyhow::{ensure, Result};
use contest_judge::cargo;
use std::fs;
use std::path::Path;

const MANIFEST: &str = r#"[package]
name = "plain"
version = "0.1.0"
edition = "2021"

[dependencies]
itertools = "0.14.0"
proconio = "0.5.0"
"#;
const MAIN: &str = "fn main() {
    proconio::input! { count: usize, numbers: [i64; count] }
    println!(\"{}\", itertools::join(numbers, \" \"));
}";
const TYPED: &str = "#[macro_use]
extern crate judge_input;

use proconio::marker::{Chars, Usize1};

fn main() {
    input! { count: usize, edges: [(Usize1, i64); count], mut rows: [Chars] }
    rows.sort();
    println!(\"{:?}\", (count, edges, rows));
}";
const FUNCTION: &str = "impl Solution {
    pub fn max_depth(root: Option<Rc<RefCell<TreeNode>>>) -> i32 {
        let value = root.unwrap().borrow().val;
        value + 1
    }
}";

pub fn run(bench: &mut Bench) -> Result<()> {
    let (ours, plain) = (bench.fresh_clone("ours")?, bench.scratch.join("plain"));
    fs::create_dir_all(plain.join("src"))?;
    fs::write(plain.join("Cargo.toml"), MANIFEST)?;
    fs::write(plain.join("src/main.rs"), MAIN)?;
    let costs = |folder: &Path, file: &str| -> Result<[f64; 2]> {
        call(cargo::command(folder).arg("fetch"))?;
        let editing = Editor::open(folder, &folder.join(file))?.close()?;
        let mut build = cargo::command(folder);
        build.args(["build", "--release", "--target-dir=release"]);
        Ok([editing, cpu_seconds(build)?])
    };
    let costs = [costs(&ours, "crates/game-map/src/main.rs")?, costs(&plain, "src/main.rs")?];
    for (at, what, most) in [(0, "rust-analyzer", 3.5), (1, "`cargo build --release`", 10.0)] {
        let [ours, plain] = costs.map(|costs| costs[at]);
        let what = format!("{what}, {ours:.1} CPU s ÷ {plain:.1}, up to {most}");
        bench.target(&what, ours / plain, ..=most);
    }
    check_types(bench, &ours)
}

/// In new problems the editor shows no false error, and knows the types.
fn check_types(bench: &Bench, copy: &Path) -> Result<()> {
    let (tool, paste) = (bench.tool()?, format!("use std::{{cell::RefCell, rc::Rc}};\n{FUNCTION}"));
    call(contest(&tool, copy).args(["new", "typed"]))?;
    let paste = bench.scratch.write("paste", paste)?;
    call(contest(&tool, copy).args(["new", "lc-104", "--from"]).arg(paste))?;
    let [main, function] =
        ["typed/src/main.rs", "lc-104/src/solution.rs"].map(|it| copy.join("crates").join(it));
    fs::write(&main, TYPED)?;

    let mut editor = Editor::open(copy, &main)?;
    editor.show(&function)?;
    for (file, name, kind) in [
        (&main, "count", "usize"),
        (&main, "edges", "Vec<(usize, i64)>"),
        (&main, "rows", "Vec<Vec<char>>"),
        (&function, "value", "i32"),
    ] {
        let (errors, said) = (editor.errors(file)?, editor.hover(file, name)?);
        ensure!(errors.is_empty(), "rust-analyzer finds errors in {}: {errors:?}", file.display());
        ensure!(
            said.contains(&format!("{name}: {kind}")),
            "rust-analyzer says of `{name}`: {said}"
        );
    }
    println!(
        "- rust-analyzer shows no error in a new problem or a function, and knows their types"
    );
    editor.close().map(drop)
}
