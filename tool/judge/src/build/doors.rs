//! The ways in which a crate's code can reach stdin or stdout, other than through `judge-input`.
//!
//! It goes by tokens, so a comment or a variable named `io` is none. What might be one counts as one.

use crate::files;
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Any use of these modules of std is a door. `process` can also end the program with no flush.
const MODULES: [&str; 4] = ["fs", "net", "os", "process"];
/// The parts of proconio that read nothing by themselves.
const QUIET_PROCONIO: [&str; 2] = ["marker", "source"];
/// A larger file that is not `.rs` is data.
const MAX_INCLUDED_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Survey {
    /// The first door: its word, its `FILE:LINE`, and what to write there.
    pub door: Option<String>,
    /// The names that may be those of other crates.
    pub crates: BTreeSet<String>,
    /// Whether it prints with `judge-input`'s macros.
    pub prints: bool,
}

/// What to write in place of a door's `word`.
fn cure(word: &str) -> &'static str {
    match word {
        "process" => "end with `return` from `main`, and use nothing of `std::process`",
        "stdin" => "read with `input!` or `judge_input::stdin()` there, or remove it",
        "stdout" => "print with `println!` there, which needs no flush, or remove it",
        "print" | "println" => {
            "write a plain `println!`, with `#[macro_use] extern crate judge_input;` at the top of that crate"
        }
        "proconio" => "use only `proconio::marker`, since `input!` is there already",
        "std" => "replace its `*` with the names that you use",
        _ => "remove it, or put it under `#[cfg(test)]`",
    }
}

/// Of one crate, from all its files.
pub fn survey(sources: &[PathBuf]) -> Survey {
    let mut scan = Scan::default();
    for path in sources {
        let is_code = path.extension().is_some_and(|ending| ending == "rs");
        let text =
            files::read_text(path).ok().filter(|it| is_code || it.len() < MAX_INCLUDED_BYTES);
        match text.and_then(|text| text.parse().ok()) {
            Some(tokens) => scan.read(tokens, path, None),
            None if is_code => scan.doors.push((Condition::Always, files::show(path))),
            None => {}
        }
    }
    let is_open = |condition: &Condition| match condition {
        Condition::Always => true,
        Condition::WithIo => scan.crates.contains("io"),
        Condition::WithStdMacros => !scan.has_our_macros,
    };
    let door = scan.doors.iter().find(|(condition, _)| is_open(condition));
    let door = door.map(|(_, place)| place.clone());
    let is_macro = |(condition, _): &(Condition, _)| matches!(condition, Condition::WithStdMacros);
    let prints = scan.has_our_macros && scan.doors.iter().any(is_macro);
    Survey { door, crates: scan.crates, prints }
}

/// What makes a word a door.
enum Condition {
    Always,
    /// The crate names `io` in some path.
    WithIo,
    /// The crate lacks `#[macro_use] extern crate judge_input;`.
    WithStdMacros,
}

#[derive(Default)]
struct Scan {
    doors: Vec<(Condition, String)>,
    crates: BTreeSet<String>,
    has_our_macros: bool,
}

/// The `use` item that some tokens are in.
#[derive(Clone, Copy)]
struct Import<'a> {
    /// The first name of its path.
    from: &'a str,
    is_public: bool,
}

impl Scan {
    fn read(&mut self, tokens: TokenStream, path: &Path, outer: Option<Import<'_>>) {
        let tokens = Vec::from_iter(tokens);
        let words: Vec<_> = tokens.iter().map(spelling).collect();
        let word = |at: usize| words.get(at).map_or("", String::as_str);
        let (mut at, mut import) = (0, outer);
        while at < tokens.len() {
            let before = |back: usize| word(at.wrapping_sub(back));
            match &tokens[at] {
                TokenTree::Group(_)
                    if before(1) == "#" && ["[test]", "[cfg(test)]"].contains(&word(at)) =>
                {
                    let ends_item = |&at: &usize| [";", ",", "{"].contains(&word(at));
                    at = (at..tokens.len()).find(ends_item).unwrap_or(at);
                }
                TokenTree::Group(group) => self.read(group.stream(), path, import),
                TokenTree::Ident(_) if word(at) == "use" && word(at + 1) != "<" => {
                    let from = word(at + if word(at + 1) == "::" { 3 } else { 1 });
                    import = Some(Import { from, is_public: before(1) == "pub" });
                }
                TokenTree::Ident(name) => {
                    if let Some(condition) = self.name(&tokens, &word, at, import) {
                        let (file, line) = (files::show(path), name.span().start().line);
                        let cure = cure(word(at));
                        self.doors.push((condition, format!("`{name}` at {file}:{line}; {cure}")));
                    }
                }
                _ if word(at) == ";" => import = outer,
                _ => {}
            }
            at += 1;
        }
    }

    /// Notes the name at `at`, and says when it is a door.
    fn name<'a>(
        &mut self,
        tokens: &[TokenTree],
        word: &dyn Fn(usize) -> &'a str,
        at: usize,
        import: Option<Import<'_>>,
    ) -> Option<Condition> {
        let before = |back: usize| word(at.wrapping_sub(back));
        let parent = if before(2) == "::" { before(3) } else { import.map_or("", |it| it.from) };
        let child = (word(at + 1) == "::" && word(at + 3) != "<").then(|| word(at + 3));
        let children = || branches(tokens.get(at + 3).filter(|_| child.is_some()));
        let is_extern = before(1) == "crate" && before(2) == "extern";
        let is_path = child.is_some() || import.is_some() || is_extern || parent == "std";
        if is_path {
            self.crates.insert(word(at).into());
        }
        let is_door = match word(at) {
            "judge_input" => {
                let is_attribute = |&back: &usize| before(back + 1) == "#";
                let attributes =
                    Vec::from_iter((3..).step_by(2).take_while(is_attribute).map(before));
                self.has_our_macros |= is_extern
                    && attributes.contains(&"[macro_use]")
                    && !attributes.contains(&"[cfg]");
                false
            }
            _ if parent == "judge_input" => false,
            "stdin" | "stdout" => return Some(Condition::WithIo),
            "print" | "println" if is_path => true,
            "print" | "println" => {
                return (word(at + 1) == "!").then_some(Condition::WithStdMacros)
            }
            // Another crate could go on from there with no `io` of its own; and a macro, to anywhere.
            "io" if import.is_some_and(|it| it.is_public) => true,
            "io" => child == Some("$"),
            // A glob brings std's macros.
            "std" => children().iter().any(|name| name == "$" || name == "*"),
            "proconio" => {
                is_path && !children().iter().all(|name| QUIET_PROCONIO.contains(&&**name))
            }
            "extern" => word(at + 1) == "{" || word(at + 2) == "{",
            "asm" | "global_asm" => is_path || word(at + 1) == "!",
            name => MODULES.contains(&name) && is_path,
        };
        is_door.then_some(Condition::Always)
    }
}

/// The first word of each path that follows a `::`.
fn branches(next: Option<&TokenTree>) -> Vec<String> {
    let Some(TokenTree::Group(list)) = next else {
        return vec![next.map(spelling).unwrap_or_default()];
    };
    let tokens = Vec::from_iter(list.stream());
    let paths = tokens.split(|token| spelling(token) == ",").filter(|path| !path.is_empty());
    paths.flat_map(|path| branches(path.first())).collect()
}

/// A name without its `r#`, a mark, the first `:` of a `::` as both, or a group's opening bracket. The
/// attributes that matter here are spelled in full.
fn spelling(token: &TokenTree) -> String {
    match token {
        TokenTree::Ident(name) => name.to_string().trim_start_matches("r#").into(),
        TokenTree::Punct(mark) if mark.as_char() == ':' && mark.spacing() == Spacing::Joint => {
            "::".into()
        }
        TokenTree::Punct(mark) => mark.as_char().into(),
        TokenTree::Literal(_) => String::new(),
        TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket => {
            let start: String =
                group.stream().into_iter().take(3).map(|token| token.to_string()).collect();
            match &*start {
                "test" | "cfg(test)" | "macro_use" => format!("[{start}]"),
                _ if start.starts_with("cfg") => "[cfg]".into(),
                _ => "[".into(),
            }
        }
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => "{".into(),
        TokenTree::Group(_) => "(".into(),
    }
}

#[cfg(test)]
mod tests {
    use crate::process::Scratch;

    const HEAD: &str =
        "#![allow(unused)] #[allow(unused)] #[macro_use] extern crate judge_input;\n";

    fn door(code: &str) -> Option<String> {
        let scratch = Scratch::new().unwrap();
        super::survey(&[scratch.write("main.rs", code).unwrap()]).door
    }

    #[test]
    fn every_way_out_is_a_door() {
        for code in [
            "use std::io::*; fn f() { stdout(); }",
            "use std::{io as x}; fn f() { x::stdin(); }",
            "use std::*;",
            "use std::{collections::*, {*}};",
            "fn f() { io::r#stdout(); }",
            "use ::std::io::stdout as out;",
            "pub use std::io::*;",
            "macro_rules! m { ($f:ident) => { std::io::$f() } }",
            "fn f() { std::println!() }",
            "use std::{print as say};",
            "fn f() { std::process::exit(0) }",
            "use std::{collections::*, fs};",
            "extern \"C\" { fn puts(); }",
            "use proconio::{marker::*, input};",
            "use proconio::*;",
            "#[macro_use] extern crate proconio;",
            "#[proconio::fastout] fn f() {}",
            "#[cfg(test)] use a::b; fn f() { std::io::stdout(); }",
            "#[cfg(not(test))] fn f() { std::io::stdout(); }",
        ] {
            assert!(door(&format!("{HEAD}{code}")).is_some_and(|at| at.contains(":2; ")), "{code}");
        }
        for head in [
            "",
            "#[macro_use(input)] extern crate judge_input;",
            "use judge_input::input;",
            "#[cfg(x)] #[macro_use] extern crate judge_input;",
        ] {
            assert!(door(&format!("{head} fn f() {{ println!() }}")).is_some(), "{head}");
        }
    }

    #[test]
    fn words_that_only_look_like_one_are_not() {
        for code in [
            "// std::io::stdout()\nfn f() { let (io, fs, stdout) = \"std::fs\"; println!(); eprintln!(); }",
            "fn process() { process(); Self::process(); process::<u8>(); input.print(1); }",
            "use proconio::{marker::{Chars, Usize1}, source::Source,}; use std::fmt::Write;",
            "use std::{collections::*, sync::mpsc};",
            "use std::io::Write; fn f() { judge_input::stdin(); std::io::stderr(); }",
            "use judge_input::{number, stdin}; fn f() { stdin(); std::thread::spawn(f); }",
            "#[cfg(test)] mod tests { use std::fs; } #[test] fn t() { std::println!() }",
        ] {
            assert_eq!(door(&format!("{HEAD}{code}")), None, "{code}");
        }
    }
}
