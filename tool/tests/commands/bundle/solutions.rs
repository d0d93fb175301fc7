//! The three solutions as single files: laid out plainly, free of warnings, and right on every sample, on
//! each edition that a judge uses.

use crate::common::{load, repository, BUILDER};
use contest_bundle::Options;
use contest_judge::problem::Flags;

fn check(name: &str) {
    // A profile that has none of the solutions' crates, for both editions that judges use.
    for (judge, edition) in [("boj", 2021), ("codeforces", 2024)] {
        let (workspace, problem) =
            load(name, Flags { judge: Some(judge.into()), ..Flags::default() });
        let (samples, options) = (problem.listing.cases.len(), Options::default());
        let source = std::fs::read_to_string(&problem.binary().unwrap().target.src_path).unwrap();
        let bundle =
            contest_bundle::make(&workspace, &problem, &options, BUILDER, &|_| ()).unwrap();
        let text = &bundle.text;
        assert!(!bundle.is_dense && !bundle.minified, "{judge}: it is {} bytes", text.len());
        assert!(bundle.warnings.is_empty(), "{judge}: {}", bundle.warnings.concat());
        assert_eq!((bundle.samples, bundle.judge.edition), (samples, edition));
        for comment in source.lines().filter(|line| line.trim_start().starts_with("//")) {
            assert!(text.contains(comment), "{judge}: it lost the comment {comment:?}");
        }
        for unwanted in ["trace", "stress_gen", "#[test]", repository().to_str().unwrap()] {
            assert!(!text.contains(unwanted), "{judge}: it holds {unwanted:?}");
        }
    }
}

#[test]
fn bfs_basic() {
    check("bfs-basic");
}

#[test]
fn boj_4179() {
    check("boj-4179");
}

#[test]
fn game_map() {
    check("game-map");
}
