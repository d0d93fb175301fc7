//! A problem that is a function or a design class, whose binary is a driver around the solution.

use super::judges::Judge;
use super::settings::Settings;
use super::workspace::Binary;
use super::Flags;
use crate::{files, text};
use anyhow::Result;
use judge_function::page;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Function {
    /// The names of the input's values.
    pub arguments: Vec<String>,
    pub is_class: bool,
    /// The statement allows more than one answer.
    pub has_many_answers: bool,
    /// The statement frees some order, and nobody has said which.
    pub has_open_order: bool,
    /// The place of the vector that it may change, if it returns a whole number, as of the items it keeps.
    pub kept: Option<usize>,
    /// The site runs all cases in one process.
    pub shares_process: bool,
}

impl Function {
    /// The profile of the site whose starters have an `impl`.
    pub const SITE: &str = "leetcode";
    /// The driver's package.
    pub const DRIVER: &str = "judge-function";
    /// The file beside the binary's own that holds what is submitted.
    pub const SOURCE: &str = "solution.rs";

    /// The types that the site's file has for lists and trees.
    pub const NODES: [&str; 2] = ["ListNode", "TreeNode"];

    /// The note for a solution that has a type named as one of those.
    pub fn hides(node: &str) -> String {
        format!("the solution's own `{node}` hides the site's; if the site refuses that, rename it")
    }

    pub(super) fn of(settings: &Settings, flags: &Flags, judge: &Judge) -> Option<Self> {
        let (path, rest) = settings.function.as_ref()?.split_once('(')?;
        let (list, result) = rest.split_once(')')?;
        let parameters = || list.split(',').filter_map(|one| one.split_once(':'));
        let names = parameters().map(|(name, _)| name.trim().into());
        let changed = parameters().position(|(_, kind)| kind.contains("&mut Vec<"));
        let is_class = settings.methods.is_some();
        Some(Function {
            arguments: if is_class {
                vec!["methods".into(), "arguments".into()]
            } else {
                names.collect()
            },
            has_many_answers: settings.many_answers == Some(true),
            has_open_order: settings.free_order == Some(true)
                && flags.compare.or(settings.compare).is_none(),
            kept: changed
                .filter(|_| result.trim_start_matches([' ', '-', '>']).starts_with(['i', 'u'])),
            shares_process: path.contains("::") || judge.name == Self::SITE,
            is_class,
        })
    }

    pub fn source(binary: &Binary) -> PathBuf {
        binary.target.src_path.with_file_name(Self::SOURCE)
    }

    /// An input with each argument on a line, after its name. A broken one stays as it is.
    pub fn named(&self, input: &[u8]) -> Vec<u8> {
        let mut split = split(input);
        let names: Vec<_> = self.arguments.iter().map(String::as_str).collect();
        if split.arrange(&names).is_err() || split.values().len() < names.len() {
            return input.into();
        }
        let line = |(name, (_, json)): (_, (_, &str))| {
            format!("{name} = {}\n", String::from_iter(json.lines().map(str::trim))).into_bytes()
        };
        names.iter().zip(split.values()).flat_map(line).collect()
    }

    /// For a class, the call at this place of an input, as in `call 4, get(1)`.
    pub(crate) fn call(&self, input: &[u8], at: usize) -> Option<String> {
        let mut split = split(input);
        let (method, arguments) = split.calls().ok().filter(|_| self.is_class)?.nth(at)?;
        let arguments = page::items(arguments).into_iter().flatten();
        let call = format!("{method}({})", Vec::from_iter(arguments).join(", "));
        Some(format!("call {}, {}", at + 1, text::window(call.as_bytes(), 0, 72)))
    }

    /// The name and the length of the vector whose items it may keep.
    pub(crate) fn kept_in(&self, input: &[u8]) -> Option<(&str, usize)> {
        let (at, mut split) = (self.kept?, split(input));
        split.arrange(&Vec::from_iter(self.arguments.iter().map(String::as_str))).ok()?;
        let length = page::items(split.values().nth(at)?.1)?.count();
        Some((&self.arguments[at], length))
    }

    /// A class's starter ends in a `/**` comment, which on the site documents the driver that follows.
    /// No file may end so, and `include!` has no way around that. This makes it a plain comment.
    pub fn without_last_doc(code: &str) -> Option<String> {
        let start = code.trim_end().strip_suffix("*/")?.rfind("/*")?;
        let is_doc = code[start..].starts_with("/**") && !code[start..].starts_with("/**/");
        is_doc.then(|| format!("{}/*{}", &code[..start], &code[start + 3..]))
    }

    /// Makes code that was pasted over the solution's file fit to be included.
    pub(crate) fn mend(binary: &Binary) -> Result<()> {
        let path = Self::source(binary);
        let mended = files::read_text(&path).ok().and_then(|code| Self::without_last_doc(&code));
        mended.map_or(Ok(()), |code| files::replace(&path, code.as_bytes()))
    }
}

fn split(input: &[u8]) -> page::Split<'static> {
    let text = String::from_utf8_lossy(&text::decode(input)).into_owned();
    page::split(text)
}
