//! All that the tool knows of each judge, as of December 2026. docs/bundle.md has the caveats.

use crate::compare::Rule;

pub struct Known {
    pub name: &'static str,
    /// The last two labels of its hosts.
    pub domains: &'static [&'static str],
    /// What its problems' names start with, before any digits and a hyphen.
    pub prefixes: &'static [&'static str],
    /// A problem's name, from the parts of its URL's path and its title.
    pub problem: fn(&[&str], &str) -> Option<String>,
    /// `None` where only the site's URLs are known.
    pub profile: Option<Profile>,
}

pub struct Profile {
    pub rustc: &'static str,
    pub edition: u16,
    pub max_bytes: Option<usize>,
    /// `NAME VERSIONS`, then any features beyond the default ones, with `;` after each crate.
    pub crates: &'static str,
    pub cfg: &'static [&'static str],
    /// Looser than the default only where the rule was read in the judge's own source.
    pub compare: Rule,
}

const PLAIN: Profile = Profile {
    rustc: "",
    edition: 2021,
    max_bytes: None,
    crates: "",
    cfg: &[],
    compare: Rule::Lines,
};

pub const KNOWN: &[Known] = &[
    Known {
        name: "boj",
        domains: &["acmicpc.net", "boj.kr"],
        prefixes: &["boj"],
        problem: |path, _| match path {
            ["problem", id] => Some(format!("boj-{id}")),
            [id] if id.starts_with(|c: char| c.is_ascii_digit()) => Some(format!("boj-{id}")),
            ["contest", "problem", contest, id] => Some(format!("boj-{contest}-{id}")),
            _ => None,
        },
        profile: Some(Profile { rustc: "1.73", ..PLAIN }),
    },
    Known {
        name: "atcoder",
        domains: &["atcoder.jp"],
        prefixes: &["abc", "arc", "agc", "ahc", "atcoder"],
        problem: |path, _| match path {
            [.., "tasks", id] if id.starts_with(char::is_alphabetic) => Some(id.to_string()),
            [.., "tasks", id] => Some(format!("atcoder-{id}")),
            _ => None,
        },
        profile: Some(Profile {
            rustc: "1.89",
            edition: 2024,
            max_bytes: Some(524_288),
            crates: "proconio 0.5 derive; itertools 0.14;",
            ..PLAIN
        }),
    },
    Known {
        name: "codeforces",
        domains: &["codeforces.com"],
        prefixes: &["cf"],
        problem: |path, title| match path {
            ["problemsets", contest, "problem", _, id]
            | ["problemset", "problem" | "gymProblem", contest, id]
            | [.., "contest" | "gym", contest, "problem", id] => Some(format!("cf-{contest}-{id}")),
            // One page holds the whole contest, and each title starts with its letter.
            [.., "contest" | "gym", contest, "problems"] => {
                let (id, _) = title.split_once(". ").filter(|(id, _)| id.len() <= 3)?;
                Some(format!("cf-{contest}-{id}"))
            }
            _ => None,
        },
        profile: Some(Profile {
            rustc: "1.89",
            edition: 2024,
            max_bytes: Some(64_000),
            cfg: &["ONLINE_JUDGE"],
            ..PLAIN
        }),
    },
    Known {
        name: "kattis",
        domains: &["kattis.com"],
        prefixes: &["kattis"],
        problem: |path, _| after("kattis", &["problems"], path),
        profile: Some(Profile {
            rustc: "1.85",
            max_bytes: Some(128_000),
            compare: Rule::AnyCase,
            ..PLAIN
        }),
    },
    Known {
        name: "cses",
        domains: &["cses.fi"],
        prefixes: &["cses"],
        problem: |path, _| match path {
            ["problemset", "task", id] => Some(format!("cses-{id}")),
            [contest, "task", id] => Some(format!("cses-{contest}-{id}")),
            _ => None,
        },
        profile: Some(Profile {
            rustc: "1.75",
            edition: 2018,
            max_bytes: Some(128_000),
            crates: "rand 0.8;",
            ..PLAIN
        }),
    },
    Known {
        name: "library-checker",
        domains: &["yosupo.jp"],
        prefixes: &["yosupo"],
        problem: |path, _| after("yosupo", &["problem"], path),
        profile: Some(Profile {
            rustc: "1.94",
            edition: 2024,
            max_bytes: Some(1_048_576),
            ..PLAIN
        }),
    },
    Known {
        name: "dmoj",
        domains: &["dmoj.ca"],
        prefixes: &["dmoj"],
        problem: |path, _| after("dmoj", &["problem"], path),
        profile: Some(Profile {
            rustc: "1.83",
            max_bytes: Some(65_536),
            crates: "dmoj 0.1; libc 0.2; rand 0.8; rand_xoshiro 0.6;",
            compare: Rule::LineTokens,
            ..PLAIN
        }),
    },
    Known {
        name: "codechef",
        domains: &["codechef.com"],
        prefixes: &[],
        problem: |path, _| after("codechef", &["problems", "problems-old"], path),
        profile: None,
    },
    Known {
        name: "spoj",
        domains: &["spoj.com"],
        prefixes: &[],
        problem: |path, _| after("spoj", &["problems"], path),
        profile: None,
    },
    Known {
        name: "vjudge",
        domains: &["vjudge.net"],
        prefixes: &[],
        problem: |path, _| after("vjudge", &["problem"], path),
        profile: None,
    },
];

/// `PREFIX-ID`, for a path that ends in one of `words` and the id.
fn after(prefix: &str, words: &[&str], path: &[&str]) -> Option<String> {
    let [.., word, id] = path else { return None };
    words.contains(word).then(|| format!("{prefix}-{id}"))
}
