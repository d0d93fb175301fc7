//! All that the shared crates offer a solution bundles for each edition.

use crate::common::{repository, Run, Sandbox};

/// The names of the public functions in the crates' sources, other than those that only record.
fn functions() -> Vec<String> {
    let folders =
        ["grid-queue/src", "judge-input/src/input"].map(|it| repository().join("crates").join(it));
    let files = folders.iter().flat_map(walkdir::WalkDir::new).flatten();
    let files = files.filter(|file| !file.path().to_string_lossy().contains("recording"));
    let text: String = files.flat_map(|file| std::fs::read_to_string(file.path())).collect();
    let heads = text.split("pub fn ").skip(1);
    heads.filter_map(|rest| Some(rest.split(['(', '<']).next()?.into())).collect()
}

#[test]
fn every_public_function_bundles_for_every_edition() {
    let sandbox = Sandbox::clone_of_repository();
    sandbox.run("new app").expect(0, "");
    sandbox.append(
        "Cargo.toml",
        "\n[workspace.metadata.contest.judges.old]\nedition = 2018\nmax-bytes = 1_000_000\n",
    );
    sandbox.write("crates/app/src/main.rs", include_str!("interface.txt"));
    let input = "Title\n2 2\n.#\n..\n[[1,0]] 3 [4]\na line\n";
    let printed = Run::of(sandbox.tool(&["run", "app"]), input).expect(0, "").out;
    sandbox.write("samples/app/1.in", input);
    sandbox.write("samples/app/1.out", printed);
    for judge in ["old", "boj", "library-checker"] {
        let bundle = sandbox.contest(&["bundle", "app", "--out", "-", "--judge", judge]);
        let text = bundle.expect(0, "passes 1 sample").out;
        let wanted = functions();
        for name in &wanted {
            let kept = ["(", "<"].map(|next| text.matches(&format!("pub fn {name}{next}")).count());
            let all = wanted.iter().filter(|other| *other == name).count();
            assert!(kept[0] + kept[1] >= all, "interface.txt does not reach every `{name}`");
        }
    }
}
