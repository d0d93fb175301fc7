//! One test for each workspace in `sources/`: its binary `app`, bundled, must print what Cargo's
//! build of it prints, and hold nothing with `dead` in its name.
//!
//! The first lines of a listing may say `judges: …` (the default is `default`) and `keeps: …`.
//! `refused: JUDGE WORDS` says that the bundle for that judge must be refused in those words.
//!
//! Each has a second test, `tight_NAME`, in which its sources have no space or comment that they can do without.

mod common;

use common::{Run, Sandbox};
use libtest2_mimic::{Harness, Trial};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::fs;

fn main() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/sources")).unwrap();
    let tests = folder.flatten().flat_map(|entry| {
        let name = entry.path().file_stem().unwrap().to_string_lossy().into_owned();
        [(format!("tight_{name}"), true), (name, false)].map(|(name, is_tight)| {
            let listing = fs::read_to_string(entry.path()).unwrap();
            Trial::test(name, move |_| {
                check(&if is_tight { tight_listing(&listing) } else { listing.clone() });
                Ok(())
            })
        })
    });
    Harness::with_env().discover(tests).main()
}

/// Its header no longer asks for lines by their numbers, or for text that is kept.
fn tight_listing(listing: &str) -> String {
    let listing = format!("\n{listing}").replace('␍', "");
    let mut sections = listing.split("\n//- ");
    let header = sections.next().unwrap().lines().filter(|line| !line.starts_with("keeps: "));
    let mut tight: String =
        header.map(|line| line.split(".rs:").next().unwrap().to_string() + "\n").collect();
    for section in sections {
        match section.split_once('\n').filter(|(path, _)| path.ends_with(".rs")) {
            Some((path, code)) => {
                tight += &format!("\n//- {path}\n");
                let code = code.trim_start_matches('\u{feff}');
                let code =
                    code.strip_prefix("#!/").map_or(code, |rest| rest.split_once('\n').unwrap().1);
                write_tightly(code.parse().unwrap(), &mut tight);
            }
            None => tight += &format!("\n//- {section}"),
        }
    }
    tight
}

fn write_tightly(tokens: TokenStream, text: &mut String) {
    let operators = ":: -> <- => == != <= >= && || << >> += -= *= /= %= ^= &= |= .. .= // /*";
    let mut previous = None;
    for token in tokens {
        let written = match &token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Brace => ('{', '}'),
                    Delimiter::Bracket => ('[', ']'),
                    _ => ('(', ')'),
                };
                let mut inside = open.to_string();
                write_tightly(group.stream(), &mut inside);
                format!("{inside}{close}")
            }
            other => other.to_string(),
        };
        let needs_space = match (&previous, &token) {
            (Some(TokenTree::Punct(left)), TokenTree::Punct(right)) => {
                left.spacing() == Spacing::Alone && operators.contains(&format!("{left}{right}"))
            }
            (None | Some(TokenTree::Punct(_) | TokenTree::Group(_)), _)
            | (_, TokenTree::Group(_)) => false,
            (Some(TokenTree::Literal(_)), TokenTree::Punct(right)) if text.ends_with('.') => {
                right.as_char() == '.'
            }
            (_, TokenTree::Punct(right)) => "'#".contains(right.as_char()),
            _ => true,
        };
        text.extend([if needs_space { " " } else { "" }, &written]);
        previous = Some(token);
    }
}

fn check(listing: &str) {
    let header = |key: &'static str| {
        listing
            .lines()
            .take_while(|line| !line.starts_with("//- "))
            .filter_map(move |line| line.strip_prefix(key))
    };
    let sandbox = Sandbox::new(&listing.replace("␍\n", "\r\n"));
    if !sandbox.path("Cargo.toml").exists() {
        sandbox.write("Cargo.toml", "[workspace]\nmembers = [\"app\"]\nresolver = \"2\"\n");
        sandbox.pin_versions();
    }
    let input = "3\n5 1 4\n";
    let cargo_run =
        sandbox.command(env!("CARGO"), &["run", "--quiet", "--release", "--bin", "app"]);
    let expected = Run::of(cargo_run, input).expect(0, "\n").out;

    for (judge, words) in header("refused: ").filter_map(|line| line.split_once(' ')) {
        sandbox.contest(&["bundle", "app", "--force", "--judge", judge]).expect(1, words);
    }
    for judge in header("judges: ").next().unwrap_or("default").split(' ') {
        let (judge, minify) =
            judge.split_once('+').map_or((judge, None), |(judge, flag)| (judge, Some(flag)));
        let args: Vec<_> =
            ["bundle", "app", "--judge", judge, "--out", "-"].into_iter().chain(minify).collect();
        let Run { out: bundle, err, .. } = sandbox.contest(&args).expect(0, "compiled but not run");
        assert!(!err.contains("unused library code"), "{err}");
        let local = sandbox.path("");
        assert!(
            !bundle.to_lowercase().contains("dead") && !bundle.contains(local.to_str().unwrap()),
            "{bundle}"
        );
        assert!(header("keeps: ").all(|text| bundle.contains(text)), "{bundle}");

        let edition = err.rsplit_once("edition ").unwrap().1.split(';').next().unwrap();
        sandbox.write("one.rs", &bundle);
        // Both ways, since the bundle must leave these to whoever compiles it.
        for flags in [
            ["-Cdebug-assertions=off", "--cfg=unrelated"],
            ["-Cdebug-assertions=on", "--cfg=ONLINE_JUDGE"],
        ] {
            let rustc = sandbox.command(
                "rustc",
                &["one.rs", "-Dwarnings", "--edition", edition, flags[0], flags[1]],
            );
            let compiled = Run::of(rustc, "");
            assert!(compiled.status == 0, "{judge}:\n{bundle}\n{}", compiled.err);
            let printed = Run::of(sandbox.command(sandbox.path("one"), &[]), input).out;
            let expected = if flags[1].contains("JUDGE") {
                expected.replace("at home", "on the judge")
            } else {
                expected.clone()
            };
            assert_eq!(printed, expected, "{judge}:\n{bundle}");
        }
    }
}
