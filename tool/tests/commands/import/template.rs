//! The template, for each judge.

use crate::common::{Run, Sandbox};

#[test]
fn one_template_serves_every_judge_on_the_judges_own_rust() {
    let sandbox = Sandbox::clone_of_repository();
    sandbox.run("new sum abc1-a cf-1-a cses-1").expect(0, "");
    let source = sandbox.read("crates/sum/src/main.rs");
    for (name, keys) in [
        ("sum", "edition.workspace = true\nrust-version.workspace = true"),
        ("abc1-a", "edition = \"2024\"\nrust-version = \"1.89\""),
        ("cf-1-a", "edition = \"2024\"\nrust-version = \"1.89\""),
        ("cses-1", "edition = \"2021\"\nrust-version = \"1.75\""),
    ] {
        assert_eq!(sandbox.read(&format!("crates/{name}/src/main.rs")), source);
        assert!(sandbox.read(&format!("crates/{name}/Cargo.toml")).contains(keys), "{name}");
    }
    let run = sandbox.command(env!("CARGO"), &["run", "--quiet", "--bin", "sum"]);
    let run = Run::of(run, "\u{feff}3\n1 -2 40\n");
    assert_eq!((run.status, &*run.out, &*run.err), (0, "39\n", ""));
    for name in ["abc1-a", "cf-1-a"] {
        Run::of(sandbox.tool(&["sample", name]), "2\n3 4\n---\n7\n").expect(0, "");
        let bundle = sandbox.run(&format!("bundle {name} --out -")).expect(0, "passes 1 sample");
        // The template reaches none of the reading of grids.
        assert!(!bundle.out.contains("grid_queue") && !bundle.out.contains("LineSource::new"));
    }
}

#[test]
fn a_judges_cfg_is_off_under_run_and_no_command_warns_of_it() {
    let sandbox = Sandbox::clone_of_repository();
    sandbox.run("new cf-1-a").expect(0, "");
    let source =
        "fn main() { #[cfg(not(any(ONLINE_JUDGE, atcoder)))] print!(\"home \"); println!(\"1\") }";
    sandbox.write("crates/cf-1-a/src/main.rs", source);
    Run::of(sandbox.tool(&["sample", "cf-1-a"]), "0\n---\n1\n").expect(0, "");
    assert_eq!(sandbox.cargo(&["check", "--quiet", "--package=cf-1-a"]).expect(0, "").err, "");
    // A problem may be older than the template's `[lints]`.
    let manifest = sandbox.read("crates/cf-1-a/Cargo.toml");
    sandbox.write("crates/cf-1-a/Cargo.toml", manifest.replace("[lints]\nworkspace = true", ""));
    for (command, said) in [("run", "home 1"), ("judge", "1 of 1"), ("bundle", "passes 1 sample")] {
        let run = sandbox.contest(&[command, "cf-1-a"]).expect(0, said);
        assert!(!run.err.contains("unexpected"), "{}", run.err);
    }
}

#[test]
fn a_judges_own_manifest_keeps_that_judges_crates_and_rust() {
    let sandbox = Sandbox::clone_of_repository();
    let (usual, more) = (sandbox.read("templates/manifest.toml"), "stress-gen.workspace = true\n");
    let made = |name: &str, template: Option<String>| {
        template
            .into_iter()
            .for_each(|text| sandbox.write("templates/atcoder/manifest.toml", text));
        sandbox.contest(&["new", name]).expect(0, "");
        let manifest = sandbox.read(&format!("crates/{name}/Cargo.toml")).replace(name, "NAME");
        toml_edit::de::from_str::<serde_json::Value>(&manifest).unwrap()
    };
    let mut wanted = made("abc1-a", None);
    assert!(
        wanted["dependencies"]["ac-library-rs"].is_string()
            && wanted["package"]["edition"] == "2024"
    );
    wanted["dependencies"]["stress-gen"]["workspace"] = true.into();
    assert_eq!(made("abc1-b", Some(usual.clone() + more)), wanted);
    assert_eq!(made("abc1-c", Some(format!("\u{feff}[dependencies]\r\n{more}"))), wanted);
    assert!(made("cf-1-a", None)["dependencies"]["stress-gen"].is_null());

    let own = made(
        "abc1-d",
        Some("[package]\nedition = '2018'\n[dependencies]\nitertools = '0.14'".into()),
    );
    assert_eq!([&own["package"]["edition"], &own["dependencies"]["itertools"]], ["2018", "0.14"]);
}
