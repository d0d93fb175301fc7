//! All that the tool knows of each judge, as of December 2026. docs/bundle.md has the caveats.

use crate::problem::rules::{Dialect, Reading, Rule};
use crate::process::Sandbox;

pub struct Known {
    pub name: &'static str,
    /// Its hosts are these, and any below them.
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
    pub starters: &'static [&'static str],
    pub cfg: &'static [&'static str],
    /// The rule of most of its problems.
    pub compare: Rule,
    pub dialect: Dialect,
    pub reading: Reading,
    pub loose_yes_no: bool,
    /// In MB.
    pub output_limit: Option<f64>,
    pub sandbox: Sandbox,
}

const PLAIN: Profile = Profile {
    rustc: "",
    edition: 2021,
    max_bytes: None,
    crates: "",
    starters: &[],
    cfg: &[],
    compare: Rule::Lines,
    dialect: Dialect::Own,
    reading: Reading { mark_is_text: false, cr_ends_line: false },
    loose_yes_no: false,
    output_limit: None,
    sandbox: Sandbox { stderr_bytes: None, counts_reserved: false, bans_threads: false },
};

const ATCODER: &str = "
    ac-library-rs 0.2.0; alga 0.9.3; amplify 4.9.0 c_raw rand stringly_conversions;
    amplify_derive 4.0.1; amplify_num 0.5.3 std; argio 0.2.0; ascii 1.1.0; az 1.2.1;
    bitset-fixed 0.1.0; bitvec 1.0.1; bstr 1.12.0; btreemultimap 0.1.1; counter 0.7.0;
    easy-ext 1.0.2; either 1.15.0; fixedbitset 0.5.7; getrandom 0.3.3; glidesort 0.1.2;
    hashbag 0.1.12; im-rc 15.1.0; indexing 0.4.1 experimental_pointer_ranges; indexmap 2.11.0;
    itertools 0.14.0; itertools-num 0.1.3; lazy_static 1.5.0; libm 0.2.15; maplit 1.0.2;
    memoise 0.3.2; multimap 0.10.1; multiversion 0.8.0; nalgebra 0.34.0; ndarray 0.16.1;
    num 0.4.3; num-bigint 0.4.6; num-complex 0.4.6; num-derive 0.4.2; num-integer 0.1.46;
    num-iter 0.1.45; num-rational 0.4.2; num-traits 0.2.19; omniswap 0.1.0; once_cell 1.21.3;
    ordered-float 5.0.0; pathfinding 4.14.0; permutohedron 0.2.4; petgraph 0.8.2; primal 0.3.3;
    proconio 0.5.0 derive; rand 0.9.2; rand_chacha 0.9.0; rand_core 0.9.3; rand_distr 0.5.1;
    rand_hc 0.4.0; rand_pcg 0.9.0; rand_xorshift 0.4.0; rand_xoshiro 0.7.0; recur-fn 2.2.0;
    regex 1.11.2; rpds 1.1.1; rustc-hash 2.1.1;
    smallvec 1.15.1 const_generics const_new write union serde arbitrary; static_assertions 1.1.0;
    statrs 0.18.0; superslice 1.0.0; tap 1.0.1; text_io 0.1.13; thiserror 2.0.16; varisat 0.2.2;";

pub const KNOWN: &[Known] = &[
    Known {
        name: "boj",
        domains: &["acmicpc.net", "boj.kr"],
        prefixes: &["boj"],
        problem: |path, _| match path {
            ["problem", id] => Some(format!("boj-{id}")),
            ["problem", "preview", id] => Some(format!("boj-preview-{id}")),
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
            crates: ATCODER,
            starters: &["ac-library-rs", "itertools", "proconio"],
            cfg: &["atcoder"],
            compare: Rule::Tokens,
            ..PLAIN
        }),
    },
    Known {
        name: "codeforces",
        domains: &[
            "codeforces.com",
            "codeforces.ml",
            "codeforces.net",
            "codeforces.ru",
            "codeforc.es",
        ],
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
            compare: Rule::Tokens,
            loose_yes_no: true,
            ..PLAIN
        }),
    },
    Known {
        name: "kattis",
        domains: &["kattis.com"],
        prefixes: &["kattis"],
        problem: |path, _| after("kattis", &["problems", "challenge"], path),
        profile: Some(Profile {
            rustc: "1.85",
            max_bytes: Some(131_072),
            compare: Rule::AnyCase,
            dialect: Dialect::Judge,
            reading: Reading { mark_is_text: true, cr_ends_line: false },
            output_limit: Some(8.0),
            ..PLAIN
        }),
    },
    Known {
        name: "cses",
        domains: &["cses.fi"],
        prefixes: &["cses"],
        problem: |path, _| match path {
            ["problemset", "task", id] => Some(format!("cses-{id}")),
            [.., contest, "task", id] => Some(format!("cses-{contest}-{id}")),
            _ => None,
        },
        profile: Some(Profile {
            rustc: "1.75",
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
            reading: Reading { mark_is_text: true, cr_ends_line: true },
            output_limit: Some(24.0),
            sandbox: Sandbox {
                stderr_bytes: Some(1 << 20),
                counts_reserved: true,
                bans_threads: true,
            },
            ..PLAIN
        }),
    },
    Known {
        name: "leetcode",
        domains: &["leetcode.com", "leetcode.cn"],
        prefixes: &["lc", "leetcode"],
        problem: |path, _| after("lc", &["problems"], path),
        profile: Some(Profile {
            rustc: "1.88",
            edition: 2024,
            crates: "itertools 0.14; rand 0.8; regex 1;",
            ..PLAIN
        }),
    },
    Known {
        name: "codechef",
        domains: &["codechef.com"],
        prefixes: &[],
        problem: |path, _| after("codechef", &["problems", "problems-old", "submit"], path),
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
        domains: &["vjudge.net", "vjudge.net.cn"],
        prefixes: &[],
        problem: |path, _| match path {
            ["contest", contest, "problem", id, ..] => Some(format!("vjudge-{contest}-{id}")),
            _ => after("vjudge", &["problem"], path),
        },
        profile: None,
    },
];

/// `PREFIX-ID`, for a path that ends in one of `words` and the id.
fn after(prefix: &str, words: &[&str], path: &[&str]) -> Option<String> {
    let [.., word, id] = path else { return None };
    words.contains(word).then(|| format!("{prefix}-{id}"))
}
